//! Turns the routed rivers into smooth, widening curves of short segments.

use super::Country;
use super::budget::{Cost, INVERSE_WARP, JUMP, Job, SIMPLE};
use super::rivers::{Reach, Rivers};
use crate::math::{Bounded, Point, ROW_SPACING, lerp};
use crate::tile::{MIN_RIVER_RADIUS, Segment};
use crate::{Recipe, definition};

/// A river has its biome's full width once this many cells drain through it.
const FULL_CATCHMENT: f32 = 160_000.0;
/// The widest that a tile can hold.
const WIDEST: f32 = 30.0;
/// A curve's control points lie up to this many steps from their nodes.
const JITTER: f32 = 0.3;
/// Cells to one segment.
const SEGMENT_CELLS: u32 = 2;

/// The greatest width of a river. In a world that has grown, it widens on past its biome's width.
pub fn widest(recipe: &Recipe, rivers: &definition::Rivers) -> f32 {
    (rivers.width as f32 * recipe.enlargement()).at_most(WIDEST)
}

/// What a river is like at one of its nodes.
#[derive(Clone, Copy)]
struct Station {
    point: Point,
    level: f32,
    radius: f32,
}

impl Station {
    fn toward(self, other: Self, amount: f32) -> Self {
        Self {
            point: self.point + (other.point - self.point) * amount,
            level: lerp(self.level, other.level, amount),
            radius: lerp(self.radius, other.radius, amount),
        }
    }
}

/// Each reach adds one piece of a quadratic B-spline: from halfway to the next reach, past it, to
/// halfway to the one after. So a tributary ends exactly where a piece of its river begins.
pub async fn trace(job: Job<'_>, country: &Country, rivers: &Rivers) -> Vec<Segment> {
    let stations = stations(job, country, rivers).await;
    let mut is_source = vec![true; stations.len()];
    job.each(&rivers.reaches, SIMPLE, |reach| {
        is_source[reach.next as usize] = false;
    })
    .await;

    let mut halfways = Vec::with_capacity(stations.len());
    job.each(&rivers.reaches, INVERSE_WARP, |reach| {
        let halfway = stations[halfways.len()].toward(stations[reach.next as usize], 0.5);
        halfways.push(job.recipe.warp.to_world(halfway.point));
    })
    .await;

    let mut segments = Vec::new();
    for (index, reach) in rivers.reaches.iter().enumerate() {
        let (here, next) = (stations[index], reach.next as usize);
        if next == index {
            continue;
        }
        let next_reach = rivers.reaches[next];
        // A tributary keeps its own width up to the confluence.
        let [next, after] = [next, next_reach.next as usize].map(|index| Station {
            radius: here.radius,
            ..stations[index]
        });
        let halfway = here.toward(next, 0.5);
        if is_source[index] {
            let controls = [here, here.toward(next, 0.25), halfway];
            let ends = [job.recipe.warp.to_world(here.point), halfways[index]];
            add_piece(job, &mut segments, reach, controls, ends);
        }
        let controls = [halfway, next, next.toward(after, 0.5)];
        let ends = [halfways[index], halfways[reach.next as usize]];
        add_piece(job, &mut segments, reach, controls, ends);
        if let Some(last) = segments.last_mut() {
            last.is_mouth = country.land.is_sea[next_reach.node];
        }
        job.spend(SIMPLE).await;
    }
    segments
}

/// `ends` are the places in the world of the first and last of the `controls`.
fn add_piece(
    job: Job<'_>,
    segments: &mut Vec<Segment>,
    reach: &Reach,
    controls: [Station; 3],
    ends: [Point; 2],
) {
    let ([first, middle, last], [mut from, end]) = (controls, ends);
    let count = job.lattice.step / SEGMENT_CELLS;
    let mut level = first.level as i16;
    for index in 1..=count {
        let (station, to) = if index == count {
            (last, end)
        } else {
            let amount = index as f32 / count as f32;
            let station = first.toward(middle, amount);
            let station = station.toward(middle.toward(last, amount), amount);
            (station, job.recipe.warp.to_world(station.point))
        };
        // Rounding must not lift a level above the one before, nor sink it below the one after.
        level = level.min(station.level.max(last.level) as i16);
        let (radius, biome) = (station.radius, reach.biome);
        segments.push(Segment {
            from,
            to,
            level,
            radius,
            biome,
            is_mouth: false,
        });
        from = to;
    }
    job.charge((count as Cost - 1) * INVERSE_WARP);
}

async fn stations(job: Job<'_>, country: &Country, rivers: &Rivers) -> Vec<Station> {
    let Country {
        drainage,
        lakes,
        land,
        ..
    } = country;
    let key = job.recipe.key("river bends");
    let mut stations = Vec::with_capacity(rivers.reaches.len());
    job.each(&rivers.reaches, JUMP, |&Reach { node, .. }| {
        let stray = |axis| key.with(node.0.into()).with(axis).fraction() * 2.0 - 1.0;
        let reach = if land.is_sea[node] || lakes.is_water[node] || job.recipe.is_open_edge(node) {
            0.0
        } else {
            JITTER
        };
        let jitter = Point::new(stray(0), stray(1) * ROW_SPACING) * (reach * job.lattice.spacing());
        let point = job.lattice.point(node) + jitter;
        stations.push(Station {
            point,
            level: drainage.water_level(node),
            radius: MIN_RIVER_RADIUS,
        });
    })
    .await;

    let mut catchment = side_catchments(job, country, rivers).await;
    for (index, reach) in rivers.reaches.iter().enumerate().rev() {
        let settings = job.recipe.biome(reach.biome).rivers.as_ref();
        let full_radius = settings.map_or(MIN_RIVER_RADIUS, |rivers| rivers.width as f32 / 2.0);
        let widest = settings.map_or(0.0, |rivers| widest(job.recipe, rivers));
        let growth = (catchment[index] / FULL_CATCHMENT).sqrt();
        let own = match growth > 1.0 && widest > 2.0 * full_radius {
            true => (full_radius * (growth * growth.sqrt()).sqrt()).at_most(widest / 2.0),
            false => lerp(MIN_RIVER_RADIUS, full_radius, growth.at_most(1.0)),
        };
        let radius = stations[index].radius.at_least(own);
        let next = reach.next as usize;
        stations[index].radius = radius;
        stations[next].radius = stations[next].radius.at_least(radius);
        catchment[next] += catchment[index];
        job.spend(4 * SIMPLE).await;
    }
    stations
}

/// The cells that drain straight into each reach, by way of no other.
async fn side_catchments(job: Job<'_>, country: &Country, rivers: &Rivers) -> Vec<f32> {
    let drainage = &country.drainage;
    let mut catchment = job.uniform(job.lattice.node_area()).await;
    job.each_backward(&drainage.order, JUMP, |node| {
        if rivers.reach_at[node].is_none() {
            catchment[drainage.downstream[node]] += catchment[node];
        }
    })
    .await;
    let mut by_reach = Vec::with_capacity(rivers.reaches.len());
    job.each(&rivers.reaches, SIMPLE, |reach| {
        by_reach.push(catchment[reach.node]);
    })
    .await;
    by_reach
}
