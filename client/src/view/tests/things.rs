use super::*;

fn middle_of(voxel: VoxelCoordinates) -> Point {
    Point::on_floor_of(voxel).raised(0.5)
}

#[test]
fn one_sees_under_an_overhang() {
    let (mut yard, camera) = (Yard::level(), standing(12, EAST, 0.0));
    yard.set("stone", wall(16, 5).filter(|voxel| voxel.y > LEVEL + 2));
    let frame = yard.look(&camera, NOON);
    let is_seen = |y| {
        frame
            .project(&camera, middle_of(at(20, LEVEL + y)))
            .is_some()
    };
    assert_eq!([0, 2, 6, 12].map(is_seen), [true, true, false, false]);
}

#[test]
fn glass_shows_what_is_behind_it_and_stone_does_not() {
    let camera = standing(12, EAST, 0.0);
    let seen = |front, back| {
        let mut yard = Yard::level();
        yard.set(front, wall(15, 4));
        yard.set(back, wall(18, 4));
        pixel_at(
            &yard.look(&camera, 16.0),
            &camera,
            middle_of(at(15, LEVEL + 1)),
        )
    };
    assert_eq!(seen("stone", "snow"), seen("stone", "coal_ore"));
    assert!(brightness(seen("glass", "snow")) > brightness(seen("glass", "coal_ore")) + 80);
}

#[test]
fn near_leaves_have_gaps() {
    let camera = standing(12, EAST, 0.0);
    let gaps = |block| {
        let mut yard = Yard::level();
        yard.set(block, wall(14, 9));
        let mut frame = Frame::for_terminal(120, 60);
        render(
            &yard.scenery(),
            &camera,
            &Environment::new(NOON),
            &mut frame,
        );
        (30..90)
            .flat_map(|x| (0..40).map(move |y| (x, y)))
            .filter(|&(x, y)| frame.distance(x, y).is_none())
            .count()
    };
    assert_eq!(gaps("stone"), 0);
    assert!((100..700).contains(&gaps("leaves")), "{}", gaps("leaves"));
}

#[test]
fn every_block_shows_and_those_that_emit_light_glow_in_the_dark() {
    let (mut yard, camera) = (Yard::with_tunnel(), standing(18, EAST, -20.0));
    let dark = yard.look(&camera, NOON);
    for block in &yard.world.catalog().rows().blocks.clone()[1..] {
        yard.set(&block.name, [at(20, LEVEL)]);
        let frame = yard.look(&camera, NOON);
        assert_ne!(frame.pixels(), dark.pixels(), "{}", block.name);
        assert_eq!(
            brightest_channel(&frame) > 150,
            block.light > 0,
            "{}",
            block.name
        );
    }
}

#[test]
fn deeper_water_hides_more_of_its_bed() {
    let camera = standing(12, EAST, -70.0);
    let bed_contrast = |depth| {
        let [pale, dark] = ["snow", "coal_ore"].map(|block| {
            let mut yard = Yard::shaped(|_| lake(depth));
            yard.set(
                block,
                at(13, 0)
                    .to_hex()
                    .within(6)
                    .map(|hex| VoxelCoordinates::from_hex(hex, LEVEL - depth - 1)),
            );
            brightness(yard.look(&camera, NOON).pixels()[20 * 60 + 30])
        });
        pale - dark
    };
    let [shallow, deeper, deep] = [1, 4, 14].map(bed_contrast);
    assert!(shallow > deeper + 20 && deeper > 20, "{shallow} {deeper}");
    assert_eq!(deep, 0);
}

#[test]
fn water_mirrors_what_stands_beyond_it() {
    let camera = standing(8, EAST, 0.0);
    let [pale, dark] = ["snow", "coal_ore"].map(|block| {
        let mut yard = Yard::shaped(|hex| if hex.x < 22 { lake(14) } else { dry(LEVEL) });
        yard.set(block, wall(24, 12));
        brightness(pixel_at(
            &yard.look(&camera, 16.0),
            &camera,
            Point::on_floor_of(at(16, LEVEL)),
        ))
    });
    assert!(pale > dark + 40, "{pale} {dark}");
}

#[test]
fn under_water_everything_loses_its_red() {
    let camera = Camera::new(Point::on_floor_of(at(12, LEVEL - 3)), 0.0, -0.5);
    let frame = Yard::shaped(|_| lake(14)).look(&camera, NOON);
    for &[red, green, blue] in frame.pixels() {
        assert!(red < green / 2 && red < blue / 2, "{red} {green} {blue}");
    }
}

#[test]
fn another_player_shows_in_their_colour_unless_a_wall_hides_them() {
    let (mut yard, camera) = (Yard::level(), standing(12, EAST, 0.0));
    let feet = Point::on_floor_of(at(15, LEVEL));
    let with_player = |yard: &Yard, feet| {
        let avatars = [Avatar::new(feet, WEST.to_radians(), 1)];
        assert_eq!(avatars[0].color(), [220, 65, 55]);
        draw(
            &Scenery {
                avatars: &avatars,
                ..yard.scenery()
            },
            &camera,
            15.0,
        )
    };
    let frame = with_player(&yard, feet);
    let [red, green, blue] = pixel_at(&frame, &camera, feet.raised(1.0));
    assert!(
        red > 200 && green < 110 && blue < 110,
        "{red} {green} {blue}"
    );
    assert_eq!(
        frame.project(
            &camera,
            Point {
                z: feet.z + 0.05,
                ..feet.raised(1.5)
            }
        ),
        Some((30, 8))
    );

    // One who stands in the viewer's own spot does not fill the screen.
    let beside = Point::on_floor_of(at(12, LEVEL));
    assert_eq!(
        with_player(&yard, beside).pixels(),
        yard.look(&camera, 15.0).pixels()
    );

    yard.set("stone", wall(14, 3));
    assert_eq!(
        with_player(&yard, feet).pixels(),
        yard.look(&camera, 15.0).pixels()
    );
}

#[test]
fn the_highlight_brightens_its_own_voxel_alone_even_in_the_dark() {
    let (yard, camera) = (Yard::with_tunnel(), standing(22, EAST, 0.0));
    let plain = yard.look(&camera, NOON);
    let marked = draw(
        &Scenery {
            highlight: Some(at(26, LEVEL + 1)),
            ..yard.scenery()
        },
        &camera,
        NOON,
    );
    assert!(brightest_channel(&marked) > 40);
    let changed = (0..2400).filter(|&index| plain.pixels()[index] != marked.pixels()[index]);
    assert!(
        changed
            .into_iter()
            .all(|index| (27..=32).contains(&(index % 60)) && (14..=20).contains(&(index / 60)))
    );
}
