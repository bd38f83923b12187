//! Water poured into a dry world from every source, until no more moves.

use std::collections::{BTreeMap, VecDeque};

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{AIR, BlockId, CatalogRows};

use super::Reference;

const REACH: u16 = 24;

impl Reference {
    /// `terrain` is what `blocks` were before any shapes or edits.
    pub(super) fn pour(
        &mut self,
        catalog: &CatalogRows,
        water: BlockId,
        terrain: &[BlockId],
        edits: &BTreeMap<VoxelCoordinates, BlockId>,
    ) {
        let block = |at| self.blocks[self.index(at)];
        let is_solid = |at| {
            !catalog
                .blocks
                .iter()
                .any(|known| known.id == block(at) && !known.solid)
        };
        let is_source = |at| {
            block(at) == water
                || !is_solid(at) && block(at) != AIR && terrain[self.index(at)] == water
        };
        let is_dug = |at| edits.contains_key(&at) && terrain[self.index(at)] != AIR;
        let sides = |at: VoxelCoordinates| {
            at.to_hex()
                .neighbors()
                .map(|side| VoxelCoordinates::from_hex(side, at.y))
        };

        let mut offers = VecDeque::new();
        for (&at, &edit) in edits {
            if edit == water {
                offers.extend(
                    sides(at)
                        .into_iter()
                        .chain([at.below()])
                        .map(|to| (to, REACH)),
                );
            } else if is_dug(at) && sides(at).into_iter().chain([at.above()]).any(is_source) {
                offers.push_back((at, REACH));
            }
        }
        let mut flows = BTreeMap::new();
        while let Some((at, strength)) = offers.pop_front() {
            if strength > flows.get(&at).copied().unwrap_or(0) && !is_solid(at) && !is_source(at) {
                flows.insert(at, strength);
                offers.push_front((at.below(), strength));
                if is_dug(at) || is_solid(at.below()) {
                    offers.extend(sides(at).map(|side| (side, strength - 1)));
                }
            }
        }
        for (&at, strength) in &mut flows {
            let index = self.index(at);
            match self.blocks[index] {
                AIR => self.blocks[index] = water,
                _ => *strength += 256,
            }
        }
        self.flows = flows;
    }
}
