//! What an edit writes, and what is refused.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{
    AIR, BlockEdit, Changes, SectionCoordinates, VoxelBox, WorldError, WorldStore,
};
use hexfall_worldgen::Cell;

use crate::fixtures::*;

fn written(changes: &Changes) -> Vec<SectionCoordinates> {
    changes.light.iter().map(|row| row.section).collect()
}

#[test]
fn an_edit_whose_light_stays_inside_its_section_writes_no_other() {
    let mut world = flat_world(3, 3);
    let changes = world.put(at(48, 16, 48), TORCH);
    assert_eq!(written(&changes), [SectionCoordinates::new(chunk(1, 1), 0)]);
    assert_eq!(changes.edits.len(), 1);

    // This one lies on three faces, but rock keeps its light in.
    let changes = world.put(at(32, -32, 32), TORCH);
    assert_eq!(
        written(&changes),
        [SectionCoordinates::new(chunk(1, 1), -1)]
    );
}

#[test]
fn an_edit_that_changes_no_light_writes_none_and_one_that_changes_nothing_writes_nothing() {
    let mut world = flat_world(1, 1);
    let changes = world.put(at(4, -4, 4), AIR);
    assert_eq!((changes.edits.len(), changes.light.len()), (1, 0));
    let again = world.put(at(4, -4, 4), AIR);
    assert_eq!(
        (again.edits, again.light, again.voxels),
        (vec![], vec![], vec![])
    );
}

#[test]
fn undoing_an_edit_deletes_every_row_that_it_made() {
    let mut world = flat_world(2, 2);
    assert_eq!(world.put(at(31, 95, 31), TORCH).light.len(), 8);
    let changes = world
        .set_blocks(&[BlockEdit::forget(at(31, 95, 31))])
        .unwrap();
    assert_eq!((changes.light.len(), changes.edits.len()), (8, 1));
    assert!(
        changes
            .light
            .iter()
            .chain(&changes.edits)
            .all(|row| row.data.is_none())
    );
}

#[test]
fn a_shaft_is_sunlit_to_the_deepest_voxel_that_can_be_dug_and_dark_once_roofed() {
    let mut world = flat_world(1, 1);
    world.put_box(at(4, -56, 4), at(4, 7, 4), AIR);
    world.put_box(at(4, -120, 4), at(4, -57, 4), AIR);
    assert_eq!(world.levels(at(4, -120, 4)), (15, 0));
    world.put(at(4, 8, 4), STONE);
    assert_eq!(world.levels(at(4, -120, 4)), (0, 0));
    assert_eq!(world.light(chunk(0, 0)).len(), 1);
}

#[test]
fn the_largest_roof_at_the_greatest_height_is_exact() {
    let mut world = flat_world(4, 3);
    let corner = VoxelCoordinates::new(10, 136, 16);
    world.put_box(corner, VoxelCoordinates::new(73, 136, 79), STONE);
    assert_eq!(world.levels(VoxelCoordinates::new(42, 8, 48)), (0, 0));
    world.assert_equals_the_reference();
}

#[test]
fn digging_beside_water_leaves_a_dry_hole() {
    let mut world = world_of(1, 1, |col, _| flooded(if col < 8 { 4 } else { 8 }, 8));
    world.put(at(8, 6, 4), AIR);
    assert_eq!(
        [7, 8].map(|col| world.block_at(at(col, 6, 4))),
        [WATER, AIR]
    );
}

#[test]
fn bad_edits_are_refused_with_the_cause_and_change_nothing() {
    let mut world = empty_world(2, 1);
    world
        .add_chunks(&[new_chunk(chunk(0, 0), |_, _| Cell::dry(8))])
        .unwrap();
    let mut refusal = |[x0, y0, z0, x1, y1, z1]: [i32; 6], block| {
        let [a, b] = [(x0, y0, z0), (x1, y1, z1)].map(|(x, y, z)| VoxelCoordinates::new(x, y, z));
        world
            .fill(VoxelBox::new(a, b), block)
            .unwrap_err()
            .to_string()
    };
    let (min, max) = (i32::MIN, i32::MAX);
    for (corners, cause) in [
        (
            [0, 8, 0, -1, 8, 0],
            "cell (-1, 0) is outside the world, which is 2x1 chunks",
        ),
        ([max, 8, max, max, 8, max], "is outside the world"),
        ([31, 8, 0, 32, 8, 0], "is not generated yet"),
        (
            [0, 136, 0, 0, 137, 0],
            "(0, 137, 0) is too far above the ground",
        ),
        (
            [0, -121, 0, 0, -120, 0],
            "(0, -121, 0) is too far below the ground",
        ),
        (
            [0, min, 0, 0, min, 0],
            "within 128 of its elevation, which is 8 there",
        ),
        ([0, 0, 0, 0, 64, 0], "the box is 1 x 65 x 1 voxels"),
        (
            [0, 0, 0, 15, 16, 15],
            "the limit is 4096 voxels, and 64 on a side",
        ),
        (
            [min, min, min, max, max, max],
            "the box is 4294967296 x 4294967296 x",
        ),
    ] {
        let refusal = refusal(corners, STONE);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(refusal([0, 8, 0, 0, 8, 0], 77), "unknown block id 77");
    assert_eq!(world.chunk_edits(chunk(0, 0)), []);

    let unknown = CATALOG
        .require_block("to\u{1b}rch")
        .unwrap_err()
        .to_string();
    assert!(unknown.starts_with(r#"unknown block "to\u{1b}rch"; the blocks are air, stone, "#));
}

#[test]
fn one_change_makes_at_most_4096_edits_and_the_last_to_a_voxel_wins() {
    let mut world = flat_world(1, 1);
    let mut edits = vec![BlockEdit::set(at(4, 8, 4), STONE); 4096];
    edits.push(BlockEdit::set(at(4, 8, 4), TORCH));
    assert_eq!(
        world.set_blocks(&edits),
        Err(WorldError::TooManyEdits(4097))
    );
    world.set_blocks(&edits[1..]).unwrap();
    assert_eq!(world.block_at(at(4, 8, 4)), TORCH);
}
