//! `hexfall admin`: the admins' reducers, with players known by name.

mod history;
mod linked;
mod nodes;
mod roster;
mod tasks;
mod undo;

use std::time::Duration;

use anyhow::{bail, ensure};
use spacetimedb_sdk::Identity;

use super::server_args::ServerArgs;
use crate::bindings::*;
use crate::net::{Connection, NetError, rows};
use crate::output::report;
use linked::Trust;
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
    /// Let the token go to the other hosts that the database is linked with
    #[arg(long)]
    trust_links: bool,
}

#[derive(Clone, clap::Subcommand)]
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
        place: Position,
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
        place: Position,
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
    /// Name a world for players, and offer it in the Travel panel
    List {
        dimension: u32,
        #[arg(default_value = "")]
        name: String,
        /// Offer it to nobody, and put no newcomer there
        #[arg(long)]
        unlisted: bool,
    },
    /// Put a player's feet at a voxel
    Teleport {
        player: String,
        #[command(flatten)]
        place: Position,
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

#[derive(Clone, clap::Args)]
#[command(about = None, long_about = None, allow_negative_numbers = true)]
struct Position {
    x: i32,
    y: i32,
    z: i32,
    /// Which of the database's worlds
    #[arg(long, value_name = "N", default_value_t = 0)]
    dimension: u32,
}

/// Two corners, both included.
#[derive(Clone, clap::Args)]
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
    let (address, mut connection) = (args.server.address()?, args.server.connect()?);
    let (mut others, missed) = match args.action.player() {
        // A list needs no token, and may be a stranger's game's.
        Some("") => linked::others(&mut connection, Trust::Nowhere)?,
        Some(_) if args.trust_links => linked::others(&mut connection, Trust::ToAll)?,
        Some(_) => linked::others(&mut connection, Trust::ToHostOf(&address))?,
        None => Default::default(),
    };
    let rosters = others.iter_mut().map(Roster::fetch);
    let rosters = rosters.collect::<Result<Vec<_>, _>>()?;
    let roster = Roster::fetch(&mut connection)?.with(&rosters);
    let who = (args.action.player()).and_then(|player| roster.find(player).ok());
    let lines = match &args.action {
        // These hold in every database, so that no crossing escapes them.
        Action::Ban { .. }
        | Action::Unban { .. }
        | Action::Mute { .. }
        | Action::Unmute { .. }
        | Action::Grant { .. }
        | Action::Revoke { .. } => {
            let all = [&mut connection].into_iter().chain(&mut others);
            let outcomes = all.map(|db| carry_out(args.action.clone(), db, &roster));
            in_all(&args.action, outcomes.collect())?
        }
        Action::Undo { .. } | Action::Transfer { .. } => {
            carry_out(args.action, &mut connection, &roster)?
        }
        _ => {
            let has_them = |it: &Roster| who.is_some_and(|who| it.has(who));
            let theirs = rosters
                .iter()
                .position(has_them)
                .map(|place| &mut others[place]);
            carry_out(args.action, theirs.unwrap_or(&mut connection), &roster)?
        }
    };
    lines.iter().try_for_each(|line| report(line))?;
    ensure!(
        missed.is_empty(),
        "this has not reached {}; do it again later",
        missed.join(" or ")
    );
    Ok(())
}

/// The lines to print for what came of `action` in each database.
fn in_all(
    action: &Action,
    outcomes: Vec<anyhow::Result<Vec<String>>>,
) -> anyhow::Result<Vec<String>> {
    // What is lifted need not have held in each.
    let may_be_refused = outcomes.iter().any(Result::is_ok)
        && matches!(
            action,
            Action::Unban { .. } | Action::Unmute { .. } | Action::Revoke { .. }
        );
    let (mut done, mut refusals) = (Vec::new(), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(lines) => done = lines,
            Err(error) => match error.downcast_ref() {
                Some(NetError::Refused(why)) if may_be_refused => {
                    refusals.push(format!("One database is unchanged: {why}"));
                }
                _ => return Err(error),
            },
        }
    }
    Ok([done, refusals].concat())
}

impl Action {
    /// The player that it is about, who may be in any of the game's databases. For a list of them it is empty.
    fn player(&self) -> Option<&str> {
        match self {
            Self::Players { .. } => Some(""),
            Self::Ban { player, .. }
            | Self::Unban { player }
            | Self::Mute { player }
            | Self::Unmute { player }
            | Self::Undo { player, .. }
            | Self::Teleport { player, .. }
            | Self::Give { player, .. }
            | Self::Grant { player }
            | Self::Revoke { player }
            | Self::Transfer { player } => Some(player),
            _ => None,
        }
    }
}

/// Gives the lines to print.
fn carry_out(action: Action, db: &mut Connection, roster: &Roster) -> anyhow::Result<Vec<String>> {
    let done = match action {
        Action::Players { name } => return Ok(roster.lines(&name.unwrap_or_default())),
        Action::History { place, radius } => return history::lines(db, roster, &place, radius),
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
        Action::List {
            dimension,
            name,
            unlisted,
        } => {
            db.call(|call| call.list_world(dimension, name, !unlisted))?;
            format!(
                "Dimension {dimension} is {}listed.",
                if unlisted { "un" } else { "" }
            )
        }
        _ => {
            let who = roster.find(action.player().unwrap_or_default())?;
            do_to_player(action, db, who, &roster.label(who))?
        }
    };
    Ok(vec![done])
}

fn do_to_player(
    action: Action,
    db: &mut Connection,
    who: Identity,
    label: &str,
) -> anyhow::Result<String> {
    Ok(match action {
        Action::Ban { reason, .. } => {
            db.call(|call| call.ban(who, reason))?;
            tasks::wait_for_silence(db, who)?;
            format!("Banned {label}.")
        }
        Action::Unban { .. } => {
            db.call(|call| call.unban(who))?;
            format!("{label} may play again.")
        }
        Action::Mute { .. } => {
            db.call(|call| call.mute(who))?;
            tasks::wait_for_silence(db, who)?;
            format!("Muted {label}.")
        }
        Action::Unmute { .. } => {
            db.call(|call| call.unmute(who))?;
            format!("{label} may chat again.")
        }
        Action::Teleport { place, .. } => {
            let Position { x, y, z, dimension } = place;
            db.call(|call| call.teleport(who, dimension, x, y, z))?;
            let moved = db.mirror.players.get(&who);
            match moved.filter(|it| it.dimension == dimension).map(rows::feet) {
                Some(feet) => format!("{label} stands at {feet}."),
                None => format!("{label} goes to that database if they are online."),
            }
        }
        Action::Give { item, amount, .. } => {
            db.call(|call| call.give_item(who, item.clone(), amount))?;
            format!("Gave {amount} of {item:?} to {label}.")
        }
        Action::Grant { .. } => {
            db.call(|call| call.grant_admin(who))?;
            format!("{label} is an admin.")
        }
        Action::Revoke { .. } => {
            db.call(|call| call.revoke_admin(who))?;
            format!("{label} is no longer an admin.")
        }
        Action::Transfer { .. } => {
            db.call(|call| call.transfer_ownership(who))?;
            format!("{label} is the owner.")
        }
        _ => bail!("that is done to no player"),
    })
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
