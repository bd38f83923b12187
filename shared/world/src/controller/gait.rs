//! How fast and how high a player goes: the rules, and what a game has granted them.

use super::{FASTEST, ONE, TICK, per_tick};
use crate::RulesRow;

/// `rules.speed` counts cells entered, and a straight line enters up to 1.3 for each cell of length.
const WALKING_SHARE: f64 = 0.77;
/// A jump clears the ledge that the rules allow by this many voxels.
const CLEARANCE: f64 = 0.25;

/// The properties of the rules that hold their newer keys, each with the value of one that is absent.
pub(crate) const JUMP_HEIGHT: (&str, f64) = ("hexfall:jump_height", 0.0);
pub(crate) const GRAVITY: (&str, f64) = ("hexfall:gravity", 60.0);
pub(crate) const SPRINT: (&str, f64) = ("hexfall:sprint", 1.0);

/// What a game has granted one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Powers {
    /// Their speed, in hundredths of the rules'.
    pub speed: u16,
    /// Whether gravity leaves them alone.
    pub flies: bool,
}

impl Default for Powers {
    fn default() -> Self {
        Self {
            speed: 100,
            flies: false,
        }
    }
}

/// The rules in the controller's units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    pub walk: i32,
    pub sprint: i32,
    pub jump: i32,
    pub gravity: i32,
    pub step_height: i32,
}

impl RulesRow {
    /// How many voxels a player jumps.
    pub fn jump_height(&self) -> f64 {
        self.number(JUMP_HEIGHT)
    }

    /// In voxels a second, each second.
    pub fn gravity(&self) -> f64 {
        self.number(GRAVITY)
    }

    /// How many times as fast as a walk a sprint is.
    pub fn sprint(&self) -> f64 {
        self.number(SPRINT)
    }

    fn number(&self, (key, absent): (&str, f64)) -> f64 {
        let property = self.properties.iter().find(|property| property.key == key);
        property
            .and_then(|it| it.value.parse().ok())
            .unwrap_or(absent)
    }
}

impl Gait {
    pub fn new(rules: &RulesRow) -> Self {
        let gravity = per_tick(rules.gravity() * TICK.as_secs_f64()).max(2);
        let apex = match rules.jump_height() {
            height if height > 0.0 => height.max(height.floor() + CLEARANCE),
            _ => 0.0,
        };
        let squared = (2.0 * f64::from(gravity) * apex * f64::from(ONE)) as u64;
        Self {
            walk: per_tick(rules.speed * WALKING_SHARE),
            sprint: per_tick(rules.speed * WALKING_SHARE * rules.sprint()),
            jump: squared.isqrt().min(FASTEST as u64) as i32,
            gravity,
            step_height: rules.step_height.min(crate::EDIT_RANGE) as i32,
        }
    }

    pub fn with(self, powers: Powers) -> Self {
        let scaled = |speed: i32| (speed * i32::from(powers.speed) / 100).min(FASTEST);
        Self {
            walk: scaled(self.walk),
            sprint: scaled(self.sprint),
            jump: if powers.speed == 0 { 0 } else { self.jump },
            ..self
        }
    }

    pub fn sneak(self) -> i32 {
        self.walk * 35 / 100
    }

    pub fn swim(self) -> i32 {
        self.walk * 65 / 100
    }

    /// Up or down, in water and in flight.
    pub fn stroke(self) -> i32 {
        self.walk
    }

    pub fn soar(self) -> i32 {
        (self.walk * 2).min(FASTEST)
    }
}
