//! The version of the stored format, and the steps that bring older data up to it.
//!
//! The host runs nothing when a module is republished, so the watchdog calls [`upgrade`].
//! `migrations/README.md` says how to add a version.

use anyhow::{Context, Result, ensure};
use spacetimedb::{ReducerContext, Table};

use crate::tables::{DatabaseFormat, database_format};

/// Does one slice of an upgrade, and says whether the upgrade is finished.
type Step = fn(&ReducerContext) -> Result<bool>;

/// The first step takes version 1 to version 2, and so on.
const STEPS: &[Step] = &[];

/// The format that this module reads and writes.
const CURRENT_VERSION: u32 = STEPS.len() as u32 + 1;

const ONLY_ROW: u32 = 0;

/// Marks a new database with the current version.
pub fn record_current(ctx: &ReducerContext) {
    ctx.db.database_format().insert(DatabaseFormat {
        id: ONLY_ROW,
        version: CURRENT_VERSION,
    });
}

/// Refuses to go on with data in any format but this module's.
pub fn require_current(ctx: &ReducerContext) -> Result<()> {
    let version = stored(ctx)?.version;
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

/// Runs one slice of the next upgrade, if the stored format is an older one.
pub fn upgrade(ctx: &ReducerContext) -> Result<()> {
    let mut format = stored(ctx)?;
    let next_step = (format.version as usize).checked_sub(1);
    if let Some(step) = next_step.and_then(|index| STEPS.get(index))
        && step(ctx)?
    {
        format.version += 1;
        ctx.db.database_format().id().update(format);
    }
    Ok(())
}

fn stored(ctx: &ReducerContext) -> Result<DatabaseFormat> {
    let format = ctx.db.database_format().id().find(ONLY_ROW);
    format.context("the database_format table has lost its row: restore it from a backup")
}
