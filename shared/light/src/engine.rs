//! Light across many sections.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::convert::Infallible;

use crate::slot::Slot;
use crate::{Channel, ChunkVoxels, Optics, Section, SectionCoordinates, VoxelIndex};

/// Holds sections, and brings their light up to date after their voxels change.
///
/// Make any number of changes, then call [`relight`](Self::relight) once. A section that the engine
/// does not hold, and cannot load, is opaque.
#[derive(Debug, Default)]
pub struct LightEngine {
    slots: Vec<Slot>,
    index: BTreeMap<SectionCoordinates, usize>,
    /// The slots that were edited or arrived since the last relight.
    edited: BTreeSet<usize>,
}

/// The two passes over a channel. All darkening ends before any light comes back, or two sections
/// could feed each other stale light for ever.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    Darken,
    Brighten,
}

impl LightEngine {
    /// An engine that holds no sections.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in a section whose light already agrees with its neighbours', such as a stored one.
    /// Returns `false`, and does nothing, if the engine holds that section.
    pub fn insert(&mut self, coordinates: SectionCoordinates, section: Section) -> bool {
        self.hold(coordinates, section, false).is_some()
    }

    /// Takes in a section that did not exist until now, to be lit by the next relight. Give it no
    /// light, unless it is open sky. Returns `false`, and does nothing, if the engine holds it.
    pub fn insert_new(&mut self, coordinates: SectionCoordinates, section: Section) -> bool {
        let slot = self.hold(coordinates, section, true);
        self.edited.extend(slot);
        slot.is_some()
    }

    /// A section that the engine holds.
    pub fn section(&self, coordinates: SectionCoordinates) -> Option<&Section> {
        let slot = *self.index.get(&coordinates)?;
        Some(&self.slots[slot].section)
    }

    /// Changes one voxel. Returns `false` if the engine does not hold its section.
    pub fn set_voxel(
        &mut self,
        section: SectionCoordinates,
        index: VoxelIndex,
        optics: Optics,
    ) -> bool {
        self.edit(section, |slot| slot.set_voxel(index, optics))
    }

    /// Replaces a section's voxels. Only those that differ cause work. Returns `false` if the
    /// engine does not hold the section.
    pub fn set_voxels(&mut self, section: SectionCoordinates, voxels: ChunkVoxels) -> bool {
        self.edit(section, |slot| slot.set_voxels(voxels))
    }

    /// Brings the light of the held sections up to date, and returns those that it wrote to.
    pub fn relight(&mut self) -> Vec<SectionCoordinates> {
        let Ok(touched) = self.relight_with(|_| Ok::<_, Infallible>(None));
        touched
    }

    /// Like [`relight`](Self::relight), but asks `load` for a section when light reaches one that
    /// the engine does not hold. `load` gives its stored light, or `None` if it does not exist.
    ///
    /// # Errors
    ///
    /// The first error from `load`. The light is then half done, so drop the engine.
    pub fn relight_with<E>(
        &mut self,
        mut load: impl FnMut(SectionCoordinates) -> Result<Option<Section>, E>,
    ) -> Result<Vec<SectionCoordinates>, E> {
        let edited = std::mem::take(&mut self.edited);
        let mut visited = edited.clone();
        for channel in Channel::all() {
            let mut involved = edited.clone();
            for pass in [Pass::Darken, Pass::Brighten] {
                self.settle(pass, channel, &mut involved, &mut load)?;
            }
            visited.append(&mut involved);
        }
        let mut touched = Vec::new();
        for slot in visited {
            if std::mem::take(&mut self.slots[slot].is_touched) {
                touched.push(self.slots[slot].coordinates);
            }
        }
        touched.sort_unstable();
        Ok(touched)
    }

    /// Visits sections until no border changes. Each one that it visits joins `involved`.
    fn settle<E>(
        &mut self,
        pass: Pass,
        channel: Channel,
        involved: &mut BTreeSet<usize>,
        load: &mut impl FnMut(SectionCoordinates) -> Result<Option<Section>, E>,
    ) -> Result<(), E> {
        let mut queue = self.first_visits(pass, channel, involved);
        let mut borders = Vec::new();
        while let Some(slot) = queue.pop_front() {
            involved.insert(slot);
            self.slots[slot].is_queued = false;
            let here = self.slots[slot].coordinates;

            borders.clear();
            for link in std::mem::take(&mut self.slots[slot].inbox).iter() {
                if let Some(neighbor) = self.find_or_load(link.neighbor_of(here), load)? {
                    let (neighbor, face) = (&self.slots[neighbor], link.opposite().face());
                    borders.push(match pass {
                        Pass::Darken => (link, neighbor.lost(face, channel)),
                        Pass::Brighten => (link, *neighbor.border(face, channel)),
                    });
                }
            }
            let changed = match pass {
                Pass::Darken => self.slots[slot].darken(channel, &borders),
                Pass::Brighten => self.slots[slot].brighten(channel, &borders),
            };
            for link in changed.iter() {
                if let Some(neighbor) = self.find_or_load(link.neighbor_of(here), load)? {
                    self.slots[neighbor].inbox.insert(link.opposite());
                    if !std::mem::replace(&mut self.slots[neighbor].is_queued, true) {
                        queue.push_back(neighbor);
                    }
                }
            }
        }
        Ok(())
    }

    /// Queues the sections that start a pass, highest first, since sunlight falls.
    fn first_visits(
        &mut self,
        pass: Pass,
        channel: Channel,
        involved: &BTreeSet<usize>,
    ) -> VecDeque<usize> {
        let mut first = Vec::new();
        for &index in involved {
            let slot = &mut self.slots[index];
            if pass == Pass::Brighten {
                slot.plan_pulls(channel);
            }
            if slot.is_unsettled(channel) || (pass == Pass::Brighten && slot.is_new(channel)) {
                slot.is_queued = true;
                first.push(index);
            }
        }
        first.sort_by_key(|&slot| Reverse(self.slots[slot].coordinates.y));
        first.into()
    }

    fn find_or_load<E>(
        &mut self,
        coordinates: SectionCoordinates,
        load: &mut impl FnMut(SectionCoordinates) -> Result<Option<Section>, E>,
    ) -> Result<Option<usize>, E> {
        Ok(match self.index.get(&coordinates) {
            Some(&slot) => Some(slot),
            None => load(coordinates)?.and_then(|section| self.hold(coordinates, section, false)),
        })
    }

    fn hold(&mut self, at: SectionCoordinates, section: Section, is_new: bool) -> Option<usize> {
        let slot = self.slots.len();
        let is_vacant = *self.index.entry(at).or_insert(slot) == slot;
        is_vacant.then(|| {
            self.slots.push(Slot::new(at, section, is_new));
            slot
        })
    }

    fn edit(&mut self, section: SectionCoordinates, change: impl FnOnce(&mut Slot)) -> bool {
        let Some(&slot) = self.index.get(&section) else {
            return false;
        };
        change(&mut self.slots[slot]);
        self.edited.insert(slot);
        true
    }
}
