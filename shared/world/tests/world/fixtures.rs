//! A small world made by hand, so that these tests do not move when the presets are tuned.

use std::sync::{Arc, LazyLock};

use hexfall_hex::{CellIndex, ChunkCoordinates, OffsetCoordinates, VoxelCoordinates, WorldSize};
use hexfall_world::{
    BlockEdit, BlockId, Catalog, Changes, MemoryWorld, NewChunk, Resource, SectionCoordinates,
    VoxelBox,
};
use hexfall_worldgen::{Cell, Definition, Filling, Run, Terrain, Underground, WaterBodyType};

use crate::reference::Reference;

pub const STONE: BlockId = 1;
pub const DIRT: BlockId = 2;
pub const WATER: BlockId = 3;
pub const LEAVES: BlockId = 4;
pub const TORCH: BlockId = 5;
pub const CANDLE: BlockId = 6;
pub const LANTERN: BlockId = 7;
pub const CRYSTAL: BlockId = 8;
pub const WOOD: BlockId = 9;
pub const SAND: BlockId = 300;

pub const CAVE: Filling = Filling::Air { cave: 0 };

pub const TREE: u16 = 0;
pub const HUT: u16 = 1;
pub const GEODE: u16 = 2;
pub const AWNING: u16 = 40;

pub static CATALOG: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let definition = Definition::from_toml(include_str!("fixture.toml")).unwrap();
    Arc::new(Catalog::from_definition(&definition))
});

/// The same with flowing water, and a biome 1 whose second voxel of ground glows.
pub static FLOWING: LazyLock<Arc<Catalog>> = LazyLock::new(|| {
    let more = "[rules]\nflowing_water = true\n\
        [[biomes]]\nid = 1\nname = 'embers'\nstrata = [{ block = 'dirt' }, { block = 'lantern' }]";
    let text = [include_str!("fixture.toml"), more].concat();
    Arc::new(Catalog::from_definition(
        &Definition::from_toml(&text).unwrap(),
    ))
});

/// The voxel in a column and row of the world.
pub fn at(col: i32, y: i32, row: i32) -> VoxelCoordinates {
    VoxelCoordinates::from_hex(OffsetCoordinates::new(row, col).to_hex(), y)
}

pub fn chunk(x: i32, z: i32) -> ChunkCoordinates {
    ChunkCoordinates::new(x, z, 0)
}

/// A section of chunk (0, 0).
pub fn section(y: i32) -> SectionCoordinates {
    SectionCoordinates::new(chunk(0, 0), y)
}

/// A cell with water from `elevation` up to `water_level`, if that is higher.
pub fn flooded(elevation: i16, water_level: i16) -> Cell {
    let mut cell = Cell::dry(elevation);
    if water_level > elevation {
        (cell.water_level, cell.water_body_type) = (water_level, WaterBodyType::Lake);
    }
    cell
}

/// A chunk with no resources, whose cells are `cell(col, row)`.
pub fn new_chunk(
    coordinates: ChunkCoordinates,
    mut cell: impl FnMut(i32, i32) -> Cell,
) -> NewChunk {
    let terrain = Terrain::from_fn(|index| {
        let offset = coordinates.offset_at(index);
        cell(offset.col, offset.row)
    });
    NewChunk::generated(coordinates, Arc::new(terrain), &[])
}

/// `chunk` with the runs that `runs(col, row)` gives each cell.
pub fn hollowed(mut chunk: NewChunk, mut runs: impl FnMut(i32, i32) -> Vec<Run>) -> NewChunk {
    let all = CellIndex::all().flat_map(|cell| {
        let offset = chunk.coordinates.offset_at(cell);
        runs(offset.col, offset.row)
            .into_iter()
            .map(move |run| (cell, run))
    });
    Arc::make_mut(&mut chunk.terrain).underground = Underground::new(all.collect());
    chunk
}

/// A complete world of [`FLOWING`], with these cells and these runs in them.
pub fn flowing_world(
    width: u32,
    height: u32,
    cell: impl Fn(i32, i32) -> Cell,
    runs: impl Fn(i32, i32) -> Vec<Run>,
) -> MemoryWorld {
    let mut world = MemoryWorld::new(FLOWING.clone(), 0, WorldSize::new(width, height).unwrap());
    let chunks = WorldSize::new(width, height).unwrap().chunks(0);
    let chunks = Vec::from_iter(chunks.map(|chunk| hollowed(new_chunk(chunk, &cell), &runs)));
    world.add_chunks(&chunks).unwrap();
    world
}

pub fn empty_world(width: u32, height: u32) -> MemoryWorld {
    MemoryWorld::new(CATALOG.clone(), 0, WorldSize::new(width, height).unwrap())
}

/// A complete world whose cells are `cell(col, row)`.
pub fn world_of(width: u32, height: u32, cell: impl Fn(i32, i32) -> Cell) -> MemoryWorld {
    let mut world = empty_world(width, height);
    let chunks = WorldSize::new(width, height).unwrap().chunks(0);
    let chunks: Vec<_> = chunks.map(|chunk| new_chunk(chunk, &cell)).collect();
    world.add_chunks(&chunks).unwrap();
    world
}

/// Level dry ground at elevation 8.
pub fn flat_world(width: u32, height: u32) -> MemoryWorld {
    world_of(width, height, |_, _| Cell::dry(8))
}

/// A standing resource that faces East, with the id that the generator would give it.
pub fn resource(kind: u16, origin: VoxelCoordinates) -> Resource {
    let chunk = ChunkCoordinates::from_hex(origin.to_hex(), 0);
    Resource {
        id: chunk
            .to_index()
            .unwrap()
            .to_cell_id(origin.to_hex().cell_index()),
        origin,
        resource_def_id: kind,
        facing: 0,
        standing: true,
    }
}

/// Shorthands for tests that expect no refusal.
pub trait Sandbox {
    fn put(&mut self, at: VoxelCoordinates, block: BlockId) -> Changes;
    fn put_box(&mut self, a: VoxelCoordinates, b: VoxelCoordinates, block: BlockId) -> Changes;
    fn plant(&mut self, kind: u16, origin: VoxelCoordinates) -> Resource;
    fn block_at(&self, at: VoxelCoordinates) -> BlockId;
    /// Sunlight, then block light.
    fn levels(&self, at: VoxelCoordinates) -> (u8, u8);
    fn assert_equals_the_reference(&self);
}

impl Sandbox for MemoryWorld {
    fn put(&mut self, at: VoxelCoordinates, block: BlockId) -> Changes {
        self.set_blocks(&[BlockEdit::set(at, block)]).unwrap()
    }

    fn put_box(&mut self, a: VoxelCoordinates, b: VoxelCoordinates, block: BlockId) -> Changes {
        self.fill(VoxelBox::new(a, b), block).unwrap()
    }

    fn plant(&mut self, kind: u16, origin: VoxelCoordinates) -> Resource {
        let planted = resource(kind, origin);
        self.set_standing(planted, true).unwrap();
        planted
    }

    fn block_at(&self, at: VoxelCoordinates) -> BlockId {
        self.world().block(at).unwrap()
    }

    fn levels(&self, at: VoxelCoordinates) -> (u8, u8) {
        let light = self.world().light(at).unwrap();
        (light.sunlight(), light.block_light())
    }

    fn assert_equals_the_reference(&self) {
        Reference::new(self.catalog().rows(), self).assert_rows_of(self, "at the end");
    }
}
