//! What a world reads from storage, and what it hands back to be stored.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, VoxelCoordinates, WorldSize};
use hexfall_light::{SectionCoordinates, parts};
use hexfall_terrain::Terrain;

use crate::{BlockId, Decoded, Effort, Resource};

/// The section heights that have a key. They hold far more than any world can.
pub(crate) const KEYED_SECTIONS: RangeInclusive<i32> = -512..=511;

/// The rows of one dimension. A [`World`](crate::World) asks only for what it needs.
pub trait WorldStore {
    /// The dimension that these rows belong to, 0 to 999.
    fn dimension(&self) -> u32;

    /// The world's size.
    fn size(&self) -> WorldSize;

    /// A chunk's terrain, or `None` if the chunk is not stored yet.
    fn terrain(&self, chunk: ChunkCoordinates) -> Option<Arc<Terrain>>;

    /// The resources whose origins lie in a chunk, depleted ones too. A chunk that is not stored
    /// yet has none.
    fn resources(&self, chunk: ChunkCoordinates) -> Vec<Resource>;

    /// A chunk's rows of light, in any order.
    fn light(&self, chunk: ChunkCoordinates) -> Vec<SectionRow>;

    /// A section's row of edits, if it has one.
    fn edits(&self, section: SectionCoordinates) -> Option<Vec<u8>>;

    /// A chunk's rows of edits, in any order. Views ask for them, and so does each chunk that
    /// arrives beside this one. The default tries all 1,024 sections, so a store should do better.
    fn chunk_edits(&self, chunk: ChunkCoordinates) -> Vec<SectionRow> {
        let sections = KEYED_SECTIONS.map(|y| SectionCoordinates::new(chunk, y));
        let row = |section| self.edits(section).map(|data| SectionRow { section, data });
        sections.filter_map(row).collect()
    }

    /// Where to keep what is decoded from these rows, so that the next action need not do it again.
    fn decoded(&self) -> Option<&Decoded> {
        None
    }
}

/// The light or the edits of one section, encoded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SectionRow {
    /// The section.
    pub section: SectionCoordinates,
    /// Its bytes, which start with the format's version.
    pub data: Vec<u8>,
}

impl SectionRow {
    /// Cuts it into short rows, each with its key. A table that holds these in its place writes
    /// and sends only the few that an edit changes.
    ///
    /// A key is [`section_key`] plus 2^40 times the number of the row's first part.
    pub fn split(&self) -> Vec<(u64, Vec<u8>)> {
        let keyed = |(part, data)| Some((section_key(self.section)? | u64::from(part) << 40, data));
        parts::split(&self.data)
            .into_iter()
            .filter_map(keyed)
            .collect()
    }

    /// Puts a chunk's short rows together again, given each one's `section_y` and data.
    pub fn join(
        chunk: ChunkCoordinates,
        rows: impl IntoIterator<Item = (i32, Vec<u8>)>,
    ) -> Vec<Self> {
        let mut sections = BTreeMap::<_, Vec<_>>::new();
        rows.into_iter()
            .for_each(|(y, data)| sections.entry(y).or_default().push(data));
        let whole = |(y, rows)| Self {
            section: SectionCoordinates::new(chunk, y),
            data: parts::join(rows),
        };
        sections.into_iter().map(whole).collect()
    }
}

/// The key of a section's rows: `chunk_id * 1024 + section_y + 512`. `None` beyond any world.
pub fn section_key(section: SectionCoordinates) -> Option<u64> {
    let chunk_id = section.chunk.to_index()?.get().unsigned_abs();
    let sections = KEYED_SECTIONS.count() as u64;
    let place = section.y.abs_diff(*KEYED_SECTIONS.start());
    KEYED_SECTIONS
        .contains(&section.y)
        .then(|| chunk_id * sections + u64::from(place))
}

/// Says that a chunk is lit, and what its sections hold when they have no row. It never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChunkLightRow {
    /// The chunk.
    pub chunk: ChunkCoordinates,
    /// A section with no row is open sky from this height up, and dark below it. It is the lowest
    /// section that lies above all of the chunk's ground and water.
    pub sky_section: i32,
}

/// One section's row, as it is to be from now on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SectionChange {
    /// The section.
    pub section: SectionCoordinates,
    /// Its new bytes, or `None` if its row is to be deleted.
    pub data: Option<Vec<u8>>,
}

/// A voxel whose block or flowing water a change alters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChangedVoxel {
    /// The voxel.
    pub at: VoxelCoordinates,
    /// The block that it had.
    pub before: BlockId,
    /// The block that it gets. A torch or a plant stays when water comes or goes.
    pub after: BlockId,
    /// Whether water had flowed there.
    pub was_flooded: bool,
    /// Whether water has flowed there afterwards.
    pub is_flooded: bool,
}

impl ChangedVoxel {
    /// Whether water enters it.
    pub fn floods(&self) -> bool {
        self.is_flooded && !self.was_flooded
    }
}

/// Exactly the rows that one change to a world alters. Store them all in one transaction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// One row for each chunk that arrived.
    pub chunks: Vec<ChunkLightRow>,
    /// The rows of light that differ.
    pub light: Vec<SectionChange>,
    /// The rows of edits that differ, in their blocks or in the water that has flowed there.
    pub edits: Vec<SectionChange>,
    /// The chunks whose blocks or light may differ, and whose views should be made again.
    pub stale: BTreeSet<ChunkCoordinates>,
    /// The cells from which water has gone, in which a swimmer may fall.
    pub drained: BTreeSet<HexCoordinates>,
    /// Every voxel that changes, but for those that a new chunk's terrain and shapes bring.
    pub voxels: Vec<ChangedVoxel>,
    /// Where water has yet to come to rest, which it does in [`World::flow`](crate::World::flow).
    /// There are none without [`World::with_water_effort`](crate::World::with_water_effort).
    pub unsettled: Vec<VoxelCoordinates>,
    /// What it took to work out, and will take to store.
    pub effort: Effort,
}
