//! Digging, placing and crafting, and the zones, perimeters and rates that hold players back.

use hexfall_hex::VoxelCoordinates;
use serde_json::json;

use super::garden::{self, GROUND, PILLAR, TREE, at, beside, block_at};
use super::rates::assert_limited;
use super::tables::{self, count, items, snapshot};

#[test]
fn a_natural_voxel_gives_its_drops_and_a_placed_block_its_cost() {
    let db = garden::open();
    let (start, ann) = (tables::start(&db, 0), db.join("Ann"));
    let before = snapshot(&db);
    db.give(&ann, "glass", 1);

    ann.must("place_block", block_at(beside(start, 1, 0), "lamp"));
    assert_eq!(items(&db, &ann), "7 torch");
    assert_ne!(snapshot(&db)["section_light"], before["section_light"]);
    ann.must("dig", at(beside(start, 1, 0)));
    assert_eq!(items(&db, &ann), "1 glass, 8 torch");
    assert_eq!(snapshot(&db)["section_light"], before["section_light"]);
    assert_eq!(count(&db, "section_edit"), 0);

    ann.must("dig", at(beside(start, 1, -1)));
    ann.must("dig", at(beside(start, 1, -5)));
    assert_eq!(items(&db, &ann), "1 dirt, 1 glass, 1 stone, 8 torch");
    ann.must("craft", json!(["bricks"]));
    assert_eq!(items(&db, &ann), "2 bricks, 1 glass, 8 torch");
}

#[test]
fn zones_perimeters_shapes_water_and_players_stand_in_the_way() {
    let db = garden::open();
    let (start, ann) = (tables::start(&db, 0), db.join("Ann"));
    db.give(&ann, "stone", 1);
    ann.refused(
        "place_block",
        block_at(start.above(), "stone"),
        "\"Ann\" is in the way",
    );
    db.put(beside(start, 1, -1), "water");
    ann.refused("dig", at(beside(start, 1, -1)), "water cannot be dug");

    let edge = VoxelCoordinates::new(20, GROUND, 1);
    db.teleport(&ann, edge);
    ann.refused("dig", at(edge.below()), "forbidden zone");
    ann.refused("place_block", block_at(edge, "torch"), "forbidden zone");

    let trunk = tables::origin(&garden::nearest(&db, TREE));
    db.teleport(&ann, beside(trunk, 2, 0));
    ann.refused("dig", at(trunk), "harvest it instead");
    ann.refused(
        "place_block",
        block_at(beside(trunk, 1, 0), "torch"),
        "perimeter of the tree",
    );
    assert_eq!(items(&db, &ann), "1 stone, 8 torch");

    let pillar = tables::origin(&garden::nearest(&db, PILLAR));
    db.teleport(&ann, beside(pillar, 1, 0));
    ann.must("dig", at(pillar));
    assert_eq!(items(&db, &ann), "1 bricks, 1 stone, 8 torch");
}

#[test]
fn harvests_edits_and_crafts_share_one_rate_for_each_player() {
    let db = garden::open_with(&garden::definition("actions_per_second = 0.1"), 2);
    let ann = db.join("Ann");
    let spot = beside(tables::start(&db, 0), 1, 0);
    db.give(&ann, "wood", 100);

    let round = [
        ("place_block", block_at(spot, "torch")),
        ("dig", at(spot)),
        ("craft", json!(["planks"])),
    ];
    assert_limited(10.0, 0.1, "too fast: the limit is 0.1 harvests", |n| {
        let (reducer, args) = &round[n % round.len()];
        ann.call(reducer, args.clone())
    });

    db.join("Bob").must("dig", at(spot.below()));
}
