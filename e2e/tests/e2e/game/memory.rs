//! The game's memory does not grow with the distance that a player goes.

use std::process::Command;

use hexfall_e2e::{run, wait_until};

use super::*;

const CHUNKS: i32 = 200;
/// By here the LRU is full.
const WARM_AT: i32 = 50;
/// Keeping what is passed after that would take over 40 MB.
const MOST_GROWTH_KB: u64 = 8_000;

fn resident_kb(game: &Pty) -> u64 {
    let ps = run(Command::new("ps").args(["-o", "rss=", "-p", &game.pid().to_string()]));
    ps.success().trim().parse().expect("ps prints a number")
}

/// Goes east for 200 chunks, where `reach(x)` returns once the player has come as far as `x`.
fn assert_flat(game: &Pty, mut reach: impl FnMut(i32)) {
    let mut samples = Vec::new();
    for chunk in 1..=CHUNKS {
        reach(chunk * 32);
        if chunk % WARM_AT == 0 {
            samples.push(resident_kb(game));
        }
    }
    println!("kB resident every {WARM_AT} chunks: {samples:?}");
    assert!(
        samples.iter().all(|&kb| kb < samples[0] + MOST_GROWTH_KB),
        "{samples:?}"
    );
}

#[test]
fn memory_stays_flat_over_200_chunks_taken_a_chunk_at_a_time() {
    let definition = STILL.replace("[rules]", "[rules]\npregenerate_chunks = 1");
    let database = Database::with_definition(&definition, 1, 202, 2);
    let ana = player_at(&database, "Ana", 0, true);
    let game = play(&database, &["--token", ana.token(), "--fps", "120"]);
    assert_flat(&game, |x| {
        database.teleport(&ana, in_row(x));
        game.wait_for_text(&format!(" {x},8,20"));
    });
}

#[test]
#[ignore = "walks for two minutes"]
fn memory_stays_flat_over_200_chunks_on_foot() {
    let rules = "[rules]\npregenerate_chunks = 1\nspeed = 100";
    let definition = STILL
        .replace("[rules]", rules)
        .replace("view_radius = 1", "view_radius = 3");
    let database = Database::with_definition(&definition, 1, 204, 6);
    let ana = player_at(&database, "Ana", 0, true);
    let mut game = play(&database, &["--token", ana.token()]);
    game.press("g");
    assert_flat(&game, |x| {
        wait_until("the next chunk", || players(&database)[0].hex_x >= x);
    });
}
