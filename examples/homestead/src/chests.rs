//! The library keeps what is in a chest. This says who may open one: its builder, and whoever may
//! build there.

use hexfall_server::Result;
use hexfall_server::api::{self, Edit, Holder, Use};
use hexfall_server::hex::{ChunkCoordinates, ChunkId, VoxelCoordinates};
use hexfall_server::spacetimedb::{self, Identity, ReducerContext, Table, table};

use crate::{chunk_id, claims};

const UNCLAIMED: &str = "This chest is on no claim of yours, so others can open it.";

#[table(name = chest_builder)]
struct ChestBuilder {
    #[index(btree)]
    chunk_id: i64,
    x: i32,
    y: i32,
    z: i32,
    #[index(btree)]
    builder: Identity,
}

/// Where an earlier Homestead kept the contents. A live database cannot lose a table.
#[table(name = stored_item)]
struct StoredItem {
    #[index(btree)]
    chunk_id: i64,
    x: i32,
    y: i32,
    z: i32,
    item: String,
    amount: u64,
}

/// Guards doors too.
pub fn guard(ctx: &ReducerContext, used: &Use) -> Result<()> {
    let chest = find(ctx, chunk_id(used.dimension, used.at)?, used.at);
    match used.thing.name() == "chest" && chest.is_some_and(|row| row.builder == used.by) {
        true => Ok(()),
        false => claims::guard(ctx, used.by, used.dimension, used.at),
    }
}

pub fn build(ctx: &ReducerContext, edit: &Edit) -> Result<()> {
    let (VoxelCoordinates { x, y, z }, builder) = (edit.at, edit.by);
    let chunk_id = chunk_id(edit.dimension, edit.at)?;
    // A row outlasts its chest, since an undo may bring that back.
    find(ctx, chunk_id, edit.at).map(|row| ctx.db.chest_builder().delete(row));
    ctx.db.chest_builder().insert(ChestBuilder {
        chunk_id,
        x,
        y,
        z,
        builder,
    });
    match claims::owner(ctx, chunk_id) == Some(builder) {
        true => Ok(()),
        false => api::tell(ctx, builder, UNCLAIMED),
    }
}

pub fn hand_over(ctx: &ReducerContext, guest: Identity, builder: Identity) {
    let rows = ctx.db.chest_builder();
    for row in Vec::from_iter(rows.builder().filter(guest)) {
        rows.insert(ChestBuilder { builder, ..row });
    }
    rows.builder().delete(guest);
}

pub fn clear(ctx: &ReducerContext, chunk_id: i64) {
    ctx.db.chest_builder().chunk_id().delete(chunk_id);
    ctx.db.stored_item().chunk_id().delete(chunk_id);
}

/// Moves the old rows into the library's containers. One whose chest has gone waits for another there.
pub fn migrate(ctx: &ReducerContext) {
    for row in Vec::from_iter(ctx.db.stored_item().iter()) {
        let Some(chunk) = ChunkId::new(row.chunk_id).map(ChunkCoordinates::from_index) else {
            continue;
        };
        let chest = Holder::Block(chunk.dimension, VoxelCoordinates::new(row.x, row.y, row.z));
        let owner = claims::owner(ctx, row.chunk_id);
        if api::put_in_container(ctx, chest, &row.item, row.amount, owner).is_ok() {
            ctx.db.stored_item().delete(row);
        }
    }
}

fn find(ctx: &ReducerContext, chunk_id: i64, at: VoxelCoordinates) -> Option<ChestBuilder> {
    let mut in_chunk = ctx.db.chest_builder().chunk_id().filter(chunk_id);
    in_chunk.find(|row| VoxelCoordinates::new(row.x, row.y, row.z) == at)
}
