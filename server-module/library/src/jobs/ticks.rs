//! The game's tick. Each world has a timer, and so a transaction, of its own.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use anyhow::Result;
use hexfall_sim::{Store, Timestamp};
use spacetimedb::{Identity, ReducerContext, ScheduleAt, Table};

use super::last_words;
use crate::game::{game, sim};
use crate::store::{players, time};
use crate::tables::{WorldTickTimer, world_tick_timer};

const SHORTEST_INTERVAL: Duration = Duration::from_millis(20);

/// A timer's id is so many times the moment of its making, plus its dimension.
const DIMENSIONS: u64 = 1024;

/// Who is online in each world.
type Roster = BTreeMap<u32, Vec<Identity>>;

thread_local! {
    /// The latest, and when it was taken. The worlds' ticks share it, or each would read every player.
    static ROSTER: RefCell<(Timestamp, Roster)> = RefCell::default();
}

fn interval() -> Option<Duration> {
    (game().tick_interval()).map(|interval| interval.max(SHORTEST_INTERVAL))
}

fn roster(ctx: &ReducerContext) -> Roster {
    let mut roster = Roster::new();
    for player in players::online(ctx) {
        roster.entry(player.dimension).or_default().push(player.id);
    }
    roster
}

/// Has a timer run for each world in which somebody is online, if the game wants one.
pub(super) fn adjust(ctx: &ReducerContext) {
    let (timers, wanted) = (ctx.db.world_tick_timer(), interval().map(ScheduleAt::from));
    let mut worlds = wanted.map(|_| roster(ctx)).unwrap_or_default();
    for timer in Vec::from_iter(timers.iter()) {
        if Some(timer.scheduled_at) != wanted || worlds.remove(&dimension_of(&timer)).is_none() {
            timers.delete(timer);
        }
    }
    for (dimension, scheduled_at) in worlds
        .into_keys()
        .filter_map(|world| Some((world, wanted?)))
    {
        timers.insert(WorldTickTimer {
            scheduled_id: time::now(ctx).0.unsigned_abs() * DIMENSIONS + u64::from(dimension),
            scheduled_at,
        });
    }
}

/// Runs one world's tick.
pub fn run(ctx: &ReducerContext, timer: &WorldTickTimer) -> Result<()> {
    let (sim, dimension, now) = (sim(ctx), dimension_of(timer), time::now(ctx));
    let fresh_for = interval()
        .unwrap_or_default()
        .min(Duration::from_millis(200))
        / 2;
    let listed = ROSTER.with_borrow_mut(|latest| {
        if now.since(latest.0).is_none_or(|age| age >= fresh_for) {
            *latest = (now, roster(ctx));
        }
        latest.1.get(&dimension).cloned().unwrap_or_default()
    });
    let mut players = Vec::from_iter(listed.into_iter().filter_map(|id| sim.store().player(id)));
    players.retain(|player| player.dimension == dimension && player.online && !player.is_hidden);
    let name_it = move || log::error!("on_tick panicked in dimension {dimension}");
    let outcome = last_words::guard(name_it, || sim.tick_world(dimension, players));
    outcome.map_err(|error| anyhow::anyhow!("on_tick failed in dimension {dimension}: {error}"))
}

fn dimension_of(timer: &WorldTickTimer) -> u32 {
    (timer.scheduled_id % DIMENSIONS) as u32
}
