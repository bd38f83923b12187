//! Runs the game's `on_start`, once each time that the module starts.
//!
//! Only the module's memory shows that it has started, and a panic wipes that too. So `on_start`
//! gets a call of its own, which may fail without harm, and a second call a moment later ends the
//! attempt. Until then a wiped memory starts nothing, so a hook that panics runs once.

use std::cell::Cell;
use std::time::Duration;

use anyhow::Result;
use spacetimedb::{ReducerContext, Table};

use crate::game::{game, sim};
use crate::store::time;
use crate::tables::{WatchdogTimer, watchdog_timer};

const ATTEMPT_ENDS_AFTER: Duration = Duration::from_secs(1);

thread_local! {
    /// Whether this instance of the module has seen an attempt to start the game.
    static STARTED: Cell<bool> = const { Cell::new(false) };
}

/// Schedules an attempt, unless this instance has seen one or one is under way.
pub fn schedule_once(ctx: &ReducerContext) {
    let timers = ctx.db.watchdog_timer();
    if STARTED.get() || timers.count() > 1 {
        return;
    }
    // The attempt's id is even, and that of its end is the next.
    let id = 2 * time::now(ctx).0.unsigned_abs();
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
    }
    Ok(())
}
