//! Searches cells for the candidates of several kinds at once.
//!
//! This is the hot loop: every cell draws for every kind of its biomes. So a cell is hashed once,
//! and each kind's draw takes one more multiplication.

use super::kind::{Candidate, Kind, Lottery};
use super::neighborhood::{Neighborhood, Rectangle, Site};
use crate::definition::limits;
use crate::seed::Key;

/// Kinds of resource that contest cells as equals.
pub(super) struct Rank {
    cell_key: Key,
    pub kinds: Vec<Kind>,
    /// For each biome's dry cells and wet ones, the lottery and index of each kind that spawns there.
    lotteries: Vec<[Vec<(Lottery, usize)>; 2]>,
    /// How far the widest footprint or perimeter reaches.
    pub reach: u32,
}

impl Rank {
    pub fn new(kinds: Vec<Kind>, seed: u64) -> Self {
        let spawning = |biome, is_wet| {
            let entry = |(index, kind): (usize, &Kind)| Some((kind.lottery(biome, is_wet)?, index));
            kinds.iter().enumerate().filter_map(entry).collect()
        };
        let biomes = 0..limits::BIOMES as u16;
        Self {
            cell_key: Key::new(seed, "spawn"),
            lotteries: biomes
                .map(|id| [spawning(id, false), spawning(id, true)])
                .collect(),
            reach: kinds.iter().map(Kind::reach).max().unwrap_or(0),
            kinds,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty()
    }

    /// Adds the candidates whose origins lie in `area` to `found`.
    pub fn search<'a>(
        &'a self,
        area: Rectangle,
        around: &Neighborhood,
        found: &mut Vec<Candidate<'a>>,
    ) {
        around.for_each_site(area, |site| {
            let [first, second] = site.biomes();
            let is_wet = site.water_depth() > 0;
            let cell_bits = self.cell_key.at(site.hex).to_bits();
            for &(lottery, index) in self.lotteries(first, is_wet) {
                if lottery.might_win(cell_bits) {
                    self.consider(index, site, lottery.fraction(cell_bits), around, found);
                }
            }
            if second != first {
                for &(lottery, index) in self.lotteries(second, is_wet) {
                    let was_considered = || {
                        let in_first = self.kinds[index].lottery(first, is_wet);
                        in_first.is_some_and(|lottery| lottery.might_win(cell_bits))
                    };
                    if lottery.might_win(cell_bits) && !was_considered() {
                        self.consider(index, site, lottery.fraction(cell_bits), around, found);
                    }
                }
            }
        });
    }

    #[inline]
    fn lotteries(&self, biome: u16, is_wet: bool) -> &[(Lottery, usize)] {
        self.lotteries
            .get(usize::from(biome))
            .map_or(&[], |lists| &lists[usize::from(is_wet)])
    }

    #[cold]
    fn consider<'a>(
        &'a self,
        kind: usize,
        site: Site,
        draw: f64,
        around: &Neighborhood,
        found: &mut Vec<Candidate<'a>>,
    ) {
        found.extend(self.kinds[kind].candidate(site, draw, around));
    }
}
