//! What players are told and shown: chat, the game's messages, and meters.

use std::cmp::Reverse;

use super::Sim;
use crate::text::tidy;
use crate::{Line, Meter, Player, Refusal, Result, Store, Voice, require_printable};

/// The longest line of chat, or message.
pub const MAX_LINE_CHARS: usize = 240;

/// How many of the latest lines of chat are kept.
pub const KEPT_LINES: usize = 50;
/// How many of the latest messages to each player are kept.
pub const KEPT_MESSAGES: usize = 10;

const MAX_METERS: u32 = 8;
const MAX_METER_NAME_CHARS: usize = 16;

impl<S: Store> Sim<'_, S> {
    pub(super) fn say(&self, player: Player<S::Id>, text: &str) -> Result {
        if self.store.is_muted(player.id) {
            return Err(Refusal::Muted);
        }
        require_printable("a line", text, MAX_LINE_CHARS)?;
        self.add_line(Voice::From(player.id, self.shown_name(&player)), text);
        Ok(())
    }

    /// Sends a player a message that nobody else sees.
    pub fn tell(&self, id: S::Id, text: &str) -> Result {
        require_printable("a message", text, MAX_LINE_CHARS)?;
        self.add_line(Voice::To(self.player(id)?.id), text);
        Ok(())
    }

    /// Takes all that `id` has said out of the chat.
    pub fn remove_lines_of(&self, id: S::Id) {
        for line in self.store.lines(None) {
            if matches!(line.voice, Voice::From(author, _) if author == id) {
                self.store.remove_line(line.id);
            }
        }
    }

    /// A player's meter of this name.
    pub fn meter(&self, id: S::Id, name: &str) -> Option<Meter> {
        self.store
            .meters(id)
            .into_iter()
            .find(|meter| meter.name == name)
    }

    /// Shows a player a meter, in place of any of that name. They have at most eight.
    pub fn set_meter(&self, id: S::Id, meter: Meter) -> Result {
        require_printable("a meter's name", &meter.name, MAX_METER_NAME_CHARS)?;
        if meter.max == 0 {
            return Err(Refusal::Zero("a meter's max"));
        }
        Refusal::unless_at_most("a meter's value", meter.value, meter.max)?;
        let mut meters = self.store.meters(self.player(id)?.id);
        match meters.iter_mut().find(|known| known.name == meter.name) {
            Some(known) => *known = meter,
            None => meters.push(meter),
        }
        Refusal::unless_at_most("a player's meters", meters.len() as u32, MAX_METERS)?;
        self.store.put_meters(id, meters);
        Ok(())
    }

    /// Takes a meter away, if they have it.
    pub fn remove_meter(&self, id: S::Id, name: &str) {
        let mut meters = self.store.meters(id);
        meters.retain(|meter| meter.name != name);
        self.store.put_meters(id, meters);
    }

    fn add_line(&self, voice: Voice<S::Id>, text: &str) {
        let (mut earlier, kept) = match voice {
            Voice::From(..) => (self.store.lines(None), KEPT_LINES),
            Voice::To(id) => (self.store.lines(Some(id)), KEPT_MESSAGES),
        };
        earlier.sort_unstable_by_key(|line| Reverse(line.id));
        for line in earlier.iter().skip(kept - 1) {
            self.store.remove_line(line.id);
        }
        self.store.insert_line(Line {
            id: self.store.next_id(),
            voice,
            text: tidy(text),
            sent_at: self.now,
        });
    }
}
