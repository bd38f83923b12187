use glam::{Vec2, Vec3A};
use hexfall_hex::{ChunkCoordinates, WorldPosition};
use hexfall_look::grain::speckle;
use hexfall_look::material::Look;
use hexfall_look::prism::side_normal;

use super::*;
use crate::view::camera::Lens;
use crate::view::shadow::Shadows;
use crate::view::skyline::Skyline;
use crate::view::space::{Ray, Space};
use crate::view::surface::Surface;
use crate::view::trace::{Crossing, Face};

/// Rolling ground with lone pillars, and blocks that float above it.
fn rough_yard() -> Yard {
    let mut yard = Yard::shaped(|hex| {
        let pillar = if speckle(hex.x, hex.z, 0) < 0.01 {
            12
        } else {
            0
        };
        dry(LEVEL - (hex.x / 3 + hex.z / 5).rem_euclid(4) + pillar)
    });
    let draw = |index, axis, range: f32| (speckle(index, axis, 1) * range) as i32;
    yard.set(
        "stone",
        (0..150).map(|i| {
            VoxelCoordinates::new(
                draw(i, 0, 30.0),
                LEVEL + 4 + draw(i, 1, 8.0),
                draw(i, 2, 60.0),
            )
        }),
    );
    yard
}

/// Seeded directions, led by those along the axes and along cells' sides and corners.
fn directions(count: i32) -> impl Iterator<Item = Vec3A> {
    let even = (0..12)
        .map(|step| Vec2::from_angle((step as f32 * 30.0).to_radians()))
        .map(|flat| Vec3A::new(flat.x, 0.0, flat.y));
    let drawn = (0..count).map(|i| {
        (Vec3A::new(speckle(i, 0, 2), speckle(i, 1, 2), speckle(i, 2, 2)) - 0.5)
            * Vec3A::new(1.0, 0.4, 1.0)
    });
    [Vec3A::Y, Vec3A::NEG_Y, Vec3A::X, Vec3A::NEG_Z]
        .into_iter()
        .chain(even)
        .chain(drawn)
        .map(Vec3A::normalize)
}

fn with_land(yard: &Yard, test: impl FnOnce(&Land, Vec3A)) {
    let eye = Point {
        x: 28.3,
        y: 11.4,
        z: 21.1,
    };
    let lens = Lens::new(&Camera::new(eye, 0.0, 0.0), Vec2::ONE);
    test(&Land::new(&yard.scenery(), &lens, 40.0), lens.eye);
}

#[test]
fn the_cell_under_a_place_is_the_one_that_the_hex_crate_finds() {
    let space = Space::around(Point::default());
    for i in 0..5000 {
        let place = (Vec2::new(speckle(i, 0, 0), speckle(i, 1, 0)) - 0.5) * 20.0;
        let exact =
            HexCoordinates::from_unit_position(WorldPosition::new(place.x.into(), place.y.into()));
        assert_eq!(space.hex_at(place), exact, "{place}");
    }
}

#[test]
fn a_ray_stops_where_small_steps_along_it_first_meet_a_block() {
    with_land(&rough_yard(), |land, origin| {
        for direction in directions(300) {
            let ray = Ray { origin, direction };
            let is_solid =
                |distance| land.material(land.space.voxel_at(ray.at(distance))).look != Look::Air;
            let hit = land.trace(&ray, 20.0, Some);
            let clear = hit.map_or(20.0, |hit| hit.enter);
            assert!(
                !(0..(clear * 100.0) as i32).any(|step| is_solid(step as f32 / 100.0)),
                "{direction}"
            );
            if let Some(hit) = hit {
                let (point, nudge) = (ray.at(hit.enter), hit.face.normal() * 1e-4);
                assert_eq!(land.space.voxel_at(point - nudge), hit.voxel, "{direction}");
                assert_eq!(
                    land.space.voxel_at(point + nudge),
                    hit.face.front(hit.voxel),
                    "{direction}"
                );
            }
        }
    });
}

