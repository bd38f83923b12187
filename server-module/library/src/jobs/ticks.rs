//! The timer of the game's tick.

use std::time::Duration;

use spacetimedb::{ReducerContext, ScheduleAt, Table};

use crate::game::game;
use crate::store::time;
use crate::tables::{WorldTickTimer, client_session, world_tick_timer};

const SHORTEST_INTERVAL: Duration = Duration::from_millis(20);

/// Has the timer run while the game wants it and somebody is connected, and not otherwise.
pub(super) fn adjust(ctx: &ReducerContext) {
    let (timers, is_watched) = (
        ctx.db.world_tick_timer(),
        ctx.db.client_session().count() > 0,
    );
    let interval = game().tick_interval().filter(|_| is_watched);
    let wanted = interval.map(|interval| ScheduleAt::from(interval.max(SHORTEST_INTERVAL)));
    let current = timers.iter().next();
    if current.as_ref().map(|timer| timer.scheduled_at) == wanted {
        return;
    }
    if let Some(current) = current {
        timers.delete(current);
    }
    if let Some(scheduled_at) = wanted {
        let scheduled_id = time::now(ctx).0.unsigned_abs();
        timers.insert(WorldTickTimer {
            scheduled_id,
            scheduled_at,
        });
    }
}
