//! Flowing water. `docs/water.md` gives the rule.
//!
//! Water never rises, so it is settled a layer at a time from the top. Within a layer it goes as
//! light does: all that has lost its supply drains, and then what is left fills the gap.

mod basins;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeBounds;

use hexfall_hex::{
    CHUNK_SIZE, CellIndex, ChunkCoordinates, HexCoordinates, HexDirection, VoxelCoordinates,
};
use hexfall_light::{LightEngine, SECTION_SIZE, SectionCoordinates};

use super::{World, decode_edits};

use crate::{ChangedVoxel, Changes, Effort, SectionChange, WorldError, effort};
use basins::{Basins, Kind};

/// How many cells water flows sideways from its source. It falls any depth.
pub const WATER_REACH: u8 = 24;

/// Cells of one layer, by a strength that each has or is offered.
type ByStrength = [Vec<HexCoordinates>; WATER_REACH as usize + 1];

/// By height, the cells whose water may not be at rest. All others obey the rule.
type Unsettled = BTreeMap<i32, Vec<HexCoordinates>>;

/// Where water may have to move.
#[derive(Clone, Copy)]
pub(super) enum Stirred<'a> {
    /// Round these voxels, which were so before their blocks changed.
    Changed(&'a [ChangedVoxel]),
    /// Round these.
    Round(&'a [VoxelCoordinates]),
    /// In these.
    At(&'a [VoxelCoordinates]),
}

impl World<'_> {
    /// Goes on with the water that an earlier change has left [`unsettled`](Changes::unsettled).
    /// Other changes may have come between.
    ///
    /// # Errors
    ///
    /// If a row is damaged.
    pub fn flow(self, unsettled: &[VoxelCoordinates]) -> Result<Changes, WorldError> {
        self.stir(Stirred::At(unsettled))
    }

    /// Does what [`settle_water`](Self::settle_water) does for the highest edits that lie `below`
    /// a height, and gives the height to go on from, if there are more.
    ///
    /// # Errors
    ///
    /// If a row is damaged.
    pub fn settle_water_below(
        mut self,
        chunk: ChunkCoordinates,
        below: i32,
    ) -> Result<(Changes, Option<i32>), WorldError> {
        /// They are taken a whole layer at a time.
        const VOXELS: usize = 1500;
        let rows = (chunk.within(1)).flat_map(|near| self.store.chunk_edits(near));
        let bottoms = rows.map(|row| row.section.bottom());
        let Some(bottom) = bottoms.filter(|&bottom| bottom < below).max() else {
            return Ok((Changes::default(), None));
        };
        let mut voxels = self.edits_near(&[chunk], |_| true, bottom..=bottom)?;
        voxels.retain(|at| at.y < below);
        let lowest = match voxels.len() > VOXELS {
            true => voxels.select_nth_unstable_by_key(VOXELS, |at| -at.y).1.y,
            false => bottom,
        };
        voxels.retain(|at| at.y >= lowest);
        Ok((self.stir(Stirred::Round(&voxels))?, Some(lowest)))
    }

    fn stir(self, stirred: Stirred) -> Result<Changes, WorldError> {
        let (engine, changes) = (LightEngine::new(), Changes::default());
        self.conclude(engine, changes, BTreeSet::new(), stirred)
    }

    /// Brings to rest all the water in and at the edge of a stored chunk, whatever state it is in.
    /// Call it for each chunk after [`Catalog::water_flows`](crate::Catalog::water_flows) has changed.
    ///
    /// # Errors
    ///
    /// If a row is damaged.
    pub fn settle_water(mut self, chunk: ChunkCoordinates) -> Result<Changes, WorldError> {
        let changed = self.edits_near(&[chunk], |_| true, ..)?;
        self.stir(Stirred::Round(&changed))
    }

    /// The end of every change. The rows of the sections that are `edited` have changed. The water
    /// follows, and the light follows both.
    pub(super) fn conclude(
        mut self,
        mut engine: LightEngine,
        mut changes: Changes,
        mut edited: BTreeSet<SectionCoordinates>,
        stirred: Stirred,
    ) -> Result<Changes, WorldError> {
        let (noted, mut round, at) = match stirred {
            Stirred::Changed(noted) => (noted, noted.iter().map(|old| old.at).collect(), &[][..]),
            Stirred::Round(voxels) => (&[][..], voxels.to_vec(), &[][..]),
            Stirred::At(voxels) => (&[][..], Vec::new(), voxels),
        };
        if !self.may_move_water(&round)? {
            round.clear();
        }
        let mut moved = Vec::new();
        if !(round.is_empty() && at.is_empty()) {
            let most = self.water_effort;
            let mut basins = Basins::new(&mut self);
            // Their own water must be right even if the rest has to wait.
            noted.iter().for_each(|old| basins.renew(old.at));
            changes.unsettled = settle(&mut basins, unsettled(&round, at), most);
            let mut flooded = basins.into_edits(&mut moved)?;
            let sections = flooded.keys().copied().collect();
            self.reshape(&mut engine, &sections, |world| {
                world.edits.append(&mut flooded);
            })?;
            edited.extend(sections);
        }
        let drained = moved.iter().filter(|voxel| !voxel.is_flooded);
        changes.drained = drained.map(|voxel| voxel.at.to_hex()).collect();
        changes.voxels = self.compare_voxels(noted, moved)?;
        for section in edited {
            let edits = self.edits(section)?;
            let data = (!edits.is_empty()).then(|| edits.to_bytes());
            self.effort += effort::BYTE * data.as_ref().map_or(0, Vec::len);
            changes.edits.push(SectionChange { section, data });
            changes.stale.insert(section.chunk);
        }
        self.relight(engine, changes)
    }

    /// The edited and flooded voxels that the terrain or the shapes of `chunks` can touch, among
    /// the chunks that `may_have_any`, and the sections whose bottoms are at `heights`.
    pub(super) fn edits_near(
        &mut self,
        chunks: &[ChunkCoordinates],
        may_have_any: impl Fn(&ChunkCoordinates) -> bool,
        heights: impl RangeBounds<i32>,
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
            let rows = self.store.chunk_edits(chunk).into_iter();
            for row in rows.filter(|row| heights.contains(&row.section.bottom())) {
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
        self.effort += effort::WATER * (voxels.len() / 8);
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

fn unsettled(round: &[VoxelCoordinates], voxels: &[VoxelCoordinates]) -> Unsettled {
    let mut layers = Unsettled::new();
    for at in round {
        // It is also a floor to the water over it, which spreads or falls by that.
        let cell = at.to_hex();
        layers.entry(at.y + 1).or_default().extend(cell.neighbors());
        layers
            .entry(at.y)
            .or_default()
            .extend(cell.neighbors().into_iter().chain([cell]));
        layers.entry(at.y - 1).or_default().push(cell);
    }
    for at in voxels {
        layers.entry(at.y).or_default().push(at.to_hex());
    }
    layers
}

/// Settles layers until that has taken `most`, and gives what is left.
fn settle(basins: &mut Basins, mut layers: Unsettled, most: Effort) -> Vec<VoxelCoordinates> {
    while basins.effort < most
        && let Some((y, mut unsettled)) = layers.pop_last()
    {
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
        let looked_at = unsettled.len() + layer.moved.len();
        let below = layer.into_changed_cells();
        basins.effort += effort::WATER * looked_at;
        if !below.is_empty() {
            layers.entry(y - 1).or_default().extend(below);
        }
    }
    let voxels = |(y, mut cells): (i32, Vec<_>)| {
        cells.sort_unstable();
        cells.dedup();
        (cells.into_iter()).map(move |cell| VoxelCoordinates::from_hex(cell, y))
    };
    layers.into_iter().flat_map(voxels).collect()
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
            // This also has a voxel's water noted afresh, as a shape may have come over it.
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
