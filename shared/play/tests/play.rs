//! Streaming, aiming and the eye, on level ground whose grass is at y = 7.

#![cfg(test)]

use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, Point, Ray, VoxelCoordinates, WorldSize};
use hexfall_play::{Aim, ChunkData, Herd, LoadedWorld, Motion, Prediction, pick};
use hexfall_sim::Walker;
use hexfall_world::{
    AIR, BlockEdit, Catalog, EYE_HEIGHT, MemoryWorld, NewChunk, Stance, WorldStore, body,
};
use hexfall_worldgen::{Definition, Plan, Recipe};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const FEET: VoxelCoordinates = VoxelCoordinates::new(12, 8, 20);

fn east(cells: i32, y: i32) -> VoxelCoordinates {
    VoxelCoordinates::new(FEET.x + cells, y, FEET.z)
}

/// A row of four chunks with these blocks set, all loaded, as a player at `FEET` has decoded it.
fn world_with(blocks: &[(VoxelCoordinates, &str)]) -> LoadedWorld {
    let definition = Definition::from_toml("extends = 'flat'\nrules.view_radius = 1").unwrap();
    let (catalog, size) = (
        Arc::new(Catalog::from_definition(&definition)),
        WorldSize::new(4, 1).unwrap(),
    );
    let plan = Plan::new(Arc::new(Recipe::new(Arc::new(definition), 1, size))).unwrap();
    let chunks = plan.chunks(&Vec::from_iter(size.chunks(0))).unwrap();
    let mut server = MemoryWorld::new(Arc::clone(&catalog), 0, size);
    server
        .add_chunks(&Vec::from_iter(chunks.iter().map(NewChunk::from)))
        .unwrap();
    let edit = |&(at, name)| BlockEdit::set(at, catalog.block_named(name).unwrap().id);
    server
        .set_blocks(&Vec::from_iter(blocks.iter().map(edit)))
        .unwrap();

    let mut world = LoadedWorld::new(catalog, 0, size);
    for chunk in server.chunks() {
        let data = ChunkData {
            terrain: server.terrain(chunk).unwrap(),
            resources: Vec::new(),
            light: server.light(chunk),
            edits: server.chunk_edits(chunk),
        };
        world.insert(chunk, data);
    }
    world.decode(world.interest(FEET.to_hex())).unwrap();
    world
}

fn eastward(pitch: f64) -> Ray {
    Ray::looking(
        Point::on_floor_of(FEET).raised(EYE_HEIGHT),
        FRAC_PI_2,
        pitch,
    )
}

#[test]
fn a_ray_picks_the_first_block_and_the_voxel_before_it() {
    let world = world_with(&[(east(3, 9), "bricks"), (east(0, 11), "stone")]);
    let picked =
        |pitch, range| pick(&world, eastward(pitch), range).map(|at| (at.voxel, at.before));
    assert_eq!(picked(0.0, 5.0), Some((east(3, 9), east(2, 9))));
    assert_eq!(picked(0.0, 2.4), None);
    assert_eq!(picked(-FRAC_PI_2, 5.0), Some((east(0, 7), east(0, 8))));
    assert_eq!(picked(FRAC_PI_2, 5.0), Some((east(0, 11), east(0, 10))));
}

#[test]
fn a_ray_passes_through_water_and_ends_with_the_decoded_chunks() {
    let world = world_with(&[(east(0, 7), "water"), (east(50, 9), "stone")]);
    assert_eq!(
        pick(&world, eastward(-FRAC_PI_2), 5.0).unwrap().voxel,
        east(0, 6)
    );
    assert_eq!(pick(&world, eastward(0.0), f64::INFINITY), None);
}

#[test]
fn a_block_is_aimed_at_only_within_reach() {
    let aim = |cells| {
        Aim::along(
            &world_with(&[(east(cells, 9), "stone")]),
            &Herd::default(),
            eastward(0.0),
            FEET,
        )
    };
    assert!(matches!(
        aim(5),
        Some(Aim::Block {
            can_dig: true,
            structure: None,
            ..
        })
    ));
    assert_eq!(aim(6), None);
}

#[test]
fn chunks_are_wanted_nearest_first_and_kept_one_further_out() {
    let world = world_with(&[]);
    let chunks =
        |columns: &[i32]| Vec::from_iter(columns.iter().map(|&x| ChunkCoordinates::new(x, 0, 0)));
    let at_the_far_end = world.interest(HexCoordinates::new(100, 0));
    assert_eq!(at_the_far_end.chunks(), chunks(&[3, 2]));
    let kept = chunks(&[0, 1, 2, 3])
        .into_iter()
        .filter(|&chunk| at_the_far_end.keeps(chunk));
    assert_eq!(Vec::from_iter(kept), chunks(&[1, 2, 3]));
}

#[test]
fn the_eye_glides_up_a_step_and_through_a_jump_and_never_enters_a_block() {
    let world = world_with(&[8, 9].map(|y| (east(3, y), "stone")));
    let walker = Walker {
        stance: Stance::at(FEET),
        ..Walker::default()
    };
    let mut player = Prediction::new(walker, FRAC_PI_2, 0);
    let eyes = Vec::from_iter((0..70).map(|frame| {
        let motion = Motion {
            walk: [0.0, 1.0].into(),
            rise: f64::from(frame == 42),
            ..Motion::default()
        };
        player.advance(motion, 1.0 / 60.0, Some(&world));
        player.eye()
    }));
    for pair in eyes.windows(2) {
        assert!((0.0..0.09).contains(&(pair[1].x - pair[0].x)), "{pair:?}");
        assert!((pair[1].y - pair[0].y).abs() < 0.7, "{pair:?}");
        assert_eq!(world.memory().world().block(pair[1].voxel()), Ok(AIR));
    }
    assert!(eyes.iter().any(|eye| eye.y > 13.0 + EYE_HEIGHT));
}

#[test]
fn a_block_goes_in_the_place_of_a_tuft_and_past_a_torch() {
    let world = world_with(&[(east(2, 8), "tall_grass"), (FEET, "torch")]);
    let before = |pitch| {
        Some(
            Aim::along(&world, &Herd::default(), eastward(pitch), FEET)?
                .in_reach()?
                .before,
        )
    };
    assert_eq!(
        [-0.42, -FRAC_PI_2].map(before),
        [Some(east(2, 8)), Some(FEET)]
    );
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// The eye may be anywhere in the head's voxel, since the server knows no more than that.
    #[test]
    fn whatever_an_eye_sees_among_rubble_can_be_dug_and_built_against(
        rubble in vec((-5..=5, 7..14, -5..=5), 0..400),
        looks in vec(([-0.35..0.35, 1.01..1.99, -0.35..0.35], 0.0..TAU, -FRAC_PI_2..FRAC_PI_2), 200),
    ) {
        let places = rubble.iter().map(|&(x, y, z)| VoxelCoordinates::new(FEET.x + x, y, FEET.z + z));
        let places = places.filter(|at| !body(FEET).contains(at));
        let world = world_with(&Vec::from_iter(places.map(|at| (at, "stone"))));
        let floor = Point::on_floor_of(FEET);
        for ([x, y, z], yaw, pitch) in looks {
            let eye = Point { x: floor.x + x, y: floor.y + y, z: floor.z + z };
            let seen = pick(&world, Ray::looking(eye, yaw, pitch), 9.0);
            for at in seen.into_iter().flat_map(|target| [target.voxel, target.before]) {
                let access = world.memory().world().check_access(FEET, at);
                prop_assert_eq!(access, world.catalog().check_reach(FEET, at));
            }
        }
    }
}
