//! Places on the screen in whole numbers, from which a cell is one shift away.

/// A cell has this many steps a side, so a place on the largest screen is exact as an `f32`.
pub(super) const STEPS: i32 = 1 << STEP_BITS;
const STEP_BITS: u32 = 8;

/// A length in cells as the nearest whole number of steps.
#[inline]
pub(super) fn steps(cells: f32) -> i32 {
    // Adding this leaves the steps in the low bits, in half the time that a cast takes.
    const ROUNDER: f64 = (3_u64 << (f64::MANTISSA_DIGITS - 2 - STEP_BITS)) as f64;
    (f64::from(cells) + ROUNDER).to_bits() as i32
}

/// Steps rightward and downward from the screen's top left corner.
#[derive(Clone, Copy)]
pub(super) struct ScreenPoint {
    x: i32,
    y: i32,
}

impl ScreenPoint {
    #[inline]
    pub fn new(x: f32, y: f32) -> Self {
        Self {
            x: steps(x),
            y: steps(y),
        }
    }

    /// The place so many steps rightward and downward.
    #[inline]
    pub fn moved(self, right: i32, down: i32) -> Self {
        Self {
            x: self.x.wrapping_add(right),
            y: self.y.wrapping_add(down),
        }
    }

    /// The column and the row. Those before the first come out beyond the last of any screen.
    #[inline]
    pub fn cell(self) -> (usize, usize) {
        let cell = |steps: i32| (steps as u32 >> STEP_BITS) as usize;
        (cell(self.x), cell(self.y))
    }

    /// Whether it is in a higher row than another.
    #[inline]
    pub fn is_above(self, other: Self) -> bool {
        self.y >> STEP_BITS < other.y >> STEP_BITS
    }

    /// Columns from the left edge, and rows from the top.
    #[inline]
    pub fn to_cells(self) -> (f32, f32) {
        (self.x as f32 / STEPS as f32, self.y as f32 / STEPS as f32)
    }
}
