//! Runs the plan's stages a slice at a time.

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use super::{Budget, Plan, PlanError};
use crate::recipe::Recipe;

/// How far a [`Planner`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// From 0 to 1. It never falls.
    pub fraction: f32,
    /// What is being worked out, such as `"rivers"`.
    pub stage: &'static str,
    /// Whether [`Planner::finish`] has nothing left to do.
    pub is_done: bool,
}

/// Makes a [`Plan`] in slices of bounded work. The slices' sizes do not change the result.
///
/// ```
/// use std::sync::Arc;
/// use hexfall_worldgen::definition::Definition;
/// use hexfall_worldgen::{Planner, Recipe};
///
/// let recipe = Recipe::new(Arc::new(Definition::preset("flat")?), 42, "2x2".parse()?);
/// let mut planner = Planner::new(Arc::new(recipe));
/// while !planner.advance(20 * Planner::WORK_PER_MILLISECOND)?.is_done {}
///
/// assert_eq!(planner.finish()?.start().y, 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Planner {
    budget: Arc<Budget>,
    state: State,
}

enum State {
    Working(Pin<Box<dyn Future<Output = Result<Plan, PlanError>> + Send>>),
    Ended(Result<Plan, PlanError>),
}

impl Planner {
    /// The work that takes about a millisecond in wasm.
    pub const WORK_PER_MILLISECOND: u64 = 650_000;

    /// A planner that has done nothing yet.
    pub fn new(recipe: Arc<Recipe>) -> Self {
        let budget = Arc::new(Budget::default());
        let stages = Box::pin(super::make(recipe, Arc::clone(&budget)));
        Self {
            budget,
            state: State::Working(stages),
        }
    }

    /// Does about `work` units of work, and always some.
    pub fn advance(&mut self, work: u64) -> Result<Progress, PlanError> {
        if let State::Working(stages) = &mut self.state {
            self.budget.refill(work.max(1));
            match stages
                .as_mut()
                .poll(&mut Context::from_waker(Waker::noop()))
            {
                Poll::Ready(result) => self.state = State::Ended(result),
                Poll::Pending => return Ok(self.budget.progress()),
            }
        }
        match &self.state {
            State::Ended(Err(error)) => Err(error.clone()),
            _ => Ok(Progress {
                fraction: 1.0,
                is_done: true,
                ..self.budget.progress()
            }),
        }
    }

    /// Does whatever work is left, and hands over the plan.
    pub fn finish(mut self) -> Result<Plan, PlanError> {
        loop {
            self.advance(u64::MAX)?;
            if let State::Ended(result) = self.state {
                return result;
            }
        }
    }
}

impl fmt::Debug for Planner {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter
            .debug_tuple("Planner")
            .field(&self.budget.progress())
            .finish()
    }
}