#[test]
fn the_skylines_short_cuts_miss_nothing() {
    with_land(&rough_yard(), |land, origin| {
        let skyline = Skyline::new(land, origin);
        let mut hits = 0;
        for direction in directions(30_000) {
            let ray = Ray { origin, direction };
            let (length, identify) = ((40.0 / ray.run()).min(100.0), |at: Crossing| {
                Some((at.voxel, at.face))
            });
            let plain = land.trace(&ray, length, identify);
            let quick = land.trace_with_short_cuts(
                &ray,
                length,
                skyline.wedge(direction).clearance(&ray, 0.0),
                identify,
            );
            assert_eq!(quick, plain, "{direction}");
            hits += usize::from(plain.is_some());
        }
        assert!((10_000..25_000).contains(&hits), "{hits}");
    });
}

#[test]
fn the_short_cut_for_shadows_misses_nothing() {
    with_land(&rough_yard(), |land, eye| {
        let mut shaded = 0;
        for source in directions(40).map(|way| way.with_y(way.y.abs() * 2.0 + 0.15).normalize()) {
            let shadows = Shadows::new(land, source);
            for i in 0..300 {
                let point = eye
                    + (Vec3A::new(speckle(i, 0, 3), speckle(i, 1, 3), speckle(i, 2, 3)) - 0.5)
                        * Vec3A::new(16.0, 4.0, 16.0);
                let beam = shadows.beam(land, land.space.voxel_at(point).to_hex(), point);
                assert_eq!(
                    beam,
                    shadows.traced(land, point, f32::MAX),
                    "{source} {point}"
                );
                shaded += usize::from(beam < 1.0);
            }
        }
        assert!((1000..10_000).contains(&shaded), "{shaded}");
    });
}

#[test]
fn the_weights_of_soft_light_add_up_to_the_place_on_the_face() {
    with_land(&Yard::level(), |land, origin| {
        for direction in directions(400) {
            let ray = Ray {
                origin,
                direction: direction.with_y(-0.5).normalize(),
            };
            let hit = land.trace(&ray, 20.0, Some).unwrap();
            assert_eq!(hit.face, Face::Top);
            let surface = Surface::new(&land.space, &ray, hit, 0.0);
            let neighbors = surface.nearest_neighbors();
            let place: Vec2 = neighbors
                .map(|(side, weight)| side_normal(side) * weight)
                .iter()
                .sum();
            assert!(neighbors.iter().all(|(_, weight)| *weight >= 0.0));
            assert!(place.abs_diff_eq(Vec2::new(surface.offset.x, surface.offset.z), 1e-4));
        }
    });
}

#[test]
fn a_level_cameras_horizon_is_two_fifths_down_and_the_sea_has_no_edge() {
    let sea = Yard::shaped(|_| {
        let mut cell = dry(-5);
        (cell.water_level, cell.water_body_type) = (0, WaterBodyType::Sea);
        cell
    });
    let swimmer = Camera::new(Point::on_floor_of(at(0, 1)), WEST.to_radians(), 0.0);
    let frame = sea.look(&swimmer, NOON);
    for y in 0..40 {
        assert!(
            (0..60).all(|x| frame.distance(x, y).is_some() == (y >= 16)),
            "row {y}"
        );
    }
}

#[test]
fn bearings_follow_the_compass() {
    let (east, north) = (
        at(15, LEVEL + 1),
        VoxelCoordinates::new(13, LEVEL + 1, ROW - 2),
    );
    let target = |yaw| {
        let steps = standing(12, yaw, 0.0).crosshair().steps().take(5);
        let mut voxels = steps.map(|step| step.voxel);
        voxels.find(|voxel| [east, north].contains(voxel))
    };
    assert_eq!(
        [NORTH, EAST, WEST].map(target),
        [Some(north), Some(east), None]
    );

    // Facing north, what lies to the east is on the right.
    let camera = standing(12, NORTH, 0.0);
    let ahead_and_east = Point::on_floor_of(VoxelCoordinates::new(17, LEVEL + 2, ROW - 4));
    assert_eq!(
        Yard::level()
            .look(&camera, NOON)
            .project(&camera, ahead_and_east),
        Some((58, 7))
    );
}

