//! The other players, gliding between the places that the server reports.

use std::collections::BTreeMap;
use std::f64::consts::{PI, TAU};

use glam::DVec3;
use hexfall_hex::Point;

use crate::{Identity, eased};

/// The time constant, in seconds, with which a figure follows its player. It is about the time
/// between the server's reports, so that a walker does not pause at each.
const FOLLOW_EASING: f64 = 0.22;
/// A move of more cells than this is a teleport.
const LONGEST_GLIDE: f64 = 12.0;

/// Another player.
#[derive(Clone, Debug, PartialEq)]
pub struct RemotePlayer {
    /// Who they are.
    pub id: Identity,
    /// What they are called.
    pub name: String,
    /// Exactly where they stand.
    pub feet: Point,
    /// Radians clockwise from north.
    pub yaw: f64,
}

/// The other players as they are shown.
#[derive(Default)]
pub struct RemotePlayers {
    /// Each of them, where to draw them in this frame.
    pub shown: Vec<RemotePlayer>,
    /// The seconds between their own reports, which in a crowd is longer than between the server's.
    pub(crate) pace: f64,
}

impl RemotePlayers {
    /// Moves the figures toward `others` for `seconds`.
    pub fn follow(&mut self, others: &[RemotePlayer], seconds: f64) {
        let share = eased(seconds, FOLLOW_EASING.max(self.pace));
        let vector = |point: Point| DVec3::new(point.x, point.y, point.z);
        let before = BTreeMap::from_iter(self.shown.iter().map(|shown| (shown.id, shown)));
        let followed = |other: &RemotePlayer| {
            let mut next = other.clone();
            let is_near = |shown: &&RemotePlayer| {
                vector(shown.feet).distance(vector(other.feet)) < LONGEST_GLIDE
            };
            if let Some(shown) = before.get(&other.id).copied().filter(is_near) {
                let DVec3 { x, y, z } = vector(shown.feet).lerp(vector(other.feet), share);
                let shorter_turn = (other.yaw - shown.yaw + PI).rem_euclid(TAU) - PI;
                (next.feet, next.yaw) = (Point { x, y, z }, shown.yaw + shorter_turn * share);
            }
            next
        };
        self.shown = others.iter().map(followed).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(x: f64, yaw: f64) -> [RemotePlayer; 1] {
        [RemotePlayer {
            id: Identity::default(),
            name: "Ana".to_owned(),
            feet: Point { x, y: 0.0, z: 0.0 },
            yaw,
        }]
    }

    #[test]
    fn a_figure_glides_and_turns_the_short_way_but_jumps_on_a_teleport() {
        let half_way = FOLLOW_EASING * 2f64.ln();
        let mut players = RemotePlayers::default();
        players.follow(&at(0.0, 0.2), half_way);
        players.follow(&at(2.0, TAU - 0.2), half_way);
        assert!((players.shown[0].feet.x - 1.0).abs() < 1e-9 && players.shown[0].yaw.abs() < 1e-9);
        players.follow(&at(50.0, 1.0), half_way);
        assert_eq!(players.shown, at(50.0, 1.0));
        players.follow(&[], half_way);
        assert_eq!(players.shown, []);
    }
}
