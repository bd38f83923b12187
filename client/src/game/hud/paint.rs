//! The HUD's shapes. All of them dim the picture under them, and clip to any screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Widget};

use crate::text::printable;

pub(super) const BRIGHT: Color = Color::Rgb(240, 240, 232);
pub(super) const FAINT: Color = Color::Rgb(160, 172, 184);
pub(super) const KEY: Color = Color::Rgb(255, 206, 110);
pub(super) const GOOD: Color = Color::Rgb(160, 228, 140);
pub(super) const BAD: Color = Color::Rgb(255, 144, 128);

/// The colour that the picture is dimmed toward.
pub(in crate::game) const INK: [u8; 3] = [12, 16, 24];
/// How much of the picture shows through, out of 256.
const SIGHT_CLARITY: u32 = 130;
const PLATE_CLARITY: u32 = 64;
const CARD_CLARITY: u32 = 30;

/// Text in a colour. All text reaches the HUD through here, and is made safe.
pub(super) fn span(text: impl AsRef<str>, color: Color) -> Span<'static> {
    Span::styled(printable(text.as_ref()), Style::new().fg(color))
}

/// Which part of a plate lies at its column.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Left,
    Centre,
    Right,
}

/// The cells that a plate of `line` takes across.
pub(super) fn plate_width(line: &Line) -> u16 {
    u16::try_from(line.width() + 2).unwrap_or(u16::MAX)
}

/// Draws one line with a cell of padding at each end, moved sideways if it would leave the screen.
pub(super) fn plate(screen: &mut Buffer, anchor: Anchor, column: u16, row: u16, line: &Line) {
    let width = plate_width(line).min(screen.area.width);
    let left = column.saturating_sub(match anchor {
        Anchor::Left => 0,
        Anchor::Centre => width / 2,
        Anchor::Right => width,
    });
    let area = Rect::new(left.min(screen.area.width - width), row, width, 1);
    if row < screen.area.height && line.width() > 0 {
        dim(screen, area, PLATE_CLARITY);
        write(screen, area.inner(Margin::new(1, 0)), line);
    }
}

/// Draws the crosshair, on a patch of shade that tells it from the rain.
pub(super) fn sight(screen: &mut Buffer, at: Position) {
    dim(screen, Rect::new(at.x, at.y, 1, 1), SIGHT_CLARITY);
    screen[at].set_char('+').set_fg(BRIGHT);
}

/// Draws lines in a titled box in the middle of the screen. The box gives way before they do.
pub(super) fn card(screen: &mut Buffer, title: &str, lines: &[Line]) {
    let widest = lines.iter().map(Line::width).fold(title.len(), usize::max);
    let (full_width, full_height) = (
        usize::from(screen.area.width),
        usize::from(screen.area.height),
    );
    let is_boxed = widest + 4 <= full_width && lines.len() + 2 <= full_height;
    let margin = if is_boxed {
        Margin::new(2, 1)
    } else {
        Margin::new(0, 0)
    };
    let width = (widest + 2 * usize::from(margin.horizontal)).min(full_width) as u16;
    let height = (lines.len() + 2 * usize::from(margin.vertical)).min(full_height) as u16;
    let area = Rect::new(
        (screen.area.width - width) / 2,
        (screen.area.height - height) / 2,
        width,
        height,
    );
    dim(screen, area, CARD_CLARITY);
    if is_boxed {
        let border = Block::bordered()
            .border_type(BorderType::Rounded)
            .border_style(FAINT);
        border
            .title(span(format!(" {title} "), KEY))
            .render(area, screen);
    }
    for (row, line) in area.inner(margin).rows().zip(lines) {
        write(screen, row, line);
    }
}

/// Breaks `text` into lines of at most `width` cells, between words where it can.
pub(super) fn wrap(text: &str, width: u16, color: Color) -> Vec<Line<'static>> {
    let overflows = |text: &str| Span::raw(text).width() > usize::from(width.max(2));
    let mut lines = Vec::new();
    for paragraph in text.lines() {
        let mut line = String::new();
        for character in printable(paragraph).chars() {
            line.push(character);
            if overflows(line.trim_end()) {
                let last_word = line
                    .rfind(' ')
                    .filter(|&space| space > 0)
                    .map(|space| space + 1);
                let rest = line.split_off(last_word.unwrap_or(line.len() - character.len_utf8()));
                lines.push(std::mem::replace(&mut line, rest));
            }
        }
        lines.push(line);
    }
    lines
        .iter()
        .map(|line| span(line.trim_end(), color).into())
        .collect()
}

/// Writes `line` on the one row of `area`, with an ellipsis if it is cut short.
fn write(screen: &mut Buffer, area: Rect, line: &Line) {
    if area.is_empty() {
        return;
    }
    if line.width() <= usize::from(area.width) {
        screen.set_line(area.x, area.y, line, area.width);
    } else {
        let (end, _) = screen.set_line(area.x, area.y, line, area.width - 1);
        screen[(end, area.y)].set_char('…').set_fg(FAINT);
    }
}

/// Blanks `area`, leaving a dark hint of the colours that were there.
fn dim(screen: &mut Buffer, area: Rect, clarity: u32) {
    for position in area.positions() {
        let cell = &mut screen[position];
        let below = match cell.bg {
            Color::Rgb(red, green, blue) => [red, green, blue],
            _ => INK,
        };
        let [red, green, blue] = [0, 1, 2].map(|channel| {
            (u32::from(below[channel]) * clarity + u32::from(INK[channel]) * (256 - clarity)) / 256
        });
        cell.set_char(' ')
            .set_bg(Color::Rgb(red as u8, green as u8, blue as u8));
    }
}

/// A line of `length` cells, of which a share is filled.
pub(super) fn bar(share: f32, length: usize, color: Color) -> [Span<'static>; 2] {
    let filled = (share.clamp(0.0, 1.0) * length as f32) as usize;
    [
        span("━".repeat(filled), color),
        span("─".repeat(length - filled), FAINT),
    ]
}
