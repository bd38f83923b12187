//! Joining, walking, and going between dimensions.

use std::time::Instant;

use hexfall_e2e::{ClientProcess, Role, wait_until};
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use serde_json::json;

use super::garden::{self, BOULDER, BRISK, GROUND, at, beside, fill, refused};
use super::tables::{self, count, feet, items, player};

#[test]
fn a_player_starts_in_the_start_zone_with_one_kit_and_resumes_where_they_were() {
    let db = garden::open();
    let start = tables::start(&db, 0);
    assert_eq!(start.y, GROUND);
    let ann = garden::join(&db, "Ann");
    assert_eq!(
        (feet(&db, &ann), items(&db, &ann)),
        (start, "8 torch".into())
    );

    ann.must("move_to", at(beside(start, 1, 0)));
    ann.must("set_pose", json!([0.25, -0.5, -1.0, 9.0]));
    let posed = player(&db, &ann).unwrap();
    let turn = std::f32::consts::TAU;
    let pose = [posed.offset_x, posed.offset_z, posed.yaw, posed.pitch];
    assert_eq!(pose, [0.25, -0.5, turn - 1.0, turn / 4.0]);

    let name = "雨のアン 🌧 می\u{200c}بارد";
    ann.must("join", json!([name]));
    assert_eq!(player(&db, &ann).unwrap().name, name);
    assert_eq!(feet(&db, &ann), beside(start, 1, 0));
    assert_eq!(items(&db, &ann), "8 torch");
    wait_until("Ann to be offline", || !player(&db, &ann).unwrap().online);
}

#[test]
fn a_player_climbs_two_falls_any_depth_and_swims() {
    let db = garden::open();
    let (start, ann) = (tables::start(&db, 0), garden::join(&db, "Ann"));
    fill(&db, beside(start, -1, 0), beside(start, -1, 2), "stone");
    fill(&db, beside(start, 1, 0), beside(start, 1, 1), "stone");
    fill(&db, beside(start, 2, -40), beside(start, 2, -1), "air");
    fill(&db, beside(start, 3, -50), beside(start, 3, -30), "water");

    refused(
        &ann,
        "move_to",
        at(beside(start, -1, 3)),
        "a step of 3 is too high",
    );
    refused(&ann, "move_to", at(beside(start, 1, 0)), "blocked by stone");
    ann.must("move_to", at(beside(start, 1, 2)));
    ann.must("move_to", at(beside(start, 2, 2)));
    assert_eq!(feet(&db, &ann), beside(start, 2, -40));

    ann.must("move_to", at(beside(start, 3, -40)));
    ann.must("move_to", at(beside(start, 3, -39)));
    assert_eq!(feet(&db, &ann), beside(start, 3, -39));
}

#[test]
fn players_fall_when_the_ground_goes_and_are_lifted_when_buried() {
    let db = garden::open();
    let (start, ann) = (tables::start(&db, 0), garden::join(&db, "Ann"));
    garden::join(&db, "Bob").must("dig", at(beside(start, 0, -1)));
    assert_eq!(feet(&db, &ann), beside(start, 0, -1));

    fill(&db, beside(start, 0, -1), beside(start, 0, 4), "stone");
    assert_eq!(feet(&db, &ann), beside(start, 0, 5));
    assert_eq!(feet(&db, &garden::join(&db, "Cat")), beside(start, 0, 5));

    let boulder = garden::nearest(&db, BOULDER);
    garden::teleport(&db, &ann, tables::origin(&boulder));
    assert_eq!(feet(&db, &ann).y, GROUND + 1);
    db.owner().must("harvest_resource", json!([boulder.id, 40]));
    assert_eq!(feet(&db, &ann).y, GROUND);
}

