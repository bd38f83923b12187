//! Reads a tile between its nodes.

use wide::f32x4;

use crate::lattice::Lattice;
use crate::math::{Bounded, Point};
use crate::tile::{BLENDED_BIOMES, PlanNode, PlanTile, TILE_SIDE, Tiling};

/// The squares of the lattice under a box, each made ready for the many cells that read it.
pub struct Squares<'a> {
    lattice: Lattice,
    /// The columns and rows of the first square and the last.
    span: [(i32, i32); 2],
    squares: Vec<Square<'a>>,
}

struct Square<'a> {
    /// North-west, north-east, south-west and south-east, as are the next three.
    corners: [&'a PlanNode; 4],
    /// Sea, lake and roughness.
    ground: [f32x4; 4],
    distances: [f32x4; 4],
    /// The biomes' weights, if all corners have the same biomes, as most do.
    weights: Option<[f32x4; 4]>,
    /// The corner that is most in a lake.
    lake: &'a PlanNode,
    /// The north-west corner's height and original height. Summing the rises from there to the
    /// 4 x 4 nodes round the square keeps level ground exactly level.
    base: f32x4,
    rises: [[f32x4; 4]; 4],
    lowest: f32x4,
}

impl<'a> Squares<'a> {
    pub fn new(lattice: Lattice, tile: &'a PlanTile, number: u32, bounds: [Point; 2]) -> Self {
        let (west, north) = Tiling::new(lattice).first_node(number);
        let span @ [first, last] = bounds.map(|corner| {
            let (x, z) = lattice.locate(corner);
            let within = |node: f32, first: i32| {
                (node.at_least(0.0) as i32).clamp(first + 1, first + TILE_SIDE as i32 - 3)
            };
            (within(x, west), within(z, north))
        });
        let mut squares =
            Vec::with_capacity(((last.0 - first.0 + 1) * (last.1 - first.1 + 1)) as usize);
        for row in first.1..=last.1 {
            let start = |col| (row - north - 1) as usize * TILE_SIDE + (col - west - 1) as usize;
            squares.extend((first.0..last.0 + 1).map(|col| Square::new(&tile.nodes[start(col)..])));
        }
        Self {
            lattice,
            span,
            squares,
        }
    }

    /// The fractions come from the world's coordinates, so they do not depend on the tile.
    #[inline]
    pub fn read(&self, point: Point) -> Reading<'_> {
        let (x, z) = self.lattice.locate(point);
        let (x, z) = (x.at_least(0.0), z.at_least(0.0));
        let (col, row) = (x as i32, z as i32);
        let (east, south) = (x - col as f32, z - row as f32);
        let [first, last] = self.span;
        let (col, row) = (col.min(last.0).max(first.0), row.min(last.1).max(first.1));
        let place = (row - first.1) * (last.0 - first.0 + 1) + col - first.0;
        Reading {
            square: &self.squares[place as usize],
            east,
            south,
        }
    }
}

impl<'a> Square<'a> {
    /// `nodes` begin with the first of the 4 x 4.
    #[inline]
    fn new(nodes: &'a [PlanNode]) -> Self {
        let nodes = &nodes[..3 * TILE_SIDE + 4];
        let node = |col: usize, row: usize| &nodes[row * TILE_SIDE + col];
        let corners = [node(1, 1), node(2, 1), node(1, 2), node(2, 2)];
        let pair = |a: f32, b: f32| f32x4::new([a, b, 0.0, 0.0]);
        let heights = |node: &PlanNode| pair(node.height, node.original_height);
        let (base, mut lowest) = (heights(corners[0]), f32x4::ZERO);
        let mut rises = [[f32x4::ZERO; 4]; 4];
        for (place, rise) in rises.as_flattened_mut().iter_mut().enumerate() {
            *rise = heights(node(place % 4, place / 4)) - base;
            lowest = lowest.fast_min(*rise);
        }
        let wetter = |a: &'a PlanNode, b: &'a PlanNode| if b.lake > a.lake { b } else { a };
        let is_alike = corners.iter().all(|it| it.biomes == corners[0].biomes);
        Self {
            corners,
            ground: corners.map(|it| [it.sea.into(), it.lake.into(), it.roughness, 0.0].into()),
            distances: corners.map(|it| pair(it.to_sea.into(), it.to_water.into())),
            weights: is_alike.then(|| corners.map(|it| it.weights.map(f32::from).into())),
            lake: corners.into_iter().fold(corners[0], wetter),
            base,
            rises,
            lowest,
        }
    }
}

/// A point in a square.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    square: &'a Square<'a>,
    /// How far across it the point is.
    east: f32,
    south: f32,
}

impl<'a> Reading<'a> {
    /// The four nearest nodes, with weights that sum to 1.
    #[inline]
    pub fn corners(self) -> [(&'a PlanNode, f32); 4] {
        let ([a, b, c, d], west, north) = (self.square.corners, 1.0 - self.east, 1.0 - self.south);
        [
            (a, west * north),
            (b, self.east * north),
            (c, west * self.south),
            (d, self.east * self.south),
        ]
    }

    /// The nodes' `sea`, `lake` and `roughness`.
    #[inline]
    pub fn ground(self) -> [f32; 3] {
        let [sea, lake, roughness, _] = self.linear(&self.square.ground);
        [sea, lake, roughness]
    }

    /// To the sea, and to any water.
    #[inline]
    pub fn distances(self) -> [f32; 2] {
        let [to_sea, to_water, ..] = self.linear(&self.square.distances);
        [to_sea, to_water]
    }

    /// The weights of the first corner's biomes, if the others have the same.
    #[inline]
    pub fn shared_weights(self) -> Option<[f32; BLENDED_BIOMES]> {
        Some(self.linear(self.square.weights.as_ref()?))
    }

    /// The corner that is most in a lake.
    #[inline]
    pub fn lake(self) -> &'a PlanNode {
        self.square.lake
    }

    /// The height and the original height, with no creases between nodes.
    #[inline]
    pub fn heights(self) -> [f32; 2] {
        let (across, down) = (catmull_rom(self.east), catmull_rom(self.south));
        let mut sums = f32x4::ZERO;
        for (rises, row_weight) in self.square.rises.iter().zip(down) {
            let weights = (f32x4::new(across) * row_weight).to_array();
            for (&rise, weight) in rises.iter().zip(weights) {
                sums += rise * weight;
            }
        }
        // The curve overshoots, which would dig a ditch at the foot of every slope.
        let [height, original, ..] =
            (self.square.base + sums.fast_max(self.square.lowest)).to_array();
        [height, original]
    }

    /// Values that never leave the range of the four corners'.
    #[inline]
    fn linear(self, values: &[f32x4; 4]) -> [f32; 4] {
        let [a, b, c, d] = self.corners().map(|corner| corner.1);
        ((values[0] * a + values[1] * b) + (values[2] * c + values[3] * d)).to_array()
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
