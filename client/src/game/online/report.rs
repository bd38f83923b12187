//! Tells the game what a connection's rows say.

use std::collections::BTreeMap;

use hexfall_hex::{ChunkCoordinates, ChunkId, Point};
use hexfall_play::{HeardLine, Notice, RemotePlayer, Sky, State};
use hexfall_sim::{Phase, Recipe};
use spacetimedb_sdk::{Identity, Timestamp};

use crate::bindings::{self, Player, WorldFigure, WorldStatus};
use crate::net::{Connection, NetError, rows};

/// Brings all of `state` but its world up to date, for the player `me`, at the server's time `now`.
pub(super) fn fill(state: &mut State, connection: &Connection, me: &Player, now: Timestamp) {
    let mirror = &connection.mirror;
    state.is_live = true;
    state.feet = Some(rows::feet(me));
    // A new player's row is all zeros.
    state.last_yaw = Some(f64::from(me.yaw)).filter(|&yaw| yaw != 0.0 && yaw.is_finite());
    state.items = mirror
        .inventory
        .values()
        .map(|stack| (stack.item.clone(), stack.amount))
        .collect();
    state.recipes = mirror.recipes.values().map(recipe).collect();

    (state.entity_kinds, state.entities) = rows::entities(mirror, me.dimension);
    state.meters = mirror
        .meters
        .values()
        .flat_map(|row| &row.meters)
        .map(rows::meter)
        .collect();
    state.lines = lines(connection, now);

    // Those of the last dimension linger until their subscriptions have ended.
    let is_neighbour = |figure: &&WorldFigure| {
        let chunk = ChunkId::new(figure.chunk_id).map(ChunkCoordinates::from_index);
        figure.identity != me.identity && chunk.is_some_and(|it| it.dimension == me.dimension)
    };
    let figures = mirror.figures.values();
    state.others = figures.filter(is_neighbour).map(other).collect();
    state.others.sort_by_key(|other| other.id);

    if let Some(weather) = mirror.weather.get(&me.dimension) {
        state.sky = Sky {
            hour: rows::hour(weather, now),
            rain: weather.rain_strength,
            wind: [weather.wind_x, weather.wind_z],
        };
    }
    let generating = mirror
        .statuses
        .get(&me.dimension)
        .filter(|status| rows::phase(status) == Phase::Generating);
    state.notice = generating
        .map(|status| Notice::Busy("Generating the world".to_owned(), Some(status.progress)));
}

/// The world that `join` puts a new player in: the lowest that has not failed and is not going.
pub(super) fn home(connection: &Connection) -> Result<&WorldStatus, NetError> {
    let statuses = connection.mirror.statuses.values();
    let first =
        statuses.min_by_key(|status| (rows::require_standing(status).is_err(), status.dimension));
    let status = first.ok_or(NetError::NoWorld(0))?;
    rows::require_standing(status).map(|()| status)
}

/// What to tell a player who is in no world.
pub(super) fn outside_notice(connection: &Connection) -> Notice {
    match home(connection) {
        Ok(status) if rows::phase(status) == Phase::Planning => {
            Notice::Busy("Planning the world".to_owned(), Some(status.progress))
        }
        Ok(_) => Notice::Busy("Joining".to_owned(), None),
        Err(error) => Notice::Busy(format!("Waiting for a world: {error}"), None),
    }
}

/// A name that tells players apart, and gives away nothing about them.
pub(super) fn made_up_name(identity: Identity) -> String {
    format!("Walker {}", rows::player_seed(identity) % 1000)
}

fn lines(connection: &Connection, now: Timestamp) -> Vec<HeardLine> {
    let line = |name: Option<&String>, text: &String, sent_at| HeardLine {
        name: name.cloned(),
        text: text.clone(),
        age: now
            .duration_since(sent_at)
            .unwrap_or_default()
            .as_secs_f64(),
    };
    let said = connection
        .mirror
        .chat
        .iter()
        .map(|(id, row)| (id, line(Some(&row.name), &row.text, row.sent_at)));
    let told = connection
        .mirror
        .messages
        .iter()
        .map(|(id, row)| (id, line(None, &row.text, row.sent_at)));
    BTreeMap::from_iter(said.chain(told))
        .into_values()
        .collect()
}

fn recipe(row: &bindings::Recipe) -> Recipe {
    Recipe {
        name: row.name.clone(),
        makes: row.makes,
        ingredients: row.ingredients.iter().map(rows::stack).collect(),
    }
}

fn other(figure: &WorldFigure) -> RemotePlayer {
    let [x, y, z] = [figure.x, figure.y, figure.z].map(f64::from);
    RemotePlayer {
        id: rows::player_seed(figure.identity),
        name: figure.name.clone(),
        feet: Point { x, y, z },
        yaw: figure.yaw.into(),
    }
}
