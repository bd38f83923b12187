//! The character controller, on level ground whose feet rest at `GROUND`, and among random blocks.

use std::collections::BTreeSet;
use std::f64::consts::TAU;
use std::sync::Arc;

use hexfall_hex::{
    HexCoordinates, HexDirection, OffsetCoordinates, Point, VoxelCoordinates, WorldSize,
};
use hexfall_world::{
    BlockEdit, Catalog, Controller, Input, MemoryWorld, NewChunk, Powers, Stance, World,
};
use hexfall_worldgen::{Definition, Plan, Recipe};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

const GROUND: i32 = 8;
const MIDDLE: VoxelCoordinates = VoxelCoordinates::new(16, GROUND, 32);

/// Two by two chunks under these `rules`, in which `block_at` says what each voxel near the ground is.
fn world(
    rules: &str,
    mut block_at: impl FnMut(VoxelCoordinates) -> Option<&'static str>,
) -> MemoryWorld {
    let definition = Definition::from_toml(&format!("extends = 'flat'\n[rules]\n{rules}")).unwrap();
    let (catalog, size) = (
        Arc::new(Catalog::from_definition(&definition)),
        WorldSize::new(2, 2).unwrap(),
    );
    let plan = Plan::new(Arc::new(Recipe::new(Arc::new(definition), 1, size))).unwrap();
    let chunks = plan.chunks(&Vec::from_iter(size.chunks(0))).unwrap();
    let mut world = MemoryWorld::new(Arc::clone(&catalog), 0, size);
    world
        .add_chunks(&Vec::from_iter(chunks.iter().map(NewChunk::from)))
        .unwrap();
    let column = |cell| (0..GROUND + 10).map(move |y| VoxelCoordinates::from_hex(cell, y));
    let edit = |at| Some(BlockEdit::set(at, catalog.block_named(block_at(at)?)?.id));
    let edits = Vec::from_iter(MIDDLE.to_hex().within(14).flat_map(column).filter_map(edit));
    for some in edits.chunks(4096) {
        world.set_blocks(some).unwrap();
    }
    world
}

/// Toward so many turns counterclockwise from east.
fn heading(turns: f64, keys: u8) -> Input {
    let way = [(turns * TAU).cos(), -(turns * TAU).sin()].map(|part| (part * 127.0).round() as i8);
    Input { way, keys }
}

/// The stance after each of so many `ticks`.
fn run(world: &MemoryWorld, mut stance: Stance, input: Input, ticks: usize) -> Vec<Stance> {
    let mut controller = Controller::new(world.world(), Powers::default());
    let step = |_| controller.step(&mut stance, input).map(|_| stance).unwrap();
    (0..ticks).map(step).collect()
}

fn end(world: &MemoryWorld, from: VoxelCoordinates, input: Input, ticks: usize) -> Stance {
    run(world, Stance::at(from), input, ticks)[ticks - 1]
}

fn apart(a: Point, b: Point) -> f64 {
    (a.x - b.x).hypot(a.z - b.z)
}

/// Pillars, pits, roofs and pools, with the middle left clear.
fn rubble(rules: &str, random: &mut ChaCha8Rng) -> MemoryWorld {
    let mut column = (0, 0, 0);
    world(rules, |at| {
        if at.y == 0 {
            let mut below = |bound| (random.next_u32() % bound) as i32;
            column = (
                GROUND - 4 + below(4) + below(5),
                GROUND + 1 + below(20),
                GROUND - 9 + below(11),
            );
        }
        let (floor, roof, water) = column;
        match at.y {
            _ if at.to_hex() == MIDDLE.to_hex() => None,
            y if y < floor || y == roof => Some("stone"),
            y if y < water => Some("water"),
            _ => Some("air"),
        }
    })
}

/// Every place to rest that the step rule leads to from the middle.
fn reachable(voxels: &mut World) -> BTreeSet<VoxelCoordinates> {
    let (mut open, mut seen) = (vec![MIDDLE], BTreeSet::from([MIDDLE]));
    while let Some(from) = open.pop() {
        for cell in from.to_hex().within(1) {
            let ends = (-1..=3).filter_map(|up| {
                voxels
                    .check_move(from, VoxelCoordinates::from_hex(cell, from.y + up))
                    .ok()
            });
            open.extend(ends.filter(|&to| seen.insert(to)));
        }
    }
    seen
}

