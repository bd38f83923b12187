//! A sapling on soil grows into an oak, which is harvested and respawns like a wild one.
//! The oak takes the sapling's place, so it is undone with whoever planted that.

use hexfall_server::Result;
use hexfall_server::anyhow::ensure;
use hexfall_server::api::{self, Edit, EditKind};
use hexfall_server::hex::{HexDirection, VoxelCoordinates};
use hexfall_server::spacetimedb::{self, ReducerContext, Table, table};

use crate::chunk_id;

#[table(name = sapling)]
struct Sapling {
    #[index(btree)]
    chunk_id: i64,
    /// In microseconds since the Unix epoch.
    #[index(btree)]
    due_at: i64,
    dimension: u32,
    x: i32,
    y: i32,
    z: i32,
}

pub fn guard(ctx: &ReducerContext, edit: &Edit) -> Result<()> {
    if edit.kind == EditKind::Dig {
        return Ok(());
    }
    let soil = api::block_at(ctx, edit.dimension, edit.at.below())?.name;
    ensure!(
        ["grass", "dirt", "moss"].contains(&soil.as_str()),
        "a sapling cannot grow on {soil}"
    );
    Ok(())
}

pub fn plant(ctx: &ReducerContext, dimension: u32, at: VoxelCoordinates) -> Result<()> {
    let VoxelCoordinates { x, y, z } = at;
    let (chunk_id, due_at) = (chunk_id(dimension, at)?, due_at(ctx, dimension)?);
    ctx.db.sapling().insert(Sapling {
        chunk_id,
        due_at,
        dimension,
        x,
        y,
        z,
    });
    Ok(())
}

pub fn forget(ctx: &ReducerContext, dimension: u32, at: VoxelCoordinates) -> Result<()> {
    let saplings = ctx.db.sapling();
    for sapling in saplings.chunk_id().filter(chunk_id(dimension, at)?) {
        if VoxelCoordinates::new(sapling.x, sapling.y, sapling.z) == at {
            saplings.delete(sapling);
        }
    }
    Ok(())
}

/// Grows one that is due, since a tree relights all round it. One with no room waits again.
pub fn grow(ctx: &ReducerContext) -> Result<()> {
    let (saplings, now) = (ctx.db.sapling(), ctx.timestamp.to_micros_since_unix_epoch());
    let Some(sapling) = saplings.due_at().filter(..=now).next() else {
        return Ok(());
    };
    let dimension = sapling.dimension;
    let at = VoxelCoordinates::new(sapling.x, sapling.y, sapling.z);
    if api::block_at(ctx, dimension, at).is_ok_and(|block| block.name == "sapling")
        && api::spawn_node(ctx, dimension, "oak", at, HexDirection::East).is_err()
    {
        let due_at = due_at(ctx, dimension)?;
        saplings.insert(Sapling { due_at, ..sapling });
    }
    saplings.delete(sapling);
    Ok(())
}

pub fn clear(ctx: &ReducerContext, chunk_id: i64) {
    ctx.db.sapling().chunk_id().delete(chunk_id);
}

fn due_at(ctx: &ReducerContext, dimension: u32) -> Result<i64> {
    let seconds = crate::seconds(ctx, dimension, "sapling_seconds")?;
    Ok(ctx.timestamp.to_micros_since_unix_epoch() + (seconds * 1e6) as i64)
}
