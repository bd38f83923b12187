//! Switches the terminal into the game's modes, and back on every way out.

use std::io::{self, Write};
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::crossterm::terminal::{disable_raw_mode, enable_raw_mode};

use crate::net;

/// A terminal ignores the modes that it lacks, so none has to be asked for first.
const ENTER: &str = concat!(
    "\x1b[?1049h", // the alternate screen
    "\x1b[?25l",   // no cursor
    "\x1b[?7l",    // no wrapping, so that the last cell cannot scroll the screen
    "\x1b[?1004h", // report a loss of focus, which releases every key
    "\x1b[>15u",   // the kitty keyboard protocol, which reports key releases
);

/// Turn the kitty protocol off for a while, and on again.
pub(super) const TEXT: &str = "\x1b[=0u";
pub(super) const KEYS: &str = "\x1b[=15u";

/// Ends a frame that was cut short, then undoes [`ENTER`] in reverse.
const LEAVE: &str = "\x1b[?2026l\x1b[0m\x1b[<u\x1b[?1004l\x1b[?7h\x1b[?25h\x1b[?1049l";

/// Whether the game has the terminal. It changes only while standard output is locked.
static TAKEN: AtomicBool = AtomicBool::new(false);

/// Takes the terminal, and arranges to give it back on a panic or a signal.
pub(super) fn enter() -> io::Result<()> {
    restore_on_panic();
    #[cfg(unix)]
    restore_on_signals()?;
    let _output = io::stdout().lock();
    enable_raw_mode()?;
    TAKEN.store(true, Ordering::SeqCst);
    write(ENTER.as_bytes()).inspect_err(|_| restore())
}

/// Writes to the game's screen. Fails once another thread has given the terminal back.
pub(super) fn write(bytes: &[u8]) -> io::Result<()> {
    let mut output = io::stdout().lock();
    if !TAKEN.load(Ordering::SeqCst) {
        return Err(io::Error::other("the game is stopping"));
    }
    output.write_all(bytes)?;
    output.flush()
}

/// Gives the terminal back. Any thread may call this, any number of times.
pub(super) fn restore() {
    let mut output = io::stdout().lock();
    if TAKEN.swap(false, Ordering::SeqCst) {
        // These fail only when the terminal is gone, and then there is nothing to restore.
        let _ = output.write_all(LEAVE.as_bytes());
        let _ = output.flush();
        let _ = disable_raw_mode();
    }
}

/// Restores before the panic's message is printed, or it would vanish with the alternate screen.
fn restore_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !net::panic_is_contained() {
            restore();
        }
        report(info);
    }));
}

/// Restores, then dies of the same signal, so that the parent sees the usual status.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use std::thread;
    use std::time::Duration;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    use signal_hook::iterator::Signals;
    use signal_hook::low_level::emulate_default_handler;

    /// How long to wait for a terminal that has stopped reading.
    const PATIENCE: Duration = Duration::from_secs(2);

    let mut signals = Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    thread::spawn(move || {
        let Some(signal) = signals.forever().next() else {
            return;
        };
        thread::spawn(move || {
            thread::sleep(PATIENCE);
            let _ = disable_raw_mode();
            let _ = emulate_default_handler(signal);
        });
        // Held to the end, so that the game cannot fail on its next frame and exit first.
        let _output = io::stdout().lock();
        restore();
        let _ = emulate_default_handler(signal);
    });
    Ok(())
}
