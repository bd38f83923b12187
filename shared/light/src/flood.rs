//! The one flood that adds light to a section and takes it away.
//!
//! A flood is seeded with marked voxels, and then works from level 15 down. At each level the
//! marked voxels that hold it offer light to their neighbours, 256 voxels at a time. What a
//! neighbour does with the offer depends on the [`Tide`], and one that takes it is marked in turn.

use std::marker::PhantomData;

use crate::band::{BANDS_PER_LAYER, Band, BandLevels, BandSet};
use crate::border::FaceLevels;
use crate::face::FaceVoxels;
use crate::grid::Grid;
use crate::levels::Levels;
use crate::rows::Rows;
use crate::voxel_set::VoxelSet;
use crate::{Channel, ChunkLightMap, ChunkVoxels, Face, Link, MAX_LIGHT};

/// Whether a flood adds light or removes it.
pub(crate) trait Tide {
    const RISES: bool;

    /// The voxels that are affected when `offered` reaches them.
    fn takers<const N: usize>(held: &Levels<N>, offered: &Levels<N>) -> Rows<N>;
}

/// Light spreads into every voxel that holds less than it is offered.
pub(crate) struct Rise;

/// Light leaves every voxel that holds just what it is offered, since it may have no other source.
pub(crate) struct Ebb;

impl Tide for Rise {
    const RISES: bool = true;

    #[inline(always)]
    fn takers<const N: usize>(held: &Levels<N>, offered: &Levels<N>) -> Rows<N> {
        held.below(offered)
    }
}

impl Tide for Ebb {
    const RISES: bool = false;

    #[inline(always)]
    fn takers<const N: usize>(held: &Levels<N>, offered: &Levels<N>) -> Rows<N> {
        !held.differing(offered) & offered.lit()
    }
}

/// One flood through one channel of one section.
pub(crate) struct Flood<'a, T> {
    light: &'a mut Grid<BandLevels>,
    voxels: &'a ChunkVoxels,
    channel: Channel,
    /// Voxels that have yet to pass their level on.
    marked: VoxelSet,
    /// In an ebb, the voxels to darken at the end. Until then their old levels guide it.
    doomed: VoxelSet,
    changed: BandSet,
    tide: PhantomData<T>,
}

impl<'a, T: Tide> Flood<'a, T> {
    #[inline(always)]
    pub fn new(map: &'a mut ChunkLightMap, voxels: &'a ChunkVoxels, channel: Channel) -> Self {
        Self {
            light: map.channel_mut(channel),
            voxels,
            channel,
            marked: VoxelSet::default(),
            doomed: VoxelSet::default(),
            changed: BandSet::NONE,
            tide: PhantomData,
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
        let candidates = if T::RISES {
            ours.below(&unhindered)
        } else {
            ours.lit() & !unhindered.below(ours)
        };
        for band in face.bands_holding(&candidates) {
            let cover = self.voxels.cover.get(band);
            let offered = BandLevels::from_fn(|bit| face.copy_in(band, &unhindered.0[bit]));
            // Only falling sunlight is still 15 here, and it has paid nothing yet.
            let unpaid = offered.full() & cover.translucent;
            let offered = offered.dimmed(cover.translucent).dimmed(unpaid);
            self.offer(band, !cover.opaque, &offered);
        }
    }

    #[inline(always)]
    fn offer(&mut self, band: usize, voxels: Band, offered: &BandLevels) -> bool {
        let takers = voxels & T::takers(self.light.get(band), offered);
        if !takers.any() {
            return false;
        }
        if T::RISES {
            let held = self.light.get_mut(band);
            *held = held.blend(takers, offered);
        } else {
            self.doomed.insert(band, takers);
        }
        self.marked.insert(band, takers);
        self.changed.insert(band);
        true
    }

    /// Whether nothing has taken the flood's seeds.
    pub fn is_idle(&self) -> bool {
        self.marked.occupied().is_empty()
    }

    fn run(&mut self) {
        if self.is_idle() {
            return;
        }
        if self.channel == Channel::Sun {
            self.fall();
        }
        let mut reached = VoxelSet::default();
        for level in (2..=MAX_LIGHT).rev() {
            self.leave(level, &mut reached);
            self.enter(level, &mut reached);
        }
    }

    /// Carries full sunlight straight down through clear voxels.
    fn fall(&mut self) {
        let full = BandLevels::uniform(MAX_LIGHT);
        let mut bands = self.marked.occupied();
        while let Some(below) = bands.next().and_then(|b| b.checked_sub(BANDS_PER_LAYER)) {
            let band = below + BANDS_PER_LAYER;
            let falling = self.marked.get(band) & self.light.get(band).full();
            if self.offer(below, falling & self.voxels.cover.get(below).clear(), &full) {
                bands.insert(below);
            }
        }
    }

    /// Unmarks the voxels that hold `level`, and adds their neighbours to `reached`.
    fn leave(&mut self, level: u8, reached: &mut VoxelSet) {
        let (level, light) = (BandLevels::uniform(level), &*self.light);
        self.marked.retain(|band, marked| {
            let waiting = marked & light.get(band).differing(&level);
            let leaving = marked ^ waiting;
            if leaving.any() {
                reached.insert_neighbours(band, leaving);
            }
            waiting
        });
    }

    /// Offers what is left of `level` to the voxels that it has `reached`.
    fn enter(&mut self, level: u8, reached: &mut VoxelSet) {
        let (one_less, two_less) = (Levels::uniform(level - 1), Levels::uniform(level - 2));
        reached.drain(|band, voxels| {
            let cover = self.voxels.cover.get(band);
            self.offer(band, voxels & cover.clear(), &one_less);
            if (voxels & cover.translucent).any() {
                self.offer(band, voxels & cover.translucent, &two_less);
            }
        });
    }
}

impl Flood<'_, Rise> {
    /// Seeds the flood with what the voxels of `bands` emit.
    pub fn emit(&mut self, bands: BandSet) {
        let emission = &self.voxels.emission;
        if self.channel == Channel::Block && !emission.is_plain(&BandLevels::DARK) {
            for band in bands {
                self.offer(band, Band::ALL, emission.get(band));
            }
        }
    }

    /// Seeds the flood with the lamps in a darkened `region`, and the light that is left round it.
    pub fn refill(&mut self, region: &VoxelSet) {
        let mut rim = VoxelSet::default();
        for band in region.occupied() {
            rim.insert_neighbours(band, region.get(band));
        }
        rim.retain(|band, voxels| voxels & self.light.get(band).lit());
        self.marked.extend(&rim);
        self.emit(region.occupied());
    }

    /// Spreads the seeds as far as they go. Returns the bands that changed.
    pub fn finish(&mut self) -> BandSet {
        self.run();
        self.changed
    }
}

impl Flood<'_, Ebb> {
    /// Seeds the flood with voxels whose light can no longer be trusted.
    pub fn distrust(&mut self, region: &VoxelSet) {
        for band in region.occupied() {
            let held = *self.light.get(band);
            self.offer(band, region.get(band), &held);
        }
    }

    /// Darkens all that the seeds may have lit, and adds it to `region`. Returns the bands that
    /// changed.
    pub fn finish(&mut self, region: &mut VoxelSet) -> BandSet {
        self.run();
        for band in self.changed {
            let held = self.light.get_mut(band);
            *held = held.only(!self.doomed.get(band));
        }
        region.extend(&self.doomed);
        self.changed
    }
}
