//! The player's body: its arrival, and the calls that tell the server where it goes.

use std::f64::consts::TAU;
use std::time::Duration;

use hexfall_hex::{Point, Ray, VoxelCoordinates};
use hexfall_sim::{Command, MAX_STEPS_PER_WALK, Pose};
use hexfall_wire::Request;
use hexfall_world::EYE_HEIGHT;

use super::Session;
use super::admission::Role;
use super::messages::Event;
use crate::{Authority, LoadedWorld, Motion, Prediction, pick};

/// The player has a body once this many chunks on each side of theirs are here.
const ARRIVAL_RADIUS: u32 = 1;
/// A longer frame, as after a hidden tab, counts as this many seconds.
const LONGEST_FRAME: f64 = 0.5;
/// The least time between two strokes up or down.
const STROKE: Duration = Duration::from_millis(180);

#[derive(Default)]
pub(super) struct Walking {
    /// What waits for the next call, and when the last was made.
    steps: Vec<VoxelCoordinates>,
    pose: Option<Pose>,
    sent_at: Duration,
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
        let sent = self.line.under_way.values().map(|request| match request {
            Request::Walk(steps, _) => steps.len(),
            _ => 0,
        });
        let (is_live, state) = (self.state.is_live(), &mut self.state);
        let server = Authority {
            world: self.borrowed.as_deref().or(state.world.as_ref()),
            feet: state.me.as_ref().map(|me| me.feet),
            is_live,
            steps_under_way: sent.sum::<usize>() + self.walking.steps.len(),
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
            self.line.call(Request::Walk(steps, pose));
        }
    }

    /// Hears that a walk of these `steps` is refused. A pose that is lost is made good by the next.
    pub(super) fn take_back_walk(&mut self, steps: &[VoxelCoordinates], words: String) {
        if !steps.is_empty() {
            self.walking.was_refused = true;
            self.walking.steps.clear();
            if !Request::is_correction(&words) {
                self.events.push(Event::StepRefused(words));
            }
        }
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
            self.walking = Walking::default();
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
