//! The reducers that the host calls by itself.

use anyhow::{Result, ensure};
use hexfall_sim::Store;
use spacetimedb::{
    ConnectionId, Identity, ReducerContext, Table, reducer, volatile_nonatomic_schedule_immediate,
};

use crate::compat::{connection_id, database_identity, sender};
use crate::game::{game, sim};
use crate::jobs::{chain, last_words, ticks, watchdog};
use crate::store::counters::Counter;
use crate::store::{format, own_feed, time};
use crate::tables::{
    Admin, ClientSession, JobTimer, WatchdogTimer, WorldTickTimer, admin, client_session,
};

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
    let identity = sender(ctx);
    // Every call from a shell connects too, so one identity may have several.
    if let Some(connection_id) = connection_id(ctx) {
        ctx.db.client_session().insert(ClientSession {
            identity,
            connection_id,
        });
    }
    sim(ctx).refresh_presence(identity);
    watchdog::wake(ctx);
    game().on_connect(ctx)
}

#[reducer(client_disconnected)]
pub fn client_disconnected(ctx: &ReducerContext) {
    let Some(connection) = connection_id(ctx) else {
        return;
    };
    let identity = sender(ctx);
    disconnect(ctx, identity, connection);
    let again = move || {
        volatile_nonatomic_schedule_immediate!(end_world_connection(identity, connection));
    };
    // Undoing this call would leave the player online for ever.
    if let Err(error) = last_words::guard(again, || game().on_disconnect(ctx)) {
        log::error!("the game's on_disconnect failed: {error:#}");
    }
}

/// Does Hexfall's part of a disconnection again, after the game's hook has panicked.
#[reducer]
pub fn end_world_connection(
    ctx: &ReducerContext,
    identity: Identity,
    connection: ConnectionId,
) -> Result<()> {
    require_schedule(ctx, "end_world_connection")?;
    disconnect(ctx, identity, connection);
    Ok(())
}

fn disconnect(ctx: &ReducerContext, identity: Identity, connection_id: ConnectionId) {
    ctx.db.client_session().delete(ClientSession {
        identity,
        connection_id,
    });
    let was_last = !sim(ctx).store().is_online(identity);
    own_feed::leave(ctx, identity, connection_id, was_last);
    sim(ctx).refresh_presence(identity);
    Counter::LastSeen.set(ctx, time::now(ctx).0.unsigned_abs());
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
    // The parameter's name is part of the released schema.
    ticks::run(ctx, &_timer)
}

/// A 1.x host lets anyone call any reducer.
pub(super) fn require_schedule(ctx: &ReducerContext, reducer: &str) -> Result<()> {
    ensure!(
        sender(ctx) == database_identity(ctx),
        "only the module's own schedule may call {reducer}"
    );
    Ok(())
}
