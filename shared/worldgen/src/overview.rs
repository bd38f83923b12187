//! A coarse picture of the land, straight from the plan. No chunk is made for it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, OffsetCoordinates, VoxelCoordinates};
use hexfall_terrain::{Building, Overview, Sample, Sight};

use crate::detail::{self, centre};
use crate::earthworks::Purpose;
use crate::math::{Point, ROW_SPACING};
use crate::recipe::Recipe;
use crate::resources::Placer;
use crate::tile::{PlanTile, Segment, Tiling};
use crate::tunnel::PassageKind;

/// Rivers and roads are left out where samples are farther apart than this. They would be far too wide.
const WIDEST_STEP_WITH_LINES: i32 = 8;

/// Makes an overview from the tiles that `tile_of` gives by their numbers.
pub(crate) fn survey<E, T: AsRef<PlanTile>>(
    recipe: &Recipe,
    placer: &Placer,
    (corner, step): (OffsetCoordinates, i32),
    mut tile_of: impl FnMut(u32) -> Result<T, E>,
) -> Result<Overview, E> {
    let (side, size) = (Overview::SQUARES + 1, recipe.size());
    let mut overview = Overview {
        corner,
        step,
        samples: vec![Sample::default(); side.pow(2) as usize],
        buildings: Vec::new(),
        sights: Vec::new(),
    };
    let mut by_tile = BTreeMap::<_, Vec<_>>::new();
    for place in 0..side.pow(2) {
        let cell = size.nearest_cell(overview.cell(place % side, place / side));
        let number = Tiling::new(recipe.lattice).number(ChunkCoordinates::from_offset(cell, 0));
        by_tile
            .entry(number)
            .or_default()
            .push((place as usize, cell));
    }
    let mut tiles = Vec::new();
    for (number, cells) in by_tile {
        let tile = tile_of(number)?;
        for (place, at) in cells {
            let cell = detail::lone_cell(recipe, tile.as_ref(), number, at);
            overview.samples[place] = Sample {
                elevation: cell.elevation,
                water_level: cell.surface(),
                biome_id: cell.biome_id,
                paving: None,
                tree: placer.likely_tree(at.to_hex(), cell),
            };
        }
        tiles.push(tile);
    }
    for tile in tiles {
        add_earthworks(
            &mut overview,
            tile.as_ref(),
            recipe.definition().land().sea_level,
        );
        add_sights(&mut overview, tile.as_ref(), recipe);
    }
    for place in recipe.definition().places() {
        let cell = recipe
            .lattice
            .keep_inside(recipe.lattice.across(place.at))
            .to_hex();
        overview
            .sights
            .push((cell, Sight::Place(place.name.clone())));
    }
    let sights = BTreeSet::from_iter(std::mem::take(&mut overview.sights)).into_iter();
    overview.sights = sights.filter(|sight| holds(&overview, sight.0)).collect();
    overview.buildings.sort_by_key(|building| building.origin);
    overview.buildings.dedup();
    Ok(overview)
}

fn add_earthworks(overview: &mut Overview, tile: &PlanTile, sea_level: i16) {
    let least_reach = overview.step as f32 * 0.55;
    if overview.step <= WIDEST_STEP_WITH_LINES {
        for segment in tile.segments.iter().filter(|segment| !segment.is_mouth) {
            add_river(
                overview,
                segment,
                segment.radius.max(least_reach),
                sea_level,
            );
        }
        for station in &tile.earthworks.stations {
            change_round(
                overview,
                Point::from_hex(station.cell),
                least_reach,
                |sample, _| {
                    (sample.paving, sample.tree) = (Some(station.paving.block), None);
                },
            );
        }
    }
    for pad in &tile.earthworks.pads {
        let (middle, height) = (Point::from_hex(pad.centre), sea_level + pad.height);
        change_round(
            overview,
            middle,
            f32::from(pad.clear).sqrt(),
            |sample, _| {
                sample.tree = None;
            },
        );
        change_round(overview, middle, pad.radius(), |sample, _| {
            (sample.elevation, sample.water_level, sample.tree) = (height, height, None);
            if let Purpose::Square { block } = pad.purpose {
                sample.paving = Some(block);
            }
        });
        if let (Purpose::Structure { id, facing }, true) =
            (pad.purpose, holds(overview, pad.centre))
        {
            overview.buildings.push(Building {
                origin: VoxelCoordinates::from_hex(pad.centre, height.into()),
                resource_def_id: id,
                facing,
            });
        }
    }
}

fn add_sights(overview: &mut Overview, tile: &PlanTile, recipe: &Recipe) {
    for pad in &tile.earthworks.pads {
        let mut kinds = recipe.definition().settlements().iter();
        let kind = kinds.find(|kind| pad.purpose == Purpose::Square { block: kind.block });
        overview
            .sights
            .extend(kind.map(|kind| (pad.centre, Sight::Place(kind.name.clone()))));
    }
    if overview.step <= WIDEST_STEP_WITH_LINES {
        let mouths = tile
            .passages
            .iter()
            .filter(|it| it.kind == PassageKind::Mouth);
        overview
            .sights
            .extend(mouths.map(|it| (it.to.point().to_hex(), Sight::CaveMouth)));
    }
}

fn add_river(overview: &mut Overview, segment: &Segment, reach: f32, sea_level: i16) {
    let (heading, level) = (segment.to - segment.from, sea_level + segment.level);
    let length = heading.dot(heading).max(f32::EPSILON);
    change_round(
        overview,
        segment.from,
        length.sqrt() + reach,
        |sample, from_start| {
            let aside = from_start - heading * (from_start.dot(heading) / length).clamp(0.0, 1.0);
            if aside.dot(aside) < reach * reach && sample.water_level == sample.elevation {
                (sample.elevation, sample.water_level, sample.tree) = (level - 2, level, None);
            }
        },
    );
}

/// Calls `change` with each sample within `reach` of `middle`, and the way from there to it.
fn change_round(
    overview: &mut Overview,
    middle: Point,
    reach: f32,
    mut change: impl FnMut(&mut Sample, Point),
) {
    let step = overview.step as f32;
    let span = |middle: f32, reach: f32, first: i32| -> RangeInclusive<i32> {
        let [from, to] =
            [middle - reach, middle + reach].map(|place| (place - first as f32) / step);
        (from.floor() as i32).max(0)..=(to.ceil() as i32).min(Overview::SQUARES)
    };
    for row in span(
        middle.z / ROW_SPACING,
        reach / ROW_SPACING,
        overview.corner.row,
    ) {
        for col in span(middle.x, reach, overview.corner.col) {
            let way = centre(overview.cell(col, row)) - middle;
            if way.dot(way) <= reach * reach {
                change(
                    &mut overview.samples[(row * (Overview::SQUARES + 1) + col) as usize],
                    way,
                );
            }
        }
    }
}

fn holds(overview: &Overview, cell: HexCoordinates) -> bool {
    let (cell, last) = (
        cell.to_offset(),
        overview.cell(Overview::SQUARES, Overview::SQUARES),
    );
    (overview.corner.row..last.row).contains(&cell.row)
        && (overview.corner.col..last.col).contains(&cell.col)
}
