use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_mesh::Caves;
use hexfall_world::{MemoryWorld, WorldStore};

use crate::scene::{ORIGIN, Scene};

/// The chunks that change for a viewer who has had a view of each.
fn look(
    caves: &mut Caves,
    world: &MemoryWorld,
    (x, z): (i32, i32),
    is_underground: bool,
) -> Vec<(i32, i32)> {
    for chunk in world.chunks() {
        caves.view(world, chunk).unwrap();
    }
    let changed = caves.look_from(ORIGIN.shifted(x, z), is_underground);
    let mut changed = Vec::from_iter(changed.iter().map(|chunk| (chunk.x, chunk.z)));
    changed.sort_unstable();
    changed
}

#[test]
fn from_the_surface_caves_show_only_at_and_behind_a_way_in() {
    let (mut scene, mut caves) = (Scene::new("extends = 'flat'", 3), Caves::default());
    assert_eq!(look(&mut caves, &scene.world, (1, 1), false), []);
    scene.set(&[VoxelCoordinates::new(56, 7, 48)], "air");
    assert_eq!(
        look(&mut caves, &scene.world, (1, 1), false),
        [(2, 0), (2, 1), (2, 2)]
    );
    assert_eq!(look(&mut caves, &scene.world, (1, 1), true).len(), 25 - 3);
}

#[test]
fn pacing_a_border_changes_nothing_after_the_first_turn() {
    let (scene, mut caves) = (Scene::new("extends = 'flat'", 1), Caves::default());
    let counts = [0, 1, 0, 1, 0].map(|x| look(&mut caves, &scene.world, (x, 0), true).len());
    assert_eq!(counts, [25, 10, 5, 0, 0]);
}

#[test]
fn a_viewer_at_a_mouth_has_the_dark_caves_and_one_over_sealed_ground_has_none() {
    let world = Scene::new("extends = 'default'", 6).world;
    let is_deep = |chunk: ChunkCoordinates| {
        let mut caves = Caves::default();
        caves.view(&world, chunk).unwrap();
        caves.look_from(chunk, false).contains(&chunk)
    };
    let least_cover = |&chunk: &ChunkCoordinates| {
        let terrain = world.terrain(chunk).unwrap();
        let hollows = terrain.underground.iter().filter(|it| it.1.is_hollow());
        hollows
            .map(|(cell, run)| terrain.elevation[cell.get()] - run.top)
            .min()
    };
    let mouth = world.chunks().find(|chunk| least_cover(chunk) == Some(0));
    let sealed = world.chunks().max_by_key(least_cover).unwrap();
    assert!(least_cover(&sealed) > Some(0));
    assert_eq!((is_deep(mouth.unwrap()), is_deep(sealed)), (true, false));
}
