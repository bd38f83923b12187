//! Small helpers for shaping ground.
//!
//! Generation uses only arithmetic and square roots, which give the same bits on every platform.

use std::ops::{Add, Mul, Sub};

use hexfall_hex::{HexCoordinates, WorldPosition};

/// How far apart rows of cells are, when neighbours are 1 apart.
pub const ROW_SPACING: f32 = hexfall_hex::ROW_SPACING as f32;

/// Goes from `from` to `to` as `amount` goes from 0 to 1.
#[inline]
pub fn lerp(from: f32, to: f32, amount: f32) -> f32 {
    from + (to - from) * amount
}

/// Rises smoothly from 0 to 1 as `value` goes from `start` to `end`.
#[inline]
pub fn smoothstep(start: f32, end: f32, value: f32) -> f32 {
    let amount = ((value - start) / (end - start)).clamp(0.0, 1.0);
    amount * amount * (3.0 - 2.0 * amount)
}

/// Rounds toward zero, within limits. A cast straight to a narrow integer is slow in wasm.
#[inline]
pub fn whole<T: Into<i32> + TryFrom<i32> + Copy>(value: f32, least: T, most: T) -> T {
    T::try_from((value as i32).min(most.into()).max(least.into())).unwrap_or(least)
}

/// [`f32::max`] and [`f32::min`] for hot loops. Those look for NaN, which in wasm takes a call.
pub trait Bounded {
    fn at_least(self, least: Self) -> Self;
    fn at_most(self, most: Self) -> Self;
}

impl Bounded for f32 {
    #[inline]
    fn at_least(self, least: Self) -> Self {
        if least > self { least } else { self }
    }

    #[inline]
    fn at_most(self, most: Self) -> Self {
        if most < self { most } else { self }
    }
}

/// A place in a world whose neighbouring cells are 1 apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub z: f32,
}

impl Point {
    pub const fn new(x: f32, z: f32) -> Self {
        Self { x, z }
    }

    /// The centre of a cell.
    pub fn from_hex(hex: HexCoordinates) -> Self {
        Self::new(
            hex.x as f32 + hex.z as f32 * 0.5,
            hex.z as f32 * ROW_SPACING,
        )
    }

    /// The cell that holds this point.
    pub fn to_hex(self) -> HexCoordinates {
        HexCoordinates::from_unit_position(self.to_position())
    }

    pub fn to_position(self) -> WorldPosition {
        WorldPosition::new(self.x.into(), self.z.into())
    }

    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.z * other.z
    }

    pub fn distance_to(self, other: Self) -> f32 {
        (self - other).dot(self - other).sqrt()
    }

    /// The distance in steps between neighbouring cells.
    pub fn hex_steps_to(self, other: Self) -> f32 {
        let rows = (self.z - other.z).abs() / ROW_SPACING;
        rows.at_least((self.x - other.x).abs() + rows * 0.5)
    }
}

/// The first and the last corner of the box that two points span.
#[inline]
pub fn box_of(a: Point, b: Point) -> [Point; 2] {
    [
        Point::new(a.x.at_most(b.x), a.z.at_most(b.z)),
        Point::new(a.x.at_least(b.x), a.z.at_least(b.z)),
    ]
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.z + other.z)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.z - other.z)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.z * factor)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hex_steps_between_centres_are_the_cells_distance() {
        let from = HexCoordinates::new(3, -2);
        for hex in from.within(6) {
            let steps = Point::from_hex(from).hex_steps_to(Point::from_hex(hex));
            assert!((steps - from.distance_to(hex) as f32).abs() < 1e-4);
            assert_eq!(Point::from_hex(hex).to_hex(), hex);
        }
    }
}
