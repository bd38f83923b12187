//! Shores: smooth outlines for the sea and the lakes, and each node's distance from them.

use std::collections::BTreeSet;

use hexfall_hex::HexCoordinates;

use super::Country;
use super::budget::{INVERSE_WARP, JUMP, Job, NEIGHBORS, OCTAVE, QUEUE, SIMPLE};
use super::distance::HexSteps;
use super::land::Landmass;
use crate::lattice::{Field, Lattice, Node};
use crate::math::{Bounded, Point};
use crate::tile::Segment;

/// A wet node is at least this far inside the outline, and farther if it stands nearly alone, so
/// that no neck, tip or pool is too small for a cell. A dry node is the second figure outside.
const MARGINS: [f32; 2] = [0.35, 0.12];

/// From -127 far outside the water to 127 well inside it. Cells are wet where it is above zero.
pub fn wetness(lattice: Lattice, is_wet: &Field<bool>, node: Node) -> i8 {
    let (col, row) = lattice.col_row(node);
    let [west, east] = [col - 1, col + 1].map(|col| lattice.nearest_node(col, 0).0);
    let [north, here, south] = [row - 1, row, row + 1].map(|row| {
        let first = lattice.nearest_node(0, row).0;
        let wet = |col| u8::from(is_wet[Node(first + col)]);
        wet(west) + 2 * wet(col as u32) + wet(east)
    });
    let sixteenths = north + 2 * here + south;
    let blurred = f32::from(sixteenths) / 8.0 - 1.0;
    let forced = if is_wet[node] {
        blurred.at_least(MARGINS[0] - blurred.at_most(0.0))
    } else {
        blurred.at_most(-MARGINS[1])
    };
    (forced * f32::from(i8::MAX)) as i8
}

/// Whether a cell is inside the sea's outline.
pub fn is_at_sea(job: Job<'_>, land: &Landmass, cell: HexCoordinates) -> bool {
    job.charge(4 * OCTAVE + 4 * NEIGHBORS);
    let (lattice, point) = (job.lattice, Point::from_hex(cell));
    let wetness = |node| f32::from(wetness(lattice, &land.is_sea, node));
    lattice.between(point + job.recipe.warp.shift(point), wetness) > 0.0
}

/// Hex steps from each node's own place, with no warp, to the sea and to any water. The cells of
/// `filled` are dry whatever the outlines say.
pub async fn distances(
    job: Job<'_>,
    country: &Country,
    rivers: &[Segment],
    filled: &BTreeSet<HexCoordinates>,
) -> [Field<i16>; 2] {
    let mut steps = HexSteps::new(job).await;
    add_water(job, &mut steps, &country.land.is_sea, filled).await;
    for cell in filled.iter().flat_map(|cell| cell.neighbors()) {
        let is_rim = !filled.contains(&cell) && job.recipe.size().contains_hex(cell);
        if is_rim && is_at_sea(job, &country.land, cell) {
            steps.add_disc(Point::from_hex(cell), 0.0);
        }
        job.spend(QUEUE).await;
    }
    let to_sea = steps.measure(job).await;

    add_water(job, &mut steps, &country.lakes.is_water, filled).await;
    job.each(rivers, 2 * NEIGHBORS, |segment| {
        steps.add_disc(segment.from, segment.radius);
        steps.add_disc(segment.to, segment.radius);
    })
    .await;
    [to_sea, steps.measure(job).await]
}

async fn add_water(
    job: Job<'_>,
    steps: &mut HexSteps,
    is_wet: &Field<bool>,
    filled: &BTreeSet<HexCoordinates>,
) {
    let lattice = job.lattice;
    let is_open = |point: Point| {
        filled.is_empty() || {
            job.charge(JUMP);
            !filled.contains(&point.to_hex())
        }
    };
    job.each_node(SIMPLE, |node| {
        if !is_wet[node] {
            return;
        }
        job.charge(NEIGHBORS / 2);
        if lattice.around(node).iter().all(|&other| is_wet[other]) {
            if is_open(lattice.point(node)) {
                steps.add_node(node);
            }
            return;
        }
        // Near the shore, the water is wherever the warp has put it.
        let mut add = |point| {
            job.charge(INVERSE_WARP);
            let point = job.recipe.warp.to_world(point);
            if is_open(point) {
                steps.add_disc(point, 0.0);
            }
        };
        let (here, inside) = (
            lattice.point(node),
            f32::from(wetness(lattice, is_wet, node)),
        );
        add(here);
        for side in lattice.sides(node).filter(|&side| !is_wet[side]) {
            let outside = f32::from(wetness(lattice, is_wet, side));
            add(here + (lattice.point(side) - here) * (inside / (inside - outside)));
        }
    })
    .await;
}
