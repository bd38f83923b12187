//! The limits of a definition. They lie far above real use, and below what could stall a database.

pub use hexfall_terrain::limits::*;

/// Bytes of text, both as written and with every value written out.
pub const TEXT_BYTES: usize = 1 << 20;
/// Tables and lists inside one another.
pub(crate) const NESTING: usize = 16;
/// Biomes, whose ids are 0 to 127.
pub const BIOMES: usize = 128;
/// Elevation layers in one biome.
pub const LAYERS: usize = 8;
/// Strata in one biome.
pub(crate) const STRATA: usize = 32;
/// Networks of caves.
pub(crate) const CAVES: usize = 8;
/// How far below the surface a network's junctions may lie.
pub(crate) const CAVE_DEPTH: i16 = 100;
/// Kinds of resource on one network's floors.
pub(crate) const FLOOR_SPAWNS: usize = 16;
/// Kinds of vein.
pub(crate) const VEINS: usize = 32;
/// How far below the surface ore or any part of a cave may lie, which is within reach of digging.
pub(crate) const UNDERGROUND_DEPTH: i16 = 126;
/// The sum over the veins of `per_chunk` times the greatest `size`.
pub(crate) const VEIN_VOXELS_PER_CHUNK: f64 = 8192.0;
/// Forbidden circles.
pub(crate) const FORBIDDEN_ZONES: usize = 64;
/// Points in one curve.
pub(crate) const CURVE_POINTS: usize = 32;
/// Resources and structures.
pub const RESOURCES: usize = 256;
/// Kinds of entity.
pub(crate) const ENTITIES: usize = 256;
/// Parts in the shape of one.
pub(crate) const ENTITY_PARTS: usize = 32;
/// The rings of cells that an entity's body takes round its own.
pub const ENTITY_RADIUS: u8 = 2;
/// Blocks.
pub(crate) const BLOCKS: usize = 1024;
/// Listed items.
pub(crate) const ITEMS: usize = 1024;
/// A game's own actions, each of which has a key.
pub(crate) const ACTIONS: usize = 7;
/// The range of an item or an action, in cells.
pub const RANGE: u32 = 64;
/// Kinds of item in one container.
pub(crate) const SLOTS: u8 = 64;
/// Kinds of item in one block's cost or drops.
pub(crate) const ITEM_KINDS: usize = 8;
/// How many cells a footprint, perimeter or shape reaches sideways from its origin.
pub const REACH: i32 = 8;
/// How many voxels a shape stands above the ground at its origin.
pub(crate) const SHAPE_HEIGHT: i32 = 48;
/// Parts in one shape.
pub(crate) const SHAPE_PARTS: usize = 128;
/// Voxels in one shape.
pub(crate) const SHAPE_VOXELS: usize = 4096;
/// Voxels that the parts of all shapes cover together, counting overlaps.
pub(crate) const TOTAL_SHAPE_VOXELS: usize = 1 << 17;
/// How many voxels a structure that does not spawn by chance stands above the ground.
pub(crate) const PLACED_HEIGHT: i32 = 120;
/// Voxels in its shape.
pub(crate) const PLACED_VOXELS: usize = 1 << 16;
/// Pixels on each side of a PNG file.
pub const IMAGE_SIDE: usize = 8192;
/// The same for an icon, a texture, or a picture in a model.
pub(crate) const ART_SIDE: usize = 4096;
/// Bytes in one file of art. A model counts with all that it names.
pub const FILE_BYTES: usize = 16 << 20;
/// Files of art, and their bytes together.
pub(crate) const FILES: usize = 2000;
pub(crate) const TOTAL_FILE_BYTES: usize = 128 << 20;
/// Triangles in a model.
pub(crate) const TRIANGLES: u64 = 250_000;
/// Its nodes and primitives.
pub(crate) const MODEL_PARTS: usize = 2048;
/// Its animations.
pub(crate) const CLIPS: usize = 256;
/// Its pictures, each of which is decoded.
pub(crate) const MODEL_IMAGES: usize = 256;
/// Named sounds.
pub(crate) const SOUNDS: usize = 1024;
/// Pixels on each side of a mask or a biome map, once it is scaled.
pub(crate) const PAINTING_SIDE: usize = 512;
/// Colours in a biome map's file.
pub(crate) const PAINTING_COLORS: usize = 1 << 17;
/// Pixels on each side of a height map, once it is scaled: one for each node of the largest plan.
pub(crate) const HEIGHT_MAP_SIDE: usize = 1024;
/// Bytes that a height map takes in the resolved text.
pub(crate) const HEIGHT_MAP_BYTES: usize = 500_000;
/// Files that extend one another.
pub(crate) const EXTENDED_FILES: usize = 16;
/// Places.
pub(crate) const PLACES: usize = 256;
/// Structures in one place or settlement.
pub(crate) const GROUP: u8 = 64;
/// How far one of them lies from its place's middle, along each axis.
pub(crate) const GROUP_REACH: i32 = 128;
/// Roads between places.
pub(crate) const ROADS: usize = 512;
/// The width of a road.
pub(crate) const ROAD_WIDTH: u8 = 9;
/// Kinds of block that roads, lanes and squares are paved with.
pub(crate) const PAVING_BLOCKS: usize = 32;
/// Kinds of settlement.
pub(crate) const SETTLEMENTS: usize = 8;
/// Names for one kind to draw from.
pub(crate) const SETTLEMENT_NAMES: usize = 4096;
/// The lowest elevation of any ground.
pub const MIN_ELEVATION: i16 = -1000;
/// The highest elevation of any ground.
pub const MAX_ELEVATION: i16 = 10_000;
/// The greatest difference between two elevations.
pub(crate) const ELEVATION_SPAN: i16 = MAX_ELEVATION - MIN_ELEVATION;
/// How far the land, and one biome's elevation layers, may rise across a chunk in a new world.
pub const RISE_PER_CHUNK: f64 = 2048.0;
/// The same for the layers where glowing shapes spawn, each of which lights sections of its own.
pub const RISE_PER_CHUNK_WITH_LAMPS: f64 = 512.0;
/// In one biome, the sum over its spawns of `spawn_chance` times the cells of the footprint and
/// perimeter. Long before this, candidates do little but cancel one another.
pub(crate) const CROWDING: f64 = 8.0;
/// In one biome, the sum over its spawns of `spawn_chance` times the voxels of the shape.
pub(crate) const SHAPE_VOXELS_PER_CELL: f64 = 64.0;
