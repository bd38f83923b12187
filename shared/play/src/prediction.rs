//! The player's own movement: it shows at once, is told to the server, and yields if refused.

use std::cell::RefCell;
use std::f64::consts::{FRAC_PI_2, TAU};

use glam::DVec2;
use hexfall_hex::{Point, Ray, VoxelCoordinates};
use hexfall_sim::{Command, Pose};
use hexfall_world::{EYE_HEIGHT, World};

use crate::LoadedWorld;
use crate::walker::{Walker, eased};

/// The rules limit cells entered, and a straight line enters about 1.27 for each cell of length.
const WALKING_SHARE: f64 = 0.77;
const SWIMMING_SHARE: f64 = 0.5;
/// Steps that can be saved up. The server allows more, which leaves room for a jittery network.
const STEP_BURST: f64 = 3.0;
/// With this many steps unanswered the player waits, so that a correction is never long.
const MOST_STEPS_UNDER_WAY: usize = 7;
/// The least time between poses, in seconds. Others hear of them little more often than that.
const POSE_INTERVAL: f64 = 0.25;
/// For this many seconds after a step, the player is taken to be walking on.
const STRIDE: f64 = 0.5;
/// A walker's steps say where they are, so they send a pose only on turning this many radians.
const NOTABLE_TURN: f64 = 0.3;
const LEVELLING_EASING: f64 = 0.07;
/// A swimmer rides this many voxels up and down, this many radians a second.
const SWELL: f64 = 0.06;
const SWELL_RATE: f64 = 2.2;

/// How the player wants to move during one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Motion {
    /// To the right and forward, as a share of full speed.
    pub walk: DVec2,
    /// To the right and up, in degrees.
    pub look: DVec2,
}

/// What the server has said that bears on a player's movement.
#[derive(Clone, Copy)]
pub struct Authority<'a> {
    /// The world that they are in.
    pub world: Option<&'a LoadedWorld>,
    /// Where it has them.
    pub feet: Option<VoxelCoordinates>,
    /// Whether commands would be heard.
    pub is_live: bool,
    /// Steps that have no answer yet.
    pub steps_under_way: usize,
    /// Whether it has refused anything since the last frame.
    pub was_refused: bool,
}

/// The player, a few steps ahead of the server.
pub struct Prediction {
    walker: Walker,
    /// A compass bearing, in radians.
    pub yaw: f64,
    /// Radians above the horizon.
    pub pitch: f64,
    /// Radians by which the crosshair lies under their gaze, for a picture whose horizon is off its middle.
    pub dip: f64,
    is_levelling: bool,
    is_swimming: bool,
    steps_saved: f64,
    /// A refusal while steps were under way: no more go until all of them are answered.
    is_in_doubt: bool,
    sent_pose: Option<Pose>,
    since_pose: f64,
    since_step: f64,
    age: f64,
}

impl Prediction {
    /// A player who stands still at `feet`, facing `yaw`.
    pub fn new(feet: VoxelCoordinates, yaw: f64) -> Self {
        Self {
            walker: Walker::new(feet),
            yaw,
            pitch: 0.0,
            dip: 0.0,
            is_levelling: false,
            is_swimming: false,
            steps_saved: STEP_BURST,
            is_in_doubt: false,
            sent_pose: None,
            since_pose: 0.0,
            since_step: 0.0,
            age: 0.0,
        }
    }

    /// Whether they are in water.
    pub fn is_swimming(&self) -> bool {
        self.is_swimming
    }

    /// The voxel of their feet.
    pub fn feet(&self) -> VoxelCoordinates {
        self.walker.feet()
    }

    /// Where the player is shown, east and south.
    pub fn position(&self) -> DVec2 {
        self.walker.shown().0
    }

    /// Where they see from.
    pub fn eye(&self) -> Point {
        let (position, height) = self.walker.shown();
        let swell = if self.is_swimming {
            SWELL * (self.age * SWELL_RATE).sin()
        } else {
            0.0
        };
        Point {
            x: position.x,
            y: height + EYE_HEIGHT + swell,
            z: position.y,
        }
    }

    /// The ray along which they look.
    pub fn crosshair(&self) -> Ray {
        Ray::looking(self.eye(), self.yaw, self.pitch - self.dip)
    }

    /// Brings their gaze back to the horizon, over a few frames.
    pub fn look_ahead(&mut self) {
        self.is_levelling = true;
    }

