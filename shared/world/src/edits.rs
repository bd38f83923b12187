//! Edited voxels and the water that has flowed among them, and the bytes in which both are stored.
//!
//! [Parts](hexfall_light::parts) 0 to 63 mark voxels with their blocks. Parts 64 to 127 mark them
//! with their water's strength, plus 256 where it shares the voxel with a block.

use hexfall_hex::{CellIndex, VoxelCoordinates};
use hexfall_light::parts::{self, BRICKS, FORMAT_VERSION};
use hexfall_light::{DecodeError, VoxelIndex};

use crate::BlockId;
use crate::marks::{MarkedRow, Marks};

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

/// Water that has flowed into a voxel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flow {
    /// From [`WATER_REACH`](crate::WATER_REACH) beside its source, down to 1 where it stops.
    pub strength: u8,
    /// Whether the voxel keeps a block of its own, such as a torch. If not, its block is water.
    pub is_shared: bool,
}

impl Flow {
    fn from_mark(mark: u16) -> Self {
        let [strength, shared] = mark.to_le_bytes();
        Self {
            strength,
            is_shared: shared != 0,
        }
    }
}

/// The edited voxels of one section, and the water that has flowed into it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SectionEdits {
    blocks: Marks,
    flows: Marks,
}

impl SectionEdits {
    /// Reads a section's edits, or one row of them.
    ///
    /// # Errors
    ///
    /// If the version is another, or the bytes are too few or out of order.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DecodeError> {
        let mut edits = Self::default();
        for (number, part) in parts::read_parts(bytes)? {
            match number.checked_sub(BRICKS) {
                None => edits.blocks.read(number, part)?,
                Some(brick) => edits.flows.read(brick, part)?,
            }
        }
        Ok(edits)
    }

    /// These edits in their stored form. Equal edits give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![FORMAT_VERSION];
        self.blocks.write(0, &mut bytes);
        self.flows.write(BRICKS, &mut bytes);
        bytes
    }

    /// The block at `index`, if that voxel is edited.
    pub fn get(&self, index: VoxelIndex) -> Option<BlockId> {
        self.blocks.get(index)
    }

    /// Each edited voxel with its block.
    pub fn iter(&self) -> impl Iterator<Item = (VoxelIndex, BlockId)> {
        self.blocks.iter()
    }

    /// The water that has flowed to `index`, if any has.
    pub fn flow(&self, index: VoxelIndex) -> Option<Flow> {
        self.flows.get(index).map(Flow::from_mark)
    }

    /// Each voxel that water has flowed to.
    pub fn flows(&self) -> impl Iterator<Item = (VoxelIndex, Flow)> {
        self.flows
            .iter()
            .map(|(index, mark)| (index, Flow::from_mark(mark)))
    }

    /// The edited voxels, some of a row at a time.
    pub(crate) fn block_rows(&self) -> impl Iterator<Item = (MarkedRow, BlockId)> {
        self.blocks.rows()
    }

    /// The same for those that water has flowed to.
    pub(crate) fn flow_rows(&self) -> impl Iterator<Item = (MarkedRow, Flow)> {
        (self.flows.rows()).map(|(row, mark)| (row, Flow::from_mark(mark)))
    }

    /// How many sets of marks it has, which is what its cost goes by.
    pub(crate) fn sets(&self) -> usize {
        self.blocks.len() + self.flows.len()
    }

    /// Whether no voxel is edited or flooded.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.flows.is_empty()
    }

    /// Whether any water has flowed here, or has been put here as the block `water`.
    pub(crate) fn has_water(&self, water: BlockId) -> bool {
        !self.flows.is_empty() || self.blocks.has(water)
    }

    /// A bit for each height at which `cell` is edited or flooded.
    #[inline]
    pub(crate) fn column(&self, cell: CellIndex) -> u32 {
        self.blocks.column(cell) | self.flows.column(cell)
    }

    pub(crate) fn set(&mut self, index: VoxelIndex, block: Option<BlockId>) {
        self.blocks.set(index, block);
    }

    /// Says whether the voxel had any before.
    pub(crate) fn set_flow(&mut self, index: VoxelIndex, flow: Option<Flow>) -> bool {
        let mark = |flow: Flow| u16::from_le_bytes([flow.strength, flow.is_shared.into()]);
        self.flows.set(index, flow.map(mark))
    }
}
