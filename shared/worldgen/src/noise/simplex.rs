//! OpenSimplex in two dimensions, without branches, which are dear in metered wasm.
//!
//! Stored worlds depend on its exact bits, so no sum may be reordered. A test holds it to the
//! `noise` crate's.

use std::f64::consts::FRAC_1_SQRT_2 as DIAGONAL;

use wide::f64x2;

/// These skew a square grid into one of triangles, and back.
const STRETCH: f64 = -0.211_324_865_405_187;
const SQUISH: f64 = 0.366_025_403_784_439;

const GRADIENTS: [[f64; 2]; 8] = [
    [1.0, 0.0],
    [-1.0, 0.0],
    [0.0, 1.0],
    [0.0, -1.0],
    [DIAGONAL, DIAGONAL],
    [-DIAGONAL, DIAGONAL],
    [DIAGONAL, -DIAGONAL],
    [-DIAGONAL, -DIAGONAL],
];

/// The noise of one seed.
#[derive(Clone, Debug)]
pub struct Simplex(pub u64);

impl Simplex {
    /// It spans only this much to each side of zero.
    pub const RANGE: f64 = 0.544;

    /// The noise at a point whose coordinates are within a billion of zero.
    #[inline]
    pub fn sample(&self, x: f64, z: f64) -> f64 {
        let stretch = (x + z) * STRETCH;
        let skewed = [x + stretch, z + stretch];
        let [col, row] = skewed.map(|part| part as i32 - i32::from(part <= 0.0));
        let (west, north) = (f64::from(col), f64::from(row));
        let squish = (west + north) * SQUISH;
        let [x, z] = [x - (west + squish), z - (north + squish)].map(f64x2::splat);

        // The two triangles of a rhombus share two corners, and each has a third.
        let third = i32::from((skewed[0] - west) + (skewed[1] - north) > 1.0);
        let pulls = |corners: [[i32; 2]; 2]| {
            let [right, down] = [0, 1].map(|n| f64x2::new(corners.map(|at| at[n].into())));
            let squish = (right + down) * SQUISH;
            let (x, z) = (x - squish - right, z - squish - down);
            let [a, b] = corners.map(|at| GRADIENTS[self.pick(col + at[0], row + at[1])]);
            let slope = x * f64x2::new([a[0], b[0]]) + z * f64x2::new([a[1], b[1]]);
            let nearness = (2.0 - (x * x + z * z)).fast_max(f64x2::ZERO);
            let squared = nearness * nearness;
            (squared * squared * slope).to_array()
        };
        let ([first, second], [last, _]) = (pulls([[1, 0], [0, 1]]), pulls([[third; 2]; 2]));
        (0.0 + first + second + last) * (1.0 / 14.0)
    }

    /// The gradient at a corner of the grid. All 64 bits of the seed count, and it never repeats.
    #[inline]
    fn pick(&self, col: i32, row: i32) -> usize {
        let packed = u64::from(col as u32) << 32 | u64::from(row as u32);
        let bits = (packed ^ self.0).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        ((bits ^ bits >> 32).wrapping_mul(0x94D0_49BB_1331_11EB) >> 61) as usize
    }
}

#[cfg(test)]
mod tests {
    use noise::core::open_simplex::open_simplex_2d;
    use noise::permutationtable::NoiseHasher;

    use super::*;
    use crate::seed::Key;

    impl NoiseHasher for Simplex {
        fn hash(&self, corner: &[isize]) -> usize {
            self.pick(corner[0] as i32, corner[1] as i32)
        }
    }

    #[test]
    fn it_has_the_very_bits_of_the_noise_crate() {
        for case in 0..200_000 {
            let key = Key::new(case, "simplex");
            // The first two steps put many points exactly on the grid's lines.
            let step = [1.0, 0.25, 1e-3, 0.377, 249_999.9][case as usize % 5];
            let spread = [3, 2000][case as usize / 5 % 2];
            let part = |name| f64::from(key.named(name).below(2 * spread)) - f64::from(spread);
            let (x, z, noise) = (part("x") * step, part("z") * step, Simplex(case));
            let expected = open_simplex_2d([x, z].into(), &noise);
            assert_eq!(noise.sample(x, z).to_bits(), expected.to_bits(), "{x}, {z}");
        }
    }

    #[test]
    fn gradients_do_not_repeat_across_the_largest_world() {
        let patch = |x, z| Vec::from_iter((0..64).map(|i| Simplex(7).pick(x + i % 8, z + i / 8)));
        for shift in 1..=8192 {
            assert_ne!(patch(0, 0), patch(shift, 0));
            assert_ne!(patch(0, 0), patch(0, shift));
        }
    }
}
