//! The player's body: its arrival, and the calls that tell the server where it goes.

use std::f64::consts::TAU;
use std::time::Duration;

use hexfall_hex::{Point, Ray, VoxelCoordinates};
use hexfall_sim::{Command, MAX_STEPS_PER_WALK, Pose};
use hexfall_wire::{Request, Walk};
use hexfall_world::EYE_HEIGHT;

use super::Session;
use super::admission::Role;
use super::messages::{Event, Ticket};
use crate::{Authority, LoadedWorld, Me, Motion, Prediction, pick};

/// The player has a body once this many chunks on each side of theirs are here.
const ARRIVAL_RADIUS: u32 = 1;
/// A longer frame, as after a hidden tab, counts as this many seconds.
const LONGEST_FRAME: f64 = 0.5;
/// The least time between two strokes up or down.
const STROKE: Duration = Duration::from_millis(180);
/// A walk whose serial is further back than this is another session's.
const OLDEST_WALK: u32 = 1 << 16;

#[derive(Default)]
pub(super) struct Walking {
    /// What waits for the next call, and when the last was made.
    steps: Vec<VoxelCoordinates>,
    pose: Option<Pose>,
    sent_at: Duration,
    /// The latest walk whose end is known.
    ended: Option<u32>,
    /// Whether steps have been sent since it last asked where the player is.
    has_stepped: bool,
    was_refused: bool,
    next_stroke: Duration,
}

impl Session {
    /// Lives through a frame of `seconds`, in which the player wants to move so.
    pub fn walk(&mut self, motion: Motion, seconds: f64) {
        let seconds = seconds.clamp(0.0, LONGEST_FRAME);
        self.move_body(|body, server| body.advance(motion, seconds, server));
        self.walking.was_refused = false;
        self.go_on_working();
    }

    /// Swims one voxel up, or with -1 down, if the rules allow it.
    pub fn swim(&mut self, rise: i32) {
        if self.now >= self.walking.next_stroke {
            self.walking.next_stroke = self.now + STROKE;
            self.move_body(|body, server| Vec::from_iter(body.swim(rise, server)));
        }
    }

    /// The player's body, to turn.
    pub fn body_mut(&mut self) -> Option<&mut Prediction> {
        self.state.body.as_mut()
    }

    /// The least time between the calls that tell of anybody's walking.
    pub(super) fn pace(&self) -> Duration {
        Duration::from_millis(self.state.me.as_ref().map_or(0, |me| me.pace.into()))
    }

    fn move_body(&mut self, moving: impl FnOnce(&mut Prediction, Authority) -> Vec<Command>) {
        let steps_under_way = self.steps_unanswered() + self.walking.steps.len();
        let (is_live, state) = (self.state.is_live(), &mut self.state);
        let server = Authority {
            world: self.borrowed.as_deref().or(state.world.as_ref()),
            feet: state.me.as_ref().filter(|_| is_live).map(|me| me.feet),
            is_live,
            steps_under_way,
            was_refused: self.walking.was_refused,
        };
        let commands = state.body.as_mut().map(|body| moving(body, server));
        for command in commands.into_iter().flatten() {
            match command {
                Command::Move(to) => self.hold_step(to),
                Command::SetPose(pose) => self.walking.pose = Some(pose),
                _ => {}
            }
        }
        if self.now >= self.walking.sent_at + self.pace() {
            self.send_walk();
        }
    }

    fn steps_unanswered(&self) -> usize {
        let steps = self.line.under_way.values().map(|request| match request {
            Request::Walk(walk) => walk.steps.len(),
            _ => 0,
        });
        steps.sum()
    }

    fn hold_step(&mut self, to: VoxelCoordinates) {
        // A step puts the player in the middle of their cell.
        if let Some(pose) = &mut self.walking.pose {
            (pose.offset_x, pose.offset_z) = (0.0, 0.0);
        }
        self.walking.steps.push(to);
        if self.walking.steps.len() == MAX_STEPS_PER_WALK {
            self.send_walk();
        }
    }

