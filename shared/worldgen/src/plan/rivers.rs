//! Routes each link with A*, over ground that never climbs, until it meets joined water.
//!
//! Rivers carry on through lakes, so the network reaches its root whatever the lakes' shores do.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Country;
use super::budget::{CURVE, JUMP, Job, NEIGHBORS, QUEUE, SIMPLE};
use super::lakes::LakeId;
use super::links::{Link, Water};
use crate::definition::Curve;
use crate::lattice::{Field, Node};
use crate::recipe::BiomeIndex;

/// Costs are whole numbers. This many are one step at a `pathfinding_costs` of 1.
const COST_UNIT: f32 = 16.0;
/// How many times dearer a ridge is than the floor of a great valley.
const RIDGE_COST: f32 = 24.0;
/// How many times dearer a lake's shore is than its water.
const SHORE_COST: f32 = 4.0;
/// A spring that would run for fewer cells than this is left dry.
const SHORTEST_STREAM: f32 = 28.0;

/// One node of a river.
#[derive(Clone, Copy)]
pub struct Reach {
    pub node: Node,
    /// The next reach downstream, which is earlier in the list. A mouth names itself.
    pub next: u32,
    /// The biome whose river settings it follows.
    pub biome: BiomeIndex,
}

pub struct Rivers {
    pub reaches: Vec<Reach>,
    pub reach_at: Field<Option<u32>>,
    pub joined_lakes: Vec<LakeId>,
    is_joined: Vec<bool>,
}

pub async fn route(job: Job<'_>, country: &Country, links: &[Link]) -> Rivers {
    let is_joined = vec![false; country.lakes.ids().len()];
    let reach_at = job.uniform(None).await;
    let mut rivers = Rivers {
        reaches: Vec::new(),
        reach_at,
        joined_lakes: Vec::new(),
        is_joined,
    };
    if let Some(root) = country.lakes.root {
        let lake = country.lakes.get(root);
        rivers.add(country, lake.middle, None, lake.biome);
    }

    let mut search = Search {
        visits: job.uniform(Visit::default()).await,
        number: 0,
    };
    for &Link { from, toward } in links {
        job.spend(SIMPLE).await;
        let Some(source) = from.place(country) else {
            continue;
        };
        let (biome, shortest) = match from {
            Water::Lake(lake) => (country.lakes.get(lake).biome, 0.0),
            _ => (country.biomes[source].strongest(), SHORTEST_STREAM),
        };
        let Some(settings) = &job.recipe.biome(biome).rivers else {
            continue;
        };
        let trip = Trip::new(job, country, &rivers, &settings.pathfinding_costs, toward);
        let path = search.run(&trip, source).await;
        let mut length = 0.0;
        job.each(&path, SIMPLE, |&node| {
            length += f32::from(!country.lakes.is_water[node]) * job.lattice.spacing();
        })
        .await;
        if length >= shortest {
            rivers.add_path(job, country, &path, biome).await;
        }
    }
    rivers
}

impl Rivers {
    /// Adds a path that begins at its mouth. Across a biome with no rivers it keeps `source_biome`'s.
    async fn add_path(
        &mut self,
        job: Job<'_>,
        country: &Country,
        path: &[Node],
        source_biome: BiomeIndex,
    ) {
        let mut next = None;
        job.each(path, JUMP, |&node| {
            let local = country.biomes[node].strongest();
            let biome = if job.recipe.biome(local).rivers.is_some() {
                local
            } else {
                source_biome
            };
            next =
                Some(self.reach_at[node].unwrap_or_else(|| self.add(country, node, next, biome)));
        })
        .await;
    }

    fn add(&mut self, country: &Country, node: Node, next: Option<u32>, biome: BiomeIndex) -> u32 {
        let index = self.reaches.len() as u32;
        self.reaches.push(Reach {
            node,
            next: next.unwrap_or(index),
            biome,
        });
        self.reach_at[node] = Some(index);
        if let Some(lake) = country.lakes.basin[node]
            && country.lakes.is_water[node]
            && !std::mem::replace(&mut self.is_joined[lake.index()], true)
        {
            self.joined_lakes.push(lake);
        }
        index
    }
}

