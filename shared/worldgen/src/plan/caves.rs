//! Lays out each network of caves: junctions on a loose grid, tunnels that join them up, ramps to
//! the network before, and mouths.

mod junctions;
mod mouths;
mod overburden;

use petgraph::unionfind::UnionFind;

use super::Country;
use super::budget::{Cost, JUMP, Job, SIMPLE};
use crate::definition::Cave;
use crate::earthworks::Earthworks;
use crate::lattice::Field;
use crate::math::Bounded;
use crate::tile::StartZone;
use crate::tunnel::{Junction, Passage, PassageKind};
use junctions::Junctions;
use overburden::Overburden;

/// No tunnel climbs more voxels than this in a cell, so it can be walked both ways.
const STEEPEST: f32 = 0.8;

/// Tunnels are tried in so many rounds, each in a round of its own drawing. That shuffles them
/// well enough for Kruskal's algorithm, with no sort.
const ROUNDS: u32 = 4;

/// Each part of a network looks for so many ways in, as a passage that crosses one may spoil it.
const WAYS_IN: u32 = 3;

/// Every passage. `height` is the finished ground, and `to_water` each node's steps to any water.
pub async fn dig(
    job: Job<'_>,
    country: &Country,
    height: &Field<f32>,
    to_water: &Field<i16>,
    start: StartZone,
    earthworks: &Earthworks,
) -> Vec<Passage> {
    if job.recipe.definition().caves().is_empty() {
        return Vec::new();
    }
    let overburden = Overburden {
        job,
        country,
        height,
        to_water,
        start,
        is_by_earthworks: overburden::near(job, earthworks).await,
    };
    let (mut passages, mut before) = (Vec::new(), None);
    for (index, cave) in (0..).zip(job.recipe.definition().caves()) {
        let junctions = Junctions::scatter(&overburden, index, cave).await;
        let mut network = Network {
            overburden: &overburden,
            index,
            cave,
            parts: UnionFind::new(junctions.len()),
            ways_in: vec![0; junctions.len()],
            junctions,
            tunnels: Vec::new(),
        };
        network.join_up().await;
        network.open_up(before.as_ref()).await;
        before = Some(network.finish(&mut passages).await);
    }
    passages
}

struct Network<'a> {
    overburden: &'a Overburden<'a>,
    index: u8,
    cave: &'a Cave,
    junctions: Junctions,
    /// The junctions that tunnels join, and for each part's root how many ways in it has.
    parts: UnionFind<usize>,
    ways_in: Vec<u32>,
    /// Each with the junction that it starts from.
    tunnels: Vec<(usize, Passage)>,
}

