//! One cell, from its own position alone.

use hexfall_hex::OffsetCoordinates;

use super::mix::Mix;
use super::reading::{PlacedTile, Reading};
use super::rivers::RiverCell;
use super::window::centre;
use super::{terraces, zones};
use crate::cell::{Cell, NO_WATER, WaterBodyType, ZoningType};
use crate::definition::limits::{MAX_ELEVATION, MIN_ELEVATION};
use crate::math::{Point, ROW_SPACING, lerp, smoothstep};
use crate::recipe::Recipe;
use crate::tile::{PlanNode, PlanTile, StartZone};

/// The strengths of the two octaves of grain.
const GRAIN: [f32; 2] = [0.85, 0.4];
/// How far a bank stands above its water.
const FREEBOARD: f32 = 0.6;
/// Keeps a height that should be whole from being rounded down by a rounding error.
const NUDGE: f32 = 1.0 / 64.0;
/// Grain above this is a dry tussock in a swamp.
const TUSSOCK: f32 = 0.36;
/// How much noise thickens or thins vegetation.
const VEGETATION_VARIETY: f32 = 0.45;
/// How much thicker vegetation is at the water's edge, and how many cells that lasts.
const WATERSIDE_GROWTH: (f32, f32) = (0.4, 12.0);

pub struct Shaper<'a> {
    recipe: &'a Recipe,
    tile: PlacedTile<'a>,
    start: StartZone,
    sea_level: i16,
}

/// A cell's water. Its level is measured from the sea.
struct Water {
    body: WaterBodyType,
    level: i16,
    depth: f32,
}

/// How near a cell is to a lake.
struct Lakeside<'a> {
    /// From -1 away from it, through 0 on its shore, to 1.
    wetness: f32,
    lake: &'a PlanNode,
}

impl<'a> Shaper<'a> {
    pub fn new(recipe: &'a Recipe, tile: &'a PlanTile, number: u32) -> Self {
        let sea_level = recipe.definition().land().sea_level;
        Self {
            recipe,
            tile: PlacedTile::new(recipe.lattice, tile, number),
            start: tile.start,
            sea_level,
        }
    }

    /// The cell before its bank is raised and its flow is set. Outside the world it is dry.
    pub fn column(&self, cell: OffsetCoordinates, river: &RiverCell) -> Cell {
        let size = self.recipe.size();
        if !(0..size.cols()).contains(&cell.col) || !(0..size.rows()).contains(&cell.row) {
            return Cell::dry(MAX_ELEVATION);
        }
        let point = centre(cell);
        let reading = self.tile.read(self.recipe.warp.to_plan(point));
        let grains = [0, 1].map(|octave| self.recipe.grain[octave].sample(point.to_position()));
        let grain = grains[0] * GRAIN[0] + grains[1] * GRAIN[1];
        let mix = Mix::new(self.recipe, reading, grains);
        let [to_sea, to_water] = self.distances(point, river);
        let zoning_type = zones::zoning(self.recipe, self.start, cell);

        let detail = grain * reading.linear(|node| node.roughness);
        let [height, original] = reading.heights().map(|height| height + detail);
        let is_sea = river.is_mouth || reading.linear(|node| node.sea.into()) > 0.0;
        let is_sea = is_sea && zoning_type != ZoningType::Start;
        let lakeside = Lakeside::new(reading);
        let water = match is_sea {
            true => Some(Water {
                body: WaterBodyType::Sea,
                level: 0,
                depth: -height,
            }),
            false => inland_water(&lakeside, river, height, grain),
        };
        let elevation = match &water {
            Some(water) => {
                self.elevation(f32::from(water.level) - (water.depth.max(1.0) + 0.5).floor())
            }
            None => self.elevation(self.dry_height(
                cell,
                terraces::apply(height, mix.terracing, to_water),
                &lakeside,
                river,
            )),
        };
        let original = terraces::apply(original, mix.terracing, to_sea).max(0.0);
        let steps = |is_on_it: bool, steps: f32| {
            if is_on_it {
                0
            } else {
                ((steps + 0.5) as i16).max(1)
            }
        };
        Cell {
            elevation,
            water_level: water
                .as_ref()
                .map_or(elevation, |water| self.elevation(water.level.into())),
            water_body_type: water
                .as_ref()
                .map_or(WaterBodyType::None, |water| water.body),
            flow_direction: None,
            biome_id: mix.ids[0],
            second_biome_id: mix.ids[1],
            biome_blend: mix.blend,
            vegetation_density: self.vegetation(
                point,
                &mix,
                if water.is_some() { 0.0 } else { to_water },
            ),
            zoning_type,
            original_elevation: if is_sea {
                elevation
            } else {
                self.elevation(original)
            },
            distance_to_water: steps(water.is_some(), to_water),
            distance_to_sea: steps(is_sea, to_sea),
        }
    }

