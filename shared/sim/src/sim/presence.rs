//! Players who come online and go offline, and which of them take up room.

use std::cmp::Reverse;
use std::time::Duration;

use hexfall_hex::ChunkCoordinates;

use super::Sim;
use crate::{Dimension, Player, Store};

/// How long a player who is offline still takes up room after their last move. Scripts are
/// offline between calls, and nobody may hold a place for good by logging off in it.
const LINGER: Duration = Duration::from_secs(300);

/// How many offline players a chunk lists. The others are hidden, so that they cost nothing.
const LISTED_OFFLINE: usize = 8;

impl<S: Store> Sim<'_, S> {
    /// Follows the store's word on whether `id` is online, after a connection has come or gone.
    pub fn refresh_presence(&self, id: S::Id) {
        let online = self.store.is_online(id);
        let may_show = online && self.store.ban_reason(id).is_none();
        let is_stale = |old: &Player<S::Id>| old.online != online || (may_show && old.is_hidden);
        let Some(mut player) = self.store.player(id).filter(is_stale) else {
            return;
        };
        if may_show {
            // Somebody may have built there in the meantime.
            if !self.takes_up_room(&player)
                && let Ok(world) = self.world(player.dimension)
                && let Ok(feet) = world.voxels().return_place(player.feet)
            {
                player.feet = feet;
            }
            player.is_hidden = false;
        }
        let chunk = player.chunk();
        self.store.update_player(Player { online, ..player });
        if !online {
            self.hide_past_visitors(chunk);
        }
    }

    /// Takes a player out of their chunk's list, until they next connect or join.
    pub fn hide(&self, player: Player<S::Id>) {
        self.store.update_player(Player {
            is_hidden: true,
            ..player
        });
    }

    /// Hides the offline players of `chunk`, but for the few who moved last.
    pub fn hide_past_visitors(&self, chunk: ChunkCoordinates) {
        let mut offline = self.store.players_in(chunk);
        offline.retain(|player| !player.online);
        offline.sort_by_key(|player| Reverse(player.moved_at));
        for player in offline.into_iter().skip(LISTED_OFFLINE) {
            self.hide(player);
        }
    }

    pub(super) fn takes_up_room(&self, player: &Player<S::Id>) -> bool {
        !player.is_hidden && (player.online || self.now < player.moved_at + LINGER)
    }
}
