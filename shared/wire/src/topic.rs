//! What a session can subscribe to.

use std::ops::Range;

use hexfall_hex::{CHUNK_SIZE, ChunkCoordinates, OffsetCoordinates, ROW_SPACING, WorldSize};
use hexfall_worldgen::Overview;
use serde::{Deserialize, Serialize};

use crate::Identity;

/// Some rows that are subscribed to together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Topic {
    /// The player's own place, seat, items, meters, screen and messages.
    Own,
    /// The worlds' statuses, the recipes and the chat.
    Lobby,
    /// The catalog and the weather of the world in a dimension.
    World(u32),
    /// A packed chunk.
    Chunk(ChunkCoordinates),
    /// The latest changes to an area's chunks, which their packed rows may lack.
    Changes(Area),
    /// The players and entities in an area.
    Bodies(Area),
    /// A tile of the overview.
    Horizon(Tile),
    /// A part of a file of art, which any world may use. [`file_topics`](crate::file_topics) gives them.
    File(u64),
}

/// Bits of a key: the dimension plus 1, the kind of topic or a tile's level, `z` and `x`.
const DIMENSION_SHIFT: u32 = 24;
/// The keys of files start here, and stay within the numbers that JavaScript holds exactly.
const FIRST_FILE: u64 = 1 << 52;

impl Topic {
    /// What the `topic` column holds. A world's topics have keys that follow one another.
    pub fn key(self) -> u64 {
        let (dimension, kind, x, z) = match self {
            Self::Own => return 0,
            Self::Lobby => return 1,
            Self::File(number) => return FIRST_FILE | number,
            Self::World(dimension) => (dimension, 0, 0, 0),
            Self::Chunk(ChunkCoordinates { x, z, dimension }) => (dimension, 1, x, z),
            Self::Changes(Area { x, z, dimension }) => (dimension, 2, x, z),
            Self::Bodies(Area { x, z, dimension }) => (dimension, 3, x, z),
            Self::Horizon(Tile {
                x,
                z,
                level,
                dimension,
            }) => (dimension, 4 + level, x, z),
        };
        Self::keys_of(dimension).start | u64::from_le_bytes([x as u8, z as u8, kind, 0, 0, 0, 0, 0])
    }

    /// The topic with this key.
    pub fn from_key(key: u64) -> Self {
        if let Some(number) = key.checked_sub(FIRST_FILE) {
            return Self::File(number);
        }
        let [x, z, kind, ..] = key.to_le_bytes();
        let (x, z) = (x.into(), z.into());
        let Some(dimension) = ((key >> DIMENSION_SHIFT) as u32).checked_sub(1) else {
            return if key == 0 { Self::Own } else { Self::Lobby };
        };
        match kind {
            0 => Self::World(dimension),
            1 => Self::Chunk(ChunkCoordinates::new(x, z, dimension)),
            2 => Self::Changes(Area { x, z, dimension }),
            3 => Self::Bodies(Area { x, z, dimension }),
            _ => Self::Horizon(Tile {
                x,
                z,
                level: kind - 4,
                dimension,
            }),
        }
    }

    /// The world that it is of, if any.
    pub fn dimension(self) -> Option<u32> {
        let key = Some(self.key()).filter(|&key| key < FIRST_FILE)?;
        ((key >> DIMENSION_SHIFT) as u32).checked_sub(1)
    }

    /// The keys of all the topics of one world.
    pub fn keys_of(dimension: u32) -> Range<u64> {
        let first = (u64::from(dimension) + 1) << DIMENSION_SHIFT;
        first..first + (1 << DIMENSION_SHIFT)
    }

    /// The query that gives its rows to `reader`.
    pub fn query(self, reader: Identity) -> String {
        match self {
            Self::Own => format!("SELECT * FROM world_own_feed WHERE owner = 0x{reader}"),
            _ => format!("SELECT * FROM world_feed WHERE topic = {}", self.key()),
        }
    }
}

/// A square of 4 x 4 chunks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Area {
    x: i32,
    z: i32,
    dimension: u32,
}

