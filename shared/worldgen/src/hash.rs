//! One number that stands for a world's chunks.

use xxhash_rust::xxh3::Xxh3Default;

use crate::generator::Chunk;

/// Hashes chunks: their places, every field of every cell, their resources, caves and ore. The order of the
/// chunks matters, and their dimension does not.
#[derive(Clone, Default)]
pub struct ChunkHasher(Xxh3Default);

impl ChunkHasher {
    /// A hasher that has seen nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in the next chunk.
    pub fn add(&mut self, chunk: &Chunk) {
        let terrain = &chunk.terrain;
        let mut bytes = Vec::new();
        bytes.extend(
            [chunk.coordinates.x, chunk.coordinates.z]
                .into_iter()
                .flat_map(i32::to_le_bytes),
        );
        for field in [
            &terrain.elevation,
            &terrain.water_level,
            &terrain.original_elevation,
            &terrain.distance_to_water,
            &terrain.distance_to_sea,
        ] {
            bytes.extend(field.iter().flat_map(|value| value.to_le_bytes()));
        }
        for field in [&terrain.biome_id, &terrain.second_biome_id] {
            bytes.extend(field.iter().flat_map(|value| value.to_le_bytes()));
        }
        for field in [
            &terrain.water_body_type,
            &terrain.flow_direction,
            &terrain.biome_blend,
            &terrain.vegetation_density,
            &terrain.zoning_type,
        ] {
            bytes.extend(field);
        }
        bytes.extend((chunk.resources.len() as u32).to_le_bytes());
        for resource in &chunk.resources {
            let place = [resource.origin.x, resource.y, resource.origin.z];
            bytes.extend(place.into_iter().flat_map(i32::to_le_bytes));
            bytes.extend(resource.resource_def_id.to_le_bytes());
            bytes.extend(resource.clump_id.to_le_bytes());
            bytes.push(resource.facing);
            bytes.extend(resource.amount.to_le_bytes());
        }
        if !terrain.underground.is_empty() {
            bytes.extend(terrain.underground.to_bytes());
        }
        self.0.update(&bytes);
    }

    /// The hash of the chunks so far.
    pub fn finish(&self) -> u64 {
        self.0.digest()
    }
}
