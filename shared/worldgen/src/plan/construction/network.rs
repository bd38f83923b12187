//! All the pads and stations so far, and how to find those near a cell.

use std::collections::BTreeSet;

use hexfall_hex::{CHUNK_SIZE, HexCoordinates};

use super::{Survey, disc};
use crate::definition::limits::ROAD_WIDTH;
use crate::earthworks::{Pad, Paving, Purpose, Station, box_round};
use crate::math::Point;
use crate::plan::budget::{Cost, JUMP, NEIGHBORS};
use crate::plan::outline::{Lot, Outlines};
use crate::tile::StartZone;

/// The start zone is graded as a pad, with this number.
pub const START_PAD: usize = 0;
/// A road takes the mean height of so many cells before and behind it.
const SMOOTHING: usize = 3;

/// The height that the ground suggests, and the least that keeps clear of water.
#[derive(Clone, Copy)]
pub struct Wish {
    pub height: f32,
    pub floor: i16,
}

pub struct Network<'a> {
    pub survey: &'a Survey<'a>,
    pub outlines: &'a Outlines,
    pub pads: Vec<(Pad, Wish)>,
    pub stations: Vec<(Station, Wish)>,
    /// Pairs of stations that follow one another.
    pub steps: Vec<[u32; 2]>,
    pads_by_square: Squares,
    stations_by_square: Squares,
}

/// For each square of a chunk's size, the numbers of what touches it.
struct Squares {
    width: usize,
    numbers: Vec<Vec<u32>>,
}

impl<'a> Network<'a> {
    pub fn new(survey: &'a Survey<'a>, outlines: &'a Outlines, start: StartZone) -> Self {
        let size = survey.job.recipe.size();
        let squares = || Squares {
            width: size.width() as usize,
            numbers: vec![Vec::new(); size.chunk_count() as usize],
        };
        let mut network = Self {
            survey,
            outlines,
            pads: Vec::new(),
            stations: Vec::new(),
            steps: Vec::new(),
            pads_by_square: squares(),
            stations_by_square: squares(),
        };
        let zone = disc(start.centre, f32::from(start.radius) + 1.0, Purpose::Bare);
        network.push_pad(
            zone,
            Wish {
                height: f32::from(start.height) + 0.5,
                floor: 0,
            },
        );
        network
    }

    /// Gives the pad's number.
    pub async fn add_pad(&mut self, pad: Pad) -> usize {
        let rim = HexCoordinates::new(pad.radius() as i32, 0);
        let cells = (0..6)
            .map(|turn| pad.centre + rim.rotate(turn))
            .chain([pad.centre]);
        let heights = cells
            .clone()
            .map(|cell| self.survey.height(Point::from_hex(cell)));
        let floor = cells
            .filter_map(|cell| self.survey.water_by(cell))
            .max()
            .unwrap_or(0);
        self.push_pad(
            pad,
            Wish {
                height: heights.sum::<f32>() / 7.0,
                floor,
            },
        );
        self.survey.job.spend(8 * Survey::HEIGHT_COST).await;
        self.pads.len() - 1
    }

    /// A cell that has a station already keeps it, so roads that meet agree on their height.
    pub async fn add_path(&mut self, cells: &[HexCoordinates], paving: Paving) {
        let (survey, mut heights, mut last) = (self.survey, Vec::new(), None);
        survey
            .job
            .each(cells, Survey::HEIGHT_COST, |&cell| {
                heights.push(survey.height(Point::from_hex(cell)));
            })
            .await;
        for (place, &cell) in cells.iter().enumerate() {
            let near = self.stations_by_square.at(cell).iter().rev();
            let known = near
                .copied()
                .find(|&station| self.stations[station as usize].0.cell == cell);
            let station = known.unwrap_or_else(|| {
                let round = &heights
                    [place.saturating_sub(SMOOTHING)..heights.len().min(place + SMOOTHING + 1)];
                // A deck lies over the water, and not in it.
                let floor = survey
                    .water_by(cell)
                    .map_or(0, |level| level + i16::from(paving.bridge.is_some()));
                let wish = Wish {
                    height: round.iter().sum::<f32>() / round.len() as f32,
                    floor,
                };
                self.stations_by_square.add(cell, 0.0, self.stations.len());
                self.stations.push((
                    Station {
                        cell,
                        height: 0,
                        paving,
                    },
                    wish,
                ));
                self.stations.len() as u32 - 1
            });
            self.steps
                .extend(last.replace(station).map(|last| [last, station]));
            survey
                .job
                .spend(2 * JUMP + self.stations_by_square.at(cell).len() as Cost)
                .await;
        }
    }

    /// Whether a structure stands on or over a cell.
    pub fn is_built(&self, cell: HexCoordinates) -> bool {
        let near = self.pads_by_square.at(cell);
        self.survey
            .job
            .charge(NEIGHBORS + near.len() as Cost * NEIGHBORS / 2);
        near.iter().any(|&pad| match self.pads[pad as usize].0 {
            Pad {
                centre: origin,
                purpose: Purpose::Structure { id, facing },
                ..
            } => self.outlines.covers(Lot { id, origin, facing }, cell),
            _ => false,
        })
    }

    /// Whether a station could lie at a cell, with its whole width clear of structures.
    pub fn has_room(&self, cell: HexCoordinates, paving: Paving) -> bool {
        self.survey.job.recipe.size().contains_hex(cell)
            && (self.pads_by_square.at(cell).is_empty()
                || !paving.cells(cell).any(|cell| self.is_built(cell)))
    }

    /// The numbers of the pads that come within `reach` of a cell, among some others.
    pub fn pads_near(&self, cell: HexCoordinates, reach: f32) -> BTreeSet<usize> {
        self.pads_by_square.near(cell, reach).collect()
    }

    /// The same for stations.
    pub fn stations_near(&self, cell: HexCoordinates, reach: f32) -> impl Iterator<Item = usize> {
        self.stations_by_square.near(cell, reach)
    }

    fn push_pad(&mut self, pad: Pad, wish: Wish) {
        let reach = pad.radius() + f32::from(ROAD_WIDTH);
        self.pads_by_square.add(pad.centre, reach, self.pads.len());
        self.pads.push((pad, wish));
    }
}

impl Squares {
    fn add(&mut self, cell: HexCoordinates, reach: f32, number: usize) {
        for square in self.round(cell, reach) {
            self.numbers[square].push(number as u32);
        }
    }

    fn at(&self, cell: HexCoordinates) -> &[u32] {
        self.round(cell, 0.0)
            .next()
            .map_or(&[], |square| &self.numbers[square])
    }

    fn near(&self, cell: HexCoordinates, reach: f32) -> impl Iterator<Item = usize> {
        self.round(cell, reach)
            .flat_map(|square| &self.numbers[square])
            .map(|&number| number as usize)
    }

    fn round(&self, cell: HexCoordinates, reach: f32) -> impl Iterator<Item = usize> + use<> {
        let (width, height) = (self.width, self.numbers.len() / self.width);
        let square = |at: f32, count: usize| (at as usize / CHUNK_SIZE as usize).min(count - 1);
        let [(west, north), (east, south)] = box_round(cell, reach)
            .map(|corner| (square(corner.x, width), square(corner.z, height)));
        (north..=south).flat_map(move |row| (west..=east).map(move |col| row * width + col))
    }
}
