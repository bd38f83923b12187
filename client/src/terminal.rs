//! The player's terminal: keys in, cells out, and always put back as it was found.

mod color;
mod input;
mod modes;
mod painter;

use std::io::{self, IsTerminal};
use std::sync::mpsc::Receiver;

use anyhow::{Context, ensure};
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::Event;
use ratatui::crossterm::terminal;
use ratatui::layout::Rect;

pub(crate) use color::ColorDepth;
use painter::Painter;

/// The most cells drawn in either direction. A pseudo-terminal can claim 65,535.
const LARGEST_SIDE: u16 = 2_000;

/// The terminal while the game has it. Dropping this gives it back.
pub(crate) struct Terminal {
    painter: Painter,
    is_typing: bool,

    events: Receiver<io::Result<Event>>,
}

impl Terminal {
    /// Takes over the terminal.
    pub(crate) fn open(depth: ColorDepth) -> anyhow::Result<Self> {
        ensure!(
            io::stdout().is_terminal(),
            "the game needs a terminal, but standard output is not one; \
             `hexfall screenshot` draws the same view into a file"
        );
        let events = input::read_events().context("cannot read the keyboard")?;
        modes::enter().context("cannot take over the terminal")?;
        Ok(Self {
            painter: Painter::new(depth),
            is_typing: false,
            events,
        })
    }

    /// The screen as it is now.
    pub(crate) fn area(&self) -> Rect {
        let size = terminal::window_size().map(|size| (size.columns, size.rows));
        let (width, height) = size.or_else(|_| terminal::size()).unwrap_or_default();
        Rect::new(0, 0, width.min(LARGEST_SIDE), height.min(LARGEST_SIDE))
    }

    /// The next event that has arrived, without waiting.
    pub(crate) fn next_event(&mut self) -> anyhow::Result<Option<Event>> {
        let event = self.events.try_recv().ok().transpose();
        let event = event.context("cannot read the keyboard")?;
        if matches!(event, Some(Event::Resize(..))) {
            // The screen may be back at its old size by now, with its contents lost.
            self.painter.forget();
        }
        Ok(event)
    }

    /// While the player types, the terminal sends text on their own layout, and not the keys' places.
    pub(crate) fn set_typing(&mut self, is_typing: bool) -> anyhow::Result<()> {
        if std::mem::replace(&mut self.is_typing, is_typing) != is_typing {
            let mode = if is_typing { modes::TEXT } else { modes::KEYS };
            modes::write(mode.as_bytes()).context("cannot write to the terminal")?;
        }
        Ok(())
    }

    /// Shows `screen`.
    pub(crate) fn draw(&mut self, screen: &Buffer) -> anyhow::Result<()> {
        modes::write(self.painter.paint(screen)).context("cannot write to the terminal")
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        modes::restore();
    }
}

#[cfg(all(test, unix))]
mod tests;
