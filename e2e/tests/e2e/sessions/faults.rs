//! What one player sees of a refusal, a frozen connection, a teleport and a second window.

use glam::DVec2;
use hexfall::net::{Address, Connection};
use hexfall_hex::{CellIndex, VoxelCoordinates};
use hexfall_play::{Event, Standing};
use hexfall_sim::Command;
use serde_json::json;

use super::party::{Client, Party};
use super::servers::{Hosted, InMemory, Server};

/// Outside the start zone.
pub const FEET: VoxelCoordinates = VoxelCoordinates::new(15, 8, 32);

pub fn east(cells: i32, y: i32) -> VoxelCoordinates {
    VoxelCoordinates::new(FEET.x + cells, y, FEET.z)
}

pub fn at_the_feet<S: Server>(server: S) -> Party<S> {
    let mut party = Party::new(server, 1, 1);
    party.server.teleport(0, FEET);
    party.until("a teleport", |all| all[0].feet() == Some(FEET));
    party
}

#[test]
fn a_torch_and_a_dig_show_before_they_are_sent_with_the_light_and_water_of_the_server() {
    let mut party = at_the_feet(InMemory::new());
    party.server.give(0, "torch", 1);
    party.server.fill(east(2, 7), east(2, 7), "water");
    party.assert_all_agree();
    let (at, block) = (east(-1, 8), "torch".to_owned());
    for command in [Command::Place { at, block }, Command::Dig(east(1, 7))] {
        let before = party.clients[0].shown();
        party.clients[0].session.act(command);
        let guessed = party.clients[0].shown();
        party.assert_all_agree();
        assert!(guessed != before && guessed == party.clients[0].shown());
    }
    let world = party.clients[0].session.state().world.as_ref().unwrap();
    let water = world.catalog().block_named("water").unwrap().id;
    assert_eq!(world.memory().world().block(east(1, 7)), Ok(water));
}

#[test]
fn a_newcomer_is_never_shown_the_light_that_a_chunk_had_before_a_torch() {
    let mut party = at_the_feet(Hosted::new());
    party.assert_all_agree();
    let chunks = Vec::from_iter(party.clients[0].shown().into_iter().map(|it| it.0));
    for chunk in &chunks {
        let corner = chunk.offset_at(CellIndex::from_row_col(0, 0)).to_hex();
        let at = VoxelCoordinates::from_hex(corner, 12);
        party.server.fill(at, at, "torch");
    }
    party.assert_all_agree();
    let stored = party.clients[0].shown();

    party.add(1, "Newcomer");
    party.until("an arrival", |all| {
        let shown = (all[1].session.state().world.as_ref()).map_or(Vec::new(), |_| all[1].shown());
        for (chunk, contents) in &shown {
            let known = stored.iter().find(|it| it.0 == *chunk);
            assert!(
                known.is_none_or(|it| it.1.light == contents.light),
                "{chunk}"
            );
        }
        assert!(
            all[1].feet().is_none()
                || shown.len() >= all[1].session.interest().unwrap().chunks_within(1).len()
        );
        all[1].session.is_settled()
    });
}

#[test]
fn a_refused_torch_is_taken_back_with_its_light() {
    let mut party = at_the_feet(Hosted::new());
    party.assert_all_agree();
    let before = party.clients[0].shown();
    // The session has yet to hear that it is out of reach.
    party.server.teleport(0, east(20, 8));
    let (at, block) = (east(1, 8), "torch".to_owned());
    let ticket = party.clients[0].session.act(Command::Place { at, block });
    assert!(party.clients[0].shown() != before);
    party.until("an answer", |all| all[0].answer(ticket).is_some());
    let words = party.clients[0].answer(ticket).flatten().unwrap();
    assert!(words.contains("reach"), "{words}");
    party.run_frame();
    assert!(
        before
            .iter()
            .all(|chunk| party.clients[0].shown().contains(chunk))
    );
}

