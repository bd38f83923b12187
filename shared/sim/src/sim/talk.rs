//! What players are told and shown: chat, the game's messages, and meters.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::mem::discriminant;

use hexfall_world::Effort;

use super::Sim;
use crate::text::tidy;
use crate::{Line, Meter, Player, Refusal, Result, Store, Voice, require_printable};

/// The longest line of chat, or message.
pub const MAX_LINE_CHARS: usize = 240;

/// How many of the latest lines of chat are kept.
pub const KEPT_LINES: usize = 50;
/// How many of the latest messages to each player are kept.
pub const KEPT_MESSAGES: usize = 10;
/// How many of the latest lines that not everybody has heard are kept for each hearer.
pub const KEPT_ASIDES: usize = 20;

const MAX_HEARERS: u32 = 256;
const HEARING: Effort = Effort::micros(80);

/// One speaker may have left a line with every player, twenty times over.
const REMOVALS_PER_SLICE: usize = 1000;

const MAX_METERS: u32 = 8;
const MAX_METER_NAME_CHARS: usize = 16;

impl<S: Store> Sim<'_, S> {
    pub(super) fn say(&self, player: Player<S::Id>, text: &str) -> Result {
        if let Some(line) = command_in(text) {
            require_printable("a line", text, MAX_LINE_CHARS)?;
            let line = tidy(line);
            let (name, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            return (self.hooks).on_command(
                self,
                player.id,
                &name.to_lowercase(),
                rest.trim_start(),
            );
        }
        self.require_voice(player.id, text)?;
        let text = tidy(text);
        match self.hooks.audience(self, player.id, &text)? {
            Some(hearers) => self.add_asides(player.id, &hearers, &text)?,
            None => self.add_line(Voice::From(player.id, self.shown_name(&player)), text),
        }
        Ok(())
    }

    /// Has a player say a line that only they and these `hearers` get. Refuses if they are muted, or chat too fast.
    pub fn say_to(&self, speaker: S::Id, hearers: &[S::Id], text: &str) -> Result {
        self.require_voice(speaker, text)?;
        self.charge_line(speaker)?;
        self.add_asides(speaker, hearers, &tidy(text))
    }

    fn add_asides(&self, speaker: S::Id, hearers: &[S::Id], text: &str) -> Result {
        Refusal::unless_at_most("a line's hearers", hearers.len() as u32, MAX_HEARERS)?;
        let name = self.shown_name(&self.player(speaker)?);
        for hearer in BTreeSet::from_iter(hearers.iter().copied().chain([speaker])) {
            self.spend(HEARING);
            if self.store.player(hearer).is_some() {
                self.add_line(Voice::Aside(speaker, name.clone(), hearer), text.to_owned());
            }
        }
        Ok(())
    }

    fn require_voice(&self, speaker: S::Id, text: &str) -> Result {
        match self.store.is_muted(speaker) {
            true => Err(Refusal::Muted),
            false => require_printable("a line", text, MAX_LINE_CHARS),
        }
    }

    /// Sends a player a message that nobody else sees.
    pub fn tell(&self, id: S::Id, text: &str) -> Result {
        require_printable("a message", text, MAX_LINE_CHARS)?;
        self.add_line(Voice::To(self.player(id)?.id), tidy(text));
        Ok(())
    }

    /// Takes a slice of what `id` has said out of the chat, and says whether that was all.
    pub fn remove_lines_of(&self, id: S::Id) -> bool {
        let asides = self.store.asides_by(id, REMOVALS_PER_SLICE);
        asides.iter().for_each(|&line| self.store.remove_line(line));
        for line in self.store.lines(None) {
            if matches!(line.voice, Voice::From(author, _) if author == id) {
                self.store.remove_line(line.id);
            }
        }
        asides.len() < REMOVALS_PER_SLICE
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
        require_meter(&meter)?;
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

    fn add_line(&self, voice: Voice<S::Id>, text: String) {
        let (mut earlier, kept) = match voice {
            Voice::From(..) => (self.store.lines(None), KEPT_LINES),
            Voice::To(id) => (self.store.lines(Some(id)), KEPT_MESSAGES),
            Voice::Aside(.., id) => (self.store.lines(Some(id)), KEPT_ASIDES),
        };
        earlier.retain(|line| discriminant(&line.voice) == discriminant(&voice));
        earlier.sort_unstable_by_key(|line| Reverse(line.id));
        for line in earlier.iter().skip(kept - 1) {
            self.store.remove_line(line.id);
        }
        self.store.insert_line(Line {
            id: self.store.next_id(),
            voice,
            text,
            sent_at: self.now,
        });
    }
}

/// What follows the slash, if a line is a command.
pub(crate) fn command_in(text: &str) -> Option<&str> {
    text.trim_start().strip_prefix('/')
}

pub(super) fn require_meter(meter: &Meter) -> Result {
    require_printable("a meter's name", &meter.name, MAX_METER_NAME_CHARS)?;
    if meter.max == 0 {
        return Err(Refusal::Zero("a meter's max"));
    }
    Refusal::unless_at_most("a meter's value", meter.value, meter.max)
}
