//! The one flood that adds light to a section and takes it away.
//!
//! A flood starts from seeds, and works from level 15 down. At each level the voxels that hold it
//! offer light to their neighbours, 256 voxels at a time. What a neighbour does with the offer
//! depends on the [`Pass`], and one that takes it passes it on in turn.

use crate::band::{BANDS, BANDS_PER_LAYER, Band, BandLevels, BandSet};
use crate::border::FaceLevels;
use crate::face::FaceVoxels;
use crate::front::Front;
use crate::grid::Grid;
use crate::levels::Levels;
use crate::rows::Rows;
use crate::voxel_set::{Extent, VoxelSet};
use crate::{Channel, ChunkLightMap, ChunkVoxels, Face, Link, MAX_LIGHT};

/// Whether a flood adds light or removes it.
pub(crate) trait Pass {
    const ADDS_LIGHT: bool;

    /// The voxels that are affected when `offered` reaches them.
    fn takers<const N: usize>(held: &Levels<N>, offered: &Levels<N>) -> Rows<N>;

    fn affect(&mut self, light: &mut Grid<BandLevels>, band: usize, takers: Band, to: &BandLevels);
}

/// Light spreads into every voxel that holds less than it is offered.
pub(crate) struct Propagation;

/// Light leaves every voxel that holds just what it is offered, since it may have no other source.
pub(crate) struct Removal<'a> {
    /// The voxels to darken at the end. Until then their old levels guide the flood.
    pub invalidated: &'a mut Option<Box<VoxelSet>>,
}

impl Pass for Propagation {
    const ADDS_LIGHT: bool = true;

    #[inline(always)]
    fn takers<const N: usize>(held: &Levels<N>, offered: &Levels<N>) -> Rows<N> {
        held.below(offered)
    }

    #[inline(always)]
    fn affect(&mut self, light: &mut Grid<BandLevels>, band: usize, takers: Band, to: &BandLevels) {
        let held = light.get_mut(band);
        *held = held.blend(takers, to);
    }
}

impl Pass for Removal<'_> {
    const ADDS_LIGHT: bool = false;

    #[inline(always)]
    fn takers<const N: usize>(held: &Levels<N>, offered: &Levels<N>) -> Rows<N> {
        !held.differing(offered) & offered.lit()
    }

    #[inline(always)]
    fn affect(&mut self, _: &mut Grid<BandLevels>, band: usize, takers: Band, _: &BandLevels) {
        self.invalidated
            .get_or_insert_default()
            .insert(band, takers);
    }
}

/// One flood through one channel of one section.
pub(crate) struct Flood<'a, T> {
    pass: T,
    light: &'a mut Grid<BandLevels>,
    voxels: &'a ChunkVoxels,
    channel: Channel,
    /// Voxels that wait for the flood to come down to their level. Most floods have none.
    seeds: Option<Box<VoxelSet>>,
    changed: Extent,
}

impl<'a, T: Pass> Flood<'a, T> {
    pub fn new(
        pass: T,
        map: &'a mut ChunkLightMap,
        voxels: &'a ChunkVoxels,
        channel: Channel,
    ) -> Self {
        let (light, seeds, changed) = (map.channel_mut(channel), None, Extent::NONE);
        Self {
            pass,
            light,
            voxels,
            channel,
            seeds,
            changed,
        }
    }

    /// Offers the levels on a neighbour's border to the voxels of `ours` that touch them.
    pub fn receive(&mut self, link: Link, theirs: &FaceLevels, ours: &FaceLevels) {
        if !theirs.lit().any() {
            return;
        }
        let face = link.face();
        let falls = self.channel == Channel::Sun && face == Face::PosY;
        let passed = link.brightest_touching(theirs);
        let unhindered = passed.dimmed(!(passed.full() & FaceVoxels::all_if(falls)));

        // The two caches rule out most voxels before any block is looked at.
        let candidates = if T::ADDS_LIGHT {
            ours.below(&unhindered)
        } else {
            ours.lit() & !unhindered.below(ours)
        };
        if !candidates.any() {
            return;
        }
        let seeds = candidates & !self.reached_anyway(face, candidates, &unhindered, ours);
        face.bands_holding(&seeds).for_each(|band| {
            let cover = self.voxels.cover.get(band);
            let mut offered = BandLevels::from_fn(|bit| face.copy_in(band, &unhindered.0[bit]));
            if cover.translucent.any() {
                // Only falling sunlight is still 15 here, and it has paid nothing yet.
                let unpaid = offered.full() & cover.translucent;
                offered = offered.dimmed(cover.translucent).dimmed(unpaid);
            }
            self.seed(band, face.copy_in(band, &seeds) & !cover.opaque, &offered);
        });
    }

