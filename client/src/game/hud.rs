//! Everything written over the picture. It draws what it is given, on a screen of any size.

mod cards;
mod paint;
mod talk;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Color;
use ratatui::text::{Line, Span};

pub(super) use cards::{Card, DialogRow, RecipeLine};
pub(super) use paint::INK;
use paint::{Anchor, BAD, BRIGHT, FAINT, GOOD, KEY, bar, plate, plate_width, sight, span, wrap};
pub(super) use talk::Talk;

/// The least sizes at which the hotbar, the top row and a message are worth the picture that they hide.
const HOTBAR_FROM_HEIGHT: u16 = 4;
const TOP_ROW_FROM_HEIGHT: u16 = 8;
const MESSAGE_FROM_WIDTH: u16 = 8;
/// From this width the items are listed beside the picture.
const ITEMS_FROM_WIDTH: u16 = 120;

/// One frame's worth of HUD.
#[derive(Default)]
pub(super) struct Hud {
    /// Top left: a name, then details.
    pub(super) place: Option<(String, String)>,
    /// Top right: the same.
    pub(super) sky: Option<(String, String)>,
    /// Under the top row: something that is under way, or wrong.
    pub(super) banner: Option<String>,
    pub(super) has_crosshair: bool,
    pub(super) target: Option<Label>,
    /// How much of the work on it is done.
    pub(super) progress: Option<f32>,
    pub(super) talk: Talk,
    /// Other players' names, each centred on a cell.
    pub(super) tags: Vec<(Position, String)>,
    pub(super) hotbar: Vec<Slot>,
    pub(super) selected: usize,
    pub(super) items: Vec<(String, u64)>,
    pub(super) message: Option<Message>,
    pub(super) card: Option<Card>,
}

/// What the crosshair is on.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Label {
    pub(super) name: String,
    /// What is left of it, or the structure that it is part of.
    pub(super) detail: Option<String>,
    /// The key that acts on it, and what that does.
    pub(super) action: Option<(char, &'static str)>,
    /// The tool that the player lacks for that.
    pub(super) lack: Option<String>,
    /// What using it is called.
    pub(super) verb: Option<String>,
}

/// A block that can be placed, and how many the player can pay for.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Slot {
    pub(super) name: String,
    pub(super) color: [u8; 3],
    pub(super) count: u64,
}

/// The line above the hotbar.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Message {
    Hint(String),
    /// While it shows, Enter goes back to the start.
    ReturnOffer,
    Gain(String),
    Refusal(String),
}

impl Message {
    pub(super) fn text(&self) -> &str {
        match self {
            Self::Hint(text) | Self::Gain(text) | Self::Refusal(text) => text,
            Self::ReturnOffer => "press Enter to go back to the start",
        }
    }
}

impl Hud {
    /// Draws over `screen`, which starts at the origin.
    pub(super) fn draw(&self, screen: &mut Buffer) {
        if screen.area.is_empty() {
            return;
        }
        for (at, name) in &self.tags {
            plate(
                screen,
                Anchor::Centre,
                at.x,
                at.y,
                &span(name, BRIGHT).into(),
            );
        }
        if screen.area.height >= TOP_ROW_FROM_HEIGHT {
            self.draw_top_row(screen);
            self.draw_items(screen);
            self.talk.draw_meters(screen);
        }
        if screen.area.height >= HOTBAR_FROM_HEIGHT {
            self.draw_hotbar(screen);
        }
        self.talk.draw_lines(screen);
        if let Some(card) = &self.card {
            card.draw(screen);
        } else if self.has_crosshair {
            self.draw_crosshair(screen);
        }
        self.draw_notices(screen);
        self.talk.draw_prompt(screen);
    }

    fn draw_top_row(&self, screen: &mut Buffer) {
        let line = |pair: &Option<(String, String)>| match pair {
            Some((name, details)) => span(name, BRIGHT) + span(format!("  {details}"), FAINT),
            None => Line::default(),
        };
        let (left, right) = (line(&self.place), line(&self.sky));
        plate(screen, Anchor::Left, 0, 0, &left);
        if plate_width(&left).saturating_add(plate_width(&right)) <= screen.area.width {
            plate(screen, Anchor::Right, screen.area.width, 0, &right);
        }
    }

    fn draw_items(&self, screen: &mut Buffer) {
        if screen.area.width < ITEMS_FROM_WIDTH {
            return;
        }
        let lines = cards::item_lines(&self.items);
        for (row, line) in (2..screen.area.height - 2).zip(&lines) {
            plate(screen, Anchor::Right, screen.area.width, row, line);
        }
    }

