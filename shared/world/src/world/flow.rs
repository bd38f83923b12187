//! Flowing water. `docs/water.md` gives the rule.
//!
//! Water never rises, so it is settled a layer at a time from the top. Within a layer it goes as
//! light does: all that has lost its supply drains, and then what is left fills the gap.

mod basins;

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::{
    CHUNK_SIZE, CellIndex, ChunkCoordinates, HexCoordinates, HexDirection, VoxelCoordinates,
};
use hexfall_light::{LightEngine, SECTION_SIZE, SectionCoordinates};

use super::{World, decode_edits};

use crate::{Changes, SectionChange, WorldError};
use basins::{Basins, Kind};

/// How many cells water flows sideways from its source. It falls any depth.
pub const WATER_REACH: u8 = 24;

/// Cells of one layer, by a strength that each has or is offered.
type ByStrength = [Vec<HexCoordinates>; WATER_REACH as usize + 1];

impl World<'_> {
    /// Brings to rest all the water in and at the edge of a stored chunk, whatever state it is in.
    /// Call it for each chunk after [`Catalog::water_flows`](crate::Catalog::water_flows) has changed.
    ///
    /// # Errors
    ///
    /// If a row is damaged.
    pub fn settle_water(mut self, chunk: ChunkCoordinates) -> Result<Changes, WorldError> {
        let changed = self.edits_near(&[chunk], |_| true)?;
        self.conclude(
            LightEngine::new(),
            Changes::default(),
            BTreeSet::new(),
            &changed,
        )
    }

    /// The end of every change. The blocks have `changed`, and so have the rows of the sections
    /// that are `edited`. The water follows, and the light follows both.
    pub(super) fn conclude(
        mut self,
        mut engine: LightEngine,
        mut changes: Changes,
        mut edited: BTreeSet<SectionCoordinates>,
        changed: &[VoxelCoordinates],
    ) -> Result<Changes, WorldError> {
        if self.may_move_water(changed)? {
            let mut basins = Basins::new(&mut self);
            settle(&mut basins, changed);
            let mut flooded = basins.into_edits(&mut changes.drained)?;
            let sections = flooded.keys().copied().collect();
            self.reshape(&mut engine, &sections, |world| {
                world.edits.append(&mut flooded);
            })?;
            edited.extend(sections);
        }
        for section in edited {
            let edits = self.edits(section)?;
            let data = (!edits.is_empty()).then(|| edits.to_bytes());
            changes.edits.push(SectionChange { section, data });
            changes.stale.insert(section.chunk);
        }
        self.relight(engine, changes)
    }

    /// The edited and flooded voxels that the terrain or the shapes of `chunks` can touch, among
    /// the chunks that `may_have_any`.
    pub(super) fn edits_near(
        &mut self,
        chunks: &[ChunkCoordinates],
        may_have_any: impl Fn(&ChunkCoordinates) -> bool,
    ) -> Result<Vec<VoxelCoordinates>, WorldError> {
        let margin = self.catalog.widest_reach() as i32 + 1;
        let is_near = |at: &VoxelCoordinates| {
            let cell = at.to_hex().to_offset();
            chunks.iter().any(|chunk| {
                let corner = chunk.offset_at(CellIndex::default());
                let span = -margin..CHUNK_SIZE + margin;
                span.contains(&(cell.row - corner.row)) && span.contains(&(cell.col - corner.col))
            })
        };
        let mut voxels = Vec::new();
        let round = chunks.iter().flat_map(|chunk| chunk.surrounding());
        for chunk in BTreeSet::from_iter(round.filter(may_have_any)) {
            if self.relief(chunk)?.is_none() {
                continue;
            }
            for row in self.store.chunk_edits(chunk) {
                let edits = decode_edits(row.section, &row.data)?;
                let open = edits
                    .iter()
                    .filter(|&(_, block)| !self.catalog.is_solid(block));
                let open = open
                    .map(|(index, _)| index)
                    .chain(edits.flows().map(|(index, _)| index));
                voxels.extend(
                    open.map(|index| row.section.voxel_at(index))
                        .filter(is_near),
                );
            }
        }
        Ok(voxels)
    }

    /// Water that nobody has edited near is at rest. This spares most changes any further work.
    fn may_move_water(&mut self, changed: &[VoxelCoordinates]) -> Result<bool, WorldError> {
        let (catalog, dimension) = (self.catalog, self.store.dimension());
        let mut sections = Vec::new();
        for at in changed.iter().flat_map(|at| at.neighbors()) {
            let section = SectionCoordinates::locate(at, dimension).0;
            if !sections.iter().rev().take(8).any(|known| *known == section) {
                sections.push(section);
            }
        }
        let (mut has_edits, mut has_source) = (false, false);
        for section in sections {
            let Some(relief) = self.relief(section.chunk)? else {
                continue;
            };
            let edits = self.edits(section)?;
            has_edits |= !edits.is_empty();
            has_source |= relief.has_water_at(&(section.bottom()..section.bottom() + SECTION_SIZE));
            if edits.has_water(catalog.water()) || has_edits && has_source && catalog.water_flows()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

fn settle(basins: &mut Basins, changed: &[VoxelCoordinates]) {
    let mut layers = BTreeMap::<i32, Vec<HexCoordinates>>::new();
    for at in changed {
        // It is also a floor to the water over it, which spreads or falls by that.
        let cell = at.to_hex();
        layers.entry(at.y + 1).or_default().extend(cell.neighbors());
        layers
            .entry(at.y)
            .or_default()
            .extend(cell.neighbors().into_iter().chain([cell]));
        layers.entry(at.y - 1).or_default().push(cell);
    }
    while let Some((y, mut unsettled)) = layers.pop_last() {
        unsettled.sort_unstable();
        unsettled.dedup();
        let mut layer = Layer {
            basins,
            y,
            moved: Vec::new(),
        };
        layer.drain(&unsettled);
        unsettled.extend(layer.moved.iter().map(|&(cell, _)| cell));
        layer.fill(&unsettled);
        let below = layer.into_changed_cells();
        if !below.is_empty() {
            layers.entry(y - 1).or_default().extend(below);
        }
    }
}

/// One layer, all above which is at rest.
struct Layer<'a, 'w, 's> {
    basins: &'a mut Basins<'w, 's>,
    y: i32,
    /// Each cell whose strength has been set, with what it had just before.
    moved: Vec<(HexCoordinates, u8)>,
}

impl Layer<'_, '_, '_> {
    /// Goes from the strongest water down, so that all that could supply a cell is decided first.
    fn drain(&mut self, unsettled: &[HexCoordinates]) {
        let mut suspects = ByStrength::default();
        for &cell in unsettled {
            // This also has a voxel's water noted afresh, as its block may have changed.
            let strength = self.basins.touch(self.at(cell)).strength;
            suspects[usize::from(strength)].push(cell);
        }
        for strength in (1..=WATER_REACH).rev() {
            while let Some(cell) = suspects[usize::from(strength)].pop() {
                if self.strength(cell) == strength && self.supply(cell, strength) < strength {
                    self.set(cell, 0);
                    let weaker = cell.neighbors().map(|side| (side, self.strength(side)));
                    for (side, weaker) in weaker
                        .into_iter()
                        .filter(|side| (1..strength).contains(&side.1))
                    {
                        suspects[usize::from(weaker)].push(side);
                    }
                }
            }
        }
    }

    fn fill(&mut self, unsettled: &[HexCoordinates]) {
        let mut offers = ByStrength::default();
        for &cell in unsettled {
            // A neighbour that spreads to it is either among these, or as it was.
            offers[usize::from(self.supply(cell, WATER_REACH))].push(cell);
        }
        for strength in (1..=WATER_REACH).rev() {
            while let Some(cell) = offers[usize::from(strength)].pop() {
                let spot = self.basins.get(self.at(cell));
                if spot.kind.is_open() && spot.strength < strength {
                    self.set(cell, strength);
                    if self.spreads(cell, spot.kind) {
                        offers[usize::from(strength - 1)].extend(cell.neighbors());
                    }
                }
            }
        }
    }

    /// The strength that its neighbours give a cell. It stops looking once it has found `enough`.
    fn supply(&mut self, cell: HexCoordinates, enough: u8) -> u8 {
        let (at, mut best) = (self.at(cell), 0);
        let own = self.basins.get(at).kind;
        if !own.is_open() || !self.basins.water_flows {
            return 0;
        }
        let sides = HexDirection::all()
            .into_iter()
            .map(|side| at.neighbor(side));
        for from in [at.above()].into_iter().chain(sides) {
            let spot = self.basins.get(from);
            best = match spot.kind {
                Kind::Placed => WATER_REACH,
                Kind::Source if own == Kind::Dug => WATER_REACH,
                _ if from.y > at.y => spot.strength,
                kind if spot.strength > best + 1 && self.spreads(from.to_hex(), kind) => {
                    spot.strength - 1
                }
                _ => best,
            };
            if best >= enough {
                break;
            }
        }
        best
    }

    /// Water fills what has been dug. Elsewhere it spreads only over a floor, and otherwise falls.
    fn spreads(&mut self, cell: HexCoordinates, kind: Kind) -> bool {
        kind == Kind::Dug || self.basins.get(self.at(cell).below()).kind == Kind::Solid
    }

    fn into_changed_cells(mut self) -> Vec<HexCoordinates> {
        let mut moved = std::mem::take(&mut self.moved);
        // A cell that drained and filled again is listed twice, and the first tells what it had.
        moved.sort_by_key(|&(cell, _)| cell);
        moved.dedup_by_key(|&mut (cell, _)| cell);
        moved.retain(|&(cell, before)| self.strength(cell) != before);
        moved.into_iter().map(|(cell, _)| cell).collect()
    }

    fn strength(&mut self, cell: HexCoordinates) -> u8 {
        self.basins.get(self.at(cell)).strength
    }

    fn set(&mut self, cell: HexCoordinates, strength: u8) {
        let before = self.basins.replace(self.at(cell), strength);
        self.moved.push((cell, before));
    }

    fn at(&self, cell: HexCoordinates) -> VoxelCoordinates {
        VoxelCoordinates::from_hex(cell, self.y)
    }
}
