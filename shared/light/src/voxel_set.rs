//! Sets of voxels in one section.

use crate::band::{BANDS, Band, BandSet};
use crate::face::Face;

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

    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(usize, Band)) {
        self.occupied.for_each(|band| visit(band, self.bands[band]));
    }

    /// Keeps only the voxels that `keep` returns for each band.
    #[inline(always)]
    pub fn retain(&mut self, mut keep: impl FnMut(usize, Band) -> Band) {
        std::mem::take(&mut self.occupied).for_each(|band| {
            let kept = keep(band, self.bands[band]);
            self.bands[band] = kept;
            if kept.any() {
                self.occupied.insert(band);
            }
        });
    }

    /// Where the voxels lie.
    pub fn extent(&self) -> Extent {
        let mut extent = Extent::NONE;
        self.for_each(|band, voxels| extent.insert(band, voxels));
        extent
    }
}

/// A summary of some voxels: enough to tell which faces they may lie on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub bands: BandSet,
    /// The voxels of all those bands, laid over each other.
    outline: Band,
}

impl Extent {
    pub const NONE: Self = Self {
        bands: BandSet::NONE,
        outline: Band::NONE,
    };

    #[inline(always)]
    pub fn insert(&mut self, band: usize, voxels: Band) {
        self.bands.insert(band);
        self.outline |= voxels;
    }

    pub fn is_empty(&self) -> bool {
        self.bands.is_empty()
    }

    #[inline]
    pub fn may_touch(&self, face: Face) -> bool {
        !(self.bands & face.bands()).is_empty() && (self.outline & face.outer_voxels()).any()
    }
}
