//! A banner claims its chunk for whoever placed it, for as long as it stands. Each player has one.

use std::collections::BTreeSet;

use hexfall_server::Result;
use hexfall_server::anyhow::{anyhow, bail, ensure};
use hexfall_server::api::{self, BlockChange, Cause, Edit, EditKind};
use hexfall_server::hex::VoxelCoordinates;
use hexfall_server::spacetimedb::{self, Identity, ReducerContext, Table, table};

use crate::chunk_id;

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

/// Refuses a `player` who acts on somebody else's land.
pub fn guard(
    ctx: &ReducerContext,
    player: Identity,
    dimension: u32,
    at: VoxelCoordinates,
) -> Result<()> {
    let claim = ctx.db.claim().chunk_id().find(chunk_id(dimension, at)?);
    // The banner may have been dug up, or undone by an admin.
    if let Some(Claim { owner, x, y, z, .. }) = claim
        && owner != player
        && api::block_at(ctx, dimension, VoxelCoordinates::new(x, y, z))?.name == "banner"
    {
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
    ensure!(
        chunk_id != commons,
        "the land round the start is everybody's"
    );
    ctx.db.claim().owner().delete(owner);
    clear(ctx, chunk_id);
    ctx.db.claim().insert(Claim {
        chunk_id,
        owner,
        x,
        y,
        z,
    });
    api::tell(ctx, owner, "This land is yours now, in place of any other.")
}

pub fn clear(ctx: &ReducerContext, chunk_id: i64) {
    ctx.db.claim().chunk_id().delete(chunk_id);
}
