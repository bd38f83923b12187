//! The player's own movement. It runs the server's controller ahead of the server, and keeps each
//! tick, so that it can go through them again from wherever the server has had the player.

use std::collections::VecDeque;
use std::f64::consts::{FRAC_PI_2, TAU};

use glam::{DVec2, DVec3};
use hexfall_hex::{Point, Ray, VoxelCoordinates};
use hexfall_sim::{Steering, Walker};
use hexfall_world::{Controller, EYE_HEIGHT, Input, Powers, Stance, TICK, WorldError};

use crate::LoadedWorld;
use crate::smoothing::{eased, to_point, to_vector};

/// With so many ticks unanswered the player waits, so that a correction is never long.
const MOST_UNANSWERED: u32 = 24;
/// Far more than any message is late by.
const KEPT_TICKS: usize = 128;
/// A press of jump counts for so many seconds, since one who runs downhill is often in the air.
const JUMP_SECONDS: f64 = 0.15;

/// The eye starts to rise so many ticks before a step up, and never sinks so many voxels into one.
const LOOKAHEAD: usize = 2;
const DEEPEST_WADE: f64 = 1.3;
/// How far a sneaking player's eye is lowered, in voxels.
const CROUCH: f64 = 0.25;
/// Time constants in seconds: of climbing, of hiding a correction, and of looking ahead again.
const CLIMB_EASING: f64 = 0.09;
const CORRECTION_EASING: f64 = 0.08;
const LEVELLING_EASING: f64 = 0.07;
/// A correction of more cells than this is a teleport, and is not smoothed.
const LONGEST_GLIDE: f64 = 8.0;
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
    /// Above 0 it jumps, and below 0 it sneaks. In water and in flight it goes up and down.
    pub rise: f64,
    /// Whether it is a sprint.
    pub sprints: bool,
}

/// The player, a few ticks ahead of the server.
#[derive(Default)]
pub struct Prediction {
    /// A compass bearing, in radians.
    pub yaw: f64,
    /// Radians above the horizon.
    pub pitch: f64,
    /// Radians by which the crosshair lies under their gaze, for a picture whose horizon is off its middle.
    pub dip: f64,
    stance: Stance,
    powers: Powers,
    /// The latest ticks, each with the stance before it.
    ticks: VecDeque<(Stance, Input)>,
    /// The numbers of the next tick, and of the first that the server has yet to answer.
    next: u32,
    answered: u32,
    corrections: u32,
    /// The seconds that have passed of the next tick, and that are left of a press of jump.
    owed: f64,
    jump_left: f64,
    /// How far into the next tick they are shown; how far the eye is from its place on a step, and
    /// what is left to hide of the last correction.
    lead: DVec3,
    lift: f64,
    lag: DVec3,
    is_levelling: bool,
    is_swimming: bool,
    age: f64,
}

impl Prediction {
    /// A player who is as the server has them, faces `yaw`, and numbers their ticks from `first_tick`.
    pub fn new(walker: Walker, yaw: f64, first_tick: u32) -> Self {
        Self {
            yaw,
            stance: walker.stance,
            powers: walker.powers,
            next: first_tick,
            answered: first_tick,
            ..Self::default()
        }
    }

    /// Whether they are in water.
    pub fn is_swimming(&self) -> bool {
        self.is_swimming
    }

    /// What the game has granted them.
    pub fn powers(&self) -> Powers {
        self.powers
    }

    /// Exactly where they are, and how they move.
    pub fn stance(&self) -> Stance {
        self.stance
    }

    /// The voxel of their feet.
    pub fn feet(&self) -> VoxelCoordinates {
        self.stance.feet
    }

    /// How many times the server has had them elsewhere than was predicted.
    pub fn corrections(&self) -> u32 {
        self.corrections
    }

    /// Where the player is shown, east and south.
    pub fn position(&self) -> DVec2 {
        DVec2::new(self.eye().x, self.eye().z)
    }

    /// Where they see from.
    pub fn eye(&self) -> Point {
        let swell = f64::from(self.is_swimming) * SWELL * (self.age * SWELL_RATE).sin();
        let feet = to_vector(self.stance.position()) + self.lead + self.lag;
        to_point(feet).raised(self.lift + EYE_HEIGHT + swell)
    }

    /// The ray along which they look.
    pub fn crosshair(&self) -> Ray {
        Ray::looking(self.eye(), self.yaw, self.pitch - self.dip)
    }

    /// Brings their gaze back to the horizon, over a few frames.
    pub fn look_ahead(&mut self) {
        self.is_levelling = true;
    }

    /// Lives through one frame. With no `world` they only look round, and so they do where its land has yet to come.
    pub fn advance(&mut self, motion: Motion, seconds: f64, world: Option<&LoadedWorld>) {
        self.age += seconds;
        self.look(motion.look, seconds);
        self.lag *= 1.0 - eased(seconds, CORRECTION_EASING);
        if motion.rise > 0.0 {
            self.jump_left = JUMP_SECONDS;
        }
        if world.is_none_or(|world| self.run(motion, seconds, world).is_err()) {
            self.owed = 0.0;
        }
        self.jump_left -= seconds;
    }

    /// The ticks that the server has yet to answer, and where they look now.
    pub(crate) fn steering(&self) -> Steering {
        let unanswered = self
            .ticks
            .range(self.ticks.len() - self.unanswered() as usize..);
        let inputs = Vec::from_iter(unanswered.map(|tick| tick.1));
        // Rounded, so that a player who has all but stopped turning sends nothing.
        let look = [self.yaw, self.pitch].map(|angle| ((angle * 64.0).round() / 64.0) as f32);
        Steering::new(self.answered, &inputs, look)
    }

