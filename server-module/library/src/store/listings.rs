//! Worlds' names, and which worlds are offered to travellers.

use hexfall_sim::{Result, Settings};
use hexfall_wire::{Listing, Row, Topic};
use spacetimedb::{ReducerContext, Table};

use super::{feed, settings};
use crate::tables::{WorldListing, world_listing};

/// That of the world in `dimension`. One with no row is listed, and has no name.
pub fn find(ctx: &ReducerContext, dimension: u32) -> WorldListing {
    (ctx.db.world_listing().dimension().find(dimension)).unwrap_or(WorldListing {
        dimension,
        name: String::new(),
        is_listed: true,
    })
}

/// Refuses if there is no such world.
pub fn put(ctx: &ReducerContext, listing: WorldListing) -> Result {
    let dimension = listing.dimension;
    ctx.db.world_listing().dimension().delete(dimension);
    ctx.db.world_listing().insert(listing);
    publish(ctx, dimension)
}

/// Says whether players may go to `dimension` by themselves.
pub fn set_open(ctx: &ReducerContext, dimension: u32, is_open: bool) -> Result {
    let old = settings::find(ctx, dimension)?;
    settings::put(ctx, dimension, Settings { is_open, ..old });
    publish(ctx, dimension)
}

/// Tells sessions of a world's listing.
pub fn publish(ctx: &ReducerContext, dimension: u32) -> Result {
    let WorldListing {
        name, is_listed, ..
    } = find(ctx, dimension);
    let is_offered = settings::find(ctx, dimension)?.is_open && is_listed;
    let listing = Listing {
        dimension,
        name,
        is_offered,
    };
    feed::put(ctx, Topic::Lobby, &Row::Listing(listing));
    Ok(())
}
