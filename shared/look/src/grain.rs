//! Randomness for looks alone: speckles, clouds and ripples.

use std::sync::LazyLock;

use glam::{FloatExt, Vec2};
use hexfall_hex::HexCoordinates;

use crate::math::floor;

/// A fixed number in `0.0..1.0` for each point of a lattice.
#[inline]
pub fn speckle(a: i32, b: i32, c: i32) -> f32 {
    let mut bits = (a as u32).wrapping_mul(0x9e37_79b1)
        ^ (b as u32).wrapping_mul(0x85eb_ca77).rotate_left(11)
        ^ (c as u32).wrapping_mul(0xc2b2_ae3d).rotate_left(22);
    bits = (bits ^ bits >> 15).wrapping_mul(0x2c1b_3c6d);
    bits = (bits ^ bits >> 13).wrapping_mul(0x297a_2d39);
    (bits >> 8) as f32 / (1 << 24) as f32
}

const SIDE: usize = 256;

/// The noise is kept in whole numbers of this, so that more of it stays in the cache.
const UNIT: f32 = 1.0 / i16::MAX as f32;

/// A square of smooth fractal noise that tiles, read with one look-up instead of one per octave.
pub struct Billows(Box<[[i16; SIDE]]>);

impl Billows {
    /// The distance after which the noise repeats. Its largest features are about 1 across.
    pub const PERIOD: f32 = 8.0;

    /// Values along each side of the square.
    pub const SIDE: usize = SIDE;

    /// The square, row by row, for a texture.
    pub fn values(&self) -> impl Iterator<Item = f32> {
        self.0
            .iter()
            .flatten()
            .map(|&value| f32::from(value) * UNIT)
    }

    /// The one square, which is made on first use.
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<Billows> = LazyLock::new(Billows::new);
        &SHARED
    }

    fn new() -> Self {
        const OCTAVES: [(i32, f32); 4] = [(8, 0.62), (16, 0.36), (32, 0.19), (64, 0.1)];
        let value = |x: usize, y: usize| {
            let place = Vec2::new(x as f32, y as f32) / SIDE as f32;
            OCTAVES
                .iter()
                .map(|&(cells, weight)| weight * gradient_noise(place, cells))
                .sum::<f32>()
        };
        let row = |y| std::array::from_fn(|x| (value(x, y) / UNIT) as i16);
        Self((0..SIDE).map(row).collect())
    }

    /// Where the cell `origin` lies in the pattern, when that is laid over the world at `scale`
    /// periods a cell. Adding it to a place keeps the pattern still as the viewer moves.
    pub fn anchor(origin: HexCoordinates, scale: f32) -> Vec2 {
        let origin = origin.to_unit_position();
        let wrap = |value: f64| value.rem_euclid((Self::PERIOD / scale).into()) as f32;
        Vec2::new(wrap(origin.x), wrap(origin.z))
    }

    /// The noise at a place: 0 on average, and seldom beyond -0.5 or 0.5.
    #[inline]
    pub fn at(&self, place: Vec2) -> f32 {
        let place = place * (SIDE as f32 / Self::PERIOD);
        let (x, y) = (floor(place.x), floor(place.y));
        let (across, down) = (place.x - x as f32, place.y - y as f32);
        let row = |y: i32| {
            let texel = |x: i32| f32::from(self.0[y as usize % SIDE][x as usize % SIDE]);
            texel(x).lerp(texel(x + 1), across)
        };
        row(y).lerp(row(y + 1), down) * UNIT
    }
}

/// One octave over the unit square, which it crosses in `cells` steps and then repeats.
fn gradient_noise(place: Vec2, cells: i32) -> f32 {
    // Each octave is shifted, so that their lattices do not line up.
    let place = place * cells as f32 + speckle(cells, 0, 0);
    let (x, y) = (floor(place.x), floor(place.y));
    let inside = place - Vec2::new(x as f32, y as f32);
    let corner = |dx: i32, dy: i32| {
        let draw = |axis| speckle((x + dx) % cells, (y + dy) % cells, cells + axis) - 0.5;
        let gradient = Vec2::new(draw(0), draw(1)).normalize_or_zero();
        gradient.dot(inside - Vec2::new(dx as f32, dy as f32))
    };
    let eased = inside * inside * (3.0 - 2.0 * inside);
    corner(0, 0)
        .lerp(corner(1, 0), eased.x)
        .lerp(corner(0, 1).lerp(corner(1, 1), eased.x), eased.y)
}
