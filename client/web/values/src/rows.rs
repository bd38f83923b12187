//! The columns that the browser uses, as the TypeScript SDK names them.

use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates, WorldSize};
use hexfall_play::{ChunkData, LoadedWorld};
use hexfall_sim::{self as sim, Command, Pose};
use hexfall_world::{
    BiomeRow, BlockRow, Catalog, CatalogRows, Resource, ResourceRow, RulesRow, SectionRow,
};
use hexfall_worldgen::{Terrain, Underground};
use serde::{Deserialize, Serialize};

use crate::convert::Result;

/// A row of `world_gen_params`.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Params {
    id: u32,
    width_chunks: u32,
    height_chunks: u32,
    sea_level: i16,
    block_definitions: Vec<BlockRow>,
    biome_definitions: Vec<BiomeRow>,
    resource_definitions: Vec<ResourceRow>,
    rules: RulesRow,
}

impl Params {
    pub fn new(id: u32, size: WorldSize, rows: CatalogRows) -> Self {
        Self {
            id,
            width_chunks: size.width(),
            height_chunks: size.height(),
            sea_level: rows.sea_level,
            block_definitions: rows.blocks,
            biome_definitions: rows.biomes,
            resource_definitions: rows.resources,
            rules: rows.rules,
        }
    }

    /// The world that it describes, with no chunks.
    pub fn open(self) -> Result<LoadedWorld> {
        let catalog = Catalog::new(CatalogRows {
            sea_level: self.sea_level,
            blocks: self.block_definitions,
            biomes: self.biome_definitions,
            resources: self.resource_definitions,
            rules: self.rules,
        })?;
        let size = WorldSize::new(self.width_chunks, self.height_chunks)?;
        Ok(LoadedWorld::new(Arc::new(catalog), self.id, size))
    }
}

/// The rows that a near chunk has beside its terrain, by table.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ChunkRows {
    world_underground: Vec<Bytes>,
    resource_node: Vec<Node>,
    section_light: Vec<Section>,
    section_edit: Vec<Section>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Node {
    id: u64,
    hex_x: i32,
    y: i32,
    hex_z: i32,
    resource_def_id: u16,
    facing: u8,
    current_amount: u32,
    is_depleted: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Section {
    section_y: i32,
    #[serde(with = "serde_bytes")]
    data: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
struct Bytes {
    #[serde(with = "serde_bytes")]
    data: Vec<u8>,
}

impl ChunkRows {
    pub fn into_data(
        mut self,
        chunk: ChunkCoordinates,
        mut terrain: Arc<Terrain>,
    ) -> Result<ChunkData> {
        let underground = self
            .world_underground
            .first()
            .map(|row| Underground::from_bytes(&row.data));
        let underground = underground.transpose()?.unwrap_or_default();
        if terrain.underground != underground {
            Arc::make_mut(&mut terrain).underground = underground;
        }
        let section = |Section { section_y, data }| (section_y, data);
        let node = |node: Node| {
            let resource = Resource {
                id: node.id,
                origin: VoxelCoordinates::new(node.hex_x, node.y, node.hex_z),
                resource_def_id: node.resource_def_id,
                facing: node.facing,
                standing: !node.is_depleted,
            };
            (resource, node.current_amount)
        };
        self.resource_node.sort_by_key(|node| node.id);
        Ok(ChunkData {
            terrain,
            resources: self.resource_node.into_iter().map(node).collect(),
            light: SectionRow::join(chunk, self.section_light.into_iter().map(section)),
            edits: SectionRow::join(chunk, self.section_edit.into_iter().map(section)),
        })
    }
}

impl From<ChunkData> for ChunkRows {
    fn from(chunk: ChunkData) -> Self {
        let section = |SectionRow { section, data }| Section {
            section_y: section.y,
            data,
        };
        let node = |(resource, current_amount): (Resource, u32)| Node {
            id: resource.id,
            hex_x: resource.origin.x,
            y: resource.origin.y,
            hex_z: resource.origin.z,
            resource_def_id: resource.resource_def_id,
            facing: resource.facing,
            current_amount,
            is_depleted: !resource.standing,
        };
        Self {
            world_underground: vec![Bytes {
                data: chunk.terrain.underground.to_bytes(),
            }],
            resource_node: chunk.resources.into_iter().map(node).collect(),
            section_light: chunk.light.into_iter().map(section).collect(),
            section_edit: chunk.edits.into_iter().map(section).collect(),
        }
    }
}

/// A call of a player's reducer. The arguments are in the reducer's order.
#[derive(Serialize, Deserialize)]
#[serde(tag = "reducer", content = "args")]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Call {
    Join {
        name: String,
    },
    EnterDimension {
        dimension: u32,
    },
    ReturnToStart {},
    MoveTo(VoxelCoordinates),
    SetPose {
        offset_x: f32,
        offset_z: f32,
        yaw: f32,
        pitch: f32,
    },
    HarvestResource {
        resource_id: u64,
        amount: u32,
    },
    Dig(VoxelCoordinates),
    PlaceBlock {
        x: i32,
        y: i32,
        z: i32,
        block: String,
    },
    Craft {
        item: String,
    },
    StartWork {
        target: Target,
    },
    UseTarget {
        target: Target,
    },
    SayInChat {
        text: String,
    },
}

/// A [`sim::Target`].
#[derive(Serialize, Deserialize)]
#[serde(tag = "tag", content = "value")]
pub enum Target {
    Block(VoxelCoordinates),
    Node(u64),
    Entity(u64),
}

impl From<Target> for sim::Target {
    fn from(target: Target) -> Self {
        match target {
            Target::Block(at) => Self::Block(at),
            Target::Node(id) => Self::Node(id),
            Target::Entity(id) => Self::Entity(id),
        }
    }
}

impl From<sim::Target> for Target {
    fn from(target: sim::Target) -> Self {
        match target {
            sim::Target::Block(at) => Self::Block(at),
            sim::Target::Node(id) => Self::Node(id),
            sim::Target::Entity(id) => Self::Entity(id),
        }
    }
}

impl From<Call> for Command {
    fn from(call: Call) -> Self {
        match call {
            Call::Join { name } => Self::Join(name),
            Call::EnterDimension { dimension } => Self::EnterDimension(dimension),
            Call::ReturnToStart {} => Self::ReturnToStart,
            Call::MoveTo(to) => Self::Move(to),
            Call::SetPose {
                offset_x,
                offset_z,
                yaw,
                pitch,
            } => Self::SetPose(Pose {
                offset_x,
                offset_z,
                yaw,
                pitch,
            }),
            Call::HarvestResource {
                resource_id,
                amount,
            } => Self::Harvest {
                resource_id,
                amount,
            },
            Call::Dig(at) => Self::Dig(at),
            Call::PlaceBlock { x, y, z, block } => Self::Place {
                at: VoxelCoordinates::new(x, y, z),
                block,
            },
            Call::Craft { item } => Self::Craft(item),
            Call::StartWork { target } => Self::StartWork(target.into()),
            Call::UseTarget { target } => Self::Use(target.into()),
            Call::SayInChat { text } => Self::Say(text),
        }
    }
}

impl Call {
    /// The call for a step or a pose, which are all that a prediction asks for.
    pub fn moving(command: Command) -> Option<Self> {
        match command {
            Command::Move(to) => Some(Self::MoveTo(to)),
            Command::SetPose(Pose {
                offset_x,
                offset_z,
                yaw,
                pitch,
            }) => Some(Self::SetPose {
                offset_x,
                offset_z,
                yaw,
                pitch,
            }),
            _ => None,
        }
    }
}
