//! Light as format 1 stored it. Only an upgrade reads this.
//!
//! After the version come the 32 layers from the bottom up, each as its difference from the one
//! below. The layer under the first is dark. Words are little-endian `u32`s.
//!
//! ```text
//! layer = planes: u8, then for each set bit p, from the lowest: plane
//! plane = rows: u32,  then for each set bit r, from the lowest: cols: u32
//! ```
//!
//! Each set bit `c` of `cols` XORs the voxel in row `r` and column `c` with the `p`th of
//! `01 03 07 0F 10 30 70 F0`.

use crate::band::{BAND_ROWS, BANDS_PER_LAYER, BandLevels};
use crate::coordinates::SIDE;
use crate::levels::LEVEL_BITS;
use crate::parts::take;
use crate::{Channel, ChunkLightMap, DecodeError, set_bits};

impl ChunkLightMap {
    /// Reads a row that format 1 stored. [`to_bytes`](Self::to_bytes) then gives today's form.
    ///
    /// # Errors
    ///
    /// If the version is not 1, or the bytes are too few or too many.
    pub fn from_format_1(mut bytes: &[u8]) -> Result<Self, DecodeError> {
        match take(&mut bytes)? {
            [1] => {}
            [version] => return Err(DecodeError::UnknownVersion(version)),
        }
        let mut map = Self::default();
        let mut layers = [[BandLevels::DARK; BANDS_PER_LAYER]; 2];
        for y in 0..SIDE {
            for plane in set_bits(u8::from_le_bytes(take(&mut bytes)?).into()) {
                for row in set_bits(u32::from_le_bytes(take(&mut bytes)?)) {
                    let cols = u32::from_le_bytes(take(&mut bytes)?);
                    let levels = &mut layers[plane / LEVEL_BITS][row / BAND_ROWS];
                    for bits in &mut levels.0[..=plane % LEVEL_BITS] {
                        bits.0[row % BAND_ROWS] ^= cols;
                    }
                }
            }
            for (channel, layer) in Channel::all().into_iter().zip(&layers) {
                for (band, levels) in (y * BANDS_PER_LAYER..).zip(layer) {
                    *map.channel_mut(channel).get_mut(band) = *levels;
                }
            }
        }
        bytes.is_empty().then_some(map).ok_or(DecodeError::TooLong)
    }
}
