use std::collections::{BTreeSet, HashMap};

use glam::Vec3;
use hexfall_hex::{Point, VoxelCoordinates};
use hexfall_mesh::{FREEBOARD, Look, VOXEL_RISE, Vertex};
use hexfall_world::VoxelBox;

use crate::scene::Scene;

fn floating(scene: &Scene) -> usize {
    let is_high = |corners: &&[Vertex; 3]| corners[0].position[1] > 10.0 * VOXEL_RISE;
    let areas = scene.triangles(|mesh| &mesh.opaque);
    // A side is a third of a square cell, and a top has 2.6 times its area.
    let area = |[a, b, c]: &[Vertex; 3]| {
        let [a, b, c] = [a, b, c].map(|corner| Vec3::from(corner.position));
        let normal = (b - a).cross(c - a);
        normal.length()
            / 2.0
            / if normal.y.abs() > 1e-3 {
                0.866
            } else {
                1.0 / 3.0
            }
    };
    areas.iter().filter(is_high).map(area).sum::<f32>().round() as usize
}

#[test]
fn faces_between_blocks_are_left_out_across_chunks_and_sections() {
    let mut scene = Scene::flat();
    scene.put(31, 31, 0, "stone");
    scene.put(26, 31, 10, "stone");
    let alone = floating(&scene);
    scene.put(27, 31, 10, "stone");
    scene.put(26, 32, 10, "stone");
    // The first block has two sides at the world's edge. Each new one hides two of its eight faces.
    assert_eq!((alone, floating(&scene)), (6 + 8, 6 + 8 + 2 * (8 - 2)));
}

#[test]
fn a_generated_world_has_no_cracks_and_every_triangle_faces_its_normal() {
    let scene = Scene::new("extends = 'highlands'", 3);
    let mut edges = HashMap::<_, i32>::new();
    for corners in scene.triangles(|mesh| &mesh.opaque) {
        let [a, b, c] = corners.map(|corner| Vec3::from(corner.position));
        let normal = Vec3::from(corners[0].normal.map(f32::from)) / 127.0;
        assert!(
            (b - a).cross(c - a).normalize().dot(normal) > 0.99,
            "{corners:?}"
        );
        for (from, to) in [(a, b), (b, c), (c, a)] {
            let is_inside = |at: Vec3| (1.0..94.0).contains(&at.x) && (1.0..81.0).contains(&at.z);
            let [first, second] = [from, to].map(|at| at.to_array().map(f32::to_bits));
            if is_inside(from) && is_inside(to) {
                *edges
                    .entry((first.min(second), first.max(second)))
                    .or_default() += if first < second { 1 } else { -1 };
            }
        }
    }
    assert!(edges.len() > 50_000, "{}", edges.len());
    assert_eq!(edges.values().filter(|&&uses| uses != 0).count(), 0);
}

#[test]
fn a_torch_lights_the_ground_smoothly_across_a_chunk_border() {
    let mut scene = Scene::flat();
    let torch = VoxelCoordinates::new(26, 8, 10);
    scene.set(&[torch], "torch");
    let mut levels = HashMap::<_, BTreeSet<u8>>::new();
    for corner in scene.triangles(|mesh| &mesh.opaque).into_iter().flatten() {
        levels
            .entry(corner.position.map(f32::to_bits))
            .or_default()
            .insert(corner.block_light);
    }
    assert!(levels.values().all(|levels| levels.len() == 1));

    let under = Point::on_floor_of(torch);
    let level_at = |east: f32, south: f32| {
        let wanted = Vec3::new(
            under.x as f32 + east,
            8.0 * VOXEL_RISE,
            under.z as f32 + south,
        );
        let is_there =
            |(at, _): &(&[u32; 3], _)| Vec3::from(at.map(f32::from_bits)).distance(wanted) < 0.01;
        *levels.iter().find(is_there).unwrap().1.first().unwrap()
    };
    // Level 15 under the torch, and at a corner the mean of 15, 14 and 14.
    assert_eq!(
        (level_at(0.0, 0.0), level_at(0.5, VOXEL_RISE / 2.0)),
        (255, 244)
    );
    assert_eq!(
        scene
            .meshes
            .values()
            .map(|mesh| mesh.lamps.len())
            .sum::<usize>(),
        1
    );
}

