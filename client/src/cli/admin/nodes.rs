//! The nodes near a place.

use anyhow::Context;
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use spacetimedb_sdk::Table;

use super::Position;
use crate::bindings::{ResourceNode, ResourceNodeTableAccess, WorldGenParamsTableAccess};
use crate::net::{Connection, NetError};

/// A line for each node whose origin is within `radius` of `place`.
pub(super) fn lines(
    connection: &mut Connection,
    place: &Position,
    radius: u32,
) -> anyhow::Result<Vec<String>> {
    let (centre, dimension) = (
        VoxelCoordinates::new(place.x, place.y, place.z),
        place.dimension,
    );
    let chunk = ChunkCoordinates::from_hex(centre.to_hex(), dimension);
    chunk
        .to_index()
        .with_context(|| format!("{centre} of dimension {dimension} is outside every world"))?;
    let ids = chunk.within(1).filter_map(ChunkCoordinates::to_index);
    let queries =
        ids.map(|id| format!("SELECT * FROM resource_node WHERE chunk_id = {}", id.get()));
    connection.subscribe(queries.chain([format!(
        "SELECT * FROM world_gen_params WHERE id = {dimension}"
    )]))?;
    let db = connection.db();
    let params = db.world_gen_params().id().find(&dimension);
    let kinds = params
        .ok_or(NetError::NoWorld(dimension))?
        .resource_definitions;

    let origin = |node: &ResourceNode| VoxelCoordinates::new(node.hex_x, node.y, node.hex_z);
    let mut nodes = Vec::from_iter(db.resource_node().iter());
    nodes.retain(|node| origin(node).distance_to(centre) <= radius);
    nodes.sort_by_key(|node| (origin(node).distance_to(centre), node.id));
    if nodes.is_empty() {
        return Ok(vec![format!("No node is within {radius} of {centre}.")]);
    }
    let line = |node: &ResourceNode| {
        let kind = kinds.iter().find(|kind| kind.id == node.resource_def_id);
        let state = if node.is_depleted { ", depleted" } else { "" };
        format!(
            "{}  {} at {}{state}",
            node.id,
            kind.map_or("", |kind| &kind.name),
            origin(node)
        )
    };
    Ok(nodes.iter().map(line).collect())
}
