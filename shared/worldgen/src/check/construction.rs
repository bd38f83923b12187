//! Every place stands where the plan has it, and every road can be walked. Heights are read from the
//! chunks alone.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::{ChunkCoordinates, HexCoordinates};

use super::report::{Faults, Rule};
use crate::definition::{Block, Definition};
use crate::{Chunk, PlacedResource, Plan, Strip, ZoningType};

/// A walker's height in voxels.
const HEADROOM: i32 = 2;

/// What the plan promises, chunk by chunk.
pub struct Promises<'a> {
    definition: &'a Definition,
    /// Each with the name of its landmark.
    structures: BTreeMap<ChunkCoordinates, Vec<(&'a str, PlacedResource)>>,
    /// Each cell of a road, with the next.
    steps: BTreeMap<ChunkCoordinates, BTreeSet<[HexCoordinates; 2]>>,
}

impl<'a> Promises<'a> {
    pub fn new(plan: &'a Plan, faults: &mut Faults) -> Self {
        let definition = plan.recipe().definition();
        let (mut structures, mut steps) = (
            BTreeMap::<_, Vec<_>>::new(),
            BTreeMap::<_, BTreeSet<_>>::new(),
        );
        for landmark in plan.landmarks() {
            for &placed in &landmark.structures {
                structures
                    .entry(ChunkCoordinates::from_hex(placed.origin, 0))
                    .or_default()
                    .push((landmark.name.as_str(), placed));
            }
        }
        for route in plan.routes() {
            for (&cell, &next) in route
                .cells
                .iter()
                .zip(route.cells.iter().skip(1).chain(route.cells.last()))
            {
                steps
                    .entry(ChunkCoordinates::from_hex(cell, 0))
                    .or_default()
                    .insert([cell, next]);
            }
        }
        check_plan(plan, faults);
        Self {
            definition,
            structures,
            steps,
        }
    }

    /// Whether a resource was put there, and did not spawn.
    pub fn is_built(&self, placed: &PlacedResource) -> bool {
        let mut here = self
            .structures
            .get(&ChunkCoordinates::from_hex(placed.origin, 0))
            .into_iter()
            .flatten();
        here.any(|(_, promised)| promised == placed)
            || self.definition.is_bridge(placed.resource_def_id)
    }

    pub fn check(&self, strip: &Strip, chunk: &Chunk, faults: &mut Faults) {
        for (name, placed) in self
            .structures
            .get(&chunk.coordinates)
            .into_iter()
            .flatten()
        {
            if let Some(fault) = self.structure_fault(strip, chunk, placed) {
                faults.add(
                    Rule::Places,
                    placed.origin,
                    format_args!("a structure of \"{name}\" {fault}"),
                );
            }
        }
        let Some(steps) = self.steps.get(&chunk.coordinates) else {
            return;
        };
        let solids = self.solids(
            strip,
            chunk.coordinates,
            steps.iter().flatten().copied().collect(),
        );
        for &[cell, next] in steps {
            if let Err(fault) = self.walk(strip, &solids, cell, next) {
                faults.add(Rule::Roads, cell, format_args!("{fault}"));
            }
        }
    }

