//! A world's files, from `hexfall upload` to a session, and what a session hears.

use std::fs;

use glam::DVec2;
use hexfall_e2e::{Database, programs, run, wait_until};
use hexfall_hex::VoxelCoordinates;
use hexfall_play::Event;
use hexfall_sim::Command;
use hexfall_wire::file_topics;
use hexfall_worldgen::definition::file_hash;
use serde_json::json;

use super::faults::{FEET, at_the_feet, east};
use super::party::Party;
use super::servers::{Hosted, InMemory, Server, WORLD};

/// An MP3 file of several parts, as far as its header shows.
fn song(seed: u32) -> Vec<u8> {
    let noise = (0..700_000_u32).map(|n| (n.wrapping_mul(2_654_435_761 + 2 * seed) >> 24) as u8);
    b"ID3".iter().copied().chain(noise).collect()
}

/// Uploads the world with a `song` and Homestead's wolf, as an entity and as the players.
fn upload(db: &Database, song: &[u8], option: &str) {
    let (dir, wolf) = (
        db.host().dir().join(db.name()),
        programs::root().join("examples/homestead/art/wolf.glb"),
    );
    let art = format!(
        "[sounds]\nsong = 'song.mp3'\n[players]\nmodel = {wolf:?}\n[[entities]]\nid = 0\nname = 'wolf'\nmodel = {wolf:?}"
    );
    fs::create_dir_all(&dir).unwrap();
    fs::write(dir.join("song.mp3"), song).unwrap();
    fs::write(dir.join("world.toml"), format!("{WORLD}{art}")).unwrap();
    let mut command = db.hexfall("upload");
    run(command
        .arg(dir.join("world.toml"))
        .arg(option)
        .env("HEXFALL_TOKEN", db.owner().token()))
    .success();
}

fn fetch<S: Server>(party: &mut Party<S>, hash: &str) -> Option<Vec<u8>> {
    let is_there = |event: &Event| matches!(event, Event::File(..));
    party.until("the art", |all| {
        all[0].session.state().art.files.contains_key(hash)
    });
    party.clients[0].session.fetch_file(hash);
    (0..3).for_each(|_| party.run_frame());
    party.cut(0);
    party.connect(0);
    party.until("a file", |all| all[0].events.iter().any(is_there));
    party.clients[0]
        .events
        .drain(..)
        .find_map(|event| match event {
            Event::File(_, bytes) => bytes,
            _ => None,
        })
}

fn sounds<S>(party: &mut Party<S>, client: usize) -> Vec<(String, VoxelCoordinates)> {
    let sounds = party.clients[client]
        .events
        .drain(..)
        .filter_map(|event| match event {
            Event::Sound(name, at) => Some((name, at)),
            _ => None,
        });
    sounds.collect()
}

#[test]
fn a_file_reaches_a_session_whole_and_stays_for_as_long_as_anything_names_it() {
    let mut party = Party::new(Hosted::new(), 1, 1);
    party.delay = 4;
    let (first, second) = (song(1), song(2));
    upload(&party.server.database, &first, "--update");
    assert!(fetch(&mut party, &file_hash(&first)) == Some(first.clone()));

    let db = &party.server.database;
    let parts = |bytes: &[u8]| -> u64 {
        let topics = file_topics(&file_hash(bytes), bytes.len());
        topics
            .map(|topic| db.count(&format!("world_feed WHERE topic = {}", topic.key())))
            .sum()
    };
    upload(db, &first, "--name=kept");
    upload(db, &second, "--update");
    wait_until("a sweep", || {
        db.count("world_file_use WHERE until = 0") == 0
    });
    assert_eq!((parts(&first), parts(&second)), (6, 6));
    db.define("kept", "extends = 'flat'");
    wait_until("the first to go", || db.count("world_file") == 2);
    assert_eq!((parts(&first), parts(&second)), (0, 6));
    run(&mut db.hexfall("check")).success();

    let (hash, damaged) = (file_hash(&second), "00".repeat(1 << 17));
    db.stranger()
        .refused("put_file", json!([hash, second.len(), 0, damaged]), "admin");
    db.owner()
        .must("put_file", json!([hash, second.len(), 0, damaged]));
    assert!(
        run(&mut db.hexfall("check"))
            .stdout
            .contains("the file song.mp3 is missing or damaged")
    );
    assert_eq!(fetch(&mut party, &hash), None);

    let db = &party.server.database;
    let text = db.owner().sql("SELECT toml FROM world_definition")[0]["toml"].clone();
    db.delete(0);
    wait_until("the others to go", || db.count("world_file") == 1);
    // An upload keeps its file for an hour.
    db.owner().sql("UPDATE world_file_use SET until = 1");
    db.visit();
    wait_until("all to go", || {
        db.count("world_file") + db.count("world_feed WHERE topic > 1") == 0
    });
    db.owner().refused(
        "set_definition",
        json!(["late", text]),
        "is not stored; `hexfall upload` sends it",
    );
}

