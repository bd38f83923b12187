//! An undo, and what came of it.

use std::time::Duration;

use anyhow::{Context, bail};
use spacetimedb_sdk::{Identity, Table};

use super::roster::Roster;
use super::tasks;
use crate::bindings::{WorldUndoTableAccess, undo_edits};
use crate::net::Connection;
use crate::output::report;

/// Gives the lines to print. It prints them itself before it fails for changes that are gone.
pub(super) fn run(
    connection: &mut Connection,
    roster: &Roster,
    who: Identity,
    time: Duration,
) -> anyhow::Result<Vec<String>> {
    let viewer = connection.identity();
    connection.subscribe([format!(
        "SELECT * FROM world_undo WHERE viewer = 0x{viewer}"
    )])?;
    let seconds = u32::try_from(time.as_secs()).unwrap_or(u32::MAX);
    tasks::run(connection, |call| call.undo_edits(who, seconds))?;
    // There is one report for them, and one for each guest whom they have adopted.
    let mut undos = Vec::from_iter(connection.db().world_undo().iter());
    undos.sort_by_key(|undo| undo.id);
    let own = (undos.iter().filter(|undo| undo.author == who)).max_by_key(|undo| undo.id);
    let own = own.context("another undo of yours has taken the place of this one's report")?;
    let mut undo = own.clone();
    for guest in undos
        .iter()
        .filter(|it| it.id > own.id && it.since == own.since)
    {
        undo.restored += guest.restored;
        undo.skipped += guest.skipped;
        undo.gone += guest.gone;
        undo.owed.clone_from(&guest.owed);
    }

    let mut lines = vec![format!(
        "Of what {} changed in the last {}: {} restored, {} skipped, {} no longer in the history.",
        roster.label(who),
        humantime::format_duration(time),
        undo.restored,
        undo.skipped,
        undo.gone
    )];
    let owed = undo
        .owed
        .iter()
        .map(|stack| format!("{} {}", stack.amount, stack.item));
    if !undo.owed.is_empty() {
        lines.push(format!("They owe {}.", Vec::from_iter(owed).join(", ")));
    }
    if undo.gone == 0 {
        return Ok(lines);
    }
    lines.iter().try_for_each(|line| report(line))?;
    bail!(
        "some changes are past the history's limit, and stay; `admin reset` can put the land back"
    )
}
