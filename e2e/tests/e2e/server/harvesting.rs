//! Harvesting, depletion and respawn.

use std::collections::BTreeSet;

use hexfall::bindings::{HarvestResult, PendingRespawn};
use hexfall_e2e::{Bound, Caller, Database, wait_until};
use hexfall_sim::Command;
use serde_json::json;

use super::garden::{self, BOULDER, TREE, at, beside, block_at};
use super::tables::{self, node, snapshot};

/// Waits until the node's respawn has been tried and put off, and checks that it is still gone.
#[track_caller]
fn assert_waits(db: &Database, id: u64) {
    let due_at = || {
        let pending: Vec<PendingRespawn> = db.owner().rows("SELECT * FROM pending_respawn");
        pending.first().expect("the respawn is pending").due_at
    };
    let first = due_at();
    wait_until("the respawn to be put off", || due_at() > first);
    assert!(node(db, id).is_depleted);
}

#[test]
fn a_felled_tree_lets_the_sun_in_and_grows_back() {
    let db = garden::open();
    let (tree, ann) = (garden::nearest(&db, TREE), db.join("Ann"));
    let trunk = tables::origin(&tree);
    let shade = snapshot(&db).remove("section_light");
    db.teleport(&ann, beside(trunk, 7, 0));
    ann.refused("harvest_resource", json!([tree.id, 4]), "out of reach");

    db.teleport(&ann, beside(trunk, 1, 0));
    ann.must("harvest_resource", json!([tree.id, 4]));
    assert_eq!(node(&db, tree.id).current_amount, 2);
    assert_eq!(snapshot(&db).remove("section_light"), shade);

    // A block in the crown keeps the tree away while its absence is examined.
    db.put(beside(trunk, 1, 4), "leaves");
    ann.must("harvest_resource", json!([tree.id, 4]));
    let results: Vec<HarvestResult> = db.owner().rows("SELECT * FROM harvest_result");
    let [result] = &results[..] else {
        panic!("{results:?}")
    };
    assert_eq!(
        (result.identity, result.resource_id),
        (ann.sdk_identity(), tree.id)
    );
    assert_eq!(
        (&*result.item, result.harvested, result.remaining),
        ("wood", 2, 0)
    );
    assert_eq!(ann.items(), "8 torch, 6 wood");
    let stump = node(&db, tree.id);
    assert_eq!((stump.current_amount, stump.is_depleted), (0, true));
    let delay = stump
        .respawn_at
        .unwrap()
        .duration_since(result.harvested_at);
    assert_eq!(delay.unwrap().as_millis(), 1000);
    assert_ne!(snapshot(&db).remove("section_light"), shade);
    ann.refused(
        "harvest_resource",
        json!([tree.id, 1]),
        "is depleted, and respawns",
    );

    ann.must("dig", at(beside(trunk, 1, 4)));
    wait_until("the tree to return", || node(&db, tree.id) == tree);
    assert_eq!(snapshot(&db).remove("section_light"), shade);
    assert_eq!(db.count("pending_respawn"), 0);
}

#[test]
fn a_respawn_waits_for_a_solid_block_and_for_a_player_but_not_for_a_torch() {
    let db = garden::open();
    let (tree, ann) = (garden::nearest(&db, TREE), db.join("Ann"));
    let trunk = tables::origin(&tree);
    db.put(beside(trunk, 0, 3), "glass");
    db.put(beside(trunk, 1, 4), "torch");
    db.owner().must("harvest_resource", json!([tree.id, 6]));
    assert_waits(&db, tree.id);

    db.teleport(&ann, trunk);
    ann.must("dig", at(beside(trunk, 0, 3)));
    assert_waits(&db, tree.id);
    ann.refused(
        "place_block",
        block_at(beside(trunk, 1, 0), "torch"),
        "perimeter",
    );

    ann.must("move_to", at(beside(trunk, 1, 0)));
    wait_until("the tree to return", || node(&db, tree.id) == tree);
}

#[test]
fn changes_are_numbered_without_gap_or_repeat_past_a_refusal_an_undo_and_a_restart() {
    let db = garden::open();
    let (boulder, ann) = (garden::nearest(&db, BOULDER), db.join("Ann"));
    db.teleport(&ann, beside(tables::origin(&boulder), 1, 0));
    let harvest = |who: &Caller| who.harvest(boulder.id, 1).unwrap();
    let craft = |times| {
        let item = "torch".to_owned();
        ann.run(Command::CraftMany { item, times })
    };
    harvest(db.owner());
    db.give(&ann, "wood", 70);
    craft(60).unwrap();
    // It has numbered ten changes by the time that the wood runs out.
    craft(11).unwrap_err();
    craft(10).unwrap();
    db.republish();
    harvest(db.owner());
    harvest(&ann);
    assert_eq!(db.undo(&ann), [71, 0, 0]);
    db.republish();
    harvest(db.owner());

    let rows = db.owner().sql("SELECT number FROM world_history");
    let numbers = BTreeSet::from_iter(rows.iter().filter_map(|row| row["number"].as_u64()));
    assert_eq!(numbers, [1, 72, 74].into());
}
