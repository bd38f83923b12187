//! Values as bytes: a version, and then postcard. Bytes past the end of a value are ignored, so a
//! later version can add a field there.

use std::marker::PhantomData;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u8 = 3;
/// A row is made once and sent many times. Higher levels take far longer, and gain little.
const DEFLATE_LEVEL: u8 = 4;
/// A larger value, such as the light of a tall cliff, would hold other callers up.
const HURRIED_BYTES: usize = 128 << 10;
/// Far more than any chunk or catalog takes.
const MOST_INFLATED_BYTES: usize = 64 << 20;

/// Why bytes cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WireError {
    /// They start with a version that this one does not know.
    #[error("the bytes are in format {0}, and this Hexfall reads {VERSION}")]
    Version(u8),
    /// They are cut short, or hold what no value is.
    #[error("the bytes are damaged")]
    Damaged,
}

pub(crate) fn write(value: &impl Serialize) -> Vec<u8> {
    // It fails only for a sequence of unknown length, and no value here has one.
    postcard::to_extend(value, vec![VERSION]).unwrap_or_default()
}

/// A value, and the bytes after it.
pub(crate) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8]), WireError> {
    match bytes {
        [VERSION, rest @ ..] => postcard::take_from_bytes(rest).map_err(|_| WireError::Damaged),
        [other, ..] => Err(WireError::Version(*other)),
        [] => Err(WireError::Damaged),
    }
}

/// A large value, compressed once by the server. A host would do that again for every client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Deflated<T>(#[serde(with = "serde_bytes")] Vec<u8>, PhantomData<T>);

impl<T: Serialize + DeserializeOwned> Deflated<T> {
    /// Compresses `value`.
    pub fn new(value: &T) -> Self {
        let bytes = write(value);
        let level = if bytes.len() > HURRIED_BYTES {
            1
        } else {
            DEFLATE_LEVEL
        };
        Self(compress_to_vec(&bytes, level), PhantomData)
    }

    /// The value again.
    pub fn inflate(&self) -> Result<T, WireError> {
        let bytes = decompress_to_vec_with_limit(&self.0, MOST_INFLATED_BYTES);
        Ok(read(&bytes.map_err(|_| WireError::Damaged)?)?.0)
    }
}

/// A column of numbers, each as its difference from the last. Most are then 0 or 1, and deflate well.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Deltas(Vec<i16>);

impl Deltas {
    pub fn new(values: impl IntoIterator<Item = i16>) -> Self {
        let mut last = 0;
        let delta = |value: i16| value.wrapping_sub(std::mem::replace(&mut last, value));
        Self(values.into_iter().map(delta).collect())
    }

    /// The column of `levels` of water. Most cells are dry, with the level of their `ground`.
    pub fn of_water(levels: impl IntoIterator<Item = (i16, i16)>) -> Self {
        Self::new(
            (levels.into_iter()).map(|(level, ground)| if level == ground { DRY } else { level }),
        )
    }

    pub fn values(&self) -> impl Iterator<Item = i16> {
        self.0.iter().scan(0_i16, |last, &delta| {
            *last = last.wrapping_add(delta);
            Some(*last)
        })
    }

    /// Undoes [`Self::of_water`].
    pub fn levels_over(&self, ground: &Self) -> impl Iterator<Item = i16> {
        (self.values().zip(ground.values()))
            .map(|(level, ground)| if level == DRY { ground } else { level })
    }
}

/// Lower than any water.
const DRY: i16 = i16::MIN;

/// The bytes in which a server stores a value, such as a walker or a screen.
pub fn to_stored(value: &impl Serialize) -> Vec<u8> {
    write(value)
}

/// Reads them.
pub fn from_stored<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, WireError> {
    Ok(read(bytes)?.0)
}
