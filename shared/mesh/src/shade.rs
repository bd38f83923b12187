//! Smooth light and corner shading: the mean of the voxels that meet at a corner.

use std::ops::Add;

use hexfall_light::{MAX_LIGHT, VoxelLight};
use hexfall_look::material::Material;
use hexfall_look::math::floor;

use crate::Vertex;

/// The bulk of an opaque voxel. That of four fits a byte.
const FULL_BULK: u8 = 60;

/// What up to four voxels add up to, a byte each: sunlight, block light, how many are lit, and
/// bulk. Opaque ones give no light, and only darken the corner.
#[derive(Clone, Copy)]
pub(crate) struct Shade(u32);

impl Add for Shade {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Shade {
    /// A voxel that is not loaded.
    pub const NOTHING: Self = Self(0);
    pub const ROCK: Self = Self::from_bytes([0, 0, 0, FULL_BULK]);
    pub const SKY: Self = Self::from_bytes([MAX_LIGHT, 0, 1, 0]);

    #[inline]
    pub fn of(material: &Material, light: VoxelLight) -> Self {
        let bulk = floor(material.bulk * f32::from(FULL_BULK) + 0.5) as u8;
        Self::from_bytes(match material.is_opaque {
            true => [0, 0, 0, bulk],
            false => [light.sunlight(), light.block_light(), 1, bulk],
        })
    }

    /// The four voxels at a corner of a side: `front` is before the face, and `beside` shares its
    /// edge. Each comes with the one above or below it.
    #[inline]
    pub fn of_side(front: [Self; 2], beside: [Self; 2]) -> Self {
        // Light from a diagonal voxel that is sealed off must not leak through the corner.
        let [_, _, lit, _] = (beside[0] + front[1]).0.to_le_bytes();
        let diagonal = if lit == 0 { Self::ROCK } else { beside[1] };
        // Hex walls are never straight, so a block beside makes less of a corner.
        let [sunlight, block_light, lit, bulk] = beside[0].0.to_le_bytes();
        front[0] + front[1] + Self::from_bytes([sunlight, block_light, lit, bulk / 2]) + diagonal
    }

    /// Lights `vertex` by the mean of these `VOXELS`. It keeps any sunlight that it was given.
    #[inline(always)]
    pub fn light<const VOXELS: u8>(self, vertex: &mut Vertex) {
        /// From a sum of levels to a byte, in 256ths, by how many voxels are lit.
        const SCALES: [u32; 8] = [0, 4352, 2176, 1451, 1088, 0, 0, 0];
        let [sunlight, block_light, lit, bulk] = self.0.to_le_bytes();
        let scale = const { &SCALES }[usize::from(lit % 8)];
        let mean = |sum: u8| ((u32::from(sum) * scale + 128) >> 8) as u8;
        vertex.sunlight = vertex.sunlight.max(mean(sunlight));
        vertex.block_light = mean(block_light);
        vertex.openness = const { &openness(VOXELS) }[usize::from(bulk)];
    }

    #[inline]
    const fn from_bytes(bytes: [u8; 4]) -> Self {
        Self(u32::from_le_bytes(bytes))
    }
}

/// The openness of a corner for each sum of so many voxels' bulks.
const fn openness(voxels: u8) -> [u8; 256] {
    let (mut table, mut sum) = ([0; 256], 0);
    while sum < table.len() {
        let bulk = (sum as f32 / (voxels * FULL_BULK) as f32).min(0.75);
        table[sum] = ((1.0 - bulk * (0.35 + bulk)) * 255.0 + 0.5) as u8;
        sum += 1;
    }
    table
}
