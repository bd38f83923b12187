//! A short list of things to do, which stays on the screen until all are done.

use hexfall_server::Result;
use hexfall_server::api;
use hexfall_server::spacetimedb::{self, Identity, ReducerContext, Table, table};

#[derive(Clone, Copy)]
pub enum Goal {
    Sword,
    Claim,
    Trade,
    Wolf,
}

const WORDS: [&str; 4] = [
    "Craft a sword",
    "Place a banner",
    "Trade in a village",
    "Defeat a wolf",
];

#[table(name = progress)]
struct Progress {
    #[primary_key]
    player: Identity,
    /// A bit for each goal.
    done: u8,
}

pub fn reach(ctx: &ReducerContext, player: Identity, goal: Goal) -> Result<()> {
    add(ctx, player, 1 << goal as u8)
}

/// Removes what a player has done, and gives it.
pub fn take(ctx: &ReducerContext, player: Identity) -> u8 {
    let done = done(ctx, player);
    ctx.db.progress().player().delete(player);
    done
}

pub fn add(ctx: &ReducerContext, player: Identity, more: u8) -> Result<()> {
    let done = take(ctx, player) | more;
    ctx.db.progress().insert(Progress { player, done });
    api::player(ctx, player).map_or(Ok(()), |_| show(ctx, player))
}

pub fn show(ctx: &ReducerContext, player: Identity) -> Result<()> {
    let done = done(ctx, player);
    let line = |(bit, words)| format!("{} {words}", if done >> bit & 1 == 1 { '✓' } else { '○' });
    let mut lines = Vec::from_iter(WORDS.into_iter().enumerate().map(line));
    lines.retain(|_| (done.count_ones() as usize) < WORDS.len());
    let lines = Vec::from_iter(lines.iter().map(String::as_str));
    api::set_notes(ctx, player, &lines)
}

fn done(ctx: &ReducerContext, player: Identity) -> u8 {
    let progress = ctx.db.progress().player().find(player);
    progress.map_or(0, |row| row.done)
}
