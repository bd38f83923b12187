//! Edited voxels, and the bytes in which a section's edits are stored.
//!
//! After a version byte come runs of three little-endian `u16`s: the voxels to skip since the last
//! run, the voxels in this run, and their block. Voxels are counted `y * 1024 + row * 32 + col`.

use hexfall_hex::VoxelCoordinates;
use hexfall_light::{DecodeError, SECTION_VOXELS, VoxelIndex};

use crate::BlockId;

/// The first byte of encoded edits.
const EDITS_FORMAT_VERSION: u8 = 1;

const RUN_BYTES: usize = 6;

/// A change to one voxel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockEdit {
    /// The voxel.
    pub at: VoxelCoordinates,
    /// Its block from now on. `None` forgets any edit, so that terrain and shapes show again.
    pub block: Option<BlockId>,
}

impl BlockEdit {
    /// Puts `block` at `at`, whatever is there.
    pub const fn set(at: VoxelCoordinates, block: BlockId) -> Self {
        let block = Some(block);
        Self { at, block }
    }

    /// Forgets the edit at `at`, if there is one.
    pub const fn forget(at: VoxelCoordinates) -> Self {
        Self { at, block: None }
    }
}

/// The edited voxels of one section.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SectionEdits {
    /// In order of index.
    voxels: Vec<(VoxelIndex, BlockId)>,
}

impl SectionEdits {
    /// Reads a row of edits.
    ///
    /// # Errors
    ///
    /// If the version is unknown, a run is cut short, or one leaves the section.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let runs = match bytes {
            [EDITS_FORMAT_VERSION, runs @ ..] => runs,
            [version, ..] => return Err(DecodeError::UnknownVersion(*version)),
            [] => return Err(DecodeError::Truncated),
        };
        let (runs, []) = runs.as_chunks::<RUN_BYTES>() else {
            return Err(DecodeError::Truncated);
        };
        let (mut voxels, mut end) = (Vec::new(), 0);
        for run in runs {
            let [skip, length, block] = [0, 2, 4].map(|i| u16::from_le_bytes([run[i], run[i + 1]]));
            let start = end + usize::from(skip);
            end = start + usize::from(length);
            if end > SECTION_VOXELS {
                return Err(DecodeError::TooLong);
            }
            let indices = (start..end).filter_map(VoxelIndex::new);
            voxels.extend(indices.map(|index| (index, block)));
        }
        Ok(Self { voxels })
    }

    /// These edits in their stored form. Equal edits give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![EDITS_FORMAT_VERSION];
        let mut end = 0;
        let continues = |a: &(VoxelIndex, BlockId), b: &(VoxelIndex, BlockId)| {
            a.0.get() + 1 == b.0.get() && a.1 == b.1
        };
        for run in self.voxels.chunk_by(continues) {
            let (start, block) = (run[0].0.get(), run[0].1);
            for number in [(start - end) as u16, run.len() as u16, block] {
                bytes.extend(number.to_le_bytes());
            }
            end = start + run.len();
        }
        bytes
    }

    /// The block at `index`, if that voxel is edited.
    pub fn get(&self, index: VoxelIndex) -> Option<BlockId> {
        let found = self.voxels.binary_search_by_key(&index, |voxel| voxel.0);
        found.ok().map(|position| self.voxels[position].1)
    }

    /// Each edited voxel with its block, in order of index.
    pub fn iter(&self) -> impl Iterator<Item = (VoxelIndex, BlockId)> {
        self.voxels.iter().copied()
    }

    /// Whether no voxel is edited.
    pub fn is_empty(&self) -> bool {
        self.voxels.is_empty()
    }

    /// These edits after `changes`, of which the last to a voxel wins.
    pub(crate) fn with(&self, changes: &[(VoxelIndex, Option<BlockId>)]) -> Self {
        let old = self.iter().map(|(index, block)| (index, Some(block)));
        let mut all: Vec<_> = changes.iter().rev().copied().chain(old).collect();
        all.sort_by_key(|voxel| voxel.0);
        all.dedup_by_key(|voxel| voxel.0);
        let kept = all.into_iter();
        let voxels = kept
            .filter_map(|(index, block)| Some((index, block?)))
            .collect();
        Self { voxels }
    }
}
