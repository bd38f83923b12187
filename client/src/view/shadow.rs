//! The shadows that blocks cast in the sun's or the moon's direct light.

use glam::{Vec2, Vec3, Vec3Swizzles};
use hexfall_hex::HexCoordinates;

use super::land::Land;
use super::math::ramp;
use super::space::{Ray, VOXEL_RISE};

/// Shadows are cast from at most this far away, and this far above.
const LONGEST: f32 = 20.0;
const HIGHEST: f32 = 10.0;

/// With less than this share of the light left, a place counts as wholly in shadow.
const FAINTEST_BEAM: f32 = 0.1;

/// A column that some ray toward the light could cross, counted from the ray's own column.
struct Obstacle {
    /// The way to it in the grid of heights.
    stride: i32,
    /// The least that such a ray has climbed when it gets there.
    climb: f32,
    /// The most that such a ray has travelled when it leaves.
    beyond: f32,
}

pub(super) struct Shadows {
    source: Vec3,
    length: f32,
    /// The farthest first.
    obstacles: Vec<Obstacle>,
}

impl Shadows {
    /// `source` is the way to the light, which is above the horizon.
    pub fn new(land: &Land, source: Vec3) -> Self {
        /// Two points of two cells are no farther than this from where the centres would put them.
        const SLACK: f32 = 2.0 * VOXEL_RISE;
        let length = (HIGHEST / source.y).min(LONGEST);
        let run = Ray {
            origin: Vec3::ZERO,
            direction: source,
        }
        .run();
        let heading = source.xz() / run;
        let obstacle = |offset: HexCoordinates| {
            let centre = offset.to_unit_position();
            let centre = Vec2::new(centre.x as f32, centre.z as f32);
            let (ahead, aside) = (centre.dot(heading), centre.perp_dot(heading));
            let (nearest, beyond) = ((ahead - SLACK).max(0.0) / run, (ahead + SLACK) / run);
            let is_in_the_way = ahead > -VOXEL_RISE && aside.abs() < SLACK && nearest < length;
            is_in_the_way.then_some(Obstacle {
                stride: land.heights.stride(offset),
                climb: nearest * source.y,
                beyond: beyond.min(length),
            })
        };
        let mut obstacles: Vec<_> = HexCoordinates::ORIGIN
            .within((length * run * 1.2) as u16 + 3)
            .filter_map(obstacle)
            .collect();
        obstacles.sort_by(|a, b| b.beyond.total_cmp(&a.beyond));
        Self {
            source,
            length,
            obstacles,
        }
    }

    /// How much of the direct light reaches a point in the air over `hex`, 0 to 1.
    pub fn beam(&self, land: &Land, hex: HexCoordinates, point: Vec3) -> f32 {
        let here = land.heights.index(hex);
        // Most places have nothing tall enough on their sunny side, and need no ray at all.
        let is_tall = |obstacle: &&Obstacle| {
            land.heights.read(here.wrapping_add(obstacle.stride)) > point.y + obstacle.climb
        };
        self.obstacles
            .iter()
            .find(is_tall)
            .map_or(1.0, |farthest| self.traced(land, point, farthest.beyond))
    }

    /// The same, by following the first `length` of a ray toward the light.
    pub fn traced(&self, land: &Land, point: Vec3, length: f32) -> f32 {
        let mut passed = 1.0;
        land.trace(
            &Ray {
                origin: point,
                direction: self.source,
            },
            length.min(self.length),
            |at| {
                // A shadow pales toward its limit, so that it has no false edge there.
                let strength = at.material.bulk * ramp(self.length, self.length * 0.6, at.enter);
                let thickness = if at.material.is_opaque {
                    1.0
                } else {
                    ramp(0.0, 0.4, at.exit - at.enter)
                };
                passed *= 1.0 - strength * thickness;
                (passed < FAINTEST_BEAM).then_some(())
            },
        );
        ramp(FAINTEST_BEAM, 1.0, passed)
    }
}
