//! Queries on the documented tables, for tools and for clients that have no session. Each list is one subscription.
//!
//! Equality on an indexed column is the only query that is cheap for a host to keep up.

use hexfall_hex::ChunkId;

/// A world's parameters, weather and kinds of entity.
pub fn world(dimension: u32) -> Vec<String> {
    vec![
        format!("SELECT * FROM world_gen_params WHERE id = {dimension}"),
        format!("SELECT * FROM weather WHERE dimension = {dimension}"),
        format!("SELECT * FROM world_entity_kind WHERE dimension = {dimension}"),
    ]
}

/// A chunk's terrain, caves, resources, light and edits.
pub fn land(chunk: ChunkId) -> Vec<String> {
    let tables = [
        "terrain_chunk",
        "chunk_light",
        "world_underground",
        "resource_node",
        "section_light",
        "section_edit",
    ];
    in_chunk(&tables, chunk)
}

/// The players in a chunk, whose rows bring a message for every step, and its entities.
pub(super) fn players(chunk: ChunkId) -> Vec<String> {
    in_chunk(&["player", "world_entity"], chunk)
}

fn in_chunk(tables: &[&str], chunk: ChunkId) -> Vec<String> {
    let query = |table| format!("SELECT * FROM {table} WHERE chunk_id = {chunk}");
    tables.iter().map(query).collect()
}
