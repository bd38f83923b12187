//! The editing path that digging, building, filling and harvesting share.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_light::{LightEngine, SectionCoordinates};

use super::World;
use super::flow::Stirred;
use crate::shape::PlacedShape;
use crate::{BlockEdit, BlockId, Changes, Resource, VoxelBox, WorldError};

/// How far above or below its column's `elevation` an edit may lie.
pub const EDIT_RANGE: u32 = 128;

/// The most voxels that one change may set.
pub const MAX_FILL_VOXELS: u64 = 4096;

/// The longest side of a box to fill.
pub const MAX_FILL_SIDE: u64 = 64;

impl World<'_> {
    /// Makes `edits`, of which the last to a voxel wins. Zones and perimeters are not checked:
    /// [`check_dig`](Self::check_dig) and [`check_place`](Self::check_place) do that for players.
    ///
    /// # Errors
    ///
    /// If there are over 4,096, or any has an unknown block, or lies outside the world, in a chunk
    /// not yet generated or too far from the ground.
    pub fn set_blocks(mut self, edits: &[BlockEdit]) -> Result<Changes, WorldError> {
        if edits.len() as u64 > MAX_FILL_VOXELS {
            return Err(WorldError::TooManyEdits(edits.len()));
        }
        let mut by_section = BTreeMap::<_, Vec<_>>::new();
        for &BlockEdit { at, block } in edits {
            self.check_editable(at)?;
            if let Some(unknown) = block.filter(|&id| self.catalog.block(id).is_none()) {
                return Err(WorldError::UnknownBlockId(unknown));
            }
            let (section, index) = SectionCoordinates::locate(at, self.store.dimension());
            by_section.entry(section).or_default().push((index, block));
        }

        let noted = self.note_voxels(edits.iter().map(|edit| edit.at))?;
        let mut edited = BTreeMap::new();
        for (section, voxels) in by_section {
            let old = self.edits(section)?;
            let mut new = old.clone();
            voxels
                .into_iter()
                .for_each(|(index, block)| new.set(index, block));
            if new != *old {
                edited.insert(section, new);
            }
        }
        let (sections, mut engine) = (edited.keys().copied().collect(), LightEngine::new());
        self.reshape(&mut engine, &sections, |world| {
            world.edits.append(&mut edited);
        })?;
        self.conclude(
            engine,
            Changes::default(),
            sections,
            Stirred::Changed(&noted),
        )
    }

    /// Sets every voxel of `region` to `block`.
    ///
    /// # Errors
    ///
    /// If the box has over 4,096 voxels or 64 on a side, and as for
    /// [`set_blocks`](Self::set_blocks).
    pub fn fill(self, region: VoxelBox, block: BlockId) -> Result<Changes, WorldError> {
        let sides = region.sides();
        if sides.iter().any(|&side| side > MAX_FILL_SIDE) || region.volume() > MAX_FILL_VOXELS {
            return Err(WorldError::BoxTooLarge { sides });
        }
        let edits: Vec<_> = region
            .voxels()
            .map(|at| BlockEdit::set(at, block))
            .collect();
        self.set_blocks(&edits)
    }

    /// Gives `resource` its shape, or takes it away: a respawn, or the last unit harvested. It takes
    /// the place of the resource with the same id in its chunk, which may be of another kind or
    /// facing. If there is none, it is new.
    ///
    /// # Errors
    ///
    /// If its kind is unknown, or its origin is outside the world, in a chunk not yet generated or
    /// too far from the ground.
    pub fn set_standing(
        mut self,
        resource: Resource,
        standing: bool,
    ) -> Result<Changes, WorldError> {
        self.check_editable(resource.origin)?;
        let (catalog, dimension) = (self.catalog, self.store.dimension());
        if catalog.resource(resource.resource_def_id).is_none() {
            return Err(WorldError::UnknownResourceKind(resource.resource_def_id));
        }
        let owner = ChunkCoordinates::from_hex(resource.origin.to_hex(), dimension);
        let mut stored = self.resources(owner).iter().copied();
        let replaced = stored.find(|stored| stored.id == resource.id);

        let (mut changes, mut sections) = (Changes::default(), BTreeSet::new());
        let both = replaced.into_iter().chain([resource]);
        let voxels = both.clone().flat_map(|resource| resource.shape(catalog));
        let noted = self.note_voxels(voxels.map(|(at, _)| at))?;
        for shape in both.filter_map(|resource| PlacedShape::new(catalog, resource)) {
            for chunk in shape.chunks(dimension) {
                if self.relief(chunk)?.is_some() {
                    changes.stale.insert(chunk);
                    sections.extend(shape.sections_in(chunk));
                }
            }
        }
        let mut engine = LightEngine::new();
        self.reshape(&mut engine, &sections, |world| {
            world.shapes.clear();
            world.columns.clear();
            let resources = world.resources(owner);
            resources.retain(|stored| stored.id != resource.id);
            resources.push(Resource {
                standing,
                ..resource
            });
        })?;
        self.conclude(engine, changes, BTreeSet::new(), Stirred::Changed(&noted))
    }

    /// Checks that `at` lies in a generated chunk, near enough to the ground to be edited.
    pub(super) fn check_editable(&mut self, at: VoxelCoordinates) -> Result<(), WorldError> {
        let terrain = self.relief_at(at.to_hex())?.terrain;
        let elevation = terrain.elevation[at.to_hex().cell_index().get()];
        match at.y.abs_diff(elevation.into()) <= EDIT_RANGE {
            true => Ok(()),
            false => Err(WorldError::TooFarFromGround { at, elevation }),
        }
    }
}
