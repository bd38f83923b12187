//! The ground that resources stand on.

use hexfall_hex::{HexCoordinates, VoxelCoordinates};

use super::World;
use crate::{Resource, Source, WorldError};

impl World<'_> {
    /// The top voxel of ground under each cell of `resource`'s footprint.
    pub fn supports(&mut self, resource: Resource) -> Vec<VoxelCoordinates> {
        let cells = resource.footprint(self.catalog);
        let under = |cell: HexCoordinates| {
            let elevation = self.relief_at(cell).ok()?.terrain.elevation[cell.cell_index().get()];
            let y = resource.origin.y.min(elevation.into());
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
        carried.retain(|&resource| self.supports(resource).contains(&at));
        // A structure is dug block by block, so the ground holds only what is left of it.
        if let (Source::Terrain, Source::Shape(above)) =
            (self.voxel(at)?.source, self.voxel(at.above())?.source)
            && self.is_structure(above)
        {
            carried.push(above);
        }
        carried.first().map_or(Ok(()), |&resource| {
            let resource = self.resource_name(resource);
            Err(WorldError::HoldsUp { at, resource })
        })
    }
}
