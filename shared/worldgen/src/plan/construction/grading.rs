//! Gives every station and pad its height: as near to the ground as an easy slope allows.
//!
//! Each pair that touches or lies near may differ by only so much. The highest heights within those
//! limits that never rise above the ground are all cutting, and the lowest that never sink below it
//! are all embankment. Their mean is within the limits too, and shares the work evenly.

use super::network::Network;
use crate::earthworks::{Earthworks, Pad, Station, distance};
use crate::math::Bounded;
use crate::plan::budget::{JUMP, Job, SIMPLE};

/// Heights are worked out in these parts of a voxel.
const PARTS: i32 = 4;
/// The most parts that a road rises in a cell.
const STEEPEST: i32 = 3;
/// Earthworks that are more cells apart than this leave each other alone.
const NEAR: f32 = 5.0;

/// Two of the stations and pads, and the most that their heights differ by.
type Limit = ([u32; 2], i32);

pub async fn grade(network: Network<'_>) -> Earthworks {
    let (job, limits) = (network.survey.job, limits(&network).await);
    let wishes = || {
        network
            .stations
            .iter()
            .map(|station| station.1)
            .chain(network.pads.iter().map(|pad| pad.1))
    };
    let ground = Vec::from_iter(wishes().map(|wish| (wish.height * PARTS as f32) as i32));
    let cut = lower_to_fit(job, &limits, ground.clone()).await;
    let fill = lower_to_fit(job, &limits, ground.iter().map(|height| -height).collect()).await;
    let floors = lower_to_fit(
        job,
        &limits,
        wishes()
            .map(|wish| -i32::from(wish.floor) * PARTS)
            .collect(),
    )
    .await;

    let height = |n: usize| {
        (((cut[n] - fill[n]) / 2).max(-floors[n]) / PARTS).min(job.recipe.ceiling() as i32) as i16
    };
    let (mut earthworks, first_pad) = (Earthworks::default(), network.stations.len());
    job.each(&network.stations, 2 * SIMPLE, |&(station, _)| {
        earthworks.stations.push(Station {
            height: height(earthworks.stations.len()),
            ..station
        });
    })
    .await;
    job.each(&network.pads, 2 * SIMPLE, |&(pad, _)| {
        earthworks.pads.push(Pad {
            height: height(first_pad + earthworks.pads.len()),
            ..pad
        });
    })
    .await;
    earthworks
}

/// Stations are numbered first, and pads after them.
async fn limits(network: &Network<'_>) -> Vec<Limit> {
    let (job, first_pad) = (network.survey.job, network.stations.len());
    let mut limits = Vec::new();
    job.each(&network.steps, SIMPLE, |&pair| {
        limits.push((pair, STEEPEST));
    })
    .await;
    for (number, (pad, _)) in network.pads.iter().enumerate() {
        let reach = pad.radius() + NEAR + 1.0;
        let stations = network
            .stations_near(pad.centre, reach)
            .map(|station| (station, network.stations[station].0.cell, 0.0));
        let earlier = network
            .pads_near(pad.centre, reach)
            .into_iter()
            .filter(|&other| other < number);
        let pads = earlier.map(|other| {
            (
                first_pad + other,
                network.pads[other].0.centre,
                network.pads[other].0.radius(),
            )
        });
        for (other, cell, radius) in stations.chain(pads) {
            let gap = distance(pad.centre, cell) - pad.radius() - radius - 1.0;
            if gap <= NEAR {
                limits.push((
                    [first_pad + number, other].map(|n| n as u32),
                    (gap.at_least(0.0) * STEEPEST as f32) as i32,
                ));
            }
            job.charge(3 * SIMPLE);
        }
        job.spend(8 * JUMP).await;
    }
    limits
}

/// Lowers heights no further than the limits need. They are listed along the roads, so few sweeps do.
async fn lower_to_fit(job: Job<'_>, limits: &[Limit], mut heights: Vec<i32>) -> Vec<i32> {
    loop {
        let mut has_changed = false;
        let mut relax = |(pair, most): Limit| {
            let [a, b] = pair.map(|n| n as usize);
            let (lower, higher) = if heights[a] < heights[b] {
                (a, b)
            } else {
                (b, a)
            };
            if heights[higher] > heights[lower] + most {
                (heights[higher], has_changed) = (heights[lower] + most, true);
            }
        };
        job.each(limits, SIMPLE, |&limit| relax(limit)).await;
        job.each_backward(limits, SIMPLE, relax).await;
        if !has_changed {
            return heights;
        }
    }
}
