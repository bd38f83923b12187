//! From a course of points to a line of cells, which goes round every structure.

use std::collections::{BTreeMap, VecDeque};

use hexfall_hex::HexCoordinates;

use super::network::Network;
use crate::earthworks::Paving;
use crate::math::Point;
use crate::plan::budget::{JUMP, Job, QUEUE};

/// A way round is sought among so many cells, which is more than the largest group covers.
const DETOUR_CELLS: usize = 120_000;

/// `None` if structures shut one end in.
pub async fn trace(
    job: Job<'_>,
    network: &Network<'_>,
    course: &[Point],
    paving: Paving,
) -> Option<Vec<HexCoordinates>> {
    let mut points = course.to_vec();
    for _ in 0..job.lattice.step / 4 {
        points = round_corners(&points);
    }
    let mut direct = Vec::new();
    for pair in points.windows(2) {
        line(pair[0].to_hex(), pair[1].to_hex())
            .into_iter()
            .for_each(|cell| extend(&mut direct, cell));
        job.spend(6 * JUMP).await;
    }

    let (mut cells, mut next) = (Vec::new(), 0);
    while let Some(&cell) = direct.get(next) {
        if network.has_room(cell, paving) {
            extend(&mut cells, cell);
            next += 1;
        } else {
            let onward = BTreeMap::from_iter(direct.iter().copied().zip(0..).skip(next));
            let (detour, rejoined) =
                go_round(job, network, *cells.last()?, &onward, paving).await?;
            detour.into_iter().for_each(|cell| extend(&mut cells, cell));
            next = rejoined + 1;
        }
        job.spend(JUMP).await;
    }
    Some(cells)
}

/// The cells from one to another, both included. They are the same ones either way.
pub fn line(from: HexCoordinates, to: HexCoordinates) -> Vec<HexCoordinates> {
    // This keeps a line off the borders between cells.
    const ASIDE: Point = Point::new(0.001, 0.0023);
    let (first, steps) = (from.min(to), from.distance_to(to));
    let whole = Point::from_hex(from.max(to) - first);
    let cell = |step: u32| first + (whole * (step as f32 / steps.max(1) as f32) + ASIDE).to_hex();
    (0..=steps)
        .map(|step| cell(if first == from { step } else { steps - step }))
        .collect()
}

/// One round of Chaikin's corner cutting. The ends stay.
fn round_corners(points: &[Point]) -> Vec<Point> {
    let cuts = points.windows(2).flat_map(|pair| {
        [
            pair[0] * 0.75 + pair[1] * 0.25,
            pair[0] * 0.25 + pair[1] * 0.75,
        ]
    });
    points
        .first()
        .copied()
        .into_iter()
        .chain(cuts)
        .chain(points.last().copied())
        .collect()
}

/// Adds a cell, and takes out any before it that the line does as well without.
fn extend(cells: &mut Vec<HexCoordinates>, cell: HexCoordinates) {
    while matches!(cells[..], [.., before, _] if before.distance_to(cell) <= 1) {
        cells.pop();
    }
    if cells.last() != Some(&cell) {
        cells.push(cell);
    }
}

/// The shortest way to any of the cells `onward`, and the number of the one that it reaches.
async fn go_round(
    job: Job<'_>,
    network: &Network<'_>,
    from: HexCoordinates,
    onward: &BTreeMap<HexCoordinates, usize>,
    paving: Paving,
) -> Option<(Vec<HexCoordinates>, usize)> {
    let (mut came_from, mut queue) = (BTreeMap::from([(from, None)]), VecDeque::from([from]));
    while let Some(cell) = queue.pop_front().filter(|_| came_from.len() < DETOUR_CELLS) {
        if let Some(&number) = onward.get(&cell) {
            let mut way = Vec::from_iter(std::iter::successors(Some(cell), |cell| came_from[cell]));
            way.reverse();
            return Some((way, number));
        }
        for next in cell.neighbors() {
            if !came_from.contains_key(&next) && network.has_room(next, paving) {
                came_from.insert(next, Some(cell));
                queue.push_back(next);
            }
        }
        job.spend(5 * QUEUE).await;
    }
    None
}