    fn structure_fault(
        &self,
        strip: &Strip,
        chunk: &Chunk,
        placed: &PlacedResource,
    ) -> Option<&'static str> {
        match chunk
            .resources
            .iter()
            .filter(|&found| found == placed)
            .count()
        {
            0 => return Some("is missing"),
            1 => {}
            _ => return Some("is there twice"),
        }
        let kind = self.definition.resource(placed.resource_def_id)?;
        let shape = kind.shape.voxels().iter().map(|voxel| voxel.offset);
        let offsets = BTreeSet::from_iter(shape.chain(kind.footprint.iter().copied()));
        placed
            .cells(&Vec::from_iter(offsets))
            .find_map(|hex| match strip.cell(hex.to_offset()) {
                None => Some("leaves the world"),
                Some(cell) if cell.is_wet() => Some("stands in water"),
                Some(cell)
                    if placed.y != i32::from(cell.elevation)
                        || is_open_below(strip, hex, cell.elevation) =>
                {
                    Some("does not stand on level ground")
                }
                Some(cell) => {
                    (cell.zoning_type == ZoningType::Start).then_some("reaches into the start zone")
                }
            })
    }

    /// The solid voxels that resources have in `cells`.
    fn solids(
        &self,
        strip: &Strip,
        chunk: ChunkCoordinates,
        cells: BTreeSet<HexCoordinates>,
    ) -> BTreeSet<(HexCoordinates, i32)> {
        let blocks = self.definition.blocks();
        let is_solid = |id| {
            blocks
                .binary_search_by_key(&id, |block: &Block| block.id)
                .is_ok_and(|at| blocks[at].solid)
        };
        let around = chunk
            .surrounding()
            .into_iter()
            .filter_map(|near| strip.chunk(near));
        let mut solids = BTreeSet::new();
        for placed in around.flat_map(|near| &near.resources) {
            let kind = self.definition.resource(placed.resource_def_id);
            for voxel in kind.iter().flat_map(|kind| kind.shape.voxels()) {
                let cell = placed.origin + voxel.offset.rotate(placed.facing);
                if cells.contains(&cell) && is_solid(voxel.block) {
                    solids.insert((cell, placed.y + voxel.y));
                }
            }
        }
        solids
    }

    fn walk(
        &self,
        strip: &Strip,
        solids: &BTreeSet<(HexCoordinates, i32)>,
        from: HexCoordinates,
        to: HexCoordinates,
    ) -> Result<(), &'static str> {
        let feet = |hex: HexCoordinates| {
            let cell = strip
                .cell(hex.to_offset())
                .ok_or("the road leaves the world")?;
            let feet = match cell.is_wet() {
                true => {
                    let mut above = solids.range((hex, cell.water_level.into())..=(hex, i32::MAX));
                    above.next().ok_or("the road runs into water")?.1 + 1
                }
                false if is_open_below(strip, hex, cell.elevation) => {
                    return Err("a cave opens in the road");
                }
                false => cell.elevation.into(),
            };
            match solids.range((hex, feet)..(hex, feet + HEADROOM)).next() {
                Some(_) => Err("something stands in the road"),
                None => Ok(feet),
            }
        };
        if from.distance_to(to) > 1 {
            Err("the road has a gap")
        } else if feet(from)?.abs_diff(feet(to)?) > 1 {
            Err("the road has a step of more than one voxel")
        } else {
            Ok(())
        }
    }
}

fn is_open_below(strip: &Strip, cell: HexCoordinates, elevation: i16) -> bool {
    strip
        .runs(cell.to_offset())
        .iter()
        .any(|run| run.is_hollow() && run.top == elevation)
}

/// The plan has each of the definition's places once, with all its structures, and each road.
fn check_plan(plan: &Plan, faults: &mut Faults) {
    let (definition, anywhere) = (plan.recipe().definition(), plan.start().to_hex());
    for place in definition.places() {
        let sorted = |mut ids: Vec<u16>| {
            ids.sort_unstable();
            ids
        };
        let found = plan
            .landmarks()
            .iter()
            .filter(|landmark| landmark.name == place.name);
        let found = found.map(|landmark| {
            sorted(
                landmark
                    .structures
                    .iter()
                    .map(|placed| placed.resource_def_id)
                    .collect(),
            )
        });
        if !found.eq([sorted(
            place
                .structures
                .iter()
                .map(|building| building.structure)
                .collect(),
        )]) {
            faults.add(
                Rule::Places,
                anywhere,
                format_args!("the world does not have \"{}\" once and whole", place.name),
            );
        }
    }
    for road in definition.roads() {
        if !plan
            .routes()
            .iter()
            .any(|route| route.from.as_ref() == Some(&road.from) && route.to == road.to)
        {
            faults.add(
                Rule::Roads,
                anywhere,
                format_args!("no road joins \"{}\" to \"{}\"", road.from, road.to),
            );
        }
    }
}
