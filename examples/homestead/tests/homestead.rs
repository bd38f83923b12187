//! Homestead, played on a real host.

// Lets clippy allow `unwrap` in the helpers as it does in the tests.
#![cfg(test)]

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use hexfall_testing::ActionTarget::Nothing;
use hexfall_testing::hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_testing::{Caller, Database, Outcome, Target, json, wait_for, wait_until};

/// The middle of a lawn in the air, far from the start's chunk.
const LAWN: VoxelCoordinates = VoxelCoordinates::new(8, 60, 16);

/// Ann and Bob stand on the lawn, and a sapling takes a second.
fn open() -> (Database, Caller, Caller) {
    let db = Database::start();
    db.set_rules(
        0,
        "actions_per_second = 1000\nproperties = { sapling_seconds = 1, wolf_seconds = 1e9 }",
    );
    db.fill(
        VoxelCoordinates::new(2, 59, 11),
        VoxelCoordinates::new(14, 59, 21),
        "grass",
    );
    let (ann, bob) = (db.join("Ann"), db.join("Bob"));
    db.teleport(&ann, LAWN);
    db.teleport(&bob, VoxelCoordinates { z: 18, ..LAWN });
    (db, ann, bob)
}

fn beside(from: VoxelCoordinates, east: i32, up: i32) -> VoxelCoordinates {
    VoxelCoordinates::new(from.x + east, from.y + up, from.z)
}

#[track_caller]
fn assert_refused(outcome: Outcome, cause: &str) {
    let refusal = outcome.unwrap_err();
    assert!(refusal.contains(cause), "{refusal}");
}

#[test]
fn ore_takes_a_pickaxe_and_time() {
    let (db, ann, _) = open();
    let ore = beside(LAWN, 1, 0);
    db.put(ore, "gold_ore");
    assert_refused(
        ann.start_work(Target::Block(ore)),
        "you need a tool for the gold_ore: pickaxe",
    );
    db.give(&ann, "wood", 2);
    db.give(&ann, "stone", 3);
    ann.craft("pickaxe").unwrap();
    assert_refused(ann.dig(ore), "takes 1.5 s: call start_work first");
    ann.start_work(Target::Block(ore)).unwrap();
    wait_until("the dig", || ann.dig(ore).is_ok());

    let seam = db.nodes("coal seam", LAWN)[0];
    db.teleport(&ann, beside(seam.at, 1, 0));
    ann.start_work(Target::Node(seam.id)).unwrap();
    wait_until("the harvest", || ann.harvest(seam.id, 1).is_ok());
    assert_refused(ann.harvest(seam.id, 1), "call start_work first");
    assert_eq!(ann.items(), "1 coal, 1 pickaxe, 8 torch");
}

#[test]
fn a_sapling_grows_into_a_tree_that_is_harvested() {
    let (db, ann, _) = open();
    let spot = beside(LAWN, 3, 0);
    db.give(&ann, "sapling", 1);
    db.put(beside(LAWN, -1, -1), "stone");
    assert_eq!(
        ann.place(beside(LAWN, -1, 0), "sapling").unwrap_err(),
        "a sapling cannot grow on stone"
    );
    ann.place(spot, "sapling").unwrap();
    let oak = wait_for("the oak", || {
        Some(db.nodes("oak", spot)[0]).filter(|oak| oak.at == spot)
    });
    ann.harvest(oak.id, 5).unwrap();
    assert_eq!(ann.items(), "8 torch, 5 wood");
    assert_eq!(db.count("sapling"), 0);
}

