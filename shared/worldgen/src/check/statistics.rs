//! What a world holds.

use std::collections::BTreeMap;

use hexfall_hex::CellIndex;

use crate::WaterBodyType;
use crate::generator::Chunk;
use crate::plan::Plan;

/// Counts over a whole world.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Dry cells.
    pub land_cells: u64,
    /// Cells of sea.
    pub sea_cells: u64,
    /// Cells of lake.
    pub lake_cells: u64,
    /// Cells of river.
    pub river_cells: u64,
    /// Cells of swamp.
    pub swamp_cells: u64,
    /// Lakes and swamps that are joined to the river network.
    pub joined_lakes: u64,
    /// Places and settlements.
    pub landmarks: u64,
    /// The length in cells of all roads, without their lanes.
    pub road_cells: u64,
    /// Places in caves where a player can stand or swim. A column may have several.
    pub cave_floors: u64,
    /// Those that can be walked to and back from the surface, or from a start in a chamber.
    pub walkable_cave_floors: u64,
    /// The lowest ground.
    pub lowest_elevation: i16,
    /// The highest ground.
    pub highest_elevation: i16,
    /// Dry cells by the id of their strongest biome, for every biome of the definition.
    pub biome_cells: BTreeMap<u16, u64>,
    /// Placed resources by id, for every resource of the definition.
    pub resources: BTreeMap<u16, u64>,
}

impl Statistics {
    pub(super) fn new(plan: &Plan) -> Self {
        let definition = plan.recipe().definition();
        Self {
            joined_lakes: plan.joined_lakes.len() as u64,
            landmarks: plan.landmarks().len() as u64,
            road_cells: plan
                .routes()
                .iter()
                .filter(|route| !route.is_lane())
                .map(|route| route.cells.len() as u64)
                .sum(),
            lowest_elevation: i16::MAX,
            highest_elevation: i16::MIN,
            biome_cells: definition
                .biomes()
                .iter()
                .map(|biome| (biome.id, 0))
                .collect(),
            resources: definition
                .resources()
                .iter()
                .map(|resource| (resource.id, 0))
                .collect(),
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, chunk: &Chunk) {
        for cell in CellIndex::all().map(|index| chunk.terrain.cell(index)) {
            self.lowest_elevation = self.lowest_elevation.min(cell.elevation);
            self.highest_elevation = self.highest_elevation.max(cell.elevation);
            match cell.water_body_type {
                WaterBodyType::Sea => self.sea_cells += 1,
                WaterBodyType::Lake => self.lake_cells += 1,
                WaterBodyType::River => self.river_cells += 1,
                WaterBodyType::Swamp => self.swamp_cells += 1,
                _ => {
                    self.land_cells += 1;
                    *self.biome_cells.entry(cell.biome_id).or_default() += 1;
                }
            }
        }
        for resource in &chunk.resources {
            *self.resources.entry(resource.resource_def_id).or_default() += 1;
        }
    }
}
