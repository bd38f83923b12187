//! Small plants, torches and other things that stop nobody. They give way to digging and building.

use std::collections::BTreeSet;

use hexfall_hex::{ChunkCoordinates, HexDirection, VoxelCoordinates};
use hexfall_light::{SECTION_SIZE, SectionCoordinates};

use super::World;
use crate::{AIR, Form, Resource, Source, WorldError};

/// The looks of what grows from the ground, and cannot hang on a wall or a ceiling.
const ROOTED: [&str; 2] = ["plant", "flower"];

impl World<'_> {
    /// The small plant whose shape is at `at`: a resource with nothing solid in it, which needs no tool and grows back.
    pub fn small_plant_at(&mut self, at: VoxelCoordinates) -> Result<Option<Resource>, WorldError> {
        Ok(match self.voxel(at)?.source {
            Source::Shape(resource) => Some(resource).filter(|&it| self.is_small_plant(it)),
            _ => None,
        })
    }

    /// Whether `at` holds a block that was placed, stops nobody, and comes away with no tool or time.
    pub fn is_loose(&mut self, at: VoxelCoordinates) -> Result<bool, WorldError> {
        let placed = self
            .edit_at(at)?
            .filter(|&id| id != AIR && id != self.catalog.water());
        Ok(placed
            .and_then(|id| self.catalog.block(id))
            .is_some_and(|block| {
                let interaction = block.interaction();
                let is_door = block.fitting().is_some_and(|it| it.form == Form::Door);
                !(block.solid || is_door || block.slots() > 0)
                    && interaction.tools.is_empty()
                    && interaction.time.is_zero()
            }))
    }

    /// The loose blocks that nothing holds, now that the solid ones in these voxels have `gone`.
    pub fn left_hanging(&mut self, gone: &[VoxelCoordinates]) -> Vec<VoxelCoordinates> {
        let gone = BTreeSet::from_iter(gone.iter().copied());
        let cells = BTreeSet::from_iter(gone.iter().map(|at| at.to_hex()));
        let heights = gone.iter().flat_map(|at| [at.y - 1, at.y + 1]);
        let sections = BTreeSet::from_iter(heights.map(|y| y.div_euclid(SECTION_SIZE)));
        let mut edited = Vec::new();
        for cell in BTreeSet::from_iter(cells.into_iter().flat_map(|cell| cell.within(1))) {
            let chunk = ChunkCoordinates::from_hex(cell, self.store.dimension());
            for &y in &sections {
                let edits = self.edits(SectionCoordinates::new(chunk, y));
                let bits = edits.map_or(0, |edits| edits.column(cell.cell_index()));
                let layers = (0..SECTION_SIZE)
                    .take_while(|up| bits >> up != 0)
                    .filter(|up| bits >> up & 1 == 1);
                edited.extend(
                    layers.map(|up| VoxelCoordinates::from_hex(cell, y * SECTION_SIZE + up)),
                );
            }
        }
        let hangs = |&at: &VoxelCoordinates| {
            let is_beside = at.neighbors().iter().any(|beside| gone.contains(beside));
            if !is_beside || self.is_loose(at) != Ok(true) {
                return false;
            }
            let block = self.block(at).ok().and_then(|id| self.catalog.block(id));
            let has_look = |look| block.is_some_and(|block| block.has_look(look));
            let mut holds = |at| self.is_solid(at) != Ok(false);
            let is_held = if ROOTED.into_iter().any(has_look) {
                !gone.contains(&at.below())
            } else if has_look("torch") {
                let mut sides = HexDirection::all().into_iter();
                sides.any(|side| holds(at.neighbor(side)))
            } else {
                at.neighbors().into_iter().any(&mut holds)
            };
            !is_held && !holds(at.below())
        };
        edited.into_iter().filter(hangs).collect()
    }

    pub(super) fn is_small_plant(&self, resource: Resource) -> bool {
        let kind = self.catalog.resource(resource.resource_def_id);
        kind.is_some_and(|kind| {
            let is_replaceable =
                kind.respawn_seconds.is_some() && kind.interaction().tools.is_empty();
            !kind.is_structure()
                && is_replaceable
                && !kind.shape.is_empty()
                && (kind.shape.iter()).all(|voxel| !self.catalog.is_solid(voxel.block))
        })
    }
}
