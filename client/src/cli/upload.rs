//! `hexfall upload`: stores a definition in a database, or updates a live world with it.

use std::path::{Path, PathBuf};

use anyhow::bail;
use hexfall_hex::MAX_DIMENSION;
use hexfall_wire::PART_BYTES;
use hexfall_worldgen::Definition;
use spacetimedb_sdk::Table;

use super::server_args::ServerArgs;
use crate::bindings::{
    RemoteTables, WorldDefinitionTableAccess, WorldFileTableAccess, WorldGenParamsTableAccess,
    put_file, set_definition, update_definition,
};
use crate::net::{Connection, NetError};
use crate::output::report;
use crate::world_source;

#[derive(clap::Args)]
pub struct Args {
    /// A definition file, a zip from the studio, or a preset
    world: PathBuf,
    /// The name to store it under. `generate_world` uses the name "default" [default: the file's
    /// name without its extension]
    #[arg(long)]
    name: Option<String>,
    /// Change the live world in dimension 0, or in the one given, instead of storing the definition
    #[arg(
        long,
        value_name = "DIMENSION",
        num_args = 0..=1,
        require_equals = true,
        default_missing_value = "0",
        conflicts_with = "name",
        value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_DIMENSION)),
    )]
    update: Option<u32>,
    #[command(flatten)]
    server: ServerArgs,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let loaded = world_source::load(&args.world);
    let mut definition = loaded.definition?;
    let own = loaded.seed_and_size.map_or(String::new(), |(seed, size)| {
        format!(", the seed {seed} and the size {size}")
    });
    let mut connection = args.server.connect()?;
    if let Some(dimension) = args.update {
        connection.subscribe([
            format!("SELECT * FROM world_definition WHERE dimension = {dimension}"),
            format!("SELECT * FROM world_gen_params WHERE id = {dimension}"),
        ])?;
        let live = connection.db().world_definition().iter().next();
        let live = Definition::from_toml(&live.ok_or(NetError::NoWorld(dimension))?.toml)?;
        if live.edition() != definition.edition() {
            definition = world_source::load_revision(&args.world, Some(&live)).definition?;
        }
    }
    // The resolved text needs no files, and no preset that the server might know differently.
    let toml = definition.to_toml();
    let revision = |db: &RemoteTables| db.world_gen_params().iter().next().map(|row| row.revision);
    let old_revision = revision(connection.db());
    let name = args.name.unwrap_or_else(|| name_from(&args.world));
    let success = match args.update {
        Some(dimension) => format!("Updated the world in dimension {dimension}."),
        None => format!(
            "Stored the definition \"{name}\". Make a world from it with the reducer \
             generate_dimension{own}."
        ),
    };
    let outcome = send_files(&mut connection, &definition).and_then(|()| {
        connection.call(|reducers| match args.update {
            Some(dimension) => reducers.update_definition(dimension, toml),
            None => reducers.set_definition(name, toml),
        })
    });
    if let (Err(NetError::Refused(_)), None) = (&outcome, args.server.token()) {
        bail!("only an admin may upload; give an admin's token with --token or HEXFALL_TOKEN");
    }
    outcome?;
    if old_revision.is_some() {
        connection.wait_until("the world's new rows", |db| revision(db) != old_revision)?;
    }
    report(&success)
}

/// Sends what the database lacks of a definition's art, so an upload that was cut off goes on where it stopped.
fn send_files(connection: &mut Connection, definition: &Definition) -> Result<(), NetError> {
    if definition.contents().is_empty() {
        return Ok(());
    }
    connection.subscribe(["SELECT * FROM world_file".to_owned()])?;
    for (hash, bytes) in definition.contents() {
        let stored = connection.db().world_file().hash().find(hash);
        let (length, stored) = (
            bytes.len() as u32,
            stored.map_or(0, |file| file.stored_bytes),
        );
        let parts = (0..).step_by(PART_BYTES).zip(bytes.chunks(PART_BYTES));
        for (offset, part) in parts.filter(|part| part.0 >= stored) {
            connection
                .call(|reducers| reducers.put_file(hash.clone(), length, offset, part.to_vec()))?;
        }
    }
    Ok(())
}

fn name_from(file: &Path) -> String {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}
