//! Finds a road's course over the lattice, by A*.

use std::array;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use hexfall_hex::HexCoordinates;

use super::Survey;
use super::network::Network;
use crate::lattice::{Field, Node};
use crate::math::{Bounded, Point, ROW_SPACING};
use crate::noise::Octave;
use crate::plan::budget::{JUMP, OCTAVE, QUEUE, SIMPLE};

/// Columns and rows of each move. A knight's moves let a road climb a slope at a slant.
const MOVES: [(i32, i32); 16] = [
    (1, 0),
    (2, 1),
    (1, 1),
    (1, 2),
    (0, 1),
    (-1, 2),
    (-1, 1),
    (-2, 1),
    (-1, 0),
    (-2, -1),
    (-1, -1),
    (-1, -2),
    (0, -1),
    (1, -2),
    (1, -1),
    (2, -1),
];
/// The size of the patches of easier and harder going that a road winds among, in cells.
const WINDING_SCALE: f32 = 44.0;
/// The size of its small bends, and how far they stray.
const BEND: (f32, f32) = (26.0, 3.5);

/// What a cell of road costs. On the best ground, it is 1.
mod cost {
    pub const HARD_GOING: f32 = 2.2;
    /// The rise in a cell at which the climb costs as much again. It counts by its square.
    pub const EASY_SLOPE: f32 = 0.16;
    pub const PER_UNIT_OF_HILLSIDE: f32 = 2.0;
    pub const BY_WATER: f32 = 2.0;
    pub const OVER_A_RIVER: f32 = 9.0;
    pub const OVER_A_LAKE: f32 = 40.0;
    pub const IN_THE_WAY: f32 = 12.0;
    /// For each step of the lattice, turning right round.
    pub const TURN: f32 = 8.0;
    /// The share that is paid along a road that is there already.
    pub const SHARED: f32 = 0.35;
    /// What the search expects to pay.
    pub const EXPECTED: f32 = 1.3;
    /// Settlements build no road that costs more on the whole, or that is so many times too long.
    pub const AFFORDABLE: f32 = 14.0;
    pub const DETOUR: f32 = 1.7;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    AtAnyCost,
    IfEasy,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The ground's height, and the cost of a cell there. That is 0 until it is needed.
    height: f32,
    toll: f32,
    /// The best cost so far in the search with this number, and the move that it came by.
    cost: f32,
    search: u32,
    came_by: Option<u8>,
    is_settled: bool,
    is_road: bool,
}

pub struct Router<'a> {
    survey: &'a Survey<'a>,
    nodes: Field<Visit>,
    searches: u32,
    /// Each move's length in cells, and the cost of turning from it to each other.
    lengths: [f32; MOVES.len()],
    turns: [[f32; MOVES.len()]; MOVES.len()],
    going: Octave,
    bends: [Octave; 2],
}

impl<'a> Router<'a> {
    pub async fn new(survey: &'a Survey<'a>) -> Self {
        let key = survey.job.recipe.key("roads");
        let (headings, spacing) = (MOVES.map(heading), survey.job.lattice.spacing());
        let turn =
            |from: Point, to| (1.0 - from.dot(to)).at_least(0.0) / 2.0 * cost::TURN * spacing;
        Self {
            survey,
            nodes: survey.job.uniform(Visit::default()).await,
            searches: 0,
            lengths: headings.map(|(_, steps)| steps * spacing),
            turns: headings.map(|from| headings.map(|to| turn(from.0, to.0))),
            going: Octave::new(key, WINDING_SCALE),
            bends: ["x", "z"].map(|axis| Octave::new(key.named(axis), BEND.0)),
        }
    }

    /// Points from one end to the other, about a step apart.
    pub async fn find(
        &mut self,
        network: &Network<'_>,
        ends: [HexCoordinates; 2],
        need: Need,
    ) -> Option<Vec<Point>> {
        let (job, ends) = (self.survey.job, ends.map(Point::from_hex));
        let (lattice, [from, to]) = (
            job.lattice,
            [self.land_by(ends[0])?, self.land_by(ends[1])?],
        );
        let direct = ends[0].distance_to(ends[1]) + 8.0 * lattice.spacing();
        let is_worth = |point: Point, cost: f32| {
            need == Need::AtAnyCost
                || cost <= direct * cost::AFFORDABLE
                    && point.distance_to(ends[0]) + point.distance_to(ends[1])
                        <= direct * cost::DETOUR
        };
        self.searches += 1;
        self.reach(from, 0.0, None);
        let mut queue = BinaryHeap::from([Reverse(u64::from(from.0))]);
        while let Some(node) = queue.pop().map(|entry| Node(entry.0 as u32)) {
            if node == to {
                return Some(self.course(to, ends));
            } else if std::mem::replace(&mut self.nodes[node].is_settled, true) {
                continue;
            }
            let (col, row) = lattice.col_row(node);
            let costs = self.moves(network, node);
            for (number, ((dx, dz), cost)) in (0..).zip(MOVES.into_iter().zip(costs)) {
                let (col, row) = (col + dx, row + dz);
                let Some(next) = lattice
                    .node(col, row)
                    .filter(|&it| self.is_better(it, cost))
                else {
                    continue;
                };
                let point = lattice.point_at(col, row);
                if is_worth(point, cost) {
                    self.reach(next, cost, Some(number));
                    let expected = cost + point.distance_to(ends[1]) * cost::EXPECTED;
                    // The bits of positive floats rise as the floats do.
                    queue.push(Reverse(
                        u64::from(expected.to_bits()) << 32 | u64::from(next.0),
                    ));
                    job.charge(QUEUE);
                }
            }
            job.spend(5 * JUMP + MOVES.len() as u32 * 3 * SIMPLE).await;
        }
        None
    }