    /// Distances are read with no warp, since the plan measured them to the warped shores.
    fn distances(&self, point: Point, river: &RiverCell) -> [f32; 2] {
        let reading = self.tile.read(point);
        let to_sea = reading
            .linear(|node| node.to_sea.into())
            .min(NO_WATER.into());
        let to_water = reading.linear(|node| node.to_water.into());
        [
            to_sea,
            to_water.min(river.gap / ROW_SPACING + 0.5).min(to_sea),
        ]
    }

    fn dry_height(
        &self,
        cell: OffsetCoordinates,
        height: f32,
        lakeside: &Lakeside,
        river: &RiverCell,
    ) -> f32 {
        if cell.to_hex().distance_to(self.start.centre) <= u32::from(self.start.radius) + 1 {
            return self.start.height.into();
        }
        let height = zones::level(self.start, centre(cell), height);
        lakeside.ease(river.ease(height, FREEBOARD)).max(0.0)
    }

    fn vegetation(&self, point: Point, mix: &Mix, to_water: f32) -> u8 {
        let variety = 1.0 + VEGETATION_VARIETY * self.recipe.vegetation.sample(point.to_position());
        let (growth, reach) = WATERSIDE_GROWTH;
        let watering = 1.0 + growth * (1.0 - smoothstep(0.0, reach, to_water));
        (mix.vegetation * variety * watering * f32::from(u8::MAX)) as u8
    }

    fn elevation(&self, height: f32) -> i16 {
        let above_lowest = height + NUDGE + f32::from(self.sea_level - MIN_ELEVATION);
        (above_lowest as i16).clamp(0, MAX_ELEVATION - MIN_ELEVATION) + MIN_ELEVATION
    }
}

/// A river sets the level wherever it runs, so no lake can stand in its way.
fn inland_water(lakeside: &Lakeside, river: &RiverCell, height: f32, grain: f32) -> Option<Water> {
    let Lakeside { wetness, lake } = *lakeside;
    let in_lake = wetness > 0.0
        && match river.water {
            Some(river) => river.level == lake.lake_level,
            None => !lake.is_swamp || grain < TUSSOCK,
        };
    if in_lake {
        let body = if lake.is_swamp {
            WaterBodyType::Swamp
        } else {
            WaterBodyType::Lake
        };
        let depth = (f32::from(lake.lake_level) - height).min(lake.lake_depth.into());
        return Some(Water {
            body,
            level: lake.lake_level,
            depth,
        });
    }
    river.water.map(|river| Water {
        body: WaterBodyType::River,
        level: river.level,
        depth: river.depth,
    })
}

impl<'a> Lakeside<'a> {
    fn new(reading: Reading<'a>) -> Self {
        let nodes = reading.corners().map(|(node, _)| node);
        let lake =
            nodes.into_iter().fold(
                nodes[0],
                |best, node| if node.lake > best.lake { node } else { best },
            );
        let wetness = match lake.lake > -i8::MAX {
            true => reading.linear(|node| node.lake.into()) / f32::from(i8::MAX),
            false => -1.0,
        };
        Self { wetness, lake }
    }

    /// Eases dry ground toward the lake's level.
    fn ease(&self, height: f32) -> f32 {
        let shore = f32::from(self.lake.lake_level) + FREEBOARD;
        lerp(height, shore, smoothstep(-1.0, 0.0, self.wetness))
    }
}
