//! The water rule, checked voxel by voxel.
//!
//! Water weakens as it spreads, and never rises, so just one assignment of strengths obeys the rule
//! everywhere. Stored water that passes therefore depends on the blocks alone.

use std::collections::BTreeSet;

use hexfall_hex::{ChunkCoordinates, HexDirection, VoxelCoordinates};

use crate::world::decode_edits;
use crate::{AIR, Catalog, Flow, WATER_REACH, World, WorldError, WorldStore};

/// Why a chunk's water is not as it should be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WaterFault {
    /// A voxel holds other water than the blocks round it give it.
    #[error("the water at {at} is {stored:?}, but the blocks round it give {expected:?}")]
    Unsettled {
        /// The voxel.
        at: VoxelCoordinates,
        /// What it holds.
        stored: Option<Flow>,
        /// What it should hold, if its neighbours are right.
        expected: Option<Flow>,
    },
    /// A row cannot be read.
    #[error(transparent)]
    Unreadable(#[from] WorldError),
}

/// Checks each voxel of `chunk` that water has flowed to, or could. `store` has to hold every
/// stored chunk beside it.
///
/// # Errors
///
/// The first voxel that breaks the rule.
pub fn check_water(
    catalog: &Catalog,
    store: &dyn WorldStore,
    chunk: ChunkCoordinates,
) -> Result<(), WaterFault> {
    // Water flows only to an edit, or next to an edit or other such water.
    let mut suspects = BTreeSet::new();
    for row in chunk.within(1).flat_map(|near| store.chunk_edits(near)) {
        let edits = decode_edits(row.section, &row.data)?;
        let edited = edits.iter().map(|(index, _)| index);
        for index in edited.chain(edits.flows().map(|(index, _)| index)) {
            let at = row.section.voxel_at(index);
            let near = at.neighbors().into_iter().chain([at]);
            suspects.extend(
                near.filter(|at| ChunkCoordinates::from_hex(at.to_hex(), chunk.dimension) == chunk),
            );
        }
    }
    let mut reader = Reader {
        world: World::new(catalog, store),
        catalog,
    };
    for at in suspects {
        let (stored, expected) = (reader.world.flow_at(at)?, reader.expected(at)?);
        if stored != expected {
            return Err(WaterFault::Unsettled {
                at,
                stored,
                expected,
            });
        }
    }
    Ok(())
}

struct Reader<'a> {
    world: World<'a>,
    catalog: &'a Catalog,
}

impl Reader<'_> {
    fn expected(&mut self, at: VoxelCoordinates) -> Result<Option<Flow>, WorldError> {
        let block = self.world.dry_voxel(at)?.block;
        if !self.catalog.water_flows() || self.catalog.is_solid(block) || self.is_standing(at)? {
            return Ok(None);
        }
        let mut strength = self.offer(at.above(), at)?;
        for side in HexDirection::all() {
            strength = strength.max(self.offer(at.neighbor(side), at)?);
        }
        Ok((strength > 0).then_some(Flow {
            strength,
            is_shared: block != AIR,
        }))
    }

    /// The strength that `from` passes to its neighbour `to`.
    fn offer(&mut self, from: VoxelCoordinates, to: VoxelCoordinates) -> Result<u8, WorldError> {
        if let Err(WorldError::NotGenerated(_) | WorldError::OutsideWorld { .. }) =
            self.world.block(from)
        {
            return Ok(0);
        }
        if self.is_standing(from)? {
            let is_placed = self.world.edit_at(from)? == Some(self.catalog.water());
            return Ok(if is_placed || self.is_dug(to)? {
                WATER_REACH
            } else {
                0
            });
        }
        let strength = self.world.flow_at(from)?.map_or(0, |flow| flow.strength);
        let spreads = self.is_dug(from)? || self.catalog.is_solid(self.world.block(from.below())?);
        Ok(match (from.y > to.y, spreads) {
            (true, _) => strength,
            (false, true) => strength.saturating_sub(1),
            (false, false) => 0,
        })
    }

    /// Whether it holds water that has not flowed there.
    fn is_standing(&mut self, at: VoxelCoordinates) -> Result<bool, WorldError> {
        let (block, water) = (self.world.dry_voxel(at)?.block, self.catalog.water());
        let is_plant = block != AIR && !self.catalog.is_solid(block);
        Ok(block == water || is_plant && self.world.terrain_block(at)? == water)
    }

    fn is_dug(&mut self, at: VoxelCoordinates) -> Result<bool, WorldError> {
        Ok(self.world.edit_at(at)?.is_some() && self.world.terrain_block(at)? != AIR)
    }
}
