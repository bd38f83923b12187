//! Which nodes are land, and how far each is from the coast.

use super::PlanError;
use super::blur::blur;
use super::budget::{Job, NEIGHBORS, SIMPLE};
use super::distance::Nearest;
use super::patch::Patches;
use super::shape::{Precision, Shape};
use crate::lattice::{Field, Node};
use crate::math::Bounded;

/// A threshold this high asks for no land. Under a lower one, having none is only bad luck.
const HOPELESS_THRESHOLD: f64 = 0.9;
/// An unlucky world gets the land within this much of its highest value.
const ISLET_RISE: f32 = 0.1;

pub struct Landmass {
    pub is_sea: Field<bool>,
    pub has_sea: bool,
    pub nearest_sea: Nearest,
    /// Smooth cells to the coast: positive on land and negative at sea.
    pub inland: Field<f32>,
}

pub async fn raise(job: Job<'_>) -> Result<Landmass, PlanError> {
    let land = job.recipe.definition().land();
    let shape = Shape::new(job, land);
    let (last_col, last_row) = (job.lattice.width as i32 - 1, job.lattice.height as i32 - 1);
    let mut highest = f32::NEG_INFINITY;
    let rise = job.field(6 * SIMPLE, |node| {
        // The last row and column lie just outside the world. A sea on them alone would have no cells.
        let (col, row) = job.lattice.col_row(node);
        let inside = job
            .lattice
            .nearest_node(col.min(last_col - 1), row.min(last_row - 1));
        // Once the world is known to need no islet, the shore is at zero.
        let precision = match highest >= ISLET_RISE {
            true => Precision::Sign,
            false => Precision::Exact,
        };
        let rise = shape.rise(job.lattice.point(inside), precision);
        highest = highest.at_least(rise);
        rise
    });
    let rise = rise.await;

    let may_be_helped = land.mask.is_none() && land.land_threshold < HOPELESS_THRESHOLD;
    let shore = if may_be_helped {
        (highest - ISLET_RISE).min(0.0)
    } else {
        0.0
    };
    if highest <= shore {
        return Err(PlanError::NoLand);
    }
    let mut is_sea = job.field(SIMPLE, |node| rise[node] <= shore).await;
    if land.mask.is_none() {
        fill_small_seas(job, &mut is_sea, land.min_sea_area).await;
    }

    let nearest_sea = Nearest::find(job, |node| is_sea[node]).await;
    let nearest_land = Nearest::find(job, |node| !is_sea[node]).await;
    let half_step = job.lattice.spacing() / 2.0;
    let inland = job.field(2 * SIMPLE, |node| match is_sea[node] {
        true => half_step - nearest_land.distance(node),
        false => nearest_sea.distance(node) - half_step,
    });
    let mut inland = inland.await;
    blur(job, &mut inland, 1.5 * half_step).await;
    let has_sea = nearest_sea.source(Node(0)).is_some();
    Ok(Landmass {
        is_sea,
        has_sea,
        nearest_sea,
        inland,
    })
}

/// A dip of the noise far inland would otherwise be a pit with a puddle of sea in it.
async fn fill_small_seas(job: Job<'_>, is_sea: &mut Field<bool>, min_area: u32) {
    let mut seas = Patches::new(job).await;
    while let Some(sea) = seas.next(job, |node| is_sea[node]).await {
        if sea.len() as f32 * job.lattice.node_area() >= min_area as f32 {
            continue;
        }
        let mut is_open = false;
        job.each(&sea, NEIGHBORS, |&node| {
            is_open |= job.lattice.is_on_edge(node);
        })
        .await;
        if !is_open {
            job.each(&sea, SIMPLE, |&node| is_sea[node] = false).await;
        }
    }
}
