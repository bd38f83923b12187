//! Stamps roads and pads onto a window's cells.

use hexfall_hex::{HexCoordinates, OffsetCoordinates};

use super::window::{WINDOW_CELLS, Window};
use crate::earthworks::{APRON, Earthworks, Purpose, VERGE, box_round, distance, squared_distance};
use crate::math::{Bounded, Point};

/// Beside a road, and beside a pad, the ground rises or falls at most this much in a cell. The
/// limit then loosens, and is gone at the end of the verge or the apron.
const VERGE_SLOPE: f32 = 0.5;
const APRON_SLOPE: f32 = 0.35;

/// What the earthworks do to one cell.
#[derive(Clone, Copy)]
pub struct EarthworkCell {
    /// The height of the road or the pad that covers it.
    pub level: Option<i16>,
    pub paving: Option<u16>,
    pub is_pad: bool,
    /// The square of the distance to the station that it takes its level from.
    from_station: u32,
    /// The heights that the earthworks round it leave to it.
    lowest: f32,
    highest: f32,
}

impl EarthworkCell {
    pub const UNTOUCHED: Self = Self {
        level: None,
        paving: None,
        is_pad: false,
        from_station: u32::MAX,
        lowest: f32::NEG_INFINITY,
        highest: f32::INFINITY,
    };

    /// Slopes dry ground to meet the earthworks.
    #[inline]
    pub fn ease(&self, height: f32) -> f32 {
        match self.level {
            Some(level) => level.into(),
            None if self.lowest > self.highest => (self.lowest + self.highest) / 2.0,
            None => height.at_least(self.lowest).at_most(self.highest),
        }
    }

    fn limit(&mut self, level: i16, gap: f32, slope: f32, reach: u16) {
        let nearness = 1.0 - gap / f32::from(reach);
        if nearness > 0.0 {
            let (middle, leeway) = (f32::from(level) + 0.5, gap * slope / nearness);
            self.lowest = self.lowest.at_least(middle - leeway);
            self.highest = self.highest.at_most(middle + leeway);
        }
    }
}

/// The window's cells, or none if no earthworks come near it.
pub fn stamp(earthworks: &Earthworks, window: Window) -> Vec<EarthworkCell> {
    let mut cells = Vec::new();
    for station in &earthworks.stations {
        let paving = station.paving;
        visit(
            &mut cells,
            window,
            box_round(station.cell, (paving.reach() + VERGE).into()),
            |hex, cell| {
                let (steps, from_station) = (
                    paving.steps_to(hex - station.cell),
                    squared_distance(hex, station.cell),
                );
                if steps > 0 {
                    cell.limit(station.height, steps as f32, VERGE_SLOPE, VERGE);
                } else if from_station < cell.from_station {
                    (cell.level, cell.paving, cell.from_station) =
                        (Some(station.height), Some(paving.block), from_station);
                }
            },
        );
    }
    for pad in &earthworks.pads {
        visit(&mut cells, window, pad.bounds(), |hex, cell| {
            if !pad.covers(hex) {
                return cell.limit(
                    pad.height,
                    distance(hex, pad.centre) - pad.radius(),
                    APRON_SLOPE,
                    APRON,
                );
            }
            (cell.level, cell.is_pad) = (Some(pad.height), true);
            if let Purpose::Square { block } = pad.purpose {
                cell.paving = Some(block);
            }
        });
    }
    cells
}

fn visit(
    cells: &mut Vec<EarthworkCell>,
    window: Window,
    bounds: [Point; 2],
    mut change: impl FnMut(HexCoordinates, &mut EarthworkCell),
) {
    let (rows, cols) = window.overlap(bounds);
    for row in rows.filter(|_| !cols.is_empty()) {
        cells.resize(WINDOW_CELLS, EarthworkCell::UNTOUCHED);
        for cell in cols.clone().map(|col| OffsetCoordinates::new(row, col)) {
            change(cell.to_hex(), &mut cells[window.index(cell)]);
        }
    }
}
