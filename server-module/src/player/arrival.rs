//! How players come into a world, and how they leave it.

use anyhow::{Context, Result, ensure};
use hexfall_hex::{ChunkCoordinates, ChunkId, MAX_WORLD_CHUNKS, VoxelCoordinates};
use spacetimedb::{Identity, ReducerContext, Table, Timestamp, reducer, table};

use super::{Player, connection, player};
use crate::chunk::{self, generation};
use crate::rate_limit::{Bucket, Rate};
use crate::voxel::Tables;
use crate::world::LiveWorld;
use crate::world::status::{self, Phase, world_status};
use crate::{access, game, text};

const MAX_NAME_CHARS: usize = 24;

/// Joins and changes of dimension by one caller.
const ARRIVALS: Rate = Rate::new(Bucket::Joins, 2.0, 10);

/// First joins by all callers together. Each leaves rows for good.
const NEWCOMERS: Rate = Rate::new(Bucket::Joins, 20.0, 500);

const EVACUEES_PER_SLICE: usize = 32;

/// The `chunk_id` of a player who has yet to be put somewhere. No chunk has it.
const NOWHERE: i64 = 0;

/// An identity that has joined at some time. It outlasts every world.
#[table(name = account)]
pub struct Account {
    #[primary_key]
    identity: Identity,
    first_joined_at: Timestamp,
}

/// Where a player stood in a dimension that they have left.
#[table(name = last_place)]
pub struct LastPlace {
    #[index(btree)]
    identity: Identity,
    #[index(btree)]
    chunk_id: i64,
    dimension: u32,
    hex_x: i32,
    y: i32,
    hex_z: i32,
}

/// Makes the sender a player called `name`: where they were, or else in the start zone of the
/// lowest dimension.
#[reducer]
pub fn join(ctx: &ReducerContext, name: String) -> Result<()> {
    text::require_printable("a name", &name, MAX_NAME_CHARS)?;
    charge_arrival(ctx)?;
    let is_newcomer = ctx.db.account().identity().find(ctx.sender).is_none();
    if is_newcomer {
        open_account(ctx)?;
    }

    let old = super::find(ctx, ctx.sender);
    let mut player = old.unwrap_or_else(|| unplaced(ctx));
    name.trim().clone_into(&mut player.name);
    match LiveWorld::open(ctx, player.dimension) {
        Ok(world) if player.chunk_id != NOWHERE => {
            let feet = player.feet();
            put(ctx, player, &world, feet)?;
        }
        _ => {
            // A world that is being planned is worth waiting for: the refusal gives its progress.
            let phases = [Phase::Planning, Phase::Generating, Phase::Ready];
            enter(ctx, player, lowest_dimension(ctx, &phases))?;
        }
    }
    game::on_join(ctx, ctx.sender, is_newcomer)
}

/// Takes the sender's player to another dimension: where they left it, or else its start zone.
#[reducer]
pub fn enter_dimension(ctx: &ReducerContext, dimension: u32) -> Result<()> {
    let player = super::of_sender(ctx)?;
    ensure!(
        player.dimension != dimension,
        "you are already in dimension {dimension}"
    );
    charge_arrival(ctx)?;
    remember_place(ctx, &player);
    enter(ctx, player, dimension)
}

/// Puts a player's feet at a voxel, lifted out of any blocks and dropped to the ground.
#[reducer]
pub fn teleport(
    ctx: &ReducerContext,
    identity: Identity,
    dimension: u32,
    x: i32,
    y: i32,
    z: i32,
) -> Result<()> {
    access::require_admin(ctx, "teleport")?;
    let player = super::find(ctx, identity);
    let player = player.with_context(|| format!("{identity} is not a player in any world"))?;
    let world = LiveWorld::open(ctx, dimension)?;
    if player.dimension != dimension {
        remember_place(ctx, &player);
        take_last_place(ctx, identity, dimension);
    }
    put(ctx, player, &world, VoxelCoordinates::new(x, y, z))
}

