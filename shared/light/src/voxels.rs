//! A section's voxels, as light sees them.

use hexfall_hex::CellIndex;

use crate::band::{BANDS, BANDS_PER_LAYER, Band, BandLevels, locate_row};

use crate::grid::Grid;
use crate::{Opacity, Optics, SECTION_SIZE, VoxelIndex};

/// The voxels of one band that are not clear. None is in both sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cover {
    pub opaque: Band,
    pub translucent: Band,
}

impl Cover {
    fn uniform(opacity: Opacity) -> Self {
        Self {
            opaque: Band::all_if(opacity == Opacity::Opaque),
            translucent: Band::all_if(opacity == Opacity::Translucent),
        }
    }

    #[inline(always)]
    pub fn clear(&self) -> Band {
        !(self.opaque | self.translucent)
    }

    pub fn differing(&self, other: &Self) -> Band {
        (self.opaque ^ other.opaque) | (self.translucent ^ other.translucent)
    }
}

/// The [`Optics`] of each voxel in one section. A uniform section allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChunkVoxels {
    pub(crate) cover: Grid<Cover>,
    pub(crate) emission: Grid<BandLevels>,
}

impl ChunkVoxels {
    /// A section of one kind of voxel.
    pub fn filled(optics: Optics) -> Self {
        Self {
            cover: Grid::Uniform(Cover::uniform(optics.opacity())),
            emission: Grid::Uniform(BandLevels::uniform(optics.emission())),
        }
    }

    /// The voxel at `index`.
    pub fn get(&self, index: VoxelIndex) -> Optics {
        let (band, row) = locate_row(index.y(), index.cell().row());
        let (cover, col) = (self.cover.get(band), index.cell().col());
        let opacity = if cover.opaque.contains(row, col) {
            Opacity::Opaque
        } else if cover.translucent.contains(row, col) {
            Opacity::Translucent
        } else {
            Opacity::Clear
        };
        Optics::new(opacity, self.emission.get(band).get(row, col))
    }

    /// Changes the voxel at `index`.
    pub fn set(&mut self, index: VoxelIndex, optics: Optics) {
        let cell = index.cell();
        self.set_row(index.y(), cell.row(), 1 << cell.col(), optics);
    }

    /// Changes up to 32 voxels at once: column `c` of the row if bit `c` of `cols` is set.
    #[inline]
    pub fn set_row(&mut self, y: usize, row: usize, cols: u32, optics: Optics) {
        let (band, row) = locate_row(y, row);
        let is = |opacity| optics.opacity() == opacity;
        let cover = self.cover.get_mut(band);
        cover.opaque.set(row, cols, is(Opacity::Opaque));
        cover.translucent.set(row, cols, is(Opacity::Translucent));
        if optics.emission() > 0 || self.emission.get(band).lit().0[row] & cols != 0 {
            self.emission
                .get_mut(band)
                .set(row, cols, optics.emission());
        }
    }

    /// Fills the voxels that have an odd number of `edges` above them, as ground with caves does.
    /// An edge is a cell and a height above the section's bottom. They may come in any order.
    #[inline]
    pub fn fill_between(&mut self, edges: impl Iterator<Item = (CellIndex, i32)>, optics: Optics) {
        // First mark the voxel under each edge, then let the marks run down.
        let mut filled = [Band::NONE; BANDS];
        edges.for_each(|(cell, height)| {
            if height > 0 {
                let (band, row) = locate_row(height.min(SECTION_SIZE) as usize - 1, cell.row());
                filled[band].0[row] ^= 1 << cell.col();
            }
        });
        for band in (BANDS_PER_LAYER..BANDS).rev() {
            filled[band - BANDS_PER_LAYER] = filled[band - BANDS_PER_LAYER] ^ filled[band];
        }
        let fill = Self::filled(optics);
        for (band, voxels) in filled.into_iter().enumerate() {
            if voxels.any() {
                self.blend(band, voxels, &fill);
            }
        }
    }

    /// Takes `other`'s optics in `voxels`.
    fn blend(&mut self, band: usize, voxels: Band, other: &Self) {
        let (cover, new) = (self.cover.get_mut(band), other.cover.get(band));
        cover.opaque = cover.opaque.blend(voxels, new.opaque);
        cover.translucent = cover.translucent.blend(voxels, new.translucent);
        let (emission, new) = (self.emission.get(band), other.emission.get(band));
        if (emission.differing(new) & voxels).any() {
            *self.emission.get_mut(band) = emission.blend(voxels, new);
        }
    }
}
