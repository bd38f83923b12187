//! Changes a generated chunk to look, from above, as it does in a database.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hexfall_hex::{CellIndex, ChunkCoordinates};
use hexfall_world::{ChunkView, MemoryWorld, SectionEdits, WorldStore};
use hexfall_worldgen::definition::limits::MIN_ELEVATION;
use hexfall_worldgen::{
    Cell, Chunk, Definition, Filling, PlacedResource, Run, Terrain, Underground, WaterBodyType,
};

use super::Edits;

/// Gives `chunk` the resources that are standing, and the surface that digging, building and water
/// have left. Its edits are added to `all_edits`.
pub fn apply(
    world: &MemoryWorld,
    at: ChunkCoordinates,
    definition: &Definition,
    chunk: &mut Chunk,
    all_edits: &mut Edits,
) -> anyhow::Result<()> {
    let standing = world
        .resources(at)
        .into_iter()
        .filter(|resource| resource.standing);
    let standing = standing.filter_map(|resource| {
        let kind = definition.resource(resource.resource_def_id)?;
        let generated = chunk
            .resources
            .iter()
            .find(|placed| placed.origin == resource.origin.to_hex());
        let amount = generated
            .filter(|placed| placed.resource_def_id == kind.id)
            .map_or(kind.amount.max, |placed| placed.amount);
        Some(PlacedResource::new(
            kind,
            resource.origin,
            resource.facing,
            amount,
        ))
    });
    chunk.resources = standing.collect();

    // The heights that have changed in each column.
    let mut changed = BTreeMap::<CellIndex, BTreeSet<i32>>::new();
    let mut rows = world.chunk_edits(at);
    rows.sort_by_key(|row| row.section.y);
    for row in rows {
        let edits = SectionEdits::from_bytes(&row.data)?;
        all_edits.extend(
            edits
                .iter()
                .map(|(index, block)| (row.section.voxel_at(index), block)),
        );
        for index in edits
            .iter()
            .map(|edit| edit.0)
            .chain(edits.flows().map(|flow| flow.0))
        {
            changed
                .entry(index.cell())
                .or_default()
                .insert(row.section.voxel_at(index).y);
        }
    }
    if changed.is_empty() {
        return Ok(());
    }
    let (view, before) = (world.view(at)?, &chunk.terrain);
    let mut runs = Vec::from_iter(before.underground.iter());
    let terrain = Terrain::from_fn(|index| {
        let Some(heights) = changed.get(&index) else {
            return before.cell(index);
        };
        let cell = resurface(world, &view, index, heights);
        let top = cell.elevation - 1;
        runs.retain(|&(other, run)| other != index || run.top <= top);
        runs.push((
            index,
            Run::new(
                top..cell.elevation,
                Filling::Rock(view.block(index, top.into())),
            ),
        ));
        cell
    });
    chunk.terrain = Arc::new(Terrain {
        underground: Underground::new(runs),
        ..terrain
    });
    Ok(())
}

/// A cell whose ground ends at its highest solid block that is no resource's.
fn resurface(
    world: &MemoryWorld,
    view: &ChunkView,
    index: CellIndex,
    changed: &BTreeSet<i32>,
) -> Cell {
    let (catalog, cell) = (world.catalog(), view.terrain().cell(index));
    let candidates = changed.range(i32::from(cell.elevation)..).rev().copied();
    let mut candidates = candidates.chain((MIN_ELEVATION.into()..cell.elevation.into()).rev());
    let top = candidates.find(|&y| catalog.is_solid(view.block(index, y)));
    let elevation = top.map_or(MIN_ELEVATION, |y| y as i16 + 1);
    let depth = (elevation..i16::MAX)
        .take_while(|&y| view.is_flooded(index, y.into()))
        .count() as i16;
    let water_body_type = match (depth, cell.is_wet()) {
        (0, _) => WaterBodyType::None,
        (_, true) => cell.water_body_type,
        (_, false) => WaterBodyType::Lake,
    };
    Cell {
        elevation,
        water_level: elevation + depth,
        water_body_type,
        ..cell
    }
}
