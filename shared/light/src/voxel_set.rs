//! Sets of voxels in one section, and the step to their neighbours.

use crate::band::{BAND_ROWS, BANDS, BANDS_PER_LAYER, Band, BandSet};
use crate::face::Face;
use crate::rows::Rows;

/// The odd rows of a band, which lie half a cell east of the even ones.
const ODD_ROWS: Band = Rows([0, !0, 0, !0, 0, !0, 0, !0]);

/// Some of a section's voxels.
#[derive(Clone, Debug)]
pub(crate) struct VoxelSet {
    bands: [Band; BANDS],
    /// Every band outside this set is empty.
    occupied: BandSet,
}

impl Default for VoxelSet {
    #[inline]
    fn default() -> Self {
        Self {
            bands: [Band::NONE; BANDS],
            occupied: BandSet::NONE,
        }
    }
}

impl VoxelSet {
    #[inline(always)]
    pub fn occupied(&self) -> BandSet {
        self.occupied
    }

    #[inline(always)]
    pub fn get(&self, band: usize) -> Band {
        self.bands[band % BANDS]
    }

    #[inline(always)]
    pub fn insert(&mut self, band: usize, voxels: Band) {
        self.bands[band % BANDS] |= voxels;
        self.occupied.insert(band % BANDS);
    }

    pub fn extend(&mut self, other: &Self) {
        for band in other.occupied {
            self.insert(band, other.get(band));
        }
    }

    /// Empties the set, a band at a time.
    #[inline(always)]
    pub fn drain(&mut self, mut visit: impl FnMut(usize, Band)) {
        for band in std::mem::take(&mut self.occupied) {
            visit(band, std::mem::replace(&mut self.bands[band], Band::NONE));
        }
    }

    /// Keeps only the voxels that `keep` returns for each band.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(usize, Band) -> Band) {
        for band in std::mem::take(&mut self.occupied) {
            let kept = keep(band, self.bands[band]);
            self.bands[band] = kept;
            if kept.any() {
                self.occupied.insert(band);
            }
        }
    }

    /// Adds those of the eight neighbours of each of `voxels` that lie in the section.
    #[inline(always)]
    pub fn insert_neighbours(&mut self, band: usize, voxels: Band) {
        let (east, west) = (voxels.map(|row| row << 1), voxels.map(|row| row >> 1));
        // A voxel touches two in each row beside it: its own column, and the one that it leans to.
        let beside = voxels | west.blend(ODD_ROWS, east);
        let [a, b, c, d, e, f, g, h] = beside.0;
        let (north, south) = ([b, c, d, e, f, g, h, 0], [0, a, b, c, d, e, f, g]);
        self.bands[band] |= east | west | Rows(north) | Rows(south);

        let place = band % BANDS_PER_LAYER;
        if a != 0 && place > 0 {
            self.insert(band - 1, Band::single(BAND_ROWS - 1, a));
        }
        if h != 0 && place < BANDS_PER_LAYER - 1 {
            self.insert(band + 1, Band::single(0, h));
        }
        if let Some(below) = band.checked_sub(BANDS_PER_LAYER) {
            self.bands[below] |= voxels;
        }
        if let Some(above) = self.bands.get_mut(band + BANDS_PER_LAYER) {
            *above |= voxels;
        }
        let mut centre = BandSet::NONE;
        centre.insert(band);
        self.occupied |= centre.thickened();
    }

    /// Whether any of the voxels lies in the outer layer on `face`.
    pub fn touches(&self, face: Face) -> bool {
        let outer = face.outer_voxels();
        (self.occupied & face.bands()).any(|band| (self.get(band) & outer).any())
    }
}
