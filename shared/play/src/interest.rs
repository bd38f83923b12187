//! What to stream to a player.

use hexfall_hex::{ChunkCoordinates, WorldSize};
use hexfall_world::Catalog;

/// Other players and entities are followed this many chunks from the player's own, however far the land is seen.
///
/// What a client is sent of a crowd grows with the square of this. At that
/// distance a player is at most two pixels tall in most terminals.
pub const PLAYER_RADIUS: u32 = 2;

/// How many chunks past the view radius a chunk is kept, so that pacing a border reloads nothing.
pub(crate) const SLACK: u32 = 1;

/// The widest view radius that a client follows, whatever the rules say.
const LARGEST_RADIUS: u32 = 8;

/// The area of interest of a player who stands in one chunk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interest {
    centre: ChunkCoordinates,
    radius: u32,
    size: WorldSize,
}

impl Interest {
    /// The interest of a player in `centre`, in a world of this catalog and size.
    pub fn new(catalog: &Catalog, size: WorldSize, centre: ChunkCoordinates) -> Self {
        Self {
            centre,
            radius: view_radius(catalog),
            size,
        }
    }

    /// How many chunks are seen on each side of the player's own.
    pub fn radius(self) -> u32 {
        self.radius
    }

    /// The chunks whose land to load, nearest first.
    pub fn chunks(self) -> Vec<ChunkCoordinates> {
        self.chunks_within(self.radius)
    }

    /// The chunks whose players and entities to follow.
    pub fn player_chunks(self) -> Vec<ChunkCoordinates> {
        self.chunks_within(PLAYER_RADIUS)
    }

    /// Those of [`chunks`](Self::chunks) that are at most `radius` from the player's own.
    pub fn chunks_within(self, radius: u32) -> Vec<ChunkCoordinates> {
        self.square(radius.min(self.radius))
    }

    /// The chunks to hold, nearest first. They are one ring more than is seen, since the light and
    /// the shapes in a chunk follow from those round it.
    pub(crate) fn held_chunks(self) -> Vec<ChunkCoordinates> {
        self.square(self.radius + 1)
    }

    /// The player's own chunk.
    pub fn centre(self) -> ChunkCoordinates {
        self.centre
    }

    fn square(self, radius: u32) -> Vec<ChunkCoordinates> {
        let Self { centre, size, .. } = self;
        let square = centre.within(radius as u16);
        let mut chunks: Vec<_> = square.filter(|&chunk| size.contains_chunk(chunk)).collect();
        chunks.sort_by_key(|chunk| (chunk.x - centre.x).pow(2) + (chunk.z - centre.z).pow(2));
        chunks
    }

    /// Whether a chunk that is loaded should stay so.
    pub fn keeps(self, chunk: ChunkCoordinates) -> bool {
        chunk.distance_to(self.centre) <= self.radius + SLACK
    }
}

pub(crate) fn view_radius(catalog: &Catalog) -> u32 {
    catalog.rules().view_radius.clamp(1, LARGEST_RADIUS)
}
