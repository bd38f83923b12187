//! The terminal's bytes, as key events.
//!
//! Under the kitty protocol a key also has the name of its place on a US keyboard. crossterm's own
//! reader drops that, and with it every key of a layout that is not Latin.

use std::fs::File;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use signal_hook::consts::SIGWINCH;
use signal_hook::iterator::Signals;
use vte::{Params, Parser, Perform};

const ESCAPE: u8 = 0x1b;

/// Reads on threads of their own, which end with the process.
pub(super) fn read_events() -> io::Result<Receiver<io::Result<Event>>> {
    let (sender, receiver) = mpsc::channel();
    let (mut resizes, resize_sender) = (Signals::new([SIGWINCH])?, sender.clone());
    // The size is asked for anew in each frame.
    let report = move |_| resize_sender.send(Ok(Event::Resize(0, 0)));
    thread::spawn(move || resizes.forever().try_for_each(report));

    let mut terminal = File::open("/dev/tty")?;
    thread::spawn(move || {
        let (mut decoder, mut bytes) = (Decoder::default(), [0; 4096]);
        let error = loop {
            match terminal.read(&mut bytes) {
                Ok(0) => break io::ErrorKind::UnexpectedEof.into(),
                Ok(count) => {
                    for event in decoder.decode(&bytes[..count]) {
                        sender.send(Ok(event))?;
                    }
                }
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => break error,
            }
        };
        sender.send(Err(error))
    });
    Ok(receiver)
}

#[derive(Default)]
struct Decoder {
    parser: Parser,
    keys: Keys,
}

impl Decoder {
    /// The events in what one read gave. A terminal writes a sequence at once, so an escape byte
    /// that starts none is the key itself.
    fn decode(&mut self, bytes: &[u8]) -> Vec<Event> {
        for (place, &byte) in bytes.iter().enumerate() {
            if byte == ESCAPE && !matches!(bytes.get(place + 1), Some(b'[' | b'O')) {
                self.keys.press(KeyCode::Esc, KeyModifiers::NONE);
            } else {
                self.parser.advance(&mut self.keys, byte);
            }
        }
        std::mem::take(&mut self.keys.events)
    }
}

#[derive(Default)]
struct Keys {
    events: Vec<Event>,
    /// After `ESC O`, the next letter names an arrow or a function key.
    is_shifted: bool,
}

impl Keys {
    fn press(&mut self, code: KeyCode, modifiers: KeyModifiers) {
        self.events.push(Event::Key(KeyEvent::new(code, modifiers)));
    }
}

impl Perform for Keys {
    fn print(&mut self, character: char) {
        let code = match std::mem::take(&mut self.is_shifted) {
            true => named_by(character),
            false => KeyCode::Char(character),
        };
        self.press(code, KeyModifiers::NONE);
    }

    fn execute(&mut self, byte: u8) {
        match byte {
            b'\t' => self.press(KeyCode::Tab, KeyModifiers::NONE),
            b'\r' | b'\n' => self.press(KeyCode::Enter, KeyModifiers::NONE),
            1..=26 => self.press(
                KeyCode::Char((b'a' - 1 + byte).into()),
                KeyModifiers::CONTROL,
            ),
            _ => {}
        }
    }

    fn esc_dispatch(&mut self, _: &[u8], _: bool, byte: u8) {
        self.is_shifted = byte == b'O';
    }

