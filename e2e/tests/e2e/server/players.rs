//! Joining, walking, and going between dimensions.

use hexfall_e2e::{Bound, wait_until};
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use serde_json::json;

use super::garden::{self, BOULDER, BRISK, GROUND, at, beside};
use super::rates::assert_limited;
use super::tables::{self, player};

#[test]
fn a_player_starts_in_the_start_zone_with_one_kit_and_resumes_where_they_were() {
    let db = garden::open();
    let start = db.start_of(0);
    assert_eq!(start.y, GROUND);
    let ann = db.join("Ann");
    assert_eq!((ann.feet(), ann.items()), (start, "8 torch".into()));

    ann.must("move_to", at(beside(start, 1, 0)));
    ann.must("set_pose", json!([0.25, -0.5, -1.0, 9.0]));
    let posed = player(&db, &ann);
    let turn = std::f32::consts::TAU;
    let pose = [posed.offset_x, posed.offset_z, posed.yaw, posed.pitch];
    assert_eq!(pose, [0.25, -0.5, turn - 1.0, turn / 4.0]);

    let name = "雨のアン 🌧 می\u{200c}بارد";
    ann.must("join", json!([name]));
    assert_eq!(player(&db, &ann).name, name);
    assert_eq!(ann.feet(), beside(start, 1, 0));
    assert_eq!(ann.items(), "8 torch");
    wait_until("Ann to be offline", || !player(&db, &ann).online);
}

#[test]
fn a_player_climbs_two_falls_any_depth_and_swims() {
    let db = garden::open();
    let (start, ann) = (db.start_of(0), db.join("Ann"));
    db.fill(beside(start, -1, 0), beside(start, -1, 2), "stone");
    db.fill(beside(start, 1, 0), beside(start, 1, 1), "stone");
    db.fill(beside(start, 2, -40), beside(start, 2, -1), "air");
    db.fill(beside(start, 3, -50), beside(start, 3, -30), "water");

    ann.refused(
        "move_to",
        at(beside(start, -1, 3)),
        "a step of 3 is too high",
    );
    ann.refused("move_to", at(beside(start, 1, 0)), "blocked by stone");
    ann.must("move_to", at(beside(start, 1, 2)));
    ann.must("move_to", at(beside(start, 2, 2)));
    assert_eq!(ann.feet(), beside(start, 2, -40));

    ann.must("move_to", at(beside(start, 3, -40)));
    ann.must("move_to", at(beside(start, 3, -39)));
    assert_eq!(ann.feet(), beside(start, 3, -39));
}

#[test]
fn players_fall_when_the_ground_goes_and_are_lifted_when_buried() {
    let db = garden::open();
    let (start, ann) = (db.start_of(0), db.join("Ann"));
    db.owner().must("dig", at(beside(start, 0, -1)));
    assert_eq!(ann.feet(), beside(start, 0, -1));

    db.fill(beside(start, 0, -1), beside(start, 0, 4), "stone");
    assert_eq!(ann.feet(), beside(start, 0, 5));
    assert_eq!(db.join("Cat").feet(), beside(start, 1, 0));

    let boulder = garden::nearest(&db, BOULDER);
    db.teleport(&ann, tables::origin(&boulder));
    assert_eq!(ann.feet().y, GROUND + 1);
    db.owner().must("harvest_resource", json!([boulder.id, 40]));
    assert_eq!(ann.feet().y, GROUND);
}

#[test]
fn speed_allows_a_burst_and_then_only_what_the_rules_give() {
    let db = garden::open_with(&garden::definition("speed = 0.1"), 2);
    let (start, ann) = (db.start_of(0), db.join("Ann"));
    let to_and_fro = |step: usize| at(beside(start, 1 - step as i32 % 2, 0));
    let reason = "too fast: the limit is 0.1 moves a second";
    assert_limited(8.0, 0.1, reason, |step| {
        ann.call("move_to", to_and_fro(step))
    });

    db.owner().must("join", json!(["Owner"]));
    for step in 0..20 {
        db.owner().must("move_to", to_and_fro(step));
    }
}

