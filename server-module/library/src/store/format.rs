//! The version of the stored format.

use anyhow::{Context, Result, ensure};
use spacetimedb::{ReducerContext, Table};

use crate::tables::{DatabaseFormat, database_format};

/// The format that this module reads and writes.
pub const CURRENT_VERSION: u32 = 3;

const ONLY_ROW: u32 = 0;

/// Marks the database as having the format `version`.
pub fn record(ctx: &ReducerContext, version: u32) {
    ctx.db.database_format().id().delete(ONLY_ROW);
    ctx.db.database_format().insert(DatabaseFormat {
        id: ONLY_ROW,
        version,
    });
}

/// Refuses to go on with data in any format but this module's.
pub fn require_current(ctx: &ReducerContext) -> Result<()> {
    let version = stored_version(ctx)?;
    ensure!(
        version <= CURRENT_VERSION,
        "this database has format version {version} and the module reads only up to \
         {CURRENT_VERSION}: publish a newer module"
    );
    ensure!(
        version == CURRENT_VERSION,
        "this database is being upgraded from format version {version} to {CURRENT_VERSION}; \
         try again shortly"
    );
    Ok(())
}

pub fn stored_version(ctx: &ReducerContext) -> Result<u32> {
    let row = ctx.db.database_format().id().find(ONLY_ROW);
    let version = row.map(|row| row.version);
    version.context("the database_format table has lost its row: restore it from a backup")
}
