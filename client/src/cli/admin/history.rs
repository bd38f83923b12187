//! Who has changed a place.

use std::cmp::Reverse;

use hexfall_hex::VoxelCoordinates;
use spacetimedb_sdk::Table;

use super::roster::Roster;
use super::{Position, tasks};
use crate::bindings::{WorldHistoryReport, WorldHistoryReportTableAccess, report_world_history};
use crate::net::Connection;

/// A line for each of the latest changes within `radius` of `place`.
pub(super) fn lines(
    connection: &mut Connection,
    roster: &Roster,
    place: &Position,
    radius: u32,
) -> anyhow::Result<Vec<String>> {
    let &Position { x, y, z, dimension } = place;
    tasks::run(connection, |call| {
        call.report_world_history(dimension, x, y, z, radius)
    })?;
    let viewer = connection.identity();
    connection.subscribe([format!(
        "SELECT * FROM world_history_report WHERE viewer = 0x{viewer}"
    )])?;
    let mut changes = Vec::from_iter(connection.db().world_history_report().iter());
    if changes.is_empty() {
        let centre = VoxelCoordinates::new(x, y, z);
        return Ok(vec![format!(
            "The history has no change within {radius} of {centre}."
        )]);
    }
    changes.sort_by_key(|change| Reverse(change.number));
    let line = |change: WorldHistoryReport| {
        let time = humantime::format_rfc3339_seconds(change.changed_at.into());
        let at = VoxelCoordinates::new(change.hex_x, change.y, change.hex_z);
        let author = roster.label(change.author);
        format!(
            "{time}  {} {} at {at}  by {author}",
            change.action, change.what
        )
    };
    Ok(changes.into_iter().map(line).collect())
}
