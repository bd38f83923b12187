//! A section's light.

use crate::band::{BAND_ROWS, Band, BandLevels, locate_row};
use crate::coordinates::SIDE;
use crate::grid::Grid;
use crate::{Channel, VoxelIndex, VoxelLight};

/// The light of each voxel in one section. A uniform channel allocates nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ChunkLightMap {
    channels: [Grid<BandLevels>; 2],
}

impl Default for ChunkLightMap {
    /// A wholly dark section.
    fn default() -> Self {
        Self::filled(VoxelLight::DARK)
    }
}

impl ChunkLightMap {
    /// A section with the same light everywhere.
    pub fn filled(light: VoxelLight) -> Self {
        let uniform = |channel| Grid::Uniform(BandLevels::uniform(light.level(channel)));
        Self {
            channels: Channel::all().map(uniform),
        }
    }

    /// The light at `index`.
    #[inline]
    pub fn get(&self, index: VoxelIndex) -> VoxelLight {
        let (band, row) = locate_row(index.y(), index.cell().row());
        let level = |channel| self.channel(channel).get(band).get(row, index.cell().col());
        VoxelLight::new(level(Channel::Sun), level(Channel::Block))
    }

    /// Overwrites the light at `index`. Nothing spreads from it.
    pub fn set(&mut self, index: VoxelIndex, light: VoxelLight) {
        let (band, row) = locate_row(index.y(), index.cell().row());
        for channel in Channel::all() {
            let levels = self.channel_mut(channel).get_mut(band);
            levels.set(row, 1 << index.cell().col(), light.level(channel));
        }
    }

    /// Whether every voxel holds `light`.
    pub fn is_filled_with(&self, light: VoxelLight) -> bool {
        *self == Self::filled(light)
    }

    /// The voxels of one layer that do not hold `light`: a word for each row, with bit `c` for column `c`.
    pub fn layer_other_than(&self, y: usize, light: VoxelLight) -> [u32; SIDE] {
        let [block, sun] = Channel::all().map(|it| BandLevels::uniform(light.level(it)));
        layer(y, |band| {
            self.channel(Channel::Sun).get(band).differing(&sun)
                | self.channel(Channel::Block).get(band).differing(&block)
        })
    }

    /// The voxels of one layer that any sunlight reaches, in the same form.
    pub fn layer_in_daylight(&self, y: usize) -> [u32; SIDE] {
        layer(y, |band| self.channel(Channel::Sun).get(band).lit())
    }

    #[inline(always)]
    pub(crate) fn channel(&self, channel: Channel) -> &Grid<BandLevels> {
        &self.channels[channel as usize]
    }

    #[inline(always)]
    pub(crate) fn channel_mut(&mut self, channel: Channel) -> &mut Grid<BandLevels> {
        &mut self.channels[channel as usize]
    }
}

#[inline(always)]
fn layer(y: usize, voxels: impl Fn(usize) -> Band) -> [u32; SIDE] {
    let mut rows = [0; SIDE];
    for (place, rows) in rows.chunks_exact_mut(BAND_ROWS).enumerate() {
        rows.copy_from_slice(&voxels(locate_row(y, place * BAND_ROWS).0).0);
    }
    rows
}

#[cfg(test)]
mod tests {
    use hexfall_hex::CellIndex;

    use super::*;

    #[test]
    fn a_layer_names_just_the_voxels_that_differ() {
        let mut map = ChunkLightMap::filled(VoxelLight::SKY);
        let at = |row, col| VoxelIndex::from_cell(CellIndex::from_row_col(row, col), 5);
        map.set(at(9, 3), VoxelLight::DARK);
        map.set(at(31, 0), VoxelLight::new(15, 1));

        let (mut other, mut daylit) = ([0; SIDE], [u32::MAX; SIDE]);
        assert_eq!(map.layer_other_than(4, VoxelLight::SKY), other);
        (other[9], other[31], daylit[9]) = (1 << 3, 1, !(1 << 3));
        assert_eq!(map.layer_other_than(5, VoxelLight::SKY), other);
        assert_eq!(map.layer_in_daylight(5), daylit);
    }
}
