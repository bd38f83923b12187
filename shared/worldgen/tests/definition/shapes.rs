//! The voxels that each part of a shape gives.

use hexfall_worldgen::definition::{AIR, ShapeVoxel};

use crate::{flat_with, refusal, thing};

fn voxels_of(kind: &str, parts: &str) -> Vec<ShapeVoxel> {
    let definition = flat_with(&thing(&format!("type = '{kind}'\nshape = [{parts}]")));
    definition.resources()[0].shape.voxels().to_vec()
}

fn places(keys: &str) -> Vec<[i32; 3]> {
    let voxels = voxels_of("rock", &format!("{{ block = 'stone', {keys} }}"));
    voxels
        .iter()
        .map(|voxel| [voxel.offset.x, voxel.y, voxel.offset.z])
        .collect()
}

/// How many voxels each level has, from the bottom up.
fn levels(keys: &str) -> Vec<usize> {
    places(keys)
        .chunk_by(|a, b| a[1] == b[1])
        .map(<[_]>::len)
        .collect()
}

#[test]
fn a_bare_part_is_a_column() {
    assert_eq!(places("y = [-1, 1]"), [[0, -1, 0], [0, 0, 0], [0, 1, 0]]);
}

#[test]
fn a_part_repeats_at_each_cell() {
    assert_eq!(places("at = [2, -1], y = 4"), [[2, 4, -1]]);
    assert_eq!(places("at = [[1, 0], [-1, 3]]"), [[-1, 0, 3], [1, 0, 0]]);
}

#[test]
fn a_whole_radius_gives_a_hexagon_and_hollow_leaves_its_rim() {
    for radius in 1..=6 {
        assert_eq!(
            levels(&format!("radius = {radius}")),
            [3 * radius * (radius + 1) + 1]
        );
        assert_eq!(
            levels(&format!("radius = {radius}, hollow = true")),
            [6 * radius]
        );
    }
}

#[test]
fn each_form_has_its_outline() {
    let outline = |form| levels(&format!("form = '{form}', y = [0, 5], radius = 3"));
    assert_eq!(outline("cylinder"), [37; 6]);
    assert_eq!(outline("ball"), [7, 19, 31, 31, 19, 7]);
    assert_eq!(outline("dome"), [37, 31, 31, 19, 19, 7]);
    assert_eq!(outline("cone"), [37, 19, 19, 7, 7, 1]);
}

#[test]
fn a_line_climbs_from_its_start_to_its_end() {
    let line = places("form = 'line', at = [1, 0], to = [4, 0], y = [2, 3]");
    assert_eq!(line, [[1, 2, 0], [2, 2, 0], [3, 3, 0], [4, 3, 0]]);
}

#[test]
fn fill_keeps_that_share_of_the_voxels() {
    let kept = places("y = [0, 26], radius = 3, fill = 0.3").len();
    assert!((260..340).contains(&kept), "{kept} of 999");
}

/// A stored definition holds parts, so another pattern would no longer match its stored light.
#[test]
fn fill_always_keeps_the_same_voxels() {
    assert_eq!(
        places("y = [0, 1], radius = 1, fill = 0.5"),
        [[-1, 0, 1], [0, 0, 0], [1, 0, -1], [0, 1, -1], [0, 1, 1]]
    );
}

#[test]
fn later_parts_replace_earlier_ones_and_only_structures_keep_air() {
    let parts =
        "{ block = 'stone', y = [0, 2] }, { block = 'dirt', y = 1 }, { block = 'air', y = 2 }";
    let blocks = |kind| {
        voxels_of(kind, parts)
            .iter()
            .map(|voxel| voxel.block)
            .collect::<Vec<_>>()
    };
    assert_eq!(blocks("rock"), [1, 2]);
    assert_eq!(blocks("structure"), [1, 2, AIR]);
}

#[test]
fn a_line_needs_an_end_and_nothing_else_has_one() {
    assert_eq!(
        refusal(&thing("shape = [{ block = 'stone', form = 'line' }]")),
        "line 5: `resources.thing.shape[0].to`: a line needs the cell where it ends"
    );
    assert_eq!(
        refusal(&thing("shape = [{ block = 'stone', to = [1, 0] }]")),
        "line 5: `resources.thing.shape[0].to`: only `form = \"line\"` has an end"
    );
}
