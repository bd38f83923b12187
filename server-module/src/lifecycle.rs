//! The reducers that the host calls by itself.

use spacetimedb::{ReducerContext, reducer};

use crate::{access, format, game, jobs, player};

/// Runs once, when the database is first published.
#[reducer(init)]
pub fn init(ctx: &ReducerContext) {
    access::record_owner(ctx);
    format::record_current(ctx);
    game::on_start(ctx);
    jobs::watchdog::ensure_running(ctx);
}

/// Runs when a client connects, which every call from a shell does too.
#[reducer(client_connected)]
pub fn client_connected(ctx: &ReducerContext) {
    player::connection::open(ctx);
    jobs::watchdog::ensure_running(ctx);
}

/// Runs when a client's connection ends.
#[reducer(client_disconnected)]
pub fn client_disconnected(ctx: &ReducerContext) {
    player::connection::close(ctx);
}