#[test]
fn a_games_sounds_and_clips_reach_those_who_are_near_once_and_no_latecomer() {
    let db = Database::on_a_new_host("hexfall");
    db.publish(programs::test_game());
    let mut party = at_the_feet(Hosted::on(db));
    upload(&party.server.database, &song(1), "--update");
    party.assert_all_agree();
    let (ann, VoxelCoordinates { x, y, z }) = (&party.server.accounts[0], east(2, 8));
    ann.must("probe", json!([format!("spawn wolf {x} {y} {z}")]));
    let id = party.server.database.entities("wolf", FEET)[0].id;
    ann.refused(
        "probe",
        json!([format!("clip howl {id}")]),
        "has no clip \"howl\"; allowed: idle, walk, bite",
    );
    ann.refused("probe", json!(["sound sing 1 1 1"]), "song");
    ann.refused("probe", json!(["sound song 1 1 9999"]), "outside the world");
    ann.refused(
        "probe",
        json!([format!("sound dig_wood {x} {y} {z}; undone")]),
        "no such verb",
    );
    ann.must(
        "probe",
        json!([format!("sound song {x} {y} {z}; clip bite {id}; pose walk")]),
    );

    let cues = |events: &[Event]| {
        let is_cue = |it: &&Event| {
            matches!(
                it,
                Event::Sound(..) | Event::EntityClip(..) | Event::PlayerClip(..)
            )
        };
        Vec::from_iter(events.iter().filter(is_cue).cloned())
    };
    party.until("the cues", |all| !cues(&all[0].events).is_empty());
    party.add(1, "Late");
    party.cut(0);
    party.connect(0);
    party.until("a latecomer", |all| all[1].feet().is_some());
    party.assert_all_agree();
    let heard = cues(&party.clients[0].events);
    assert_eq!(
        heard[..2],
        [
            Event::Sound("song".into(), east(2, 8)),
            Event::EntityClip(id, 2)
        ]
    );
    assert!(matches!(heard[2..], [Event::PlayerClip(_, 1)]));
    assert_eq!(cues(&party.clients[1].events), []);
}

#[test]
fn each_dig_placement_and_step_is_heard_once_by_its_material() {
    let mut party = at_the_feet(InMemory::new());
    party.add(1, "Bo");
    party.until("a second player", |all| all[1].feet().is_some());
    party.server.teleport(1, east(-3, 8));
    party.server.give(0, "planks", 1);
    party.assert_all_agree();
    (0..100).for_each(|_| party.run_frame());
    party.clients.iter_mut().for_each(|it| it.session.listen());
    party.delay = 5;
    let (at, block) = (east(-1, 8), "planks".to_owned());
    for (command, name, at) in [
        (Command::Place { at, block }, "place_wood", at),
        (Command::Dig(at), "dig_wood", at),
        (Command::Dig(east(-1, 7)), "dig_grass", east(-1, 7)),
    ] {
        party.clients[0].session.act(command);
        party.assert_all_agree();
        for client in 0..2 {
            assert_eq!(sounds(&mut party, client), [(name.to_owned(), at)]);
        }
    }
    party.server.fill(east(0, 7), east(20, 7), "sand");
    party.assert_all_agree();
    assert_eq!(sounds(&mut party, 0).len(), 4);
    let yaw = party.clients[0].session.state().body.as_ref().unwrap().yaw;
    party.clients[0].motion.walk = DVec2::new(yaw.cos(), yaw.sin());
    party.until("a walk", |all| all[0].feet() == Some(east(7, 8)));
    assert_eq!(
        Vec::from_iter(sounds(&mut party, 0).into_iter().map(|it| it.0)),
        ["step_sand"; 3]
    );
}
