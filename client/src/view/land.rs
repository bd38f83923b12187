//! The chunks round the camera, laid out for quick look-up.

use glam::{Vec2, Vec3A, Vec3Swizzles};
use hexfall_hex::{
    CHUNK_SIZE, CellIndex, ChunkCoordinates, HexCoordinates, ROW_SPACING, VoxelCoordinates,
    WorldSize,
};
use hexfall_light::VoxelLight;
use hexfall_look::material::{Material, Materials};
use hexfall_look::math::within;
use hexfall_world::{AIR, ChunkView};
use hexfall_worldgen::{Terrain, WaterBodyType};

use super::camera::Lens;
use super::heights::Heights;
use super::scenery::Scenery;
use super::space::Space;

/// The chunks that are looked at on each side of the camera's.
const WINDOW_RADIUS: i32 = 15;
const WINDOW_SIDE: usize = 2 * WINDOW_RADIUS as usize + 1;

/// The farthest that anything can be seen, in cells. The window reaches beyond it.
pub const MAX_VIEW_DISTANCE: f32 = 400.0;

/// One cell of a loaded chunk.
#[derive(Clone, Copy)]
pub(super) struct Column<'a> {
    chunk: &'a ChunkView,
    cell: CellIndex,
}

impl<'a> Column<'a> {
    /// The layer above the highest voxel that is not air.
    #[inline]
    pub fn top(&self) -> i32 {
        self.chunk.top(self.cell)
    }

    #[inline(always)]
    pub fn block(&self, y: i32) -> u16 {
        if y < self.top() {
            self.chunk.block(self.cell, y)
        } else {
            AIR
        }
    }

    #[inline]
    pub fn light(&self, y: i32) -> VoxelLight {
        self.chunk.light(self.cell, y)
    }

    /// Whether a plant or a torch at `y` would stand in water.
    #[inline]
    pub fn is_flooded(&self, y: i32) -> bool {
        self.chunk.is_flooded(self.cell, y)
    }

    /// One field of the generated terrain.
    #[inline]
    pub fn terrain<T: Copy + 'a>(&self, field: impl FnOnce(&'a Terrain) -> &'a Vec<T>) -> T {
        field(self.chunk.terrain())[self.cell.get()]
    }

    /// The colour of a grass block here.
    #[inline]
    pub fn grass(&self, materials: &Materials, grass: &Material) -> Vec3A {
        materials.grass(grass, self.chunk.terrain(), self.cell)
    }

    #[inline]
    pub fn elevation(&self) -> i32 {
        self.terrain(|terrain| &terrain.elevation).into()
    }
}

pub(super) struct Land<'a> {
    pub space: Space,
    pub materials: Materials,
    /// The level distance from the eye at which the fog is complete.
    pub range: f32,
    pub heights: Heights,
    sea_level: i32,
    size: WorldSize,
    /// The window's north-west chunk, and the first cell of that.
    corner: ChunkCoordinates,
    first_cell: HexCoordinates,
    window: [Option<&'a ChunkView>; WINDOW_SIDE * WINDOW_SIDE],
}

impl<'a> Land<'a> {
    /// The land round a lens, as far as `wanted` or up to the nearest missing chunk.
    pub fn new(scenery: &Scenery<'a>, lens: &Lens, wanted: f32) -> Self {
        let space = lens.space;
        let middle = ChunkCoordinates::from_hex(space.origin.to_hex(), 0);
        let corner = middle.shifted(-WINDOW_RADIUS, -WINDOW_RADIUS);
        let mut land = Self {
            space,
            materials: Materials::new(scenery.catalog),
            range: 0.0,
            heights: Heights::EMPTY,
            sea_level: scenery.catalog.rows().sea_level.into(),
            size: scenery.size,
            corner,
            first_cell: corner.hex_at(CellIndex::from_row_col(0, 0)),
            window: [None; WINDOW_SIDE * WINDOW_SIDE],
        };
        for &chunk in &scenery.chunks {
            if let Some(slot) = land.slot(chunk.coordinates()) {
                land.window[slot] = Some(chunk);
            }
        }
        land.range = land.sight_range(lens.eye, wanted);
        land.heights = Heights::new(space.origin.to_hex(), land.range, |first, tops| {
            land.read_tops(first, tops);
        });
        land
    }

