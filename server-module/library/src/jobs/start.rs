//! Runs the game's `on_start`, once each time that the module starts.
//!
//! Only the module's memory shows that it has started, and a panic wipes that too. So `on_start`
//! gets a call of its own, which may fail without harm, and a second call a moment later ends the
//! attempt. Until then a wiped memory starts nothing, so a hook that panics runs once.

use std::cell::Cell;
use std::ops::Range;
use std::time::Duration;

use anyhow::Result;
use spacetimedb::{ReducerContext, Table};

use crate::game::{game, sim};
use crate::store::counters::Counter;
use crate::store::time;
use crate::tables::{WatchdogTimer, watchdog_timer};

const ATTEMPT_ENDS_AFTER: Duration = Duration::from_secs(1);

/// Values of [`Counter::Start`].
const SUCCEEDED: u64 = 0;
const AWAITED: u64 = 1;
const FAILED: u64 = 2;

thread_local! {
    /// Whether this instance of the module has seen an attempt to start the game.
    static STARTED: Cell<bool> = const { Cell::new(false) };
}

/// The ids of an attempt that is made now, and of its end. The first is even, and the two after
/// the range are free.
pub(super) fn timer_ids(ctx: &ReducerContext) -> Range<u64> {
    let first = 4 * time::now(ctx).0.unsigned_abs();
    first..first + 2
}

/// Notes that an attempt is to come.
pub(super) fn expect(ctx: &ReducerContext) {
    Counter::Start.set(ctx, AWAITED);
}

/// Schedules an attempt, unless this instance has seen one or one is under way.
pub(super) fn schedule_once(ctx: &ReducerContext) {
    let timers = ctx.db.watchdog_timer();
    if STARTED.get() || timers.count() > 1 {
        return;
    }
    expect(ctx);
    let id = timer_ids(ctx).start;
    for (scheduled_id, delay) in [(id, Duration::ZERO), (id + 1, ATTEMPT_ENDS_AFTER)] {
        timers.insert(WatchdogTimer {
            scheduled_id,
            scheduled_at: (ctx.timestamp + delay).into(),
        });
    }
}

/// Runs one of the two calls that [`schedule_once`] made.
pub(super) fn run(ctx: &ReducerContext, scheduled_id: u64) -> Result<()> {
    STARTED.set(true);
    if scheduled_id.is_multiple_of(2) {
        sim(ctx)
            .set_recipes(game().recipes())
            .map_err(Into::into)
            .and_then(|()| game().on_start(ctx))
            .inspect_err(|error| log::error!("the game failed to start: {error:#}"))?;
        let timers = ctx.db.watchdog_timer();
        timers.scheduled_id().delete(scheduled_id + 1);
        Counter::Start.set(ctx, SUCCEEDED);
    } else if Counter::Start.get(ctx) == AWAITED {
        Counter::Start.set(ctx, FAILED);
    }
    Ok(())
}
