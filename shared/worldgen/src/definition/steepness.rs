//! How steep a biome may be. Lighting a chunk costs as much as the height that its ground spans.

use hexfall_hex::CHUNK_SIZE;

use super::limits::{RISE_PER_CHUNK, RISE_PER_CHUNK_WITH_LAMPS};
use super::{Biome, Definition, DefinitionError, ElevationLayer, Resource, Result};

pub(super) fn check(definition: &Definition, biome: &Biome) -> Result<()> {
    let multipliers = biome.noise_water_multiplier.points().iter();
    let multiplier = multipliers.fold(0.0, |most, &[_, y]| y.max(most));
    let total = multiplier * biome.elevation_layers.iter().map(rise).sum::<f64>();
    let spawns_here =
        |resource: &&Resource| resource.spawns.iter().any(|spawn| spawn.biome == biome.id);
    let mut resources = definition.resources().iter().filter(spawns_here);
    let (limit, condition) = match resources.any(|resource| glows(definition, resource)) {
        true => (
            RISE_PER_CHUNK_WITH_LAMPS,
            " where a glowing resource spawns",
        ),
        false => (RISE_PER_CHUNK, ""),
    };
    if total <= limit {
        return Ok(());
    }
    Err(DefinitionError::new(format!(
        "the elevation_layers of the biome {:?} can rise by {total:.0} voxels across one chunk, and \
         the limit is {limit}{condition}; narrow an elevation_range, or raise a noise.scale",
        biome.name
    )))
}

fn glows(definition: &Definition, resource: &Resource) -> bool {
    let blocks = definition.blocks();
    let emits = |id| {
        blocks
            .binary_search_by_key(&id, |block| block.id)
            .is_ok_and(|at| blocks[at].light > 0)
    };
    resource
        .shape
        .voxels()
        .iter()
        .any(|voxel| emits(voxel.block))
}

/// An octave goes through its whole range in about its scale.
fn rise(layer: &ElevationLayer) -> f64 {
    let (noise, range) = (layer.noise, layer.elevation_range);
    let (mut weight, mut scale) = (1.0, noise.scale);
    let (mut weights, mut crossed) = (0.0, 0.0);
    for _ in 0..noise.octaves {
        weights += weight;
        crossed += weight * (f64::from(CHUNK_SIZE) / scale).min(1.0);
        (weight, scale) = (weight * noise.persistence, scale / noise.lacunarity);
    }
    let folds = if layer.ridged { 2.0 } else { 1.0 };
    let share = (folds * crossed / weights / (1.0 - layer.threshold)).min(1.0);
    let step_at_threshold = if layer.threshold > 0.0 {
        range.min.abs()
    } else {
        0.0
    };
    step_at_threshold + (range.max - range.min) * share
}
