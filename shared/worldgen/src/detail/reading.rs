//! Reads a tile between its nodes.

use wide::f32x4;

use crate::lattice::Lattice;
use crate::math::{Bounded, Point};
use crate::tile::{PlanNode, PlanTile, TILE_SIDE, Tiling};

/// From the first node of a 4 x 4 block to its last.
const BLOCK_LENGTH: usize = 3 * TILE_SIDE + 4;

/// A tile in its place on the lattice.
#[derive(Clone, Copy)]
pub struct PlacedTile<'a> {
    nodes: &'a [PlanNode],
    lattice: Lattice,
    first_node: (i32, i32),
}

impl<'a> PlacedTile<'a> {
    pub fn new(lattice: Lattice, tile: &'a PlanTile, number: u32) -> Self {
        Self {
            nodes: &tile.nodes,
            lattice,
            first_node: Tiling::new(lattice).first_node(number),
        }
    }

    /// The fractions come from the world's coordinates, so they do not depend on the tile.
    #[inline]
    pub fn read(self, point: Point) -> Reading<'a> {
        let (x, z) = self.lattice.locate(point);
        let (x, z) = (x.at_least(0.0), z.at_least(0.0));
        let (col, row) = (x as i32, z as i32);
        let (east, south) = (x - col as f32, z - row as f32);
        let within = |node: i32, first: i32| (node - first).clamp(1, TILE_SIDE as i32 - 3) as usize;
        let north_west =
            within(row, self.first_node.1) * TILE_SIDE + within(col, self.first_node.0);
        let block = &self.nodes[north_west - TILE_SIDE - 1..][..BLOCK_LENGTH];
        Reading { block, east, south }
    }
}

/// The 4 x 4 nodes round a point.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    block: &'a [PlanNode],
    /// How far the point is across the middle square.
    east: f32,
    south: f32,
}

impl<'a> Reading<'a> {
    /// The four nearest nodes, with weights that sum to 1.
    #[inline]
    pub fn corners(self) -> [(&'a PlanNode, f32); 4] {
        let (west, north) = (1.0 - self.east, 1.0 - self.south);
        [
            (self.node(1, 1), west * north),
            (self.node(2, 1), self.east * north),
            (self.node(1, 2), west * self.south),
            (self.node(2, 2), self.east * self.south),
        ]
    }

    /// A value that never leaves the range of the four nearest nodes.
    #[inline]
    pub fn linear(self, value: impl Fn(&PlanNode) -> f32) -> f32 {
        let [a, b, c, d] = self.corners();
        (value(a.0) * a.1 + value(b.0) * b.1) + (value(c.0) * c.1 + value(d.0) * d.1)
    }

    /// The height and the original height, with no creases between nodes.
    #[inline]
    pub fn heights(self) -> [f32; 2] {
        let (across, down) = (catmull_rom(self.east), catmull_rom(self.south));
        let both = |node: &PlanNode| f32x4::new([node.height, node.original_height, 0.0, 0.0]);
        // Summing differences from one node keeps level ground exactly level.
        let base = both(self.node(1, 1));
        let (mut sums, mut lowest) = (f32x4::ZERO, f32x4::ZERO);
        for (row, row_weight) in down.into_iter().enumerate() {
            let weights = (f32x4::new(across) * row_weight).to_array();
            for (col, weight) in weights.into_iter().enumerate() {
                let rises = both(self.node(col, row)) - base;
                sums += rises * weight;
                lowest = lowest.fast_min(rises);
            }
        }
        // The curve overshoots, which would dig a ditch at the foot of every slope.
        let [height, original, ..] = (base + sums.fast_max(lowest)).to_array();
        [height, original]
    }

    #[inline]
    fn node(self, col: usize, row: usize) -> &'a PlanNode {
        &self.block[row * TILE_SIDE + col]
    }
}

/// The weights of four nodes in a row, for a point that is `t` of the way between the middle two.
#[inline]
fn catmull_rom(t: f32) -> [f32; 4] {
    let rest = 1.0 - t;
    let bend = 0.5 * t * rest;
    [
        -bend * rest,
        rest + bend * (2.0 - 3.0 * t),
        t + bend * (3.0 * t - 1.0),
        -bend * t,
    ]
}