impl Area {
    /// Chunks along each side.
    pub const SIDE: u8 = 4;

    /// The area that holds `chunk`.
    pub fn of(chunk: ChunkCoordinates) -> Self {
        let [x, z] = [chunk.x, chunk.z].map(|place| place.div_euclid(Self::SIDE.into()));
        Self {
            x,
            z,
            dimension: chunk.dimension,
        }
    }

    /// The number of `chunk` in its area, from 0 to 15.
    pub fn place_of(chunk: ChunkCoordinates) -> u8 {
        chunk.z as u8 % Self::SIDE * Self::SIDE + chunk.x as u8 % Self::SIDE
    }

    /// The chunk with this number.
    pub fn chunk(self, place: u8) -> ChunkCoordinates {
        let side = i32::from(Self::SIDE);
        let first = ChunkCoordinates::new(self.x * side, self.z * side, self.dimension);
        first.shifted(i32::from(place) % side, i32::from(place) / side)
    }

    /// The chunks whose bits are set in `places`.
    pub fn chunks(self, places: u16) -> impl Iterator<Item = ChunkCoordinates> {
        let places = (0..Self::SIDE.pow(2)).filter(move |place| places >> place & 1 == 1);
        places.map(move |place| self.chunk(place))
    }
}

/// A square of a world's overview. At level 0 it covers 8 x 8 chunks, and each level doubles that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tile {
    x: i32,
    z: i32,
    level: u8,
    dimension: u32,
}

impl Tile {
    /// Cells from one sample to the next, at level 0.
    const FINEST_STEP: i32 = 4;
    /// A map of a whole world is at most so many tiles wide.
    const MAP_TILES: u32 = 4;

    /// The finest tile that holds `chunk`.
    pub fn of(chunk: ChunkCoordinates) -> Self {
        let [x, z] = [chunk.x, chunk.z].map(|place| place.div_euclid(Self::chunks_at(0) as i32));
        Self {
            x,
            z,
            level: 0,
            dimension: chunk.dimension,
        }
    }

    /// The finest tiles of a world.
    pub fn finest(dimension: u32, size: WorldSize) -> impl Iterator<Item = Self> {
        Self::all(dimension, size, 0)
    }

    /// The tiles of a world's map, which are few however large it is.
    pub fn map(dimension: u32, size: WorldSize) -> impl Iterator<Item = Self> {
        let tiles = size
            .width()
            .max(size.height())
            .div_ceil(Self::chunks_at(0) * Self::MAP_TILES);
        Self::all(dimension, size, tiles.next_power_of_two().ilog2() as u8)
    }

    /// Whether it is at level 0.
    pub fn is_finest(self) -> bool {
        self.level == 0
    }

    /// How far its nearest part is from `cell`, with neighbouring cells 1 apart.
    pub fn distance_to(self, cell: OffsetCoordinates) -> f64 {
        let gap = |first: i32, place: i32| {
            f64::from((first - place).max(place - first - self.side()).max(0))
        };
        gap(self.corner().col, cell.col).hypot(gap(self.corner().row, cell.row) * ROW_SPACING)
    }

    /// Cells from one of its samples to the next.
    pub fn step(self) -> i32 {
        Self::FINEST_STEP << self.level
    }

    /// Cells along each side.
    pub fn side(self) -> i32 {
        self.step() * Overview::SQUARES
    }

    /// The cell of its first sample.
    pub fn corner(self) -> OffsetCoordinates {
        OffsetCoordinates::new(self.z * self.side(), self.x * self.side())
    }

    fn chunks_at(level: u8) -> u32 {
        ((Self::FINEST_STEP * Overview::SQUARES / CHUNK_SIZE) as u32) << level
    }

    fn all(dimension: u32, size: WorldSize, level: u8) -> impl Iterator<Item = Self> {
        let [width, height] =
            [size.width(), size.height()].map(|side| side.div_ceil(Self::chunks_at(level)) as i32);
        (0..width * height).map(move |n| Self {
            x: n % width,
            z: n / width,
            level,
            dimension,
        })
    }
}
