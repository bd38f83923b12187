use hexfall_hex::{OffsetCoordinates, VoxelCoordinates};
use hexfall_mesh::{Mesh, Mesher};
use hexfall_world::WorldStore;
use hexfall_worldgen::seed::Key;

use crate::scene::{ORIGIN, Scene};

#[test]
fn an_edit_meshes_only_the_sections_that_it_touches() {
    let mut scene = Scene::flat();
    assert_eq!(scene.put(10, 7, 10, "air"), [(0, 0, 0)]);
    assert_eq!(scene.put(26, 7, 10, "air"), [(0, 0, 0), (1, 0, 0)]);
    assert_eq!(scene.put(10, -20, 10, "air"), [(0, -1, 0)]);
    assert_eq!(scene.refresh([ORIGIN]), []);
}

#[test]
fn after_random_edits_and_fellings_the_meshes_equal_fresh_ones() {
    let mut scene = Scene::new("extends = 'archipelago'", 3);
    assert!(scene.meshes == scene.fresh_meshes());
    let blocks = ["air", "air", "stone", "water", "torch", "glass", "lamp"];
    for round in 0..120 {
        let draw = |name, count: i32| (Key::new(round, name).fraction() * count as f32) as i32;
        // Near the borders of chunks, and at any depth from under the sea to the next section.
        let cell = OffsetCoordinates::new(
            30 + draw("row", 4),
            30 + draw("col", 4) + 32 * draw("side", 2),
        );
        let at = VoxelCoordinates::from_hex(cell.to_hex(), draw("y", 44) - 8);
        scene.set(&[at, at.above()], blocks[draw("block", 7) as usize]);

        let nodes = scene.world.resources(ORIGIN.shifted(1, 1));
        let node = nodes[draw("node", nodes.len() as i32) as usize];
        let stale = scene
            .world
            .set_standing(node, !node.standing)
            .unwrap()
            .stale;
        scene.refresh(stale);
        if round % 4 == 3 {
            assert!(scene.meshes == scene.fresh_meshes(), "round {round}");
        }
    }
}

#[test]
fn a_slab_has_all_of_its_sections_when_one_changes() {
    let mut scene = Scene::new("extends = 'flat'", 1);
    let mut mesher = Mesher::new(scene.world.catalog());
    let mut put = |y| {
        scene.put(10, y, 10, "torch");
        mesher.set_view(scene.world.view(ORIGIN).unwrap());
        Vec::from_iter(std::iter::from_fn(|| {
            let slab = mesher.next_slab(ORIGIN)?;
            let (ground, torches) = (slab.mesh.opaque.indices.len() / 3, slab.mesh.lamps.len());
            Some((slab.level, slab.changed, ground, torches))
        }))
    };
    assert_eq!(put(47), [(0, vec![0, 1], 4096, 1)]);
    assert_eq!(put(111), [(0, vec![3], 4096, 2)]);
    assert_eq!(put(129), [(0, vec![3], 4096, 2), (1, vec![4], 0, 1)]);
}

#[test]
fn a_tall_slab_has_the_corners_of_its_sections_down_to_the_floor_of_a_shaft() {
    let mut scene = Scene::new("extends = 'flat'", 1);
    let shaft = Vec::from_iter((-96..8).map(|y| VoxelCoordinates::new(10, y, 10)));
    scene.set(&shaft, "air");
    scene.set(&shaft[40..90], "water");
    scene.set(&shaft[39..40], "glass");
    let mut mesher = Mesher::new(scene.world.catalog());
    mesher.set_view(scene.world.view(ORIGIN).unwrap());
    let corners = |mesh: &Mesh| {
        let all = mesh.opaque.vertices.iter().chain(&mesh.water.vertices);
        Vec::from_iter(all.map(|corner| format!("{corner:?}")))
    };
    let slab = mesher.next_slab(ORIGIN).unwrap();
    assert_eq!(slab.changed, [-4, -3, -2, -1, 0]);
    let (mut whole, mut parts) = (
        corners(slab.mesh),
        Vec::from_iter(scene.meshes.values().flat_map(corners)),
    );
    whole.sort();
    parts.sort();
    assert!(whole == parts);
}
