//! Turns key events into commands and smooth motion.
//!
//! With the kitty keyboard protocol a key is held until its release arrives. Other terminals send
//! a press, pause, then repeat it, and repeat only the latest key, so there holding is inferred.

use glam::DVec2;
use hexfall_play::{Motion, eased};
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// How far one press of an arrow turns the head, and with Shift, in degrees.
const LOOK_STEP: f64 = 6.0;
const WIDE_LOOK_STEP: f64 = 30.0;
/// The time constant, in seconds, with which the head follows those steps.
const LOOK_EASING: f64 = 0.045;
/// A held arrow reaches this many degrees a second after [`LOOK_RAMP`] seconds.
const LOOK_SPEED: f64 = 160.0;
const LOOK_RAMP: f64 = 0.3;

/// The usual pause before a key repeats, in seconds. A lone press walks slowly for this long,
/// which makes a tap one step and lets a held key start without a stutter.
const REPEAT_DELAY: f64 = 0.5;
const FIRST_PRESS_PACE: f64 = 0.42;
/// A lone press that rises or dives lasts this long, which is about one voxel.
const STROKE: f64 = 0.15;
/// A repeating key that is silent for this many seconds has been let go.
const REPEAT_GAP: f64 = 0.14;

/// What a single key asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Harvest,
    Dig,
    Place,
    Craft,
    Use,
    /// A letter that may be the key of one of the game's actions.
    Other(char),
    /// Begins a line for the game.
    Slash,
    ReturnToStart,
    Confirm,
    /// The number keys, counted from 0.
    Choose(usize),
    /// Chooses the block this many places on.
    Cycle(isize),
    LookAhead,
    Map,
    /// Brings the map this many steps closer.
    Zoom(isize),
    Inventory,
    Help,
    Close,
    Quit,
}

/// A key that acts for as long as it is down.
#[derive(Clone, Copy, PartialEq)]
enum Steer {
    Walk(DVec2),
    Look(DVec2),
    Rise(f64),
}

struct Held {
    steer: Steer,
    age: f64,
    /// Seconds until it counts as released.
    left: f64,
    is_repeating: bool,
}

/// The state of the keyboard.
#[derive(Default)]
pub(super) struct Controls {
    held: Vec<Held>,
    /// Known from the first release, so that the terminal need not be asked.
    reports_releases: bool,
    /// Degrees that presses have asked for and the head has yet to turn.
    look_owed: DVec2,
    keeps_walking: bool,
    sprints: bool,
}

impl Controls {
    /// Takes in an event, and returns the command that it stands for, if any.
    pub(super) fn handle(&mut self, event: &Event) -> Option<Action> {
        match event {
            Event::Key(key) => self.handle_key(key),
            Event::FocusLost => {
                self.let_go();
                None
            }
            _ => None,
        }
    }

    /// Counts every key as released.
    pub(super) fn let_go(&mut self) {
        self.held.clear();
    }

    /// The same, and stops walking on.
    pub(super) fn halt(&mut self) {
        self.let_go();
        self.keeps_walking = false;
    }

    /// The motion for a frame of `seconds`.
    pub(super) fn advance(&mut self, seconds: f64) -> Motion {
        let mut look = self.look_owed * eased(seconds, LOOK_EASING);
        self.look_owed -= look;
        let mut walk = if self.keeps_walking {
            DVec2::Y
        } else {
            DVec2::ZERO
        };
        let mut rise = 0.0;
        for held in &mut self.held {
            let is_certain = self.reports_releases || held.is_repeating;
            match held.steer {
                Steer::Walk(way) => walk += way * if is_certain { 1.0 } else { FIRST_PRESS_PACE },
                Steer::Rise(way) => rise += way,
                Steer::Look(way) => {
                    look += way * LOOK_SPEED * (held.age / LOOK_RAMP).min(1.0) * seconds;
                }
            }
            held.age += seconds;
            held.left -= seconds;
        }
        self.held.retain(|held| held.left > 0.0);
        Motion {
            walk: walk.clamp_length_max(1.0),
            look,
            rise,
            sprints: self.sprints,
        }
    }

    fn handle_key(&mut self, key: &KeyEvent) -> Option<Action> {
        let code = match key.code {
            KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
            other => other,
        };
        if key.kind == KeyEventKind::Release {
            self.release(steer_of(code));
            return None;
        }
        if key
            .modifiers
            .intersects(KeyModifiers::CONTROL | KeyModifiers::SUPER)
        {
            let is_interrupt = key.modifiers == KeyModifiers::CONTROL && code == KeyCode::Char('c');
            return is_interrupt.then_some(Action::Quit);
        }
        let is_press = key.kind == KeyEventKind::Press;
        match steer_of(code) {
            Some(Steer::Walk(way)) => self.walk(way),
            Some(Steer::Look(way)) => self.look(way, key),
            Some(rise @ Steer::Rise(_)) => {
                self.hold(rise);
                if !self.reports_releases {
                    self.outlast_interruption(rise);
                }
            }
            None if code == KeyCode::Char('v') => self.sprints ^= is_press,
            None if code == KeyCode::Char('g') => self.keeps_walking ^= is_press,
            None => return command_of(code).filter(|command| is_press || command.repeats()),
        }
        None
    }

