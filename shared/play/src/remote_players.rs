//! The other players, gliding between the places that the server reports.
//!
//! A jump is over in two or three reports. So each is played from its start, along the arc that the
//! first of them belongs to.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use hexfall_hex::Point;

use crate::smoothing::{eased, to_point, to_vector};
use crate::{Identity, LoadedWorld};

/// The time constant, in seconds, with which a figure follows its player. It is about the time
/// between the server's reports, so that a walker does not pause at each.
const FOLLOW_EASING: f64 = 0.22;
/// A move of more cells than this is a teleport.
const LONGEST_GLIDE: f64 = 12.0;
/// An arc that ends less than this many voxels above a figure is no jump.
const LEAST_JUMP: f64 = 0.3;

/// Another player.
#[derive(Clone, Debug, PartialEq)]
pub struct RemotePlayer {
    /// Who they are.
    pub id: Identity,
    /// What they are called.
    pub name: String,
    /// The item or the block in their hand.
    pub held: Option<String>,
    /// Exactly where their feet are.
    pub feet: Point,
    /// Radians clockwise from north.
    pub yaw: f64,
    /// While they are in the air, how fast they rise, in voxels a second.
    pub rise: Option<f64>,
}

/// The other players as they are shown.
#[derive(Default)]
pub struct RemotePlayers {
    /// Each of them, where to draw them in this frame.
    pub shown: Vec<RemotePlayer>,
    /// The seconds between their own reports, which in a crowd is longer than between the server's.
    pub(crate) pace: f64,
    /// For each, the rise in their last report, and the top of a jump that has yet to be played.
    arcs: BTreeMap<Identity, (Option<f64>, Option<f64>)>,
}

impl RemotePlayers {
    /// Moves the figures toward `others` for `seconds`.
    pub fn follow(&mut self, others: &[RemotePlayer], world: &LoadedWorld, seconds: f64) {
        let (share, gravity) = (
            eased(seconds, FOLLOW_EASING.max(self.pace)),
            world.catalog().rules().gravity(),
        );
        let before = BTreeMap::from_iter(self.shown.iter().map(|shown| (shown.id, shown)));
        let (mut voxels, arcs) = (world.memory().world(), std::mem::take(&mut self.arcs));
        let followed = |other: &RemotePlayer| {
            let is_near = |shown: &&RemotePlayer| {
                (shown.feet.x - other.feet.x).hypot(shown.feet.z - other.feet.z) < LONGEST_GLIDE
                    && (shown.rise.or(other.rise).is_some()
                        || (shown.feet.y - other.feet.y).abs() < LONGEST_GLIDE)
            };
            let Some(shown) = before.get(&other.id).copied().filter(is_near) else {
                return other.clone();
            };
            let (last, mut top) = arcs.get(&other.id).copied().unwrap_or_default();
            if let Some(rise) = other
                .rise
                .filter(|&rise| last.is_none_or(|last| rise > last))
            {
                let apex = other.feet.y + rise * rise / (2.0 * gravity);
                let mut above = (0..).map(|up| other.feet.raised(up.into()).voxel());
                let stop =
                    above.find(|&at| f64::from(at.y) > apex || voxels.fits(at.above()) != Ok(true));
                top = stop.map(|at| apex.min(at.y.into()));
            }
            let rest = other
                .rise
                .and_then(|_| voxels.settle(other.feet.voxel()).ok());
            let floor = rest.map_or(other.feet.y, |feet| feet.y.into());
            let mut rise = shown.rise;
            if rise.is_none() {
                let height = top.take().map(|top| top - shown.feet.y);
                rise = height
                    .map(|height| (2.0 * gravity * height * f64::from(height > LEAST_JUMP)).sqrt());
            }
            self.arcs.insert(other.id, (other.rise, top));

            let mut feet = to_vector(shown.feet).lerp(to_vector(other.feet).with_y(floor), share);
            if let Some(speed) = rise {
                let y = shown.feet.y + (speed - gravity * seconds / 2.0) * seconds;
                rise = Some(speed - gravity * seconds).filter(|&speed| speed > 0.0 || y > floor);
                feet.y = if rise.is_some() {
                    y
                } else {
                    floor.min(shown.feet.y)
                };
            }
            let shorter_turn = (other.yaw - shown.yaw + PI).rem_euclid(TAU) - PI;
            RemotePlayer {
                feet: to_point(feet),
                yaw: shown.yaw + shorter_turn * share,
                rise,
                ..other.clone()
            }
        };
        self.shown = others.iter().map(followed).collect();
    }
}
