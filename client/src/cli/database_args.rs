//! The arguments that make a command read a database, where it can also read a local world.

use clap::{ArgGroup, value_parser};
use hexfall_hex::MAX_DIMENSION;

use super::server_args::ServerArgs;
use crate::net::{NetError, RemoteWorld};
use crate::planning;
use crate::stored_world::{StoredWorld, Subject};
use crate::world_source::WorldArgs;

/// `--server`, `--database`, `--token` and `--dimension`. They rule out `[WORLD] --seed --size`.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
#[command(group(
    ArgGroup::new("remote")
        .args(["server", "database", "dimension"])
        .multiple(true)
        .conflicts_with_all(["world", "seed", "size"])
))]
pub struct DatabaseArgs {
    #[command(flatten)]
    server: ServerArgs,
    /// Which of the database's worlds [default: 0]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=i64::from(MAX_DIMENSION)))]
    dimension: Option<u32>,
}

impl DatabaseArgs {
    pub fn is_given(&self) -> bool {
        self.server.is_given() || self.dimension.is_some()
    }

    /// The database's world if one is named, or else the local one.
    pub fn or_local(&self, world: &WorldArgs) -> anyhow::Result<Subject> {
        if !self.is_given() {
            let plan = planning::plan(world.recipe()?)?;
            return Ok(Subject { plan, stored: None });
        }
        let (stored, plan) = StoredWorld::open(self.open()?)?;
        Ok(Subject {
            plan,
            stored: Some(stored),
        })
    }

    pub fn open(&self) -> Result<RemoteWorld, NetError> {
        RemoteWorld::open(self.server.connect()?, self.dimension.unwrap_or(0))
    }
}