    /// Hears that the server has taken the ticks before number `end`.
    pub(crate) fn answer(&mut self, end: u32) {
        if self.next.wrapping_sub(end) < self.unanswered() {
            self.answered = end;
        }
    }

    /// Takes back the ticks that have no answer, if the one before number `end` is among them.
    pub(crate) fn take_back(&mut self, end: u32) {
        if self.next.wrapping_sub(end) < self.unanswered() {
            let (stance, _) = self.ticks[self.ticks.len() - self.unanswered() as usize];
            (self.ticks, self.answered) = (VecDeque::new(), self.next);
            self.correct(stance);
        }
    }

    /// Takes the server's word on where they were at one of their ticks, and says whether it had to
    /// go through later ones again.
    pub(crate) fn reconcile(&mut self, walker: Walker, world: &LoadedWorld) -> bool {
        // A number that is none of theirs comes from before they took the player over.
        let since = Some(self.next.wrapping_sub(walker.tick) as usize);
        let since = (since.filter(|&since| since <= self.ticks.len()))
            .unwrap_or(self.unanswered() as usize);
        let first = self.ticks.len() - since;
        let foreseen = self.ticks.get(first).map_or(self.stance, |tick| tick.0);
        if (foreseen, self.powers) == (walker.stance, walker.powers) {
            return false;
        }
        self.powers = walker.powers;
        let (mut controller, mut stance) = (self.controller(world), walker.stance);
        for (before, input) in self.ticks.range_mut(first..) {
            *before = stance;
            // After a teleport the land may have yet to come, and the server then corrects them again.
            let _ = controller.step(&mut stance, *input);
        }
        self.correct(stance);
        since > 0
    }

    fn unanswered(&self) -> u32 {
        self.next.wrapping_sub(self.answered)
    }

    fn controller<'a>(&self, world: &'a LoadedWorld) -> Controller<'a> {
        Controller::new(world.memory().world(), self.powers)
    }

    fn correct(&mut self, stance: Stance) {
        self.corrections += u32::from(stance != self.stance);
        let lag = self.lag + to_vector(self.stance.position()) - to_vector(stance.position());
        self.lag = if lag.length() < LONGEST_GLIDE {
            lag
        } else {
            DVec3::ZERO
        };
        self.stance = stance;
    }

    fn look(&mut self, degrees: DVec2, seconds: f64) {
        self.yaw = (self.yaw + degrees.x.to_radians()).rem_euclid(TAU);
        self.pitch = (self.pitch + degrees.y.to_radians()).clamp(-FRAC_PI_2, FRAC_PI_2);
        self.is_levelling &= self.pitch.abs() > 1e-3 && degrees.y.abs() < 0.5;
        if self.is_levelling {
            self.pitch *= 1.0 - eased(seconds, LEVELLING_EASING);
        }
    }

    fn input(&self, motion: Motion) -> Input {
        let right = DVec2::from_angle(self.yaw);
        let way = (right * motion.walk.x - right.perp() * motion.walk.y).clamp_length_max(1.0);
        let keys = [
            (self.jump_left > 0.0, Input::UP),
            (motion.rise < 0.0, Input::DOWN),
            (motion.sprints, Input::SPRINT),
        ];
        Input {
            way: (way * f64::from(i8::MAX))
                .round()
                .to_array()
                .map(|part| part as i8),
            keys: keys
                .into_iter()
                .map(|(is_held, key)| u8::from(is_held) * key)
                .sum(),
        }
    }

    fn run(&mut self, motion: Motion, seconds: f64, world: &LoadedWorld) -> Result<(), WorldError> {
        let (mut controller, input) = (self.controller(world), self.input(motion));
        self.owed += seconds / TICK.as_secs_f64();
        let (mut after, mut climb) = loop {
            let mut after = self.stance;
            let climbed = controller.step(&mut after, input)?.climbed;
            // A tick that changes nothing is not lived, so one who stands still sends nothing.
            if after == self.stance {
                self.owed = 0.0;
            } else if self.unanswered() == MOST_UNANSWERED {
                self.owed = self.owed.min(1.0);
            } else if self.owed >= 1.0 {
                self.ticks
                    .push_back((std::mem::replace(&mut self.stance, after), input));
                self.ticks
                    .drain(..self.ticks.len().saturating_sub(KEPT_TICKS));
                (self.next, self.owed) = (self.next.wrapping_add(1), self.owed - 1.0);
                self.lift -= climbed;
                continue;
            }
            break (after, climbed);
        };
        let way = to_vector(after.position()) - to_vector(self.stance.position());
        self.lead = (way - DVec3::Y * climb) * self.owed;
        for _ in 0..LOOKAHEAD {
            climb += controller.step(&mut after, input)?.climbed;
        }
        self.is_swimming = controller.is_in_water(&self.stance)?;
        let is_crouching = motion.rise < 0.0 && !self.is_swimming && !self.powers.flies;
        let lift = climb.min(DEEPEST_WADE) - f64::from(is_crouching) * CROUCH;
        self.lift =
            (self.lift + (lift - self.lift) * eased(seconds, CLIMB_EASING)).max(-DEEPEST_WADE);
        Ok(())
    }
}
