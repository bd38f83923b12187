//! The screen's bytes.

use super::mark::Stroke;

/// One byte per cell, with a list of the marked cells so that clearing skips the empty ones.
pub(super) struct Canvas {
    width: usize,
    cells: Vec<u8>,
    /// The `z` of each marked cell.
    depths: Vec<f32>,
    /// Has room for every cell, so it never grows.
    marked: Vec<u32>,
}

impl Canvas {
    pub fn new(width: u16, height: u16) -> Self {
        let area = usize::from(width) * usize::from(height);
        Self {
            width: width.into(),
            cells: vec![0; area],
            depths: vec![0.0; area],
            marked: Vec::with_capacity(area),
        }
    }

    pub fn cells(&self) -> &[u8] {
        &self.cells
    }

    pub fn clear(&mut self) {
        for index in self.marked.drain(..) {
            self.cells[index as usize] = 0;
        }
    }

    /// Marks a cell of the screen, unless a nearer mark has it.
    #[inline]
    pub fn paint(&mut self, stroke: Stroke) {
        let index = stroke.y as u32 as usize * self.width + stroke.x as u32 as usize;
        if self.cells[index] == 0 {
            self.marked.push(index as u32);
        } else if self.depths[index] <= stroke.z {
            return;
        }
        self.cells[index] = stroke.mark.to_byte();
        self.depths[index] = stroke.z;
    }
}