#[test]
fn no_edit_is_lost_round_a_reset_or_a_relight() {
    let mut party = at_the_feet(Hosted::new());
    for round in 0..8 {
        let (database, repair) = (
            &party.server.database,
            ["reset_region", "relight_region"][round % 2],
        );
        database.put(east(2, 8), "stone");
        database.owner().must(repair, json!([0, 0, 0, 1, 1]));
        for block in ["torch", "dirt", "glass"] {
            // A chunk takes no edit while it is being reset.
            let _ = party
                .server
                .database
                .owner()
                .call("fill_blocks", json!([0, 17, 8, 32, 17, 8, 32, block]));
            party.run_frame();
        }
        party.assert_all_agree();
    }
}

#[test]
fn a_line_sent_as_the_connection_froze_has_failed_only_if_it_never_arrived() {
    let mut party = Party::new(Hosted::new(), 1, 2);
    let say = |party: &mut Party<_>, text: &str| {
        party.clients[0].session.act(Command::Say(text.to_owned()))
    };
    party.clients[0].is_deaf = true;
    let arrived = say(&mut party, "hello");
    party.until("the line", |all| {
        all[1]
            .session
            .state()
            .lines
            .iter()
            .any(|it| it.text == "hello")
    });
    let lost = say(&mut party, "anybody?");
    party.cut(0);
    party.connect(0);
    party.until("an answer", |all| all[0].answer(lost).is_some());
    assert_eq!(
        [arrived, lost].map(|ticket| party.clients[0].answer(ticket)),
        [
            Some(None),
            Some(Some("the connection was lost; try again shortly"))
        ]
    );
}

#[test]
fn a_teleport_with_a_key_held_is_no_error() {
    let mut party = at_the_feet(Hosted::new());
    party.assert_all_agree();
    let client = &mut party.clients[0];
    (client.is_deaf, client.motion.walk) = (true, DVec2::Y);
    party.server.teleport(0, east(40, 8));
    party.until("a step", |all| all[0].feet() != Some(FEET));
    party.clients[0].is_deaf = false;
    let is_there = |feet: VoxelCoordinates| feet.x > FEET.x + 30;
    party.until("the correction", |all| all[0].feet().is_some_and(is_there));
    party.clients[0].motion.walk = DVec2::ZERO;
    party.assert_all_agree();
    let is_error = |it: &&Event| matches!(it, Event::StepRefused(_) | Event::Answer(..));
    assert_eq!(party.clients[0].events.iter().find(is_error), None);
}

#[test]
fn a_second_window_moves_and_renames_nobody_until_it_is_told_to_play_there() {
    let mut party = Party::new(Hosted::new(), 1, 1);
    let stand = |wanted: [Standing; 2]| {
        move |all: &[Client]| {
            all.iter()
                .map(|it| &it.session.state().standing)
                .eq(&wanted)
        }
    };
    let name = |party: &Party<Hosted>| {
        party.server.database.owner().sql("SELECT name FROM player")[0]["name"].clone()
    };
    party.add(0, "Twin");
    party.until(
        "the second to wait",
        stand([Standing::Playing, Standing::Elsewhere]),
    );
    let ticket = party.clients[1].session.act(Command::ReturnToStart);
    party.run_frame();
    let refusal = party.clients[1].answer(ticket).flatten();
    assert_eq!(refusal, Some("you are playing in another window"));
    assert_eq!(name(&party), json!("Player 0"));

    party.clients[1].session.play_here();
    party.until(
        "the second to play",
        stand([Standing::Elsewhere, Standing::Playing]),
    );
    assert_eq!(name(&party), json!("Twin"));

    // The first does not take the player back by itself, even over a new connection.
    party.cut(1);
    party.cut(0);
    party.connect(0);
    party.until("the first to wait", |all| {
        all[0].session.state().standing == Standing::Elsewhere
    });
    party.clients[0].session.play_here();
    party.until("the first to play", |all| all[0].session.state().is_live());
}

#[test]
fn a_database_is_found_by_its_name_in_capitals() {
    let database = hexfall_e2e::Database::start();
    let address = Address::new(&database.host().url(), "HEXFALL").unwrap();
    let connection = Connection::open(&address, Some(database.owner().token())).unwrap();
    assert_eq!(
        connection.identity(),
        database.connect(database.owner()).identity()
    );
}
