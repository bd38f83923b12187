//! How long a player waits while the database works on a job.
//!
//! An SDK client harvests in one dimension with 1 ms between calls, while another dimension is
//! generated and deleted at 32 x 32 and at 256 x 256.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use hexfall::bindings::harvest_resource;
use hexfall_e2e::Database;

use crate::client_process::{ClientProcess, Role};
use crate::clients::{self, Task};
use crate::report;
use crate::timing::{MILLISECONDS, percentile, time};
use crate::worlds::{self, SEED};

/// The probe's rest between harvests. A reducer cannot outlast the slowest harvest by more.
const PAUSE: Duration = Duration::from_millis(1);

pub const LIMIT_MILLISECONDS: f64 = 50.0;

/// A database, and a client that harvests in its dimension 0 when told to.
pub struct Probed {
    pub database: Database,
    probe: ClientProcess,
}

impl Probed {
    pub fn start() -> Result<Self> {
        let (database, tree) = worlds::with_endless_tree()?;
        let probe = clients::start(&database, database.owner(), Task::Probe(tree));
        Ok(Self { database, probe })
    }

    /// In milliseconds, what no call outlasts during `job`, and the p99 of the probe's waits.
    pub fn during(&mut self, job: impl FnOnce(&Database)) -> [f64; 2] {
        self.probe.send(());
        self.probe.receive::<()>();
        job(&self.database);
        self.probe.send(());
        let waits: Vec<f64> = self.probe.receive();
        let longest = percentile(&waits, 1.0) + PAUSE.as_secs_f64();
        [longest, percentile(&waits, 0.99)].map(|seconds| seconds * MILLISECONDS)
    }
}

pub fn run() -> Result<()> {
    let (mut probed, mut results) = (Probed::start()?, Vec::new());
    for side in [32, 256] {
        results.push(probed.during(|db| db.generate(1, "default", SEED, side, side)));
        results.push(probed.during(|db| db.delete(1)));
    }
    for (measure, index) in [
        ("Longest reducer in any job, at most", 0),
        ("A harvest's p99 latency in the worst job", 1),
    ] {
        let worst = results
            .iter()
            .map(|result| result[index])
            .fold(0.0, f64::max);
        report::at_most(measure, worst, LIMIT_MILLISECONDS, "ms");
    }
    Ok(())
}

/// Round after round: says that it has begun when told to, harvests until told to stop, and sends the waits.
pub fn probe(role: &Role, node: u64) -> Result<()> {
    let mut connection = role.connect()?;
    loop {
        role.receive::<()>();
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
