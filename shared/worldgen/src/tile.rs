//! Plan tiles: the plan in pieces small enough to store as rows. A chunk needs exactly one.

mod bytes;

use std::sync::Arc;

use hexfall_hex::{CHUNK_SIZE, ChunkCoordinates, HexCoordinates};

pub use bytes::TileError;

use crate::earthworks::Earthworks;
use crate::lattice::Lattice;
use crate::math::{Point, box_of};
use crate::recipe::BiomeIndex;
use crate::tunnel::Passage;

/// Nodes from one tile's start to the next one's.
const TILE_PITCH: u32 = 32;
/// Nodes that a tile repeats from the tile before it, for the warp and the interpolation.
const TILE_MARGIN: u32 = 3;
/// Nodes on each side of a tile.
pub(crate) const TILE_SIDE: usize = (TILE_PITCH + 2 * TILE_MARGIN + 1) as usize;
/// Cells past its own edge that a tile can describe: a chunk's halo, and the check of its borders.
const TILE_OVERHANG: f32 = 4.0;
/// How many biomes can blend at one node.
pub(crate) const BLENDED_BIOMES: usize = 4;
/// A river of this radius covers every cell that its middle passes through, so it has no gaps.
pub(crate) const MIN_RIVER_RADIUS: f32 = 0.75;
/// How far a bank stands above its water, before its height is rounded down.
pub(crate) const FREEBOARD: f32 = 0.6;
/// The farthest that a river changes the ground beyond its banks, in cells.
pub(crate) const MAX_BANK_REACH: f32 = 10.0;

/// Where a [`Generator`](crate::Generator) finds tiles: a [`Plan`](crate::Plan), or a table.
pub trait TileSource {
    /// The tile with this place in [`Plan::tiles`](crate::Plan::tiles).
    fn tile(&self, number: u32) -> Option<Arc<PlanTile>>;
}

/// All of the plan that a square of 4 x 4 chunks needs, or of 8 x 8 in a large world.
#[derive(Clone, Debug, PartialEq)]
pub struct PlanTile {
    pub(crate) start: StartZone,
    /// [`TILE_SIDE`] rows of as many nodes.
    pub(crate) nodes: Vec<PlanNode>,
    /// Each reach of a river runs downstream, and comes after the one that it flows into.
    pub(crate) segments: Vec<Segment>,
    pub(crate) passages: Vec<Passage>,
    pub(crate) earthworks: Earthworks,
}

/// What the plan knows at one node. Heights and levels are measured from the sea.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PlanNode {
    pub height: f32,
    /// The height before lakes and rivers.
    pub original_height: f32,
    /// The height of the detail that is too fine for the lattice.
    pub roughness: f32,
    /// Above zero in the sea.
    pub sea: i8,
    /// Above zero in a lake. The next three describe that lake, on its shore too.
    pub lake: i8,
    pub lake_level: i16,
    pub lake_depth: u8,
    pub is_swamp: bool,
    /// In hex steps.
    pub to_sea: i16,
    pub to_water: i16,
    pub biomes: [BiomeIndex; BLENDED_BIOMES],
    /// Out of 255, strongest first.
    pub weights: [u8; BLENDED_BIOMES],
}

/// A short, straight, level piece of a river.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Segment {
    pub from: Point,
    pub to: Point,
    pub level: i16,
    pub radius: f32,
    pub biome: BiomeIndex,
    /// Whether it ends in the sea.
    pub is_mouth: bool,
}

impl Segment {
    /// The corners of a box round all the ground that it can change.
    pub fn bounds(&self) -> [Point; 2] {
        self.bounds_within(MAX_BANK_REACH)
    }

    /// The same for the ground within `reach` of its banks.
    pub fn bounds_within(&self, reach: f32) -> [Point; 2] {
        let reach = Point::new(1.0, 1.0) * (self.radius + reach);
        let [first, last] = box_of(self.from, self.to);
        [first - reach, last + reach]
    }
}

/// The cells within `radius` steps of `centre`, at `height` above the sea.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StartZone {
    pub centre: HexCoordinates,
    pub radius: u8,
    pub height: i16,
}

/// How tiles cover one world. They are numbered row by row.
#[derive(Clone, Copy)]
pub(crate) struct Tiling {
    lattice: Lattice,
    width: u32,
    height: u32,
}

impl Tiling {
    pub fn new(lattice: Lattice) -> Self {
        let [width, height] =
            [lattice.width, lattice.height].map(|nodes| (nodes - 1).div_ceil(TILE_PITCH));
        Self {
            lattice,
            width,
            height,
        }
    }

    pub fn count(self) -> u32 {
        self.width * self.height
    }

    /// The tile for a chunk that lies in the world.
    pub fn number(self, chunk: ChunkCoordinates) -> u32 {
        let chunks = TILE_PITCH * self.lattice.step / CHUNK_SIZE as u32;
        chunk.z as u32 / chunks * self.width + chunk.x as u32 / chunks
    }

    /// The chunks of a tile, some of which may lie past the world's edge.
    pub fn chunks(self, number: u32) -> impl Iterator<Item = ChunkCoordinates> {
        let side = (TILE_PITCH * self.lattice.step) as i32 / CHUNK_SIZE;
        let [x, z] = [number % self.width, number / self.width].map(|tile| tile as i32 * side);
        (0..side * side).map(move |n| ChunkCoordinates::new(x + n % side, z + n / side, 0))
    }

    /// The lattice's column and row of a tile's first node.
    pub fn first_node(self, number: u32) -> (i32, i32) {
        let first = |tile: u32| (tile * TILE_PITCH) as i32 - TILE_MARGIN as i32;
        (first(number % self.width), first(number / self.width))
    }

    /// The tiles that describe any of a box.
    pub fn numbers_between(self, first: Point, last: Point) -> impl Iterator<Item = u32> {
        let overhang = Point::new(TILE_OVERHANG, TILE_OVERHANG);
        let [(west, north), (east, south)] = [first - overhang, last + overhang].map(|corner| {
            let (col, row) = self.lattice.locate(corner);
            let tile = |node: f32, count: u32| (node as u32 / TILE_PITCH).min(count - 1);
            (tile(col, self.width), tile(row, self.height))
        });
        (north..=south).flat_map(move |row| (west..=east).map(move |col| row * self.width + col))
    }
}
