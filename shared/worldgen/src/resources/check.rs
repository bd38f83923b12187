//! Proves that placed resources keep their rules. It reads the definition and the cells afresh,
//! and shares no logic with the placer.

use std::collections::BTreeMap;

use hexfall_hex::{ChunkCoordinates, HexCoordinates};

use super::PlacedResource;
use super::kind::{EVEN_STEP, FACINGS};
use crate::definition::{Definition, Resource};
use crate::{Cell, Terrain, ZoningType};

/// A rule that a placed resource breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ResourceRule {
    #[error("its id, clump, facing or amount is not one that the definition allows")]
    Definition,
    #[error("it is not stored with the chunk of its origin")]
    Owner,
    #[error("it does not stand on the ground")]
    Ground,
    #[error("its footprint leaves the world")]
    Bounds,
    #[error("its footprint lies in a biome where it does not spawn")]
    Biome,
    #[error("its footprint lies outside its land or water range")]
    Range,
    #[error("its footprint lies on uneven ground")]
    Slope,
    #[error("its footprint is not flat")]
    Flat,
    #[error("it reaches into the start zone")]
    StartZone,
    #[error("its footprint overlaps another footprint or a perimeter")]
    Overlap,
}

/// Where a resource stands, and the first rule that it breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ResourceFault {
    pub origin: HexCoordinates,
    pub rule: ResourceRule,
}

/// Checks the resources of `chunk`. `lookup` gives the terrain and resources of that chunk and the
/// eight round it, or `None` outside the world.
pub fn check<'a>(
    definition: &Definition,
    chunk: ChunkCoordinates,
    lookup: impl Fn(ChunkCoordinates) -> Option<(&'a Terrain, &'a [PlacedResource])>,
) -> Vec<ResourceFault> {
    let mut claims = BTreeMap::new();
    for placed in chunk
        .surrounding()
        .into_iter()
        .filter_map(&lookup)
        .flat_map(|found| found.1)
    {
        if let Some(resource) = definition.resource(placed.resource_def_id) {
            for cell in placed
                .cells(&resource.footprint)
                .chain(placed.cells(&resource.perimeter))
            {
                *claims.entry(cell).or_insert(0) += 1;
            }
        }
    }
    let cell_at = |hex: HexCoordinates| {
        let (terrain, _) = lookup(ChunkCoordinates::from_hex(hex, chunk.dimension))?;
        Some(terrain.cell(hex.cell_index()))
    };
    let checker = Checker {
        definition,
        chunk,
        claims,
        cell_at: &cell_at,
    };
    let resources = lookup(chunk).into_iter().flat_map(|found| found.1);
    resources
        .filter_map(|resource| {
            Some(ResourceFault {
                origin: resource.origin,
                rule: checker.check(resource).err()?,
            })
        })
        .collect()
}

struct Checker<'a> {
    definition: &'a Definition,
    chunk: ChunkCoordinates,
    /// How many footprints and perimeters cover each cell.
    claims: BTreeMap<HexCoordinates, u32>,
    cell_at: &'a dyn Fn(HexCoordinates) -> Option<Cell>,
}

impl Checker<'_> {
    fn check(&self, placed: &PlacedResource) -> Result<(), ResourceRule> {
        let resource = self
            .definition
            .resource(placed.resource_def_id)
            .ok_or(ResourceRule::Definition)?;
        let is_as_defined = placed.clump_id == resource.clump_id
            && placed.facing < FACINGS
            && resource.amount.contains(placed.amount);
        require(is_as_defined, ResourceRule::Definition)?;
        let owner = ChunkCoordinates::from_hex(placed.origin, self.chunk.dimension);
        require(owner == self.chunk, ResourceRule::Owner)?;
        let origin = (self.cell_at)(placed.origin).ok_or(ResourceRule::Bounds)?;
        require(placed.y == origin.elevation.into(), ResourceRule::Ground)?;

        for hex in placed.cells(&resource.footprint) {
            self.check_footprint_cell(resource, hex, origin)?;
        }
        let shape: Vec<_> = resource
            .shape
            .voxels()
            .iter()
            .map(|voxel| voxel.offset)
            .collect();
        let covered = placed
            .cells(&resource.footprint)
            .chain(placed.cells(&shape));
        let mut zones = covered
            .filter_map(self.cell_at)
            .map(|cell| cell.zoning_type);
        require(
            zones.all(|zone| zone != ZoningType::Start),
            ResourceRule::StartZone,
        )
    }

    fn check_footprint_cell(
        &self,
        resource: &Resource,
        hex: HexCoordinates,
        origin: Cell,
    ) -> Result<(), ResourceRule> {
        let cell = (self.cell_at)(hex).ok_or(ResourceRule::Bounds)?;
        let is_native = resource.spawns.iter().any(|spawn| {
            spawn.spawn_chance > 0.0 && [cell.biome_id, cell.second_biome_id].contains(&spawn.biome)
        });
        require(is_native, ResourceRule::Biome)?;

        let is_in_range = if cell.is_wet() {
            let depth = cell.water_level.saturating_sub(cell.elevation);
            resource.spawns_in_water && resource.water_depth_range.contains(depth)
        } else {
            let height = cell
                .elevation
                .saturating_sub(self.definition.land().sea_level);
            resource.spawns_on_land && resource.land_elevation_range.contains(height)
        };
        require(is_in_range, ResourceRule::Range)?;

        let neighbors = hex.neighbors().into_iter().filter_map(self.cell_at);
        let steepest = neighbors
            .map(|other| other.elevation.abs_diff(cell.elevation))
            .max();
        require(
            resource.spawns_on_uneven || steepest <= Some(EVEN_STEP),
            ResourceRule::Slope,
        )?;

        let is_level = cell.elevation.abs_diff(origin.elevation) <= resource.flat_tolerance;
        require(is_level || !resource.requires_flat_area, ResourceRule::Flat)?;
        require(self.claims.get(&hex) == Some(&1), ResourceRule::Overlap)
    }
}

fn require(holds: bool, rule: ResourceRule) -> Result<(), ResourceRule> {
    if holds { Ok(()) } else { Err(rule) }
}