#[test]
fn a_walk_a_sprint_and_a_sneak_are_as_fast_every_way() {
    let world = world("", |_| None);
    for (keys, speed) in [(0, 4.62), (Input::SPRINT, 6.93), (Input::DOWN, 1.62)] {
        for turn in 0..24 {
            let path = run(
                &world,
                Stance::at(MIDDLE),
                heading(f64::from(turn) / 24.0, keys),
                40,
            );
            let measured = apart(path[19].position(), path[39].position());
            assert!((speed - 0.1..=speed).contains(&measured), "{measured}");
        }
    }
}

#[test]
fn a_jump_gets_onto_a_ledge_of_its_height_and_no_higher() {
    for (rules, highest) in [
        ("", 3),
        ("jump_height = 0", 2),
        ("jump_height = 4.9\ngravity = 200", 4),
        ("jump_height = 8\ngravity = 5", 8),
    ] {
        for height in [highest, highest + 1] {
            let world = world(rules, |at| {
                (at.x > MIDDLE.x && at.y < GROUND + height).then_some("stone")
            });
            let path = run(&world, Stance::at(MIDDLE), heading(0.0, Input::UP), 100);
            let is_up = path.iter().any(|it| it.feet.x > MIDDLE.x);
            assert_eq!(is_up, height == highest, "{rules:?} and {height}");
        }
    }
}

#[test]
fn only_a_jump_clears_a_ditch() {
    let ditch = |at: VoxelCoordinates| (at.x == MIDDLE.x + 2 && at.y < GROUND).then_some("air");
    let is_over = |rules| {
        end(
            &world(rules, ditch),
            MIDDLE,
            heading(0.0, Input::UP | Input::SPRINT),
            30,
        )
        .feet
        .x > MIDDLE.x + 2
    };
    assert_eq!(
        ["", "jump_height = 0\nspeed = 30"].map(is_over),
        [true, false]
    );
}

#[test]
fn a_sneak_stops_at_every_edge() {
    let pillar = |at: VoxelCoordinates| {
        (at.to_hex().distance_to(MIDDLE.to_hex()) < 2 && at.y == GROUND).then_some("stone")
    };
    let world = world("", pillar);
    for turn in 0..48 {
        let [sneak, walk] = [Input::DOWN, 0].map(|keys| {
            end(
                &world,
                MIDDLE.above(),
                heading(f64::from(turn) / 48.0, keys),
                40,
            )
        });
        assert_eq!((sneak.feet.y, walk.feet.y), (GROUND + 1, GROUND));
        assert!(apart(sneak.position(), Point::on_floor_of(MIDDLE)) > 0.9);
    }
}

#[test]
fn a_wall_of_any_bearing_lets_a_runner_slide_along_it() {
    for twelfth in 0..12 {
        let facing = f64::from(twelfth) / 12.0;
        let (across, along) = ((facing * TAU).sin_cos(), ((facing + 0.25) * TAU).sin_cos());
        let measure = |at: Point, (sin, cos): (f64, f64)| {
            let middle = Point::on_floor_of(MIDDLE);
            (at.x - middle.x) * cos - (at.z - middle.z) * sin
        };
        let world = world("", |at| {
            (measure(Point::on_floor_of(at), across) > 0.6).then_some("stone")
        });
        for degrees in [-70.0, -45.0, -25.0, 25.0, 45.0, 70.0] {
            let path = run(
                &world,
                Stance::at(MIDDLE),
                heading(facing + degrees / 360.0, 0),
                50,
            );
            let free = 0.231 * f64::to_radians(degrees).sin();
            for ticks in path[10..].windows(4) {
                let gone =
                    measure(ticks[3].position(), along) - measure(ticks[0].position(), along);
                assert!(gone / (3.0 * free) > 0.5, "{twelfth}, {degrees}: {gone}");
            }
        }
    }
}

#[test]
fn a_tunnel_one_cell_wide_guides_a_runner_who_aims_badly() {
    let rows = |at: VoxelCoordinates| at.z != MIDDLE.z || !(GROUND..GROUND + 2).contains(&at.y);
    let zigzag = |at: VoxelCoordinates| {
        let OffsetCoordinates { col, .. } = at.to_hex().to_offset();
        col != MIDDLE.to_hex().to_offset().col || !(GROUND..GROUND + 2).contains(&at.y)
    };
    let tunnels: [(&dyn Fn(_) -> bool, _); 2] = [(&rows, 0.0), (&zigzag, 0.25)];
    for (is_rock, way) in tunnels {
        let world = world("", |at| is_rock(at).then_some("stone"));
        for degrees in [-40.0, -15.0, 0.0, 15.0, 40.0] {
            let feet = end(
                &world,
                MIDDLE,
                heading(way + degrees / 360.0, Input::UP),
                80,
            )
            .feet;
            assert!(
                feet.to_hex().distance_to(MIDDLE.to_hex()) >= 6,
                "{way}, {degrees}: {feet}"
            );
        }
    }
}

