use std::collections::BTreeSet;
use std::sync::Arc;

use hexfall_hex::{CellIndex, OffsetCoordinates};
use hexfall_mesh::{Horizon, Materials, Surface, VOXEL_RISE, overhead};
use hexfall_world::Catalog;
use hexfall_worldgen::{Definition, Generator, Overview, Plan, Recipe};

use crate::scene::{ORIGIN, Scene};

/// The horizon of a preset of 16 x 16 chunks, and its two northern tiles.
fn tiles_of(preset: &str) -> (Horizon, [Overview; 2]) {
    let definition = Definition::preset(preset).unwrap();
    let (catalog, size) = (
        Arc::new(Catalog::from_definition(&definition)),
        "16x16".parse().unwrap(),
    );
    let plan = Plan::new(Arc::new(Recipe::new(Arc::new(definition), 42, size))).unwrap();
    let mut generator = Generator::new(Arc::clone(plan.recipe()));
    let tile = |col| {
        generator
            .overview(&plan, OffsetCoordinates::new(0, col), 4)
            .unwrap()
    };
    (Horizon::new(&catalog, size), [0, 256].map(tile))
}

#[test]
fn the_sheets_of_neighbouring_tiles_share_their_edge() {
    let (horizon, tiles) = tiles_of("highlands");
    let [west, east] = tiles.map(|tile| {
        let sheet = horizon
            .mesh(&tile, 1, |_| false)
            .vertices
            .into_iter()
            .take(65 * 65);
        let edge = sheet.filter(|corner| corner.position[0] == 255.75);
        BTreeSet::from_iter(edge.map(|corner| format!("{:?} {:?}", corner.position, corner.color)))
    });
    assert_eq!(west.len(), 65);
    assert_eq!(west, east);
}

#[test]
fn a_sheet_leaves_a_hole_with_a_skirt_for_each_chunk_that_is_drawn_in_full() {
    let (horizon, [tile, _]) = tiles_of("flat");
    let triangles = |sheet: &Surface| sheet.indices.len() / 3;
    let is_in_hole = |cell: OffsetCoordinates| (cell.col / 32, cell.row / 32) == (2, 3);
    let (whole, holed) = (
        horizon.mesh(&tile, 2, |_| false),
        horizon.mesh(&tile, 2, is_in_hole),
    );
    assert_eq!(triangles(&whole), 2 * (32 * 32 + 4 * 32));
    assert_eq!(triangles(&holed), triangles(&whole) - 2 * 4 * 4 + 2 * 4 * 4);
    assert_ne!(whole.indices, holed.indices);
    // The tile's northern and western skirts are the world's rim.
    let covered = holed.vertices.iter().filter(|corner| corner.openness == 0);
    assert_eq!(covered.count(), 4 * (2 * 32 + 4 * 4));
    assert_eq!(whole.vertices[0].position[1], 8.0 * VOXEL_RISE);
    assert_eq!(horizon.mesh(&tile, 2, |_| true), Surface::default());
}

#[test]
fn from_above_a_view_shows_what_is_built_but_no_torch() {
    let mut scene = Scene::new("extends = 'flat'", 1);
    scene.put(3, 20, 0, "bricks");
    scene.put(3, 21, 0, "torch");
    let (catalog, view) = (scene.world.catalog(), scene.world.view(ORIGIN).unwrap());
    let tops = overhead(catalog, &Materials::new(catalog), &view);
    let [built, bare] = [3, 4].map(|col| tops[CellIndex::from_row_col(0, col).get()]);
    let bricks = catalog.require_block("bricks").unwrap().rgb();
    assert_eq!((built.y, built.color, bare.y), (21, bricks, 8));
}

#[test]
fn from_above_each_far_cell_shows_its_nearest_sample() {
    let (horizon, [_, tile]) = tiles_of("highlands");
    let tops = horizon.tops(&tile, ORIGIN.shifted(9, 7));
    for (cell, top) in CellIndex::all().zip(tops) {
        let [col, row] = [32 + cell.col(), 224 + cell.row()].map(|cells| (cells as i32 + 2) / 4);
        assert_eq!(top, horizon.top(tile.sample(col, row)));
    }
}
