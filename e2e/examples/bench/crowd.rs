//! A hundred players at once, each a process that streams chunks as the game does.

mod wanderer;

use anyhow::{Context, Result};
use hexfall::bindings::ResourceNode;
use hexfall_e2e::{Database, run as run_to_end};
use serde_json::json;

use crate::clients::{self, Task};
use crate::report;
use crate::timing::{MILLISECONDS, percentile};
use crate::worlds::SEED;
use wanderer::Tally;
pub use wanderer::wander;

const PLAYERS: usize = 100;
const LIMIT_MILLISECONDS: f64 = 100.0;

pub fn spread() -> Result<()> {
    crowd("100 players spread over the island for 60 s", true)
}

pub fn together() -> Result<()> {
    crowd("100 players who all set out from the start zone", false)
}

fn crowd(measure: &str, is_spread: bool) -> Result<()> {
    let database = Database::with_world("default", SEED, 32, 32);
    let owner = database.owner();
    let mut nodes: Vec<ResourceNode> = owner.rows("SELECT * FROM resource_node WHERE y > 2");
    nodes.sort_by_key(|node| node.id);

    let mut players = Vec::new();
    for number in 0..PLAYERS {
        let player = database.stranger();
        player.must("join", json!([format!("player {number}")]));
        owner.must("give_item", json!([player.identity_arg(), "torch", 100]));
        if is_spread {
            let near = nodes
                .get(number * nodes.len() / PLAYERS)
                .context("no resources")?;
            let place = json!([player.identity_arg(), 0, near.hex_x + 2, near.y, near.hex_z]);
            owner.must("teleport", place);
        }
        let client = clients::start(&database, &player, Task::Wander(number as u64));
        client.receive::<()>();
        players.push(client);
    }
    players.iter_mut().for_each(|player| player.send(()));
    let tallies: Vec<Tally> = players
        .iter()
        .filter_map(|player| player.try_receive())
        .collect();
    drop(players);

    let is_clean = run_to_end(&mut database.hexfall("check")).code == Some(0);
    report_crowd(measure, &tallies, is_clean);
    Ok(())
}

fn report_crowd(measure: &str, tallies: &[Tally], is_clean: bool) {
    let waits: Vec<f64> = tallies
        .iter()
        .flat_map(|tally| tally.waits.clone())
        .collect();
    let p99 = percentile(&waits, 0.99) * MILLISECONDS;
    let dropped = PLAYERS - tallies.len();
    let total = |count: fn(&Tally) -> u32| tallies.iter().map(count).sum::<u32>();
    let result = format!(
        "{dropped} dropped, p99 {p99:.0} ms, check {}; {} moves, {} harvests, {} torches, {} refusals",
        if is_clean { "clean" } else { "failed" },
        total(|tally| tally.moves),
        total(|tally| tally.harvests),
        total(|tally| tally.torches),
        total(|tally| tally.refusals),
    );
    let is_met = dropped == 0 && p99 < LIMIT_MILLISECONDS && is_clean;
    report::judged(measure, result, "0, 100 ms, clean", is_met);
}
