//! The one reducer that a session calls.

use anyhow::{Context, Result, anyhow, ensure};
use hexfall_sim::{Permission, Refusal};
use hexfall_wire::{Call, Crossing, Pass, Request, Walk};
use spacetimedb::{ReducerContext, reducer};

use super::chunks::request_chunks;
use super::{crossing, secrets};
use crate::compat::{connection_id, sender};
use crate::game::sim;
use crate::store::{format, own_feed, players};

/// Far more than the longest line of chat takes.
const MOST_BYTES: usize = 16 << 10;

/// Carries out a [`Call`].
#[reducer]
pub fn call_world(ctx: &ReducerContext, data: Vec<u8>) -> Result<()> {
    let require_at_most = |most: usize| {
        let length = data.len();
        ensure!(
            length <= most,
            "a call is at most {most} bytes long, not {length}"
        );
        Ok(())
    };
    require_at_most(MOST_BYTES + Pass::MOST_BYTES)?;
    let call = Call::read(&data).map_err(|error| anyhow!("this is no session's call: {error}"))?;
    if !matches!(call.request, Request::Cross(Crossing::Show(_))) {
        require_at_most(MOST_BYTES)?;
    }
    let (id, mut is_foreseen) = (sender(ctx), false);
    let has_changed = players::keeping(ctx, id, || {
        let me = || players::find(ctx, id).map(|player| own_feed::me(ctx, &player));
        let Some(walk) = call.walk else {
            return carry_out(ctx, call.serial, call.request);
        };
        let before = me();
        (sim(ctx).steer(id, &walk.steering))
            .map_err(|refusal| anyhow!(Walk::words_for(&refusal)))?;
        carry_out(ctx, call.serial, call.request)?;
        is_foreseen =
            (before.zip(me())).is_some_and(|(before, after)| walk.foresees(&before, &after));
        Ok(())
    })?;
    if has_changed && !is_foreseen {
        own_feed::tell_player(ctx, id, players::find(ctx, id).as_ref());
    }
    Ok(())
}

fn carry_out(ctx: &ReducerContext, serial: u32, request: Request) -> Result<()> {
    let plainly = |refusal: Refusal| anyhow!(refusal.in_plain_words());
    match request {
        Request::Attend(seat) => {
            format::require_current(ctx)?;
            sim(ctx).authorize(sender(ctx), Permission::Join)?;
            let connection = connection_id(ctx).context("a session needs a connection")?;
            own_feed::attend(ctx, sender(ctx), seat.map(|seat| (seat, connection)));
            Ok(())
        }
        Request::Chunks(ids) => request_chunks(ctx, ids),
        Request::Command(command) => sim(ctx).run(sender(ctx), command).map_err(plainly),
        Request::Confide(command) => secrets::confide(ctx, serial, command).map_err(plainly),
        Request::Confided(serial) => secrets::carry_out(ctx, sender(ctx), serial).map_err(plainly),
        Request::Cross(step) => crossing::take_step(ctx, step)
            .map_err(|error| error.downcast().map_or_else(|other| other, plainly)),
        Request::Walk => Ok(()),
    }
}