#[test]
fn a_swimmer_floats_dives_rises_and_climbs_out() {
    let is_pool = |cell: HexCoordinates| cell.distance_to(MIDDLE.to_hex()) < 3;
    let world = world("", |at| {
        (is_pool(at.to_hex()) && (2..GROUND).contains(&at.y)).then_some("water")
    });
    let mut stance = Stance::at(VoxelCoordinates { y: 40, ..MIDDLE });
    let inputs = [0, Input::DOWN, 0, Input::UP].map(|keys| Input { way: [0; 2], keys });
    let heights = inputs.map(|input| {
        stance = run(&world, stance, input, 40)[39];
        stance.position().y
    });
    assert_eq!(heights, [7.0, 2.0, 2.0, 7.0]);
    assert_eq!(
        run(&world, stance, heading(0.0, 0), 30)[29].position().y,
        8.0
    );
}

#[test]
fn no_inputs_lead_into_a_block_outrun_the_rules_or_keep_a_body_from_rest() {
    for seed in 0..24 {
        let mut random = ChaCha8Rng::seed_from_u64(seed);
        let (jump, speed, step) = (
            [0, 3][seed as usize % 2],
            [6, 6, 40][seed as usize % 3],
            seed % 4,
        );
        let world = rubble(
            &format!("jump_height = {jump}\nspeed = {speed}\nstep_height = {step}"),
            &mut random,
        );
        let (mut voxels, mut controller) = (
            world.world(),
            Controller::new(world.world(), Powers::default()),
        );
        let by_steps = reachable(&mut voxels);
        let (mut stance, mut input, mut visited) =
            (Stance::default(), Input::default(), BTreeSet::new());
        for tick in 0..6000 {
            if tick % 150 == 0 {
                let mut calm = if tick == 0 {
                    Stance::at(MIDDLE)
                } else {
                    stance
                };
                let path = Vec::from_iter(
                    (0..60).map(|_| controller.step(&mut calm, Input::default()).map(|_| calm)),
                );
                assert!(
                    path[58] == path[59] && controller.is_at_rest(&calm).unwrap(),
                    "seed {seed}: {calm:?}"
                );
                stance = Stance::at(MIDDLE);
            } else if random.next_u32() % 8 == 0 {
                let [east, south, keys, _] = random.next_u32().to_le_bytes();
                input = Input {
                    way: [east as i8, south as i8],
                    keys,
                };
            }
            let before = stance;
            controller.step(&mut stance, input).unwrap();
            let (at, when) = (
                stance.position(),
                format!("seed {seed}: {before:?} to {stance:?}"),
            );
            assert!(
                apart(before.position(), at) <= f64::from(speed) * 0.77 * 1.5 / 20.0 + 0.001,
                "{when}"
            );
            assert_eq!(voxels.fits(stance.feet), Ok(true), "{when}");
            assert_eq!(
                voxels.fits(VoxelCoordinates {
                    y: at.y.ceil() as i32,
                    ..stance.feet
                }),
                Ok(true),
                "{when}"
            );
            assert!(apart(stance.offset(), Point::default()) < 0.58, "{when}");
            let rest = voxels.settle(stance.feet).unwrap();
            assert!(jump > 0 || by_steps.contains(&rest), "{when}");
            visited.insert(rest);
        }
        assert!(visited.len() > by_steps.len().min(12) / 2, "seed {seed}");
    }
}

#[test]
fn a_player_can_take_every_step_that_the_step_rule_allows() {
    for seed in 0..8 {
        let rules = format!("jump_height = {}\nstep_height = {}", seed % 2 * 3, seed / 2);
        let world = rubble(&rules, &mut ChaCha8Rng::seed_from_u64(seed));
        let mut voxels = world.world();
        for cell in MIDDLE.to_hex().within(12) {
            let from = voxels
                .settle(VoxelCoordinates::from_hex(cell, GROUND - 2))
                .unwrap();
            for side in HexDirection::all() {
                let Ok(to) = voxels.step(from, side) else {
                    continue;
                };
                let path = run(
                    &world,
                    Stance::at(from),
                    heading(f64::from(side.to_index()) / 6.0, 0),
                    10,
                );
                let inside = path.into_iter().find(|it| it.feet.to_hex() == to.to_hex());
                let inside = inside.unwrap_or_else(|| panic!("{rules}: {from} to {to}"));
                assert_eq!(voxels.settle(inside.feet), Ok(to), "{rules}: from {from}");
            }
        }
    }
}