#[test]
fn grown_saplings_are_undone_with_their_planter_and_dug_ones_leave_no_rows() {
    let (db, ann, _) = open();
    let wild_oaks = db.nodes("oak", LAWN);
    db.give(&ann, "sapling", 2);
    db.set_rules(0, "properties.sapling_seconds = 3600");
    for _ in 0..20 {
        ann.place(beside(LAWN, 3, 0), "sapling").unwrap();
        ann.dig(beside(LAWN, 3, 0)).unwrap();
    }
    assert_eq!(db.count("sapling"), 0);

    db.set_rules(0, "properties.sapling_seconds = 1");
    for east in [-4, 4] {
        ann.place(beside(LAWN, east, 0), "sapling").unwrap();
    }
    wait_until("the oaks", || {
        db.nodes("oak", LAWN).len() == wild_oaks.len() + 2
    });
    ann.harvest(db.nodes("oak", LAWN)[0].id, 3).unwrap();
    assert_eq!(db.undo(&ann)[1..], [0, 0]);
    assert_eq!(db.nodes("oak", LAWN), wild_oaks);
    assert_eq!(
        (ann.items().as_str(), db.count("sapling")),
        ("2 sapling, 8 torch", 0)
    );
}

#[test]
fn the_goods_in_a_chest_that_is_undone_go_back_to_whoever_stored_them() {
    let (db, ann, bob) = open();
    let chest = beside(LAWN, 1, 0);
    db.give(&ann, "chest", 1);
    db.give(&bob, "gold", 3);
    ann.place(chest, "chest").unwrap();
    bob.use_target(Target::Block(chest)).unwrap();
    bob.store("gold", 3).unwrap();
    assert_eq!(db.undo(&ann), [1, 0, 0]);
    assert_eq!(
        [ann.items(), bob.items()],
        ["1 chest, 8 torch", "3 gold, 8 torch"]
    );
    assert_eq!(
        bob.messages().last().unwrap(),
        "A container has gone, and you have your 3 gold back."
    );
    ann.place(chest, "chest").unwrap();
    ann.use_target(Target::Block(chest)).unwrap();
    assert_eq!(ann.panel().unwrap(), "chest: ");
}

#[test]
fn no_canal_floods_the_cellar_of_a_claim() {
    let (db, ann, bob) = open();
    // The edge of the chunk runs between 23 and 24 in this row.
    let at = |x, y| VoxelCoordinates::new(x, y, 16);
    let corner = |x, y, z| VoxelCoordinates::new(x, y, z);
    db.fill(corner(18, 57, 14), corner(28, 59, 18), "stone");
    db.fill(at(22, 58), at(26, 59), "air");
    db.put(at(20, 59), "water");
    db.give(&ann, "banner", 1);
    db.teleport(&ann, at(28, 60));
    ann.place(at(27, 60), "banner").unwrap();
    db.teleport(&bob, at(19, 60));
    db.put(at(21, 59), "dirt");
    assert_refused(
        bob.dig(at(21, 59)),
        "the water would flood a claim: Ann has claimed",
    );
    ann.dig(at(27, 60)).unwrap();
    bob.dig(at(21, 59)).unwrap();
}

#[test]
fn a_reset_neither_doubles_a_deer_that_has_left_nor_takes_one_that_visits() {
    let (db, ann, _) = open();
    let chunk = |at: VoxelCoordinates| ChunkCoordinates::from_hex(at.to_hex(), 0);
    let herd = db.entities("deer", db.start_of(0));
    let strayed = wait_for("a deer to be chased from its chunk", || {
        let now = db.entities("deer", herd[0].at);
        let deer = *now.iter().find(|deer| deer.id == herd[0].id).unwrap();
        db.teleport(&ann, deer.at);
        Some(chunk(deer.at)).filter(|&at| at != chunk(herd[0].at))
    });
    ann.go_offline();
    for ChunkCoordinates { x, z, .. } in [strayed, chunk(herd[0].at)] {
        db.owner().must("reset_region", json!([0, x, z, x, z]));
        db.wait_for_jobs();
        assert_eq!(db.entities("deer", LAWN).len(), herd.len());
    }
}

#[test]
fn a_world_that_the_game_cannot_furnish_fails_with_its_words() {
    let db = Database::start();
    db.owner()
        .must("generate_dimension", json!([2, "default", 7, 6, 6]));
    let query = "SELECT error FROM world_status WHERE dimension = 2 AND phase = 'failed'";
    let error = wait_for("the failure", || db.owner().sql(query).pop()).remove("error");
    assert!(error.unwrap().as_str().unwrap().contains("portal"));
}