#[test]
fn the_ground_darkens_at_the_six_corners_under_a_block() {
    let mut scene = Scene::flat();
    scene.put(10, 8, 10, "stone");
    let corners = scene.triangles(|mesh| &mesh.opaque).into_iter().flatten();
    let shaded = corners.filter(|corner| corner.normal == [0, 127, 0] && corner.openness < 255);
    let shaded = BTreeSet::from_iter(
        shaded.map(|corner| (corner.position.map(f32::to_bits), corner.openness)),
    );
    assert_eq!(
        Vec::from_iter(shaded.iter().map(|corner| corner.1)),
        [197; 6]
    );
}

#[test]
fn each_look_is_drawn_in_its_own_kind_of_surface() {
    let looks = [
        ("solid", Look::Solid, 0),
        ("grass", Look::Grass, 0),
        ("bark", Look::Bark, 0),
        ("planks", Look::Planks, 0),
        ("bricks", Look::Bricks, 0),
        ("foliage", Look::Foliage, 1),
        ("lantern", Look::Lantern, 1),
        ("crystal", Look::Crystal, 1),
        ("torch", Look::Torch, 1),
        ("plant", Look::Plant, 1),
        ("flower", Look::Flower, 1),
        ("glass", Look::Glass, 2),
    ];
    for (name, look, kind) in looks {
        let block = format!(
            "[[blocks]]\nid = 900\nname = 'it'\ncolor = '#808080'\nproperties.look = '{name}'"
        );
        let mut scene = Scene::new(&format!("extends = 'flat'\n{block}"), 1);
        scene.put(10, 40, 10, "it");
        let mesh = &scene.meshes[&(0, 1, 0)];
        let surface = [&mesh.opaque, &mesh.cutout, &mesh.glass][kind];
        assert!(surface.indices.len() >= 3 * 12, "{name}");
        assert!(
            surface.vertices.iter().all(|corner| corner.look == look),
            "{name}"
        );
    }
}

#[test]
fn a_pool_has_a_surface_under_its_brim_and_a_bed_that_knows_its_depth() {
    let mut scene = Scene::flat();
    let pool = VoxelBox::new(
        VoxelCoordinates::new(10, 5, 10),
        VoxelCoordinates::new(11, 7, 10),
    );
    let water = scene.world.catalog().water();
    let stale = scene.world.fill(pool, water).unwrap().stale;
    scene.refresh(stale);

    let surface = scene.triangles(|mesh| &mesh.water);
    assert_eq!(surface.len(), 2 * 6);
    assert!(
        surface
            .iter()
            .flatten()
            .all(|corner| corner.position[1] == 8.0 * VOXEL_RISE - FREEBOARD)
    );
    let corners = scene.triangles(|mesh| &mesh.opaque).into_iter().flatten();
    let bed = corners.filter(|corner| corner.normal == [0, 127, 0] && corner.water > 0);
    let bed = BTreeSet::from_iter(bed.map(|corner| (corner.water, corner.sunlight)));
    assert_eq!(bed, BTreeSet::from([(4, 255)]));
}

#[test]
fn opaque_faces_come_in_runs_by_the_way_that_they_face() {
    let mut scene = Scene::flat();
    scene.put(10, 40, 10, "stone");
    scene.put(14, 45, 10, "stone");
    let mesh = &scene.meshes[&(0, 1, 0)];
    assert_eq!(mesh.side_starts, [60, 72, 84, 96, 108, 120]);
    let normal = |&index: &u32| mesh.opaque.vertices[index as usize].normal;
    let mut normals = Vec::from_iter(mesh.opaque.indices[60..].iter().map(normal));
    normals.dedup();
    let sides = [
        (127, 0),
        (64, -110),
        (-64, -110),
        (-127, 0),
        (-64, 110),
        (64, 110),
    ];
    assert_eq!(normals, sides.map(|(x, z)| [x, 0, z]));
}