impl Network<'_> {
    /// Finds a spanning tree of the tunnels that fit, and a share of the others.
    async fn join_up(&mut self) {
        let job = self.overburden.job;
        let key = job.recipe.key("tunnels").named(&self.cave.name);
        for round in 0..ROUNDS {
            for from in 0..self.junctions.len() {
                for (to, ends) in self.junctions.onward_from(from) {
                    let key = key.with(from as u64).with(to as u64);
                    let is_loop = f64::from(key.with(0).fraction()) < self.cave.loops;
                    if key.below(ROUNDS) == round
                        && (is_loop || self.parts.find_mut(from) != self.parts.find_mut(to))
                        && self.fits(
                            self.tunnel(ends),
                            [self.junctions.tunnels(from), self.junctions.tunnels(to)],
                        )
                    {
                        self.add(from, self.tunnel(ends));
                        self.junctions.add_tunnel(to, self.tunnel(ends));
                        self.parts.union(from, to);
                    }
                }
                job.spend(JUMP).await;
            }
        }
    }

    /// Finds the mouths, and the ramps to the network `before`. A part that has drawn too few then
    /// tries each of its junctions, until it has enough.
    async fn open_up(&mut self, before: Option<&Junctions>) {
        let (overburden, cave) = (self.overburden, self.cave);
        let key = overburden.job.recipe.key("ways in").named(&cave.name);
        for is_last_chance in [false, true] {
            for place in 0..self.junctions.len() {
                overburden.job.spend(SIMPLE).await;
                let part = self.parts.find_mut(place);
                let Some(from) = self.junctions.get(place) else {
                    continue;
                };
                let wins = |draw, share| match is_last_chance {
                    true => share > 0.0 && self.ways_in[part] < WAYS_IN,
                    false => f64::from(key.with(place as u64).with(draw).fraction()) < share,
                };
                let others = before.filter(|_| wins(0, cave.ramps)).into_iter();
                let others = others.flat_map(|before| before.round(from.point()));
                let own = self.junctions.tunnels(place);
                let mut ramps = others.map(|(to, theirs)| (self.tunnel([from, to]), theirs));
                let ramp = ramps.find(|&(ramp, theirs)| self.fits(ramp, [own, theirs]));
                let sites = wins(1, cave.mouths).then(|| mouths::sites(overburden, from));
                let (kind, sites) = (PassageKind::Mouth, sites.into_iter().flatten());
                let mut mouths = sites.map(|to| Passage {
                    kind,
                    ..self.tunnel([from, to])
                });
                let found = ramp.map(|(ramp, _)| ramp).into_iter();
                for passage in found.chain(mouths.find(|&mouth| self.fits(mouth, [own, &[]]))) {
                    self.add(place, passage);
                    self.ways_in[part] += 1;
                }
            }
        }
    }

    /// Adds its tunnels and chambers to `passages`, and gives the junctions that they have. A
    /// network that is meant to have ways in leaves out the parts that found none.
    async fn finish(mut self, passages: &mut Vec<Passage>) -> Junctions {
        let job = self.overburden.job;
        let is_sealed = self.cave.mouths == 0.0 && (self.cave.ramps == 0.0 || self.index == 0);
        if let Some(start) = self.junctions.start {
            self.ways_in[self.parts.find(start)] += 1;
        }
        let is_kept = |place| is_sealed || self.ways_in[self.parts.find(place)] > 0;
        job.each(&self.tunnels, SIMPLE, |&(from, tunnel)| {
            passages.extend(is_kept(from).then_some(tunnel));
        })
        .await;
        for place in 0..self.junctions.len() {
            job.spend(SIMPLE).await;
            if !is_kept(place) {
                self.junctions.remove(place);
            } else if let Some(junction) = self.junctions.get(place).filter(|at| at.radius > 0) {
                let is_start = self.junctions.start == Some(place);
                let kind = if is_start {
                    PassageKind::Start
                } else {
                    PassageKind::Chamber
                };
                passages.push(Passage {
                    kind,
                    ..self.tunnel([junction; 2])
                });
            }
        }
        self.junctions
    }

    fn tunnel(&self, [from, to]: [Junction; 2]) -> Passage {
        let (cave, kind) = (self.index, PassageKind::Tunnel);
        Passage {
            cave,
            kind,
            from,
            to,
        }
    }

    fn add(&mut self, from: usize, tunnel: Passage) {
        self.tunnels.push((from, tunnel));
        self.junctions.add_tunnel(from, tunnel);
    }

    /// `others` are those that already meet at its ends.
    fn fits(&self, tunnel: Passage, others: [&[Passage]; 2]) -> bool {
        let mut others = others.into_iter().flatten();
        tunnel.from.slope_to(tunnel.to) <= STEEPEST
            && !others
                .clone()
                .any(|other| other.to == tunnel.to && other.from == tunnel.from)
            && self.overburden.covers(self.cave, &tunnel)
            && !others.any(|other| undercut(self.overburden.job, [&tunnel, other]))
    }
}

/// Whether one of two tunnels takes the floor from the other, and leaves a ledge too high to climb.
fn undercut(job: Job, tunnels: [&Passage; 2]) -> bool {
    const LEDGE: f32 = 2.0;
    let floors = tunnels
        .into_iter()
        .flat_map(|tunnel| [tunnel.from.floor, tunnel.to.floor]);
    let spread = floors.clone().max().unwrap_or(0) - floors.min().unwrap_or(0);
    if f32::from(spread) <= 2.0 * LEDGE {
        return false;
    }
    let [ours, theirs] = tunnels.map(|tunnel| {
        tunnel.curve(
            job.recipe,
            &job.recipe.definition().caves()[usize::from(tunnel.cave)],
        )
    });
    job.charge(20 * JUMP + 3 * (ours.len() * theirs.len()) as Cost);
    ours.iter().any(|a| {
        theirs.iter().any(|b| {
            let (apart, reach) = (a.point - b.point, a.radius.at_least(b.radius));
            let lower = if a.floor < b.floor { a } else { b };
            apart.dot(apart) < reach * reach
                && (LEDGE..lower.height + 1.0).contains(&(a.floor - b.floor).abs())
        })
    })
}
