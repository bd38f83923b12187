//! Running and jumping over a network: prediction, batches, and what others see.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;
use hexfall_e2e::{Database, programs, wait_until};
use hexfall_play::{Motion, Prediction};
use hexfall_sim::Command;
use serde_json::json;

use super::faults::{FEET, at_the_feet, east};
use super::party::Party;
use super::servers::{Hosted, InMemory, Server};

/// A frame is 20 ms.
const FRAMES_PER_SECOND: u32 = 50;

fn body<S: Server>(party: &mut Party<S>) -> &mut Prediction {
    party.clients[0].session.body_mut().unwrap()
}

/// Runs and jumps in circles for so many `seconds`, with 200 ms of round trip and up to 60 of jitter
/// each way. Gives the corrections, the calls, and the greatest height of the feet.
fn romp(server: impl Server, seconds: u32, pace: u16) -> (u32, usize, i32) {
    let mut party = at_the_feet(server);
    (party.least_delay, party.delay, party.pace) = (5, 3, pace);
    party.server.teleport(0, east(45, 8));
    party.assert_all_agree();
    let (before, mut highest) = (body(&mut party).corrections(), 0);
    party.clients[0].calls = 0;
    for frame in 0..seconds * FRAMES_PER_SECOND {
        party.clients[0].motion = Motion {
            walk: DVec2::Y * f64::from(frame % 500 < 460),
            look: DVec2::X * 0.5,
            rise: f64::from(frame % 170 < 100),
            sprints: frame % 300 < 200,
        };
        party.run_frame();
        highest = highest.max(body(&mut party).feet().y);
    }
    let calls = std::mem::take(&mut party.clients[0].calls);
    party.clients[0].motion = Motion::default();
    party.assert_all_agree();
    (body(&mut party).corrections() - before, calls, highest)
}

#[test]
fn a_minute_of_running_and_jumping_over_a_slow_link_is_never_corrected() {
    for (pace, most_calls) in [(200, 300), (450, 135)] {
        let (corrections, calls, highest) = romp(InMemory::new(), 60, pace);
        assert_eq!((corrections, highest.min(11)), (0, 11));
        assert!(
            (most_calls * 3 / 4..=most_calls).contains(&calls),
            "{calls}"
        );
    }
}

#[test]
fn the_module_and_a_native_client_get_the_same_bits() {
    let (corrections, _, highest) = romp(Hosted::new(), 8, 200);
    assert_eq!((corrections, highest.min(11)), (0, 11));
}

#[test]
fn refused_actions_neither_slow_nor_correct_a_runner() {
    let run = |is_rude: bool| {
        let mut party = at_the_feet(InMemory::new());
        (party.least_delay, party.pace, body(&mut party).yaw) = (3, 450, FRAC_PI_2);
        party.assert_all_agree();
        let before = body(&mut party).corrections();
        party.clients[0].motion.walk = DVec2::Y;
        for frame in 0..4 * FRAMES_PER_SECOND {
            if is_rude && frame % 10 == 0 {
                party.clients[0].session.act(Command::Dig(east(0, 30)));
            }
            party.run_frame();
        }
        party.clients[0].motion = Motion::default();
        party.assert_all_agree();
        (
            body(&mut party).feet(),
            body(&mut party).corrections() - before,
        )
    };
    assert_eq!([true, false].map(run), [(east(18, 8), 0); 2]);
}

#[test]
fn one_who_jumps_and_builds_under_their_feet_rises_with_no_correction() {
    let mut party = at_the_feet(InMemory::new());
    party.server.give(0, "dirt", 6);
    party.least_delay = 5;
    party.assert_all_agree();
    let before = body(&mut party).corrections();
    for y in 8..14 {
        party.clients[0].motion.rise = 1.0;
        party.until("a jump", |all| {
            all[0].feet().is_some_and(|feet| feet.y > y + 1)
        });
        party.clients[0].motion.rise = 0.0;
        let (at, block) = (east(0, y), "dirt".to_owned());
        party.clients[0].session.act(Command::Place { at, block });
        party.until("a landing", |all| {
            all[0].feet() == Some(east(0, y + 1)) && all[0].session.is_free()
        });
    }
    party.assert_all_agree();
    assert_eq!(
        (body(&mut party).feet(), body(&mut party).corrections()),
        (east(0, 14), before)
    );
}

