//! Builds a view from rows: first how tall each column has to be, then what is in it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use hexfall_hex::{CHUNK_CELLS, CHUNK_SIZE, CellIndex, ChunkCoordinates};
use hexfall_light::{
    ChunkLightMap, SECTION_SIZE, SectionCoordinates, VoxelIndex, VoxelLight, set_bits,
};

use super::{ChunkView, Column};
use crate::layers::{Canvas, Fill, Layers, TerrainColumn};
use crate::relief::Relief;
use crate::shape::Stroke;
use crate::store::KEYED_SECTIONS;
use crate::world::decode_edits;
use crate::{AIR, BlockId, Catalog, SectionEdits, World, WorldError, WorldStore};

/// A voxel that is not the terrain's. Each beats those before it.
type Override = (CellIndex, i32, BlockId);

/// Light by the height of its section, for every section that is not all rock or all sky.
type LightMaps = BTreeMap<i32, ChunkLightMap>;

pub(super) fn decode(
    catalog: &Arc<Catalog>,
    store: &dyn WorldStore,
    chunk: ChunkCoordinates,
) -> Result<ChunkView, WorldError> {
    let mut world = World::new(catalog, store);
    world.check_inside(chunk)?;
    let relief = world
        .relief(chunk)?
        .ok_or(WorldError::NotGenerated(chunk))?;
    let overrides = overrides(&mut world, store, chunk, &relief)?;
    let light = light_maps(&mut world, chunk, &relief)?;

    let mut view = ChunkView {
        coordinates: chunk,
        catalog: Arc::clone(catalog),
        columns: lay_out_columns(&relief, &overrides, &light),
        voxels: Vec::new(),
        highest_top: i32::MIN,
        terrain: Arc::clone(&relief.terrain),
    };
    fill_columns(&mut view, &relief, &light);
    for (cell, y, block) in overrides {
        if let Some(place) = view.column(cell).place(y) {
            view.voxels[place].0 = block;
        }
    }
    find_tops(&mut view);
    Ok(view)
}

fn overrides(
    world: &mut World,
    store: &dyn WorldStore,
    chunk: ChunkCoordinates,
    relief: &Relief,
) -> Result<Vec<Override>, WorldError> {
    let rows = store.chunk_edits(chunk).into_iter();
    let edits = rows
        .filter(|row| KEYED_SECTIONS.contains(&row.section.y))
        .map(|row| Ok((row.section, decode_edits(row.section, &row.data)?)))
        .collect::<Result<Vec<_>, WorldError>>()?;
    let layers = Layers {
        heights: i32::MIN..i32::MAX,
        relief,
        shapes: &world.shapes(chunk),
        edits: &Vec::from_iter(edits.iter().map(|(section, edits)| (*section, edits))),
    };
    let mut overrides = Vec::new();
    layers.paint(&mut overrides);
    Ok(overrides)
}

/// A view works out the fills for itself, so here they only hide what lies under them.
impl Canvas for Vec<Override> {
    fn cover(&mut self, _: Fill) {
        self.clear();
    }

    fn fill(&mut self, _: Fill, tops: &[i16]) {
        self.retain(|&(cell, y, _)| y >= tops[cell.get()].into());
    }

    fn stroke(&mut self, stroke: Stroke) {
        self.extend(stroke.cells().map(|cell| (cell, stroke.y, stroke.block)));
    }

    fn edits(&mut self, section: SectionCoordinates, edits: &SectionEdits) {
        let place =
            |(index, block): (VoxelIndex, _)| (index.cell(), section.voxel_at(index).y, block);
        self.extend(edits.iter().map(place));
    }
}

fn light_maps(
    world: &mut World,
    chunk: ChunkCoordinates,
    relief: &Relief,
) -> Result<LightMaps, WorldError> {
    let stored = world.light_rows(chunk).range(KEYED_SECTIONS);
    let mut heights: Vec<_> = stored.map(|(&y, _)| y).collect();
    heights.extend(relief.lowest_section()..relief.sky_section());
    heights.sort_unstable();
    heights.dedup();
    let load = |y| {
        Ok((
            y,
            world.stored_light(SectionCoordinates::new(chunk, y), relief)?,
        ))
    };
    heights.into_iter().map(load).collect()
}

fn lay_out_columns(
    relief: &Relief,
    overrides: &[Override],
    light: &LightMaps,
) -> Box<[Column; CHUNK_CELLS]> {
    let terrain = |cell| TerrainColumn::new(&relief.terrain, cell);
    let surfaces = CellIndex::all().map(|cell| terrain(cell).surface());
    let mut heights: Vec<Range<i32>> = surfaces.map(|surface| surface - 1..surface).collect();
    let mut keep = |cell: CellIndex, y: i32| {
        let kept = &mut heights[cell.get()];
        *kept = kept.start.min(y)..kept.end.max(y + 1);
    };
    overrides.iter().for_each(|&(cell, y, _)| keep(cell, y));

    let layers = || {
        let sections = light.iter();
        sections.flat_map(|(&y, map)| (0..SECTION_SIZE).map(move |up| (y * SECTION_SIZE + up, map)))
    };
    // A first voxel that is merely dark ground, or merely sunlit air, needs no keeping.
    find_first_other_than(VoxelLight::SKY, layers().rev(), |cell, y| {
        keep(cell, y.max(terrain(cell).surface() - 1));
    });
    find_first_other_than(VoxelLight::DARK, layers(), |cell, y| {
        keep(cell, y.min(terrain(cell).surface() - 1));
    });

    let mut end = 0;
    Box::new(std::array::from_fn(|cell| {
        let (kept, start) = (&heights[cell], end);
        end += kept.len() as u32;
        Column {
            terrain: terrain(CellIndex::new(cell).unwrap_or_default()),
            bottom: kept.start,
            length: kept.len() as u32,
            start,
            top: kept.end,
        }
    }))
}

/// Reports, for each column, the first of `layers` in which it does not hold `light`.
fn find_first_other_than<'a>(
    light: VoxelLight,
    layers: impl Iterator<Item = (i32, &'a ChunkLightMap)>,
    mut report: impl FnMut(CellIndex, i32),
) {
    let mut unreported = [u32::MAX; CHUNK_SIZE as usize];
    for (y, map) in layers {
        let layer = y.rem_euclid(SECTION_SIZE) as usize;
        for (row, cols) in unreported.iter_mut().enumerate().filter(|row| *row.1 != 0) {
            let found = *cols & map.row_other_than(layer, row, light);
            *cols ^= found;
            set_bits(found).for_each(|col| report(CellIndex::from_row_col(row, col), y));
        }
    }
}

fn fill_columns(view: &mut ChunkView, relief: &Relief, light: &LightMaps) {
    let lengths = view.columns.iter().map(|column| column.length as usize);
    view.voxels.reserve_exact(lengths.sum());
    for (cell, column) in CellIndex::all().zip(view.columns.iter()) {
        view.voxels.extend(column.heights().map(|y| {
            let section = y.div_euclid(SECTION_SIZE);
            let light = match light.get(&section) {
                Some(map) => map.get(VoxelIndex::from_cell(cell, y)),
                None => relief.unstored_light(section),
            };
            (column.terrain.block(&view.catalog, y), light)
        }));
    }
}

fn find_tops(view: &mut ChunkView) {
    for cell in CellIndex::all() {
        let kept = view.detailed_heights(cell);
        let highest = kept.clone().rfind(|&y| view.block(cell, y) != AIR);
        let top = highest.map_or(kept.start, |y| y + 1);
        view.columns[cell.get()].top = top;
        view.highest_top = view.highest_top.max(top);
    }
}