    /// Sends whatever steps and pose have been held back.
    pub(super) fn send_walk(&mut self) {
        let (steps, pose) = (
            std::mem::take(&mut self.walking.steps),
            self.walking.pose.take(),
        );
        if self.state.is_live() && (!steps.is_empty() || pose.is_some()) {
            self.walking.sent_at = self.now;
            self.walking.has_stepped |= !steps.is_empty();
            let pace = self.pace().as_millis() as u16;
            self.line.call(Request::Walk(Walk { steps, pose, pace }));
        }
    }

    /// Takes the answer to a walk of these `steps`. A pose that is lost is made good by the next.
    pub(super) fn end_walk(
        &mut self,
        Ticket(walk): Ticket,
        steps: &[VoxelCoordinates],
        refusal: Option<String>,
    ) {
        match (steps.last(), refusal) {
            (Some(&feet), None) if self.walking.ended != Some(walk) && self.is_latest(walk) => {
                self.walking.ended = Some(walk);
                self.state.me.iter_mut().for_each(|me| me.feet = feet);
            }
            (Some(_), Some(words)) => {
                self.walking.was_refused = true;
                self.walking.steps.clear();
                if !Request::is_correction(&words) {
                    self.events.push(Event::StepRefused(words));
                }
            }
            _ => {}
        }
    }

    /// Takes the player's row, which may have overtaken the answers to walks, or they it.
    pub(super) fn take_player(&mut self, mut me: Option<Me>) {
        let walk = me.as_ref().and_then(|me| me.walk);
        match walk.filter(|&walk| self.line.age_of(walk) < OLDEST_WALK) {
            Some(walk) if self.is_latest(walk) => self.walking.ended = Some(walk),
            Some(_) => {
                (me.iter_mut().zip(&self.state.me)).for_each(|(me, known)| me.feet = known.feet);
            }
            // Something else has moved them, before or after their steps. Only the server knows which.
            None if std::mem::take(&mut self.walking.has_stepped)
                || self.steps_unanswered() > 0 =>
            {
                self.line.call(Request::Walk(Walk::default()));
            }
            None => {}
        }
        self.state.me = me;
    }

    fn is_latest(&self, walk: u32) -> bool {
        (self.walking.ended).is_none_or(|ended| self.line.age_of(walk) <= self.line.age_of(ended))
    }

    /// Gives the player a body once there is land to stand on, and takes it if they are in no world.
    pub(super) fn embody(&mut self) {
        let me = self
            .state
            .me
            .as_ref()
            .filter(|_| self.admission.role > Role::Viewer);
        let Some((me, world)) = me.zip(self.state.world.as_ref()) else {
            return self.state.body = None;
        };
        if self.state.body.is_none() && self.state.is_live() && self.is_loaded(ARRIVAL_RADIUS) {
            let is_new = me.yaw == 0.0 || !me.yaw.is_finite();
            let yaw = if is_new {
                openest(world, me.feet)
            } else {
                me.yaw.into()
            };
            (self.walking.steps, self.walking.pose) = Default::default();
            self.state.body = Some(Prediction::new(me.feet, yaw));
            self.events.push(Event::Arrived { is_new });
        }
    }
}

/// The bearing in which a player at `feet` sees furthest.
fn openest(world: &LoadedWorld, feet: VoxelCoordinates) -> f64 {
    const RANGE: f64 = 30.0;
    let eye = Point::on_floor_of(feet).raised(EYE_HEIGHT);
    let sight = |&yaw: &f64| {
        let along = |turn| {
            pick(world, Ray::looking(eye, yaw + turn, 0.0), RANGE).map_or(RANGE, |hit| hit.distance)
                as u32
        };
        [-0.4, -0.2, 0.0, 0.2, 0.4].map(along).iter().sum::<u32>()
    };
    let bearings = (0..24).map(|step| f64::from(step) * TAU / 24.0);
    bearings.max_by_key(sight).unwrap_or_default()
}
