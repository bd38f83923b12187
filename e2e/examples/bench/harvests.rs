//! Harvests a second, beside the least that a reducer can do on the same host.
//!
//! An admin, whom no rate holds back, makes 20,000 calls with 100 in flight. They take turns with a
//! module that updates one row, and the figure is the median of five rounds.
//!
//! A player's harvest is the host's own count of its time in those transactions, over 60 oaks. Each
//! is followed by one call of the bare module's, so that both run as seldom and as cold.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use anyhow::{Result, ensure};
use hexfall::bindings::{self, harvest_resource};
use hexfall_e2e::{Database, PATIENCE};
use serde_json::json;
use spacetimedb_sdk::Status;

use crate::bare_bindings::{self, count as _};
use crate::client_process::Role;
use crate::clients::{self, Task};
use crate::shares::busy_seconds;
use crate::timing::{percentile, time};
use crate::{report, worlds};

const CALLS: u32 = 20_000;
const IN_FLIGHT: u32 = 100;
const ROUNDS: usize = 5;
const TREES: usize = 60;
/// It keeps a player within their rate.
const BETWEEN_HARVESTS: Duration = Duration::from_millis(110);

pub fn run() -> Result<()> {
    let (database, tree) = worlds::with_endless_tree()?;
    let bare = Database::unpublished(Arc::clone(database.host()), "bare");
    bare.upload(&worlds::bare_module())
        .map_err(anyhow::Error::msg)?;

    // They take turns, so that a slow moment of the machine's falls on both.
    let (mut harvests, mut updates) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        harvests.push(clients::start(&database, database.owner(), Task::Harvest(tree)).receive());
        updates.push(clients::start(&bare, bare.owner(), Task::Count).receive());
    }
    let (harvests, updates) = (percentile(&harvests, 0.5), percentile(&updates, 0.5));
    let share = harvests / updates;
    let result = format!("{harvests:.0}, {share:.2} of a bare update's {updates:.0}");
    report::judged("Harvests a second", result, "0.7", share >= 0.7);
    by_a_player(&bare)
}

/// A player fells oaks, under the default rules.
fn by_a_player(bare: &Database) -> Result<()> {
    let database = Database::with_world("default", worlds::SEED, 16, 16);
    database.wait_for_the_feed();
    let (player, start) = (database.join("Ada"), database.start_of(0));
    let (mut harvests, mut felled, bare_before) = (0, 0, busy_seconds(bare, "count")?);
    for tree in database.nodes("oak", start).into_iter().take(TREES) {
        let mut beside = tree.at.above();
        beside.x += 2;
        database.teleport(&player, beside);
        let before = harvests;
        while player.harvest(tree.id, 5).is_ok() {
            harvests += 1;
            bare.owner().must("count", json!([]));
            std::thread::sleep(BETWEEN_HARVESTS);
        }
        felled += u32::from(harvests > before);
    }
    ensure!(felled > 0, "the player reaches no tree");
    let each = |seconds: f64| seconds * 1e6 / f64::from(harvests);
    let own = each(busy_seconds(&database, "harvest_resource")?);
    let update = each(busy_seconds(bare, "count")? - bare_before);
    let result = format!(
        "{own:.0} µs, {:.1} x a bare update's {update:.0}; {felled} of {harvests} felled a tree",
        own / update
    );
    report::noted(
        "A player's harvest, with its rate, reach and felling",
        result,
    );
    Ok(())
}

pub fn harvest(role: &Role, node: u64) -> Result<()> {
    let connection = bindings::DbConnection::builder()
        .with_uri(&role.url)
        .with_module_name(&role.database)
        .with_token(Some(&role.token))
        .build()?;
    let (sender, answers) = mpsc::channel();
    let calls = &connection.reducers;
    calls.on_harvest_resource(move |call, _, _| drop(sender.send(call.event.status.clone())));
    connection.run_threaded();
    pipeline(role, &answers, || calls.harvest_resource(node, 1))
}

pub fn count(role: &Role) -> Result<()> {
    let connection = bare_bindings::DbConnection::builder()
        .with_uri(&role.url)
        .with_module_name(&role.database)
        .build()?;
    let (sender, answers) = mpsc::channel();
    let calls = &connection.reducers;
    calls.on_count(move |call| drop(sender.send(call.event.status.clone())));
    connection.run_threaded();
    pipeline(role, &answers, || calls.count())
}

/// Keeps calls in flight, and sends how many were answered a second.
fn pipeline(
    role: &Role,
    answers: &Receiver<Status>,
    call: impl Fn() -> spacetimedb_sdk::Result<()>,
) -> Result<()> {
    let seconds = time(|| {
        (0..IN_FLIGHT).try_for_each(|_| call())?;
        for answered in 0..CALLS {
            let status = answers.recv_timeout(PATIENCE)?;
            ensure!(
                matches!(status, Status::Committed),
                "a call ended as {status:?}"
            );
            if answered + IN_FLIGHT < CALLS {
                call()?;
            }
        }
        Ok(())
    })?;
    role.send(f64::from(CALLS) / seconds);
    Ok(())
}
