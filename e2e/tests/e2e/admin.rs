//! `hexfall admin`, and the reducers behind it.

use hexfall_e2e::{Bound, Caller, Database, Finished, run, wait_until};
use serde_json::json;

use crate::server::garden::{self, BOULDER, FIELD, TREE, at, beside, block_at};
use crate::tables::{self, assert_no_panic, assert_same, snapshot};

fn admin_as(db: &Database, caller: &Caller, args: &[&str]) -> Finished {
    run(db
        .hexfall("admin")
        .args(args)
        .args(["--token", caller.token()]))
}

/// What the command with these `words` prints for the owner.
#[track_caller]
fn admin(db: &Database, words: &str) -> String {
    admin_as(db, db.owner(), &Vec::from_iter(words.split(' '))).success()
}

fn id(player: &Caller) -> String {
    player.sdk_identity().to_string().split_off(56)
}

fn voxel_rows(db: &Database) -> tables::Snapshot {
    let mut rows = snapshot(db);
    let kept = [
        "chunk_light",
        "resource_node",
        "section_edit",
        "section_light",
        "terrain_cell",
        "terrain_chunk",
    ];
    rows.retain(|table, _| kept.contains(&table.as_str()));
    rows
}

#[test]
fn a_griefer_is_found_banned_and_undone_by_name() {
    let db = garden::field();
    let (ann, mallory) = (garden::settler(&db, "Ann"), garden::settler(&db, "Mallory"));
    let torch = beside(FIELD, 2, 0);
    ann.must("place_block", block_at(torch, "torch"));
    let before = voxel_rows(&db);
    mallory.must("dig", at(torch));
    for _ in 0..25 {
        mallory.must("dig", at(mallory.feet().below()));
    }

    let history = admin(&db, "history 22 8 20 --radius 1");
    let lines = Vec::from_iter(
        history
            .lines()
            .map(|line| line.split_once("Z  ").unwrap().1),
    );
    let expected = [
        format!("dug torch at (22, 8, 20)  by Mallory ({})", id(&mallory)),
        format!("placed torch at (22, 8, 20)  by Ann ({})", id(&ann)),
    ];
    assert_eq!(lines, expected);
    assert_eq!(
        admin(&db, "history 20 -17 20 --radius 0").lines().count(),
        1
    );

    assert_eq!(
        admin(&db, "ban mallory griefing"),
        format!("Banned Mallory ({}).\n", id(&mallory))
    );
    mallory.refused("return_to_start", json!([]), "you are banned: griefing");
    let report = admin(&db, "undo Mallory 10m");
    assert!(report.ends_with("10m: 26 restored, 0 skipped, 0 no longer in the history.\n"));
    assert_same(&voxel_rows(&db), &before);
    assert_eq!((mallory.items().as_str(), ann.feet()), ("8 torch", FIELD));

    admin(&db, "unban Mallory");
    mallory.must("join", json!(["Mallory"]));
    assert_eq!(mallory.feet(), FIELD);
    run(&mut db.hexfall("check")).success();
}

#[test]
fn a_name_that_two_players_could_have_picks_neither() {
    let db = garden::field();
    let ann = db.join("Ann");
    let (namesake, mimic) = (db.join("ANN"), db.join(&id(&ann)));
    for (name, other) in [("Ann", &namesake), (&id(&ann), &mimic)] {
        let error = admin_as(&db, db.owner(), &["ban", name, "why"]).failure(1);
        assert!(error.contains("could be any of 2 players"), "{error}");
        assert!(
            [&ann, other]
                .iter()
                .all(|who| error.contains(&who.sdk_identity().to_string())),
            "{error}"
        );
    }
    admin_as(&db, db.owner(), &["ban", "Bob", "why"])
        .refused("no player has the name or id \"Bob\"");
    assert_eq!(db.count("world_ban"), 0);

    for look_alike in ["Eve\u{200d}", "\u{415}ve", "Eve"] {
        db.join(look_alike);
    }
    admin_as(&db, db.owner(), &["ban", "Eve", "why"]).refused("could be any of 3 players");
    db.join("Zoe\u{308}");
    assert!(admin(&db, "mute Zo\u{eb}").contains("Zo\u{eb}"));

    admin(&db, &format!("give {} gem 2", id(&namesake)));
    admin(&db, &format!("give {} gem 3", ann.sdk_identity()));
    assert_eq!(
        [namesake.items(), ann.items()],
        ["2 gem, 8 torch", "3 gem, 8 torch"]
    );
    assert_eq!(admin(&db, "players nn").lines().count(), 2);
}

