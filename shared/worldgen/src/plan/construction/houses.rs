//! Finds room for structures along the roads of a town, each with a lane to its door.

use hexfall_hex::HexCoordinates;

use super::network::Network;
use super::{Survey, paths};
use crate::earthworks::{Pad, Paving, distance};
use crate::math::{Bounded, Point, ROW_SPACING};
use crate::plan::budget::{Cost, JUMP, SIMPLE};
use crate::plan::outline::{Lot, facing_toward};
use crate::plan::spots::group_radius;
use crate::seed::Key;

/// Cells from a structure to a road, and to any other pad.
const FROM_A_ROAD: f32 = 1.5;
const FROM_A_PAD: f32 = 2.0;
/// A settlement builds on no steeper ground.
const STEEPEST: f32 = 0.7;

/// What counts against a plot, beside a cell from the nearest road.
mod penalty {
    pub const PER_CELL_FROM_THE_MIDDLE: f32 = 0.45;
    pub const PER_UNIT_OF_SLOPE: f32 = 12.0;
    pub const CHANCE: f32 = 3.0;
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effort {
    /// For a settlement, which can do without a house.
    Quick,
    /// For a place, which cannot.
    Thorough,
}

/// A cell where a structure might stand.
struct Plot {
    cell: HexCoordinates,
    score: f32,
    /// The radius that is dry, and clear of roads and pads.
    room: f32,
    /// The nearest station, and how far it is.
    road: (f32, HexCoordinates),
}

pub struct Group<'n, 'a> {
    network: &'n mut Network<'a>,
    lane: Paving,
    /// The best first.
    plots: Vec<Plot>,
    pub lanes: Vec<Vec<HexCoordinates>>,
}

impl<'n, 'a> Group<'n, 'a> {
    /// Lays a lane round the town's middle, and looks for plots for the structures `wanted`.
    pub async fn new(
        network: &'n mut Network<'a>,
        (centre, middle): (HexCoordinates, Option<Lot>),
        block: u16,
        wanted: &[(u16, Option<u8>)],
        effort: Effort,
        key: Key,
    ) -> Self {
        let (survey, outlines) = (network.survey, network.outlines);
        let inner = middle.map_or(0.0, |lot| {
            distance(lot.origin, centre) + outlines.of(lot.id).radius()
        });
        let mut group = Self {
            network,
            lane: Paving::lane(block),
            plots: Vec::new(),
            lanes: Vec::new(),
        };
        group
            .add_ring(centre, (inner / ROW_SPACING) as i32 + 2)
            .await;

        let needed = group_radius(
            inner + 2.0,
            wanted.iter().map(|house| outlines.of(house.0).radius()),
        );
        let (reach, tries) = match effort {
            Effort::Quick => (needed * 1.15, 300 + 70 * wanted.len()),
            Effort::Thorough => (needed * 2.0, 4000 + 100 * wanted.len()),
        };
        for number in 0..tries as u64 {
            let draw = |axis| key.with(2).with(number).with(axis).fraction();
            let aside = Point::new(draw(0) * 2.0 - 1.0, draw(1) * 2.0 - 1.0) * reach;
            let (cell, point) = (centre + aside.to_hex(), Point::from_hex(centre) + aside);
            let slope = survey.slope(survey.job.lattice.node_at(point));
            let from_edge = survey.job.lattice.distance_to_edge(point);
            if distance(cell, centre) <= reach && (slope <= STEEPEST || effort == Effort::Thorough)
            {
                let score = distance(cell, centre) * penalty::PER_CELL_FROM_THE_MIDDLE
                    + slope * penalty::PER_UNIT_OF_SLOPE
                    + draw(2) * penalty::CHANCE;
                let room = survey.dry_radius(cell).at_most(from_edge - 3.0);
                group.plots.push(Plot {
                    cell,
                    score,
                    room,
                    road: (f32::INFINITY, centre),
                });
            }
            survey.job.spend(6 * JUMP).await;
        }

        let around = reach
            + wanted
                .iter()
                .map(|house| outlines.of(house.0).radius())
                .fold(0.0, f32::at_least)
            + 8.0;
        for pad in group.network.pads_near(centre, around) {
            group.keep_from_pad(group.network.pads[pad].0).await;
        }
        for station in Vec::from_iter(group.network.stations_near(centre, around)) {
            let station = group.network.stations[station].0;
            if distance(station.cell, centre) <= around {
                group.keep_from_road(station.cell, station.paving).await;
            }
        }
        group
            .plots
            .sort_by_key(|plot| (plot.score + plot.road.0).to_bits());
        group
    }

    /// Builds on the best plot that has room, and gives the number of the pad.
    pub async fn add(&mut self, id: u16, facing: Option<u8>) -> Option<usize> {
        let (survey, outlines) = (self.network.survey, self.network.outlines);
        let (radius, mut found) = (outlines.of(id).radius(), None);
        for plot in self
            .plots
            .iter()
            .filter(|plot| plot.room >= radius && plot.road.0.is_finite())
        {
            let lot = Lot {
                id,
                origin: plot.cell,
                facing: facing.unwrap_or(facing_toward(plot.cell, plot.road.1)),
            };
            let lane = paths::line(outlines.before_door(lot, 1), plot.road.1);
            survey.job.spend(lane.len() as Cost * 3 * JUMP).await;
            if lane
                .iter()
                .all(|&cell| !outlines.covers(lot, cell) && self.is_open(survey, cell))
            {
                found = Some((outlines.pad(lot), lane));
                break;
            }
        }
        let (pad, lane) = found?;
        self.keep_from_pad(pad).await;
        for &cell in &lane {
            self.keep_from_road(cell, self.lane).await;
        }
        self.add_lane(lane).await;
        Some(self.network.add_pad(pad).await)
    }

    fn is_open(&self, survey: &Survey, cell: HexCoordinates) -> bool {
        survey.dry_radius(cell) >= 1.0 && self.network.has_room(cell, self.lane)
    }

    async fn add_ring(&mut self, centre: HexCoordinates, steps: i32) {
        let side = |turn| {
            (0..steps).map(move |step| centre + HexCoordinates::new(steps, -step).rotate(turn))
        };
        let ring = Vec::from_iter((0..6).flat_map(side).chain(side(0).take(1)));
        let arcs = ring.split(|&cell| !self.is_open(self.network.survey, cell));
        for arc in Vec::from_iter(arcs.filter(|arc| !arc.is_empty())) {
            self.add_lane(arc.to_vec()).await;
        }
    }

    async fn add_lane(&mut self, cells: Vec<HexCoordinates>) {
        self.network.add_path(&cells, self.lane).await;
        self.lanes.push(cells);
    }

    async fn keep_from_pad(&mut self, pad: Pad) {
        for plot in &mut self.plots {
            plot.room = plot
                .room
                .at_most(distance(plot.cell, pad.centre) - pad.radius() - FROM_A_PAD);
        }
        self.network
            .survey
            .job
            .spend(self.plots.len() as Cost * SIMPLE)
            .await;
    }

    async fn keep_from_road(&mut self, cell: HexCoordinates, paving: Paving) {
        for plot in &mut self.plots {
            let apart = distance(plot.cell, cell);
            plot.room = plot
                .room
                .at_most(apart - f32::from(paving.reach()) - FROM_A_ROAD);
            plot.road = if apart < plot.road.0 {
                (apart, cell)
            } else {
                plot.road
            };
        }
        self.network
            .survey
            .job
            .spend(self.plots.len() as Cost * SIMPLE)
            .await;
    }
}