    /// Shows as many slots as fit, and always the selected one.
    fn draw_hotbar(&self, screen: &mut Buffer) {
        let (width, row) = (screen.area.width, screen.area.height - 1);
        let help = span("?", KEY) + span(" help", FAINT);
        let slots: Vec<Line> = self
            .hotbar
            .iter()
            .enumerate()
            .map(|(index, slot)| self.slot_line(index, slot))
            .collect();
        let room = usize::from(width.saturating_sub(plate_width(&help) + 2));
        let fits = |slots: &[Line]| slots.iter().map(Line::width).sum::<usize>() <= room;
        let mut shown = self.selected.min(slots.len())..(self.selected + 1).min(slots.len());
        while shown.start > 0 && fits(&slots[shown.start - 1..shown.end]) {
            shown.start -= 1;
        }
        while shown.end < slots.len() && fits(&slots[shown.start..=shown.end]) {
            shown.end += 1;
        }
        let spans = slots[shown.clone()]
            .iter()
            .flat_map(|line| line.spans.clone());
        plate(screen, Anchor::Left, 0, row, &spans.collect());
        if fits(&slots[shown]) {
            plate(screen, Anchor::Right, width, row, &help);
        }
    }

    fn slot_line(&self, index: usize, slot: &Slot) -> Line<'static> {
        let [red, green, blue] = slot.color;
        let (open, close, color) = match (index == self.selected, slot.count) {
            (true, _) => ("[", "]", KEY),
            (false, 0) => (" ", " ", FAINT),
            (false, _) => (" ", " ", BRIGHT),
        };
        Line::from(vec![
            span(open, KEY),
            span("■ ", Color::Rgb(red, green, blue)),
            span(format!("{} {}", slot.name, slot.count), color),
            span(close, KEY),
        ])
    }

    fn draw_crosshair(&self, screen: &mut Buffer) {
        let (column, row) = (screen.area.width / 2, screen.area.height / 2);
        sight(screen, Position::new(column, row));

        let Some(label) = &self.target else { return };
        let mut spans: Vec<Span> = vec![span(&label.name, BRIGHT)];
        spans.extend(
            label
                .detail
                .iter()
                .map(|detail| span(format!("  {detail}"), FAINT)),
        );
        spans.extend(label.lack.iter().map(|lack| span(format!("  {lack}"), BAD)));
        let actions = label
            .action
            .into_iter()
            .chain(label.verb.as_deref().map(|verb| ('u', verb)));
        if let Some(done) = self.progress {
            spans.push(Span::raw("  "));
            spans.extend(bar(done, 10, KEY));
        }
        for (key, verb) in actions.filter(|_| self.progress.is_none()) {
            spans.extend([
                span(format!("  {key}"), KEY),
                span(format!(" {verb}"), FAINT),
            ]);
        }
        // Far enough down to leave the target itself in view.
        let drop = (screen.area.height / 6).max(1);
        plate(screen, Anchor::Centre, column, row + drop, &spans.into());
    }

    /// The banner hangs from the top, and the message stands on the hotbar.
    fn draw_notices(&self, screen: &mut Buffer) {
        let (width, height) = (screen.area.width, screen.area.height);
        let most_lines = usize::from(height / 3).max(1);
        let lines_of = |text, color| {
            let mut lines = wrap(text, width.saturating_sub(2), color);
            lines.truncate(most_lines);
            lines
        };
        if let Some(banner) = &self.banner {
            let top = if height >= TOP_ROW_FROM_HEIGHT { 1 } else { 0 };
            for (row, line) in (top..).zip(&lines_of(banner, KEY)) {
                plate(screen, Anchor::Centre, width / 2, row, line);
            }
        }
        let lines = match &self.message {
            _ if width < MESSAGE_FROM_WIDTH => return,
            Some(Message::Gain(text)) => lines_of(text, GOOD),
            Some(Message::Refusal(text)) => lines_of(text, BAD),
            Some(hint) => lines_of(hint.text(), BRIGHT),
            None => return,
        };

        let bottom = height
            - u16::from(height >= HOTBAR_FROM_HEIGHT)
            - u16::from(height >= TOP_ROW_FROM_HEIGHT);
        for (row, line) in (0..bottom).rev().zip(lines.iter().rev()) {
            plate(screen, Anchor::Centre, width / 2, row, line);
        }
    }
}

#[cfg(test)]
pub(super) mod tests;
