//! Lays caves and ore over one another in each column, and keeps them from what they must not touch.

use std::ops::Range;

use hexfall_hex::CellIndex;

use super::earthworks::EarthworkCell;
use super::window::Window;
use super::{caves, veins, zones};
use crate::Cell;
use crate::definition::limits::UNDERGROUND_DEPTH;
use crate::recipe::Recipe;
use crate::tile::PlanTile;
use crate::{Filling, Run, Underground};

/// Voxels of whole ground under a start zone on the surface.
pub const START_FOUNDATION: i16 = 8;
/// The same under a road or a pad.
const EARTHWORKS_FOUNDATION: i16 = 4;
/// Voxels of whole ground under the bed of any water in or beside a column.
const BED: i16 = 2;
/// Voxels at the surface that a cave's walls leave as they are.
const TOPSOIL: i16 = 3;

/// What is painted over what, from the first coat to the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coat {
    Walls,
    Floor,
    Ore,
    Paving,
    Air,
    Pool,
    Start,
}

/// What is to be painted. Heights are given from the sea, and a filling of `None` is the strata.
pub struct Strokes {
    pub sea_level: i16,
    all: Vec<Stroke>,
}

struct Stroke {
    /// Its cell, its coat, and then its place among the strokes.
    order: (CellIndex, Coat, u32),
    heights: Range<i16>,
    filling: Option<Filling>,
}

impl Strokes {
    #[inline]
    pub fn add(
        &mut self,
        cell: CellIndex,
        coat: Coat,
        heights: Range<i16>,
        filling: Option<Filling>,
    ) {
        let [start, end] = [heights.start, heights.end].map(|y| y.saturating_add(self.sea_level));
        let (order, heights) = ((cell, coat, self.all.len() as u32), start..end);
        self.all.push(Stroke {
            order,
            heights,
            filling,
        });
    }

    /// Each stroke's place, in the order of painting.
    fn in_order(&self) -> Vec<&Stroke> {
        let rank = |Stroke {
                        order: (cell, coat, place),
                        ..
                    }: &Stroke| {
            (cell.get() as u64) << 40 | (*coat as u64) << 32 | u64::from(*place)
        };
        let mut ranks = Vec::from_iter(self.all.iter().map(rank));
        ranks.sort_unstable();
        ranks
            .into_iter()
            .map(|rank| &self.all[rank as u32 as usize])
            .collect()
    }
}

/// `columns` are the window's cells before their banks are raised. `earthworks` may be empty.
pub fn make(
    recipe: &Recipe,
    tile: &PlanTile,
    window: Window,
    columns: &[Cell],
    earthworks: &[EarthworkCell],
) -> Underground {
    let sea_level = recipe.definition().land().sea_level;
    let mut strokes = Strokes {
        sea_level,
        all: Vec::new(),
    };
    caves::cut(recipe, tile, window, &mut strokes);
    veins::scatter(recipe, window, columns, &mut strokes);
    for index in CellIndex::all().take_while(|_| !earthworks.is_empty()) {
        let place = window.index(window.inner(index));
        if let Some(block) = earthworks[place]
            .paving
            .filter(|_| !columns[place].is_wet())
        {
            let surface = columns[place].elevation - sea_level;
            strokes.add(
                index,
                Coat::Paving,
                surface - 1..surface,
                Some(Filling::Rock(block)),
            );
        }
    }

    let (mut all, mut column) = (Vec::with_capacity(strokes.all.len()), Column::default());
    for strokes in strokes.in_order().chunk_by(|a, b| a.order.0 == b.order.0) {
        let index = strokes[0].order.0;
        let room = Room::new(tile, window, columns, earthworks, index);
        for stroke in strokes {
            column.paint(room.fit(stroke), stroke.filling);
        }
        // A roof of one voxel would be a mere skin.
        if let Some(last) = column.runs.iter().rfind(|run| run.is_hollow()).copied()
            && last.top == room.surface - 1
            && room.highest_air == room.surface
            && last.filling != Filling::Water
        {
            column.paint(last.top..room.surface, Some(last.filling));
        }
        column.runs.dedup_by(|above, below| {
            let is_one = below.top == above.bottom && below.filling == above.filling;
            below.top = if is_one { above.top } else { below.top };
            is_one
        });
        all.extend(column.runs.drain(..).map(|run| (index, run)));
    }
    Underground::new(all)
}

/// The heights that one column leaves to each filling.
struct Room {
    surface: i16,
    highest_air: i16,
    /// The lowest ground in or beside it. A pool above this would hang in the open.
    lowest_surface: i16,
}

impl Room {
    fn new(
        tile: &PlanTile,
        window: Window,
        columns: &[Cell],
        earthworks: &[EarthworkCell],
        index: CellIndex,
    ) -> Self {
        let cell = window.inner(index);
        let surface = columns[window.index(cell)].elevation;
        let is_worked = earthworks
            .get(window.index(cell))
            .is_some_and(|work| work.level.is_some());
        let foundation = match zones::is_levelled(tile.start, cell) {
            true => START_FOUNDATION,
            false => EARTHWORKS_FOUNDATION * i16::from(is_worked),
        };
        let mut room = Self {
            surface,
            highest_air: surface - foundation,
            lowest_surface: surface,
        };
        for near in window
            .neighbors(cell)
            .into_iter()
            .chain([window.index(cell)])
        {
            let near = &columns[near];
            room.lowest_surface = room.lowest_surface.min(near.elevation);
            if near.is_wet() {
                room.highest_air = room.highest_air.min(near.elevation - BED);
            }
        }
        room
    }

    fn fit(&self, stroke: &Stroke) -> Range<i16> {
        let top = match (stroke.order.1, stroke.filling) {
            (Coat::Walls, _) => self.surface - TOPSOIL,
            (_, Some(Filling::Water)) => self.highest_air.min(self.lowest_surface - 1),
            (_, Some(Filling::Air { .. })) => self.highest_air,
            _ => self.surface,
        };
        let bottom = self.surface - UNDERGROUND_DEPTH;
        stroke.heights.start.max(bottom)..stroke.heights.end.min(top)
    }
}

/// The runs of one column, in order.
#[derive(Default)]
struct Column {
    runs: Vec<Run>,
    /// Kept for its room. Copying a few runs is cheaper in wasm than shifting them.
    spare: Vec<Run>,
}

impl Column {
    /// Makes `heights` hold `filling`.
    fn paint(&mut self, heights: Range<i16>, filling: Option<Filling>) {
        if heights.is_empty() {
            return;
        }
        let Self { runs, spare } = self;
        std::mem::swap(runs, spare);
        runs.clear();
        for &run in spare.iter().take_while(|run| run.bottom < heights.start) {
            let top = run.top.min(heights.start);
            runs.push(Run { top, ..run });
        }
        runs.extend(filling.map(|filling| Run::new(heights.clone(), filling)));
        for &run in spare.iter().filter(|run| run.top > heights.end) {
            let bottom = run.bottom.max(heights.end);
            runs.push(Run { bottom, ..run });
        }
    }
}
