//! A blur whose cost does not depend on its width.

use super::budget::{Cost, Job};
use crate::lattice::Field;
use crate::math::ROW_SPACING;

/// Two rounds of an exponential filter are close enough to a Gaussian to show no direction.
const ROUNDS: usize = 2;
/// Keeps fading values out of the subnormal range, where arithmetic is slow.
const TRACE: f32 = 1e-12;
const ALONG_COST: Cost = 12;
const ACROSS_COST: Cost = 1;

/// Spreads each value over about `sigma` cells to each side.
pub async fn blur(job: Job<'_>, field: &mut Field<f32>, sigma: f32) {
    let width = job.lattice.width as usize;
    let height = job.lattice.height as usize;
    let steps = sigma / job.lattice.spacing();
    let (along, across) = (Filter::new(steps), Filter::new(steps / ROW_SPACING));
    for _ in 0..ROUNDS {
        for row in field.0.chunks_mut(width) {
            along.run(row.iter_mut());
            along.run(row.iter_mut().rev());
            job.spend(width as Cost * ALONG_COST).await;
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

    fn run<'a>(self, mut values: impl Iterator<Item = &'a mut f32>) {
        let Some(&mut mut previous) = values.next() else {
            return;
        };
        for value in values {
            previous = self.mix(previous, *value);
            *value = previous;
        }
    }
}
