//! The rows of `world_status`.

use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{Phase, Refusal, Result, Status};
use hexfall_wire::{Row, Topic};
use spacetimedb::{ReducerContext, Table};

use super::feed;
use crate::tables::{WorldOutcome, WorldStatus, world_outcome, world_status};

impl WorldStatus {
    /// The status of a world that has just been asked for.
    pub(super) fn new(dimension: u32) -> Self {
        Self {
            dimension,
            phase: Phase::Planning.name().to_owned(),
            progress: 0.0,
            chunks_generated: 0,
            error: String::new(),
            start_x: 0,
            start_y: 0,
            start_z: 0,
        }
    }

    /// Moves on to the beginning of `phase`.
    pub fn enter(&mut self, phase: Phase) {
        phase.name().clone_into(&mut self.phase);
        self.progress = if phase == Phase::Ready { 1.0 } else { 0.0 };
        self.error.clear();
    }
}

impl From<WorldStatus> for Status {
    fn from(row: WorldStatus) -> Self {
        Self {
            dimension: row.dimension,
            phase: Phase::from_name(&row.phase),
            progress: row.progress,
            error: row.error,
            start: VoxelCoordinates::new(row.start_x, row.start_y, row.start_z),
        }
    }
}

/// The status of the world in `dimension`. Refuses if there is none.
pub fn find(ctx: &ReducerContext, dimension: u32) -> Result<Status> {
    let row = ctx.db.world_status().dimension().find(dimension);
    row.map(Into::into).ok_or(Refusal::NoWorld(dimension))
}

/// Changes the status of the world in `dimension`.
pub fn change(ctx: &ReducerContext, dimension: u32, change: impl FnOnce(&mut WorldStatus)) {
    if let Some(mut status) = ctx.db.world_status().dimension().find(dimension) {
        let old = Status::from(status.clone());
        change(&mut status);
        let new = Status::from(ctx.db.world_status().dimension().update(status));
        if new.phase != old.phase {
            ctx.db.world_outcome().dimension().delete(dimension);
            if matches!(new.phase, Phase::Ready | Phase::Failed) && old.phase != Phase::Deleting {
                ctx.db.world_outcome().insert(WorldOutcome { dimension });
            }
        }
        if new != old {
            publish(ctx, new);
        }
    }
}

/// Tells sessions of a status.
pub fn publish(ctx: &ReducerContext, status: Status) {
    feed::put(ctx, Topic::Lobby, &Row::Status(status));
}
