//! `hexfall admin`: the admins' reducers, with players known by name.

mod history;
mod nodes;
mod roster;
mod tasks;
mod undo;

use std::time::Duration;

use anyhow::{Context, ensure};
use hexfall_hex::VoxelCoordinates;

use super::server_args::ServerArgs;
use crate::bindings::*;
use crate::net::Connection;
use crate::output::report;
use roster::Roster;

#[derive(clap::Args)]
#[command(
    mut_args = |arg: clap::Arg| arg.global(true),
    after_help = "PLAYER is a name, or an id from `hexfall admin players`."
)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    server: ServerArgs,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the players, those who are online first
    Players {
        /// Only those whose names contain this
        name: Option<String>,
    },
    /// Refuse every call by a player, and tell them why
    Ban { player: String, reason: String },
    /// Lift a ban
    Unban { player: String },
    /// Keep a player from chatting, and remove what they have said
    Mute { player: String },
    /// Let them chat again
    Unmute { player: String },
    /// Show who has dug, built and harvested round a voxel, the latest first
    History {
        #[command(flatten)]
        place: Place,
        /// How far round it, up to 32
        #[arg(long, default_value_t = 3)]
        radius: u32,
    },
    /// Put back what a player has changed, and leave later work by others
    Undo {
        player: String,
        /// How far back, such as 90s, 10m or 2h
        #[arg(value_parser = humantime::parse_duration)]
        time: Duration,
    },
    /// List the resources and structures round a voxel, the nearest first
    Nodes {
        #[command(flatten)]
        place: Place,
        /// How far round it, up to 32
        #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(..=32))]
        radius: u32,
    },
    /// Remove one of them for good
    Remove { node_id: u64 },
    /// Return a rectangle of chunks to how they were generated. What was built there is lost
    Reset(Region),
    /// Make the light of a rectangle of chunks again
    Relight(Region),
    /// Let players enter a dimension
    Open { dimension: u32 },
    /// Keep players from entering a dimension
    Close { dimension: u32 },
    /// Put a player's feet at a voxel
    Teleport {
        player: String,
        #[command(flatten)]
        place: Place,
    },
    /// Add items to a player's inventory
    Give {
        player: String,
        item: String,
        amount: u64,
    },
    /// Make a player an admin. Only the owner may
    Grant { player: String },
    /// Take a player's admin rights away. Only the owner may
    Revoke { player: String },
    /// Make a player the owner, and stay an admin. Only they can hand it back
    Transfer { player: String },
}

#[derive(clap::Args)]
#[command(about = None, long_about = None, allow_negative_numbers = true)]
struct Place {
    x: i32,
    y: i32,
    z: i32,
    /// Which of the database's worlds
    #[arg(long, value_name = "N", default_value_t = 0)]
    dimension: u32,
}

/// Two corners, both included.
#[derive(clap::Args)]
#[command(about = None, long_about = None, allow_negative_numbers = true)]
struct Region {
    chunk_x0: i32,
    chunk_z0: i32,
    chunk_x1: i32,
    chunk_z1: i32,
    /// Which of the database's worlds
    #[arg(long, value_name = "N", default_value_t = 0)]
    dimension: u32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    ensure!(
        args.server.token().is_some() || matches!(args.action, Action::Players { .. }),
        "give an admin's token with --token or HEXFALL_TOKEN; `scripts/spacetime token` prints the owner's"
    );
    let mut connection = args.server.connect()?;
    let roster = Roster::fetch(&mut connection)?;
    let lines = carry_out(args.action, &mut connection, &roster)?;
    lines.iter().try_for_each(|line| report(line))
}

/// Gives the lines to print.
fn carry_out(action: Action, db: &mut Connection, roster: &Roster) -> anyhow::Result<Vec<String>> {
    let done = match action {
        Action::Players { name } => return Ok(roster.lines(&name.unwrap_or_default())),
        Action::History { place, radius } => return history::lines(db, roster, &place, radius),
        Action::Ban { player, reason } => {
            let who = roster.find(&player)?;
            db.call(|call| call.ban(who, reason))?;
            tasks::wait_for_silence(db, who)?;
            format!("Banned {}.", roster.label(who))
        }
        Action::Unban { player } => {
            let who = roster.find(&player)?;
            db.call(|call| call.unban(who))?;
            format!("{} may play again.", roster.label(who))
        }
        Action::Mute { player } => {
            let who = roster.find(&player)?;
            db.call(|call| call.mute(who))?;
            tasks::wait_for_silence(db, who)?;
            format!("Muted {}.", roster.label(who))
        }
        Action::Unmute { player } => {
            let who = roster.find(&player)?;
            db.call(|call| call.unmute(who))?;
            format!("{} may chat again.", roster.label(who))
        }
        Action::Undo { player, time } => return undo::run(db, roster, roster.find(&player)?, time),
        Action::Nodes { place, radius } => return nodes::lines(db, &place, radius),
        Action::Remove { node_id } => {
            tasks::run(db, |call| call.remove_world_node(node_id))?;
            format!("Removed node {node_id}.")
        }
        Action::Reset(region) => region.run(db, RemoteReducers::reset_region, "Reset")?,
        Action::Relight(region) => region.run(db, RemoteReducers::relight_region, "Relit")?,
        Action::Open { dimension } => {
            db.call(|call| call.set_dimension_open(dimension, true))?;
            format!("Dimension {dimension} is open.")
        }
        Action::Close { dimension } => {
            db.call(|call| call.set_dimension_open(dimension, false))?;
            format!("Dimension {dimension} is closed. Those who are in it stay.")
        }
        Action::Teleport { player, place } => {
            let (who, Place { x, y, z, dimension }) = (roster.find(&player)?, place);
            db.call(|call| call.teleport(who, dimension, x, y, z))?;
            let moved = Roster::of(db).feet(who);
            let feet: VoxelCoordinates = moved.context("the player has left the game")?;
            format!("{} stands at {feet}.", roster.label(who))
        }
        Action::Give {
            player,
            item,
            amount,
        } => {
            let who = roster.find(&player)?;
            db.call(|call| call.give_item(who, item.clone(), amount))?;
            format!("Gave {amount} of {item:?} to {}.", roster.label(who))
        }
        Action::Grant { player } => {
            let who = roster.find(&player)?;
            db.call(|call| call.grant_admin(who))?;
            format!("{} is an admin.", roster.label(who))
        }
        Action::Revoke { player } => {
            let who = roster.find(&player)?;
            db.call(|call| call.revoke_admin(who))?;
            format!("{} is no longer an admin.", roster.label(who))
        }
        Action::Transfer { player } => {
            let who = roster.find(&player)?;
            db.call(|call| call.transfer_ownership(who))?;
            format!("{} is the owner.", roster.label(who))
        }
    };
    Ok(vec![done])
}

type RegionReducer = fn(&RemoteReducers, u32, i32, i32, i32, i32) -> spacetimedb_sdk::Result<()>;

impl Region {
    fn run(
        self,
        db: &mut Connection,
        reducer: RegionReducer,
        done: &str,
    ) -> anyhow::Result<String> {
        let Self {
            chunk_x0: x0,
            chunk_z0: z0,
            chunk_x1: x1,
            chunk_z1: z1,
            dimension,
        } = self;
        tasks::run(db, |call| reducer(call, dimension, x0, z0, x1, z1))?;
        Ok(format!(
            "{done} the chunks from ({x0}, {z0}) to ({x1}, {z1}) in dimension {dimension}."
        ))
    }
}
