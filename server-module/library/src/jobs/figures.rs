//! The rows by which players see one another.
//!
//! Every transaction is a message to each of its watchers. So they do not watch `player`, which
//! changes with every step, but copies that all change together.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::{ChunkCoordinates, ChunkId, Point};
use hexfall_sim::{Player, Timestamp, Walker};
use hexfall_wire::{Area, Figure, Row, Slot, Topic};
use spacetimedb::{Identity, ReducerContext, Table};

use crate::game::sim;
use crate::store::{chunks, feed, players};
use crate::tables::{WorldFigure, client_session, world_figure};

/// Brings the figures up to date. Somebody who is alone has none, as nobody would see it.
pub(super) fn refresh(ctx: &ReducerContext) {
    let (table, sim) = (ctx.db.world_figure(), sim(ctx));
    let mut stale = BTreeMap::from_iter(table.iter().map(|row| (row.identity, row)));
    let (mut crowds, mut changed) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
    let seen = match ctx.db.client_session().count() {
        0 | 1 => Vec::new(),
        _ => players::online(ctx),
    };
    let in_the_air = BTreeMap::from_iter(players::restless(ctx, Timestamp(i64::MAX)));
    for player in seen {
        let (id, area) = (feed::identity(player.id), Area::of(player.chunk()));
        let old = stale.remove(&player.id);
        // Whoever holds a name goes on holding it.
        let name = match old.as_ref().is_some_and(|old| old.name == player.name) {
            true => player.name.clone(),
            false => sim.shown_name(&player),
        };
        let stance = Walker::of(&player, in_the_air.get(&player.id).copied()).stance;
        let new = figure(name, &player, stance.offset().y);
        let [x, y, z] = [new.x, new.y, new.z].map(f64::from);
        let crowd = crowds.entry(area).or_default();
        crowd.push(Figure::new(
            id,
            area,
            Point { x, y, z },
            new.yaw.into(),
            stance.rise(),
        ));
        if old.as_ref() == Some(&new) {
            continue;
        }
        changed.insert(area);
        if (old.as_ref()).is_none_or(|old| (area_of(old), &old.name) != (area, &new.name)) {
            changed.extend(old.as_ref().map(|old| remove_name(ctx, old)));
            put_name(ctx, &new);
        }
        match old {
            Some(_) => table.identity().update(new),
            None => table.insert(new),
        };
    }
    for old in stale.into_values() {
        changed.insert(remove_name(ctx, &old));
        table.identity().delete(old.identity);
    }
    for area in changed {
        let figures = crowds.remove(&area).unwrap_or_default();
        feed::put(ctx, Topic::Bodies(area), &Row::Figures(figures));
    }
}

/// Tells those who see a player of what is now in their hand.
pub(super) fn show_hand(ctx: &ReducerContext, identity: Identity) {
    if let Some(figure) = ctx.db.world_figure().identity().find(identity) {
        put_name(ctx, &figure);
    }
}

fn put_name(ctx: &ReducerContext, figure: &WorldFigure) {
    let (id, held) = (
        feed::identity(figure.identity),
        sim(ctx).held_item(figure.identity),
    );
    feed::put(
        ctx,
        Topic::Bodies(area_of(figure)),
        &Row::Name(id, figure.name.clone(), held),
    );
}

/// Takes a figure's name out of its area, and gives that.
fn remove_name(ctx: &ReducerContext, figure: &WorldFigure) -> Area {
    let area = area_of(figure);
    feed::remove(
        ctx,
        Topic::Bodies(area),
        Slot::name(feed::identity(figure.identity)),
    );
    area
}

fn area_of(figure: &WorldFigure) -> Area {
    Area::of(
        ChunkId::new(figure.chunk_id)
            .map(ChunkCoordinates::from_index)
            .unwrap_or_default(),
    )
}

fn figure(name: String, player: &Player<Identity>, up: f64) -> WorldFigure {
    let centre = Point::on_floor_of(player.feet);
    WorldFigure {
        identity: player.id,
        chunk_id: chunks::key(player.chunk()),
        name,
        x: centre.x as f32 + player.pose.offset_x,
        y: (centre.y + up) as f32,
        z: centre.z as f32 + player.pose.offset_z,
        yaw: player.pose.yaw,
    }
}
