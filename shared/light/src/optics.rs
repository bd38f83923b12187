//! What a voxel does to light.

use crate::voxel_light::capped;

/// How much a voxel dims the light that enters it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Opacity {
    /// Entering costs one level, and full sunlight falls through.
    Clear,
    /// Entering costs two levels.
    Translucent,
    /// Nothing enters.
    Opaque,
}

/// All that light needs to know of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Optics {
    opacity: Opacity,
    emission: u8,
}

impl Optics {
    /// Clear, and emits nothing.
    pub const AIR: Self = Self::new(Opacity::Clear, 0);

    /// Opaque, and emits nothing.
    pub const ROCK: Self = Self::new(Opacity::Opaque, 0);

    /// A block that emits `emission`, capped at 15. An opaque block may emit too.
    pub const fn new(opacity: Opacity, emission: u8) -> Self {
        let emission = capped(emission);
        Self { opacity, emission }
    }

    /// How much the block dims light.
    pub const fn opacity(self) -> Opacity {
        self.opacity
    }

    /// The level of block light that it emits.
    pub const fn emission(self) -> u8 {
        self.emission
    }
}
