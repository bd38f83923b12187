//! The rows of players' hands and screens.

use hexfall_sim::{Hand, Holder, Panel, Screen};
use hexfall_wire::{Row, from_stored, to_stored};
use spacetimedb::{Identity, ReducerContext, Table};

use super::{containers, outbox, own_feed};
use crate::tables::{WorldHand, WorldScreen, world_hand, world_screen};

pub(super) fn hand(ctx: &ReducerContext, identity: Identity) -> Hand {
    let row = ctx.db.world_hand().identity().find(identity);
    (row.and_then(|row| from_stored(&row.data).ok())).unwrap_or_default()
}

pub(super) fn put_hand(ctx: &ReducerContext, identity: Identity, new: Hand) {
    if hand(ctx, identity).chosen != new.chosen {
        outbox::change_hand(ctx, identity);
    }
    ctx.db.world_hand().identity().delete(identity);
    let data = to_stored(&new);
    ctx.db.world_hand().insert(WorldHand { identity, data });
}

pub(super) fn screen(ctx: &ReducerContext, identity: Identity) -> Screen {
    let row = ctx.db.world_screen().identity().find(identity);
    (row.and_then(|row| from_stored(&row.data).ok())).unwrap_or_default()
}

pub(super) fn put_screen(ctx: &ReducerContext, identity: Identity, screen: Screen) {
    ctx.db.world_screen().identity().delete(identity);
    if screen != Screen::default() {
        ctx.db.world_screen().insert(WorldScreen {
            identity,
            container: (screen.panel.as_ref().and_then(Panel::holder)).map_or(0, containers::id),
            data: to_stored(&screen),
        });
    }
    own_feed::tell(ctx, identity, || Row::Screen(screen));
}

pub(super) fn viewers(ctx: &ReducerContext, holder: Holder) -> Vec<Identity> {
    let rows = ctx
        .db
        .world_screen()
        .container()
        .filter(containers::id(holder));
    rows.map(|row| row.identity).collect()
}