#[test]
fn each_dimension_remembers_where_a_player_left_it() {
    let db = garden::open();
    db.generate(7, "flat", 1, 3, 1);
    let (start, ann) = (db.start_of(0), db.join("Ann"));
    ann.must("move_to", at(beside(start, 1, 0)));

    ann.must("enter_dimension", json!([7]));
    let far_start = db.start_of(7);
    assert_eq!((player(&db, &ann).dimension, ann.feet()), (7, far_start));
    let boulder = garden::nearest(&db, BOULDER);
    ann.refused(
        "harvest_resource",
        json!([boulder.id, 1]),
        "it is in dimension 0",
    );
    ann.must("get_chunk_data", json!([2, 0]));
    assert_eq!(db.count("terrain_cell WHERE chunk_id = 7000003"), 1024);
    ann.must("move_to", at(beside(far_start, -1, 0)));

    ann.must("enter_dimension", json!([0]));
    assert_eq!(ann.feet(), beside(start, 1, 0));
    ann.must("enter_dimension", json!([7]));
    assert_eq!(ann.feet(), beside(far_start, -1, 0));
}

#[test]
fn the_largest_world_is_made_round_a_player_as_they_go() {
    let toml =
        format!("extends = 'flat'\n[rules]\n{BRISK}\npregenerate_chunks = 1\nview_radius = 2");
    let db = garden::open_with(&toml, 256);
    assert_eq!(db.count("terrain_chunk"), 1);
    let settled = |chunks: u64| {
        wait_until("the queue to empty", || db.count("chunk_queue") == 0);
        assert_eq!(db.count("terrain_chunk"), chunks);
        assert_eq!(
            u64::from(tables::status(&db, 0).unwrap().chunks_generated),
            chunks
        );
    };
    let ann = db.join("Ann");
    settled(25);

    let corner = ChunkCoordinates::new(255, 255, 0).hex_at(Default::default());
    let corner = VoxelCoordinates::from_hex(corner, GROUND);
    db.teleport(&ann, corner);
    assert_eq!(player(&db, &ann).chunk_id, 255_256);
    settled(25 + 9);

    ann.must("move_to", at(beside(corner, -1, 0)));
    assert_eq!(player(&db, &ann).chunk_id, 255_255);
    settled(25 + 12);
}

#[test]
fn a_player_is_online_while_any_of_their_connections_is_open() {
    let db = garden::open();
    let ann = db.join("Ann");
    let is_online = || player(&db, &ann).online;
    let (first, second) = (db.connect(&ann), db.connect(&ann));
    wait_until("Ann to be online", is_online);

    drop(first);
    ann.must("set_pose", json!([0, 0, 1, 0]));
    let sessions = format!("client_session WHERE identity = {}", ann.identity());
    wait_until("one connection to be left", || db.count(&sessions) == 1);
    assert!(is_online());

    // A crash closes the other without a word.
    db.host().stop();
    drop(second);
    db.restart_host();
    wait_until("Ann to be offline", || !is_online());
}

#[test]
fn a_player_is_lifted_onto_a_shape_that_arrives_with_the_next_chunk() {
    let slabs = |pregenerated: u32| {
        format!(
            "extends = 'flat'\nrules.pregenerate_chunks = {pregenerated}\n[[resources]]\n\
             id = 0\nname = 'slab'\ntype = 'rock'\nitem = 'stone'\n\
             shape = [{{ block = 'stone', y = 0, radius = 1 }}]\n\
             spawns = [{{ biome = 'plain', spawn_chance = 0.01 }}]"
        )
    };
    // A finished twin of the world shows where a slab will reach over the last border.
    let db = garden::open_with(&slabs(1), 12);
    db.define("twin", &slabs(144));
    db.generate(1, "twin", 1, 12, 12);
    let nodes = db
        .owner()
        .rows("SELECT * FROM resource_node WHERE chunk_id > 1000000");
    let origins: Vec<_> = nodes.iter().map(tables::origin).collect();
    let slabs_over =
        |at: VoxelCoordinates| origins.iter().filter(|it| it.distance_to(at) <= 1).count();
    let on_the_border = origins
        .iter()
        .filter(|origin| origin.to_hex().to_offset().col == 11 * 32);
    let mut overhung = on_the_border.map(|&origin| beside(origin, -1, 0));
    let spot = overhung.find(|&at| slabs_over(at) == 1).unwrap();

    let ann = db.join("Ann");
    db.teleport(&ann, spot);
    wait_until("the chunks round her", || db.count("chunk_queue") == 0);
    assert_eq!(ann.feet(), spot.above());
}