    fn land_by(&self, point: Point) -> Option<Node> {
        let lattice = self.survey.job.lattice;
        let near = lattice.nodes_within(point, 4.0 * lattice.spacing());
        let land = near.filter(|&node| !self.survey.country.land.is_sea[node]);
        land.min_by_key(|&node| lattice.point(node).distance_to(point).to_bits())
    }

    fn is_better(&self, node: Node, cost: f32) -> bool {
        let known = &self.nodes[node];
        match known.search == self.searches {
            true => !known.is_settled & (cost < known.cost),
            false => cost < f32::INFINITY,
        }
    }

    /// Notes a way to a node.
    fn reach(&mut self, node: Node, cost: f32, came_by: Option<u8>) {
        self.nodes[node] = Visit {
            cost,
            search: self.searches,
            came_by,
            is_settled: false,
            ..self.nodes[node]
        };
    }

    /// The whole cost of the way to the end of each move from `node`. A barred move's is infinite.
    fn moves(&mut self, network: &Network, node: Node) -> [f32; MOVES.len()] {
        const COUNT: usize = MOVES.len();
        let (lattice, here) = (self.survey.job.lattice, self.ground(network, node));
        let (col, row) = lattice.col_row(node);
        let (mut tolls, mut heights, mut shares) =
            ([f32::INFINITY; COUNT], [0.0; COUNT], [1.0; COUNT]);
        for (number, (dx, dz)) in MOVES.into_iter().enumerate() {
            if let Some(to) = lattice.node(col + dx, row + dz) {
                let there = self.ground(network, to);
                (tolls[number], heights[number]) = (there.toll, there.height);
                if here.is_road & there.is_road {
                    shares[number] = cost::SHARED;
                }
            }
        }
        // A knight's move passes between the ends of the moves before and after it.
        let passed: [f32; COUNT] = array::from_fn(|number| match number % 2 {
            1 => tolls[number - 1].at_least(tolls[(number + 1) % COUNT]),
            _ => 0.0,
        });
        let turns = here
            .came_by
            .map_or(&[0.0; COUNT], |it| &self.turns[usize::from(it)]);
        array::from_fn(|number| {
            let toll = ((here.toll + tolls[number]) / 2.0).at_least(passed[number]);
            let length = self.lengths[number];
            let climb = (heights[number] - here.height) / length / cost::EASY_SLOPE;
            here.cost + (length * (toll + climb * climb) + turns[number]) * shares[number]
        })
    }

    #[inline]
    fn ground(&mut self, network: &Network, node: Node) -> Visit {
        if self.nodes[node].toll == 0.0 {
            self.find_toll(network, node);
        }
        self.nodes[node]
    }

    #[cold]
    fn find_toll(&mut self, network: &Network, node: Node) {
        let (survey, visit) = (self.survey, &mut self.nodes[node]);
        let (lattice, country) = (survey.job.lattice, survey.country);
        let point = lattice.point(node);
        let water = match f32::from(survey.to_water[node]) / lattice.spacing() {
            _ if country.land.is_sea[node] => f32::INFINITY,
            _ if country.lakes.is_water[node] => cost::OVER_A_LAKE,
            ..0.7 => cost::OVER_A_RIVER,
            ..1.6 => cost::BY_WATER,
            _ => 0.0,
        };
        let is_in_the_way = lattice.is_on_edge(node) || network.is_built(point.to_hex());
        visit.height = survey.height(point);
        visit.toll = 1.0
            + cost::HARD_GOING * (0.5 + self.going.sample(point.to_position())).clamp(0.0, 1.0)
            + survey.slope(node) * cost::PER_UNIT_OF_HILLSIDE
            + water
            + f32::from(is_in_the_way) * cost::IN_THE_WAY;
        survey.job.charge(Survey::HEIGHT_COST + OCTAVE + 2 * JUMP);
    }

    /// Follows the search back. A node's point does not depend on the road, so roads that share
    /// nodes share their cells.
    fn course(&mut self, last: Node, [from, to]: [Point; 2]) -> Vec<Point> {
        let (lattice, mut points, mut node) = (self.survey.job.lattice, vec![to], last);
        while let Some(number) = self.nodes[node].came_by {
            self.nodes[node].is_road = true;
            let (point, (col, row)) = (lattice.point(node), lattice.col_row(node));
            let [x, z] = self
                .bends
                .each_ref()
                .map(|bend| bend.sample(point.to_position()));
            let room = (f32::from(self.survey.to_water[node]) / (3.0 * BEND.1)).at_most(1.0);
            points.extend(
                (node != last)
                    .then(|| lattice.keep_inside(point + Point::new(x, z) * (BEND.1 * room))),
            );
            let (dx, dz) = MOVES[usize::from(number)];
            node = lattice.nearest_node(col - dx, row - dz);
            self.survey.job.charge(2 * OCTAVE + JUMP);
        }
        self.nodes[node].is_road = true;
        points.push(from);
        points.reverse();
        points
    }
}

/// A move's direction, and its length in steps.
fn heading((dx, dz): (i32, i32)) -> (Point, f32) {
    let way = Point::new(dx as f32, dz as f32 * ROW_SPACING);
    let length = way.dot(way).sqrt();
    (way * (1.0 / length), length)
}
