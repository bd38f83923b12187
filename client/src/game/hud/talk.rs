//! The chat, and the game's messages, meters, notes and keys.

use hexfall_sim::Meter;
use ratatui::buffer::Buffer;
use ratatui::style::Color;
use ratatui::text::{Line, Span};

use super::paint::{Anchor, BRIGHT, FAINT, GOOD, KEY, bar, plate, span, wrap};

/// A line shows for this many seconds, and again whenever the player types.
const LINE_SECONDS: f64 = 15.0;
const WIDEST_LINE: u16 = 60;
/// The rows under the chat, for the hotbar and for a message.
const FOOT_ROWS: u16 = 3;
const METER_LENGTH: usize = 10;

#[derive(Default)]
pub(in crate::game) struct Talk {
    /// Each with the seconds since it was said.
    pub(in crate::game) lines: Vec<(hexfall_play::Line, f64)>,
    pub(in crate::game) typing: Option<String>,
    pub(in crate::game) meters: Vec<Meter>,
    pub(in crate::game) notes: Vec<String>,
    /// Each key of the held item and of the game's own, and what it does.
    pub(in crate::game) keys: Vec<(String, String)>,
}

impl Talk {
    /// Down the left side, under the top row.
    pub(super) fn draw_meters(&self, screen: &mut Buffer) {
        let meter = |meter: &Meter| {
            let [_, red, green, blue] = meter.color.to_be_bytes();
            let share = meter.value as f32 / meter.max.max(1) as f32;
            let mut line = Line::from_iter(bar(share, METER_LENGTH, Color::Rgb(red, green, blue)));
            line.extend([
                span(format!(" {}", meter.value), BRIGHT),
                span(format!(" {}", meter.name), FAINT),
            ]);
            line
        };
        let keys =
            (self.keys.iter()).map(|(key, does)| span(key, KEY) + span(format!(" {does}"), FAINT));
        let notes = self.notes.iter().map(|note| span(note, BRIGHT).into());
        let lines = self.meters.iter().map(meter).chain(keys).chain(notes);
        for (row, line) in (2..screen.area.height / 2).zip(lines) {
            plate(screen, Anchor::Left, 0, row, &line);
        }
    }

    /// Up the left side, the latest lowest.
    pub(super) fn draw_lines(&self, screen: &mut Buffer) {
        let (width, height) = (
            screen.area.width.saturating_sub(2).min(WIDEST_LINE),
            screen.area.height,
        );
        let wrapped = |(line, _): &(hexfall_play::Line, f64)| match &line.author {
            Some((_, name)) => wrap(&format!("{name}: {}", line.text), width, BRIGHT),
            None => wrap(&line.text, width, GOOD),
        };
        let shown = self
            .lines
            .iter()
            .filter(|(_, age)| self.typing.is_some() || *age < LINE_SECONDS);
        let top = if self.typing.is_some() {
            height / 4
        } else {
            height / 2 + 1
        };
        let rows = (top..height.saturating_sub(FOOT_ROWS)).rev();
        for (row, line) in rows.zip(shown.flat_map(wrapped).rev()) {
            plate(screen, Anchor::Left, 0, row, &line);
        }
    }

    /// Over the hotbar, with as much of the line's end as fits.
    pub(super) fn draw_prompt(&self, screen: &mut Buffer) {
        let Some(typed) = &self.typing else { return };
        let room = usize::from(screen.area.width).saturating_sub("say _".len() + 2);
        let mut ends = typed.char_indices().map(|(start, _)| &typed[start..]);
        let end = ends
            .find(|end| Span::raw(*end).width() <= room)
            .unwrap_or_default();
        let padding = Span::raw(" ".repeat(room - Span::raw(end).width()));
        let line = span("say ", KEY) + span(end, BRIGHT) + span("_", KEY) + padding;
        plate(screen, Anchor::Left, 0, screen.area.height - 1, &line);
    }
}
