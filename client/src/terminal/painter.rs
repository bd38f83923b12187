//! Turns a screen of cells into the fewest bytes that bring the terminal up to date.
//!
//! ratatui's own back end sends both colours with every cell and misplaces cells on screens of
//! more than 65,535. In a moving picture the terminal's reading speed sets the frame rate, so
//! this one sends only the colour that changed, and skips changes too small to see.

use std::io::Write;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;
use ratatui::text::Span;

use super::ColorDepth;
use crate::text::is_command;
use crate::view::palette_index;

/// Terminals that know these show what lies between them all at once.
const BEGIN_FRAME: &[u8] = b"\x1b[?2026h";
const END_FRAME: &[u8] = b"\x1b[?2026l";

const UPPER_HALF: &str = "▀";
const FOREGROUND: u8 = 38;
const BACKGROUND: u8 = 48;

/// The largest difference in a channel that is not worth sending.
const UNSEEN_DIFFERENCE: u8 = 1;

/// Remembers what the terminal shows.
pub(super) struct Painter {
    depth: ColorDepth,
    area: Rect,
    /// `None` where the terminal's cell is not known.
    shown: Vec<Option<Cell>>,
    pen: Pen,
    bytes: Vec<u8>,
}

/// The terminal's cursor and current colours, where they are known.
#[derive(Default)]
struct Pen {
    position: Option<Position>,
    foreground: Option<Color>,
    background: Option<Color>,
}

impl Painter {
    pub(super) fn new(depth: ColorDepth) -> Self {
        Self {
            depth,
            area: Rect::ZERO,
            shown: Vec::new(),
            pen: Pen::default(),
            bytes: Vec::new(),
        }
    }

    /// Makes the next frame a whole one.
    pub(super) fn forget(&mut self) {
        self.shown.fill(None);
    }

    /// The bytes that change the last screen into this one. None if they look the same.
    pub(super) fn paint(&mut self, screen: &Buffer) -> &[u8] {
        if screen.area != self.area {
            self.area = screen.area;
            self.shown = vec![None; screen.content.len()];
        }
        self.pen = Pen::default();
        self.bytes.clear();
        self.bytes.extend(BEGIN_FRAME);
        let mut covered = 0;
        for (index, (position, cell)) in screen.area.positions().zip(&screen.content).enumerate() {
            if covered > 0 && position.x > 0 {
                // The right half of a wide character.
                self.shown[index] = None;
                covered -= 1;
                continue;
            }
            covered = known_width(cell.symbol())
                .unwrap_or_else(|| Span::raw(cell.symbol()).width())
                .saturating_sub(1);
            let cell = self.as_sent(cell);
            if !self.shown[index]
                .as_ref()
                .is_some_and(|shown| look_alike(shown, &cell))
            {
                self.put(position, &cell);
                self.shown[index] = Some(cell);
            }
        }
        if self.bytes.len() == BEGIN_FRAME.len() {
            return &[];
        }
        self.bytes.extend(END_FRAME);
        &self.bytes
    }

    /// The cell in the terminal's colours, and with a symbol that is safe to print.
    fn as_sent(&self, cell: &Cell) -> Cell {
        let convert = |color| match (self.depth, color) {
            (ColorDepth::Indexed, Color::Rgb(red, green, blue)) => {
                Color::Indexed(palette_index([red, green, blue]))
            }
            _ => color,
        };
        let mut sent = cell.clone();
        sent.set_fg(convert(cell.fg)).set_bg(convert(cell.bg));
        if cell.symbol().is_empty() || cell.symbol().contains(is_command) {
            sent.set_char(char::REPLACEMENT_CHARACTER);
        } else if cell.symbol() == UPPER_HALF && colors_alike(sent.fg, sent.bg) {
            sent.set_char(' ');
        }
        sent
    }

    fn put(&mut self, position: Position, cell: &Cell) {
        if self.pen.position != Some(position) {
            // Writing to a vector cannot fail.
            let _ = write!(self.bytes, "\x1b[{};{}H", position.y + 1, position.x + 1);
        }
        if cell.symbol() != " " && self.pen.foreground.replace(cell.fg) != Some(cell.fg) {
            self.set_color(FOREGROUND, cell.fg);
        }
        if self.pen.background.replace(cell.bg) != Some(cell.bg) {
            self.set_color(BACKGROUND, cell.bg);
        }
        self.bytes.extend(cell.symbol().as_bytes());
        // Terminals disagree on other widths, so the cursor is placed afresh after those.
        self.pen.position =
            known_width(cell.symbol()).map(|_| Position::new(position.x + 1, position.y));
    }

