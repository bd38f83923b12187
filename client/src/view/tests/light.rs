use hexfall_hex::ChunkCoordinates;
use hexfall_world::WorldStore;

use super::*;

fn floor(x: i32) -> Point {
    Point::on_floor_of(at(x, LEVEL))
}

#[test]
fn a_tunnel_is_dark_at_noon_until_a_torch_is_placed_and_again_once_it_is_gone() {
    let (mut yard, camera) = (Yard::with_tunnel(), standing(16, EAST, 0.0));
    let dark = yard.look(&camera, NOON);
    assert!(
        brightest_channel(&dark) < 16,
        "{}",
        brightest_channel(&dark)
    );
    assert_eq!(dark.pixels(), yard.look(&camera, MIDNIGHT).pixels());

    yard.set("torch", [at(22, LEVEL)]);
    let lit = yard.look(&camera, NOON);
    assert!(brightest_channel(&lit) > 220);
    // This floor is in the chunk before the torch's, and the light fades toward the viewer.
    let [near, far] = [18, 19].map(|x| pixel_at(&lit, &camera, floor(x)));
    assert!(
        40 < brightness(near) && brightness(near) < brightness(far),
        "{near:?} {far:?}"
    );
    assert!(far[0] > far[1] && far[1] > far[2], "{far:?}");

    yard.set("air", [at(22, LEVEL)]);
    assert_eq!(yard.look(&camera, NOON).pixels(), dark.pixels());
}

#[test]
fn shading_comes_from_the_stored_light_and_not_from_the_blocks() {
    let (mut dark, mut lit) = (Yard::with_tunnel(), Yard::with_tunnel());
    let camera = standing(18, WEST, 0.0);
    lit.set("torch", [at(22, LEVEL)]);
    for row in lit.world.light(ChunkCoordinates::new(0, 0, 0)) {
        dark.world.put_light(row.section, Some(row.data));
    }
    dark.decode();
    assert!(brightest_channel(&dark.look(&camera, NOON)) > 60);
    assert_eq!(
        dark.look(&camera, NOON).pixels(),
        lit.look(&camera, NOON).pixels()
    );
}

#[test]
fn no_light_leaks_through_a_wall_or_a_corner() {
    let (mut yard, camera) = (Yard::with_tunnel(), standing(22, EAST, 0.0));
    let dark = yard.look(&camera, NOON);
    let corners = [
        VoxelCoordinates::new(24, LEVEL + 2, ROW + 1),
        VoxelCoordinates::new(25, LEVEL - 1, ROW - 1),
        at(27, LEVEL),
    ];
    yard.set("torch", corners);
    assert_eq!(yard.look(&camera, NOON).pixels(), dark.pixels());
}

#[test]
fn the_ground_follows_the_hour() {
    let (yard, camera) = (Yard::level(), standing(12, NORTH, -60.0));
    let ground = |hour| {
        yard.look(&camera, hour)
            .pixels()
            .iter()
            .copied()
            .map(brightness)
            .sum::<u32>()
    };
    let [noon, evening, twilight, midnight] = [NOON, 17.7, 18.4, MIDNIGHT].map(ground);
    assert!(noon > evening && evening > twilight && twilight > midnight);
    assert!(
        noon > 3 * midnight && midnight > 2400 * 15,
        "{noon} {midnight}"
    );
    assert_eq!(ground(NOON + 24.0), noon);
}

#[test]
fn the_sky_is_blue_at_noon_and_red_where_the_sun_rises_and_sets() {
    let yard = Yard::level();
    let is_red = |yaw, hour| {
        let [red, _, blue] = yard.look(&standing(12, yaw, 0.0), hour).pixels()[15 * 60 + 22];
        red > blue
    };
    assert_eq!([is_red(EAST, NOON), is_red(WEST, NOON)], [false, false]);
    assert_eq!([is_red(EAST, 5.7), is_red(WEST, 5.7)], [true, false]);
    assert_eq!([is_red(EAST, 18.3), is_red(WEST, 18.3)], [false, true]);
}

#[test]
fn the_night_sky_has_a_moon_in_the_south_and_stars() {
    let yard = Yard::level();
    let (north, south) = (
        yard.look(&standing(12, NORTH, 50.0), MIDNIGHT),
        yard.look(&standing(12, 180.0, 50.0), MIDNIGHT),
    );
    assert!(brightest_channel(&south) > 220 && brightest_channel(&north) < 200);
    let is_star =
        |run: &[[u8; 3]]| brightness(run[1]) > brightness(run[0]).max(brightness(run[2])) + 20;
    assert!(north.pixels().windows(3).filter(|run| is_star(run)).count() > 10);
}

#[test]
fn a_wall_casts_its_shadow_away_from_the_sun() {
    let (open, mut walled) = (Yard::level(), Yard::level());
    walled.set("stone", wall(17, 6));
    let camera = standing(12, EAST, -20.0);
    let lost = |hour| {
        let [open, walled] = [&open, &walled]
            .map(|yard| brightness(pixel_at(&yard.look(&camera, hour), &camera, floor(14))));
        open - walled
    };
    assert!(lost(8.0) > 15, "{}", lost(8.0));
    assert_eq!(lost(16.0), 0);
}

#[test]
fn the_ground_darkens_toward_the_foot_of_a_wall() {
    let (open, mut walled) = (Yard::level(), Yard::level());
    walled.set("stone", wall(14, 2));
    let camera = standing(12, EAST, -30.0);
    let frames = [&open, &walled].map(|yard| yard.look(&camera, 16.0));
    let lost = |east: f64| {
        let point = Point {
            x: floor(13).x + east,
            ..floor(13)
        };
        brightness(pixel_at(&frames[0], &camera, point))
            - brightness(pixel_at(&frames[1], &camera, point))
    };
    assert_eq!(lost(-0.4), 0);
    assert!(
        lost(0.15) > 0 && lost(0.4) > lost(0.15) + 3,
        "{} {}",
        lost(0.15),
        lost(0.4)
    );
}