    fn walk(&mut self, way: DVec2) {
        self.keeps_walking &= way.y == 0.0;
        if !self.reports_releases {
            self.held.retain(|held| held.steer != Steer::Walk(-way));
            self.outlast_interruption(Steer::Walk(way));
        }
        self.hold(Steer::Walk(way));
    }

    fn look(&mut self, way: DVec2, key: &KeyEvent) {
        if key.modifiers.contains(KeyModifiers::SHIFT) {
            self.look_owed += way * WIDE_LOOK_STEP;
        } else if !self.reports_releases {
            self.look_owed += way * LOOK_STEP;
        } else if key.kind == KeyEventKind::Press {
            self.look_owed += way * LOOK_STEP / 2.0;
            self.hold(Steer::Look(way));
        }
        if !self.reports_releases && way.y == 0.0 {
            self.outlast_interruption(Steer::Look(way));
        }
    }

    fn hold(&mut self, steer: Steer) {
        let lasting = |seconds| {
            if self.reports_releases {
                f64::INFINITY
            } else {
                seconds
            }
        };
        if let Some(held) = self.held.iter_mut().find(|held| held.steer == steer) {
            held.is_repeating = true;
            held.left = lasting(REPEAT_GAP);
        } else {
            let left = lasting(if matches!(steer, Steer::Rise(_)) {
                STROKE
            } else {
                REPEAT_DELAY
            });
            self.held.push(Held {
                steer,
                age: 0.0,
                left,
                is_repeating: false,
            });
        }
    }

    /// Another key silences the repeats of W or S, which is most likely still down: walking on
    /// while that key lasts is what lets a player steer.
    fn outlast_interruption(&mut self, by: Steer) {
        for held in &mut self.held {
            let is_ahead_or_back = matches!(held.steer, Steer::Walk(way) if way.x == 0.0);
            if is_ahead_or_back && held.is_repeating && held.steer != by {
                held.left = REPEAT_DELAY;
            }
        }
    }

    fn release(&mut self, steer: Option<Steer>) {
        let is_first = !std::mem::replace(&mut self.reports_releases, true);
        for held in &mut self.held {
            if Some(held.steer) == steer {
                // It still counts for one frame, or the quickest taps would be lost.
                held.left = 0.0;
            } else if is_first {
                held.left = held.left.max(REPEAT_DELAY);
            }
        }
    }
}

impl Action {
    /// Whether holding the key should do it again.
    fn repeats(self) -> bool {
        matches!(self, Self::Harvest | Self::Dig | Self::Place)
    }
}

fn steer_of(code: KeyCode) -> Option<Steer> {
    Some(match code {
        KeyCode::Char('w') => Steer::Walk(DVec2::Y),
        KeyCode::Char('s') => Steer::Walk(-DVec2::Y),
        KeyCode::Char('d') => Steer::Walk(DVec2::X),
        KeyCode::Char('a') => Steer::Walk(-DVec2::X),
        KeyCode::Char(' ' | 'x') => Steer::Rise(1.0),
        KeyCode::Char('z') => Steer::Rise(-1.0),
        KeyCode::Up => Steer::Look(DVec2::Y),
        KeyCode::Down => Steer::Look(-DVec2::Y),
        KeyCode::Right => Steer::Look(DVec2::X),
        KeyCode::Left => Steer::Look(-DVec2::X),
        _ => return None,
    })
}

fn command_of(code: KeyCode) -> Option<Action> {
    Some(match code {
        KeyCode::Char('e') => Action::Harvest,
        KeyCode::Char('f') => Action::Dig,
        KeyCode::Char('r') => Action::Place,
        KeyCode::Char('c') => Action::Craft,
        KeyCode::Char('u') => Action::Use,
        KeyCode::Char('t') => Action::ReturnToStart,
        KeyCode::Char(digit @ '1'..='9') => Action::Choose(digit as usize - '1' as usize),
        KeyCode::Tab => Action::Cycle(1),
        KeyCode::BackTab => Action::Cycle(-1),
        KeyCode::Char('l') => Action::LookAhead,
        KeyCode::Char('m') => Action::Map,
        KeyCode::Char('+' | '=') => Action::Zoom(1),
        KeyCode::Char('-') => Action::Zoom(-1),
        KeyCode::Char('i') => Action::Inventory,
        KeyCode::Char('/') => Action::Slash,
        KeyCode::Char('?' | 'h') | KeyCode::F(1) => Action::Help,
        KeyCode::Enter => Action::Confirm,
        KeyCode::Esc => Action::Close,
        KeyCode::Char('q') => Action::Quit,
        KeyCode::Char(letter @ 'a'..='z') => Action::Other(letter),
        _ => return None,
    })
}

#[cfg(test)]
mod tests;
