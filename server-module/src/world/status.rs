//! Where each world is in its life.

use anyhow::{Context, Result, bail};
use hexfall_hex::VoxelCoordinates;
use spacetimedb::{ReducerContext, table};

/// A world's phase and progress. It changes often, so it is small.
#[table(name = world_status, public)]
pub struct WorldStatus {
    #[primary_key]
    pub dimension: u32,
    /// The name of a [`Phase`].
    pub phase: String,
    /// How much of the phase is done, from 0 to 1.
    pub progress: f32,
    /// How many chunks are stored.
    pub chunks_generated: u32,
    /// Why the world failed. Empty in every other phase.
    pub error: String,
    /// Where a new player's feet go, once planning is over.
    pub start_x: i32,
    pub start_y: i32,
    pub start_z: i32,
}

/// The stages of a world's life.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Planning,
    Generating,
    Ready,
    Deleting,
    Failed,
}

impl Phase {
    fn name(self) -> &'static str {
        match self {
            Self::Planning => "planning",
            Self::Generating => "generating",
            Self::Ready => "ready",
            Self::Deleting => "deleting",
            Self::Failed => "failed",
        }
    }
}

impl WorldStatus {
    /// The status of a world that has just been asked for.
    pub fn new(dimension: u32) -> Self {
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

    pub fn phase(&self) -> Phase {
        use Phase::{Deleting, Failed, Generating, Planning, Ready};
        let mut phases = [Ready, Generating, Planning, Deleting].into_iter();
        let named = phases.find(|phase| phase.name() == self.phase);
        named.unwrap_or(Failed)
    }

    /// Moves on to the beginning of `phase`.
    pub fn enter(&mut self, phase: Phase) {
        phase.name().clone_into(&mut self.phase);
        self.progress = if phase == Phase::Ready { 1.0 } else { 0.0 };
        self.error.clear();
    }

    pub fn start(&self) -> VoxelCoordinates {
        VoxelCoordinates::new(self.start_x, self.start_y, self.start_z)
    }

    /// Refuses unless the world's chunks can be read and made.
    pub fn require_open(&self) -> Result<()> {
        let (dimension, percent) = (self.dimension, (self.progress * 100.0) as u32);
        match self.phase() {
            Phase::Generating | Phase::Ready => Ok(()),
            Phase::Planning => bail!(
                "dimension {dimension} is still being planned ({percent}% done); try again \
                 shortly"
            ),
            Phase::Deleting => bail!("dimension {dimension} is being deleted ({percent}% done)"),
            Phase::Failed => bail!(
                "dimension {dimension} failed to generate, and delete_world clears it: {}",
                self.error
            ),
        }
    }
}

/// The status of the world in `dimension`. Refuses if there is none.
pub fn find(ctx: &ReducerContext, dimension: u32) -> Result<WorldStatus> {
    let status = ctx.db.world_status().dimension().find(dimension);
    status.with_context(|| no_world(dimension))
}

/// Changes the status of the world in `dimension`.
pub fn change(ctx: &ReducerContext, dimension: u32, change: impl FnOnce(&mut WorldStatus)) {
    if let Some(mut status) = ctx.db.world_status().dimension().find(dimension) {
        change(&mut status);
        ctx.db.world_status().dimension().update(status);
    }
}

pub(super) fn no_world(dimension: u32) -> String {
    let reducer = match dimension {
        0 => "generate_world",
        _ => "generate_dimension",
    };
    format!("there is no world in dimension {dimension}; an admin makes one with {reducer}")
}
