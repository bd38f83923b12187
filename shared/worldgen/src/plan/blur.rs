//! A blur whose cost does not depend on its width.

use wide::f32x4;

use super::budget::{Cost, Job};
use crate::lattice::Field;
use crate::math::ROW_SPACING;

/// Two rounds of an exponential filter are close enough to a Gaussian to show no direction.
const ROUNDS: usize = 2;
/// Keeps fading values out of the subnormal range, where arithmetic is slow.
const TRACE: f32 = 1e-12;
const ALONG_COST: Cost = 5;
const ACROSS_COST: Cost = 1;

/// Spreads each value over about `sigma` cells to each side.
pub async fn blur(job: Job<'_>, field: &mut Field<f32>, sigma: f32) {
    let width = job.lattice.width as usize;
    let height = job.lattice.height as usize;
    let steps = sigma / job.lattice.spacing();
    let (along, across) = (Filter::new(steps), Filter::new(steps / ROW_SPACING));
    for _ in 0..ROUNDS {
        for rows in field.0.chunks_mut(4 * width) {
            along.there_and_back(rows, width);
            job.spend(rows.len() as Cost * ALONG_COST).await;
        }
        let downward = (1..height).map(|row| (row - 1, row));
        let upward = (1..height).rev().map(|row| (row, row - 1));
        for (from, to) in downward.chain(upward) {
            let rows = [from, to].map(|row| row * width..(row + 1) * width);
            if let Ok([from, to]) = field.0.get_disjoint_mut(rows) {
                to.iter_mut()
                    .zip(from)
                    .for_each(|(to, from)| *to = across.mix(*from, *to));
            }
            job.spend(width as Cost * ACROSS_COST).await;
        }
    }
}

/// Carries a share of each value on to the next.
#[derive(Clone, Copy)]
struct Filter {
    carry: f32,
}

impl Filter {
    /// Each round, there and back, adds a variance of `2 * carry / (1 - carry)^2`.
    fn new(sigma: f32) -> Self {
        let ratio = ROUNDS as f32 / (sigma * sigma);
        Self {
            carry: 1.0 / (1.0 + ratio + (ratio * (ratio + 2.0)).sqrt()),
        }
    }

    fn mix(self, previous: f32, value: f32) -> f32 {
        previous * self.carry + (value * (1.0 - self.carry) + TRACE)
    }

    /// Runs along up to four `rows` side by side, as each value has to wait for the one before.
    fn there_and_back(self, rows: &mut [f32], width: usize) {
        let starts = [0, 1, 2, 3].map(|row| (row * width).min(rows.len() - width));
        let mut previous = starts.map(|start| rows[start]);
        let mut mix = |col: usize| {
            let values = f32x4::new(starts.map(|start| rows[start + col]));
            previous = (f32x4::new(previous) * self.carry + (values * (1.0 - self.carry) + TRACE))
                .to_array();
            for (start, value) in starts.into_iter().zip(previous) {
                rows[start + col] = value;
            }
        };
        (1..width).for_each(&mut mix);
        (0..width - 1).rev().for_each(&mut mix);
    }
}
