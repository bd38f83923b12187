//! Smooth walking on a world whose rules know only whole cells.
//!
//! The player slides freely, and each time their centre enters another cell the shared step rule
//! says where their feet land. Those steps are what the server is told.

use glam::DVec2;
use hexfall_hex::{HexCoordinates, HexDirection, VoxelCoordinates, WorldPosition};

/// How near the player comes to the centre of a cell that they cannot enter, with neighbours 1
/// apart. Its corners reach 0.58. Treating it as round lets the player slip past them.
const CLEARANCE: f64 = 0.72;
/// The longest move between two tests for collision.
const LONGEST_STRIDE: f64 = 0.1;
/// Below this many cells a second, the player stands.
const STILL: f64 = 0.01;

/// Time constants in seconds: of reaching full speed, of climbing, and of hiding a correction.
const SPEED_EASING: f64 = 0.07;
const CLIMB_EASING: f64 = 0.11;
const CORRECTION_EASING: f64 = 0.08;
/// The eye starts to rise this many cells before a step up, and never sinks this far into one.
const CLIMB_LOOKAHEAD: f64 = 0.55;
const DEEPEST_WADE: f64 = 1.3;
/// In voxels a second, each second.
const GRAVITY: f64 = 45.0;
/// A correction of more cells than this is a teleport, and is not smoothed.
const LONGEST_GLIDE: f64 = 8.0;

/// Where feet land after a step in a direction, or `None` if the way is barred.
pub(crate) trait StepRule:
    Fn(VoxelCoordinates, HexDirection) -> Option<VoxelCoordinates>
{
}
impl<F: Fn(VoxelCoordinates, HexDirection) -> Option<VoxelCoordinates>> StepRule for F {}

/// The player's body, as predicted.
#[derive(Clone, Debug)]
pub(crate) struct Walker {
    feet: VoxelCoordinates,
    /// East and south, always within the cell of `feet`.
    position: DVec2,
    velocity: DVec2,
    /// The height of the feet as shown, which trails `feet.y`.
    height: f64,
    fall_speed: f64,
    /// What is left to hide of the last correction.
    lag: DVec2,
}

impl Walker {
    /// Stands still in the middle of a cell.
    pub(crate) fn new(feet: VoxelCoordinates) -> Self {
        Self {
            feet,
            position: centre_of(feet.to_hex()),
            velocity: DVec2::ZERO,
            height: f64::from(feet.y),
            fall_speed: 0.0,
            lag: DVec2::ZERO,
        }
    }

    /// The voxel that the rules have the feet in.
    pub(crate) fn feet(&self) -> VoxelCoordinates {
        self.feet
    }

    /// Where to show the feet: east and south, then height.
    pub(crate) fn shown(&self) -> (DVec2, f64) {
        (self.position + self.lag, self.height)
    }

    /// How far the player is from the middle of their cell.
    pub(crate) fn offset(&self) -> DVec2 {
        self.position - centre_of(self.feet.to_hex())
    }

    /// Moves to where the server says the feet are.
    pub(crate) fn correct(&mut self, feet: VoxelCoordinates) {
        let centre = centre_of(feet.to_hex());
        let jump = self.shown().0 - centre;
        if jump.length() > LONGEST_GLIDE {
            *self = Self::new(feet);
        } else if feet.to_hex() != self.feet.to_hex() {
            (self.position, self.lag, self.velocity) = (centre, jump, DVec2::ZERO);
        }
        self.feet = feet;
    }

    /// Walks toward the velocity `wish` for `seconds`, and returns the steps taken, which are at
    /// most `allowed`.
    pub(crate) fn advance(
        &mut self,
        wish: DVec2,
        seconds: f64,
        allowed: usize,
        rule: &impl StepRule,
    ) -> Vec<VoxelCoordinates> {
        self.velocity = self.velocity.lerp(wish, eased(seconds, SPEED_EASING));
        self.lag *= 1.0 - eased(seconds, CORRECTION_EASING);
        let travel = self.velocity * seconds;
        let strides = (travel.length() / LONGEST_STRIDE).ceil().max(1.0);
        // One who stands between walls could otherwise be pushed from cell to cell for ever.
        let allowed = if self.velocity.length() < STILL {
            0
        } else {
            allowed
        };
        let mut steps = Vec::new();
        for _ in 0..strides as usize {
            let next = self.kept_clear(self.position + travel / strides, rule);
            if cell_at(next) == self.feet.to_hex() {
                self.position = next;
            } else if let Some(feet) = self.landing(next, rule).filter(|_| steps.len() < allowed) {
                (self.position, self.feet) = (next, feet);
                steps.push(feet);
            }
        }
        self.follow_ground(seconds, rule);
        steps
    }

    /// Pushes `point` away from the barred cells round the feet.
    fn kept_clear(&self, mut point: DVec2, rule: &impl StepRule) -> DVec2 {
        for direction in HexDirection::all() {
            let away = point - centre_of(self.feet.to_hex().neighbor(direction));
            let overlap = CLEARANCE - away.length();
            if overlap > 0.0 && rule(self.feet, direction).is_none() {
                point += away.normalize_or_zero() * overlap.min(LONGEST_STRIDE);
            }
        }
        point
    }

    /// Where the feet would land in the neighbouring cell that holds `point`.
    fn landing(&self, point: DVec2, rule: &impl StepRule) -> Option<VoxelCoordinates> {
        rule(self.feet, self.feet.to_hex().direction_to(cell_at(point))?)
    }

    /// Eases the shown height up a climb, and lets it fall from an edge.
    fn follow_ground(&mut self, seconds: f64, rule: &impl StepRule) {
        let ahead =
            self.position + (self.velocity * CLIMB_EASING * 2.0).clamp_length_max(CLIMB_LOOKAHEAD);
        let next_y = self.landing(ahead, rule).map_or(self.feet.y, |feet| feet.y);
        let ground = f64::from(next_y.max(self.feet.y));
        if self.height > ground {
            self.fall_speed += GRAVITY * seconds;
            self.height = (self.height - self.fall_speed * seconds).max(ground);
        } else {
            self.fall_speed = 0.0;
            self.height += (ground - self.height) * eased(seconds, CLIMB_EASING);
            self.height = self.height.max(f64::from(self.feet.y) - DEEPEST_WADE);
        }
    }
}

/// The share of a gap that closes in `seconds`, at any frame rate.
pub fn eased(seconds: f64, time_constant: f64) -> f64 {
    1.0 - (-seconds / time_constant).exp()
}

/// The middle of a cell, east and south, with neighbours 1 apart.
pub(crate) fn centre_of(hex: HexCoordinates) -> DVec2 {
    let position = hex.to_unit_position();
    DVec2::new(position.x, position.z)
}

/// The cell that holds a point.
pub fn cell_at(point: DVec2) -> HexCoordinates {
    HexCoordinates::from_unit_position(WorldPosition::new(point.x, point.y))
}

#[cfg(test)]
mod tests;