#[test]
fn an_undo_follows_crafts_and_says_what_is_owed_and_one_node_can_be_removed() {
    let db = garden::open();
    let (ann, bob, tree) = (db.join("Ann"), db.join("Bob"), garden::nearest(&db, TREE));
    let origin = tables::origin(&tree);
    for player in [&ann, &bob] {
        db.teleport(player, beside(origin, 3, 0));
    }
    (0..2).for_each(|_| ann.harvest(tree.id, 3).unwrap());
    wait_until("the tree", || {
        tables::node(&db, tree.id).current_amount == 6
    });
    (0..5).for_each(|_| ann.craft("planks").unwrap());
    ann.place(beside(origin, 4, 0), "wood").unwrap();
    bob.dig(beside(origin, 4, 0)).unwrap();
    let report = admin(&db, "undo Ann 1h");
    let end = "7 restored, 1 skipped, 0 no longer in the history.\nThey owe 1 wood.\n";
    assert!(report.ends_with(end), "{report}");
    assert_eq!([ann.items(), bob.items()], ["8 torch", "8 torch, 1 wood"]);

    let list = format!("nodes {} {} {} --radius 0", origin.x, origin.y, origin.z);
    assert_eq!(
        admin(&db, &list),
        format!("{}  tree at {origin}\n", tree.id)
    );
    admin(&db, &format!("remove {}", tree.id));
    assert_eq!(
        admin(&db, &list),
        format!("No node is within 0 of {origin}.\n")
    );
    run(&mut db.hexfall("check")).success();
}

#[test]
fn a_reset_and_a_relight_leave_a_world_as_it_was_generated() {
    let db = Database::with_world("default", 42, 4, 4);
    let generated = voxel_rows(&db);
    let (start, ann) = (db.start_of(0), db.join("Ann"));
    db.fill(beside(start, -20, -6), beside(start, 20, 12), "lamp");
    let trees = db
        .owner()
        .sql("SELECT id FROM resource_node WHERE current_amount > 0 LIMIT 9");
    for tree in trees {
        db.owner()
            .must("harvest_resource", json!([tree["id"], u32::MAX]));
    }
    admin(&db, "reset 1 3 0 0");
    run(&mut db.hexfall("check")).success();
    assert_eq!(
        admin(&db, "reset 2 0 3 3"),
        "Reset the chunks from (2, 0) to (3, 3) in dimension 0.\n"
    );
    assert_same(&voxel_rows(&db), &generated);
    assert_eq!((ann.feet(), db.count("pending_respawn")), (start, 0));

    db.owner()
        .sql("DELETE FROM section_light WHERE chunk_id < 2000");
    db.owner()
        .sql("UPDATE section_light SET data = 0xff WHERE chunk_id = 3002");
    run(&mut db.hexfall("check")).failure(1);
    admin(&db, "relight 0 0 3 3");
    assert_same(&voxel_rows(&db), &generated);
    admin_as(&db, db.owner(), &["reset", "0", "0", "4", "-1"])
        .refused("chunk (4, -1) is outside the world");
    assert_no_panic(&db);
}

#[test]
fn a_closed_dimension_is_entered_only_by_teleport_and_stays_closed_through_an_update() {
    let db = garden::open();
    db.generate(1, "flat", 1, 4, 4);
    let ann = db.join("Ann");
    admin(&db, "close 1");
    db.owner().must(
        "update_definition",
        json!([1, "extends = 'flat'\nrules.reach = 6"]),
    );
    ann.refused("enter_dimension", json!([1]), "dimension 1 is closed");
    assert!(
        admin(&db, "teleport Ann 20 99 20 --dimension 1").ends_with("stands at (20, 8, 20).\n")
    );
    ann.must("enter_dimension", json!([0]));
    admin(&db, "open 1");
    ann.must("enter_dimension", json!([1]));
}

#[test]
fn ownership_passes_to_a_player_and_the_old_owner_stays_an_admin() {
    let db = garden::open();
    let (ann, bob) = (db.join("Ann"), db.join("Bob"));
    run(db.hexfall("admin").args(["ban", "Bob", "why"])).refused("give an admin's token");
    admin_as(&db, &ann, &["ban", "Bob", "why"]).refused("only the owner or an admin may call ban");
    let nobody = db.stranger().identity().to_string();
    admin_as(&db, db.owner(), &["transfer", &nobody])
        .refused("neither an admin nor has ever joined");

    admin(&db, "ban Ann oops");
    admin_as(&db, db.owner(), &["transfer", "Ann"]).refused("is banned");
    admin(&db, "unban Ann");
    admin(&db, "transfer Ann");
    admin_as(&db, db.owner(), &["grant", "Bob"]).refused("only the owner");
    admin_as(&db, db.owner(), &["ban", "Ann", "why"]).refused("an admin cannot be banned");
    admin_as(&db, &ann, &["grant", "Bob"]).success();

    let boulder = garden::nearest(&db, BOULDER);
    bob.must("harvest_resource", json!([boulder.id, 7]));
    let place = [boulder.hex_x, boulder.y, boulder.hex_z].map(|number| number.to_string());
    let history = admin_as(&db, &bob, &["history", &place[0], &place[1], &place[2]]).success();
    assert!(history.contains("harvested 7 stone at"), "{history}");
    admin_as(&db, &ann, &["revoke", "Bob"]).success();
    assert_eq!(db.count("admin"), 2);
}