#[test]
fn another_player_is_seen_to_jump_in_one_smooth_arc() {
    let mut party = Party::new(Hosted::new(), 1, 2);
    party.assert_all_agree();
    let mut heights = Vec::new();
    for frame in 0..3 * FRAMES_PER_SECOND {
        party.clients[0].motion.rise = f64::from(frame == 0);
        party.run_frame();
        heights.extend(
            party.clients[1]
                .session
                .state()
                .others
                .shown
                .first()
                .map(|it| it.feet.y),
        );
    }
    let rises = Vec::from_iter(heights.windows(2).map(|pair| pair[1] - pair[0]));
    let turns = rises
        .windows(2)
        .filter(|pair| pair[0] > 1e-3 && pair[1] <= 1e-3);
    let top = heights.iter().copied().fold(0.0, f64::max);
    assert!(
        (11.0..11.5).contains(&top) && turns.count() == 1,
        "{heights:?}"
    );
    assert!(rises.iter().all(|rise| rise.abs() < 0.45), "{heights:?}");
    assert!(
        (heights[heights.len() - 1] - 8.0).abs() < 0.01,
        "{heights:?}"
    );
}

#[test]
fn one_who_falls_silent_in_the_air_comes_down_and_can_then_step() {
    let mut party = at_the_feet(Hosted::new());
    party.clients[0].motion.rise = 1.0;
    while party.server.feet(0).y == FEET.y {
        party.run_frame();
    }
    wait_until("the fall", || party.server.feet(0) == FEET);
    party.server.accounts[0].must("move_to", json!([FEET.x + 1, FEET.y, FEET.z]));
    party.clients[0].motion = Motion::default();
    party.assert_all_agree();
    assert_eq!(party.clients[0].feet(), Some(east(1, 8)));
}

#[test]
fn a_game_throws_holds_and_lifts_a_player_and_hears_of_their_falls() {
    let mut party = at_the_feet(Hosted::on(Database::of_game(programs::test_game())));
    let probe = |party: &mut Party<Hosted>, script: &str, motion, frames| {
        party.server.accounts[0].must("probe", json!([script]));
        (0..20).for_each(|_| party.run_frame());
        party.clients[0].motion = motion;
        (0..frames).for_each(|_| party.run_frame());
        party.clients[0].motion = Motion::default();
        party.assert_all_agree();
        let heard = party
            .server
            .database
            .owner()
            .sql("SELECT text FROM last_answer");
        (
            body(party).feet(),
            heard[0]["text"].as_str().unwrap().to_owned(),
        )
    };
    party.assert_all_agree();
    let (still, walk) = (Motion::default(), DVec2::Y);
    let thrown = probe(&mut party, "push 12 25 0", still, 50);
    assert_eq!(
        thrown,
        (east(4, 8), "Fall to (19, 8, 32) in 0, falling 5".into())
    );
    assert_eq!(
        probe(&mut party, "speed 0", Motion { walk, ..still }, 30),
        thrown
    );
    let (feet, _) = probe(
        &mut party,
        "speed 1; fly 1",
        Motion { rise: 1.0, ..still },
        50,
    );
    assert!(feet.y > 14, "{feet}");
    let landed = format!("Fall to (19, 8, 32) in 0, falling {}", feet.y - 8);
    assert_eq!(probe(&mut party, "fly 0", still, 50), (east(4, 8), landed));

    // With no session, a job lands them.
    party.cut(0);
    party.server.accounts[0].must("move_to", json!([18, 8, 32]));
    party.server.accounts[0].must("probe", json!(["push -12 25 0"]));
    wait_until("the landing", || party.server.feet(0) == east(-1, 8));
}
