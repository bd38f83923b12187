//! Axial coordinates.

use std::fmt;
use std::ops::{Add, Sub};

use crate::{CellIndex, HexDirection};

/// A cell, or the offset between two, in axial coordinates.
///
/// ```text
///      (0,-1)  (1,-1)
///   (-1,0)  (0,0)  (1,0)
///      (-1,1)  (0,1)
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct HexCoordinates {
    /// Steps east.
    pub x: i32,
    /// Steps south-east. This is also the row.
    pub z: i32,
}

impl HexCoordinates {
    /// The north-west cell of every world.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The cell at `(x, z)`.
    #[inline]
    pub const fn new(x: i32, z: i32) -> Self {
        Self { x, z }
    }

    /// The third cube coordinate, `-x - z`. It is not a height.
    #[inline]
    pub const fn y(self) -> i32 {
        self.x.wrapping_add(self.z).wrapping_neg()
    }

    /// The fewest steps from here to `other`, saturating at `u32::MAX`.
    #[inline]
    pub const fn distance_to(self, other: Self) -> u32 {
        let dx = self.x as i64 - other.x as i64;
        let dz = self.z as i64 - other.z as i64;
        let steps = (dx.abs() + dz.abs() + (dx + dz).abs()) / 2;
        if steps > u32::MAX as i64 {
            u32::MAX
        } else {
            steps as u32
        }
    }

    /// The cell one step away.
    #[inline]
    pub fn neighbor(self, direction: HexDirection) -> Self {
        self + direction.to_vector()
    }

    /// The six cells one step away, in the order of [`HexDirection::all`].
    #[inline]
    pub fn neighbors(self) -> [Self; 6] {
        HexDirection::all().map(|direction| self.neighbor(direction))
    }

    /// The direction of `other`, if it is a neighbour.
    pub fn direction_to(self, other: Self) -> Option<HexDirection> {
        HexDirection::all()
            .into_iter()
            .find(|&direction| self.neighbor(direction) == other)
    }

    /// This offset after `steps` sixths of a turn counterclockwise about the origin.
    ///
    /// A shape drawn facing east gets its `facing` this way.
    ///
    /// ```
    /// use hexfall_hex::HexCoordinates;
    ///
    /// assert_eq!(HexCoordinates::new(2, 0).rotate(1), HexCoordinates::new(2, -2));
    /// ```
    #[inline]
    pub const fn rotate(self, steps: u8) -> Self {
        let (x, y, z) = (self.x, self.y(), self.z);
        match steps % 6 {
            0 => self,
            1 => Self::new(y.wrapping_neg(), x.wrapping_neg()),
            2 => Self::new(z, y),
            3 => Self::new(x.wrapping_neg(), z.wrapping_neg()),
            4 => Self::new(y, x),
            _ => Self::new(z.wrapping_neg(), y.wrapping_neg()),
        }
    }

    /// This offset after a sixth of a turn clockwise about the origin.
    pub const fn rotate_clockwise(self) -> Self {
        self.rotate(5)
    }

    /// This offset after a sixth of a turn counterclockwise about the origin.
    pub const fn rotate_counterclockwise(self) -> Self {
        self.rotate(1)
    }

    /// Every cell at most `radius` steps away, row by row from the north.
    pub fn within(self, radius: u16) -> impl Iterator<Item = Self> {
        let radius = i32::from(radius);
        (-radius..=radius).flat_map(move |z| {
            (-radius - z.min(0)..=radius - z.max(0)).map(move |x| self + Self::new(x, z))
        })
    }

    /// This cell's place in its chunk.
    #[inline]
    pub const fn cell_index(self) -> CellIndex {
        self.to_offset().cell_index()
    }
}

impl Add for HexCoordinates {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x.wrapping_add(other.x), self.z.wrapping_add(other.z))
    }
}

impl Sub for HexCoordinates {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x.wrapping_sub(other.x), self.z.wrapping_sub(other.z))
    }
}

impl fmt::Display for HexCoordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.z)
    }
}
