//! Definitions: those stored for new worlds, and the one that each live world keeps.

use anyhow::{Context, Result};
use hexfall_worldgen::definition::{Definition, PRESET_NAMES, limits};
use spacetimedb::{ReducerContext, Table, reducer, table};
use xxhash_rust::xxh3::xxh3_64;

use super::params::{self, WorldGenParams};
use super::{LiveWorld, WorldSource, status, world_source};
use crate::text::{self, Quoted};
use crate::{access, weather};

/// How many stored definitions a refusal lists.
const LISTED_NAMES: usize = 16;

/// A world's complete definition, with every value written out.
#[table(name = world_definition, public)]
pub struct WorldDefinition {
    #[primary_key]
    pub dimension: u32,
    /// The preset or stored definition that the world began as.
    pub name: String,
    pub toml: String,
}

impl WorldDefinition {
    pub fn hash(&self) -> u64 {
        xxh3_64(self.toml.as_bytes())
    }
}

/// A definition for new worlds. It hides a preset of the same name.
#[table(name = stored_definition)]
pub struct StoredDefinition {
    /// In lower case.
    #[primary_key]
    name: String,
    toml: String,
}

/// Checks a definition and stores it for new worlds, in place of any with that name.
#[reducer]
pub fn set_definition(ctx: &ReducerContext, name: String, toml: String) -> Result<()> {
    access::require_admin(ctx, "set_definition")?;
    text::require_printable("a definition's name", &name, limits::NAME_LENGTH)?;
    let stored = StoredDefinition {
        name: normal_name(&name),
        toml: Definition::from_toml(&toml)?.to_toml(),
    };
    ctx.db.stored_definition().name().delete(&stored.name);
    ctx.db.stored_definition().insert(stored);
    Ok(())
}

/// Changes a live world's definition in ways that leave its terrain and light as they are.
#[reducer]
pub fn update_definition(ctx: &ReducerContext, dimension: u32, toml: String) -> Result<()> {
    access::require_admin(ctx, "update_definition")?;
    let old = LiveWorld::open(ctx, dimension)?;
    let definition = Definition::from_toml(&toml)?;
    old.definition.check_update(&definition)?;

    let text = WorldDefinition {
        toml: definition.to_toml(),
        ..find(ctx, dimension)?
    };
    let source = WorldSource {
        definition_hash: text.hash(),
        ..old.source
    };
    LiveWorld::forget(old.source);
    let world = LiveWorld::new(ctx, source, definition)?;

    ctx.db.world_source().dimension().update(source);
    ctx.db.world_definition().dimension().update(text);
    params::revise(ctx, WorldGenParams::new(&world));
    weather::follow_rules(ctx, &world);
    Ok(())
}

/// The stored definition or preset called `name`, in any letter case, and its proper name.
pub(super) fn named(ctx: &ReducerContext, name: &str) -> Result<(String, Definition)> {
    let normal = normal_name(name);
    let definition = match ctx.db.stored_definition().name().find(&normal) {
        Some(stored) => Definition::from_toml(&stored.toml)?,
        None => Definition::preset(&normal)
            .ok()
            .with_context(|| unknown_name(ctx, name))?,
    };
    Ok((normal, definition))
}

/// Parses the definition of the world in `dimension`.
pub(super) fn of_world(ctx: &ReducerContext, dimension: u32) -> Result<Definition> {
    Ok(Definition::from_toml(&find(ctx, dimension)?.toml)?)
}

fn find(ctx: &ReducerContext, dimension: u32) -> Result<WorldDefinition> {
    let text = ctx.db.world_definition().dimension().find(dimension);
    text.with_context(|| status::no_world(dimension))
}

fn normal_name(name: &str) -> String {
    name.trim().to_lowercase()
}

fn unknown_name(ctx: &ReducerContext, name: &str) -> String {
    let stored = ctx.db.stored_definition().iter().take(LISTED_NAMES);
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
