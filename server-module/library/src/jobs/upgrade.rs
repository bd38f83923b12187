//! The steps that bring older data up to this module's format.
//!
//! The host runs nothing when a module is republished, so the watchdog calls [`advance`].
//! `migrations/README.md` says how to add a version.

mod from_format_1;
mod from_format_2;

use anyhow::Result;
use spacetimedb::ReducerContext;

use crate::store::format;

/// Does one slice of an upgrade, and says whether the upgrade is finished.
type Step = fn(&ReducerContext) -> Result<bool>;

/// The first step takes version 1 to version 2, and so on.
const STEPS: [Step; format::CURRENT_VERSION as usize - 1] =
    [from_format_1::advance, from_format_2::advance];

/// Runs one slice of the next upgrade, and says whether the stored format was an older one.
pub fn advance(ctx: &ReducerContext) -> Result<bool> {
    let version = format::stored_version(ctx)?;
    let next_step = (version as usize).checked_sub(1);
    let Some(step) = next_step.and_then(|index| STEPS.get(index)) else {
        return Ok(false);
    };
    if step(ctx)? {
        format::record(ctx, version + 1);
    }
    Ok(true)
}
