//! The steps that bring older data up to this module's format.
//!
//! The host runs nothing when a module is republished, so the watchdog calls [`advance`].
//! `migrations/README.md` says how to add a version.

use anyhow::Result;
use hexfall_hex::WorldSize;
use hexfall_sim::Settings;
use hexfall_worldgen::Definition;
use spacetimedb::{ReducerContext, Table};

use super::tasks::{self, RegionTask};
use crate::store::{format, settings};
use crate::tables::{world_definition, world_settings, world_source};

/// Does one slice of an upgrade, and says whether the upgrade is finished.
type Step = fn(&ReducerContext) -> Result<bool>;

/// The first step takes version 1 to version 2, and so on.
const STEPS: [Step; format::CURRENT_VERSION as usize - 1] = [add_settings];

/// Each means parsing a definition.
const WORLDS_PER_SLICE: usize = 4;

/// Runs one slice of the next upgrade, if the stored format is an older one.
pub fn advance(ctx: &ReducerContext) -> Result<()> {
    let version = format::stored_version(ctx)?;
    let next_step = (version as usize).checked_sub(1);
    if let Some(step) = next_step.and_then(|index| STEPS.get(index))
        && step(ctx)?
    {
        format::record(ctx, version + 1);
    }
    Ok(())
}

/// Gives each world its settings, and a task that mends what version 1 let happen to it.
fn add_settings(ctx: &ReducerContext) -> Result<bool> {
    let has_none = |dimension| {
        ctx.db
            .world_settings()
            .dimension()
            .find(dimension)
            .is_none()
    };
    let sources = ctx.db.world_source().iter();
    let mut waiting = sources.filter(|source| has_none(source.dimension));
    for source in waiting.by_ref().take(WORLDS_PER_SLICE) {
        let text = ctx.db.world_definition().dimension().find(source.dimension);
        // A world that cannot be read must not hold up the others. It can only be deleted.
        let definition = Definition::from_toml(&text.map(|text| text.toml).unwrap_or_default())
            .or_else(|_| Definition::preset("flat"))?;
        settings::put(ctx, source.dimension, Settings::from(definition.rules()));
        if let Ok(size) = WorldSize::new(source.width_chunks, source.height_chunks) {
            let last = [size.width(), size.height()].map(|side| side as i32 - 1);
            tasks::begin_region(ctx, RegionTask::Mend, source.dimension, [0, 0], last);
        }
    }
    Ok(waiting.next().is_none())
}
