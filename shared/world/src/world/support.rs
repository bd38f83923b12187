//! The ground that resources stand on.

use hexfall_hex::{HexCoordinates, VoxelCoordinates};

use super::World;
use crate::{BlockEdit, Resource, Source, WorldError};

impl World<'_> {
    /// The top voxel of ground under each cell of `resource`'s footprint.
    pub fn supports(&mut self, resource: Resource) -> Vec<VoxelCoordinates> {
        let cells = resource.footprint(self.catalog);
        let under = |cell: HexCoordinates| {
            let elevation = self.relief_at(cell).ok()?.terrain.elevation[cell.cell_index().get()];
            // One that a game has spawned may stand on what was built.
            let y = match cell == resource.origin.to_hex() {
                true => resource.origin.y,
                false => resource.origin.y.min(elevation.into()),
            };
            Some(VoxelCoordinates::from_hex(cell, y).below())
        };
        cells.filter_map(under).collect()
    }

    /// Whether edits have taken away all that `resource` stands on.
    pub fn is_undermined(&mut self, resource: Resource) -> Result<bool, WorldError> {
        let supports = self.supports(resource);
        for &at in &supports {
            if self
                .edit_at(at)?
                .is_none_or(|block| self.catalog.is_solid(block))
            {
                return Ok(false);
            }
        }
        Ok(!supports.is_empty())
    }

    /// Checks that a new `resource` has ground and room, given the `feet` of the players round it.
    /// It may take the place of a plant or a torch at its origin, and then gives the edit for that.
    pub fn check_spawn(
        &mut self,
        resource: Resource,
        feet: &[VoxelCoordinates],
    ) -> Result<Option<BlockEdit>, WorldError> {
        let (catalog, origin) = (self.catalog, resource.origin);
        self.check_editable(origin)?;
        // Ground hides a shape, and so does the air that has been dug out of it.
        let mut has_room = self.is_solid(origin.below())?
            && !self.is_solid(origin)?
            && !catalog.is_solid(self.natural_voxel(origin)?.block);
        has_room &= !self.is_obstructed(resource, feet)?;
        for cell in resource.footprint(catalog) {
            let mut rivals = self.resources_near(cell).into_iter();
            has_room &= !rivals.any(|other| {
                (other.standing || self.resources_on(cell).contains(&other))
                    && other.origin.y.abs_diff(origin.y) <= 2
                    && other.footprint(catalog).any(|own| own == cell)
            });
        }
        if !has_room {
            return Err(WorldError::NoRoom {
                resource: self.resource_name(resource),
                at: origin,
            });
        }
        Ok(self.edit_at(origin)?.map(|_| BlockEdit::forget(origin)))
    }

    /// The harvestable resources whose footprints hold `cell`, and which stand or will return.
    pub fn resources_on(&mut self, cell: HexCoordinates) -> Vec<Resource> {
        let mut near = self.resources_near(cell);
        near.retain(|&resource| {
            let kind = self.catalog.resource(resource.resource_def_id);
            let lasts = kind.is_some_and(|kind| {
                !kind.is_structure() && (resource.standing || kind.respawn_seconds.is_some())
            });
            lasts && resource.footprint(self.catalog).any(|own| own == cell)
        });
        near
    }

    pub(super) fn check_supports_nothing(
        &mut self,
        at: VoxelCoordinates,
    ) -> Result<(), WorldError> {
        let mut carried = self.resources_on(at.to_hex());
        carried.retain(|&it| !self.is_small_plant(it) && self.supports(it).contains(&at));
        // A structure is dug block by block, so the ground holds only what is left of it.
        if let (Source::Terrain, Source::Shape(above)) =
            (self.voxel(at)?.source, self.voxel(at.above())?.source)
            && self.is_structure(above)
        {
            carried.push(above);
        }
        carried.first().map_or(Ok(()), |&resource| {
            Err(match (resource.standing, self.resource_name(resource)) {
                (true, resource) => WorldError::HoldsUp { at, resource },
                (false, resource) => WorldError::WillReturn { at, resource },
            })
        })
    }
}
