//! Distances over the lattice: straight ones for shaping ground, and hex steps for cells to store.

use super::budget::{Cost, Job, SIMPLE};
use crate::lattice::{Field, Lattice, Node};
use crate::math::{Bounded, Point, ROW_SPACING};

/// The distance, in cells, to something that the world lacks.
pub const FAR: f32 = i16::MAX as f32;

/// The nearest of a set of nodes, in a straight line.
pub struct Nearest {
    lattice: Lattice,
    /// Columns and rows from each node to its nearest source.
    offsets: Field<[i16; 2]>,
}

/// Far enough that no sweep across the largest lattice brings it within [`MAX_OFFSET`].
const NO_SOURCE: [i16; 2] = [i16::MAX / 2; 2];
const MAX_OFFSET: i16 = i16::MAX / 4;

impl Nearest {
    /// Carries the nearest source from node to node, down the lattice and then up it.
    pub async fn find(job: Job<'_>, is_source: impl Fn(Node) -> bool) -> Self {
        let lattice = job.lattice;
        let start = move |node| if is_source(node) { [0, 0] } else { NO_SOURCE };
        let mut nearest = Self {
            lattice,
            offsets: job.field(SIMPLE, start).await,
        };
        let rows = 0..lattice.height as i32;
        for (row, behind) in rows
            .clone()
            .map(|row| (row, -1))
            .chain(rows.rev().map(|row| (row, 1)))
        {
            for col in 0..lattice.width as i32 {
                nearest.improve(col, row, [[-1, 0], [-1, behind], [0, behind], [1, behind]]);
            }
            for col in (0..lattice.width as i32).rev() {
                nearest.improve(col, row, [[1, 0]]);
            }
            job.spend(lattice.width * 4 * SIMPLE).await;
        }
        nearest
    }

    pub fn source(&self, node: Node) -> Option<Node> {
        let (col, row) = self.lattice.col_row(node);
        let [dx, dz] = self.offsets[node];
        self.lattice.node(col + i32::from(dx), row + i32::from(dz))
    }

    /// In cells, or [`FAR`].
    pub fn distance(&self, node: Node) -> f32 {
        let offset @ [dx, dz] = self.offsets[node];
        if dx.max(dz) > MAX_OFFSET {
            return FAR;
        }
        (squared_length(offset) as f32).sqrt() * 0.5 * self.lattice.spacing()
    }

    fn improve<const N: usize>(&mut self, col: i32, row: i32, ways: [[i16; 2]; N]) {
        let node = Node(row as u32 * self.lattice.width + col as u32);
        let mut best = self.offsets[node];
        if best == [0, 0] {
            return;
        }
        let mut least = squared_length(best);
        for [dx, dz] in ways {
            if let Some(other) = self.lattice.node(col + i32::from(dx), row + i32::from(dz)) {
                let offset = [self.offsets[other][0] + dx, self.offsets[other][1] + dz];
                if squared_length(offset) < least {
                    (best, least) = (offset, squared_length(offset));
                }
            }
        }
        self.offsets[node] = best;
    }
}

/// Four times the squared length in steps, which is a whole number.
fn squared_length([dx, dz]: [i16; 2]) -> u32 {
    let (dx, dz) = (u32::from(dx.unsigned_abs()), u32::from(dz.unsigned_abs()));
    4 * dx * dx + 3 * dz * dz
}

/// Hex steps from each node to the nearest of some places.
pub struct HexSteps {
    lattice: Lattice,
    steps: Field<f32>,
}

/// The moves from nodes earlier in a sweep, and their hex steps per lattice step. Every shortest
/// path over hexes is a sum of these and their opposites, so two sweeps are exact.
const MOVES: [(i32, i32, f32); 6] = [
    (-1, 0, 1.0),
    (0, -1, 1.0),
    (-1, -1, 1.5),
    (1, -1, 1.5),
    (-1, -2, 2.0),
    (1, -2, 2.0),
];

impl HexSteps {
    /// Starts with no places.
    pub async fn new(job: Job<'_>) -> Self {
        Self {
            lattice: job.lattice,
            steps: job.uniform(FAR).await,
        }
    }

    pub fn add_node(&mut self, node: Node) {
        self.steps[node] = self.steps[node].at_most(0.0);
    }

    pub fn add_disc(&mut self, centre: Point, radius: f32) {
        let (col, row) = self.lattice.locate(centre);
        for (dx, dz) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let node = self.lattice.nearest_node(col as i32 + dx, row as i32 + dz);
            let steps = self.lattice.point(node).hex_steps_to(centre) - radius / ROW_SPACING;
            self.steps[node] = self.steps[node].at_most(steps);
        }
    }

    /// The steps to the places added so far, or [`FAR`] if there are none.
    pub async fn measure(&mut self, job: Job<'_>) -> Field<i16> {
        let lattice = self.lattice;
        let (width, height) = (lattice.width as i32, lattice.height as i32);
        for row in 0..height {
            (0..width).for_each(|col| self.improve(col, row, 1));
            job.spend(width as Cost * 2 * SIMPLE).await;
        }
        for row in (0..height).rev() {
            (0..width).rev().for_each(|col| self.improve(col, row, -1));
            job.spend(width as Cost * 2 * SIMPLE).await;
        }
        job.field(SIMPLE, |node| (self.steps[node].at_least(0.0) + 0.5) as i16)
            .await
    }

    fn improve(&mut self, col: i32, row: i32, sign: i32) {
        let node = Node(row as u32 * self.lattice.width + col as u32);
        let mut best = self.steps[node];
        for (dx, dz, length) in MOVES {
            if let Some(other) = self.lattice.node(col + dx * sign, row + dz * sign) {
                best = best.at_most(self.steps[other] + length * self.lattice.spacing());
            }
        }
        self.steps[node] = best;
    }
}
