//! Where rain would run: a flood that rises from the sea and the open edges, lowest ground first.

use std::hint::select_unpredictable;

use super::budget::{JUMP, Job, NEIGHBORS, OCTAVE, QUEUE, SIMPLE};
use super::height_queue::HeightQueue;
use super::lakes::Lakes;
use super::land::Landmass;
use crate::lattice::{Field, Node, WAY_LENGTHS};
use crate::math::Bounded;
use crate::noise::Octave;

/// Water runs up to this far below the ground, by an amount that varies from place to place.
/// That makes it wind across plains, where it would otherwise run straight.
pub const MAX_DIP: f32 = 1.6;
/// The size of those bends, in steps.
const BEND_SCALE: f32 = 2.4;
/// The share of the dip that is drawn afresh at each node.
const SCATTER: f32 = 0.25;
/// The sea, which lies below every dip.
pub const SEA_SURFACE: f32 = -MAX_DIP - 1.0;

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
        self.filled[node].at_least(0.0)
    }

    /// How deep in a hollow a node lies.
    pub fn hollow(&self, node: Node) -> f32 {
        self.filled[node] - self.surface[node]
    }
}

/// Drains one world's ground, as often as that changes.
pub struct Rainfall<'a> {
    job: Job<'a>,
    land: &'a Landmass,
    /// How far below the ground water runs at each node.
    dips: Field<f32>,
}

impl<'a> Rainfall<'a> {
    pub async fn new(job: Job<'a>, land: &'a Landmass) -> Self {
        let key = job.recipe.key("drainage");
        let bends = Octave::new(key, BEND_SCALE * job.lattice.spacing());
        let dips = job.field(OCTAVE + SIMPLE, |node| {
            if land.is_sea[node] {
                return 0.0;
            }
            let bend = 0.5 + 0.5 * bends.sample(job.lattice.point(node).to_position());
            let scatter = key.with(node.0.into()).fraction();
            MAX_DIP * (bend * (1.0 - SCATTER) + scatter * SCATTER)
        });
        let dips = dips.await;
        Self { job, land, dips }
    }

    /// Drains bare ground to the sea and the open edges or, with neither, to the lowest node.
    pub async fn drain(&self, ground: &Field<f32>) -> Drainage {
        flood_to_lowest(self.job, self.land, self.surface(ground).await).await
    }

    /// Drains ground with level lakes in it in the same way, or else to the root lake.
    pub async fn drain_through(self, lakes: &Lakes, ground: &Field<f32>) -> Drainage {
        let (job, mut surface) = (self.job, self.surface(ground).await);
        job.each_node(SIMPLE, |node| {
            if let Some(lake) = lakes.basin[node] {
                surface[node] = lakes.get(lake).rim;
            }
        })
        .await;
        match lakes.root {
            Some(root) => flood(job, surface, |node| node == lakes.get(root).middle).await,
            None => flood_to_lowest(job, self.land, surface).await,
        }
    }

    async fn surface(&self, ground: &Field<f32>) -> Field<f32> {
        let height = |node| match self.land.is_sea[node] {
            true => SEA_SURFACE,
            false => ground[node] - self.dips[node],
        };
        // Water that comes within a step of an open edge can always leave, so none runs along it.
        let (job, lattice) = (self.job, self.job.lattice);
        let eased = |node| match job.recipe.is_open_edge(node) {
            true if !self.land.is_sea[lattice.inward(node)] => {
                height(node).at_most(height(lattice.inward(node)))
            }
            _ => height(node),
        };
        job.field(SIMPLE, eased).await
    }
}

async fn flood_to_lowest(job: Job<'_>, land: &Landmass, surface: Field<f32>) -> Drainage {
    if land.has_outlet {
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

/// All that a flood knows of a node. It jumps about the lattice, so this is kept in one place.
#[derive(Clone, Copy)]
struct Spot {
    surface: f32,
    filled: f32,
    downstream: Node,
    state: State,
}

async fn flood(job: Job<'_>, surface: Field<f32>, is_outlet: impl Fn(Node) -> bool) -> Drainage {
    let lattice = job.lattice;
    let spots = job.field(2 * SIMPLE, |node| Spot {
        surface: surface[node],
        filled: surface[node],
        downstream: node,
        state: if is_outlet(node) {
            State::Flooded
        } else {
            State::Dry
        },
    });
    let mut flood = Flood {
        spots: spots.await,
        queue: HeightQueue::default(),
    };
    job.each_node(NEIGHBORS / 2, |node| {
        if is_outlet(node) {
            return;
        }
        match lattice.around(node).into_iter().find(|&it| is_outlet(it)) {
            Some(outlet) => flood.reach(node, surface[outlet]),
            None if job.recipe.is_open_edge(node) => flood.reach(node, surface[node]),
            None => {}
        }
    })
    .await;

    let mut order = Vec::with_capacity(lattice.node_count() as usize);
    while let Some(node) = flood.queue.pop() {
        let mut around = lattice.around(node);
        if job.recipe.is_open_edge(node) {
            // It drains inward if it can, and is an outlet if it cannot.
            around = around.map(|other| {
                if lattice.is_on_edge(other) {
                    node
                } else {
                    other
                }
            });
        }
        flood.cover(node, around);
        order.extend((flood.spots[node].downstream != node).then_some(node));
        job.spend(QUEUE + JUMP + NEIGHBORS).await;
    }

    let filled = job.field(SIMPLE, |node| flood.spots[node].filled).await;
    let downstream = job.field(SIMPLE, |node| flood.spots[node].downstream).await;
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

struct Flood {
    spots: Field<Spot>,
    queue: HeightQueue,
}

impl Flood {
    /// Queues a dry node that water at `level` has come to.
    fn reach(&mut self, node: Node, level: f32) {
        let spot = &mut self.spots[node];
        (spot.state, spot.filled) = (State::Queued, spot.surface.at_least(level));
        self.queue.push(spot.surface, node);
    }

    /// Floods a queued node, which drains by the steepest way into the water beside it.
    fn cover(&mut self, node: Node, around: [Node; 8]) {
        let here = self.spots[node];
        let (mut steepest, mut downstream, mut dry) = (f32::NEG_INFINITY, node, 0_u8);
        // Which neighbours are wet cannot be foreseen, so this loop chooses without branching.
        for way in 0..around.len() {
            let there = &self.spots[around[way]];
            let slope = (here.surface - there.surface) / WAY_LENGTHS[way];
            let is_better = (there.state == State::Flooded)
                & (there.filled <= here.filled)
                & (slope > steepest);
            steepest = select_unpredictable(is_better, slope, steepest);
            downstream = select_unpredictable(is_better, around[way], downstream);
            dry |= u8::from(there.state == State::Dry) << way;
        }
        self.spots[node] = Spot {
            downstream,
            state: State::Flooded,
            ..here
        };
        while dry != 0 {
            self.reach(around[dry.trailing_zeros() as usize], here.filled);
            dry &= dry - 1;
        }
    }
}
