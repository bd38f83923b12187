//! `hexfall screenshot` from a database.

use std::process::Command;

use hexfall_e2e::{Database, programs, run};
use hexfall_hex::VoxelCoordinates;

/// Runs a `hexfall screenshot` command with `options`, and gives its picture.
fn shoot(mut command: Command, options: &str) -> image::RgbImage {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("view.png");
    let options = format!("--resolution 64x36 --hour 12 --rain 0 {options}");
    run(command.args(options.split(' ')).arg("-o").arg(&file)).success();
    image::open(file).unwrap().into_rgb8()
}

#[test]
fn a_stranger_sees_the_stored_blocks_and_light_and_does_not_join() {
    let db = Database::with_world("flat", 1, 2, 1);
    let brightest_in_tunnel = || {
        let picture = shoot(db.hexfall("screenshot"), "--at 24,2,10 --yaw 90");
        picture.into_raw().into_iter().max().unwrap()
    };
    let floor = |x| VoxelCoordinates::new(x, 2, 10);

    // In row 10, chunks meet between x = 26 and x = 27.
    db.fill(floor(22), floor(32).above(), "air");
    assert!(brightest_in_tunnel() < 16);
    db.put(floor(28), "torch");
    assert!(brightest_in_tunnel() > 220);

    assert!(db.owner().sql("SELECT * FROM player").is_empty());
    run(db.hexfall("screenshot").args(["--dimension", "3"])).refused("dimension 3");
}

#[test]
fn a_database_looks_exactly_like_the_same_world_made_locally() {
    let db = Database::with_world("default", 7, 3, 3);
    let stored = shoot(db.hexfall("screenshot"), "--distance 100");
    let mut local = programs::hexfall();
    local.arg("screenshot");
    assert!(stored == shoot(local, "--distance 100 --seed 7 --size 3"));
}