#[test]
fn a_banner_keeps_others_off_the_land_and_out_of_its_chests_until_a_reset() {
    let (db, ann, bob) = open();
    let (chest, banner) = (beside(LAWN, 1, 0), beside(LAWN, -1, 0));
    let open = |player: &Caller| player.use_target(Target::Block(chest));
    for item in ["chest", "banner", "gold"] {
        db.give(&ann, item, 1);
    }
    ann.place(chest, "chest").unwrap();
    open(&ann).unwrap();
    ann.store("gold", 1).unwrap();
    ann.place(banner, "banner").unwrap();
    assert_refused(open(&bob), "Ann has claimed this land");
    assert_refused(bob.dig(banner), "Ann has claimed this land");
    ann.dig(banner).unwrap();
    open(&bob).unwrap();
    bob.take("gold", 1).unwrap();
    assert_eq!(ann.panel().unwrap(), "chest: ");

    bob.store("gold", 1).unwrap();
    db.owner().must("reset_region", json!([0, 0, 0, 0, 0]));
    db.wait_for_jobs();
    assert_eq!(
        (bob.items().as_str(), bob.panel()),
        ("1 gold, 8 torch", None)
    );
    let tables = ["claim", "chest_builder", "world_container"];
    assert_eq!(tables.map(|table| db.count(table)), [0; 3]);
}

#[test]
fn a_claim_is_outlined_locks_no_builder_out_and_is_not_dropped_for_another() {
    let (db, ann, bob) = open();
    let chest = beside(LAWN, 1, 0);
    db.give(&bob, "chest", 1);
    bob.place(chest, "chest").unwrap();
    assert!(bob.messages().last().unwrap().contains("no claim of yours"));
    db.give(&ann, "banner", 2);
    ann.place(beside(LAWN, -1, 0), "banner").unwrap();
    bob.use_target(Target::Block(chest)).unwrap();
    let outline = |player: &Caller| wait_for("an outline", || player.screen().outlines.pop());
    let (own, others) = (outline(&ann), outline(&bob));
    assert_eq!(
        own.region,
        ChunkCoordinates::from_hex(LAWN.to_hex(), 0).into()
    );
    assert!(own.region == others.region && own.color != others.color);

    let abroad = beside(LAWN, 40, 0);
    db.fill(abroad.below(), beside(abroad, 1, -1), "grass");
    db.teleport(&ann, abroad);
    assert_refused(
        ann.place(beside(abroad, 1, 0), "banner"),
        "you have a claim already",
    );
    ann.perform("home", Nothing).unwrap();
    assert_eq!(ann.feet(), beside(LAWN, -1, 1));
    assert_refused(ann.perform("home", Nothing), "ready again in");
    assert_refused(bob.perform("home", Nothing), "you have no home");
}

#[test]
fn a_neighbours_tree_that_reaches_into_a_claim_can_be_felled_for_good() {
    let (db, ann, bob) = open();
    // The edge of the chunk runs between 23 and 24 in this row.
    let at = |x| VoxelCoordinates::new(x, 60, 16);
    db.fill(
        VoxelCoordinates::new(16, 59, 11),
        VoxelCoordinates::new(32, 59, 21),
        "grass",
    );
    for (player, x) in [(&ann, 20), (&bob, 28)] {
        db.teleport(player, at(x));
        db.give(player, "banner", 1);
        player
            .place(VoxelCoordinates { z: 14, ..at(x) }, "banner")
            .unwrap();
    }
    db.give(&bob, "sapling", 1);
    bob.place(at(24), "sapling").unwrap();
    let oak = wait_for("the oak", || {
        Some(db.nodes("oak", at(24))[0]).filter(|it| it.at == at(24))
    });
    db.give(&ann, "stone", 1);
    assert!(ann.place(at(23), "stone").is_err());
    while ann.harvest(oak.id, 5).is_ok() {}
    ann.place(at(23), "stone").unwrap();
    assert!(!db.nodes("oak", at(24)).contains(&oak));
}

