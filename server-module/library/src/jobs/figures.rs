//! The rows by which players see one another.
//!
//! Every transaction is a message to each of its watchers. So they do not watch `player`, which
//! changes with every step, but copies that all change together.

use std::collections::BTreeMap;

use hexfall_hex::Point;
use hexfall_sim::Player;
use spacetimedb::{Identity, ReducerContext, Table};

use crate::game::sim;
use crate::store::{chunks, players};
use crate::tables::{WorldFigure, client_session, world_figure};

/// Brings the figures up to date. Somebody who is alone has none, as nobody would see it.
pub(super) fn refresh(ctx: &ReducerContext) {
    let (table, sim) = (ctx.db.world_figure(), sim(ctx));
    let mut stale = BTreeMap::from_iter(table.iter().map(|row| (row.identity, row)));
    if ctx.db.client_session().count() > 1 {
        for new in players::online(ctx)
            .into_iter()
            .map(|player| figure(sim.shown_name(&player), &player))
        {
            match stale.remove(&new.identity) {
                Some(old) if old == new => {}
                Some(_) => drop(table.identity().update(new)),
                None => drop(table.insert(new)),
            }
        }
    }
    for identity in stale.into_keys() {
        table.identity().delete(identity);
    }
}

fn figure(name: String, player: &Player<Identity>) -> WorldFigure {
    let centre = Point::on_floor_of(player.feet);
    WorldFigure {
        identity: player.id,
        chunk_id: chunks::key(player.chunk()),
        name,
        x: centre.x as f32 + player.pose.offset_x,
        y: centre.y as f32,
        z: centre.z as f32 + player.pose.offset_z,
        yaw: player.pose.yaw,
    }
}