/// The rules of one search.
struct Trip<'a> {
    job: Job<'a>,
    country: &'a Country,
    rivers: &'a Rivers,
    costs: &'a Curve,
    /// The least that a cell of the way can cost.
    cheapest: f32,
    /// With none, it is the sea or an open edge.
    target: Option<Node>,
}

impl<'a> Trip<'a> {
    fn new(
        job: Job<'a>,
        country: &'a Country,
        rivers: &'a Rivers,
        costs: &'a Curve,
        toward: Water,
    ) -> Self {
        let cheapest = costs
            .points()
            .iter()
            .map(|point| point[1] as f32)
            .fold(f32::MAX, f32::min);
        let cheapest = cheapest * COST_UNIT / job.lattice.spacing();
        Self {
            job,
            country,
            rivers,
            costs,
            cheapest,
            target: toward.place(country),
        }
    }

    fn has_arrived(&self, node: Node) -> bool {
        self.country.land.is_sea[node]
            || self.rivers.reach_at[node].is_some()
            || self.job.recipe.is_open_edge(node)
    }

    fn estimate(&self, node: Node) -> u64 {
        let lattice = self.job.lattice;
        let cells = match self.target {
            Some(target) => lattice.point(node).distance_to(lattice.point(target)),
            None => self.country.land.nearest_sea.distance(node),
        };
        let cells = match self.job.recipe.definition().land().open_edges {
            true => cells.min(lattice.distance_to_edge(lattice.point(node))),
            false => cells,
        };
        (cells * self.cheapest) as u64
    }

    /// The cost of a step, if a river may take it.
    fn cost(&self, from: Node, to: Node, length: f32) -> Option<u64> {
        let Country {
            drainage,
            lakes,
            start,
            ..
        } = self.country;
        // A joined lake has its one outlet already.
        let held_by = lakes.basin[from].filter(|lake| self.rivers.is_joined[lake.index()]);
        if drainage.filled[to] > drainage.filled[from]
            || held_by.is_some_and(|lake| lakes.basin[to] != Some(lake))
            || start.reserves(to)
        {
            return None;
        }
        let ground = match lakes.basin[to] {
            Some(_) if lakes.is_water[to] => 1.0,
            Some(_) => SHORE_COST,
            None => {
                1.0 + RIDGE_COST * (self.job.lattice.node_area() / drainage.catchment[to]).sqrt()
            }
        };
        let climb = drainage.surface[to] - drainage.surface[from];
        Some((self.costs.evaluate(climb.into()) as f32 * ground * length * COST_UNIT) as u64)
    }
}

/// A*'s notes on each node, shared by all searches so that none has to clear them.
struct Search {
    visits: Field<Visit>,
    number: u32,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    /// The search that these notes belong to.
    search: u32,
    came_from: Option<Node>,
    cost: u64,
}

impl Search {
    /// The path, mouth first. It is empty if the start zone lies across the only way down.
    async fn run(&mut self, trip: &Trip<'_>, source: Node) -> Vec<Node> {
        self.number += 1;
        let search = self.number;
        self.visits[source] = Visit {
            search,
            came_from: None,
            cost: 0,
        };
        let mut open = BinaryHeap::from([Reverse((0, source, 0))]);
        while let Some(Reverse((_, node, cost))) = open.pop() {
            trip.job.spend(QUEUE).await;
            if cost > self.visits[node].cost {
                continue;
            }
            if trip.has_arrived(node) {
                return self.path_back(trip.job, node).await;
            }
            for (next, length) in trip.job.lattice.ways(node) {
                let Some(cost) = trip.cost(node, next, length).map(|step| cost + step) else {
                    continue;
                };
                if self.visits[next].search != search || cost < self.visits[next].cost {
                    self.visits[next] = Visit {
                        search,
                        came_from: Some(node),
                        cost,
                    };
                    open.push(Reverse((cost + trip.estimate(next), next, cost)));
                }
            }
            trip.job.charge(4 * JUMP + 6 * NEIGHBORS + 8 * CURVE);
        }
        Vec::new()
    }

    async fn path_back(&self, job: Job<'_>, end: Node) -> Vec<Node> {
        let mut path = Vec::new();
        for node in std::iter::successors(Some(end), |&node| self.visits[node].came_from) {
            path.push(node);
            job.spend(SIMPLE).await;
        }
        path
    }
}
