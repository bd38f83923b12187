//! A packed chunk: its terrain, and its contents.

use std::collections::BTreeMap;
use std::sync::Arc;

use hexfall_hex::{CHUNK_CELLS, ChunkCoordinates};
use hexfall_sim::Node;
use hexfall_world::{Resource, SectionCoordinates, SectionRow, WorldStore};
use hexfall_worldgen::{NO_WATER, Terrain, Underground};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use crate::WireError;
use crate::codec::{self, Deltas};

/// All the rows of one chunk.
#[derive(Clone, Debug, PartialEq)]
pub struct ChunkData {
    /// Its terrain.
    pub terrain: Arc<Terrain>,
    /// Its resources in order of id, each with the units left in it.
    pub resources: Vec<(Resource, u32)>,
    /// Its encoded light.
    pub light: Vec<SectionRow>,
    /// Its encoded edits.
    pub edits: Vec<SectionRow>,
}

impl ChunkData {
    /// Its bytes, uncompressed, for another thread of the same client.
    pub fn to_bytes(&self) -> Vec<u8> {
        let contents = Contents::new(
            self.resources.clone(),
            self.light.clone(),
            self.edits.clone(),
        );
        codec::write(&(PackedTerrain::from(&*self.terrain), contents))
    }

    /// Reads what [`Self::to_bytes`] wrote of `chunk`.
    pub fn read(chunk: ChunkCoordinates, bytes: &[u8]) -> Result<Self, WireError> {
        let ((terrain, contents), _) = codec::read::<(PackedTerrain, Contents)>(bytes)?;
        Ok(contents.into_data(chunk, Arc::new(terrain.unpack()?)))
    }
}

/// The columns of a chunk's terrain that a game draws and plays by.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedTerrain {
    elevation: Deltas,
    water_level: Deltas,
    /// The strongest, and the second.
    biomes: [Deltas; 2],
    /// `water_body_type`, `flow_direction`, `biome_blend`, `vegetation_density` and `zoning_type`.
    bytes: [Deltas; 5],
    underground: ByteBuf,
}

impl From<&Terrain> for PackedTerrain {
    fn from(terrain: &Terrain) -> Self {
        let ground = terrain.elevation.iter().copied();
        let bytes = [
            &terrain.water_body_type,
            &terrain.flow_direction,
            &terrain.biome_blend,
            &terrain.vegetation_density,
            &terrain.zoning_type,
        ];
        Self {
            elevation: Deltas::new(ground.clone()),
            water_level: Deltas::of_water(terrain.water_level.iter().copied().zip(ground)),
            biomes: [&terrain.biome_id, &terrain.second_biome_id]
                .map(|ids| Deltas::new(ids.iter().map(|&id| id as i16))),
            bytes: bytes.map(|bytes| Deltas::new(bytes.iter().map(|&byte| byte.into()))),
            underground: terrain.underground.to_bytes().into(),
        }
    }
}

impl PackedTerrain {
    /// The terrain. Its `original_elevation` is its elevation, and it knows no distance to water.
    pub fn unpack(&self) -> Result<Terrain, WireError> {
        let [biome_id, second_biome_id] =
            (self.biomes.each_ref()).map(|ids| ids.values().map(|id| id as u16).collect());
        let [
            water_body_type,
            flow_direction,
            biome_blend,
            vegetation_density,
            zoning_type,
        ] = (self.bytes.each_ref()).map(|bytes| bytes.values().map(|byte| byte as u8).collect());
        let terrain = Terrain {
            elevation: self.elevation.values().collect(),
            water_level: self.water_level.levels_over(&self.elevation).collect(),
            water_body_type,
            flow_direction,
            biome_id,
            second_biome_id,
            biome_blend,
            vegetation_density,
            zoning_type,
            original_elevation: self.elevation.values().collect(),
            distance_to_water: vec![NO_WATER; CHUNK_CELLS],
            distance_to_sea: vec![NO_WATER; CHUNK_CELLS],
            underground: Underground::from_bytes(&self.underground)
                .map_err(|_| WireError::Damaged)?,
        };
        terrain
            .is_complete()
            .then_some(terrain)
            .ok_or(WireError::Damaged)
    }
}

/// What play can change in a chunk.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Contents {
    /// Its resources in order of id, each with the units left in it.
    pub resources: Vec<(Resource, u32)>,
    /// The encoded light of each section that has any, by its height.
    pub light: BTreeMap<i32, ByteBuf>,
    /// The same for edits.
    pub edits: BTreeMap<i32, ByteBuf>,
}

impl Contents {
    /// The contents with these rows, which may be in any order.
    pub fn new(
        mut resources: Vec<(Resource, u32)>,
        light: Vec<SectionRow>,
        edits: Vec<SectionRow>,
    ) -> Self {
        resources.sort_unstable_by_key(|(resource, _)| resource.id);
        let [light, edits] = [light, edits].map(|rows| {
            rows.into_iter()
                .map(|row| (row.section.y, row.data.into()))
                .collect()
        });
        Self {
            resources,
            light,
            edits,
        }
    }

    /// The contents of a stored chunk, which has these `nodes`.
    pub fn of(world: &impl WorldStore, chunk: ChunkCoordinates, nodes: Vec<Node>) -> Self {
        let resources = nodes.into_iter().map(|node| (node.resource, node.amount));
        Self::new(
            resources.collect(),
            world.light(chunk),
            world.chunk_edits(chunk),
        )
    }

    /// The whole of `chunk`.
    pub fn into_data(self, chunk: ChunkCoordinates, terrain: Arc<Terrain>) -> ChunkData {
        let row = |(y, data): (i32, ByteBuf)| SectionRow {
            section: SectionCoordinates::new(chunk, y),
            data: data.into_vec(),
        };
        let [light, edits] =
            [self.light, self.edits].map(|rows| rows.into_iter().map(row).collect());
        ChunkData {
            terrain,
            resources: self.resources,
            light,
            edits,
        }
    }
}
