//! A coarse picture of the land, straight from the plan. No chunk is made for it.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, OffsetCoordinates, VoxelCoordinates};

use crate::detail::{self, centre};
use crate::earthworks::Purpose;
use crate::math::{Point, ROW_SPACING};
use crate::recipe::Recipe;
use crate::resources::Placer;
use crate::tile::{PlanTile, Segment, Tiling};
use crate::tunnel::PassageKind;

/// Rivers and roads are left out where samples are farther apart than this. They would be far too wide.
const WIDEST_STEP_WITH_LINES: i32 = 8;

/// A square of samples, every so many rows and columns. Its last row and column are the first of
/// the next square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overview {
    /// The cell of the first sample.
    pub corner: OffsetCoordinates,
    /// Rows or columns from one sample to the next.
    pub step: i32,
    /// Row by row. Those past the world's edge are of the nearest cell in it.
    pub samples: Vec<Sample>,
    /// The structures of its places and villages.
    pub buildings: Vec<Building>,
    /// What a map marks. Where the samples are far apart, it leaves out the caves.
    pub sights: Vec<(HexCoordinates, Sight)>,
}

/// Something worth walking to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// One of the definition's places by its name, or a settlement by that of its kind.
    Place(String),
    /// Where a cave comes out.
    CaveMouth,
}

/// The land round one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// Ground fills every y below this.
    pub elevation: i16,
    /// Water fills from there up to this.
    pub water_level: i16,
    /// The strongest biome.
    pub biome_id: u16,
    /// The block of a road or a square.
    pub paving: Option<u16>,
    /// A kind of tree. They are as thick as the real ones, but not in the same places.
    pub tree: Option<u16>,
}

/// A structure that the plan has placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Building {
    /// The voxel from which its shape is measured.
    pub origin: VoxelCoordinates,
    /// Its kind.
    pub resource_def_id: u16,
    /// How far it is turned from East, 0 to 5.
    pub facing: u8,
}

impl Overview {
    /// Steps along each side.
    pub const SQUARES: i32 = 64;

    /// The sample so many steps east and south of the first, or the nearest that there is.
    pub fn sample(&self, col: i32, row: i32) -> Sample {
        let [col, row] = [col, row].map(|steps| steps.clamp(0, Self::SQUARES));
        self.samples[(row * (Self::SQUARES + 1) + col) as usize]
    }

    /// The cell so many steps east and south of the first.
    pub fn cell(&self, col: i32, row: i32) -> OffsetCoordinates {
        OffsetCoordinates::new(
            self.corner.row + row * self.step,
            self.corner.col + col * self.step,
        )
    }

    /// Makes one from the tiles that `tile_of` gives by their numbers.
    pub(crate) fn new<E, T: AsRef<PlanTile>>(
        recipe: &Recipe,
        placer: &Placer,
        (corner, step): (OffsetCoordinates, i32),
        mut tile_of: impl FnMut(u32) -> Result<T, E>,
    ) -> Result<Self, E> {
        let (side, size) = (Self::SQUARES + 1, recipe.size());
        let mut overview = Self {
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
            overview.add_earthworks(tile.as_ref(), recipe.definition().land().sea_level);
            overview.add_sights(tile.as_ref(), recipe);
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
        overview.sights = sights.filter(|sight| overview.holds(sight.0)).collect();
        overview.buildings.sort_by_key(|building| building.origin);
        overview.buildings.dedup();
        Ok(overview)
    }

    fn add_earthworks(&mut self, tile: &PlanTile, sea_level: i16) {
        let least_reach = self.step as f32 * 0.55;
        if self.step <= WIDEST_STEP_WITH_LINES {
            for segment in tile.segments.iter().filter(|segment| !segment.is_mouth) {
                self.add_river(segment, segment.radius.max(least_reach), sea_level);
            }
            for station in &tile.earthworks.stations {
                self.change_round(Point::from_hex(station.cell), least_reach, |sample, _| {
                    (sample.paving, sample.tree) = (Some(station.paving.block), None);
                });
            }
        }
        for pad in &tile.earthworks.pads {
            let (middle, height) = (Point::from_hex(pad.centre), sea_level + pad.height);
            self.change_round(middle, f32::from(pad.clear).sqrt(), |sample, _| {
                sample.tree = None;
            });
            self.change_round(middle, pad.radius(), |sample, _| {
                (sample.elevation, sample.water_level, sample.tree) = (height, height, None);
                if let Purpose::Square { block } = pad.purpose {
                    sample.paving = Some(block);
                }
            });
            if let (Purpose::Structure { id, facing }, true) = (pad.purpose, self.holds(pad.centre))
            {
                self.buildings.push(Building {
                    origin: VoxelCoordinates::from_hex(pad.centre, height.into()),
                    resource_def_id: id,
                    facing,
                });
            }
        }
    }

    fn add_sights(&mut self, tile: &PlanTile, recipe: &Recipe) {
        for pad in &tile.earthworks.pads {
            let mut kinds = recipe.definition().settlements().iter();
            let kind = kinds.find(|kind| pad.purpose == Purpose::Square { block: kind.block });
            (self.sights).extend(kind.map(|kind| (pad.centre, Sight::Place(kind.name.clone()))));
        }
        if self.step <= WIDEST_STEP_WITH_LINES {
            let mouths = tile
                .passages
                .iter()
                .filter(|it| it.kind == PassageKind::Mouth);
            (self.sights).extend(mouths.map(|it| (it.to.point().to_hex(), Sight::CaveMouth)));
        }
    }

    fn add_river(&mut self, segment: &Segment, reach: f32, sea_level: i16) {
        let (heading, level) = (segment.to - segment.from, sea_level + segment.level);
        let length = heading.dot(heading).max(f32::EPSILON);
        self.change_round(segment.from, length.sqrt() + reach, |sample, from_start| {
            let aside = from_start - heading * (from_start.dot(heading) / length).clamp(0.0, 1.0);
            if aside.dot(aside) < reach * reach && sample.water_level == sample.elevation {
                (sample.elevation, sample.water_level, sample.tree) = (level - 2, level, None);
            }
        });
    }

    /// Calls `change` with each sample within `reach` of `middle`, and the way from there to it.
    fn change_round(
        &mut self,
        middle: Point,
        reach: f32,
        mut change: impl FnMut(&mut Sample, Point),
    ) {
        let step = self.step as f32;
        let span = |middle: f32, reach: f32, first: i32| -> RangeInclusive<i32> {
            let [from, to] =
                [middle - reach, middle + reach].map(|place| (place - first as f32) / step);
            (from.floor() as i32).max(0)..=(to.ceil() as i32).min(Self::SQUARES)
        };
        for row in span(middle.z / ROW_SPACING, reach / ROW_SPACING, self.corner.row) {
            for col in span(middle.x, reach, self.corner.col) {
                let way = centre(self.cell(col, row)) - middle;
                if way.dot(way) <= reach * reach {
                    change(
                        &mut self.samples[(row * (Self::SQUARES + 1) + col) as usize],
                        way,
                    );
                }
            }
        }
    }

    fn holds(&self, cell: HexCoordinates) -> bool {
        let (cell, last) = (cell.to_offset(), self.cell(Self::SQUARES, Self::SQUARES));
        (self.corner.row..last.row).contains(&cell.row)
            && (self.corner.col..last.col).contains(&cell.col)
    }
}
