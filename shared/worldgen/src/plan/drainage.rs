//! Where rain would run: a flood that rises from the sea, lowest ground first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::{JUMP, Job, NEIGHBORS, OCTAVE, QUEUE, SIMPLE};
use super::lakes::Lakes;
use super::land::Landmass;
use crate::lattice::{Field, Node};
use crate::noise::Octave;

/// Water runs up to this far below the ground, by an amount that varies from place to place.
/// That makes it wind across plains, where it would otherwise run straight.
pub const MAX_DIP: f32 = 1.6;
/// The size of those bends, in steps.
const BEND_SCALE: f32 = 2.4;
/// The share of the dip that is drawn afresh at each node.
const SCATTER: f32 = 0.25;
/// The sea, which lies below every dip.
const SEA_SURFACE: f32 = -MAX_DIP - 1.0;

pub struct Drainage {
    /// The ground as water finds it.
    pub surface: Field<f32>,
    /// That surface with its hollows filled. From every node, some path over it never climbs and
    /// reaches an outlet.
    pub filled: Field<f32>,
    /// Where each node's water goes next. An outlet's goes nowhere, so it names itself.
    pub downstream: Field<Node>,
    /// All nodes but the outlets, each after its downstream node.
    pub order: Vec<Node>,
    /// The cells that drain through each node.
    pub catchment: Field<f32>,
}

impl Drainage {
    /// The height of a river or lake at this node.
    pub fn water_level(&self, node: Node) -> f32 {
        self.filled[node].max(0.0)
    }

    /// How deep in a hollow a node lies.
    pub fn hollow(&self, node: Node) -> f32 {
        self.filled[node] - self.surface[node]
    }
}

/// Drains bare ground to the sea or, with no sea, to the lowest node.
pub async fn of_ground(job: Job<'_>, land: &Landmass, ground: &Field<f32>) -> Drainage {
    flood_to_lowest(job, land, surface(job, land, ground).await).await
}

/// Drains ground with level lakes in it to the sea or, with no sea, to the root lake.
pub async fn through_lakes(
    job: Job<'_>,
    land: &Landmass,
    ground: &Field<f32>,
    lakes: &Lakes,
) -> Drainage {
    let mut surface = surface(job, land, ground).await;
    job.each_node(SIMPLE, |node| {
        if let Some(lake) = lakes.basin[node] {
            surface[node] = lakes.get(lake).rim;
        }
    })
    .await;
    match lakes.root {
        Some(root) => flood(job, surface, |node| node == lakes.get(root).middle).await,
        None => flood_to_lowest(job, land, surface).await,
    }
}

async fn surface(job: Job<'_>, land: &Landmass, ground: &Field<f32>) -> Field<f32> {
    let key = job.recipe.key("drainage");
    let bends = Octave::new(key, BEND_SCALE * job.lattice.spacing());
    job.field(OCTAVE + SIMPLE, |node| {
        if land.is_sea[node] {
            return SEA_SURFACE;
        }
        let bend = 0.5 + 0.5 * bends.sample(job.lattice.point(node).to_position());
        let scatter = key.with(node.0.into()).fraction();
        ground[node] - MAX_DIP * (bend * (1.0 - SCATTER) + scatter * SCATTER)
    })
    .await
}

async fn flood_to_lowest(job: Job<'_>, land: &Landmass, surface: Field<f32>) -> Drainage {
    if land.has_sea {
        return flood(job, surface, |node| land.is_sea[node]).await;
    }
    let mut lowest = Node(0);
    job.each_node(SIMPLE, |node| {
        lowest = if surface[node] < surface[lowest] {
            node
        } else {
            lowest
        }
    })
    .await;
    flood(job, surface, |node| node == lowest).await
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Dry,
    Queued,
    Flooded,
}

async fn flood(job: Job<'_>, surface: Field<f32>, is_outlet: impl Fn(Node) -> bool) -> Drainage {
    let lattice = job.lattice;
    let first_state = move |node| {
        if is_outlet(node) {
            State::Flooded
        } else {
            State::Dry
        }
    };
    let mut state = job.field(SIMPLE, first_state).await;
    let mut filled = job.field(SIMPLE, |node| surface[node]).await;
    let mut downstream = job.field(SIMPLE, |node| node).await;
    let mut queue = HeightQueue::default();
    job.each_node(NEIGHBORS / 2, |node| {
        let is_flooded = |other: &Node| state[*other] == State::Flooded;
        if state[node] == State::Dry
            && let Some(outlet) = lattice.neighbors(node).find(is_flooded)
        {
            state[node] = State::Queued;
            filled[node] = surface[node].max(filled[outlet]);
            queue.push(surface[node], node);
        }
    })
    .await;

    let mut order = Vec::with_capacity(lattice.node_count() as usize);
    while let Some(node) = queue.pop() {
        let mut steepest = f32::NEG_INFINITY;
        for (other, length) in lattice.ways(node) {
            if state[other] == State::Dry {
                state[other] = State::Queued;
                filled[other] = surface[other].max(filled[node]);
                queue.push(surface[other], other);
            } else if state[other] == State::Flooded && filled[other] <= filled[node] {
                let slope = (surface[node] - surface[other]) / length;
                if slope > steepest {
                    (steepest, downstream[node]) = (slope, other);
                }
            }
        }
        state[node] = State::Flooded;
        order.push(node);
        job.spend(QUEUE + JUMP + NEIGHBORS).await;
    }

    let mut catchment = job.uniform(lattice.node_area()).await;
    job.each_backward(&order, JUMP, |node| {
        catchment[downstream[node]] += catchment[node];
    })
    .await;
    Drainage {
        surface,
        filled,
        downstream,
        order,
        catchment,
    }
}

/// Gives nodes back lowest first. Equal heights come in the lattice's order, so the result does
/// not depend on how the heap is built.
#[derive(Default)]
pub struct HeightQueue(BinaryHeap<Reverse<u64>>);

impl HeightQueue {
    pub fn push(&mut self, height: f32, node: Node) {
        // The bits of positive floats rise as the floats do.
        let rank = (height - SEA_SURFACE + 1.0).to_bits();
        self.0
            .push(Reverse(u64::from(rank) << 32 | u64::from(node.0)));
    }

    pub fn pop(&mut self) -> Option<Node> {
        self.0.pop().map(|Reverse(entry)| Node(entry as u32))
    }
}
