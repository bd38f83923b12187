//! Digging, placing and crafting, and the zones, perimeters and rates that hold players back.

use hexfall_hex::VoxelCoordinates;
use serde_json::json;

use super::garden::{self, FIELD, GROUND, PILLAR, TREE, at, beside, block_at};
use super::rates::assert_limited;
use super::tables::{self, snapshot};

#[test]
fn a_natural_voxel_gives_its_drops_and_a_placed_block_its_cost() {
    let db = garden::field();
    let ann = garden::settler(&db, "Ann");
    let before = snapshot(&db);
    db.give(&ann, "glass", 1);

    ann.must("place_block", block_at(beside(FIELD, 1, 0), "lamp"));
    assert_eq!(ann.items(), "7 torch");
    assert_ne!(snapshot(&db)["section_light"], before["section_light"]);
    ann.must("dig", at(beside(FIELD, 1, 0)));
    assert_eq!(ann.items(), "1 glass, 8 torch");
    assert_eq!(snapshot(&db)["section_light"], before["section_light"]);
    assert_eq!(db.count("section_edit"), 0);

    ann.must("dig", at(beside(FIELD, 1, -1)));
    db.fill(beside(FIELD, 0, -4), beside(FIELD, 1, -2), "air");
    ann.must("dig", at(beside(FIELD, 1, -5)));
    assert_eq!(ann.items(), "1 dirt, 1 glass, 1 stone, 8 torch");
    ann.must("craft", json!(["bricks"]));
    assert_eq!(ann.items(), "2 bricks, 1 glass, 8 torch");
}

#[test]
fn zones_perimeters_shapes_water_and_players_stand_in_the_way() {
    let db = garden::open();
    let (start, ann) = (db.start_of(0), db.join("Ann"));
    db.give(&ann, "stone", 1);
    ann.refused("dig", at(start.below()), "in the start zone");
    let head = block_at(start.above(), "stone");
    db.owner()
        .refused("place_block", head, "\"Ann\" is in the way");
    db.put(beside(start, 1, -1), "water");
    db.owner()
        .refused("dig", at(beside(start, 1, -1)), "water cannot be dug");

    let edge = VoxelCoordinates::new(20, GROUND, 1);
    db.teleport(&ann, edge);
    ann.refused("dig", at(edge.below()), "forbidden zone");
    ann.refused("place_block", block_at(edge, "torch"), "forbidden zone");

    let trunk = tables::origin(&garden::nearest(&db, TREE));
    db.teleport(&ann, beside(trunk, 2, 0));
    ann.refused("dig", at(trunk), "harvest it instead");
    db.owner()
        .refused("dig", at(trunk.below()), "holds up the tree");
    ann.refused(
        "place_block",
        block_at(beside(trunk, 1, 0), "torch"),
        "perimeter of the tree",
    );
    assert_eq!(ann.items(), "1 stone, 8 torch");

    let pillar = tables::origin(&garden::nearest(&db, PILLAR));
    db.teleport(&ann, beside(pillar, 1, 0));
    db.owner()
        .refused("dig", at(pillar.below()), "holds up the pillar");
    ann.must("dig", at(pillar));
    ann.must("dig", at(pillar.below()));
    assert_eq!(ann.items(), "1 bricks, 1 dirt, 1 stone, 8 torch");
}

#[test]
fn harvests_edits_and_crafts_share_one_rate_for_each_player() {
    let db = garden::open_with("extends = 'flat'\nrules.actions_per_second = 0.1", 4);
    let ann = garden::settler(&db, "Ann");
    let spot = beside(FIELD, 1, 0);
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

    garden::settler(&db, "Bob").must("dig", at(spot.below()));
}

#[test]
fn a_placed_block_gives_back_what_was_paid_however_its_cost_changes() {
    let db = garden::field();
    let ann = garden::settler(&db, "Ann");
    let set_cost = |cost: &str| {
        let toml = garden::field_definition(&format!("[[blocks]]\nname = 'stone'\ncost = {cost}"));
        db.redefine(0, &toml);
    };
    let [first, dear, jewelled] = [0, 1, 2].map(|up| beside(FIELD, 1, up));
    db.give(&ann, "stone", 6);
    db.give(&ann, "gem", 2);
    ann.must("place_block", block_at(first, "stone"));
    set_cost("{ stone = 5 }");
    ann.must("place_block", block_at(dear, "stone"));
    set_cost("{ gem = 2 }");
    ann.must("place_block", block_at(jewelled, "stone"));
    set_cost("{ gem = 9, stone = 9 }");
    db.republish();

    let gains = [first, dear, jewelled].map(|voxel| {
        ann.must("dig", at(voxel));
        ann.items()
    });
    assert_eq!(
        gains,
        [
            "1 stone, 8 torch",
            "6 stone, 8 torch",
            "2 gem, 6 stone, 8 torch"
        ]
    );
    assert_eq!(db.count("world_receipt"), 0);

    db.owner().must("undo_edits", json!([ann.identity(), 3600]));
    db.wait_for_jobs();
    assert_eq!(
        (ann.items().as_str(), db.count("section_edit")),
        ("2 gem, 6 stone, 8 torch", 0)
    );
}
