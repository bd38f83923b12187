use std::collections::{BTreeSet, HashMap};

use hexfall_hex::CellIndex;
use hexfall_mesh::{Materials, Surface, coarse, overhead};
use hexfall_world::WorldStore;

use crate::scene::{ORIGIN, Scene};

#[test]
fn the_sheets_of_neighbouring_chunks_share_their_edge() {
    let world = Scene::new("extends = 'highlands'", 3).world;
    let terrains = HashMap::<_, _>::from_iter(
        world
            .chunks()
            .map(|chunk| (chunk, world.terrain(chunk).unwrap())),
    );
    let materials = Materials::new(world.catalog());
    let edge = |x| {
        let mut sheet = Surface::default();
        let terrain_of = |chunk| terrains.get(&chunk).map(|terrain| &**terrain);
        coarse(
            &mut sheet,
            world.catalog(),
            &materials,
            ORIGIN.shifted(x, 1),
            terrain_of,
            |_| false,
        );
        let shared = sheet
            .vertices
            .iter()
            .filter(|corner| corner.position[0] == 31.75);
        BTreeSet::from_iter(shared.map(|corner| format!("{corner:?}")))
    };
    assert_eq!(edge(0).len(), 17);
    assert_eq!(edge(0), edge(1));
}

#[test]
fn from_above_a_view_shows_what_is_built_and_bare_terrain_does_not() {
    let mut scene = Scene::new("extends = 'flat'", 1);
    scene.put(3, 20, 0, "bricks");
    scene.put(3, 21, 0, "torch");
    let (catalog, view) = (scene.world.catalog(), scene.world.view(ORIGIN).unwrap());
    let top = |seen| {
        overhead(catalog, &Materials::new(catalog), view.terrain(), seen)
            [CellIndex::from_row_col(0, 3).get()]
    };
    let bricks = catalog.require_block("bricks").unwrap().rgb();
    assert_eq!(
        (top(Some(&view)).y, top(Some(&view)).color, top(None).y),
        (21, bricks, 8)
    );
}
