//! The voxels that water is being settled in, loaded a section at a time.

use std::collections::BTreeMap;
use std::sync::Arc;

use hexfall_hex::VoxelCoordinates;
use hexfall_light::{SECTION_VOXELS, SectionCoordinates, VoxelIndex};
use hexfall_terrain::Terrain;

use super::WATER_REACH;
use crate::layers::TerrainColumn;
use crate::world::painting::{Matter, SectionMatter};
use crate::{AIR, Catalog, ChangedVoxel, Effort, Flow, SectionEdits, World, WorldError, effort};

/// What a voxel is to water.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// So is all that is not stored.
    Solid,
    /// The terrain's or a shape's own water. It feeds only what has been dug.
    Source,
    /// Water that an edit has put there. It feeds all round and under it.
    Placed,
    /// An edit has opened it, where the terrain has ground or water.
    Dug,
    Open,
}

impl Kind {
    #[inline]
    pub fn is_open(self) -> bool {
        matches!(self, Self::Dug | Self::Open)
    }
}

#[derive(Clone, Copy)]
pub struct Spot {
    pub kind: Kind,
    /// That of the water that has flowed there, or 0.
    pub strength: u8,
}

const UNSTORED: Spot = Spot {
    kind: Kind::Solid,
    strength: 0,
};

pub struct Basins<'w, 's> {
    world: &'w mut World<'s>,
    pub water_flows: bool,
    /// What moving the water has taken, apart from painting.
    pub effort: Effort,
    dimension: u32,
    /// `None` for a section of a chunk that is not stored.
    basins: Vec<Option<Basin>>,
    places: BTreeMap<SectionCoordinates, usize>,
    /// Most reads are in the section of the one before.
    last: Option<(SectionCoordinates, usize)>,
    /// The first row that could not be read. It ends the change once the water has settled.
    fault: Option<WorldError>,
}

struct Basin {
    section: SectionCoordinates,
    terrain: Arc<Terrain>,
    matter: SectionMatter,
    edits: SectionEdits,
    /// Each is worked out when it is first read.
    kinds: Vec<Option<Kind>>,
    strengths: Vec<u8>,
    /// The voxels whose flow may have changed.
    touched: Vec<VoxelIndex>,
}

impl<'w, 's> Basins<'w, 's> {
    pub fn new(world: &'w mut World<'s>) -> Self {
        Self {
            water_flows: world.catalog.water_flows(),
            effort: Effort::default(),
            dimension: world.store.dimension(),
            world,
            basins: Vec::new(),
            places: BTreeMap::new(),
            last: None,
            fault: None,
        }
    }

    #[inline]
    pub fn get(&mut self, at: VoxelCoordinates) -> Spot {
        let catalog = self.world.catalog;
        let Some((basin, index)) = self.locate(at) else {
            return UNSTORED;
        };
        let kind = match basin.kinds[index.get()] {
            Some(kind) => kind,
            None => basin.classify(catalog, index),
        };
        Spot {
            kind,
            strength: basin.strengths[index.get()],
        }
    }

    /// Reads a voxel, and has any water in it noted afresh.
    pub fn touch(&mut self, at: VoxelCoordinates) -> Spot {
        let spot = self.get(at);
        if spot.strength > 0 {
            self.replace(at, spot.strength);
        }
        spot
    }

    /// The same for a voxel whose block has changed, and which may hold no water any more.
    pub fn renew(&mut self, at: VoxelCoordinates) {
        let spot = self.touch(at);
        if spot.strength > 0 && !spot.kind.is_open() {
            self.replace(at, 0);
        }
    }

    /// Sets a voxel's strength, and gives the one that it had.
    #[inline]
    pub fn replace(&mut self, at: VoxelCoordinates, strength: u8) -> u8 {
        self.locate(at).map_or(0, |(basin, index)| {
            basin.touched.push(index);
            std::mem::replace(&mut basin.strengths[index.get()], strength)
        })
    }

