//! How long a player waits while the database works on a job.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use hexfall::bindings::harvest_resource;
use hexfall_e2e::{Database, wait_until};
use serde_json::json;

use crate::client_process::Role;
use crate::clients::{self, Task};
use crate::report;
use crate::timing::{MILLISECONDS, percentile, time};
use crate::worlds::{self, SEED};

/// The probe's rest between harvests. A reducer cannot outlast the slowest harvest by more.
const PAUSE: Duration = Duration::from_millis(1);

const LIMIT_MILLISECONDS: f64 = 50.0;

pub fn run() -> Result<()> {
    let (database, tree) = worlds::with_endless_tree()?;
    let mut probe = clients::start(&database, database.owner(), Task::Probe(tree));
    let (mut longest, mut worst_p99) = (0.0_f64, 0.0_f64);
    let mut during = |job: &dyn Fn()| {
        probe.receive::<()>();
        job();
        probe.send(());
        let waits: Vec<f64> = probe.receive();
        longest = longest.max(percentile(&waits, 1.0) + PAUSE.as_secs_f64());
        worst_p99 = worst_p99.max(percentile(&waits, 0.99));
    };
    for side in [32, 256] {
        during(&|| database.generate(1, "default", SEED, side, side));
        during(&|| delete(&database));
    }
    for (measure, seconds) in [
        ("Longest reducer in any job, at most", longest),
        ("A harvest's p99 latency in the worst job", worst_p99),
    ] {
        report::at_most(measure, seconds * MILLISECONDS, LIMIT_MILLISECONDS, "ms");
    }
    Ok(())
}

fn delete(database: &Database) {
    database.owner().must("delete_world", json!([1]));
    let status = "SELECT * FROM world_status WHERE dimension = 1";
    wait_until("deletion", || database.owner().sql(status).is_empty());
}

/// Round after round: says that it has begun, harvests until told to stop, and sends the waits.
pub fn probe(role: &Role, node: u64) -> Result<()> {
    let mut connection = role.connect()?;
    loop {
        let waits = thread::scope(|scope| -> Result<Vec<f64>> {
            let stop = scope.spawn(|| role.receive::<()>());
            role.send(());
            let mut waits = Vec::new();
            while !stop.is_finished() {
                waits.push(time(|| {
                    Ok(connection.call(|call| call.harvest_resource(node, 1))?)
                })?);
                thread::sleep(PAUSE);
            }
            Ok(waits)
        })?;
        role.send(waits);
    }
}
