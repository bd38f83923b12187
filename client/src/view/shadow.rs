//! The shadows that blocks cast in the sun's or the moon's direct light.

use std::sync::OnceLock;

use glam::{Vec2, Vec3A, Vec3Swizzles, Vec4};
use hexfall_hex::HexCoordinates;
use hexfall_look::math::ramp;
use hexfall_look::prism::VOXEL_RISE;

use super::land::Land;
use super::space::Ray;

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
    source: Vec3A,
    length: f32,
    /// The farthest first.
    obstacles: Vec<Obstacle>,
    /// For each column in the grid of heights, the height above which nothing shades it. They are
    /// worked out four at a time, when a ray first needs one.
    ceilings: Vec<OnceLock<Vec4>>,
}

impl Shadows {
    /// `source` is the way to the light, which is above the horizon.
    pub fn new(land: &Land, source: Vec3A) -> Self {
        /// Two points of two cells are no farther than this from where the centres would put them.
        const SLACK: f32 = 2.0 * VOXEL_RISE;
        let length = (HIGHEST / source.y).min(LONGEST);
        let run = Ray {
            origin: Vec3A::ZERO,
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
            ceilings: (0..land.heights.area() / 4)
                .map(|_| OnceLock::new())
                .collect(),
        }
    }

    /// How much of the direct light reaches a point in the air over `hex`, 0 to 1.
    #[inline]
    pub fn beam(&self, land: &Land, hex: HexCoordinates, point: Vec3A) -> f32 {
        let here = land.heights.index(hex);
        // Most places have nothing tall enough on their sunny side, and need no ray at all.
        if point.y >= self.ceiling(land, here) {
            return 1.0;
        }
        let is_tall = |obstacle: &&Obstacle| {
            land.heights.read(here.wrapping_add(obstacle.stride)) - obstacle.climb > point.y
        };
        self.obstacles
            .iter()
            .find(is_tall)
            .map_or(1.0, |farthest| self.traced(land, point, farthest.beyond))
    }

    #[inline]
    fn ceiling(&self, land: &Land, here: i32) -> f32 {
        let (group, lane) = (here as u32 / 4, here as u32 % 4);
        let highest = || {
            let shaded_up_to = |obstacle: &Obstacle| {
                land.heights.read_four(4 * group as i32 + obstacle.stride) - obstacle.climb
            };
            self.obstacles
                .iter()
                .map(shaded_up_to)
                .fold(Vec4::MIN, Vec4::max)
        };
        let ceilings = self.ceilings.get(group as usize);
        ceilings.map_or(f32::MAX, |ceilings| {
            ceilings.get_or_init(highest)[lane as usize]
        })
    }

    /// Like [`beam`](Self::beam), by following the first `length` of a ray toward the light.
    #[inline(never)]
    pub fn traced(&self, land: &Land, point: Vec3A, length: f32) -> f32 {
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