    /// The voxels of a face that need not be seeds, because a brighter one beside them is about to
    /// pass them as much. A lamp across the border then starts a few seeds, and not hundreds.
    fn reached_anyway(
        &self,
        face: Face,
        candidates: FaceVoxels,
        offered: &FaceLevels,
        ours: &FaceLevels,
    ) -> FaceVoxels {
        let mut clear = FaceVoxels::NONE;
        face.bands_holding(&candidates).for_each(|band| {
            face.copy_out(band, &self.voxels.cover.get(band).clear(), &mut clear);
        });
        let taken = offered.only(clear & T::takers(ours, offered));
        let before = Levels::from_fn(|bit| taken.0[bit].moved_forward());
        let after = Levels::from_fn(|bit| taken.0[bit].moved_back());
        offered.below(&before) | offered.below(&after)
    }

    /// Offers levels to `voxels`. Returns those that take them, if any do.
    #[inline(always)]
    fn offer(&mut self, band: usize, voxels: Band, offered: &BandLevels) -> Option<Band> {
        let takers = voxels & T::takers(self.light.get(band), offered);
        if !takers.any() {
            return None;
        }
        self.pass.affect(self.light, band, takers, offered);
        self.changed.insert(band, takers);
        Some(takers)
    }

    /// Offers levels to `voxels`, and makes seeds of those that take them.
    #[inline(always)]
    fn seed(&mut self, band: usize, voxels: Band, offered: &BandLevels) {
        if let Some(takers) = self.offer(band, voxels, offered) {
            self.seeds.get_or_insert_default().insert(band, takers);
        }
    }

    fn run(&mut self) {
        if self.seeds.is_none() {
            return;
        }
        if self.channel == Channel::Sun {
            self.fall();
        }
        let [mut front, mut next] = [&mut Front::default(), &mut Front::default()];
        for level in (2..=MAX_LIGHT).rev() {
            self.release_seeds(level, front);
            self.enter(level, front, next);
            (front, next) = (next, front);
        }
    }

    /// Carries full sunlight straight down through clear voxels.
    fn fall(&mut self) {
        let full = BandLevels::uniform(MAX_LIGHT);
        for band in (BANDS_PER_LAYER..BANDS).rev() {
            if let Some(seeds) = self
                .seeds
                .as_ref()
                .filter(|seeds| seeds.occupied().contains(band))
            {
                let falling = seeds.get(band) & self.light.get(band).full();
                let below = band - BANDS_PER_LAYER;
                self.seed(below, falling & self.voxels.cover.get(below).clear(), &full);
            }
        }
    }

    /// Moves the seeds that hold `level` to `front`.
    fn release_seeds(&mut self, level: u8, front: &mut Front) {
        let (level, light) = (BandLevels::uniform(level), &*self.light);
        self.seeds.get_or_insert_default().retain(|band, seeds| {
            let waiting = seeds & light.get(band).differing(&level);
            if (seeds ^ waiting).any() {
                front.insert(band, seeds ^ waiting);
            }
            waiting
        });
    }

    /// Offers what is left of `level` to the neighbours of `front`. Those that take one level less
    /// make up the `next` front.
    fn enter(&mut self, level: u8, front: &mut Front, next: &mut Front) {
        let (one_less, two_less) = (Levels::uniform(level - 1), Levels::uniform(level - 2));
        front.drain_neighbours(|band, voxels| {
            let cover = self.voxels.cover.get(band);
            if let Some(takers) = self.offer(band, voxels & cover.clear(), &one_less) {
                next.insert(band, takers);
            }
            if (voxels & cover.translucent).any() {
                self.seed(band, voxels & cover.translucent, &two_less);
            }
        });
    }
}

impl Flood<'_, Propagation> {
    /// Seeds the flood with what the voxels of `bands` emit.
    pub fn emit(&mut self, bands: BandSet) {
        let emission = &self.voxels.emission;
        if self.channel == Channel::Block && !emission.is_plain(&BandLevels::DARK) {
            bands.for_each(|band| self.seed(band, Band::ALL, emission.get(band)));
        }
    }

    /// Seeds the flood with the lamps in a darkened `region`, and the light that is left round it.
    pub fn refill(&mut self, region: &VoxelSet) {
        let mut front = Front::default();
        region.for_each(|band, voxels| front.insert(band, voxels));
        front.drain_neighbours(|band, voxels| {
            let lit = voxels & self.light.get(band).lit();
            if lit.any() {
                self.seeds.get_or_insert_default().insert(band, lit);
            }
        });
        self.emit(region.occupied());
    }

    /// Spreads the seeds as far as they go. Returns where the light changed.
    pub fn finish(mut self) -> Extent {
        self.run();
        self.changed
    }
}

impl Flood<'_, Removal<'_>> {
    /// Seeds the flood with the voxels that were invalidated before it began.
    pub fn seed_invalidated(&mut self) {
        if let Some(invalidated) = self.pass.invalidated.clone() {
            invalidated
                .for_each(|band, voxels| self.seed(band, voxels, &{ *self.light.get(band) }));
        }
    }

    /// Invalidates all that the seeds may have lit, and darkens it. Returns where the light changed.
    pub fn finish(mut self) -> Extent {
        self.run();
        if let Some(invalidated) = self.pass.invalidated {
            self.changed.bands.for_each(|band| {
                let held = self.light.get_mut(band);
                *held = held.only(!invalidated.get(band));
            });
        }
        self.changed
    }
}
