//! `hexfall screenshot` from a database.

use hexfall_e2e::{Database, programs, run};
use serde_json::json;

fn shoot(db: &Database, options: &str) -> image::RgbImage {
    let fixed = "--resolution 64x36 --hour 12 --rain 0";
    run(db
        .hexfall("screenshot")
        .args(fixed.split(' '))
        .args(options.split(' ')))
    .success();
    image::open(db.host().dir().join("view.png"))
        .unwrap()
        .into_rgb8()
}

#[test]
fn a_stranger_sees_the_stored_blocks_and_light_and_does_not_join() {
    let db = Database::with_world("flat", 1, 2, 1);
    let in_tunnel = "--at 24,2,10 --yaw 90";
    let brightest = |picture: image::RgbImage| picture.into_raw().into_iter().max().unwrap();

    // In row 10, chunks meet between x = 26 and x = 27.
    db.owner()
        .must("fill_blocks", json!([0, 22, 2, 10, 32, 3, 10, "air"]));
    assert!(brightest(shoot(&db, in_tunnel)) < 16);
    db.owner()
        .must("fill_blocks", json!([0, 28, 2, 10, 28, 2, 10, "torch"]));
    assert!(brightest(shoot(&db, in_tunnel)) > 220);

    assert!(db.owner().sql("SELECT * FROM player").is_empty());
    let error = run(db.hexfall("screenshot").args(["--dimension", "3"])).failure(1);
    assert!(error.contains("dimension 3"), "{error}");
}

#[test]
fn a_database_looks_exactly_like_the_same_world_made_locally() {
    let db = Database::with_world("default", 7, 3, 3);
    let stored = shoot(&db, "--distance 100");
    let local = "screenshot --seed 7 --size 3 --resolution 64x36 --hour 12 --rain 0 --distance 100 -o local.png";
    let mut command = std::process::Command::new(programs::hexfall());
    run(command.args(local.split(' ')).current_dir(db.host().dir())).success();
    assert!(
        stored
            == image::open(db.host().dir().join("local.png"))
                .unwrap()
                .into_rgb8()
    );
}
