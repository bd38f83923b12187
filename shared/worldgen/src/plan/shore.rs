//! Shores: smooth outlines for the sea and the lakes, and each node's distance from them.

use super::Country;
use super::budget::{INVERSE_WARP, Job, NEIGHBORS, SIMPLE};
use super::distance::HexSteps;
use crate::lattice::{Field, Lattice, Node};
use crate::tile::Segment;

/// A wet node is at least this far inside the outline, and farther if it stands nearly alone, so
/// that no neck, tip or pool is too small for a cell. A dry node is the second figure outside.
const MARGINS: [f32; 2] = [0.35, 0.12];

/// From -127 far outside the water to 127 well inside it. Cells are wet where it is above zero.
pub fn wetness(lattice: Lattice, is_wet: &Field<bool>, node: Node) -> i8 {
    let (col, row) = lattice.col_row(node);
    let mut sixteenths = 0;
    for (dz, row_weight) in [(-1, 1), (0, 2), (1, 1)] {
        for (dx, weight) in [(-1, 1), (0, 2), (1, 1)] {
            sixteenths +=
                u8::from(is_wet[lattice.nearest_node(col + dx, row + dz)]) * weight * row_weight;
        }
    }
    let blurred = f32::from(sixteenths) / 8.0 - 1.0;
    let forced = if is_wet[node] {
        blurred.max(MARGINS[0] - blurred.min(0.0))
    } else {
        blurred.min(-MARGINS[1])
    };
    (forced * f32::from(i8::MAX)) as i8
}

/// Hex steps from each node's own place, with no warp, to the sea and to any water.
pub async fn distances(job: Job<'_>, country: &Country, rivers: &[Segment]) -> [Field<i16>; 2] {
    let mut steps = HexSteps::new(job).await;
    add_water(job, &mut steps, &country.land.is_sea).await;
    let to_sea = steps.measure(job).await;

    add_water(job, &mut steps, &country.lakes.is_water).await;
    job.each(rivers, 2 * NEIGHBORS, |segment| {
        steps.add_disc(segment.from, segment.radius);
        steps.add_disc(segment.to, segment.radius);
    })
    .await;
    [to_sea, steps.measure(job).await]
}

async fn add_water(job: Job<'_>, steps: &mut HexSteps, is_wet: &Field<bool>) {
    let lattice = job.lattice;
    job.each_node(SIMPLE, |node| {
        if !is_wet[node] {
            return;
        }
        job.charge(NEIGHBORS / 2);
        if lattice.neighbors(node).all(|other| is_wet[other]) {
            return steps.add_node(node);
        }
        // Near the shore, the water is wherever the warp has put it.
        let mut add = |point| {
            job.charge(INVERSE_WARP);
            steps.add_disc(job.recipe.warp.to_world(point), 0.0);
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
