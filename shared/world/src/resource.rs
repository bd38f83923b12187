//! One resource or structure in the world.

use hexfall_hex::{HexCoordinates, VoxelCoordinates};

use crate::{BlockId, Catalog, CellOffset};

/// What a `resource_node` row says about the voxels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Resource {
    /// The row's id. Where equal shapes overlap, the lower id wins.
    pub id: u64,
    /// The voxel from which its shape is measured.
    pub origin: VoxelCoordinates,
    /// Its kind, in the catalog.
    pub resource_def_id: u16,
    /// Steps from East in the order of the directions, 0-5.
    pub facing: u8,
    /// Whether it has its shape. A depleted resource does not.
    pub standing: bool,
}

impl Resource {
    /// Each voxel of its shape in the world, with the block there, standing or not.
    pub fn shape(self, catalog: &Catalog) -> impl Iterator<Item = (VoxelCoordinates, BlockId)> {
        let kind = catalog.resource(self.resource_def_id);
        kind.into_iter()
            .flat_map(|kind| &kind.shape)
            .map(move |voxel| {
                let y = self.origin.y.saturating_add(voxel.y.into());
                let at = VoxelCoordinates::from_hex(self.cell_at(voxel.offset()), y);
                (at, catalog.turned(voxel.block, self.facing))
            })
    }

    /// The cells that it takes.
    pub fn footprint(self, catalog: &Catalog) -> impl Iterator<Item = HexCoordinates> {
        let kind = catalog.resource(self.resource_def_id);
        self.cells_at(kind.map_or(&[], |kind| &kind.footprint))
    }

    /// The cells on which nobody may build. One that is gone for good has none.
    pub fn perimeter(self, catalog: &Catalog) -> impl Iterator<Item = HexCoordinates> {
        let kind = catalog.resource(self.resource_def_id);
        let lasting = kind.filter(|kind| self.standing || kind.respawn_seconds.is_some());
        self.cells_at(lasting.map_or(&[], |kind| &kind.perimeter))
    }

    /// The voxels of its shape, and those of its footprint at the height of its origin.
    pub(crate) fn body(self, catalog: &Catalog) -> impl Iterator<Item = VoxelCoordinates> {
        let base = move |cell| VoxelCoordinates::from_hex(cell, self.origin.y);
        let shape = self.shape(catalog).map(|(at, _)| at);
        self.footprint(catalog).map(base).chain(shape)
    }

    fn cells_at(self, offsets: &[CellOffset]) -> impl Iterator<Item = HexCoordinates> {
        offsets.iter().map(move |cell| self.cell_at(cell.to_hex()))
    }

    fn cell_at(self, offset: HexCoordinates) -> HexCoordinates {
        self.origin.to_hex() + offset.rotate(self.facing)
    }
}