#[test]
fn the_crosshair_meets_the_voxels_that_the_middle_of_the_picture_shows() {
    let yard = rough_yard();
    let scenery = yard.scenery();
    for (yaw, pitch) in (0..36).map(|turn| (turn as f32 * 10.0 + 1.0, turn as f32 * -2.4)) {
        let camera = Camera::new(
            standing(12, 0.0, 0.0).eye().raised(12.0),
            yaw.to_radians(),
            pitch.to_radians(),
        );
        let lens = Lens::new(&camera, Vec2::ONE);
        let land = Land::new(&scenery, &lens, 12.0);
        let drawn = land.trace(&lens.ray(Vec2::splat(0.5)), 12.0, |at| Some(at.voxel));
        let steps = camera.crosshair().steps();
        let mut voxels = steps
            .take_while(|step| step.distance < 12.0)
            .map(|step| step.voxel);
        let aimed = voxels.find(|&voxel| land.material(voxel).look != Look::Air);
        assert_eq!(aimed, drawn, "at yaw {yaw} and pitch {pitch}");
        assert!(aimed.is_some() || pitch > -60.0);
    }
}

#[test]
fn fog_ends_the_view_before_a_missing_chunk_and_hides_that_edge() {
    let mut yard = Yard::level();
    yard.set("coal_ore", wall(19, 10).filter(|voxel| voxel.z == ROW));
    let (camera, top) = (
        standing(4, EAST, 0.0),
        Point::on_floor_of(at(19, LEVEL + 5)),
    );
    let sky = pixel_at(&Yard::level().look(&camera, NOON), &camera, top);
    assert!(brightness(pixel_at(&yard.look(&camera, NOON), &camera, top)) + 60 < brightness(sky));

    // Move the hole nearer than the pillar: the chunk to the south starts 6.4 cells away.
    yard.views
        .retain(|view| view.coordinates() != ChunkCoordinates::new(0, 1, 0));
    let frame = yard.look(&camera, NOON);
    assert_eq!(pixel_at(&frame, &camera, top), sky);
    let last_ground = (0..40).find(|&y| frame.distance(30, y).is_some()).unwrap();
    assert!((5.5..6.6).contains(&frame.distance(30, last_ground).unwrap()));
    let shade = |y: usize| brightness(frame.pixels()[y * 60 + 30]);
    assert!(shade(last_ground).abs_diff(shade(last_ground - 1)) < 12);
}

#[test]
fn any_frame_camera_and_weather_can_be_drawn() {
    let yard = rough_yard();
    for (columns, rows) in [(0, 0), (0, 3), (3, 0), (1, 1), (300, 1), (1, 70)] {
        for wild in [f32::NAN, f32::INFINITY, f32::MIN, 1e9, 20.0, 3.0, 0.0] {
            let point = Point {
                x: wild.into(),
                y: wild.into(),
                z: wild.into(),
            };
            let (camera, avatars) = (
                Camera::new(point, wild, wild),
                [Avatar::new(point.raised(2.0), wild, u64::MAX)],
            );
            let environment = Environment {
                snow: false,
                hour: wild,
                rain: wild,
                wind: [wild; 2],
                seconds: wild.into(),
            };
            let scenery = Scenery {
                view_distance: wild,
                avatars: &avatars,
                ..yard.scenery()
            };
            for mut frame in [
                Frame::for_terminal(columns, rows),
                Frame::for_picture(columns, rows * 2),
            ] {
                render(&scenery, &camera, &environment, &mut frame);
                let picture = RainOverlay::new(&frame, environment.weather(&camera), 0).picture();
                assert_eq!(picture.dimensions(), (columns.into(), u32::from(rows) * 2));
                assert_eq!(frame.project(&camera, point), None);
            }
            assert!(
                camera
                    .crosshair()
                    .steps()
                    .next()
                    .unwrap()
                    .distance
                    .is_finite()
            );
        }
    }
}

#[test]
fn the_best_outlook_is_over_the_water_and_away_from_a_wall() {
    let lake_at = |is_wet: fn(i32) -> bool| {
        Yard::shaped(|hex| {
            if is_wet(hex.to_offset().col) {
                lake(3)
            } else {
                dry(LEVEL)
            }
        })
    };
    let bearing = |yard: &Yard| {
        outlook(&yard.scenery(), at(20, LEVEL), NOON)
            .to_degrees()
            .round()
    };
    assert!((75.0..=105.0).contains(&bearing(&lake_at(|col| col > 37))));
    assert!((255.0..=285.0).contains(&bearing(&lake_at(|col| col < 27))));

    let mut both = lake_at(|col| !(27..=37).contains(&col));
    both.set("stone", wall(18, 6));
    assert!((60.0..=135.0).contains(&bearing(&both)));
}
