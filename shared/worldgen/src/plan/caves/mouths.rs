//! Where a junction's tunnel to the surface comes out.

use super::STEEPEST;
use super::overburden::Overburden;

use crate::math::{Bounded, Point, ROW_SPACING};
use crate::plan::budget::{Cost, JUMP};
use crate::tunnel::Junction;

/// Six ways to look. Their opposites are the other six.
const WAYS: [Point; 6] = [
    Point::new(1.0, 0.0),
    Point::new(ROW_SPACING, 0.5),
    Point::new(0.5, ROW_SPACING),
    Point::new(0.0, 1.0),
    Point::new(-0.5, ROW_SPACING),
    Point::new(-ROW_SPACING, 0.5),
];
/// How far to look each way, in cells.
const DISTANCES: [f32; 4] = [22.0, 33.0, 45.0, 60.0];
/// A hillside is measured over so many cells behind the mouth. A rise beyond the second figure
/// makes it no better.
const HILLSIDE: (f32, f32) = (8.0, 9.0);
/// What a cell of tunnel counts against a site, beside a voxel of rise.
const LENGTH_COST: f32 = 0.03;
/// How many of the best sites are tried.
const TRIES: usize = 16;

/// The hillsides that a tunnel from `from` can reach and that one can walk up to, steepest first.
pub fn sites(overburden: &Overburden, from: Junction) -> Vec<Junction> {
    let mut sites = Vec::new();
    for way in WAYS.into_iter().flat_map(|way| [way, way * -1.0]) {
        for distance in DISTANCES {
            let point = from.point() + way * distance;
            let surface = overburden.surface(point);
            let to = Junction::new(point, surface as i16);
            let rise = overburden.surface(point - way * HILLSIDE.0) - surface;
            let drop = surface - overburden.surface(point + way * HILLSIDE.0);
            let can_be_reached = drop < HILLSIDE.0 && !overburden.is_by_water(point);
            if overburden.is_inside(point) && can_be_reached && from.slope_to(to) <= STEEPEST {
                sites.push((rise.at_most(HILLSIDE.1) - distance * LENGTH_COST, to));
            }
        }
    }
    (overburden.job).charge((2 * WAYS.len() * DISTANCES.len()) as Cost * 2 * JUMP);
    sites.sort_by(|a, b| b.0.total_cmp(&a.0));
    sites
        .into_iter()
        .take(TRIES)
        .map(|(_, site)| site)
        .collect()
}
