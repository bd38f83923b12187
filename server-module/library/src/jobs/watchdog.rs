//! The one repeating timer. It restarts a broken chain of jobs, and keeps what goes by the clock.

use std::time::Duration;

use anyhow::Result;
use hexfall_sim::Weather;
use spacetimedb::{ReducerContext, ScheduleAt, Table};

use super::{chain, start};
use crate::store::{self, LiveWorld, format, time};
use crate::tables::{WatchdogTimer, job_timer, rate_limit, watchdog_timer, weather};

const INTERVAL: Duration = Duration::from_millis(500);

/// The id of the repeating row. Any other is one of those that start the game.
const TICK: u64 = 0;

/// A one-shot timer that is this late will never run.
const LOST_AFTER: Duration = Duration::from_secs(10);

/// Starts the watchdog, unless it is running.
pub fn ensure_running(ctx: &ReducerContext) {
    if ctx.db.watchdog_timer().scheduled_id().find(TICK).is_none() {
        ctx.db.watchdog_timer().insert(WatchdogTimer {
            scheduled_id: TICK,
            scheduled_at: INTERVAL.into(),
        });
    }
}

/// Answers one of its timers. A tick runs none of the game's code, and writes nothing while there
/// is nothing to do.
pub fn run(ctx: &ReducerContext, timer: &WatchdogTimer) -> Result<()> {
    if format::require_current(ctx).is_err() {
        return format::upgrade(ctx);
    }
    if timer.scheduled_id != TICK {
        return start::run(ctx, timer.scheduled_id);
    }
    drop_lost_timers(ctx);
    start::schedule_once(ctx);
    change_weather_when_due(ctx);
    // Buckets that are full again go, so that passing callers leave nothing behind.
    ctx.db.rate_limit().idle_at().delete(..time::now(ctx).0);
    if chain::has_work(ctx) {
        time::wake_jobs(ctx);
    }
    Ok(())
}

fn change_weather_when_due(ctx: &ReducerContext) {
    let all = ctx.db.weather().iter();
    for row in all.filter(|row| row.next_change_at <= ctx.timestamp) {
        let dimension = row.dimension;
        let was_cold = LiveWorld::warm_up(ctx, dimension);
        if let Ok(world) = LiveWorld::load(ctx, dimension) {
            let next = Weather::from(row).redrawn(world.source.seed, world.rules(), time::now(ctx));
            store::weather::put(ctx, dimension, next);
        }
        if was_cold {
            break;
        }
    }
}

/// A row can miss its call while one module is swapped for another.
fn drop_lost_timers(ctx: &ReducerContext) {
    let is_lost = |at: ScheduleAt| match at {
        ScheduleAt::Time(due) => ctx.timestamp.duration_since(due) > Some(LOST_AFTER),
        ScheduleAt::Interval(_) => false,
    };
    let (links, starts) = (ctx.db.job_timer(), ctx.db.watchdog_timer());
    for timer in links.iter().filter(|timer| is_lost(timer.scheduled_at)) {
        links.delete(timer);
    }
    for timer in starts.iter().filter(|timer| is_lost(timer.scheduled_at)) {
        starts.delete(timer);
    }
}
