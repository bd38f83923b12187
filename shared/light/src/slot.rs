//! One section inside the engine, with the work that it has to do.

use crate::band::{BANDS, Band, BandSet, locate_row};
use crate::border::{FaceLevels, faded};
use crate::flood::{Flood, Propagation, Removal};
use crate::link::LinkSet;
use crate::voxel_set::{Extent, VoxelSet};
use crate::{
    Channel, ChunkBorderLights, ChunkLightMap, ChunkVoxels, Face, Link, Optics, SectionCoordinates,
    VoxelIndex, VoxelLight,
};

/// A section's voxels, and its light.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Section {
    /// What each voxel does to light.
    pub voxels: ChunkVoxels,
    /// The light in each voxel.
    pub light: ChunkLightMap,
}

impl Section {
    /// Air in full sunlight. Sunlight enters a world from sections like this above it.
    pub fn open_sky() -> Self {
        Self {
            voxels: ChunkVoxels::filled(Optics::AIR),
            light: ChunkLightMap::filled(VoxelLight::SKY),
        }
    }

    /// `voxels`, with no light in them.
    pub fn dark(voxels: ChunkVoxels) -> Self {
        let light = ChunkLightMap::default();
        Self { voxels, light }
    }
}

/// A section's unfinished work in one channel.
#[derive(Debug, Default)]
struct Pending {
    /// Voxels that were changed or darkened, and have to be lit afresh.
    unsettled: Option<Box<VoxelSet>>,
    /// The borders as they were before any darkening.
    undarkened: Option<Box<[FaceLevels; 6]>>,
    /// The section has just arrived, and has exchanged no light with its neighbours.
    is_new: bool,
}

#[derive(Debug)]
pub(crate) struct Slot {
    pub coordinates: SectionCoordinates,
    pub section: Section,
    borders: Box<ChunkBorderLights>,
    work: [Pending; 2],
    /// The neighbours whose borders are to be read on the next visit.
    pub inbox: LinkSet,
    pub is_queued: bool,
    /// Light was written here since the last relight ended.
    pub is_touched: bool,
}

impl Slot {
    pub fn new(coordinates: SectionCoordinates, section: Section, is_new: bool) -> Self {
        let work = |_| Pending {
            is_new,
            ..Pending::default()
        };
        Self {
            coordinates,
            borders: Box::new(ChunkBorderLights::new(&section.light)),
            section,
            work: Channel::all().map(work),
            inbox: LinkSet::default(),
            is_queued: false,
            is_touched: is_new,
        }
    }

    pub fn set_voxel(&mut self, index: VoxelIndex, optics: Optics) {
        let old = self.section.voxels.get(index);
        let (band, row) = locate_row(index.y(), index.cell().row());
        let voxel = Band::single(row, 1 << index.cell().col());
        if old != optics {
            self.unsettle(Channel::Block, band, voxel);
            self.section.voxels.set(index, optics);
        }
        if old.opacity() != optics.opacity() {
            self.unsettle(Channel::Sun, band, voxel);
        }
    }

    pub fn set_voxels(&mut self, new: ChunkVoxels) {
        for band in 0..BANDS {
            let old = &self.section.voxels;
            let cover = old.cover.get(band).differing(new.cover.get(band));
            let emission = old.emission.get(band).differing(new.emission.get(band));
            self.unsettle(Channel::Sun, band, cover);
            self.unsettle(Channel::Block, band, cover | emission);
        }
        self.section.voxels = new;
    }

    fn unsettle(&mut self, channel: Channel, band: usize, voxels: Band) {
        if voxels.any() {
            let unsettled = &mut self.work[channel as usize].unsettled;
            unsettled.get_or_insert_default().insert(band, voxels);
        }
    }

    pub fn is_unsettled(&self, channel: Channel) -> bool {
        self.work[channel as usize].unsettled.is_some()
    }

    pub fn is_new(&self, channel: Channel) -> bool {
        self.work[channel as usize].is_new
    }

    pub fn border(&self, face: Face, channel: Channel) -> &FaceLevels {
        self.borders.face(face).channel(channel)
    }

    /// The light that has left this section's `face` since the darkening began.
    pub fn lost(&self, face: Face, channel: Channel) -> FaceLevels {
        match &self.work[channel as usize].undarkened {
            Some(old) => faded(&old[face as usize], self.border(face, channel)),
            None => FaceLevels::DARK,
        }
    }

    /// Removes the light that depended on unsettled voxels, or on what neighbours have `lost`.
    /// Returns the links on which the border changed.
    pub fn darken(&mut self, channel: Channel, lost: &[(Link, FaceLevels)]) -> LinkSet {
        let work = &mut self.work[channel as usize];
        let border = |face| self.borders.face(face).channel(channel);
        let pass = Removal {
            invalidated: &mut work.unsettled,
        };
        let mut removal = Flood::new(pass, &mut self.section.light, &self.section.voxels, channel);
        // After one darkening, no unsettled voxel holds light any more.
        if work.undarkened.is_none() {
            removal.seed_invalidated();
        }
        for (link, theirs) in lost {
            removal.receive(*link, theirs, border(link.face()));
        }
        let changed = removal.finish();
        if changed.is_empty() {
            return LinkSet::default();
        }
        work.undarkened
            .get_or_insert_with(|| Box::new(Face::all().map(|face| *border(face))));
        self.publish(channel, &changed)
    }

    /// Asks for the borders that can light the unsettled voxels, though they have not changed.
    pub fn plan_pulls(&mut self, channel: Channel) {
        let work = &self.work[channel as usize];
        let unsettled = work
            .unsettled
            .as_ref()
            .map_or(Extent::NONE, |set| set.extent());
        self.inbox
            .insert_where(|link| work.is_new || unsettled.may_touch(link.face()));
    }

    /// Lights the unsettled voxels, and lets in the neighbours' `borders`. Returns the links on
    /// which there is new light.
    pub fn brighten(&mut self, channel: Channel, borders: &[(Link, FaceLevels)]) -> LinkSet {
        let work = std::mem::take(&mut self.work[channel as usize]);
        let mut propagation = Flood::new(
            Propagation,
            &mut self.section.light,
            &self.section.voxels,
            channel,
        );
        if let Some(unsettled) = &work.unsettled {
            propagation.refill(unsettled);
        }
        if work.is_new {
            propagation.emit(BandSet::ALL);
        }
        for (link, theirs) in borders {
            let ours = self.borders.face(link.face()).channel(channel);
            propagation.receive(*link, theirs, ours);
        }
        let changed = propagation.finish();
        let mut links = self.publish(channel, &changed);
        if work.is_new {
            links.insert_where(|link| self.borders.shines_on(link, channel));
        }
        links
    }

    fn publish(&mut self, channel: Channel, changed: &Extent) -> LinkSet {
        self.is_touched |= !changed.is_empty();
        self.borders.refresh(&self.section.light, channel, changed)
    }
}
