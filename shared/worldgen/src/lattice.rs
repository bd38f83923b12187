//! The coarse grid that the plan is made on.

use std::ops::{Index, IndexMut};

use hexfall_hex::WorldSize;

use crate::math::{Point, ROW_SPACING};

/// Worlds of up to this many chunks get the fine step. Larger ones would take too long to plan.
const FINE_WORLD_CHUNKS: u32 = 48 * 48;
const FINE_STEP: u32 = 4;
const COARSE_STEP: u32 = 8;

/// The length of a lattice square's diagonal, in steps.
pub const DIAGONAL: f32 = 1.322_875_7;

/// The columns and rows from a node to its neighbours. The first four share a side with it.
const WAYS: [(i32, i32); 8] = [
    (1, 0),
    (-1, 0),
    (0, 1),
    (0, -1),
    (1, 1),
    (-1, 1),
    (1, -1),
    (-1, -1),
];

/// The length of each of those ways, in steps.
pub const WAY_LENGTHS: [f32; 8] = [
    1.0,
    1.0,
    ROW_SPACING,
    ROW_SPACING,
    DIAGONAL,
    DIAGONAL,
    DIAGONAL,
    DIAGONAL,
];

/// One point of the lattice, numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node(pub u32);

/// A node every `step` columns and rows of cells, out to the world's far edges.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub step: u32,
    pub width: u32,
    pub height: u32,
}

impl Lattice {
    pub fn new(size: WorldSize) -> Self {
        let step = if size.chunk_count() <= FINE_WORLD_CHUNKS {
            FINE_STEP
        } else {
            COARSE_STEP
        };
        Self {
            step,
            width: size.cols() as u32 / step + 1,
            height: size.rows() as u32 / step + 1,
        }
    }

    pub fn node_count(self) -> u32 {
        self.width * self.height
    }

    /// The step, in cells.
    pub fn spacing(self) -> f32 {
        self.step as f32
    }

    /// How many cells one node stands for.
    pub fn node_area(self) -> f32 {
        self.spacing() * self.spacing()
    }

    /// The position of the last node. The first is at zero.
    pub fn extent(self) -> Point {
        self.point(Node(self.node_count() - 1))
    }

    pub fn node(self, col: i32, row: i32) -> Option<Node> {
        let (col, row) = (col as u32, row as u32);
        (col < self.width && row < self.height).then(|| Node(row * self.width + col))
    }

    /// The node at a column and row, or the nearest one to them.
    pub fn nearest_node(self, col: i32, row: i32) -> Node {
        let col = col.clamp(0, self.width as i32 - 1) as u32;
        let row = row.clamp(0, self.height as i32 - 1) as u32;
        Node(row * self.width + col)
    }

    pub fn col_row(self, node: Node) -> (i32, i32) {
        ((node.0 % self.width) as i32, (node.0 / self.width) as i32)
    }

    pub fn point(self, node: Node) -> Point {
        let (col, row) = self.col_row(node);
        Point::new(col as f32, row as f32 * ROW_SPACING) * self.spacing()
    }

    /// A point's column and row, with their fractions.
    pub fn locate(self, point: Point) -> (f32, f32) {
        (
            point.x / self.spacing(),
            point.z / (self.spacing() * ROW_SPACING),
        )
    }

    /// The point itself if it lies in a cell of the world, or else the nearest point that does.
    pub fn keep_inside(self, point: Point) -> Point {
        let extent = self.extent();
        Point::new(
            point.x.clamp(0.25, extent.x - 0.75),
            point.z.clamp(0.0, extent.z - ROW_SPACING),
        )
    }

    pub fn is_on_edge(self, node: Node) -> bool {
        let (col, row) = self.col_row(node);
        col == 0 || row == 0 || col as u32 == self.width - 1 || row as u32 == self.height - 1
    }

    /// The eight nodes round one, in the order of [`WAY_LENGTHS`]. Where the world ends, the node
    /// itself stands in, so that the hottest loops need no test for that.
    #[inline]
    pub fn around(self, node: Node) -> [Node; 8] {
        if self.is_on_edge(node) {
            let (col, row) = self.col_row(node);
            return WAYS.map(|(dx, dz)| self.node(col + dx, row + dz).unwrap_or(node));
        }
        WAYS.map(|(dx, dz)| Node(node.0.wrapping_add_signed(dz * self.width as i32 + dx)))
    }

    /// The neighbours of a node, each with its distance in steps.
    pub fn ways(self, node: Node) -> impl Iterator<Item = (Node, f32)> {
        let ways = self.around(node).into_iter().zip(WAY_LENGTHS);
        ways.filter(move |&(other, _)| other != node)
    }

    /// The eight nodes round one, or fewer at the world's edge.
    pub fn neighbors(self, node: Node) -> impl Iterator<Item = Node> {
        let around = self.around(node).into_iter();
        around.filter(move |&other| other != node)
    }

    /// The neighbours in the same row or column.
    pub fn sides(self, node: Node) -> impl Iterator<Item = Node> {
        let [east, west, south, north, ..] = self.around(node);
        let sides = [east, west, south, north].into_iter();
        sides.filter(move |&other| other != node)
    }
}

/// A value at each node.
#[derive(Clone, Debug)]
pub struct Field<T>(pub Vec<T>);

impl<T> Index<Node> for Field<T> {
    type Output = T;

    fn index(&self, node: Node) -> &T {
        &self.0[node.0 as usize]
    }
}

impl<T> IndexMut<Node> for Field<T> {
    fn index_mut(&mut self, node: Node) -> &mut T {
        &mut self.0[node.0 as usize]
    }
}