/// Moves a slice of the players out of a world that is being deleted, and says whether there were
/// any. With no other world to go to they leave the game, and keep their inventories.
pub fn evacuate_some(ctx: &ReducerContext, dimension: u32) -> bool {
    let key =
        |corner: u32| ChunkCoordinates::new(corner as i32, corner as i32, dimension).to_index();
    let (Some(first), Some(last)) = (key(0), key(MAX_WORLD_CHUNKS)) else {
        return false;
    };
    let inside = ctx.db.player().chunk_id().filter(first.get()..last.get());
    let evacuees: Vec<Player> = inside.take(EVACUEES_PER_SLICE).collect();
    let any = !evacuees.is_empty();
    let refuge = lowest_dimension(ctx, &[Phase::Generating, Phase::Ready]);
    for player in evacuees {
        let identity = player.identity;
        if enter(ctx, player, refuge).is_err() {
            ctx.db.player().identity().delete(identity);
        }
    }
    any
}

/// Forgets the places that players left in a chunk, and gives their number.
pub fn forget_places_in_chunk(ctx: &ReducerContext, id: ChunkId) -> u64 {
    ctx.db.last_place().chunk_id().delete(id.get())
}

fn charge_arrival(ctx: &ReducerContext) -> Result<()> {
    if access::is_admin(ctx, ctx.sender) {
        return Ok(());
    }
    ARRIVALS.charge_sender(ctx, 1)
}

fn open_account(ctx: &ReducerContext) -> Result<()> {
    if !access::is_admin(ctx, ctx.sender) {
        NEWCOMERS.charge_everyone(ctx, 1)?;
    }
    ctx.db.account().insert(Account {
        identity: ctx.sender,
        first_joined_at: ctx.timestamp,
    });
    Ok(())
}

fn unplaced(ctx: &ReducerContext) -> Player {
    Player {
        identity: ctx.sender,
        name: String::new(),
        dimension: 0,
        hex_x: 0,
        y: 0,
        hex_z: 0,
        chunk_id: NOWHERE,
        offset_x: 0.0,
        offset_z: 0.0,
        yaw: 0.0,
        pitch: 0.0,
        moved_at: ctx.timestamp,
        online: connection::is_online(ctx, ctx.sender),
    }
}

/// The lowest dimension whose world is in one of `phases`, or else 0.
fn lowest_dimension(ctx: &ReducerContext, phases: &[Phase]) -> u32 {
    let statuses = ctx.db.world_status().iter();
    let matching = statuses.filter(|status| phases.contains(&status.phase()));
    matching.map(|status| status.dimension).min().unwrap_or(0)
}

fn enter(ctx: &ReducerContext, player: Player, dimension: u32) -> Result<()> {
    let world = LiveWorld::open(ctx, dimension)?;
    let feet = match take_last_place(ctx, player.identity, dimension) {
        Some(feet) => feet,
        None => status::find(ctx, dimension)?.start(),
    };
    put(ctx, player, &world, feet)
}

/// Stores `player` where they come to rest from `feet`. The ground there may have changed
/// since they last saw it, or never have been made.
fn put(
    ctx: &ReducerContext,
    mut player: Player,
    world: &LiveWorld,
    feet: VoxelCoordinates,
) -> Result<()> {
    let chunk = chunk::containing(world, feet);
    generation::ensure(ctx, world, chunk)?;
    let feet = Tables::new(ctx, world).voxels().settle(feet)?;
    // Wherever they were, queue what they see now: the view radius may have grown.
    player.chunk_id = NOWHERE;
    player.stand_at(ctx, world, feet)?;
    match super::find(ctx, player.identity) {
        Some(_) => ctx.db.player().identity().update(player),
        None => ctx.db.player().insert(player),
    };
    Ok(())
}

fn remember_place(ctx: &ReducerContext, player: &Player) {
    // Deletion may already have swept that chunk.
    if LiveWorld::open(ctx, player.dimension).is_ok() {
        ctx.db.last_place().insert(LastPlace {
            identity: player.identity,
            chunk_id: player.chunk_id,
            dimension: player.dimension,
            hex_x: player.hex_x,
            y: player.y,
            hex_z: player.hex_z,
        });
    }
}

fn take_last_place(
    ctx: &ReducerContext,
    identity: Identity,
    dimension: u32,
) -> Option<VoxelCoordinates> {
    let mut places = ctx.db.last_place().identity().filter(identity);
    let place = places.find(|place| place.dimension == dimension)?;
    let feet = VoxelCoordinates::new(place.hex_x, place.y, place.hex_z);
    ctx.db.last_place().delete(place);
    Some(feet)
}
