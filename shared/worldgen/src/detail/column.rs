//! One cell, from its own position alone.

use hexfall_hex::OffsetCoordinates;

use super::earthworks::EarthworkCell;
use super::lakes::Lakeside;
use super::mix::Mix;
use super::reading::Squares;
use super::rivers::RiverCell;
use super::texture::Texture;
use super::window::centre;
use super::{terraces, zones};
use crate::definition::limits::{ELEVATION_SPAN, MAX_ELEVATION, MIN_ELEVATION};
use crate::math::{Bounded, Point, ROW_SPACING, smoothstep, whole};
use crate::recipe::Recipe;
use crate::tile::{PlanTile, StartZone};
use crate::{Cell, WaterBodyType, ZoningType};

/// The strengths of the two octaves of grain.
const GRAIN: [f32; 2] = [0.9, 0.35];
/// Keeps a height that should be whole from being rounded down by a rounding error.
const NUDGE: f32 = 1.0 / 64.0;
/// How much noise thickens or thins vegetation.
const VEGETATION_VARIETY: f32 = 0.45;
/// How much thicker vegetation is at the water's edge.
const WATERSIDE_GROWTH: f32 = 0.4;
/// How many cells from water that lasts.
const WATERSIDE_REACH: f32 = 12.0;

/// Works out cells that read the plan within one box.
pub struct Shaper<'a> {
    recipe: &'a Recipe,
    squares: Squares<'a>,
    start: StartZone,
    sea_level: i16,
}

/// A cell's water. Its level is measured from the sea.
#[derive(Clone, Copy)]
pub struct Water {
    pub body: WaterBodyType,
    pub level: i16,
    pub depth: f32,
}

impl<'a> Shaper<'a> {
    pub fn new(recipe: &'a Recipe, tile: &'a PlanTile, number: u32, bounds: [Point; 2]) -> Self {
        Self {
            recipe,
            squares: Squares::new(recipe.lattice, tile, number, bounds),
            start: tile.start,
            sea_level: recipe.definition().land().sea_level,
        }
    }

    /// The cell before its bank is raised and its flow is set. Outside the world it is dry.
    #[inline]
    pub fn column(
        &self,
        cell: OffsetCoordinates,
        texture: Texture,
        river: &RiverCell,
        work: &EarthworkCell,
    ) -> Cell {
        let size = self.recipe.size();
        if !(0..size.cols()).contains(&cell.col) || !(0..size.rows()).contains(&cell.row) {
            return Cell::dry(MAX_ELEVATION);
        }
        let point = centre(cell);
        let reading = self.squares.read(point + texture.warp);
        let [in_sea, in_lake, roughness] = reading.ground();
        let zoning_type = zones::zoning(self.recipe, self.start, cell);
        let is_sea = river.is_mouth || in_sea > 0.0;
        let is_sea = is_sea && zoning_type != ZoningType::Start && (river.is_mouth || !work.is_pad);

        let fine_grain = if is_sea {
            0.0
        } else {
            self.recipe.grain[1].sample(point.to_position())
        };
        let grain = texture.grain * GRAIN[0] + fine_grain * GRAIN[1];
        let detail = grain * roughness;
        let [height, original] = reading.heights();
        let (height, original) = (height + detail, original + detail);
        let mix = Mix::new(self.recipe, reading, [texture.grain, fine_grain]);

        let ground = if is_sea {
            self.wet(Water {
                body: WaterBodyType::Sea,
                level: 0,
                depth: -height,
            })
        } else {
            let [to_sea, to_water] = self.distances(cell, river);
            let lakeside = Lakeside::new(reading.lake(), in_lake);
            let ground = match lakeside.water(river, height, grain) {
                Some(water) => self.wet(water),
                None => self.dry(
                    cell,
                    terraces::apply(height, mix.terracing, to_water),
                    &lakeside,
                    river,
                    work,
                ),
            };
            let original = terraces::apply(original, mix.terracing, to_sea);
            let steps = |steps: f32| whole(steps + 0.5, 1, i16::MAX);
            Cell {
                original_elevation: self.elevation(original).max(self.sea_level),
                distance_to_water: if ground.is_wet() { 0 } else { steps(to_water) },
                distance_to_sea: steps(to_sea),
                ..ground
            }
        };
        Cell {
            biome_id: mix.ids[0],
            second_biome_id: mix.ids[1],
            biome_blend: mix.blend,
            vegetation_density: vegetation(texture, &mix, ground.distance_to_water),
            zoning_type,
            ..ground
        }
    }

    /// To the sea and to any water. They are read with no warp, since the plan measured them to
    /// the warped shores.
    fn distances(&self, cell: OffsetCoordinates, river: &RiverCell) -> [f32; 2] {
        let [to_sea, to_water] = self.squares.read(centre(cell)).distances();
        [to_sea, to_water.at_most(river.gap / ROW_SPACING + 0.5)]
    }

    fn wet(&self, water: Water) -> Cell {
        let depth = whole(water.depth + 0.5, 1, i16::MAX);
        Cell {
            water_level: self.elevation(water.level.into()),
            water_body_type: water.body,
            distance_to_water: 0,
            distance_to_sea: 0,
            ..Cell::dry(self.elevation(f32::from(water.level) - f32::from(depth)))
        }
    }

    fn dry(
        &self,
        cell: OffsetCoordinates,
        height: f32,
        lakeside: &Lakeside,
        river: &RiverCell,
        work: &EarthworkCell,
    ) -> Cell {
        let height = if zones::is_levelled(self.start, cell) {
            self.start.height.into()
        } else {
            work.ease(lakeside.ease(river.ease(zones::apron(self.start, centre(cell), height))))
        };
        Cell::dry(self.elevation(height).max(self.sea_level))
    }

    fn elevation(&self, height: f32) -> i16 {
        let above_lowest = height + NUDGE + f32::from(self.sea_level - MIN_ELEVATION);
        whole(above_lowest, 0, ELEVATION_SPAN) + MIN_ELEVATION
    }
}

fn vegetation(texture: Texture, mix: &Mix, to_water: i16) -> u8 {
    let variety = 1.0 + VEGETATION_VARIETY * texture.vegetation;
    let watering =
        1.0 + WATERSIDE_GROWTH * (1.0 - smoothstep(0.0, WATERSIDE_REACH, to_water.into()));
    whole(
        mix.vegetation * variety * watering * f32::from(u8::MAX),
        0,
        u8::MAX,
    )
}
