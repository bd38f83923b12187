//! Meshes with a renderer's textures and models.

use hexfall_hex::VoxelCoordinates;
use hexfall_mesh::{Dress, Look, Mesh, Mesher, VOXEL_RISE};
use hexfall_world::{ChunkView, WorldStore};

use crate::scene::{ORIGIN, Scene};

/// The lowest section of the first chunk.
fn dressed(scene: &Scene, dress: &Dress) -> Mesh {
    let mut mesher = Mesher::new(scene.world.catalog());
    let catalog = mesher.dress(scene.world.catalog(), dress);
    mesher.set_view(ChunkView::new(&catalog, &scene.world, ORIGIN).unwrap());
    mesher.set_resources(ORIGIN, &scene.world.resources(ORIGIN));
    mesher.next_mesh(ORIGIN).unwrap().1.clone()
}

fn id(scene: &Scene, name: &str) -> u16 {
    scene.world.catalog().block_named(name).unwrap().id
}

#[test]
fn each_face_has_its_tile_and_what_lets_light_in_is_cut_out() {
    let (mut scene, mut dress) = (Scene::flat(), Dress::default());
    for (x, name, tiles) in [
        (4, "bricks", [2, 4, 6]),
        (6, "glass", [8; 3]),
        (8, "poppy", [10; 3]),
    ] {
        scene.put(x, 12, 4, name);
        dress.tiles.insert(id(&scene, name), tiles);
    }
    let mesh = dressed(&scene, &dress);
    for corner in mesh
        .opaque
        .vertices
        .iter()
        .filter(|it| it.position[1] > 9.0 * VOXEL_RISE)
    {
        assert_eq!(
            corner.tile,
            [6, 4, 2][(corner.normal[1].signum() + 1) as usize]
        );
    }
    let count = |tile| {
        mesh.cutout
            .vertices
            .iter()
            .filter(|it| it.tile == tile && it.normal[1] == 0)
            .count()
    };
    assert_eq!(
        (count(8), count(10), mesh.glass.vertices.len()),
        (24, 12, 0)
    );
    dress.sheer.insert(id(&scene, "glass"));
    let mesh = dressed(&scene, &dress);
    assert_eq!(
        mesh.glass
            .vertices
            .iter()
            .filter(|it| it.normal[1] == 0)
            .count(),
        24
    );
}

#[test]
fn an_opaque_block_with_a_model_leaves_a_lit_floor_and_takes_the_light_round_it() {
    let (mut scene, mut dress) = (Scene::flat(), Dress::default());
    let bare = dressed(&scene, &dress);
    scene.put(4, 8, 4, "bricks");
    dress.block_models.insert(id(&scene, "bricks"), 3);
    let mesh = dressed(&scene, &dress);
    assert!(mesh.opaque == bare.opaque);
    let [placed] = mesh.models[..] else {
        panic!("{:?}", mesh.models)
    };
    assert_eq!(
        (
            placed.model,
            placed.floor.sunlight,
            placed.floor.position[0]
        ),
        (3, 255, 6.0)
    );
    scene.set(&[VoxelCoordinates::new(3, 8, 4)], "torch");
    assert_eq!(dressed(&scene, &dress).models[0].floor.block_light, 255);
}

#[test]
fn a_resource_with_a_model_is_not_drawn_but_its_blocks_elsewhere_are() {
    let text = "extends = 'flat'\n[[resources]]\nid = 900\nname = 'post'\ntype = 'rock'\n\
                shape = [{ block = 'planks', y = [0, 2] }]\nspawns = [{ biome = 0, spawn_chance = 0.02 }]";
    let (mut scene, mut dress) = (Scene::new(text, 1), Dress::default());
    scene.put(4, 20, 4, "planks");
    dress.resource_models.insert(900, 0);
    let (mesh, posts) = (dressed(&scene, &dress), scene.world.resources(ORIGIN).len());
    let planks = mesh
        .opaque
        .vertices
        .iter()
        .filter(|it| it.look == Look::Planks && it.normal[1] == 0);
    assert_eq!((planks.count(), mesh.models.len()), (24, posts));
    assert!(posts > 5);
}
