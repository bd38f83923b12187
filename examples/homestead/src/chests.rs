//! Opening an empty chest puts a player's goods in it, and opening a full one takes them all out.

use hexfall_server::Result;
use hexfall_server::anyhow::ensure;
use hexfall_server::api::{self, BlockChange, Edit, EditKind, Use};
use hexfall_server::hex::VoxelCoordinates;
use hexfall_server::spacetimedb::{self, Identity, ReducerContext, Table, table};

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

/// Who has filled a chest. Its goods go back to them if it goes.
#[table(name = chest_keeper)]
struct ChestKeeper {
    #[index(btree)]
    chunk_id: i64,
    x: i32,
    y: i32,
    z: i32,
    keeper: Identity,
}

pub fn open(ctx: &ReducerContext, used: &Use) -> Result<()> {
    let (chunk_id, VoxelCoordinates { x, y, z }) = (chunk_id(used.dimension, used.at)?, used.at);
    let (contents, mut moved) = (contents(ctx, chunk_id, used.at), Vec::new());
    let verb = if contents.is_empty() {
        "stored"
    } else {
        "took"
    };
    take_keeper(ctx, chunk_id, used.at);
    if contents.is_empty() {
        let keeper = used.by;
        ctx.db.chest_keeper().insert(ChestKeeper {
            chunk_id,
            x,
            y,
            z,
            keeper,
        });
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

/// Empties a chest that has gone. One from before there were keepers goes to whoever placed it.
pub fn spill(ctx: &ReducerContext, change: &BlockChange, at: VoxelCoordinates) -> Result<()> {
    hand_back(ctx, chunk_id(change.dimension, at)?, at, change.author)
}

pub fn clear(ctx: &ReducerContext, chunk_id: i64) -> Result<()> {
    for chest in Vec::from_iter(ctx.db.stored_item().chunk_id().filter(chunk_id)) {
        hand_back(
            ctx,
            chunk_id,
            VoxelCoordinates::new(chest.x, chest.y, chest.z),
            None,
        )?;
    }
    Ok(())
}

fn hand_back(
    ctx: &ReducerContext,
    chunk_id: i64,
    at: VoxelCoordinates,
    heir: Option<Identity>,
) -> Result<()> {
    let keeper = take_keeper(ctx, chunk_id, at).or(heir);
    for stored in contents(ctx, chunk_id, at) {
        if let Some(keeper) = keeper {
            api::give_items(ctx, keeper, &stored.item, stored.amount)?;
            let words = format!(
                "A chest has gone, and you have its {} {} back.",
                stored.amount, stored.item
            );
            // They may be in no world.
            let _ = api::tell(ctx, keeper, &words);
        }
        ctx.db.stored_item().delete(stored);
    }
    Ok(())
}

fn take_keeper(ctx: &ReducerContext, chunk_id: i64, at: VoxelCoordinates) -> Option<Identity> {
    let mut in_chunk = ctx.db.chest_keeper().chunk_id().filter(chunk_id);
    let row = in_chunk.find(|row| VoxelCoordinates::new(row.x, row.y, row.z) == at)?;
    let keeper = row.keeper;
    ctx.db.chest_keeper().delete(row);
    Some(keeper)
}

fn contents(ctx: &ReducerContext, chunk_id: i64, at: VoxelCoordinates) -> Vec<StoredItem> {
    let in_chunk = ctx.db.stored_item().chunk_id().filter(chunk_id);
    in_chunk
        .filter(|stored| VoxelCoordinates::new(stored.x, stored.y, stored.z) == at)
        .collect()
}
