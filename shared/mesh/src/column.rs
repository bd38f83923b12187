//! Reading the voxels in and round a chunk.

use hexfall_hex::{CellIndex, ChunkCoordinates, HexCoordinates, OffsetCoordinates};
use hexfall_look::material::{Look, Material, Materials};
use hexfall_world::{BlockId, ChunkView, VoxelLight};

/// Water is counted this many voxels deep, which is more than anyone can see through.
pub(crate) const DEEPEST_WATER: i32 = 32;

/// A chunk and those of its eight neighbours that are loaded.
pub(crate) struct Surroundings<'a> {
    pub materials: &'a Materials,
    pub centre: ChunkCoordinates,
    /// Row by row, from the north-west.
    pub views: [Option<&'a ChunkView>; 9],
}

impl<'a> Surroundings<'a> {
    #[inline]
    pub fn column(&self, cell: OffsetCoordinates) -> Option<Column<'a>> {
        let chunk = ChunkCoordinates::from_offset(cell, self.centre.dimension);
        let place = (chunk.z - self.centre.z + 1) * 3 + chunk.x - self.centre.x + 1;
        let view = (*self.views.get(place as usize)?)?;
        Some(Column::new(self.materials, view, cell.cell_index()))
    }

    /// The best light in a voxel, beside it, and in the first above it that `is_passed` does not hold for.
    pub fn light_round(
        &self,
        hex: HexCoordinates,
        y: i32,
        is_passed: fn(&Material) -> bool,
    ) -> VoxelLight {
        let over = self.column(hex.to_offset()).and_then(|column| {
            Some(column.light((y + 1..).find(|&y| !is_passed(column.material(y)))?))
        });
        let level = hex
            .within(1)
            .filter_map(|hex| Some(self.column(hex.to_offset())?.light(y)));
        level.chain(over).fold(VoxelLight::DARK, |best, it| {
            VoxelLight::new(
                best.sunlight().max(it.sunlight()),
                best.block_light().max(it.block_light()),
            )
        })
    }
}

/// One cell of a loaded chunk.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a> {
    pub materials: &'a Materials,
    pub view: &'a ChunkView,
    pub cell: CellIndex,
    pub elevation: i32,
}

impl<'a> Column<'a> {
    #[inline]
    pub fn new(materials: &'a Materials, view: &'a ChunkView, cell: CellIndex) -> Self {
        Self {
            materials,
            view,
            cell,
            elevation: view.terrain().elevation[cell.get()].into(),
        }
    }

    #[inline]
    pub fn block(&self, y: i32) -> BlockId {
        self.view.block(self.cell, y)
    }

    #[inline]
    pub fn material(&self, y: i32) -> &'a Material {
        self.materials.of(self.block(y))
    }

    #[inline]
    pub fn light(&self, y: i32) -> VoxelLight {
        self.view.light(self.cell, y)
    }

    /// The height above its highest block.
    #[inline]
    pub fn top(&self) -> i32 {
        self.view.top(self.cell)
    }

    /// Below this height there is only dark ground.
    #[inline]
    pub fn bedrock(&self) -> i32 {
        self.view
            .detailed_heights(self.cell)
            .start
            .min(self.elevation - 1)
    }

    /// From this height up there is only sunlit air.
    #[inline]
    pub fn sky(&self) -> i32 {
        self.view.detailed_heights(self.cell).end
    }

    /// Whether a voxel holds water, alone or round a plant that grows in it.
    #[inline]
    pub fn is_wet(&self, y: i32) -> bool {
        let look = self.material(y).look;
        look == Look::Water || look.is_prop() && self.view.is_flooded(self.cell, y)
    }

    /// How many voxels in a row are wet, from `y` up.
    #[inline]
    pub fn water_from(&self, y: i32) -> i32 {
        (y..y + DEEPEST_WATER)
            .take_while(|&y| self.is_wet(y))
            .count() as i32
    }
}
