//! How one point of a scene stands to rain at some depth.

use super::mark::bucket;
use super::scene::{NEAREST_DEPTH, SKY_DEPTH, ScenePoint};

/// Rain touches a surface whose depth byte differs from its own by less than this.
const CONTACT_RANGE: f32 = 48.0;

/// The part of a point that the rain reads all the time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Backdrop {
    pub depth: u8,
    pub open: u8,
}

impl Backdrop {
    pub const SKY: Self = Self {
        depth: ScenePoint::SKY.depth,
        open: ScenePoint::SKY.open,
    };

    /// Whether there is no surface here.
    #[inline]
    pub fn is_sky(self) -> bool {
        self.depth <= SKY_DEPTH
    }

    /// The surface's depth, from 0 (near) to 1 (far).
    #[inline]
    pub fn z(self) -> f32 {
        1.0 - f32::from(self.depth) / f32::from(NEAREST_DEPTH)
    }

    /// Whether water at depth `z` is in contact with the surface.
    #[inline]
    pub fn touches(self, z: f32) -> bool {
        let (own, other) = (f32::from(self.depth), to_depth(z));
        own > (other - CONTACT_RANGE).max(SKY_DEPTH.into()) && own < other + CONTACT_RANGE
    }

    /// Whether the surface stands in front of something at `level`.
    #[inline]
    pub fn hides(self, level: Level) -> bool {
        self.depth > level.nearest_behind
    }

    /// Whether rain can reach `level` here.
    #[inline]
    pub fn is_open(self, level: Level) -> bool {
        self.open & 1 << level.bucket != 0
    }

    /// Whether rain at `level` can be seen here.
    #[inline]
    pub fn shows(self, level: Level) -> bool {
        self.is_open(level) & !self.hides(level)
    }
}

/// Depth `z` on the scale of the depth byte.
#[inline]
fn to_depth(z: f32) -> f32 {
    (1.0 - z) * f32::from(NEAREST_DEPTH)
}

/// A depth `z` in a scene's terms, worked out once for all the points that it is held against.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub bucket: u8,
    /// The depth byte of the nearest surface that does not hide it.
    nearest_behind: u8,
}

impl Level {
    /// A falling drop's.
    #[inline]
    pub fn in_air(z: f32) -> Self {
        Self {
            bucket: bucket(z),
            nearest_behind: (to_depth(z) as u8).max(SKY_DEPTH),
        }
    }

    /// That of water on the ground, which no surface that it touches hides.
    #[inline]
    pub fn on_ground(z: f32) -> Self {
        Self {
            bucket: bucket(z),
            nearest_behind: (to_depth(z) + CONTACT_RANGE - 0.5) as u8,
        }
    }
}
