//! The bytes in which a section's light is stored: [parts](crate::parts) 0 to 63 hold sunlight,
//! and 64 to 127 block light. A brick that is dark in a channel has no part for it.
//!
//! Each voxel's level is guessed from the one below it. Sunlight is guessed to be the same, and
//! block light 1 less. Under a brick's first layer lie 15 of sunlight and no block light. What is
//! stored is the level less the guess, modulo 16, in Gray code, so that both 1 and -1 set a single
//! bit. A part is four sets of voxels: those that have bit 0, bit 1, bit 2 and bit 3.

use std::array;

use crate::band::{BANDS_PER_LAYER, Band, BandLevels};
use crate::levels::LEVEL_BITS;
use crate::parts::{self, BRICK_SIDE, BRICKS, BrickSet, DecodeError, FORMAT_VERSION};
use crate::{Channel, ChunkLightMap, MAX_LIGHT};

/// The bricks that lie side by side in eight bands, one above another, are worked on at once.
const BRICKS_PER_STRIP: u8 = 4;
const STRIPS: u8 = BRICKS / BRICKS_PER_STRIP;

/// The errors of the guesses in each layer of a strip.
type Errors = [BandLevels; BRICK_SIDE];

impl ChunkLightMap {
    /// This light in its stored form. Equal maps give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![FORMAT_VERSION];
        for (channel, first) in [(Channel::Sun, 0), (Channel::Block, BRICKS)] {
            if !self.channel(channel).is_plain(&BandLevels::DARK) {
                for strip in 0..STRIPS {
                    self.write_strip(channel, first + strip * BRICKS_PER_STRIP, &mut bytes);
                }
            }
        }
        bytes
    }

    /// The same, sooner, given an `earlier` map and its bytes. Only the strips that differ are encoded.
    pub fn to_bytes_after(&self, earlier: &Self, its_bytes: &[u8]) -> Vec<u8> {
        let Ok(old) = parts::read_parts(its_bytes) else {
            return self.to_bytes();
        };
        let mut bytes = Vec::with_capacity(its_bytes.len() + its_bytes.len() / 2);
        bytes.push(FORMAT_VERSION);
        for (channel, first) in [(Channel::Sun, 0), (Channel::Block, BRICKS)] {
            let (ours, theirs) = (self.channel(channel), earlier.channel(channel));
            for first in (0..STRIPS).map(|strip| first + strip * BRICKS_PER_STRIP) {
                let mut bands = (0..BRICK_SIDE).map(|layer| band_of(first, layer));
                if bands.any(|band| ours.get(band).differing(theirs.get(band)).any()) {
                    self.write_strip(channel, first, &mut bytes);
                    continue;
                }
                let kept = &old[old.partition_point(|part| part.0 < first)..];
                for &(number, contents) in
                    kept.iter().take_while(|it| it.0 < first + BRICKS_PER_STRIP)
                {
                    parts::write_part(&mut bytes, number, |bytes| {
                        bytes.extend_from_slice(contents);
                    });
                }
            }
        }
        bytes
    }

    /// Writes the parts of the strip that starts with part `first`.
    fn write_strip(&self, channel: Channel, first: u8, bytes: &mut Vec<u8>) {
        let layers: [_; BRICK_SIDE] =
            array::from_fn(|layer| self.channel(channel).get(band_of(first, layer)));
        let lit = layers.iter().fold(Band::NONE, |all, band| all | band.lit());
        if !lit.any() {
            return;
        }
        let mut guess = first_guess(channel);
        let errors: Errors = layers.map(|levels| {
            let error = levels.minus(&guess).to_gray();
            guess = guess_above(channel, levels);
            error
        });
        let columns: [_; LEVEL_BITS] = array::from_fn(|bit| {
            errors
                .each_ref()
                .map(|error| error.0[bit].merged().to_le_bytes())
        });
        let lit_bricks = (0..).zip(lit.merged().to_le_bytes());
        for (place, _) in lit_bricks.filter(|&(_, cols)| cols != 0) {
            parts::write_part(bytes, first + place as u8, |bytes| {
                for (bit, columns) in columns.iter().enumerate() {
                    let layer = |layer: usize| match columns[layer][place] {
                        0 => 0,
                        _ => gather(&errors[layer].0[bit], place),
                    };
                    parts::write_set(bytes, &array::from_fn(layer));
                }
            });
        }
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    ///
    /// If the version is another, or the bytes are too few, too many or out of order.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut map = Self::default();
        let parts = parts::read_parts(bytes)?;
        for strip in parts.chunk_by(|a, b| a.0 / BRICKS_PER_STRIP == b.0 / BRICKS_PER_STRIP) {
            let (mut errors, mut present) = ([BandLevels::DARK; BRICK_SIDE], 0);
            for &(number, mut contents) in strip {
                let place = usize::from(number % BRICKS_PER_STRIP);
                present |= 0xFF << (place * BRICK_SIDE);
                for bit in 0..LEVEL_BITS {
                    scatter(parts::read_set(&mut contents)?, place, bit, &mut errors);
                }
                if !contents.is_empty() {
                    return Err(DecodeError::TooLong);
                }
            }
            map.restore_strip(strip[0].0, &errors, Band::repeat(present));
        }
        Ok(map)
    }

    fn restore_strip(&mut self, part: u8, errors: &Errors, present: Band) {
        let channel = if part < BRICKS {
            Channel::Sun
        } else {
            Channel::Block
        };
        let mut guess = first_guess(channel);
        for (layer, error) in errors.iter().enumerate() {
            let levels = error.to_binary().plus(&guess).only(present);
            *self.channel_mut(channel).get_mut(band_of(part, layer)) = levels;
            guess = guess_above(channel, &levels);
        }
    }
}

/// The band that holds one layer of a part.
#[inline(always)]
fn band_of(part: u8, layer: usize) -> usize {
    let strip = usize::from(part % BRICKS / BRICKS_PER_STRIP);
    (strip / BANDS_PER_LAYER * BRICK_SIDE + layer) * BANDS_PER_LAYER + strip % BANDS_PER_LAYER
}

#[inline(always)]
fn first_guess(channel: Channel) -> BandLevels {
    match channel {
        Channel::Sun => BandLevels::uniform(MAX_LIGHT),
        Channel::Block => BandLevels::DARK,
    }
}

#[inline(always)]
fn guess_above(channel: Channel, below: &BandLevels) -> BandLevels {
    match channel {
        Channel::Sun => *below,
        Channel::Block => below.dimmed(Band::ALL),
    }
}

/// One brick's share of a band.
#[inline(always)]
fn gather(band: &Band, place: usize) -> u64 {
    u64::from_le_bytes(band.0.map(|cols| (cols >> (place * BRICK_SIDE)) as u8))
}

#[inline(always)]
fn scatter(set: BrickSet, place: usize, bit: usize, errors: &mut Errors) {
    for (error, bits) in errors.iter_mut().zip(set).filter(|layer| layer.1 != 0) {
        for (row, cols) in error.0[bit].0.iter_mut().zip(bits.to_le_bytes()) {
            *row |= u32::from(cols) << (place * BRICK_SIDE);
        }
    }
}