    fn set_color(&mut self, layer: u8, color: Color) {
        let numbers: &[u8] = match color {
            Color::Rgb(red, green, blue) => &[layer, 2, red, green, blue],
            Color::Indexed(index) => &[layer, 5, index],
            _ => &[layer + 1],
        };
        self.bytes.push(0x1b);
        for (place, &number) in numbers.iter().enumerate() {
            self.bytes.push(if place == 0 { b'[' } else { b';' });
            let digits = [number / 100, number / 10 % 10, number % 10].map(|digit| b'0' + digit);
            let leading_zeros = usize::from(number < 100) + usize::from(number < 10);
            self.bytes.extend(&digits[leading_zeros..]);
        }
        self.bytes.push(b'm');
    }
}

/// The width of the symbols that fill most of the screen, without a look-up.
fn known_width(symbol: &str) -> Option<usize> {
    (symbol.len() == 1 || symbol == UPPER_HALF).then_some(1)
}

fn look_alike(a: &Cell, b: &Cell) -> bool {
    a.symbol() == b.symbol()
        && colors_alike(a.bg, b.bg)
        && (a.symbol() == " " || colors_alike(a.fg, b.fg))
}

fn colors_alike(a: Color, b: Color) -> bool {
    match (a, b) {
        (Color::Rgb(r0, g0, b0), Color::Rgb(r1, g1, b1)) => {
            r0.abs_diff(r1).max(g0.abs_diff(g1)).max(b0.abs_diff(b1)) <= UNSEEN_DIFFERENCE
        }
        _ => a == b,
    }
}

#[cfg(test)]
mod tests {
    use ratatui::style::Style;

    use super::*;

    fn screen(lines: &[&str], background: Color) -> Buffer {
        let mut screen = Buffer::with_lines(lines.iter().copied());
        screen.set_style(
            screen.area,
            Style::new().fg(Color::Rgb(255, 0, 0)).bg(background),
        );
        screen
    }

    /// The frame's bytes without their wrapping, and with `^` for each escape.
    fn painted(painter: &mut Painter, screen: &Buffer) -> String {
        let text = String::from_utf8(painter.paint(screen).to_vec()).unwrap();
        text.replace('\x1b', "^")
            .replace("^[?2026h", "")
            .replace("^[?2026l", "")
    }

    #[test]
    fn the_first_frame_is_whole_and_later_ones_hold_only_changes() {
        let mut painter = Painter::new(ColorDepth::True);
        let blue = Color::Rgb(0, 10, 200);
        assert_eq!(
            painted(&mut painter, &screen(&["ab", "c▀"], blue)),
            "^[1;1H^[38;2;255;0;0m^[48;2;0;10;200mab^[2;1Hc▀"
        );
        assert_eq!(painted(&mut painter, &screen(&["ab", "c▀"], blue)), "");
        assert_eq!(
            painted(&mut painter, &screen(&["ab", "c "], blue)),
            "^[2;2H^[48;2;0;10;200m "
        );
    }

    #[test]
    fn small_changes_are_skipped_until_they_add_up() {
        let mut painter = Painter::new(ColorDepth::True);
        let frames =
            [50, 51, 52].map(|blue| painted(&mut painter, &screen(&[" "], Color::Rgb(0, 0, blue))));
        assert_eq!(
            frames,
            ["^[1;1H^[48;2;0;0;50m ", "", "^[1;1H^[48;2;0;0;52m "]
        );
    }

    #[test]
    fn a_terminal_of_256_colours_gets_palette_entries() {
        let mut painter = Painter::new(ColorDepth::Indexed);
        let frame = painted(&mut painter, &screen(&["a"], Color::Rgb(28, 28, 28)));
        assert_eq!(frame, "^[1;1H^[38;5;196m^[48;5;234ma");
    }

    #[test]
    fn a_control_code_in_a_cell_is_never_sent() {
        let mut screen = Buffer::with_lines(["ab"]);
        screen[(0, 0)].set_symbol("\x1b");
        screen[(1, 0)].set_symbol("\u{9b}2J");
        let frame = painted(&mut Painter::new(ColorDepth::True), &screen);
        assert_eq!(frame, "^[1;1H^[39m^[49m�^[1;2H�");
    }

    #[test]
    fn both_cells_of_a_wide_character_are_repainted_when_it_goes() {
        let mut painter = Painter::new(ColorDepth::True);
        assert_eq!(
            painted(&mut painter, &Buffer::with_lines(["雨a"])),
            "^[1;1H^[39m^[49m雨^[1;3Ha"
        );
        assert_eq!(
            painted(&mut painter, &Buffer::with_lines(["b a"])),
            "^[1;1H^[39m^[49mb "
        );
    }

    #[test]
    fn the_last_cell_of_a_huge_screen_lands_in_its_place() {
        let mut painter = Painter::new(ColorDepth::True);
        let mut screen = Buffer::empty(Rect::new(0, 0, 1_000, 300));
        painter.paint(&screen);
        screen[(999, 299)].set_char('x');
        assert_eq!(painted(&mut painter, &screen), "^[300;1000H^[39m^[49mx");
    }
}
