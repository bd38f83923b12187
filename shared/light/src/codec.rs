//! The bytes in which a section's light is stored.
//!
//! After a version byte come the 32 layers from the bottom up, each as its difference from the one
//! below. The layer under the first is dark. Words are little-endian `u32`s.
//!
//! ```text
//! layer = planes: u8, then for each set bit p, from the lowest: plane
//! plane = rows: u32,  then for each set bit r, from the lowest: cols: u32
//! ```
//!
//! Each set bit `c` of `cols` XORs the voxel in row `r` and column `c` with the `p`th of
//! `01 03 07 0F 10 30 70 F0`. That is a Gray code, so the commonest changes, between 0 and 15 and
//! between neighbouring levels, each take one plane.

use crate::band::{BAND_ROWS, BANDS_PER_LAYER, Band, BandLevels};
use crate::coordinates::SIDE;
use crate::levels::LEVEL_BITS;
use crate::{Channel, ChunkLightMap, set_bits};

/// The first byte of encoded light.
const LIGHT_FORMAT_VERSION: u8 = 1;

/// One channel of one layer.
type Layer = [BandLevels; BANDS_PER_LAYER];

const DARK_LAYER: Layer = [BandLevels::DARK; BANDS_PER_LAYER];

/// Why bytes are not a row of the format that they were read as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The first byte names a format that this version does not know.
    #[error("it is in format {0}, which needs a newer Hexfall")]
    UnknownVersion(u8),
    /// The bytes end too soon.
    #[error("it is cut short")]
    Truncated,
    /// The bytes go on after the section's last voxel.
    #[error("it runs past the end of its section")]
    TooLong,
}

impl ChunkLightMap {
    /// This light in its stored form. Equal maps give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![LIGHT_FORMAT_VERSION];
        for y in 0..SIDE {
            let header = bytes.len();
            bytes.push(0);
            for channel in Channel::all() {
                let planes = self.write_layer(channel, y, &mut bytes);
                bytes[header] |= planes << (channel as usize * LEVEL_BITS);
            }
        }
        bytes
    }

    /// Writes the planes in which layer `y` differs from the one below, and returns which they are.
    fn write_layer(&self, channel: Channel, y: usize, bytes: &mut Vec<u8>) -> u8 {
        let light = self.channel(channel);
        if y > 0 && light.is_plain(light.get(0)) {
            return 0;
        }
        let flips: Layer = std::array::from_fn(|place| {
            let band = y * BANDS_PER_LAYER + place;
            let below = band.checked_sub(BANDS_PER_LAYER);
            let below = below.map_or(&BandLevels::DARK, |band| light.get(band));
            let change = BandLevels::from_fn(|bit| light.get(band).0[bit] ^ below.0[bit]);
            BandLevels::from_fn(|bit| change.0[bit] ^ *change.0.get(bit + 1).unwrap_or(&Band::NONE))
        });
        let mut planes = 0;
        for bit in 0..LEVEL_BITS {
            if flips.iter().any(|band| band.0[bit].any()) {
                planes |= 1 << bit;
                write_plane(flips.iter().flat_map(|band| band.0[bit].0), bytes);
            }
        }
        planes
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the version is unknown, or the bytes are too few or too many.
    pub fn from_bytes(mut bytes: &[u8]) -> Result<Self, DecodeError> {
        match take(&mut bytes)? {
            [LIGHT_FORMAT_VERSION] => {}
            [version] => return Err(DecodeError::UnknownVersion(version)),
        }
        let mut map = Self::default();
        let mut layers = [DARK_LAYER; 2];
        for y in 0..SIDE {
            let [planes] = take(&mut bytes)?;
            for plane in set_bits(planes.into()) {
                let layer = &mut layers[plane / LEVEL_BITS];
                read_plane(&mut bytes, plane % LEVEL_BITS, layer)?;
            }
            for (channel, layer) in Channel::all().into_iter().zip(&layers) {
                for (place, levels) in layer.iter().enumerate() {
                    if levels.lit().any() {
                        let light = map.channel_mut(channel);
                        *light.get_mut(y * BANDS_PER_LAYER + place) = *levels;
                    }
                }
            }
        }
        match bytes {
            [] => Ok(map),
            _ => Err(DecodeError::TooLong),
        }
    }
}

fn write_plane(words: impl Iterator<Item = u32>, bytes: &mut Vec<u8>) {
    // Every word is written, and an empty one is then overwritten. That spares a branch.
    let mut packed = [[0; 4]; SIDE + 1];
    let (mut rows, mut count) = (0_u32, 1);
    for (row, cols) in words.enumerate() {
        packed[count] = cols.to_le_bytes();
        rows |= u32::from(cols != 0) << row;
        count += usize::from(cols != 0);
    }
    packed[0] = rows.to_le_bytes();
    bytes.extend_from_slice(packed[..count].as_flattened());
}

fn read_plane(bytes: &mut &[u8], top_bit: usize, layer: &mut Layer) -> Result<(), DecodeError> {
    let mut flips = [Band::NONE; BANDS_PER_LAYER];
    for row in set_bits(u32::from_le_bytes(take(bytes)?)) {
        flips[row / BAND_ROWS].0[row % BAND_ROWS] = u32::from_le_bytes(take(bytes)?);
    }
    for (levels, flips) in layer.iter_mut().zip(flips) {
        for plane in &mut levels.0[..=top_bit] {
            *plane = *plane ^ flips;
        }
    }
    Ok(())
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], DecodeError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(DecodeError::Truncated)?;
    *bytes = rest;
    Ok(*first)
}
