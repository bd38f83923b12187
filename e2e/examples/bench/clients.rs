//! What a client process of the benchmarks can be asked to do.

use anyhow::Result;
use hexfall_e2e::{Caller, Database};
use serde::{Deserialize, Serialize};

use crate::client_process::{ClientProcess, Role};
use crate::{harvests, jobs};

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Time harvests of this node until told to stop.
    Probe(u64),
    /// Harvest this node as fast as the host allows.
    Harvest(u64),
    /// Update the bare module's row as fast as the host allows.
    Count,
}

/// Starts a client process on `task`.
pub fn start(database: &Database, caller: &Caller, task: Task) -> ClientProcess {
    let mut client = ClientProcess::spawn(database, caller);
    client.send(task);
    client
}

/// The whole life of a client process.
pub fn play(role: &Role) -> Result<()> {
    match role.receive() {
        Task::Probe(node) => jobs::probe(role, node),
        Task::Harvest(node) => harvests::harvest(role, node),
        Task::Count => harvests::count(role),
    }
}
