//! The user's side of `hexfall dev`: its messages, its questions and Ctrl-C.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

use crate::text::printable_lines;

pub struct Console {
    lines: Receiver<String>,
    is_interrupted: Arc<AtomicBool>,
}

impl Console {
    pub fn open() -> Result<Self> {
        let (is_interrupted, (sender, lines)) = (Arc::default(), mpsc::channel());
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
            signal_hook::flag::register(signal, Arc::clone(&is_interrupted))?;
        }
        thread::spawn(move || {
            let mut typed = io::stdin().lines().map_while(Result::ok);
            typed.try_for_each(|line| sender.send(line))
        });
        Ok(Self {
            lines,
            is_interrupted,
        })
    }

    pub fn is_interrupted(&self) -> bool {
        self.is_interrupted.load(Ordering::Relaxed)
    }

    pub fn say(&self, text: &str) -> Result<()> {
        Ok(writeln!(io::stdout(), "{}", printable_lines(text))?)
    }

    /// Nothing that was typed before the question answers it.
    pub fn ask(&self, question: &str) -> Result<()> {
        self.lines.try_iter().for_each(drop);
        self.say(&format!("{question} [y/N]"))
    }

    /// Whether a line that has been typed is a yes.
    pub fn answer(&self) -> Option<bool> {
        self.lines.try_recv().ok().map(|line| is_yes(&line))
    }

    /// Asks, and waits for the answer. With nobody to give one, it is no.
    pub fn confirm(&self, question: &str) -> Result<bool> {
        self.ask(question)?;
        loop {
            match self.lines.recv_timeout(Duration::from_millis(100)) {
                Err(RecvTimeoutError::Timeout) if !self.is_interrupted() => {}
                typed => return Ok(typed.is_ok_and(|line| is_yes(&line))),
            }
        }
    }
}

fn is_yes(line: &str) -> bool {
    ["y", "yes"].contains(&line.trim().to_lowercase().as_str())
}
