//! Builds a view from rows: first how tall each column has to be, then what is in it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use hexfall_hex::{CHUNK_CELLS, CHUNK_SIZE, CellIndex, ChunkCoordinates};
use hexfall_light::{
    ChunkLightMap, SECTION_SIZE, SectionCoordinates, VoxelIndex, VoxelLight, set_bits,
};
use hexfall_terrain::limits::SHAPE_DEPTH;

use super::{ChunkView, Column, Kept};
use crate::layers::{Canvas, Fill, Layers, TerrainColumn};
use crate::relief::Relief;
use crate::shape::Stroke;
use crate::store::KEYED_SECTIONS;
use crate::world::decode_edits;
use crate::{AIR, BlockId, Catalog, SectionEdits, World, WorldError, WorldStore};

/// Light by the height of its section, for every section that is not all rock or all sky.
type LightMaps = BTreeMap<i32, ChunkLightMap>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Depth {
    Whole,
    Shallow,
}

/// A voxel that is not the terrain's. Each beats those before it.
struct Override {
    cell: CellIndex,
    y: i32,
    /// `None` leaves the block as it is.
    block: Option<BlockId>,
    origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Shape,
    Edit,
    Flow,
}

/// A view works out the fills for itself, so here they only hide what lies under them.
struct Overrides {
    water: BlockId,
    voxels: Vec<Override>,
}

pub(super) fn decode(
    catalog: &Arc<Catalog>,
    store: &dyn WorldStore,
    chunk: ChunkCoordinates,
    depth: Depth,
) -> Result<ChunkView, WorldError> {
    let mut world = World::new(catalog, store);
    world.check_inside(chunk)?;
    let relief = world
        .relief(chunk)?
        .ok_or(WorldError::NotGenerated(chunk))?;
    let rows = store.chunk_edits(chunk).into_iter();
    let edits = rows
        .filter(|row| KEYED_SECTIONS.contains(&row.section.y))
        .map(|row| Ok((row.section, decode_edits(row.section, &row.data)?)))
        .collect::<Result<Vec<_>, WorldError>>()?;
    let layers = Layers {
        heights: i32::MIN..i32::MAX,
        relief: &relief,
        shapes: &world.shapes(chunk),
        edits: &Vec::from_iter(edits.iter().map(|(section, edits)| (*section, edits))),
    };
    let mut overrides = Overrides {
        water: catalog.water(),
        voxels: Vec::new(),
    };
    layers.paint(&mut overrides);
    let light = light_maps(&mut world, chunk, &relief)?;

    let mut view = ChunkView {
        coordinates: chunk,
        catalog: Arc::clone(catalog),
        columns: lay_out_columns(kept_heights(&relief, &overrides.voxels, &light, depth)),
        voxels: Vec::new(),
        highest_top: i32::MIN,
        terrain: Arc::clone(&relief.terrain),
    };
    fill_columns(&mut view, &relief, &light);
    for Override {
        cell,
        y,
        block,
        origin,
    } in overrides.voxels
    {
        if let Some(place) = view.column(cell).place(y) {
            let kept = &mut view.voxels[place];
            kept.block = block.unwrap_or(kept.block);
            kept.is_flooded |= origin == Origin::Flow;
        }
    }
    find_tops(&mut view);
    Ok(view)
}

impl Overrides {
    fn add(
        &mut self,
        section: SectionCoordinates,
        index: VoxelIndex,
        block: Option<BlockId>,
        origin: Origin,
    ) {
        let (cell, y) = (index.cell(), section.voxel_at(index).y);
        self.voxels.push(Override {
            cell,
            y,
            block,
            origin,
        });
    }
}

impl Canvas for Overrides {
    fn cover(&mut self, _: Fill) {
        self.voxels.clear();
    }

    fn fill(&mut self, _: Fill, relief: &Relief) {
        self.voxels.retain(|&Override { cell, y, .. }| {
            y >= relief.terrain.elevation[cell.get()].into()
                || TerrainColumn::new(&relief.terrain, cell).is_in_cave(y)
        });
    }

    fn stroke(&mut self, stroke: Stroke) {
        let (y, block, origin) = (stroke.y, Some(stroke.block), Origin::Shape);
        (self.voxels).extend(stroke.cells().map(|cell| Override {
            cell,
            y,
            block,
            origin,
        }));
    }

    fn edits(&mut self, section: SectionCoordinates, edits: &SectionEdits) {
        edits
            .iter()
            .for_each(|(index, block)| self.add(section, index, Some(block), Origin::Edit));
    }