#[test]
fn speed_allows_a_burst_and_then_only_what_the_rules_give() {
    let db = garden::open_with(&garden::definition("speed = 0.1"), 2);
    let (start, ann) = (tables::start(&db, 0), garden::join(&db, "Ann"));
    let began = Instant::now();
    let mut steps = 0;
    let refusal = loop {
        match ann.call("move_to", at(beside(start, 1 - steps % 2, 0))) {
            Ok(()) if steps < 100 => steps += 1,
            outcome => break outcome.unwrap_err(),
        }
    };
    assert_eq!(refusal.trim(), "too fast: the limit is 0.1 moves a second");
    let earned = began.elapsed().as_secs() as i32 / 10;
    assert!((8..=8 + earned).contains(&steps), "{steps} steps");

    db.owner().must("join", json!(["Owner"]));
    for step in 0..20 {
        db.owner()
            .must("move_to", at(beside(start, 1 - step % 2, 0)));
    }
}

#[test]
fn each_dimension_remembers_where_a_player_left_it() {
    let db = garden::open();
    db.generate(7, "flat", 1, 3, 1);
    let (start, ann) = (tables::start(&db, 0), garden::join(&db, "Ann"));
    ann.must("move_to", at(beside(start, 1, 0)));

    ann.must("enter_dimension", json!([7]));
    let far_start = tables::start(&db, 7);
    assert_eq!(
        (player(&db, &ann).unwrap().dimension, feet(&db, &ann)),
        (7, far_start)
    );
    let boulder = garden::nearest(&db, BOULDER);
    refused(
        &ann,
        "harvest_resource",
        json!([boulder.id, 1]),
        "it is in dimension 0",
    );
    ann.must("get_chunk_data", json!([2, 0]));
    assert_eq!(count(&db, "terrain_cell WHERE chunk_id = 7000003"), 1024);
    ann.must("move_to", at(beside(far_start, -1, 0)));

    ann.must("enter_dimension", json!([0]));
    assert_eq!(feet(&db, &ann), beside(start, 1, 0));
    ann.must("enter_dimension", json!([7]));
    assert_eq!(feet(&db, &ann), beside(far_start, -1, 0));
}

#[test]
fn the_largest_world_is_made_round_a_player_as_they_go() {
    let toml =
        format!("extends = 'flat'\n[rules]\n{BRISK}\npregenerate_chunks = 1\nview_radius = 2");
    let db = garden::open_with(&toml, 256);
    assert_eq!(count(&db, "terrain_chunk"), 1);
    let settled = |chunks: u64| {
        wait_until("the queue to empty", || count(&db, "chunk_queue") == 0);
        assert_eq!(count(&db, "terrain_chunk"), chunks);
        assert_eq!(
            u64::from(tables::status(&db, 0).unwrap().chunks_generated),
            chunks
        );
    };
    let ann = garden::join(&db, "Ann");
    settled(25);

    let corner = ChunkCoordinates::new(255, 255, 0).hex_at(Default::default());
    let corner = VoxelCoordinates::from_hex(corner, GROUND);
    garden::teleport(&db, &ann, corner);
    assert_eq!(player(&db, &ann).unwrap().chunk_id, 255_256);
    settled(25 + 9);

    ann.must("move_to", at(beside(corner, -1, 0)));
    assert_eq!(player(&db, &ann).unwrap().chunk_id, 255_255);
    settled(25 + 12);
}

#[test]
fn a_player_is_online_while_any_of_their_connections_is_open() {
    if let Some(role) = Role::of_this_process() {
        let _connection = role.connect().unwrap();
        role.send(());
        return role.receive();
    }
    let db = garden::open();
    let ann = garden::join(&db, "Ann");
    let is_online = || player(&db, &ann).unwrap().online;
    let connect = || {
        let client = ClientProcess::spawn(&db, &ann);
        client.receive::<()>();
        client
    };
    let (first, second) = (connect(), connect());
    wait_until("Ann to be online", is_online);

    drop(first);
    ann.must("set_pose", json!([0, 0, 1, 0]));
    let sessions = format!("client_session WHERE identity = {}", ann.identity_literal());
    wait_until("one connection to be left", || count(&db, &sessions) == 1);
    assert!(is_online());

    // A crash closes the other without a word.
    db.host().stop();
    drop(second);
    db.host().restart();
    wait_until("Ann to be offline", || !is_online());
}
