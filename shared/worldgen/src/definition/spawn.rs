//! How often a resource appears in a biome.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Interval, Names, NoiseSpecs, Resource, Result, Table, limits};

/// A resource's presence in one biome.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BiomeSpawn {
    /// The biome's id.
    pub biome: u16,
    /// The chance that a cell wholly in the biome holds a candidate.
    pub spawn_chance: f64,
    /// It appears only where its clump's noise lies in this range.
    pub noise_window: Interval<f64>,
    /// Its clump's noise.
    pub noise: NoiseSpecs,
}

impl BiomeSpawn {
    pub(super) fn read_all(resource: &mut Table, biomes: &Names) -> Result<Vec<Self>> {
        let mut spawns: Vec<Self> = Vec::new();
        for value in resource.list("spawns", 2 * limits::BIOMES)? {
            // A preset's spawn goes with its discarded biome.
            if value.is_inherited() && value.node.label().is_some_and(|name| !biomes.has(name)) {
                continue;
            }
            let spawn = value.table(|table| Self::read(table, biomes))?;
            if spawns.iter().any(|other| other.biome == spawn.biome) {
                let name = biomes.name_of(spawn.biome).unwrap_or_default();
                return Err(value.error(format!(
                    "this resource already has a spawn with `biome = \"{name}\"`"
                )));
            }
            spawns.push(spawn);
        }
        spawns.sort_by_key(|spawn| spawn.biome);
        Ok(spawns)
    }

    fn read(table: &mut Table, biomes: &Names) -> Result<Self> {
        Ok(Self {
            biome: biomes.resolve(&table.required("biome")?)?,
            spawn_chance: table.number("spawn_chance", 0.01, 0.0..=1.0)?,
            noise_window: table.interval("noise_window", [0.0, 1.0], 0.0..=1.0)?,
            noise: NoiseSpecs::read(table, "noise", NoiseSpecs::new(32.0, 2))?,
        })
    }
}

/// What the resources ask of an average cell of each biome, which bounds a chunk's cost.
#[derive(Default)]
pub(super) struct Crowding {
    cells_and_voxels: BTreeMap<u16, (f64, f64)>,
}

impl Crowding {
    pub fn add(&mut self, resource: &Resource, biomes: &Names) -> std::result::Result<(), String> {
        let claimed = resource.footprint.len() + resource.perimeter.len();
        for spawn in &resource.spawns {
            let (cells, voxels) = self.cells_and_voxels.entry(spawn.biome).or_default();
            *cells += spawn.spawn_chance * claimed as f64;
            *voxels += spawn.spawn_chance * resource.shape.voxels().len() as f64;
            let totals = [
                (*cells, limits::CROWDING, "footprint and perimeter cells"),
                (*voxels, limits::SHAPE_VOXELS_PER_CELL, "shape voxels"),
            ];
            if let Some((total, limit, what)) = totals.iter().find(|total| total.0 > total.1) {
                return Err(format!(
                    "the biome \"{}\" is too crowded: `spawn_chance` times {what}, summed over its \
                     resources, is {total:.1}; the limit is {limit}",
                    biomes.name_of(spawn.biome).unwrap_or_default()
                ));
            }
        }
        Ok(())
    }
}
