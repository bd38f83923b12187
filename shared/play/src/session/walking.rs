//! The player's body: its arrival, and the batches that tell the server of its inputs.

use std::time::Duration;

use hexfall_wire::{Request, Walk};

use super::Session;
use super::admission::Role;
use super::messages::{Event, Ticket};
use crate::{Me, Motion, Prediction, outlook};

/// The player has a body once this many chunks on each side of theirs are here.
const ARRIVAL_RADIUS: u32 = 1;
/// A longer frame, as after a hidden tab, counts as this many seconds.
const LONGEST_FRAME: f64 = 0.5;

#[derive(Default)]
pub(super) struct Walking {
    /// When the last batch went.
    sent_at: Duration,
    /// The end of the ticks and the look that it had, unless the server is to be asked again.
    told: Option<(u32, [f32; 2])>,
}

impl Session {
    /// Lives through a frame of `seconds`, in which the player wants to move so.
    pub fn walk(&mut self, motion: Motion, seconds: f64) {
        let (is_live, state) = (self.state.is_live(), &mut self.state);
        let world = self.borrowed.as_deref().or(state.world.as_ref());
        if let Some(body) = &mut state.body {
            body.advance(
                motion,
                seconds.clamp(0.0, LONGEST_FRAME),
                world.filter(|_| is_live),
            );
        }
        self.go_on_working();
        if self.now >= self.walking.sent_at + self.pace()
            && let Some(walk) = self.take_walk()
        {
            let ticket = self.line.ticket();
            self.line.call_as(ticket, Some(walk), Request::Walk);
        }
    }

    /// The player's body, to turn.
    pub fn body_mut(&mut self) -> Option<&mut Prediction> {
        self.state.body.as_mut()
    }

    /// The least time between the calls that only tell of somebody's walking.
    pub(super) fn pace(&self) -> Duration {
        let pace = self
            .state
            .me
            .as_ref()
            .map_or(Me::pace_among(0), |me| me.pace);
        Duration::from_millis(pace.into())
    }

    /// The batch for a call that is about to go, if there is anything to tell.
    pub(super) fn take_walk(&mut self) -> Option<Walk> {
        let body = self.state.body.as_ref().filter(|_| self.state.is_live())?;
        let steering = body.steering();
        let told = Some((steering.end(), steering.look));
        if std::mem::replace(&mut self.walking.told, told) == told {
            return None;
        }
        self.walking.sent_at = self.now;
        Some(Walk::new(
            steering,
            body.stance(),
            self.pace().as_millis() as u16,
        ))
    }

    /// Takes the answer to a call that had this `walk`. If only the rest of the call was refused, its
    /// ticks go again at once.
    pub(super) fn end_walk(&mut self, walk: &Walk, refusal: Option<&str>) {
        let (Some(body), end) = (&mut self.state.body, walk.steering.end()) else {
            return;
        };
        let Some(words) = refusal else {
            return body.answer(end);
        };
        match Walk::cause_in(words) {
            Some(cause) => {
                body.take_back(end);
                (self.events)
                    .extend((!cause.is_empty()).then(|| Event::StepRefused(cause.to_owned())));
                // A refusal that lasts must not be asked for again and again.
                if cause.is_empty() || !walk.steering.runs.is_empty() {
                    self.walking.told = None;
                }
            }
            None => self.walking = Walking::default(),
        }
    }

    /// Takes the player's row. What is worked out again from it is told back, so that the two end up the same.
    pub(super) fn take_player(&mut self, me: Option<Me>) {
        let state = &mut self.state;
        let world = self.borrowed.as_deref().or(state.world.as_ref());
        if let (Some(me), Some(body), Some(world)) = (&me, &mut state.body, world)
            && body.reconcile(me.walker, world)
        {
            self.walking.told = None;
        }
        state.me = me;
    }

    /// Forgets the ticks that a lost connection leaves unanswered.
    pub(super) fn abandon_walk(&mut self) {
        self.walking = Walking::default();
        if let Some(body) = &mut self.state.body {
            body.take_back(body.steering().end());
        }
    }

    /// Gives the player a body once there is land to stand on, and takes it if they are in no world.
    pub(super) fn embody(&mut self) {
        let me = (self.state.me.as_ref()).filter(|_| self.admission.role > Role::Viewer);
        let Some((me, world)) = me.zip(self.state.world.as_ref()) else {
            return self.state.body = None;
        };
        if self.state.body.is_none() && self.state.is_live() && self.is_loaded(ARRIVAL_RADIUS) {
            let is_new = me.yaw == 0.0 || !me.yaw.is_finite();
            let yaw = if is_new {
                outlook::bearing(world, me.feet)
            } else {
                me.yaw.into()
            };
            // No earlier body's numbers are near these.
            let Ticket(id) = self.line.ticket();
            self.state.body = Some(Prediction::new(
                me.walker,
                yaw,
                id.wrapping_mul(0x9e37_79b9),
            ));
            self.walking.told = None;
            self.events.push(Event::Arrived { is_new });
        }
    }
}
