//! The loop that joins the game to a terminal and a clock.

use std::thread;
use std::time::{Duration, Instant};

use hexfall_play::Session;
use ratatui::buffer::Buffer;

use super::Game;
use super::backend::Backend;
use crate::terminal::{ColorDepth, Terminal};

/// A stall longer than this is not made up for, so the player never leaps.
const LONGEST_FRAME: Duration = Duration::from_millis(250);

/// How the game is drawn.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub(crate) struct ScreenArgs {
    /// The terminal's colours [default: detected]
    #[arg(long, value_enum, ignore_case = true)]
    colors: Option<ColorDepth>,

    /// The most frames a second. Fewer suit a slow terminal or link
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = clap::value_parser!(u32).range(4..=240))]
    fps: u32,
}

/// Plays in the terminal until the player quits.
pub(crate) fn run(
    (backend, session): (impl Backend, Session),
    args: &ScreenArgs,
) -> anyhow::Result<()> {
    let mut terminal = Terminal::open(args.colors.unwrap_or_else(ColorDepth::detect))?;
    let mut game = Game::new(backend, session);
    let mut screen = Buffer::default();
    let frame_time = Duration::from_secs(1) / args.fps;
    let mut began = Instant::now();
    loop {
        let elapsed = std::mem::replace(&mut began, Instant::now()).elapsed();
        while let Some(event) = terminal.next_event()? {
            if game.handle(&event).is_break() {
                return Ok(());
            }
        }
        let has_panel = game.session.state().screen.panel.is_some();
        terminal.set_typing(game.typing.is_some() || has_panel)?;
        game.advance(elapsed.min(LONGEST_FRAME).as_secs_f64())?;
        screen.resize(terminal.area());
        game.draw(&mut screen);
        terminal.draw(&screen)?;
        thread::sleep(frame_time.saturating_sub(began.elapsed()));
    }
}
