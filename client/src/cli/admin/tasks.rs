//! Waiting for the repairs that a database does in slices.

use spacetimedb_sdk::{Identity, Table};

use crate::bindings::{RemoteReducers, RemoteTables, WorldChatTableAccess, WorldTaskTableAccess};
use crate::net::{Connection, NetError};

/// Calls a reducer, and waits until the task that it began, if any, is over.
pub(super) fn run(
    connection: &mut Connection,
    reducer: impl FnOnce(&RemoteReducers) -> spacetimedb_sdk::Result<()>,
) -> Result<(), NetError> {
    connection.subscribe(["SELECT * FROM world_task"])?;
    let tasks = |db: &RemoteTables| Vec::from_iter(db.world_task().iter());
    let earlier = tasks(connection.db());
    connection.call(reducer)?;
    loop {
        let left = tasks(connection.db());
        if left
            .iter()
            .all(|task| earlier.iter().any(|old| old.id == task.id))
        {
            return Ok(());
        }
        // A large region may take longer than one wait lasts.
        connection.wait_until("the repair to move on", |db| tasks(db) != left)?;
    }
}

/// Waits until the lines of one who is banned or muted have left the chat.
pub(super) fn wait_for_silence(connection: &mut Connection, who: Identity) -> Result<(), NetError> {
    connection.subscribe(["SELECT * FROM world_chat"])?;
    let is_silent = |db: &RemoteTables| db.world_chat().iter().all(|line| line.author != who);
    connection.wait_until("their lines to go", is_silent)
}
