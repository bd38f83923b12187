//! Digging, placing and crafting, and the zones, perimeters and rates that hold players back.

use std::time::Instant;

use hexfall_hex::VoxelCoordinates;
use serde_json::json;

use super::garden::{self, GROUND, PILLAR, TREE, at, beside, block_at, refused};
use super::tables::{self, count, items, snapshot};

#[test]
fn a_natural_voxel_gives_its_drops_and_a_placed_block_its_cost() {
    let db = garden::open();
    let (start, ann) = (tables::start(&db, 0), garden::join(&db, "Ann"));
    let before = snapshot(&db);
    db.owner()
        .must("give_item", json!([ann.identity_arg(), "glass", 1]));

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
    let (start, ann) = (tables::start(&db, 0), garden::join(&db, "Ann"));
    db.owner()
        .must("give_item", json!([ann.identity_arg(), "stone", 1]));
    refused(
        &ann,
        "place_block",
        block_at(start.above(), "stone"),
        "\"Ann\" is in the way",
    );
    garden::fill(&db, beside(start, 1, -1), beside(start, 1, -1), "water");
    refused(&ann, "dig", at(beside(start, 1, -1)), "water cannot be dug");

    let edge = VoxelCoordinates::new(20, GROUND, 1);
    garden::teleport(&db, &ann, edge);
    refused(&ann, "dig", at(edge.below()), "forbidden zone");
    refused(
        &ann,
        "place_block",
        block_at(edge, "torch"),
        "forbidden zone",
    );

    let trunk = tables::origin(&garden::nearest(&db, TREE));
    garden::teleport(&db, &ann, beside(trunk, 2, 0));
    refused(&ann, "dig", at(trunk), "harvest it instead");
    refused(
        &ann,
        "place_block",
        block_at(beside(trunk, 1, 0), "torch"),
        "perimeter of the tree",
    );
    assert_eq!(items(&db, &ann), "1 stone, 8 torch");

    let pillar = tables::origin(&garden::nearest(&db, PILLAR));
    garden::teleport(&db, &ann, beside(pillar, 1, 0));
    ann.must("dig", at(pillar));
    assert_eq!(items(&db, &ann), "1 bricks, 1 stone, 8 torch");
}

#[test]
fn harvests_edits_and_crafts_share_one_rate_for_each_player() {
    let db = garden::open_with(&garden::definition("actions_per_second = 0.1"), 2);
    let ann = garden::join(&db, "Ann");
    let spot = beside(tables::start(&db, 0), 1, 0);
    db.owner()
        .must("give_item", json!([ann.identity_arg(), "wood", 100]));

    let began = Instant::now();
    let round = [
        ("place_block", block_at(spot, "torch")),
        ("dig", at(spot)),
        ("craft", json!(["planks"])),
    ];
    let mut outcomes = (round.iter().cycle().take(100))
        .map(|(reducer, args)| ann.call(reducer, args.clone()))
        .enumerate();
    let (allowed, refusal) = outcomes.find(|(_, outcome)| outcome.is_err()).unwrap();
    assert!(
        refusal
            .unwrap_err()
            .starts_with("too fast: the limit is 0.1 harvests")
    );
    let earned = began.elapsed().as_secs() as usize / 10;
    assert!((10..=10 + earned).contains(&allowed), "{allowed} actions");

    garden::join(&db, "Bob").must("dig", at(spot.below()));
}
