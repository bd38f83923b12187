//! A program in a pseudo-terminal, with a terminal emulator reading what it draws.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize, native_pty_system};

use crate::{PATIENCE, run, wait_for};

const LOOK_EVERY: Duration = Duration::from_millis(20);

/// A running program and its screen. Dropping it ends the program.
pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    emulator: Arc<Mutex<vt100::Parser>>,
    reader: Option<JoinHandle<()>>,
    first_settings: String,
}

impl Pty {
    /// Starts `command` on a terminal with 24-bit colour.
    pub fn spawn(command: &Command, columns: u16, rows: u16) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.env("TERM", "xterm-256color");
        builder.env("COLORTERM", "truecolor");
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => builder.env(name, value),
                None => builder.env_remove(name),
            }
        }
        if let Some(folder) = command.get_current_dir() {
            builder.cwd(folder);
        }

        let pair = native_pty_system()
            .openpty(size(columns, rows))
            .expect("a pseudo-terminal opens");
        let first_settings = settings(pair.master.as_ref());
        let child = pair
            .slave
            .spawn_command(builder)
            .expect("the program starts");
        let emulator = Arc::new(Mutex::new(vt100::Parser::new(rows, columns, 0)));
        let mut output = pair
            .master
            .try_clone_reader()
            .expect("the terminal can be read");
        let shared = Arc::clone(&emulator);
        let reader = thread::spawn(move || {
            let mut bytes = vec![0; 1 << 16];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                shared
                    .lock()
                    .expect("the emulator works")
                    .process(&bytes[..count]);
            }
        });
        Self {
            keyboard: pair
                .master
                .take_writer()
                .expect("the terminal can be written"),
            master: pair.master,
            child,
            emulator,
            reader: Some(reader),
            first_settings,
        }
    }

    /// The program's process id.
    pub fn pid(&self) -> u32 {
        self.child.process_id().expect("the program is running")
    }

    /// Sends the bytes of some keys.
    pub fn press(&mut self, keys: &str) {
        self.keyboard
            .write_all(keys.as_bytes())
            .expect("the program still has its terminal");
    }

    /// Sends the program a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        run(Command::new("sh").args(["-c", &format!("kill -s {name} {}", self.pid())])).success();
    }

    /// Resizes the terminal. The emulator keeps a least size of its own.
    pub fn resize(&self, columns: u16, rows: u16) {
        self.emulator().set_size(rows.max(2), columns.max(2));
        self.master
            .resize(size(columns, rows))
            .expect("the terminal is resized");
    }

    /// The screen as it is now.
    pub fn screen(&self) -> vt100::Screen {
        self.emulator().screen().clone()
    }

    /// The screen's text, a line for each row.
    pub fn text(&self) -> String {
        let emulator = self.emulator();
        let rows: Vec<String> = emulator.screen().rows(0, u16::MAX).collect();
        rows.join("\n")
    }

    /// Waits until the screen shows `text`.
    #[track_caller]
    pub fn wait_for_text(&self, text: &str) {
        self.wait_until(text, |pty| pty.text().contains(text));
    }

    /// Waits until `is_done`, and fails with the screen if that takes too long.
    #[track_caller]
    pub fn wait_until(&self, what: &str, mut is_done: impl FnMut(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let is_over = Instant::now() > deadline
                || self.reader.as_ref().is_none_or(JoinHandle::is_finished);
            if is_done(self) {
                return;
            }
            assert!(
                !is_over,
                "never saw {what:?}; the screen is:\n{}",
                self.text()
            );
            thread::sleep(LOOK_EVERY);
        }
    }

    /// Waits for the program to end, and for the last of its output.
    #[track_caller]
    pub fn finish(&mut self) -> ExitStatus {
        let status = wait_for("the program to end", || self.child.try_wait().ok()?);
        if let Some(reader) = self.reader.take() {
            reader.join().expect("the emulator works");
        }
        status
    }

    /// Whether the terminal is as a shell expects: cooked, on its main screen, with a cursor.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        settings(self.master.as_ref()) == self.first_settings
            && !screen.alternate_screen()
            && !screen.hide_cursor()
    }

    fn emulator(&self) -> MutexGuard<'_, vt100::Parser> {
        self.emulator.lock().expect("the emulator works")
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        if matches!(self.child.try_wait(), Ok(None)) {
            // These fail only if it has just ended.
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

fn settings(terminal: &dyn MasterPty) -> String {
    format!("{:?}", terminal.get_termios())
}
