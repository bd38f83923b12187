//! The reducers that the host calls by itself.

use anyhow::{Result, ensure};
use spacetimedb::{ReducerContext, Table, reducer};

use crate::compat::{database_identity, sender};
use crate::game::{game, sim};
use crate::jobs::{chain, watchdog};
use crate::store::counters::Counter;
use crate::store::{format, players, time};
use crate::tables::{Admin, JobTimer, WatchdogTimer, WorldTickTimer, admin};

/// Runs once, when the database is first published. Only this call knows who published it.
#[reducer(init)]
pub fn init(ctx: &ReducerContext) -> Result<()> {
    ctx.db.admin().insert(Admin {
        identity: sender(ctx),
        is_owner: true,
    });
    format::record(ctx, format::CURRENT_VERSION);
    sim(ctx).set_recipes(game().recipes())?;
    watchdog::wake(ctx);
    game().on_init(ctx)
}

#[reducer(client_connected)]
pub fn client_connected(ctx: &ReducerContext) -> Result<()> {
    players::set_connected(ctx, true);
    sim(ctx).refresh_presence(sender(ctx));
    watchdog::wake(ctx);
    game().on_connect(ctx)
}

#[reducer(client_disconnected)]
pub fn client_disconnected(ctx: &ReducerContext) {
    players::set_connected(ctx, false);
    sim(ctx).refresh_presence(sender(ctx));
    Counter::LastSeen.set(ctx, time::now(ctx).0.unsigned_abs());
    // Undoing this call would leave the player online for ever.
    if let Err(error) = game().on_disconnect(ctx) {
        log::error!("the game's on_disconnect failed: {error:#}");
    }
}

#[reducer]
pub fn run_jobs(ctx: &ReducerContext, timer: JobTimer) -> Result<()> {
    require_schedule(ctx, "run_jobs")?;
    format::require_current(ctx)?;
    chain::run(ctx, &timer)
}

#[reducer]
pub fn run_watchdog(ctx: &ReducerContext, _timer: WatchdogTimer) -> Result<()> {
    require_schedule(ctx, "run_watchdog")?;
    // The parameter's name is part of the released schema.
    watchdog::run(ctx, &_timer)
}

#[reducer]
pub fn run_world_tick(ctx: &ReducerContext, _timer: WorldTickTimer) -> Result<()> {
    require_schedule(ctx, "run_world_tick")?;
    Ok(sim(ctx).tick()?)
}

/// A 1.x host lets anyone call any reducer.
fn require_schedule(ctx: &ReducerContext, reducer: &str) -> Result<()> {
    ensure!(
        sender(ctx) == database_identity(ctx),
        "only the module's own schedule may call {reducer}"
    );
    Ok(())
}
