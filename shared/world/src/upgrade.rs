//! Turns the light and the edits that format 1 stored into today's. Nothing else reads that format.

use hexfall_light::{ChunkLightMap, DecodeError, VoxelIndex};

use crate::SectionEdits;

/// One section's light.
///
/// # Errors
///
/// If the bytes are not light of format 1.
pub fn light(format_1: &[u8]) -> Result<Vec<u8>, DecodeError> {
    Ok(ChunkLightMap::from_format_1(format_1)?.to_bytes())
}

/// One section's edits. After their version came runs of three little-endian `u16`s: the voxels to
/// skip since the last run, the voxels in this run, and their block.
///
/// # Errors
///
/// If the bytes are not edits of format 1.
pub fn edits(format_1: &[u8]) -> Result<Vec<u8>, DecodeError> {
    let runs = match format_1 {
        [1, runs @ ..] => runs,
        [version, ..] => return Err(DecodeError::UnknownVersion(*version)),
        [] => return Err(DecodeError::Truncated),
    };
    let (runs, []) = runs.as_chunks::<6>() else {
        return Err(DecodeError::Truncated);
    };
    let (mut edits, mut end) = (SectionEdits::default(), 0);
    for run in runs {
        let [skip, length, block] = [0, 2, 4].map(|i| u16::from_le_bytes([run[i], run[i + 1]]));
        let start = end + usize::from(skip);
        end = start + usize::from(length);
        for index in start..end {
            edits.set(
                VoxelIndex::new(index).ok_or(DecodeError::TooLong)?,
                Some(block),
            );
        }
    }
    Ok(edits.to_bytes())
}
