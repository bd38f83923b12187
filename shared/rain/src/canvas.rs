//! The screen's bytes.

use super::mark::{FIRST_SPLASH, Mark, MarkKind, Stroke};
use super::point::ScreenPoint;

/// Takes the marks that show: splashes and streams in any order, then drops from far to near.
pub(super) trait Brush {
    /// `place` is on the screen.
    fn paint(&mut self, place: ScreenPoint, z: f32, mark: Mark);
}

impl<F: FnMut(Stroke)> Brush for F {
    fn paint(&mut self, place: ScreenPoint, z: f32, mark: Mark) {
        let (x, y) = place.to_cells();
        self(Stroke { x, y, z, mark });
    }
}

/// One byte per cell.
pub(super) struct Canvas {
    width: usize,
    cells: Vec<u8>,
    /// The `z` of each splash and stream. Drops need none, since each is nearer than the last.
    depths: Vec<f32>,
}

impl Canvas {
    pub fn new(width: u16, height: u16) -> Self {
        let area = usize::from(width) * usize::from(height);
        Self {
            width: width.into(),
            cells: vec![0; area],
            depths: vec![0.0; area],
        }
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    /// Empties every cell, and gives the brush that marks them.
    #[inline]
    pub fn clear(&mut self) -> impl Brush {
        self.cells.fill(0);
        Cells {
            width: self.width,
            depths: &mut self.depths[..self.cells.len()],
            bytes: &mut self.cells,
        }
    }
}

struct Cells<'a> {
    width: usize,
    bytes: &'a mut [u8],
    depths: &'a mut [f32],
}

impl Brush for Cells<'_> {
    /// Marks a cell, unless a nearer mark has it.
    #[inline]
    fn paint(&mut self, place: ScreenPoint, z: f32, mark: Mark) {
        let (column, row) = place.cell();
        let index = row * self.width + column;
        if self.bytes[index] < FIRST_SPLASH || z < self.depths[index] {
            self.bytes[index] = mark.to_byte();
            if mark.kind() != MarkKind::Drop {
                self.depths[index] = z;
            }
        }
    }
}
