//! Commands whose text is for the game alone.
//!
//! A host sends a call's arguments to all who watch any row that it changes, and a game's hook may
//! change any. So the text comes in a call that changes no public row, and waits in memory for another.

use std::cell::RefCell;
use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use hexfall_sim::{Command, MAX_LINE_CHARS, Permission, Refusal};
use lru::LruCache;
use spacetimedb::{Identity, ReducerContext, reducer, volatile_nonatomic_schedule_immediate};

use super::host::require_schedule;
use crate::compat::sender;
use crate::game::sim;
use crate::store::time;

/// Each waits for a few milliseconds.
const MOST_WAITING: NonZeroUsize = NonZeroUsize::new(2048).unwrap();
/// No line within its limit takes more, however its accents are written.
const MOST_BYTES: usize = 32 * MAX_LINE_CHARS;

thread_local! {
    /// By sender and serial.
    static WAITING: RefCell<LruCache<(Identity, u32), Command>> = RefCell::new(LruCache::new(MOST_WAITING));
}

/// Keeps the sender's `command` for [`carry_out`].
pub(super) fn confide(ctx: &ReducerContext, serial: u32, command: Command) -> hexfall_sim::Result {
    sim(ctx).authorize(sender(ctx), Permission::Gesture)?;
    WAITING.with_borrow_mut(|waiting| waiting.put((sender(ctx), serial), command));
    Ok(())
}

pub(super) fn carry_out(
    ctx: &ReducerContext,
    player: Identity,
    serial: u32,
) -> hexfall_sim::Result {
    let command = WAITING.with_borrow_mut(|waiting| waiting.pop(&(player, serial)));
    let lost = || Refusal::Store("the server has not kept that; try again shortly".to_owned());
    sim(ctx).run(player, command.ok_or_else(lost)?)
}

/// Does both for a caller who makes only one call. A refusal reaches them as a message.
pub(super) fn defer(ctx: &ReducerContext, line: String) -> hexfall_sim::Result {
    if line.len() > MOST_BYTES {
        return hexfall_sim::require_printable("a line", &line, MAX_LINE_CHARS);
    }
    let (player, serial) = (sender(ctx), time::now(ctx).0 as u32);
    confide(ctx, serial, Command::Say(line))?;
    volatile_nonatomic_schedule_immediate!(run_world_command(player, serial, None::<String>));
    Ok(())
}

/// Runs a deferred command. A failure undoes the whole call, so the `refusal` comes in a second.
#[reducer]
pub fn run_world_command(
    ctx: &ReducerContext,
    player: Identity,
    serial: u32,
    refusal: Option<String>,
) -> Result<()> {
    require_schedule(ctx, "run_world_command")?;
    if let Some(words) = refusal {
        let line = words.replace(char::is_control, " ");
        let line = String::from_iter(line.chars().take(MAX_LINE_CHARS));
        return Ok(sim(ctx).tell(player, &line)?);
    }
    let refusal = carry_out(ctx, player, serial)
        .err()
        .map(|it| it.to_string());
    let is_done = refusal.is_none();
    if !is_done {
        volatile_nonatomic_schedule_immediate!(run_world_command(player, serial, refusal));
    }
    ensure!(is_done, "a player's command was refused");
    Ok(())
}
