//! A banner claims its chunk for whoever placed it, for as long as it stands. Each player has one.

use std::collections::BTreeSet;

use hexfall_server::Result;
use hexfall_server::anyhow::{Context, anyhow, bail};
use hexfall_server::api::{self, BlockChange, Cause, Edit, EditKind, Harvest, Outline, Player};
use hexfall_server::hex::{ChunkCoordinates, ChunkId, HexCoordinates, VoxelCoordinates};
use hexfall_server::spacetimedb::{self, Identity, ReducerContext, Table, table};

use crate::chunk_id;
use crate::goals::{self, Goal};

const OWN_COLOR: u32 = 0x7d_ff_9a;
const OTHERS_COLOR: u32 = 0xff_6a_5a;

#[table(name = claim, public)]
struct Claim {
    #[primary_key]
    chunk_id: i64,
    #[unique]
    owner: Identity,
    x: i32,
    y: i32,
    z: i32,
}

impl Claim {
    /// Its dimension and its banner, unless that has been dug up, or undone by an admin.
    fn banner(&self, ctx: &ReducerContext) -> Option<(u32, VoxelCoordinates)> {
        let dimension = ChunkCoordinates::from_index(ChunkId::new(self.chunk_id)?).dimension;
        let at = VoxelCoordinates::new(self.x, self.y, self.z);
        (api::block_at(ctx, dimension, at).ok()?.name == "banner").then_some((dimension, at))
    }
}

pub fn owner(ctx: &ReducerContext, chunk_id: i64) -> Option<Identity> {
    let claim = ctx.db.claim().chunk_id().find(chunk_id)?;
    claim.banner(ctx).map(|_| claim.owner)
}

fn home(ctx: &ReducerContext, owner: Identity) -> Option<(u32, VoxelCoordinates)> {
    ctx.db.claim().owner().find(owner)?.banner(ctx)
}

pub fn go_home(ctx: &ReducerContext, player: Identity) -> Result<()> {
    let (dimension, banner) = home(ctx, player).context("you have no home; place a banner")?;
    api::teleport(ctx, player, dimension, banner)
}

/// Shows a player where the claims round them end.
pub fn outline(ctx: &ReducerContext, player: &Player) -> Result<()> {
    let outline = |chunk: ChunkCoordinates| {
        let is_own = owner(ctx, chunk.to_index()?.get())? == player.id;
        let color = if is_own { OWN_COLOR } else { OTHERS_COLOR };
        Some(Outline::new(chunk.dimension, chunk.into(), color))
    };
    let near = player.chunk().within(1);
    api::set_outlines(ctx, player.id, near.filter_map(outline).collect())
}

/// Whether something that grows outside a harvester's claim reaches into it. They may fell that, for good.
pub fn intrudes(ctx: &ReducerContext, harvest: &Harvest) -> bool {
    let shape = harvest.resource.shape.iter().map(|voxel| voxel.offset());
    let cells = shape.chain(harvest.resource.perimeter.iter().map(|cell| cell.to_hex()));
    let reach = cells.map(|cell| cell.distance_to(HexCoordinates::ORIGIN) as u16);
    let (origin, reach) = (harvest.at.to_hex(), reach.max().unwrap_or(0));
    let chunk_of = |cell| ChunkCoordinates::from_hex(cell, harvest.dimension);
    home(ctx, harvest.by).is_some_and(|(dimension, banner)| {
        let claim = ChunkCoordinates::from_hex(banner.to_hex(), dimension);
        chunk_of(origin) != claim && origin.within(reach).any(|it| chunk_of(it) == claim)
    })
}

/// Refuses a player who acts on somebody else's land.
pub fn guard(ctx: &ReducerContext, by: Identity, world: u32, at: VoxelCoordinates) -> Result<()> {
    if let Some(owner) = owner(ctx, chunk_id(world, at)?).filter(|&owner| owner != by) {
        let name = api::player(ctx, owner).map_or("somebody".to_owned(), |owner| owner.name);
        bail!("{name} has claimed this land");
    }
    Ok(())
}

/// Refuses a player's change whose water would enter somebody else's land.
pub fn keep_dry(ctx: &ReducerContext, change: &BlockChange) -> Result<()> {
    let (Cause::Player, Some(player)) = (change.cause, change.author) else {
        return Ok(());
    };
    let mut asked = BTreeSet::new();
    for voxel in change.voxels.iter().filter(|voxel| voxel.floods()) {
        if asked.insert(chunk_id(change.dimension, voxel.at)?) {
            guard(ctx, player, change.dimension, voxel.at)
                .map_err(|claimed| anyhow!("the water would flood a claim: {claimed}"))?;
        }
    }
    Ok(())
}

pub fn stake(ctx: &ReducerContext, edit: &Edit) -> Result<()> {
    if edit.kind == EditKind::Dig {
        return Ok(());
    }
    let (VoxelCoordinates { x, y, z }, owner) = (edit.at, edit.by);
    let chunk_id = chunk_id(edit.dimension, edit.at)?;
    let commons = crate::chunk_id(edit.dimension, api::start_of(ctx, edit.dimension)?)?;
    if chunk_id == commons {
        bail!("the land round the start is everybody's");
    } else if home(ctx, owner).is_some() {
        bail!("you have a claim already; go home and dig up its banner first");
    }
    ctx.db.claim().owner().delete(owner);
    clear(ctx, chunk_id);
    ctx.db.claim().insert(Claim {
        chunk_id,
        owner,
        x,
        y,
        z,
    });
    goals::reach(ctx, owner, Goal::Claim)?;
    api::tell(ctx, owner, "The land inside the green line is yours now.")
}

/// Each player has one, so the guest's takes the place of the account's.
pub fn hand_over(ctx: &ReducerContext, guest: Identity, owner: Identity) {
    let claim = ctx.db.claim().owner().find(guest);
    if let Some(claim) = claim.filter(|claim| claim.banner(ctx).is_some()) {
        ctx.db.claim().owner().delete(owner);
        ctx.db.claim().chunk_id().update(Claim { owner, ..claim });
    }
}

pub fn clear(ctx: &ReducerContext, chunk_id: i64) {
    ctx.db.claim().chunk_id().delete(chunk_id);
}