    fn flows(&mut self, section: SectionCoordinates, edits: &SectionEdits) {
        for (index, flow) in edits.flows() {
            self.add(
                section,
                index,
                (!flow.is_shared).then_some(self.water),
                Origin::Flow,
            );
        }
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

fn kept_heights(
    relief: &Relief,
    overrides: &[Override],
    light: &LightMaps,
    depth: Depth,
) -> Vec<Range<i32>> {
    let terrain = |cell| TerrainColumn::new(&relief.terrain, cell);
    let surface = |cell| terrain(cell).surface();
    let mut heights = Vec::from_iter(CellIndex::all().map(|cell| surface(cell) - 1..surface(cell)));
    let mut keep = |cell: CellIndex, y: i32| {
        let kept = &mut heights[cell.get()];
        *kept = kept.start.min(y)..kept.end.max(y + 1);
    };
    let is_wanted = |cell: CellIndex, y: i32| {
        depth == Depth::Whole || y >= i32::from(relief.terrain.elevation[cell.get()]) - SHAPE_DEPTH
    };
    for &Override {
        cell, y, origin, ..
    } in overrides
    {
        if origin == Origin::Edit || is_wanted(cell, y) {
            keep(cell, y);
        }
    }

    let layers = || {
        let sections = light.iter();
        sections.flat_map(|(&y, map)| (0..SECTION_SIZE).map(move |up| (y * SECTION_SIZE + up, map)))
    };
    // A first voxel that is merely dark ground, or merely sunlit air, needs no keeping.
    let other_than = |light| move |map: &ChunkLightMap, y| map.layer_other_than(y, light);
    find_first(layers().rev(), other_than(VoxelLight::SKY), |cell, y| {
        keep(cell, y.max(surface(cell) - 1));
    });
    find_first(layers(), other_than(VoxelLight::DARK), |cell, y| {
        if is_wanted(cell, y) {
            keep(cell, y.min(surface(cell) - 1));
        }
    });
    match depth {
        Depth::Shallow => find_first(layers(), ChunkLightMap::layer_in_daylight, |cell, y| {
            keep(cell, y.min(surface(cell) - 1));
        }),
        Depth::Whole => {
            let caves = relief
                .terrain
                .underground
                .iter()
                .filter(|(_, run)| run.is_hollow());
            caves.for_each(|(cell, run)| keep(cell, run.bottom.into()));
        }
    }
    heights
}

fn lay_out_columns(heights: Vec<Range<i32>>) -> Box<[Column; CHUNK_CELLS]> {
    let mut end = 0;
    Box::new(std::array::from_fn(|cell| {
        let (kept, start) = (&heights[cell], end);
        end += kept.len() as u32;
        Column {
            bottom: kept.start,
            length: kept.len() as u32,
            start,
            top: kept.end,
        }
    }))
}

/// Reports, for each column, the first of `layers` in which it is among the `wanted`.
fn find_first<'a>(
    layers: impl Iterator<Item = (i32, &'a ChunkLightMap)>,
    wanted: impl Fn(&ChunkLightMap, usize) -> [u32; CHUNK_SIZE as usize],
    mut report: impl FnMut(CellIndex, i32),
) {
    let mut unreported = [u32::MAX; CHUNK_SIZE as usize];
    for (y, map) in layers {
        let wanted = wanted(map, y.rem_euclid(SECTION_SIZE) as usize);
        for (row, cols) in unreported.iter_mut().enumerate() {
            let found = *cols & wanted[row];
            *cols ^= found;
            set_bits(found).for_each(|col| report(CellIndex::from_row_col(row, col), y));
        }
    }
}

fn fill_columns(view: &mut ChunkView, relief: &Relief, light: &LightMaps) {
    let lengths = view.columns.iter().map(|column| column.length as usize);
    view.voxels.reserve_exact(lengths.sum());
    for (cell, column) in CellIndex::all().zip(view.columns.iter()) {
        let (terrain, mut heights) = (TerrainColumn::new(&relief.terrain, cell), column.heights());
        while !heights.is_empty() {
            let section = heights.start.div_euclid(SECTION_SIZE);
            let (map, end) = (
                light.get(&section),
                heights.end.min((section + 1) * SECTION_SIZE),
            );
            view.voxels.extend((heights.start..end).map(|y| {
                let block = terrain.block(&view.catalog, y);
                let stored = map.map(|map| map.get(VoxelIndex::from_cell(cell, y)));
                Kept {
                    block,
                    light: stored.unwrap_or_else(|| relief.unstored_light(section)),
                    is_flooded: block == view.catalog.water(),
                }
            }));
            heights.start = end;
        }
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
