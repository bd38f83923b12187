//! Open connections, which decide whether a player is online.
//!
//! Every call from a shell connects and disconnects, so one closing says nothing of the others.

use spacetimedb::{ConnectionId, Identity, ReducerContext, Table, table};

use super::player;

/// One open connection.
#[table(name = client_session)]
pub struct ClientSession {
    #[index(btree)]
    identity: Identity,
    connection_id: ConnectionId,
}

/// Records the sender's connection.
pub fn open(ctx: &ReducerContext) {
    if let Some(session) = current(ctx) {
        ctx.db.client_session().insert(session);
    }
    refresh_online(ctx);
}

/// Forgets the sender's connection.
pub fn close(ctx: &ReducerContext) {
    if let Some(session) = current(ctx) {
        ctx.db.client_session().delete(session);
    }
    refresh_online(ctx);
}

/// Whether `identity` has any connection open.
pub fn is_online(ctx: &ReducerContext, identity: Identity) -> bool {
    let mut sessions = ctx.db.client_session().identity().filter(identity);
    sessions.next().is_some()
}

fn current(ctx: &ReducerContext) -> Option<ClientSession> {
    Some(ClientSession {
        identity: ctx.sender,
        connection_id: ctx.connection_id?,
    })
}

fn refresh_online(ctx: &ReducerContext) {
    if let Some(mut player) = ctx.db.player().identity().find(ctx.sender)
        && player.online != is_online(ctx, ctx.sender)
    {
        player.online = !player.online;
        ctx.db.player().identity().update(player);
    }
}
