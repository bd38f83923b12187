use super::*;

#[test]
fn a_tap_is_one_step() {
    let mut trial = Trial::new(FLAT);
    trial.press("w");
    trial.wait(30);
    assert_eq!(trial.feet(), (11, 8, 20));
}

#[test]
fn the_player_climbs_two_falls_any_depth_and_stops_at_three() {
    let mut trial = Trial::new(&FLAT.replace("[rules]", "[rules]\njump_height = 0"));
    trial.fill([12, 8, 17], [12, 9, 23], "stone");
    trial.fill([13, 1, 17], [20, 7, 23], "air");
    trial.fill([16, 1, 17], [16, 3, 23], "stone");
    trial.fill([15, 1, 21], [15, 3, 21], "stone");
    trial.press("g");
    let mut path = vec![trial.feet()];
    for _ in 0..90 {
        trial.wait(1);
        path.push(trial.feet());
    }
    path.reverse();
    path.dedup_by_key(|feet| feet.0);
    path.reverse();
    assert_eq!(
        path,
        [
            (11, 8, 20),
            (12, 10, 20),
            // The far side is a wall until it is within a step of the ground.
            (13, 2, 20),
            (14, 1, 20),
            (15, 1, 20)
        ]
    );
}

#[test]
fn the_player_floats_dives_and_rises() {
    let mut trial = Trial::new(FLAT);
    trial.fill([9, 3, 19], [11, 7, 21], "water");
    trial.wait(1);
    assert_eq!(trial.screen(30, 8)[0], " plain  10,7,20  E  swimming ~");
    trial.press("zzzzzz");
    assert_eq!(trial.feet(), (10, 3, 20));
    trial.press("xxxxxx");
    assert_eq!(trial.feet(), (10, 7, 20));
}

#[test]
fn the_player_swims_in_kelp_as_in_open_water() {
    let mut trial = Trial::new("extends = 'archipelago'\nrules.view_radius = 1");
    trial.arrange(|sim| {
        sim.teleport(
            Solo::PLAYER,
            Solo::DIMENSION,
            VoxelCoordinates::new(0, 100, 0),
        )
    });
    let (x, y, z) = trial.feet();
    trial.fill([x, y, z], [x, y, z], "kelp");
    trial.wait(1);
    assert!(trial.body().is_swimming());
}

#[test]
fn a_slow_link_neither_slows_the_walk_nor_corrects_it() {
    let walked = [0, 9].map(|frames_away| {
        let mut trial = Trial::new(FLAT);
        trial.game.backend.frames_away = frames_away;
        trial.press("g");
        trial.wait(80);
        (trial.feet(), trial.message().to_owned())
    });
    assert_eq!(
        walked,
        [((23, 8, 20), String::new()), ((23, 8, 20), String::new())]
    );
}

#[test]
fn a_refused_step_is_taken_back_and_explained() {
    let mut trial = Trial::new(FLAT);
    (trial.game.backend.frames_away, trial.game.backend.is_fenced) = (20, true);
    trial.press("g");
    trial.wait(5);
    assert_eq!(
        trial.feet(),
        (12, 8, 20),
        "the player runs ahead of the answers"
    );
    trial.press("g");
    trial.wait(60);
    assert_eq!(
        (trial.feet(), trial.message()),
        ((10, 8, 20), "that is private land")
    );
}

#[test]
fn space_jumps_a_wall_of_three_and_v_sprints() {
    let mut trial = Trial::new(FLAT);
    trial.fill([12, 8, 17], [40, 10, 23], "stone");
    trial.fill([11, 8, 21], [11, 10, 21], "stone");
    trial.press("g");
    trial.wait(20);
    assert_eq!(trial.feet(), (11, 8, 20));
    trial.press(" ");
    trial.wait(10);
    let mut cells_in_two_seconds = |keys| {
        let (from, ..) = trial.feet();
        trial.press(keys);
        trial.wait(50);
        (trial.feet().0 - from, trial.feet().1)
    };
    assert_eq!(
        ["l", "V"].map(&mut cells_in_two_seconds),
        [(9, 11), (14, 11)]
    );
}

#[test]
fn a_walk_of_200_chunks_holds_no_more_at_its_end_than_early_on() {
    let mut trial = Trial::sized(&FLAT.replace("[rules]", "[rules]\nspeed = 100"), "202x2");
    trial.press("g");
    let mut held_at = |chunk: i32| {
        while trial.feet().0 < chunk * 32 + 6 {
            trial.wait(1);
        }
        let world = trial.world();
        let decoded = world
            .memory()
            .size()
            .chunks(0)
            .filter(|&chunk| world.view(chunk).is_some());
        (world.memory().chunks().count(), decoded.count())
    };
    assert_eq!([held_at(40), held_at(200)], [(10, 50), (10, 50)]);
}

#[test]
fn going_back_to_the_start_takes_two_keys() {
    let mut trial = Trial::new(FLAT);
    trial.press("\n\x1bt");
    assert_eq!(
        (trial.feet(), trial.message()),
        ((10, 8, 20), "press Enter to go back to the start")
    );
    trial.wait(150);
    trial.press("\n");
    assert_eq!(trial.feet(), (10, 8, 20), "the offer has lapsed");
    trial.press("\x1bt\n");
    assert_eq!(trial.feet(), (16, 8, 32));
}
