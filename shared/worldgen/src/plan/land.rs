//! Which nodes are land, and how far each is from the coast.

use super::blur::blur;
use super::budget::{Job, NEIGHBORS, SIMPLE};
use super::distance::Nearest;
use super::patch::Patches;
use super::shape::{Precision, Shape};
use super::{PlanError, elevation};
use crate::lattice::{Field, Node};
use crate::math::Bounded;

/// A threshold this high asks for no land. Under a lower one, having none is only bad luck.
const HOPELESS_THRESHOLD: f64 = 0.9;
/// An unlucky world gets the land within this much of its highest value.
const ISLET_RISE: f32 = 0.1;

pub struct Landmass {
    pub is_sea: Field<bool>,
    pub has_sea: bool,
    /// Whether water can leave the land, by the sea or by an open edge.
    pub has_outlet: bool,
    pub nearest_sea: Nearest,
    /// Smooth cells to the coast: positive on land and negative at sea.
    pub inland: Field<f32>,
    /// The share of white in the height map, if there is one. A transparent node has none.
    pub greys: Option<Field<Option<f32>>>,
}

pub async fn raise(job: Job<'_>) -> Result<Landmass, PlanError> {
    let (is_sea, greys) = match &job.recipe.definition().land().height_map {
        Some(map) => {
            let greys = elevation::read(job, map).await;
            let mut has_land = false;
            let is_sea = job.field(SIMPLE, |node| {
                let is_land = greys[node].is_some_and(|grey| map.is_land(grey));
                has_land |= is_land;
                !is_land
            });
            let is_sea = is_sea.await;
            (
                has_land.then_some(is_sea).ok_or(PlanError::NoLand)?,
                Some(greys),
            )
        }
        None => (flood(job).await?, None),
    };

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
        has_outlet: has_sea || job.recipe.definition().land().open_edges,
        nearest_sea,
        inland,
        greys,
    })
}

/// The nodes that the land's shape and noise leave to the sea.
async fn flood(job: Job<'_>) -> Result<Field<bool>, PlanError> {
    let land = job.recipe.definition().land();
    let shape = Shape::new(job, land);
    let mut highest = f32::NEG_INFINITY;
    let rise = job.field(6 * SIMPLE, |node| {
        // Once the world is known to need no islet, the shore is at zero.
        let precision = match highest >= ISLET_RISE {
            true => Precision::Sign,
            false => Precision::Exact,
        };
        let rise = shape.rise(job.lattice.point(job.lattice.inner(node)), precision);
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

    Ok(is_sea)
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