#[test]
fn the_accounts_balance_over_random_play_with_chests() {
    let (db, ann, bob) = open();
    let given = [("chest", 3), ("wood", 7), ("stone", 9), ("gold", 2)];
    for (item, amount) in given {
        db.give(&ann, item, amount);
    }
    let spots = [-2, -1, 1, 2].map(|east| VoxelCoordinates::new(LAWN.x + east, 60, 17));
    let (mut standing, mut done) = (BTreeMap::new(), BTreeMap::<_, u32>::new());
    for step in 0..500 {
        let draw = |name: &str, bound: usize| {
            let mut hasher = DefaultHasher::new();
            (step, name).hash(&mut hasher);
            hasher.finish() as usize % bound
        };
        let (player, spot) = ([&ann, &bob][draw("who", 2)], spots[draw("where", 4)]);
        let actions = [
            "chest", "chest", "stone", "dig", "use", "use", "store", "store", "take",
        ];
        let (action, item) = (actions[draw("what", 9)], given[1 + draw("item", 3)].0);
        let outcome = match action {
            "dig" => player.dig(spot).map(|()| _ = standing.remove(&spot)),
            "use" => player.use_target(Target::Block(spot)),
            "store" => player.store(item, 1),
            "take" => player.take(item, 1),
            name => (player.place(spot, name)).map(|()| _ = standing.insert(spot, name)),
        };
        *done.entry(action).or_default() += u32::from(outcome.is_ok());
    }
    assert!(done.values().all(|&times| times > 2), "{done:?}");
    // That gives back all that the chests hold.
    for spot in spots {
        db.put(spot, "air");
    }
    for (item, amount) in given {
        let rows = (db.owner()).sql(&format!(
            "SELECT amount FROM inventory WHERE item = '{item}'"
        ));
        let held: u64 = rows.iter().map(|row| row["amount"].as_u64().unwrap()).sum();
        let placed = standing.values().filter(|&&name| name == item).count();
        assert_eq!(held + placed as u64, amount, "{item}");
    }
}

#[test]
fn a_fall_hurts_berries_heal_and_a_long_fall_ends_at_the_start() {
    let (db, ann, _) = open();
    let jump = |height| {
        db.put(beside(LAWN, 0, height - 1), "stone");
        db.teleport(&ann, beside(LAWN, 0, height));
        ann.move_to(beside(LAWN, 1, height)).unwrap();
    };
    jump(5);
    assert_eq!(ann.meter("health"), Some(20));
    jump(12);
    assert_eq!(ann.meter("health"), Some(13));
    let bush = db.nodes("berry bush", db.start_of(0))[0];
    db.teleport(&ann, beside(bush.at, 1, 2));
    ann.harvest(bush.id, 1).unwrap();
    db.teleport(&ann, LAWN);
    ann.hold("berries").unwrap();
    ann.use_item(Nothing).unwrap();
    assert_eq!(ann.meter("health"), Some(17));
    assert_eq!(ann.items(), "8 torch");
    jump(22);
    assert_eq!(
        (ann.meter("health"), ann.feet()),
        (Some(20), db.start_of(0))
    );
    assert_eq!(
        ann.messages()[1..],
        ["You fell too far, and woke at the start."]
    );
}

#[test]
fn deer_graze_and_flee_from_those_who_have_no_berries() {
    let (db, ann, _) = open();
    let deer = db.entities("deer", db.start_of(0))[0];
    let now = || {
        let mut herd = db.entities("deer", deer.at).into_iter();
        herd.find(|other| other.id == deer.id).unwrap().at
    };
    db.give(&ann, "berries", 3);
    db.teleport(&ann, deer.at);
    wait_until("it to graze", || now() != deer.at);
    wait_until("it to be fed", || {
        db.teleport(&ann, now());
        ann.use_target(Target::Entity(deer.id)).is_ok()
    });
    assert_eq!(ann.items(), "1 antler, 8 torch");
    wait_until("it to flee", || now().distance_to(ann.feet()) > 7);
}

