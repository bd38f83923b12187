//! A height map, read at each node.

use super::budget::{Cost, Job, SIMPLE};
use super::canvas::Canvas;
use crate::definition::HeightMap;
use crate::lattice::Field;
use crate::math::{Bounded, Point, ROW_SPACING};

/// Each node's share of white, or none where the picture is mostly transparent. Outside the land's
/// bounds it is black, or transparent if any of the picture is.
pub async fn read(job: Job<'_>, map: &HeightMap) -> Field<Option<f32>> {
    let [west, north, east, south] = job.recipe.definition().land().bounds;
    let [first, last] = [[west, north], [east, south]].map(|corner| job.lattice.across(corner));
    let (width, height) = map.size();
    let pixel = Point::new(
        (last.x - first.x) / width as f32,
        (last.z - first.z) / height as f32,
    );
    let canvas = Canvas::new(job, "height map", first, pixel);

    // Where pixels are smaller than the lattice's squares, a node takes the mean of its square.
    let square = Point::new(1.0, ROW_SPACING) * job.lattice.spacing();
    let count = |square: f32, pixel: f32, pixels: usize| {
        ((square / pixel) as usize).clamp(1, pixels.div_ceil(8))
    };
    let (across, down) = (
        count(square.x, pixel.x, width),
        count(square.z, pixel.z, height),
    );
    let aside = |sample: usize, count: usize| (sample as f32 + 0.5) / count as f32 - 0.5;
    let mut shares = job.uniform((!map.is_partly_clear()).then_some(0.0)).await;
    for node in job.lattice.nodes() {
        let middle = job.lattice.point(job.lattice.inner(node));
        if !(first.x..=last.x).contains(&middle.x) || !(first.z..=last.z).contains(&middle.z) {
            job.spend(SIMPLE).await;
            continue;
        }
        let (mut sum, mut clear) = (0.0, 0.0);
        for sample in 0..across * down {
            let point = middle
                + Point::new(
                    aside(sample % across, across) * square.x,
                    aside(sample / across, down) * square.z,
                );
            let pixels = canvas.pixels_round(point);
            let mean = |value: fn(Option<f32>) -> f32| {
                let parts = pixels.map(|((x, z), weight)| value(map.share_at(x, z)) * weight);
                parts.into_iter().map(f64::from).sum::<f64>()
            };
            sum += mean(|share| share.unwrap_or(0.0));
            clear += mean(|share| share.is_none().into());
        }
        let opaque = (across * down) as f64 - clear;
        shares[node] = (opaque > clear).then(|| ((sum / opaque) as f32).at_most(1.0));
        job.spend((across * down) as Cost * (canvas.cost() + 4 * SIMPLE))
            .await;
    }
    shares
}
