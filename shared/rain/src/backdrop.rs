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

    /// Whether water at `level` is in contact with the surface.
    #[inline]
    pub fn touches(self, level: Level) -> bool {
        (level.farthest_touched <= self.depth) & (self.depth <= level.nearest_touched)
    }

    /// Whether the surface stands in front of something at `level`.
    #[inline]
    pub fn hides(self, level: Level) -> bool {
        self.depth > level.nearest_behind
    }

    /// Whether rain can reach `level` here.
    #[inline]
    pub fn is_open(self, level: Level) -> bool {
        self.open & level.bucket_bit != 0
    }

    /// Whether rain at `level` can be seen here.
    #[inline]
    pub fn shows(self, level: Level) -> bool {
        self.is_open(level) & !self.hides(level)
    }
}

/// A depth `z` in a scene's terms, worked out once for all the points that it is held against.
#[derive(Clone, Copy, Default)]
#[repr(align(8))]
pub(super) struct Level {
    pub bucket: u8,
    bucket_bit: u8,
    /// The depth byte of the nearest surface that does not hide it.
    nearest_behind: u8,
    /// The depth bytes of the surfaces that it is in contact with.
    farthest_touched: u8,
    nearest_touched: u8,
}

impl Level {
    /// A falling drop's.
    #[inline]
    pub fn in_air(z: f32) -> Self {
        let depth = to_depth(z);
        Self {
            bucket: bucket(z),
            bucket_bit: 1 << bucket(z),
            nearest_behind: (depth as u8).max(SKY_DEPTH),
            farthest_touched: ((depth - CONTACT_RANGE) as u8).max(SKY_DEPTH) + 1,
            nearest_touched: (depth + CONTACT_RANGE).next_down() as u8,
        }
    }

    /// That of water on the ground, which no surface that it touches hides.
    #[inline]
    pub fn on_ground(z: f32) -> Self {
        Self {
            nearest_behind: (to_depth(z) + CONTACT_RANGE - 0.5) as u8,
            ..Self::in_air(z)
        }
    }
}

/// Depth `z` on the scale of the depth byte.
#[inline]
fn to_depth(z: f32) -> f32 {
    (1.0 - z) * f32::from(NEAREST_DEPTH)
}
