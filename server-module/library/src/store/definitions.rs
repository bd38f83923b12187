//! The definitions that new worlds are made from: those that admins have stored, and the presets.

use std::cell::Cell;

use anyhow::{Context, Result};
use hexfall_sim::Quoted;
use hexfall_worldgen::definition::{Definition, PRESET_NAMES};
use spacetimedb::{ReducerContext, Table};

use super::files::{self, User};
use crate::tables::{StoredDefinition, stored_definition};

/// How many stored definitions a refusal lists.
const LISTED_NAMES: usize = 16;

thread_local! {
    /// The last that was stored, so that the call which makes a world of it need not read it again.
    static LATEST: Cell<Option<Definition>> = const { Cell::new(None) };
}

/// Stores `definition`, in place of any with that name.
pub fn put(ctx: &ReducerContext, name: &str, mut definition: Definition) -> Result<()> {
    files::keep(ctx, User::Definition(&normal_name(name)), &mut definition)?;
    let stored = StoredDefinition {
        name: normal_name(name),
        toml: definition.to_toml(),
    };
    ctx.db.stored_definition().name().delete(&stored.name);
    ctx.db.stored_definition().insert(stored);
    LATEST.set(Some(definition));
    Ok(())
}

/// The stored definition or preset called `name`, in any letter case, and its proper name. The
/// game's `own` text takes the place of the preset.
pub fn named(ctx: &ReducerContext, name: &str, own: Option<&str>) -> Result<(String, Definition)> {
    let normal = normal_name(name);
    let definition = match (ctx.db.stored_definition().name().find(&normal), own) {
        (Some(stored), _) => (LATEST
            .take()
            .filter(|latest| latest.to_toml() == stored.toml))
        .map_or_else(|| Definition::from_resolved(stored.toml), Ok)?,
        (None, Some(own)) => {
            let definition = Definition::from_toml(own)?;
            definition.check_new_world()?;
            definition
        }
        (None, None) => Definition::preset(&normal)
            .ok()
            .with_context(|| unknown_name(ctx, name))?,
    };
    Ok((normal, definition))
}

fn normal_name(name: &str) -> String {
    name.trim().to_lowercase()
}

fn unknown_name(ctx: &ReducerContext, name: &str) -> String {
    let table = ctx.db.stored_definition();
    let stored = table.iter().take(LISTED_NAMES);
    let mut names: Vec<String> = stored.map(|stored| stored.name).collect();
    names.extend(PRESET_NAMES.iter().map(|&preset| preset.to_owned()));
    names.sort();
    names.dedup();
    format!(
        "no definition is named {}; use one of {}, or store it with set_definition",
        Quoted(name),
        names.join(", ")
    )
}
