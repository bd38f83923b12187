//! The one repeating timer. It restarts a broken chain of jobs, and keeps what goes by the clock.

use std::cell::Cell;
use std::time::Duration;

use anyhow::Result;
use spacetimedb::{ReducerContext, ScheduleAt, Table, reducer, table};

use super::job_timer;
use crate::{access, format, game, rate_limit, weather};

const INTERVAL: Duration = Duration::from_millis(500);

/// A link of the chain that is this late will never run.
const LOST_AFTER: Duration = Duration::from_secs(10);

thread_local! {
    /// Whether this run of the module has had its first tick.
    static STARTED: Cell<bool> = const { Cell::new(false) };
}

/// One row, which the host never deletes.
#[table(name = watchdog_timer, scheduled(run_watchdog))]
pub struct WatchdogTimer {
    #[primary_key]
    scheduled_id: u64,
    scheduled_at: ScheduleAt,
}

/// Runs twice a second, and writes nothing while there is nothing to do.
#[reducer]
pub fn run_watchdog(ctx: &ReducerContext, _timer: WatchdogTimer) -> Result<()> {
    access::require_schedule(ctx, "run_watchdog")?;
    if format::require_current(ctx).is_err() {
        return format::upgrade(ctx);
    }
    if !STARTED.replace(true) {
        game::on_start(ctx);
    }
    weather::change_when_due(ctx);
    rate_limit::forget_idle(ctx);
    drop_lost_links(ctx);
    if super::has_work(ctx) {
        super::wake(ctx);
    }
    Ok(())
}

/// Starts the watchdog, unless it is running.
pub fn ensure_running(ctx: &ReducerContext) {
    if ctx.db.watchdog_timer().count() == 0 {
        ctx.db.watchdog_timer().insert(WatchdogTimer {
            scheduled_id: 0,
            scheduled_at: INTERVAL.into(),
        });
    }
}

/// A row can miss its call while one module is swapped for another.
fn drop_lost_links(ctx: &ReducerContext) {
    for timer in ctx.db.job_timer().iter() {
        if let ScheduleAt::Time(due) = timer.scheduled_at
            && ctx.timestamp.duration_since(due) > Some(LOST_AFTER)
        {
            ctx.db.job_timer().scheduled_id().delete(timer.scheduled_id);
        }
    }
}
