//! The edges of regions, as they lie on the ground.

use hexfall_hex::{HexCoordinates, HexDirection, VoxelCoordinates};
use hexfall_world::World;
use serde::Serialize;

use crate::State;

/// Edges are shown within so many cells of the player.
const SIGHT: u16 = 40;
/// A trunk or a wall lifts an edge no further than this above the ground or the player.
const HIGHEST_LIFT: i32 = 3;

/// A cell on the edge of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Post {
    /// The voxel above its ground.
    pub at: VoxelCoordinates,
    /// A bit for each direction in which the region ends there.
    pub sides: u8,
    /// As `0xRRGGBB`.
    pub color: u32,
}

impl State {
    /// The edges of the regions that the game outlines, near the player.
    pub fn outline_posts(&self) -> Vec<Post> {
        let (Some(body), Some(me)) = (&self.body, &self.me) else {
            return Vec::new();
        };
        let outlines = self.screen.outlines.iter();
        let here = outlines.filter(|outline| outline.dimension == me.dimension);
        here.flat_map(|it| self.posts(body.feet(), it.color, |cell| it.region.contains(cell)))
            .collect()
    }

    /// The edge of the zone or the perimeter that forbids digging at a voxel, or building there.
    pub fn refusal_posts(&self, at: VoxelCoordinates, is_building: bool) -> Vec<Post> {
        const ORANGE: u32 = 0xff_9d_4a;
        let cells =
            (self.world.iter()).flat_map(|it| it.memory().world().protected_cells(at, is_building));
        let cells = std::collections::BTreeSet::from_iter(cells);
        self.posts(at, ORANGE, |cell| cells.contains(&cell))
    }

    fn posts(
        &self,
        from: VoxelCoordinates,
        color: u32,
        is_inside: impl Fn(HexCoordinates) -> bool,
    ) -> Vec<Post> {
        let Some(world) = &self.world else {
            return Vec::new();
        };
        let mut voxels: World = world.memory().world();
        let post = |cell: HexCoordinates| {
            let is_edge =
                |side: HexDirection| u8::from(!is_inside(cell.neighbor(side))) << side.to_index();
            let sides = Some(HexDirection::all().map(is_edge).iter().sum()).filter(|&it| it > 0)?;
            let ground =
                world.view(world.chunk_of(cell))?.terrain().elevation[cell.cell_index().get()];
            let rest = voxels
                .settle(VoxelCoordinates::from_hex(cell, from.y))
                .ok()?;
            let y = rest.y.min(from.y.max(ground.into()) + HIGHEST_LIFT);
            Some(Post {
                at: VoxelCoordinates { y, ..rest },
                sides,
                color,
            })
        };
        (from.to_hex().within(SIGHT).filter(|&cell| is_inside(cell)))
            .filter_map(post)
            .collect()
    }
}
