//! `examples/homestead` in the terminal. Its rules have their own tests beside it.

use hexfall_e2e::{Database, Pty, programs, run, wait_until};
use hexfall_hex::VoxelCoordinates;
use serde_json::json;

use super::garden::beside;

#[test]
fn the_terminal_plays_it_all_and_the_world_stays_sound() {
    let db = Database::on_a_new_host("hexfall");
    db.publish(&programs::game("examples/homestead"));
    db.wait_until_ready(0);
    db.wait_until_ready(1);
    db.set_rules(0, "properties.sapling_seconds = 1");
    let (ann, bob) = (db.join("Ann"), db.join("Bob"));
    let lawn = VoxelCoordinates::new(8, 60, 16);
    db.fill(lawn.below(), beside(lawn, 3, -1), "grass");
    db.teleport(&bob, lawn);
    db.give(&bob, "sapling", 1);
    bob.place(beside(lawn, 3, 0), "sapling").unwrap();

    db.teleport(&ann, db.start_of(0));
    ann.must("set_pose", json!([0, 0, std::f32::consts::FRAC_PI_2, 0]));
    let mut game = Pty::spawn(db.hexfall("play").args(["--token", ann.token()]), 70, 20);
    game.wait_for_text("━━━━━━━━━━ 20 health");
    game.wait_for_text("rift  portal  u enter");
    bob.must("say_in_chat", json!(["hello"]));
    game.wait_for_text("Bob: hello");
    game.press("\rquit, wärld!x\x7f\r");
    game.wait_for_text("Ann: quit, wärld!");

    wait_until("the oak", || db.count("sapling") == 0);

    game.press("u");
    game.wait_for_text("bedrock");
    let start = db.start_of(1);
    assert_eq!(ann.position(), (1, start));
    let fill = |from: VoxelCoordinates, to: VoxelCoordinates, block| {
        let args = json!([1, from.x, from.y, from.z, to.x, to.y, to.z, block]);
        db.owner().must("fill_blocks", args);
    };
    let (spot, ore) = (beside(start, 6, 0), beside(start, 8, 1));
    let [north, south] = [start.z - 1, start.z + 1];
    fill(
        VoxelCoordinates { z: north, ..spot },
        VoxelCoordinates {
            z: south,
            ..ore.above()
        },
        "air",
    );
    fill(spot.below(), spot.below(), "stone");
    fill(ore, ore, "gold_ore");
    (db.owner()).must(
        "teleport",
        json!([ann.identity(), 1, spot.x, spot.y, spot.z]),
    );
    game.wait_for_text("gold ore  needs pickaxe");
    db.give(&ann, "pickaxe", 1);
    game.wait_for_text("gold ore  f dig");
    game.press("f");
    game.wait_for_text("gold ore  ━");
    game.wait_until("the ore to go", |game| !game.text().contains("gold ore"));
    assert_eq!(db.count("world_history WHERE chunk_id > 1000000"), 1);
    run(&mut db.hexfall("check")).success();
}
