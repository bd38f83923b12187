//! A line that the player is writing.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// What a terminal sends for Backspace, unless it sends Ctrl-H.
const DELETE: char = '\x7f';

/// How a key ends the writing.
pub(super) enum Ending {
    Send,
    Cancel,
    Quit,
}

/// Applies a key to `line`, which takes at `most` so many characters.
pub(super) fn type_into(line: &mut String, key: &KeyEvent, most: usize) -> Option<Ending> {
    let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
    match (key.code, is_control) {
        _ if key.kind == KeyEventKind::Release => {}
        (KeyCode::Enter, _) if key.kind == KeyEventKind::Press => return Some(Ending::Send),
        (KeyCode::Esc, _) => return Some(Ending::Cancel),
        (KeyCode::Char('c'), true) => return Some(Ending::Quit),
        (KeyCode::Char(DELETE), _) | (KeyCode::Char('h'), true) => drop(line.pop()),
        (KeyCode::Char('u'), true) => line.clear(),
        (KeyCode::Char(typed), false) if line.chars().count() < most => line.push(typed),
        _ => {}
    }
    None
}
