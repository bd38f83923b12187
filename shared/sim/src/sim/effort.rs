//! The time that a call takes: where a slice ends, and who pays.

use hexfall_world::Effort;

use super::Sim;
use crate::{Refusal, Result, Store};

/// A slice of a job begins no further step once it has taken this.
pub const SLICE: Effort = Effort::millis(8);

/// The share of the database's time that one caller may take. It is below the 5% that is promised,
/// since effort is an estimate.
const SHARE: f64 = 0.03;

/// A world that allows more calls a second than this has meant to allow more time too.
const CALLS_IN_A_SHARE: f64 = 30.0;

/// What may be taken at once after a pause.
pub(super) const ACTION_ALLOWANCE: Effort = Effort::millis(150);
pub(super) const CHUNK_ALLOWANCE: Effort = Effort::millis(500);

/// Passing the gate, and checking the reach and the line.
const ADMISSION: Effort = Effort::micros(200);

impl<S: Store> Sim<'_, S> {
    /// Counts some work of this call, and charges it to whoever pays for the call.
    pub fn spend(&self, effort: Effort) {
        let mut call = self.call.borrow_mut();
        call.effort += effort;
        if let Some((payer, share)) = call.payer {
            let from = self.store.busy_until(payer).max(self.now);
            (self.store).set_busy_until(payer, from + effort.duration().div_f64(share));
        }
    }

    /// What this call has taken so far.
    pub fn effort(&self) -> Effort {
        self.call.borrow().effort
    }

    /// Whether this call has done a [`SLICE`] of work.
    pub fn is_spent(&self) -> bool {
        self.effort() >= SLICE
    }

    /// Has `payer`, who may make so many calls `per_second`, pay for the rest of this one. Gives
    /// their share.
    pub(super) fn bill(&self, payer: S::Id, per_second: f64) -> f64 {
        let share = SHARE * (per_second / CALLS_IN_A_SHARE).max(1.0);
        self.call.borrow_mut().payer = Some((payer, share));
        share
    }

    /// The same, but refuses one who is more than `allowance` ahead of their share.
    pub(super) fn admit_work(&self, payer: S::Id, per_second: f64, allowance: Effort) -> Result {
        let limit = self.now + allowance.duration().div_f64(self.bill(payer, per_second));
        if let Some(wait) = self.store.busy_until(payer).since(limit) {
            return Err(Refusal::Overworked(wait));
        }
        self.spend(ADMISSION);
        Ok(())
    }
}
