//! The extent of a world.

use std::fmt;
use std::str::FromStr;

use crate::{CHUNK_SIZE, ChunkCoordinates, ChunkId, HexCoordinates, OffsetCoordinates};

/// The most chunks along one side of a world.
pub const MAX_WORLD_CHUNKS: u32 = 256;

/// Why a size was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is 0, or too long.
    #[error("a world is 1 to {MAX_WORLD_CHUNKS} chunks on each side, not {width} x {height}")]
    OutOfRange {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// The text is not a size.
    #[error("{0:?} is not a size: write 1 to {MAX_WORLD_CHUNKS} chunks a side, as 32x16 or 32")]
    Unreadable(String),
}

/// A world's width and height in chunks, each 1 to 256. Its north-west chunk is (0, 0).
///
/// ```
/// use hexfall_hex::WorldSize;
///
/// assert_eq!("32X16".parse(), WorldSize::new(32, 16));
/// assert_eq!("8".parse(), WorldSize::new(8, 8));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WorldSize {
    width: u32,
    height: u32,
}

impl WorldSize {
    /// Checks a width and a height.
    pub const fn new(width: u32, height: u32) -> Result<Self, SizeError> {
        match (width, height) {
            (1..=MAX_WORLD_CHUNKS, 1..=MAX_WORLD_CHUNKS) => Ok(Self { width, height }),
            _ => Err(SizeError::OutOfRange { width, height }),
        }
    }

    /// Chunks from west to east.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// Chunks from north to south.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// Cells from west to east.
    pub const fn cols(self) -> i32 {
        self.width as i32 * CHUNK_SIZE
    }

    /// Cells from north to south.
    pub const fn rows(self) -> i32 {
        self.height as i32 * CHUNK_SIZE
    }

    /// Chunks in the world.
    pub const fn chunk_count(self) -> u32 {
        self.width * self.height
    }

    /// The cell of the world that is nearest to `cell`.
    pub fn nearest_cell(self, cell: OffsetCoordinates) -> OffsetCoordinates {
        OffsetCoordinates::new(
            cell.row.clamp(0, self.rows() - 1),
            cell.col.clamp(0, self.cols() - 1),
        )
    }

    /// Whether `chunk` lies inside, whatever its dimension.
    #[inline]
    pub fn contains_chunk(self, chunk: ChunkCoordinates) -> bool {
        (0..self.width as i32).contains(&chunk.x) && (0..self.height as i32).contains(&chunk.z)
    }

    /// Whether `hex` lies inside.
    #[inline]
    pub fn contains_hex(self, hex: HexCoordinates) -> bool {
        self.contains_chunk(ChunkCoordinates::from_hex(hex, 0))
    }

    /// The key of `chunk`, or `None` outside the world.
    pub fn chunk_id(self, chunk: ChunkCoordinates) -> Option<ChunkId> {
        chunk.to_index().filter(|_| self.contains_chunk(chunk))
    }

    /// Every chunk, row by row from the north-west.
    pub fn chunks(self, dimension: u32) -> impl ExactSizeIterator<Item = ChunkCoordinates> + Clone {
        (0..self.chunk_count()).map(move |i| {
            ChunkCoordinates::new((i % self.width) as i32, (i / self.width) as i32, dimension)
        })
    }
}

/// 8 x 8, which is what the tools take when they are given none.
impl Default for WorldSize {
    fn default() -> Self {
        Self {
            width: 8,
            height: 8,
        }
    }
}

impl FromStr for WorldSize {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Self, SizeError> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (width.trim().parse(), height.trim().parse()) {
            (Ok(width), Ok(height)) => Self::new(width, height),
            _ => Err(SizeError::Unreadable(text.to_owned())),
        }
    }
}

impl fmt::Display for WorldSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
