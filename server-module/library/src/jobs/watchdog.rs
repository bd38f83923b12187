//! The one repeating timer. It restarts a broken chain of jobs, and keeps what goes by the clock.
//!
//! While nobody is connected and nothing is due it sleeps, and the next connection catches up.

use std::time::Duration;

use anyhow::Result;
use hexfall_sim::Weather;
use spacetimedb::{ReducerContext, ScheduleAt, Table};

use super::{batches, chain, figures, respawn, start, ticks, upgrade};
use crate::store::{self, files, format, settings, time};
use crate::tables::{
    WatchdogTimer, client_session, job_timer, rate_limit, watchdog_timer, weather,
};

/// Players see one another move and build this often.
const AWAKE: Duration = Duration::from_millis(200);
/// Nobody can play during an upgrade, so its slices follow closely on one another.
const UPGRADING: Duration = Duration::from_millis(2);
const ASLEEP: Duration = Duration::from_secs(60);

/// A one-shot timer that is this late will never run.
const LOST_AFTER: Duration = Duration::from_secs(10);

/// Has the watchdog run five times a second, and first does what it slept through.
pub fn wake(ctx: &ReducerContext) {
    if format::require_current(ctx).is_err() {
        set_interval(ctx, UPGRADING);
        start::expect(ctx);
        return;
    }
    let was_asleep = set_interval(ctx, AWAKE);
    start::schedule_once(ctx);
    if was_asleep {
        catch_up(ctx, respawn::any_due(ctx));
    }
}

/// Answers one of its timers. A tick runs none of the game's hooks, and writes nothing while there
/// is nothing to do.
pub fn run(ctx: &ReducerContext, timer: &WatchdogTimer) -> Result<()> {
    if format::require_current(ctx).is_err() {
        let is_upgrading = upgrade::advance(ctx)?;
        set_interval(ctx, if is_upgrading { UPGRADING } else { AWAKE });
        return Ok(());
    }
    if let ScheduleAt::Time(_) = timer.scheduled_at {
        return start::run(ctx, timer.scheduled_id);
    }
    drop_lost_timers(ctx);
    start::schedule_once(ctx);
    ticks::adjust(ctx);
    figures::refresh(ctx);
    batches::send(ctx);
    let has_files_to_remove = files::sweep(ctx);
    // Buckets that are full again go, so that passing callers leave nothing behind.
    ctx.db.rate_limit().idle_at().delete(..time::now(ctx).0);

    if ctx.db.client_session().count() > 0 {
        catch_up(ctx, respawn::any_due(ctx));
        set_interval(ctx, AWAKE);
        return Ok(());
    }
    let next_respawn = respawn::time_to_next_unwatched(ctx, ASLEEP);
    catch_up(ctx, next_respawn == Some(Duration::ZERO));
    let is_busy = has_files_to_remove
        || ctx.db.job_timer().count() > 0
        || ctx.db.watchdog_timer().count() > 1;
    set_interval(
        ctx,
        if is_busy {
            AWAKE
        } else {
            next_respawn.unwrap_or(ASLEEP)
        },
    );
    Ok(())
}

fn catch_up(ctx: &ReducerContext, has_respawns: bool) {
    let all = ctx.db.weather();
    for row in all.iter().filter(|row| row.next_change_at <= ctx.timestamp) {
        let dimension = row.dimension;
        if let (Ok(settings), Some(source)) = (
            settings::find(ctx, dimension),
            store::worlds::source(ctx, dimension),
        ) {
            let next = Weather::from(row).redrawn(source.seed, &settings, time::now(ctx));
            store::weather::put(ctx, dimension, next);
        }
    }
    if has_respawns || chain::has_work(ctx) {
        time::wake_jobs(ctx);
    }
}

/// Says whether the interval was another. A new row starts the wait afresh on every host.
fn set_interval(ctx: &ReducerContext, interval: Duration) -> bool {
    let (timers, scheduled_at) = (ctx.db.watchdog_timer(), ScheduleAt::from(interval));
    let repeats = |timer: &WatchdogTimer| matches!(timer.scheduled_at, ScheduleAt::Interval(_));
    let mut scheduled_id = start::timer_ids(ctx).end;
    if let Some(old) = timers.iter().find(repeats) {
        if old.scheduled_at == scheduled_at {
            return false;
        }
        scheduled_id += u64::from(old.scheduled_id == scheduled_id);
        timers.delete(old);
    }
    timers.insert(WatchdogTimer {
        scheduled_id,
        scheduled_at,
    });
    true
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
