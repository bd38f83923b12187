//! The ground over the caves, as far as the plan knows it.

use crate::definition::Cave;
use crate::definition::limits::UNDERGROUND_DEPTH;
use crate::detail::START_FOUNDATION;
use crate::earthworks::Earthworks;
use crate::lattice::{Field, Node};
use crate::math::{Bounded, Point};
use crate::plan::Country;
use crate::plan::budget::{Cost, JUMP, Job};
use crate::tile::StartZone;
use crate::tunnel::{Passage, PassageKind, Station};

/// Voxels of rock that a roof keeps under the plan's surface, which the cells' own differs from.
const ROOF: f32 = 4.0;
/// Within so many cells of water, or by earthworks, it keeps so many more.
const WATERSIDE: (i16, f32) = (10, 4.0);
/// Floors keep this far above the greatest depth.
const DEPTH_MARGIN: f32 = 12.0;

pub struct Overburden<'a> {
    pub job: Job<'a>,
    pub country: &'a Country,
    pub height: &'a Field<f32>,
    pub to_water: &'a Field<i16>,
    pub start: StartZone,
    pub is_by_earthworks: Field<bool>,
}

/// The nodes by roads and pads, where the ground may be cut and no cave may come out.
pub async fn near(job: Job<'_>, earthworks: &Earthworks) -> Field<bool> {
    let mut is_near = job.uniform(false).await;
    let mut mark = |cell, radius: f32| {
        for node in job
            .lattice
            .nodes_within(Point::from_hex(cell), radius + job.lattice.spacing() + 4.0)
        {
            is_near[node] = true;
        }
    };
    job.each(&earthworks.pads, 8 * JUMP, |pad| {
        mark(pad.centre, pad.radius());
    })
    .await;
    for stations in earthworks.stations.chunks(3) {
        mark(stations[0].cell, stations[0].paving.reach().into());
        job.spend(4 * JUMP).await;
    }
    is_near
}

impl Overburden<'_> {
    pub fn node(&self, point: Point) -> Node {
        self.job.lattice.node_at(point)
    }

    /// The height of the ground, between the nodes.
    pub fn surface(&self, point: Point) -> f32 {
        self.job.lattice.between(point, |node| self.height[node])
    }

    pub fn is_inside(&self, point: Point) -> bool {
        self.job.lattice.keep_inside(point) == point
    }

    pub fn is_by_water(&self, point: Point) -> bool {
        self.to_water[self.node(point)] < WATERSIDE.0
    }

    fn needs_care(&self, point: Point) -> bool {
        self.is_by_water(point) || self.is_by_earthworks[self.node(point)]
    }

    pub fn is_by_start(&self, point: Point, reach: f32) -> bool {
        let from_start = point.distance_to(Point::from_hex(self.start.centre));
        from_start < f32::from(self.start.radius) + reach
    }

    /// The height that a roof must keep below.
    pub fn highest_roof(&self, point: Point) -> f32 {
        let roof = self.surface(point) - ROOF - WATERSIDE.1 * f32::from(self.needs_care(point));
        match self.is_by_start(point, 8.0) {
            true => roof.at_most(f32::from(self.start.height - START_FOUNDATION)),
            false => roof,
        }
    }

    /// Whether a tunnel lies wholly in the ground. A mouth may come out, where that is dry.
    pub fn covers(&self, cave: &Cave, tunnel: &Passage) -> bool {
        let bends = tunnel.bends(self.job.recipe, cave);
        self.job.charge(3 * JUMP * bends.len() as Cost);
        let is_covered = |at: &Station| {
            let may_come_out = tunnel.kind == PassageKind::Mouth
                && !self.needs_care(at.point)
                && !self.is_by_start(at.point, 16.0);
            let depth = self.surface(at.point) - at.floor;
            self.is_inside(at.point)
                && depth < f32::from(UNDERGROUND_DEPTH) - DEPTH_MARGIN
                && match may_come_out {
                    true => depth > -1.0,
                    false => at.floor + at.height <= self.highest_roof(at.point),
                }
        };
        bends.iter().all(is_covered)
    }
}
