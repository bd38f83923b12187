//! The coarse grid that the plan is made on.

use std::ops::{Index, IndexMut};

use hexfall_hex::WorldSize;

use crate::math::{Bounded, Point, ROW_SPACING};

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

    pub fn nodes(self) -> impl Iterator<Item = Node> {
        (0..self.node_count()).map(Node)
    }

    /// The node itself or, in the last row or column, the one before it. Those lie just outside
    /// the world, so a sea on them alone would have no cells.
    pub fn inner(self, node: Node) -> Node {
        let (col, row) = self.col_row(node);
        self.nearest_node(
            col.min(self.width as i32 - 2),
            row.min(self.height as i32 - 2),
        )
    }

    /// The node itself or, on the edge, the nearest one that is not.
    pub fn inward(self, node: Node) -> Node {
        let (col, row) = self.col_row(node);
        self.nearest_node(
            col.clamp(1, self.width as i32 - 2),
            row.clamp(1, self.height as i32 - 2),
        )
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

    /// The node nearest to a point.
    pub fn node_at(self, point: Point) -> Node {
        let (col, row) = self.locate(point);
        self.nearest_node((col + 0.5) as i32, (row + 0.5) as i32)
    }

    /// The four nodes round a point, with weights that sum to 1.
    pub fn corners(self, point: Point) -> [(Node, f32); 4] {
        let (x, z) = self.locate(self.keep_inside(point));
        let (col, row) = (x as i32, z as i32);
        let (east, south) = (x - col as f32, z - row as f32);
        [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(dx, dz)| {
            let share = |is_far, far: f32| if is_far { far } else { 1.0 - far };
            (
                self.nearest_node(col + dx, row + dz),
                share(dx == 1, east) * share(dz == 1, south),
            )
        })
    }

    /// A value between the nodes.
    pub fn between(self, point: Point, value: impl Fn(Node) -> f32) -> f32 {
        self.corners(point)
            .iter()
            .map(|&(node, weight)| value(node) * weight)
            .sum()
    }

    /// The nodes within `reach` cells of a point.
    pub fn nodes_within(self, point: Point, reach: f32) -> impl Iterator<Item = Node> {
        let corners = [-reach, reach].map(|reach| self.node_at(point + Point::new(reach, reach)));
        let [(west, north), (east, south)] = corners.map(|corner| self.col_row(corner));
        let nodes = (north..=south)
            .flat_map(move |row| (west..=east).map(move |col| self.nearest_node(col, row)));
        nodes.filter(move |&node| self.point(node).distance_to(point) <= reach)
    }

    /// The point that is so far across the world, as a definition gives it.
    pub fn across(self, [x, z]: [f64; 2]) -> Point {
        Point::new(self.extent().x * x as f32, self.extent().z * z as f32)
    }

    pub fn col_row(self, node: Node) -> (i32, i32) {
        ((node.0 % self.width) as i32, (node.0 / self.width) as i32)
    }

    pub fn point(self, node: Node) -> Point {
        let (col, row) = self.col_row(node);
        self.point_at(col, row)
    }

    pub fn point_at(self, col: i32, row: i32) -> Point {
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

    /// Cells from a point to the nearest edge. It is negative beyond one.
    pub fn distance_to_edge(self, point: Point) -> f32 {
        let extent = self.extent();
        point
            .x
            .at_most(point.z)
            .at_most(extent.x - point.x)
            .at_most(extent.z - point.z)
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
