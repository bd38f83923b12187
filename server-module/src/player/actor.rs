//! Who is acting on the world, and the limits that they are held to.

use anyhow::Result;
use spacetimedb::ReducerContext;

use super::Player;
use crate::access;
use crate::rate_limit::{Bucket, Rate};
use crate::world::LiveWorld;

/// How many actions may come at once after a pause, so that a stalled connection loses none.
const ACTION_BURST: u32 = 10;

/// The sender of a harvest, an edit or a craft.
pub enum Actor {
    /// Held to no reach or rate, and need not have joined.
    Admin,
    Player(Player),
}

impl Actor {
    /// Refuses a sender who is neither an admin nor a player.
    pub fn sender(ctx: &ReducerContext) -> Result<Self> {
        if access::is_admin(ctx, ctx.sender) {
            Ok(Self::Admin)
        } else {
            super::of_sender(ctx).map(Self::Player)
        }
    }

    /// The dimension that the actor's coordinates refer to: their player's, or else 0.
    pub fn dimension(&self, ctx: &ReducerContext) -> u32 {
        match self {
            Self::Admin => super::dimension_of_sender(ctx),
            Self::Player(player) => player.dimension,
        }
    }

    /// Counts one action against a player's rate.
    pub fn charge(&self, ctx: &ReducerContext, world: &LiveWorld) -> Result<()> {
        let per_second = world.rules().actions_per_second;
        match self {
            Self::Admin => Ok(()),
            Self::Player(_) => {
                Rate::new(Bucket::Actions, per_second, ACTION_BURST).charge_sender(ctx, 1)
            }
        }
    }
}