    /// The sections whose water differs. It adds each voxel that has gained or lost it to `moved`.
    pub fn into_edits(
        self,
        moved: &mut Vec<ChangedVoxel>,
    ) -> Result<BTreeMap<SectionCoordinates, SectionEdits>, WorldError> {
        self.fault.map_or(Ok(()), Err)?;
        self.world.effort += self.effort;
        let (mut changed, water) = (BTreeMap::new(), self.world.catalog.water());
        for mut basin in self.basins.into_iter().flatten() {
            for index in basin.touched {
                let strength = basin.strengths[index.get()];
                let (is_flooded, is_shared) =
                    (strength > 0, basin.matter.get(index) == Matter::Prop);
                let flow = is_flooded.then_some(Flow {
                    strength,
                    is_shared,
                });
                let was_flooded = basin.edits.set_flow(index, flow);
                if was_flooded != is_flooded {
                    let at = basin.section.voxel_at(index);
                    let prop = is_shared.then(|| self.world.dry_voxel(at)).transpose()?;
                    let block = |is_flooded| match prop {
                        Some(prop) => prop.block,
                        None if is_flooded => water,
                        None => AIR,
                    };
                    moved.push(ChangedVoxel {
                        at,
                        before: block(was_flooded),
                        after: block(is_flooded),
                        was_flooded,
                        is_flooded,
                    });
                }
            }
            if basin.edits != *self.world.edits(basin.section)? {
                changed.insert(basin.section, basin.edits);
            }
        }
        Ok(changed)
    }

    #[inline]
    fn locate(&mut self, at: VoxelCoordinates) -> Option<(&mut Basin, VoxelIndex)> {
        let (section, index) = SectionCoordinates::locate(at, self.dimension);
        let place = match self.last {
            Some((last, place)) if last == section => place,
            _ => self.turn_to(section),
        };
        Some((self.basins[place].as_mut()?, index))
    }

    #[inline(never)]
    fn turn_to(&mut self, section: SectionCoordinates) -> usize {
        let place = *self.places.entry(section).or_insert(self.basins.len());
        if place == self.basins.len() {
            self.effort += effort::SECTION;
            let loaded = Basin::load(self.world, section);
            let loaded = loaded.map_err(|fault| self.fault.get_or_insert(fault));
            self.basins.push(loaded.unwrap_or_default());
        }
        self.last = Some((section, place));
        place
    }
}

impl Basin {
    fn load(world: &mut World, section: SectionCoordinates) -> Result<Option<Self>, WorldError> {
        let Some(relief) = world.relief(section.chunk)? else {
            return Ok(None);
        };
        let (edits, mut strengths) = (world.edits(section)?.clone(), vec![0; SECTION_VOXELS]);
        edits
            .flows()
            .for_each(|(index, flow)| strengths[index.get()] = flow.strength.min(WATER_REACH));
        Ok(Some(Self {
            section,
            matter: world.section_matter(section, &relief)?,
            terrain: relief.terrain,
            edits,
            kinds: vec![None; SECTION_VOXELS],
            strengths,
            touched: Vec::new(),
        }))
    }

    #[inline(never)]
    fn classify(&mut self, catalog: &Catalog, index: VoxelIndex) -> Kind {
        let y = self.section.bottom() + index.y() as i32;
        let natural = || TerrainColumn::new(&self.terrain, index.cell()).block(catalog, y);
        let is_edited = || self.edits.get(index).is_some();
        let kind = match self.matter.get(index) {
            Matter::Solid => Kind::Solid,
            Matter::Water if is_edited() => Kind::Placed,
            Matter::Water => Kind::Source,
            Matter::Prop if natural() == catalog.water() => Kind::Source,
            _ if is_edited() && natural() != AIR => Kind::Dug,
            _ => Kind::Open,
        };
        *self.kinds[index.get()].insert(kind)
    }
}
