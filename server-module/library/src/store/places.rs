//! The rows of a world's places and settlements.

use hexfall_hex::{ChunkCoordinates, HexCoordinates};
use hexfall_world::WorldStore;
use hexfall_worldgen::{Landmark, Overview, Sight};
use spacetimedb::{ReducerContext, Table};

use super::{StoredDimension, chunks};
use crate::tables::{WorldPlace, world_place};

/// Stores those of a new plan.
pub fn put_all(ctx: &ReducerContext, dimension: u32, landmarks: &[Landmark]) {
    for Landmark {
        name,
        settlement,
        at,
        ..
    } in landmarks
    {
        insert(
            ctx,
            dimension,
            at.to_hex(),
            name,
            settlement.as_deref().unwrap_or_default(),
        );
    }
}

/// Gives the settlements of an `overview` their names. A world that was planned in format 2 has
/// none stored, so it gains its rows from here, each with the name of its kind.
pub fn name_sights(world: &StoredDimension, overview: &mut Overview) {
    let (ctx, dimension) = (world.ctx, world.dimension());
    for (cell, sight) in &mut overview.sights {
        let Sight::Place(name) = sight else { continue };
        let is_listed = (world.live.definition.places().iter()).any(|place| place.name == *name);
        let stored = match is_listed {
            true => {
                (ctx.db.world_place().dimension().filter(dimension)).find(|row| row.name == *name)
            }
            false => (ctx.db.world_place().chunk_id())
                .filter(chunks::key(ChunkCoordinates::from_hex(*cell, dimension)))
                .next(),
        };
        match stored {
            Some(row) => *name = row.name,
            None => insert(
                ctx,
                dimension,
                *cell,
                name,
                if is_listed { "" } else { name },
            ),
        }
    }
}

fn insert(
    ctx: &ReducerContext,
    dimension: u32,
    cell: HexCoordinates,
    name: &str,
    settlement: &str,
) {
    ctx.db.world_place().insert(WorldPlace {
        dimension,
        chunk_id: chunks::key(ChunkCoordinates::from_hex(cell, dimension)),
        name: name.to_owned(),
        settlement: settlement.to_owned(),
        hex_x: cell.x,
        hex_z: cell.z,
    });
}
