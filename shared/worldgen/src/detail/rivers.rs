//! Stamps river segments onto a window's cells.
//!
//! Where segments overlap, the lowest level wins. A path down any river therefore either stays on
//! it or drops onto a lower one, which has its own way down.
//!
//! Each cell also learns how far downstream it is. Water that only ever goes to a cell farther
//! down cannot go round in a circle.

use std::cmp::Reverse;

use hexfall_hex::OffsetCoordinates;

use super::window::{WINDOW_CELLS, Window, centre};
use crate::math::{Bounded, Point, lerp, smoothstep};
use crate::recipe::Recipe;
use crate::tile::{FREEBOARD, MAX_BANK_REACH, MIN_RIVER_RADIUS, Segment};

/// How far a bank is eased with no erosion, in cells.
const MIN_BANK_REACH: f32 = 0.5;
/// Ground below a river's level is built up to it over this many cells, whatever the erosion.
const HOLD_REACH: f32 = 6.0;

/// What the rivers do to one cell.
#[derive(Clone, Copy)]
pub struct RiverCell {
    /// The lowest of the segments that cover it.
    pub water: Option<RiverWater>,
    pub is_mouth: bool,
    /// Cells to the nearest river's edge.
    pub gap: f32,
    /// From 0 far from any river to 1 at its edge: how much of the ground above it is worn away.
    wear: f32,
    /// The levels of nearby segments, each times its weight, and the sum of those weights.
    levels: f32,
    weights: f32,
}

#[derive(Clone, Copy)]
pub struct RiverWater {
    pub level: i16,
    pub depth: f32,
    /// The way that the nearest of the segments runs.
    pub heading: Point,
    from_middle: f32,
    pub progress: Progress,
}

/// How far downstream a cell is, by the last of the segments that cover it. The greater is farther.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Progress {
    level: Reverse<i16>,
    /// The place in the tile of the reach's first segment, and of the segment itself.
    reach: Reverse<usize>,
    segment: usize,
    /// Less the square of the distance to the segment's end.
    nearness: f32,
}

impl RiverCell {
    pub const UNTOUCHED: Self = Self {
        water: None,
        is_mouth: false,
        gap: f32::INFINITY,
        wear: 0.0,
        levels: 0.0,
        weights: 0.0,
    };

    /// Eases dry ground toward the level of the rivers beside it.
    #[inline]
    pub fn ease(&self, height: f32) -> f32 {
        if self.weights == 0.0 {
            return height;
        }
        let bank = self.levels / self.weights + FREEBOARD;
        let nearness = if height > bank {
            self.wear
        } else {
            1.0 - self.gap / HOLD_REACH
        };
        lerp(height, bank, smoothstep(0.0, 1.0, nearness))
    }

    fn cover(&mut self, new: RiverWater) {
        let old = self.water.unwrap_or(new);
        let is_better = (new.level, new.from_middle) < (old.level, old.from_middle);
        let depth = old.depth.at_least(new.depth);
        let progress = if new.progress > old.progress {
            new.progress
        } else {
            old.progress
        };
        self.water = Some(RiverWater {
            depth,
            progress,
            ..if is_better { new } else { old }
        });
    }
}

/// It is empty if no river comes near.
pub fn stamp(recipe: &Recipe, segments: &[Segment], window: Window) -> Vec<RiverCell> {
    let mut cells = Vec::new();
    let mut reach = 0;
    for (place, segment) in segments.iter().enumerate() {
        if place > 0 && segments[place - 1].to != segment.from {
            reach = place;
        }
        let (rows, cols) = window.overlap(segment.bounds());
        if !rows.is_empty() && !cols.is_empty() {
            cells.resize(WINDOW_CELLS, RiverCell::UNTOUCHED);
            let progress = Progress {
                level: Reverse(segment.level),
                reach: Reverse(reach),
                segment: place,
                nearness: 0.0,
            };
            stamp_segment(recipe, segment, progress, window, &mut cells);
        }
    }
    cells
}

fn stamp_segment(
    recipe: &Recipe,
    segment: &Segment,
    progress: Progress,
    window: Window,
    cells: &mut [RiverCell],
) {
    let Some(settings) = &recipe.biome(segment.biome).rivers else {
        return;
    };
    let wear_reach = lerp(MIN_BANK_REACH, MAX_BANK_REACH, settings.erosion as f32);
    let reach = wear_reach.at_least(HOLD_REACH);
    // A young river is shallower than a full one, as well as narrower.
    let maturity = (2.0 * segment.radius / settings.width as f32)
        .sqrt()
        .at_most(1.0);
    let heading = segment.to - segment.from;
    let along = heading * (1.0 / heading.dot(heading).at_least(f32::EPSILON));
    let outer = segment.radius + reach;

    let (rows, cols) = window.overlap(segment.bounds_within(reach));
    for cell in rows.flat_map(|row| {
        cols.clone()
            .map(move |col| OffsetCoordinates::new(row, col))
    }) {
        let from_start = centre(cell) - segment.from;
        let aside = from_start - heading * from_start.dot(along).clamp(0.0, 1.0);
        if aside.dot(aside) >= outer * outer {
            continue;
        }
        let from_middle = aside.dot(aside).sqrt();
        let river = &mut cells[window.index(cell)];
        if from_middle <= segment.radius {
            let across = f64::from(from_middle / segment.radius);
            let depth = settings.depth_curve.evaluate(across) as f32 * maturity;
            let to_end = segment.to - centre(cell);
            river.cover(RiverWater {
                progress: Progress {
                    nearness: -to_end.dot(to_end),
                    ..progress
                },
                level: segment.level,
                depth,
                heading,
                from_middle,
            });
            river.is_mouth |=
                segment.is_mouth && centre(cell).distance_to(segment.to) <= MIN_RIVER_RADIUS;
        }
        let gap = (from_middle - segment.radius).at_least(0.0);

        river.gap = river.gap.at_most(gap);
        river.wear = river.wear.at_least(1.0 - gap / wear_reach);
        // A steep weight lets the nearest segments decide, and still leaves no seams.
        let nearness = 1.0 - gap / reach;
        let cubed = nearness * nearness * nearness;
        river.levels += cubed * cubed * f32::from(segment.level);
        river.weights += cubed * cubed;
    }
}