    /// Lives through one frame, and returns what the server must be told.
    pub fn advance(&mut self, motion: Motion, seconds: f64, server: Authority) -> Vec<Command> {
        self.age += seconds;
        self.look(motion.look, seconds);
        self.reconcile(server);
        let Some(world) = server.world else {
            return Vec::new();
        };
        let steps = self.walk(motion.walk, seconds, server, world);
        self.since_pose += seconds;
        self.since_step += seconds;
        if !steps.is_empty() {
            self.since_step = 0.0;
            // A step puts the player in the middle of their cell.
            if let Some(sent) = &mut self.sent_pose {
                (sent.offset_x, sent.offset_z) = (0.0, 0.0);
            }
        }
        let pose = (server.is_live && self.is_pose_due()).then(|| self.pose());
        if pose.is_some() {
            (self.sent_pose, self.since_pose) = (pose, 0.0);
        }
        let steps = steps.into_iter().map(Command::Move);
        steps.chain(pose.map(Command::SetPose)).collect()
    }

    /// Swims one voxel up or down, if the rules allow it.
    pub fn swim(&mut self, rise: i32, server: Authority) -> Option<Command> {
        let from = self.feet();
        let to = VoxelCoordinates {
            y: from.y + rise,
            ..from
        };
        let feet = server.world?.memory().world().check_move(from, to).ok()?;
        (feet != from && self.steps_allowed(server) > 0).then(|| {
            self.steps_saved -= 1.0;
            self.walker.correct(feet);
            Command::Move(feet)
        })
    }

    fn look(&mut self, degrees: DVec2, seconds: f64) {
        self.yaw = (self.yaw + degrees.x.to_radians()).rem_euclid(TAU);
        self.pitch = (self.pitch + degrees.y.to_radians()).clamp(-FRAC_PI_2, FRAC_PI_2);
        self.is_levelling &= self.pitch.abs() > 1e-3 && degrees.y.abs() < 0.5;
        if self.is_levelling {
            self.pitch *= 1.0 - eased(seconds, LEVELLING_EASING);
        }
    }

    /// Once every step is answered the server's word is final. That one rule covers a refused
    /// step, a fall when the ground is dug away, a teleport and a restarted server.
    fn reconcile(&mut self, server: Authority) {
        self.is_in_doubt = server.steps_under_way > 0 && (self.is_in_doubt || server.was_refused);
        if let Some(feet) = server
            .feet
            .filter(|&feet| server.steps_under_way == 0 && feet != self.feet())
        {
            self.walker.correct(feet);
        }
    }

    fn walk(
        &mut self,
        walk: DVec2,
        seconds: f64,
        server: Authority,
        world: &LoadedWorld,
    ) -> Vec<VoxelCoordinates> {
        let speed = world.catalog().rules().speed;
        self.steps_saved = (self.steps_saved + speed * seconds).min(STEP_BURST);
        let voxels: RefCell<World> = RefCell::new(world.memory().world());
        self.is_swimming = voxels.borrow_mut().is_water(self.feet()) == Ok(true);

        let right = DVec2::from_angle(self.yaw);
        let share = if self.is_swimming {
            SWIMMING_SHARE
        } else {
            WALKING_SHARE
        };
        let wish = (right * walk.x - right.perp() * walk.y) * speed * share;
        let rule = |from, direction| voxels.borrow_mut().step(from, direction).ok();
        let steps = self
            .walker
            .advance(wish, seconds, self.steps_allowed(server), &rule);
        self.steps_saved -= steps.len() as f64;
        steps
    }

    fn steps_allowed(&self, server: Authority) -> usize {
        if !server.is_live || self.is_in_doubt {
            return 0;
        }
        (self.steps_saved as usize).min(MOST_STEPS_UNDER_WAY.saturating_sub(server.steps_under_way))
    }

    fn is_pose_due(&self) -> bool {
        let is_outdated = |sent: Pose| match self.since_step < STRIDE {
            true => (self.yaw - f64::from(sent.yaw)).cos() < NOTABLE_TURN.cos(),
            false => sent != self.pose(),
        };
        self.since_pose >= POSE_INTERVAL && self.sent_pose.is_none_or(is_outdated)
    }

    /// Rounded, so that a player who has all but stopped sends nothing.
    fn pose(&self) -> Pose {
        let rounded = |value: f64| ((value * 64.0).round() / 64.0) as f32;
        Pose {
            offset_x: rounded(self.walker.offset().x),
            offset_z: rounded(self.walker.offset().y),
            yaw: rounded(self.yaw),
            pitch: rounded(self.pitch),
        }
    }
}
