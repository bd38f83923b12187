//! Proves that placed resources keep their rules. It reads the definition and the cells afresh,
//! and shares no logic with the placer.

use std::collections::BTreeMap;

use hexfall_hex::{ChunkCoordinates, HexCoordinates};

use super::PlacedResource;
use super::kind::{EVEN_STEP, FACINGS, FOUNDATION};
use crate::definition::{Definition, Resource};
use crate::{Cell, Hollow, Terrain, ZoningType};

/// A rule that a placed resource breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ResourceRule {
    #[error("its id, clump, facing or amount is not one that the definition allows")]
    Definition,
    #[error("it is not stored with the chunk of its origin")]
    Owner,
    #[error("it does not stand on the ground")]
    Ground,
    #[error("a cave undermines it")]
    Undermined,
    #[error("it does not stand on the dry floor of a cave that has its kind")]
    Floor,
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
/// eight round it, or `None` outside the world. What `is_built` for a place or a road keeps no rules of spawning.
pub fn check<'a>(
    definition: &Definition,
    chunk: ChunkCoordinates,
    lookup: impl Fn(ChunkCoordinates) -> Option<(&'a Terrain, &'a [PlacedResource])>,
    is_built: impl Fn(&PlacedResource) -> bool,
) -> Vec<ResourceFault> {
    let terrain_at = |hex| Some(lookup(ChunkCoordinates::from_hex(hex, chunk.dimension))?.0);
    let cell_at = |hex: HexCoordinates| Some(terrain_at(hex)?.cell(hex.cell_index()));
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
                *claims
                    .entry((cell, storey(placed, cell_at(placed.origin))))
                    .or_insert(0) += 1;
            }
        }
    }

    let checker = Checker {
        definition,
        chunk,
        claims,
        cell_at: &cell_at,
        terrain_at: &terrain_at,
    };
    let resources = lookup(chunk).into_iter().flat_map(|found| found.1);
    resources
        .filter(|resource| !is_built(resource))
        .filter_map(|resource| {
            Some(ResourceFault {
                origin: resource.origin,
                rule: checker.check(resource).err()?,
            })
        })
        .collect()
}

/// The height of a resource's floor if it is in a cave, and `None` on the surface.
fn storey(placed: &PlacedResource, origin: Option<Cell>) -> Option<i32> {
    Some(placed.y).filter(|&y| origin.is_some_and(|origin| y < origin.elevation.into()))
}

struct Checker<'a, 'world> {
    definition: &'a Definition,
    chunk: ChunkCoordinates,
    /// How many footprints and perimeters cover each cell of each storey.
    claims: BTreeMap<(HexCoordinates, Option<i32>), u32>,
    cell_at: &'a dyn Fn(HexCoordinates) -> Option<Cell>,
    terrain_at: &'a dyn Fn(HexCoordinates) -> Option<&'world Terrain>,
}

impl Checker<'_, '_> {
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
        let is_in_cave = self
            .hollows(placed.origin)
            .any(|hollow| placed.y == i32::from(hollow.floor));
        require(
            is_in_cave || placed.y == i32::from(origin.elevation),
            ResourceRule::Ground,
        )?;

        for hex in placed.cells(&resource.footprint) {
            match is_in_cave {
                true => self.check_floor_cell(placed, hex)?,
                false => self.check_footprint_cell(resource, hex, origin)?,
            }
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

    fn hollows(&self, hex: HexCoordinates) -> impl Iterator<Item = Hollow> {
        let terrain = (self.terrain_at)(hex).into_iter();
        terrain.flat_map(move |terrain| terrain.underground.hollows(hex.cell_index()))
    }

    fn check_floor_cell(
        &self,
        placed: &PlacedResource,
        hex: HexCoordinates,
    ) -> Result<(), ResourceRule> {
        let is_floor =
            |hollow: &Hollow| [hollow.floor, hollow.water_level].map(i32::from) == [placed.y; 2];
        let cave = self
            .hollows(placed.origin)
            .find(is_floor)
            .and_then(|hollow| hollow.cave);
        let cave = cave.and_then(|cave| self.definition.caves().get(usize::from(cave)));
        let mut spawns = cave.into_iter().flat_map(|cave| &cave.resources);
        require(
            spawns.any(|spawn| spawn.resource == placed.resource_def_id),
            ResourceRule::Floor,
        )?;
        require(
            self.hollows(hex).any(|hollow| is_floor(&hollow)),
            ResourceRule::Floor,
        )?;
        require(
            self.claims.get(&(hex, Some(placed.y))) == Some(&1),
            ResourceRule::Overlap,
        )
    }

    fn check_footprint_cell(
        &self,
        resource: &Resource,
        hex: HexCoordinates,
        origin: Cell,
    ) -> Result<(), ResourceRule> {
        let cell = (self.cell_at)(hex).ok_or(ResourceRule::Bounds)?;
        let is_sound = self
            .hollows(hex)
            .all(|hollow| hollow.roof <= cell.elevation - FOUNDATION);
        require(is_sound, ResourceRule::Undermined)?;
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
        require(
            self.claims.get(&(hex, None)) == Some(&1),
            ResourceRule::Overlap,
        )
    }
}

fn require(holds: bool, rule: ResourceRule) -> Result<(), ResourceRule> {
    if holds { Ok(()) } else { Err(rule) }
}
