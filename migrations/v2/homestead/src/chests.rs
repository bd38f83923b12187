//! Opening an empty chest puts a player's goods in it, and opening a full one takes them all out.

use hexfall_server::Result;
use hexfall_server::anyhow::ensure;
use hexfall_server::api::{self, Edit, EditKind, Use};
use hexfall_server::hex::VoxelCoordinates;
use hexfall_server::spacetimedb::{self, ReducerContext, Table, table};

use crate::chunk_id;

/// What goes in a chest. Tools, torches and blocks stay at hand.
const GOODS: [&str; 8] = [
    "wood", "stone", "coal", "copper", "iron", "gold", "crystal", "antler",
];

/// One kind of item in one chest.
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

pub fn open(ctx: &ReducerContext, used: &Use) -> Result<()> {
    let (chunk_id, VoxelCoordinates { x, y, z }) = (chunk_id(used.dimension, used.at)?, used.at);
    let (contents, mut moved) = (contents(ctx, chunk_id, used.at), Vec::new());
    let verb = if contents.is_empty() {
        "stored"
    } else {
        "took"
    };
    if contents.is_empty() {
        for item in GOODS.map(str::to_owned) {
            if let amount @ 1.. = api::count_items(ctx, used.by, &item) {
                api::take_items(ctx, used.by, &item, amount)?;
                moved.push(format!("{amount} {item}"));
                ctx.db.stored_item().insert(StoredItem {
                    chunk_id,
                    x,
                    y,
                    z,
                    item,
                    amount,
                });
            }
        }
    }
    for stored in contents {
        api::give_items(ctx, used.by, &stored.item, stored.amount)?;
        moved.push(format!("{} {}", stored.amount, stored.item));
        ctx.db.stored_item().delete(stored);
    }
    ensure!(
        !moved.is_empty(),
        "the chest is empty, and you have no goods to store"
    );
    api::tell(ctx, used.by, &format!("You {verb} {}.", moved.join(", ")))
}

pub fn guard(ctx: &ReducerContext, edit: &Edit) -> Result<()> {
    let is_empty = contents(ctx, chunk_id(edit.dimension, edit.at)?, edit.at).is_empty();
    ensure!(
        is_empty || edit.kind == EditKind::Place,
        "empty the chest first"
    );
    Ok(())
}

pub fn clear(ctx: &ReducerContext, chunk_id: i64) {
    ctx.db.stored_item().chunk_id().delete(chunk_id);
}

fn contents(ctx: &ReducerContext, chunk_id: i64, at: VoxelCoordinates) -> Vec<StoredItem> {
    let in_chunk = ctx.db.stored_item().chunk_id().filter(chunk_id);
    in_chunk
        .filter(|stored| VoxelCoordinates::new(stored.x, stored.y, stored.z) == at)
        .collect()
}
