//! How one chunk's rows differ from the chunk that the generator makes.

use std::collections::BTreeMap;

use hexfall_hex::{CellIndex, ChunkCoordinates};
use hexfall_sim::FIRST_SPAWNED_ID;
use hexfall_world::sky_section;
use hexfall_worldgen::{Chunk, PlacedResource};

use crate::bindings::ResourceNode;
use crate::net::ChunkRows;

pub fn terrain_fault(
    stored: &ChunkRows,
    at: ChunkCoordinates,
    fresh: &Chunk,
    seed: u64,
) -> Option<String> {
    let (Some(row), Ok(Some(terrain))) = (&stored.terrain, stored.whole_terrain()) else {
        return Some("it has rows, but no terrain".to_owned());
    };
    if terrain.underground != fresh.terrain.underground {
        return Some("its caves or ore differ".to_owned());
    }
    if terrain != *fresh.terrain {
        let differs = |&cell: &CellIndex| terrain.cell(cell) != fresh.terrain.cell(cell);
        let cell = terrain
            .is_complete()
            .then(|| CellIndex::all().find(differs));
        return Some(match cell.flatten() {
            Some(cell) => format!("cell {} differs", at.hex_at(cell)),
            None => "its terrain is damaged".to_owned(),
        });
    }
    let heading_holds = ChunkCoordinates::new(row.chunk_x, row.chunk_z, row.dimension) == at
        && row.is_generated
        && row.generation_seed == seed
        && row.biome_distribution == terrain.biome_distribution();
    (!heading_holds).then(|| "its coordinates, seed or biome_distribution are wrong".to_owned())
}

/// No generator knows of the nodes that a game has spawned, or of those that it `has_removed`.
pub fn resource_faults(
    stored: &ChunkRows,
    at: ChunkCoordinates,
    fresh: &Chunk,
    has_removed: impl Fn(&u64) -> bool,
) -> Vec<String> {
    let with_id = |placed: &PlacedResource| {
        Some((
            at.to_index()?.to_cell_id(placed.origin.cell_index()),
            *placed,
        ))
    };
    let mut expected: BTreeMap<_, _> = fresh.resources.iter().filter_map(with_id).collect();
    expected.retain(|id, _| !has_removed(id));
    let mut faults = Vec::new();
    for (id, node) in stored.resources.range(..FIRST_SPAWNED_ID) {
        let fault = match expected.remove(id) {
            Some(placed) => node_fault(node, &placed),
            None => Some("is not in the generated world"),
        };
        faults.extend(fault.map(|fault| format!("node {id} {fault}")));
    }
    faults.extend(expected.keys().map(|id| format!("node {id} is missing")));
    faults
}

fn node_fault(node: &ResourceNode, placed: &PlacedResource) -> Option<&'static str> {
    let is_empty = node.current_amount == 0 && node.max_amount > 0;
    if (node.hex_x, node.y, node.hex_z, node.facing)
        != (placed.origin.x, placed.y, placed.origin.z, placed.facing)
    {
        Some("has moved or turned")
    } else if (node.resource_def_id, node.clump_id) != (placed.resource_def_id, placed.clump_id) {
        Some("is of another kind")
    } else if node.max_amount != placed.amount || node.current_amount > node.max_amount {
        Some("holds an impossible amount")
    } else if node.is_depleted != is_empty {
        Some("has an is_depleted that does not match its amount")
    } else {
        None
    }
}

/// Clients take `sky_section` on trust, so it is part of the light.
pub fn sky_fault(stored: &ChunkRows, fresh: &Chunk) -> Option<String> {
    let expected = sky_section(&fresh.terrain);
    match stored.chunk_light.as_ref().map(|row| row.sky_section) {
        None => Some("it has no row in chunk_light".to_owned()),
        Some(found) => {
            (found != expected).then(|| format!("sky_section is {found}, not {expected}"))
        }
    }
}
