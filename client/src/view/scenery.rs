//! What there is to see.

use hexfall_hex::{ChunkCoordinates, HexCoordinates, VoxelCoordinates, WorldSize};
use hexfall_play::{Herd, Post};
use hexfall_world::{Catalog, ChunkView};

use super::avatar::Avatar;

const DEFAULT_VIEW_DISTANCE: f32 = 128.0;

/// The loaded part of one world, and who is in it. It only borrows, so make one for each frame.
#[non_exhaustive]
pub struct Scenery<'a> {
    pub(super) catalog: &'a Catalog,
    pub(super) size: WorldSize,
    pub(super) chunks: Vec<&'a ChunkView>,
    /// Where the fog is complete, in cells. It closes in before any chunk that is missing, and
    /// never passes [`MAX_VIEW_DISTANCE`](super::MAX_VIEW_DISTANCE).
    pub view_distance: f32,
    /// The other players.
    pub avatars: &'a [Avatar],
    /// The entities.
    pub herd: Option<&'a Herd>,
    /// The edges of regions.
    pub posts: &'a [Post],
    /// A voxel to outline.
    pub highlight: Option<VoxelCoordinates>,
}

impl<'a> Scenery<'a> {
    /// The given chunks of a world of `size`, in any order, with nobody in them.
    pub fn new(
        catalog: &'a Catalog,
        size: WorldSize,
        chunks: impl IntoIterator<Item = &'a ChunkView>,
    ) -> Self {
        Self {
            catalog,
            size,
            chunks: chunks.into_iter().collect(),
            view_distance: DEFAULT_VIEW_DISTANCE,
            avatars: &[],
            herd: None,
            posts: &[],
            highlight: None,
        }
    }

    /// Whether snow falls on a cell, and not rain.
    pub fn is_snowy(&self, cell: HexCoordinates) -> bool {
        let mut views = self.chunks.iter();
        let view = views.find(|view| {
            view.coordinates() == ChunkCoordinates::from_hex(cell, view.coordinates().dimension)
        });
        view.is_some_and(|view| self.catalog.is_snowy(view.terrain(), cell.cell_index()))
    }
}
