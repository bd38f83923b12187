//! Where a world is in its life.

use hexfall_hex::VoxelCoordinates;

use crate::{Refusal, Result};

/// The stages of a world's life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Phase {
    /// Its plan is being made. It has no chunks yet.
    Planning,
    /// It can be played in, while its first chunks are made.
    Generating,
    /// Its first chunks are made.
    Ready,
    /// Its rows are being removed.
    Deleting,
    /// It could not be made.
    Failed,
}

impl Phase {
    /// Its name in the `world_status` table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Planning => "planning",
            Self::Generating => "generating",
            Self::Ready => "ready",
            Self::Deleting => "deleting",
            Self::Failed => "failed",
        }
    }

    /// The phase with this name. An unknown name counts as a failure.
    pub fn from_name(name: &str) -> Self {
        let mut phases = [
            Self::Ready,
            Self::Generating,
            Self::Planning,
            Self::Deleting,
        ]
        .into_iter();
        let named = phases.find(|phase| phase.name() == name);
        named.unwrap_or(Self::Failed)
    }

    /// Whether a world's chunks can be read and made in this phase.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Generating | Self::Ready)
    }
}

/// One world's phase and progress.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Status {
    /// The world.
    pub dimension: u32,
    /// Its phase.
    pub phase: Phase,
    /// How much of the phase is done, from 0 to 1.
    pub progress: f32,
    /// Why the world failed. Empty in every other phase.
    pub error: String,
    /// Where a new player's feet go, once planning is over.
    pub start: VoxelCoordinates,
}

impl Status {
    /// Refuses unless the world's chunks can be read and made.
    pub fn require_open(self) -> Result {
        let (dimension, percent) = (self.dimension, (self.progress * 100.0) as u8);
        match self.phase {
            Phase::Generating | Phase::Ready => Ok(()),
            Phase::Planning => Err(Refusal::Planning { dimension, percent }),
            Phase::Deleting => Err(Refusal::Deleting { dimension, percent }),
            Phase::Failed => Err(Refusal::Failed {
                dimension,
                error: self.error,
            }),
        }
    }
}
