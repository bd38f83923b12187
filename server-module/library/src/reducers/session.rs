//! The one reducer that a session calls.

use anyhow::{Context, Result, anyhow, ensure};
use hexfall_sim::Permission;
use hexfall_wire::{Call, Request};
use spacetimedb::{ReducerContext, reducer};

use super::chunks::request_chunks;
use crate::compat::{connection_id, sender};
use crate::game::sim;
use crate::store::{format, own_feed, players};

/// Far more than the longest line of chat takes.
const MOST_BYTES: usize = 16 << 10;

/// Carries out a [`Call`].
#[reducer]
pub fn call_world(ctx: &ReducerContext, data: Vec<u8>) -> Result<()> {
    let length = data.len();
    ensure!(
        length <= MOST_BYTES,
        "a call is at most {MOST_BYTES} bytes long, not {length}"
    );
    let call = Call::read(&data).map_err(|error| anyhow!("this is no session's call: {error}"))?;
    players::remembering(sender(ctx), || carry_out(ctx, call))
}

fn carry_out(ctx: &ReducerContext, call: Call) -> Result<()> {
    match call.request {
        Request::Attend(seat) => {
            format::require_current(ctx)?;
            sim(ctx).authorize(sender(ctx), Permission::Join)?;
            let connection = connection_id(ctx).context("a session needs a connection")?;
            own_feed::attend(ctx, sender(ctx), seat.map(|seat| (seat, connection)));
            Ok(())
        }
        Request::Chunks(ids) => request_chunks(ctx, ids),
        Request::Command(command) => Ok(sim(ctx).run(sender(ctx), command)?),
        Request::Walk(walk) => {
            let take = || sim(ctx).walk(sender(ctx), &walk.steps, walk.pose);
            own_feed::follow_walk(ctx, sender(ctx), (call.serial, &walk), take)
                .map_err(|refusal| anyhow!(Request::words_for_walk(refusal)))
        }
    }
}
