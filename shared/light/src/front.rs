//! The edge of a flood, and the step from it to its neighbours.

use crate::band::{BAND_ROWS, BANDS_PER_LAYER, Band, BandSet, band_origin};
use crate::coordinates::SIDE;
use crate::rows::Rows;

/// The odd rows of a band, which lie half a cell east of the even ones.
const ODD_ROWS: Band = Rows([0, !0, 0, !0, 0, !0, 0, !0]);

/// Empty rows between layers. One would do, but four keep every band aligned for SIMD.
const MARGIN: usize = 4;

const LAYER_STRIDE: usize = SIDE + MARGIN;

/// Some of a section's voxels, with empty rows and layers all round, so that the rows beside any
/// band can be read without a test.
#[repr(align(16))]
pub(crate) struct Front {
    rows: [u32; LAYER_STRIDE * (SIDE + 2) + MARGIN],
    occupied: BandSet,
}

impl Default for Front {
    #[inline(always)]
    fn default() -> Self {
        Self {
            rows: [0; LAYER_STRIDE * (SIDE + 2) + MARGIN],
            occupied: BandSet::NONE,
        }
    }
}

impl Front {
    #[inline(always)]
    pub fn insert(&mut self, band: usize, voxels: Band) {
        let start = first_row(band);
        self.write(start, self.read(start) | voxels);
        self.occupied.insert(band);
    }

    /// Visits the neighbours of the voxels, as far as they lie in the section, and empties the set.
    #[inline(always)]
    pub fn drain_neighbours(&mut self, mut visit: impl FnMut(usize, Band)) {
        let occupied = std::mem::take(&mut self.occupied);
        let mut reached = occupied.thickened();
        occupied.for_each(|band| {
            let (start, place) = (first_row(band), band % BANDS_PER_LAYER);
            if place > 0 && self.rows[start] != 0 {
                reached.insert(band - 1);
            }
            if place < BANDS_PER_LAYER - 1 && self.rows[start + BAND_ROWS - 1] != 0 {
                reached.insert(band + 1);
            }
        });
        reached.for_each(|band| visit(band, self.neighbours_in(band)));
        occupied.for_each(|band| self.write(first_row(band), Band::NONE));
    }

    #[inline(always)]
    fn neighbours_in(&self, band: usize) -> Band {
        let start = first_row(band);
        let same_row = self.read(start);
        let rows_beside = self.read(start - 1) | self.read(start + 1);
        let layers_beside = self.read(start - LAYER_STRIDE) | self.read(start + LAYER_STRIDE);
        // A voxel touches two in each row beside it: its own column, and the one that it leans to.
        let from_west = (same_row | (rows_beside & !ODD_ROWS)) << 1;
        let from_east = (same_row | (rows_beside & ODD_ROWS)) >> 1;
        from_west | from_east | rows_beside | layers_beside
    }

    #[inline(always)]
    fn read(&self, start: usize) -> Band {
        let mut voxels = Band::NONE;
        voxels
            .0
            .copy_from_slice(&self.rows[start..start + BAND_ROWS]);
        voxels
    }

    #[inline(always)]
    fn write(&mut self, start: usize, voxels: Band) {
        self.rows[start..start + BAND_ROWS].copy_from_slice(&voxels.0);
    }
}

#[inline(always)]
const fn first_row(band: usize) -> usize {
    let (y, row) = band_origin(band);
    (y + 1) * LAYER_STRIDE + MARGIN + row
}
