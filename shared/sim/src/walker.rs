//! How a player is moving, and the inputs with which they steer.

use std::time::Duration;

use hexfall_world::{Input, Powers, Stance};

use crate::{Player, Timestamp};

/// The most ticks in one [`Steering`].
pub const MAX_STEERED_TICKS: usize = 32;

/// The time that one who is at rest can save up, so that a late batch loses nothing.
const SAVED: Duration = Duration::from_secs(1);
/// One who is in the air, and whose inputs are this far behind the time, falls without them.
const OVERDUE: Duration = Duration::from_millis(1600);

/// All of a player's movement that their [`Player`] does not say.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Walker {
    /// Exactly where they are.
    pub stance: Stance,
    /// What the game has granted them.
    pub powers: Powers,
    /// The number of the next of their client's ticks.
    pub tick: u32,
    /// Whether their latest move was by inputs, and not a step.
    pub is_steered: bool,
    /// Whether they are in the air, or thrown.
    pub is_restless: bool,
    /// They have used up the time until this, by steps and ticks alike.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub clock: Timestamp,
}

impl Walker {
    /// That of `player`, from the one that is `stored`. Whatever has moved them since has left them still.
    pub fn of<Id>(player: &Player<Id>, stored: Option<Self>) -> Self {
        let walker = stored.unwrap_or_default();
        match walker.stance.feet == player.feet {
            true => walker,
            false => walker.put_at(Stance::at(player.feet)),
        }
    }

    /// The `clock` before which one who is restless must fall without their inputs.
    pub fn overdue_before(now: Timestamp) -> Timestamp {
        now - OVERDUE
    }

    pub(crate) fn is_overdue(&self, now: Timestamp) -> bool {
        self.is_restless && self.clock < Self::overdue_before(now)
    }

    pub(crate) fn put_at(self, stance: Stance) -> Self {
        Self {
            stance,
            is_restless: false,
            ..self
        }
    }

    /// Lets the time go that they have spent at rest. In the air they must account for all of it.
    pub(crate) fn wake(&mut self, now: Timestamp) {
        if !self.is_restless {
            self.clock = self.clock.max(now - SAVED);
        }
    }
}

/// A batch of a player's inputs. It may repeat those of earlier batches, which are then passed over.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Steering {
    /// The number of the first tick.
    pub first: u32,
    /// Each input, and for how many ticks it lasts.
    pub runs: Vec<(Input, u8)>,
    /// The yaw and the pitch at the end, as in a [`Pose`](crate::Pose).
    pub look: [f32; 2],
}

impl Steering {
    /// One for these `inputs`, a tick each.
    pub fn new(first: u32, inputs: &[Input], look: [f32; 2]) -> Self {
        let runs = inputs.chunk_by(PartialEq::eq);
        Self {
            first,
            runs: runs.map(|run| (run[0], run.len() as u8)).collect(),
            look,
        }
    }

    /// The number of the tick after its last.
    pub fn end(&self) -> u32 {
        (self.runs.iter()).fold(self.first, |end, run| end.wrapping_add(run.1.into()))
    }

    pub(crate) fn inputs(&self) -> impl Iterator<Item = Input> {
        (self.runs.iter()).flat_map(|&(input, ticks)| std::iter::repeat_n(input, ticks.into()))
    }
}
