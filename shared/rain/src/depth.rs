//! From distances along a renderer's rays to the rain's depths.

use std::sync::LazyLock;

use hexfall_light::{MAX_LIGHT, VoxelLight};

use crate::{BUCKETS, NEAREST_DEPTH, SKY_DEPTH};

/// The distance in cells at which `z` is 0.
const NEAREST: f32 = 1.2;

/// The distance in cells at which `z` is 1. Up to there it is logarithmic.
pub const FARTHEST: f32 = 40.0;

const DEPTHS_PER_BUCKET: u8 = u8::MAX / BUCKETS + 1;

/// The middle of each depth bucket as a distance, nearest first.
static BUCKET_DISTANCES: LazyLock<[f32; BUCKETS as usize]> = LazyLock::new(|| {
    std::array::from_fn(|step| distance_at((step as f32 + 0.5) / f32::from(BUCKETS)))
});

/// The distance in cells of the depth `z`.
pub fn distance_at(z: f32) -> f32 {
    NEAREST * (FARTHEST / NEAREST).powf(z)
}

/// A scene's depth for a surface `distance` cells away. The sky is infinitely far.
#[inline]
pub fn depth_byte(distance: f32) -> u8 {
    if distance.is_infinite() {
        return 0;
    }
    let z = (distance / NEAREST).log2() / (FARTHEST / NEAREST).log2();
    (((1.0 - z) * f32::from(NEAREST_DEPTH)) as u8).max(SKY_DEPTH + 1)
}

/// The air in each depth bucket of a ray.
#[derive(Clone, Copy, Debug, Default)]
pub struct Air {
    open: u8,
    /// Four bits a bucket.
    lamplight: u32,
}

impl Air {
    /// The air as far as `length`, given the stored light at each distance.
    #[inline]
    pub fn along(length: f32, mut light_at: impl FnMut(f32) -> VoxelLight) -> Self {
        let mut air = Self::default();
        for (bucket, &middle) in (0..BUCKETS).rev().zip(BUCKET_DISTANCES.iter()) {
            if middle > length {
                break;
            }
            air.add(bucket, light_at(middle));
        }
        air
    }

    /// Ends the ray on a surface at `depth`, whose bucket is then judged by the light there.
    #[inline]
    pub fn end_at(&mut self, depth: u8, light: VoxelLight) {
        let bucket = depth / DEPTHS_PER_BUCKET;
        self.open &= !1 << bucket;
        self.lamplight &= !15 << (4 * bucket);
        self.add(bucket, light);
    }

    /// A bit for each bucket that is open to the sky.
    #[inline]
    pub fn open(self) -> u8 {
        self.open
    }

    /// The block light in a bucket.
    #[inline]
    pub fn lamplight(self, bucket: u8) -> u8 {
        (self.lamplight >> (4 * (bucket % BUCKETS)) & 15) as u8
    }

    /// Only sunlight that falls straight from the sky through clear voxels is at full strength,
    /// and that is just where rain can go.
    #[inline]
    fn add(&mut self, bucket: u8, light: VoxelLight) {
        self.open |= u8::from(light.sunlight() == MAX_LIGHT) << bucket;
        self.lamplight |= u32::from(light.block_light()) << (4 * bucket);
    }
}
