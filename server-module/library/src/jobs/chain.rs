//! The chain of scheduled calls, in which each kind of work takes its turn.
//!
//! A slice that traps takes all of its writes with it. So the slice before it commits whose turn
//! is next, and whoever restarts the chain counts the failure there.

use std::cell::RefCell;

use anyhow::Result;
use hexfall_sim::Phase;
use spacetimedb::{ReducerContext, Table};

use super::{falls, generation, packing, publishing, respawn, tasks, world_job};
use crate::game::sim;
use crate::store::{floods, queue, time};
use crate::tables::{JobTimer, WorldJobTurn, job_timer, world_job_turn};

/// After this many failures in a row, the work is passed over.
const MOST_FAILURES: u32 = 3;

thread_local! {
    /// The error of the latest slice, if it failed. A panic leaves none.
    static FAILURE: RefCell<Option<String>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy, Debug)]
enum JobKind {
    ChunksForPlayers,
    RequestedChunks,
    Respawns,
    World(Phase),
    Tasks,
    Floods,
    Publishing,
    History,
    Packing,
    Falls,
}

/// Players' chunks have every other turn. A kind with nothing to do gives its turn away.
const TURNS: [JobKind; 22] = {
    let mut turns = [JobKind::ChunksForPlayers; 22];
    turns[1] = JobKind::Respawns;
    turns[3] = JobKind::RequestedChunks;
    turns[5] = JobKind::World(Phase::Deleting);
    turns[7] = JobKind::World(Phase::Planning);
    turns[9] = JobKind::World(Phase::Generating);
    turns[11] = JobKind::Tasks;
    turns[13] = JobKind::Floods;
    turns[15] = JobKind::Publishing;
    turns[17] = JobKind::History;
    turns[19] = JobKind::Packing;
    turns[21] = JobKind::Falls;
    turns
};

impl JobKind {
    fn is_waiting(self, ctx: &ReducerContext) -> bool {
        match self {
            Self::ChunksForPlayers => queue::has_any(ctx, 0..queue::REQUESTED),
            Self::RequestedChunks => queue::has_any(ctx, queue::REQUESTED..u8::MAX),
            Self::Respawns => respawn::any_due(ctx),
            Self::World(phase) => world_job::next(ctx, phase).is_some(),
            Self::Tasks => tasks::next(ctx).is_some(),
            Self::Floods => floods::any(ctx),
            Self::Publishing => publishing::is_waiting(ctx),
            Self::History => sim(ctx).history_needs_tending(),
            Self::Packing => packing::is_waiting(ctx),
            Self::Falls => falls::overdue(ctx).next().is_some(),
        }
    }

    /// After a failure it takes only the first item, so that the blame falls on no other.
    fn run(self, ctx: &ReducerContext, has_failed: bool) -> Result<()> {
        let most = if has_failed { 1 } else { usize::MAX };
        match self {
            Self::ChunksForPlayers => generation::serve(ctx, 0..queue::REQUESTED, most),
            Self::RequestedChunks => generation::serve(ctx, queue::REQUESTED..u8::MAX, most),
            Self::Respawns => respawn::serve_due(ctx, most),
            Self::World(phase) => world_job::advance(ctx, phase, most),
            Self::Tasks => {
                tasks::next(ctx).map_or(Ok(()), |task| tasks::advance(ctx, task, has_failed))
            }
            Self::Floods => tasks::flow(ctx),
            Self::Publishing => publishing::advance(ctx),
            Self::Packing => packing::advance(ctx, most),
            Self::Falls => falls::advance(ctx, has_failed),
            Self::History => {
                sim(ctx).tend_history();
                Ok(())
            }
        }
    }

    /// It `is_hopeless` if giving up has failed too.
    fn give_up(self, ctx: &ReducerContext, is_hopeless: bool) {
        let cause = FAILURE.take();
        let cause = cause
            .as_deref()
            .unwrap_or("the module panics, and its log says why");
        log::error!("a slice of {self:?} failed {MOST_FAILURES} times, and is passed over");
        match self {
            Self::ChunksForPlayers => generation::drop_first(ctx, 0..queue::REQUESTED),
            Self::RequestedChunks => generation::drop_first(ctx, queue::REQUESTED..u8::MAX),
            Self::Respawns => respawn::put_off_first(ctx),
            Self::World(phase) => world_job::give_up(ctx, phase, cause, is_hopeless),
            Self::Tasks => tasks::next(ctx)
                .into_iter()
                .for_each(|task| tasks::skip(ctx, task)),
            Self::Floods => tasks::skip_flood(ctx),
            Self::Publishing => publishing::give_up(ctx),
            Self::Packing => packing::drop_first(ctx),
            Self::Falls => falls::give_up(ctx),
            Self::History => {}
        }
    }
}

/// Runs the slice whose turn it is, and schedules the next.
pub fn run(ctx: &ReducerContext, timer: &JobTimer) -> Result<()> {
    let current = ctx.db.world_job_turn().iter().next();
    let first = current
        .as_ref()
        .map_or(0, |current| current.turn as usize + 1);
    if let Some(current) = current {
        let work = TURNS[current.turn as usize % TURNS.len()];
        match current.failures {
            failures @ MOST_FAILURES.. => work.give_up(ctx, failures > MOST_FAILURES),
            failures => {
                let outcome = work.run(ctx, failures > 0);
                FAILURE.set(outcome.as_ref().err().map(ToString::to_string));
                outcome?;
            }
        }
        ctx.db.world_job_turn().delete(current);
    }

    // The host would delete this row in a later transaction, and until then the chain would be
    // taken for a live one.
    ctx.db.job_timer().scheduled_id().delete(timer.scheduled_id);
    let mut turns = (first..first + TURNS.len()).map(|turn| turn % TURNS.len());
    if let Some(turn) = turns.find(|&turn| TURNS[turn].is_waiting(ctx)) {
        time::schedule_jobs(ctx, timer.scheduled_id);
        ctx.db.world_job_turn().insert(WorldJobTurn {
            turn: turn as u32,
            failures: 0,
        });
    }
    Ok(())
}

/// Whether there is any work but respawns.
pub(super) fn has_work(ctx: &ReducerContext) -> bool {
    let mut kinds = TURNS
        .iter()
        .filter(|work| !matches!(work, JobKind::Respawns));
    kinds.any(|work| work.is_waiting(ctx))
}