    /// `CSI key:shifted:base ; modifiers:kind LETTER`, of which any number may be left out.
    fn csi_dispatch(&mut self, params: &Params, intermediates: &[u8], _: bool, letter: char) {
        let number = |param, part| {
            let param: &[u16] = params.iter().nth(param)?;
            param.get(part).copied().filter(|&number| number != 0)
        };
        let held = number(1, 0).map_or(0, |bits| bits - 1);
        let bits = [
            KeyModifiers::SHIFT,
            KeyModifiers::ALT,
            KeyModifiers::CONTROL,
            KeyModifiers::SUPER,
        ];
        let pressed = (0..).zip(bits).filter(|(bit, _)| held >> bit & 1 == 1);
        let modifiers: KeyModifiers = pressed.map(|(_, modifier)| modifier).collect();
        let [key, shifted, base] = [0, 1, 2].map(|part| char::from_u32(number(0, part)?.into()));

        let code = match letter {
            _ if !intermediates.is_empty() => return,
            'O' => return self.events.push(Event::FocusLost),
            'u' => match shifted.or(key) {
                Some('\t') if modifiers.contains(KeyModifiers::SHIFT) => KeyCode::BackTab,
                Some('\t') => KeyCode::Tab,
                Some('\r') => KeyCode::Enter,
                Some('\x1b') => KeyCode::Esc,
                Some(typed) => KeyCode::Char(latin(typed, base)),
                None => return,
            },
            '~' if number(0, 0) == Some(11) => KeyCode::F(1),
            _ => named_by(letter),
        };
        let kind = match number(1, 1) {
            Some(2) => KeyEventKind::Repeat,
            Some(3) => KeyEventKind::Release,
            _ => KeyEventKind::Press,
        };
        let event = KeyEvent::new_with_kind(code, modifiers, kind);
        self.events.push(Event::Key(event));
    }
}

/// A key goes by what it types if that is Latin, as the help names it, and otherwise by its place.
/// The number row always goes by its place, since some layouts need Shift for its digits.
fn latin(typed: char, base: Option<char>) -> char {
    match base {
        Some(base) if !typed.is_ascii() || base.is_ascii_digit() => base,
        _ => typed,
    }
}

/// The key whose sequence ends in `letter`.
fn named_by(letter: char) -> KeyCode {
    match letter {
        'A' => KeyCode::Up,
        'B' => KeyCode::Down,
        'C' => KeyCode::Right,
        'D' => KeyCode::Left,
        'P' => KeyCode::F(1),
        'Z' => KeyCode::BackTab,
        _ => KeyCode::Null,
    }
}

#[cfg(test)]
mod tests {
    use KeyCode::Char;
    use KeyEventKind::{Press, Release, Repeat};

    use super::*;

    #[test]
    fn keys_are_read_on_any_layout_and_in_either_protocol() {
        let [none, shift, control] = [
            KeyModifiers::NONE,
            KeyModifiers::SHIFT,
            KeyModifiers::CONTROL,
        ];
        let cases = [
            ("\x1b[1089::99;5:1u", Char('c'), control, Press),
            ("\x1b[1094::119u", Char('w'), none, Press),
            ("\x1b[1094:1062:119;2:3u", Char('w'), shift, Release),
            ("\x1b[962::119;129:2u", Char('w'), none, Repeat),
            ("\x1b[38::49u", Char('1'), none, Press),
            ("\x1b[119::122u", Char('w'), none, Press),
            ("\x1b[47:63;2u", Char('?'), shift, Press),
            ("\x1b[9;2u", KeyCode::BackTab, shift, Press),
            ("\x1b[13u", KeyCode::Enter, none, Press),
            ("\r", KeyCode::Enter, none, Press),
            ("\x1b[27u", KeyCode::Esc, none, Press),
            ("\x1b[1;2:3B", KeyCode::Down, shift, Release),
            ("\x1b[11~", KeyCode::F(1), none, Press),
            ("\x1bOA", KeyCode::Up, none, Press),
            ("\x03", Char('c'), control, Press),
            ("\x1b", KeyCode::Esc, none, Press),
            ("q", Char('q'), none, Press),
        ];
        let expected = cases
            .map(|(_, code, held, kind)| Event::Key(KeyEvent::new_with_kind(code, held, kind)));
        let typed: String = cases.iter().map(|case| case.0).collect();
        assert_eq!(Decoder::default().decode(typed.as_bytes()), expected);
    }

    #[test]
    fn a_sequence_may_span_two_reads() {
        let mut decoder = Decoder::default();
        assert_eq!(decoder.decode(b"\x1b[O\x1b[11"), [Event::FocusLost]);
        assert_eq!(decoder.decode(b"9u"), [Event::Key(Char('w').into())]);
    }
}