    /// Fills `tops` with the heights of the columns from `first` eastward, all in one chunk.
    fn read_tops(&self, first: HexCoordinates, tops: &mut [f32]) {
        if let Some(Column { chunk, cell }) = self.stored(first) {
            for (col, top) in (cell.col()..).zip(tops) {
                *top = self
                    .space
                    .height(chunk.top(CellIndex::from_row_col(cell.row(), col)));
            }
        } else if !self.size.contains_hex(first) {
            // There may be open sea here.
            tops.fill(self.space.height(self.sea_level));
        }
    }

    /// The column at a cell, if it is loaded. A sea that meets the world's edge goes on for ever.
    #[inline]
    pub fn column(&self, hex: HexCoordinates) -> Option<Column<'a>> {
        self.stored(hex).or_else(|| self.beyond_the_edge(hex))
    }

    #[inline]
    pub fn material(&self, voxel: VoxelCoordinates) -> &Material {
        self.voxel(voxel).0
    }

    #[inline]
    pub fn light(&self, voxel: VoxelCoordinates) -> VoxelLight {
        self.column(voxel.to_hex())
            .map_or(VoxelLight::SKY, |column| column.light(voxel.y))
    }

    /// A voxel's material and light. Where nothing is loaded, there is open sky.
    #[inline(always)]
    pub fn voxel(&self, voxel: VoxelCoordinates) -> (&Material, VoxelLight) {
        match self.column(voxel.to_hex()) {
            Some(column) => (
                self.materials.of(column.block(voxel.y)),
                column.light(voxel.y),
            ),
            None => (&Material::AIR, VoxelLight::SKY),
        }
    }

    fn sight_range(&self, eye: Vec3A, wanted: f32) -> f32 {
        let middle = self.corner.shifted(WINDOW_RADIUS, WINDOW_RADIUS);
        let span = Vec2::new(1.0, ROW_SPACING as f32) * CHUNK_SIZE as f32;
        let distance_to = |chunk: ChunkCoordinates| {
            let low = self
                .space
                .centre(chunk.hex_at(CellIndex::from_row_col(0, 0)))
                - 0.5;
            eye.xz().distance(eye.xz().clamp(low, low + span))
        };
        middle
            .within(WINDOW_RADIUS as u16)
            .filter(|&chunk| self.size.contains_chunk(chunk) && self.chunk(chunk).is_none())
            .map(distance_to)
            .fold(within(wanted, 0.0, MAX_VIEW_DISTANCE), f32::min)
            .max(1.0)
    }

    fn slot(&self, chunk: ChunkCoordinates) -> Option<usize> {
        let (x, z) = (
            (chunk.x - self.corner.x) as usize,
            (chunk.z - self.corner.z) as usize,
        );
        (x < WINDOW_SIDE && z < WINDOW_SIDE).then(|| z * WINDOW_SIDE + x)
    }

    fn chunk(&self, chunk: ChunkCoordinates) -> Option<&'a ChunkView> {
        self.window[self.slot(chunk)?]
    }

    #[inline]
    fn stored(&self, hex: HexCoordinates) -> Option<Column<'a>> {
        const SIDE: usize = CHUNK_SIZE as usize;
        // Counted from the window's corner, rows and columns are unsigned and divide by a shift.
        let offset = (hex - self.first_cell).to_offset();
        let (row, col) = (offset.row as u32 as usize, offset.col as u32 as usize);
        if row.max(col) >= WINDOW_SIDE * SIDE {
            return None;
        }
        Some(Column {
            chunk: self.window[row / SIDE * WINDOW_SIDE + col / SIDE]?,
            cell: CellIndex::from_row_col(row, col),
        })
    }

    #[cold]
    fn beyond_the_edge(&self, hex: HexCoordinates) -> Option<Column<'a>> {
        let edge = self.stored(self.size.nearest_cell(hex.to_offset()).to_hex())?;
        let is_sea =
            edge.terrain(|terrain| &terrain.water_body_type) == WaterBodyType::Sea.to_code();
        (is_sea && edge.top() == self.sea_level).then_some(edge)
    }
}
