//! A dig or a harvest that takes time. It goes on by itself for as long as the crosshair stays.

use hexfall_sim::{Command, Target};

use super::Game;
use super::backend::Backend;

pub(super) struct Work {
    target: Target,
    /// What finishes it.
    command: Command,
    seconds: f64,
    /// Counted from the server's answer, so that it is never too few.
    done: Option<f64>,
}

impl Work {
    /// From 0 to 1.
    pub(super) fn progress(&self) -> f32 {
        (self.done.unwrap_or(0.0) / self.seconds) as f32
    }
}

impl<B: Backend> Game<B> {
    /// Sends `command`, or if what is aimed at takes time, begins the work that it will finish.
    pub(super) fn begin(&mut self, command: Command) {
        let is_work = matches!(command, Command::Dig(_) | Command::Harvest { .. });
        let Some(aim) = self.aim.as_ref().filter(|aim| is_work && aim.seconds > 0.0) else {
            self.work = None;
            return self.backend.request(command);
        };
        if self.work.is_none() {
            let (target, seconds) = (aim.aim.to_work_on(), aim.seconds);
            self.work = Some(Work {
                target,
                command,
                seconds,
                done: None,
            });
            self.backend.request(Command::StartWork(target));
        }
    }

    pub(super) fn go_on_working(&mut self, seconds: f64) {
        let aimed_at = self.aim.as_ref().map(|aim| aim.aim.to_work_on());
        let state = self.backend.state();
        self.work
            .take_if(|work| !state.is_live || aimed_at != Some(work.target));
        if let Some(work) = self.work.as_mut().filter(|_| state.actions_under_way == 0) {
            work.done = Some(work.done.map_or(0.0, |done| done + seconds));
        }
        if let Some(work) = self.work.take_if(|work| work.done > Some(work.seconds)) {
            self.backend.request(work.command);
        }
    }
}