#[test]
fn the_portal_is_the_only_way_to_the_caverns() {
    let (db, ann, _) = open();
    let refusal = ann.refusal("enter_dimension", json!([1]));
    assert_eq!(refusal, "only the portal leads to the caverns");
    db.teleport(&ann, db.start_of(0));
    let portal = db.nodes("portal", ann.feet())[0];
    ann.use_target(Target::Node(portal.id)).unwrap();
    assert_eq!(ann.position(), (1, db.start_of(1)));
}

#[test]
fn wolves_come_in_the_dark_bite_fall_to_a_bow_and_a_sword_and_go_with_the_day() {
    let (db, ann, bob) = open();
    bob.go_offline();
    let corner = |x, z| VoxelCoordinates::new(x, 59, z);
    db.fill(corner(10, 10), corner(50, 50), "grass");
    let middle = corner(30, 30).above();
    db.teleport(&ann, middle);
    db.set_hour(0, 22.0);
    db.set_rules(0, "properties.wolf_seconds = 0.1");
    wait_until("a bite", || ann.meter("health") < Some(20));
    db.set_rules(0, "properties.wolf_seconds = 1e9");
    let wolf = Target::Entity(db.entities("wolf", middle)[0].id);
    for item in ["bow", "arrow", "sword"] {
        db.give(&ann, item, 1);
    }
    ann.hold("bow").unwrap();
    ann.use_item(wolf).unwrap();
    let bar = db.owner().sql("SELECT meter FROM world_label").remove(0);
    assert!(bar["meter"].to_string().contains(",5,10,"), "{bar:?}");
    ann.hold("sword").unwrap();
    for _ in 0..2 {
        wait_until("a blow", || ann.attack(wolf).is_ok());
    }
    assert_eq!(ann.items(), "1 bow, 1 pelt, 1 sword, 8 torch");
    assert_eq!(ann.screen().notes[3], "✓ Defeat a wolf");
    db.set_hour(0, 12.0);
    wait_until("the others to go", || {
        db.entities("wolf", middle).is_empty()
    });
}

#[test]
fn a_village_has_one_trader_who_sells_only_to_those_beside_them() {
    let (db, ann, _) = open();
    let query = "SELECT hex_x, hex_z FROM world_place WHERE dimension = 0 AND settlement != ''";
    let village = db.owner().sql(query).remove(0);
    let [x, z] = ["hex_x", "hex_z"].map(|axis| village[axis].as_i64().unwrap() as i32);
    db.teleport(&ann, VoxelCoordinates::new(x + 4, 100, z));
    let trader = wait_for("the trader", || db.entities("trader", ann.feet()).pop());
    db.teleport(&ann, trader.at);
    ann.use_target(Target::Entity(trader.id)).unwrap();
    assert!(ann.panel().unwrap().contains("8 arrow, [Buy for 2 wood]"));
    db.give(&ann, "wood", 5);
    assert_refused(ann.press("wares", "iron", &[]), "pelt");
    ann.press("wares", "arrow", &[]).unwrap();
    assert_eq!(ann.screen().notes[2], "✓ Trade in a village");
    assert_eq!(db.entities("trader", trader.at).len(), 1);
    db.teleport(&ann, LAWN);
    assert!(ann.press("wares", "arrow", &[]).is_err());
    assert_eq!(ann.items(), "8 arrow, 8 torch, 3 wood");
}

#[test]
fn near_is_heard_only_by_those_who_are_close() {
    let (db, ann, bob) = open();
    let cy = db.join("Cy");
    ann.say("/near over here").unwrap();
    let heard = |player: &Caller| player.sql("SELECT text FROM world_aside").len();
    assert_eq!([&ann, &bob, &cy].map(heard), [1, 1, 0]);
    assert_refused(ann.say("/far"), "the only command is /near");
    assert_eq!(db.count("world_chat"), 0);
}
