//! The work budget, and loops that pause when it runs out.

use std::future::poll_fn;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::task::Poll;

use super::Progress;
use crate::lattice::{Field, Lattice, Node};
use crate::recipe::Recipe;

/// An amount of work. See [`Planner::WORK_PER_MILLISECOND`](super::Planner).
pub type Cost = u32;

/// A few reads, sums and writes.
pub const SIMPLE: Cost = 8;
/// One look at each of a node's neighbours.
pub const NEIGHBORS: Cost = 40;
/// Visiting a node far from the last one, whose values a large world's caches will not hold.
pub const JUMP: Cost = 60;
/// One octave of noise.
pub const OCTAVE: Cost = 38;
/// One look-up on a curve.
pub const CURVE: Cost = 12;
/// One push and one pop of a priority queue.
pub const QUEUE: Cost = 190;
/// Finding the place that reads the plan at a point.
pub const INVERSE_WARP: Cost = 24 * OCTAVE;

/// How many nodes a loop visits between chances to pause.
const BATCH: u32 = 128;

/// What a planner shares with its stages. It is atomic only so that a planner can be sent to
/// another thread: one thread uses it at a time.
#[derive(Debug, Default)]
pub struct Budget {
    left: AtomicI64,
    progress: Mutex<Progress>,
}

impl Budget {
    pub fn refill(&self, work: u64) {
        self.left
            .store(work.try_into().unwrap_or(i64::MAX), Relaxed);
    }

    pub fn progress(&self) -> Progress {
        *self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// What every stage is given: the world's recipe, and the budget to pay from.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub recipe: &'a Recipe,
    pub lattice: Lattice,
    budget: &'a Budget,
}

impl<'a> Job<'a> {
    pub fn new(recipe: &'a Recipe, budget: &'a Budget) -> Self {
        Self {
            recipe,
            lattice: recipe.lattice,
            budget,
        }
    }

    pub fn begin(self, stage: &'static str, fraction: f32) {
        let progress = Progress {
            fraction,
            stage,
            is_done: false,
        };
        *self
            .budget
            .progress
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = progress;
    }

    /// Pays for work without pausing. It is for use inside a loop that pauses by itself.
    pub fn charge(self, work: Cost) {
        let left = &self.budget.left;
        left.store(left.load(Relaxed) - i64::from(work), Relaxed);
    }

    /// Pays for work, then pauses until the next slice if the budget is spent.
    pub fn spend(self, work: Cost) -> impl Future<Output = ()> {
        self.charge(work);
        let left = &self.budget.left;
        poll_fn(move |_| {
            if left.load(Relaxed) > 0 {
                Poll::Ready(())
            } else {
                Poll::Pending
            }
        })
    }

    /// Visits each node in order, at `cost` apiece.
    pub async fn each_node(self, cost: Cost, mut visit: impl FnMut(Node)) {
        let count = self.lattice.node_count();
        for first in (0..count).step_by(BATCH as usize) {
            for number in first..count.min(first + BATCH) {
                visit(Node(number));
            }
            self.spend(BATCH * cost).await;
        }
    }

    /// Visits each item in order, at `cost` apiece.
    pub async fn each<'i, T>(self, items: &'i [T], cost: Cost, mut visit: impl FnMut(&'i T)) {
        for batch in items.chunks(BATCH as usize) {
            for item in batch {
                visit(item);
            }
            self.spend(batch.len() as Cost * cost).await;
        }
    }

    /// Visits each item from the last to the first, at `cost` apiece.
    pub async fn each_backward<T: Copy>(self, items: &[T], cost: Cost, mut visit: impl FnMut(T)) {
        for batch in items.rchunks(BATCH as usize) {
            for &item in batch.iter().rev() {
                visit(item);
            }
            self.spend(batch.len() as Cost * cost).await;
        }
    }

    /// Works out a value for each node, at `cost` apiece.
    pub async fn field<T>(self, cost: Cost, mut value: impl FnMut(Node) -> T) -> Field<T> {
        let mut values = Vec::with_capacity(self.lattice.node_count() as usize);
        self.each_node(cost, |node| values.push(value(node))).await;
        Field(values)
    }

    /// The same value for each node.
    pub async fn uniform<T: Copy>(self, value: T) -> Field<T> {
        self.field(2 * size_of::<T>() as Cost, move |_| value).await
    }
}
