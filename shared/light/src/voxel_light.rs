//! The light in one voxel.

use std::fmt;

/// The brightest level of either channel.
pub const MAX_LIGHT: u8 = 15;

/// One of the two kinds of light. They never mix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    /// Light from blocks that emit.
    Block,
    /// Light from the sky.
    Sun,
}

impl Channel {
    /// Both channels, from the low nibble of a [`VoxelLight`] to the high.
    pub const fn all() -> [Self; 2] {
        [Self::Block, Self::Sun]
    }
}

/// One byte: sunlight in the high nibble and block light in the low, each 0-15.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct VoxelLight(u8);

impl VoxelLight {
    /// No light at all.
    pub const DARK: Self = Self::new(0, 0);

    /// Full sunlight, and no block light.
    pub const SKY: Self = Self::new(MAX_LIGHT, 0);

    /// The given levels, each capped at 15.
    #[inline]
    pub const fn new(sunlight: u8, block_light: u8) -> Self {
        Self(capped(sunlight) << 4 | capped(block_light))
    }

    /// The light that `byte` encodes.
    #[inline]
    pub const fn from_byte(byte: u8) -> Self {
        Self(byte)
    }

    /// Both levels as one byte.
    #[inline]
    pub const fn to_byte(self) -> u8 {
        self.0
    }

    /// The level of sunlight.
    #[inline]
    pub const fn sunlight(self) -> u8 {
        self.0 >> 4
    }

    /// The level of block light.
    #[inline]
    pub const fn block_light(self) -> u8 {
        self.0 & MAX_LIGHT
    }

    /// The level in `channel`.
    #[inline]
    pub const fn level(self, channel: Channel) -> u8 {
        match channel {
            Channel::Block => self.block_light(),
            Channel::Sun => self.sunlight(),
        }
    }
}

impl fmt::Debug for VoxelLight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sun {}, block {}", self.sunlight(), self.block_light())
    }
}

/// `level`, or 15 if it is more.
pub(crate) const fn capped(level: u8) -> u8 {
    if level < MAX_LIGHT { level } else { MAX_LIGHT }
}
