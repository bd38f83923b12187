//! Text that callers send: checking it, and quoting it back to them.

use std::fmt;

use crate::{Refusal, Result};

/// How much of a caller's text a refusal repeats.
/// The host logs every refusal, so they are kept short.
const MAX_QUOTED_CHARS: usize = 32;

/// Shows a caller's text in a message: in quotes, escaped, and cut short if it is long.
pub struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(MAX_QUOTED_CHARS) {
            Some((end, _)) => write!(f, "{:?}...", &self.0[..end]),
            None => write!(f, "{:?}", self.0),
        }
    }
}

/// Refuses `text` unless it is 1 to `most` printable characters, in any script. The refusal calls
/// it `what`.
pub fn require_printable(what: &'static str, text: &str, most: usize) -> Result {
    let length = text.chars().count();
    if !(1..=most).contains(&length) {
        Err(Refusal::TextLength { what, most, length })
    } else if text.chars().any(is_control) {
        let text = text.to_owned();
        Err(Refusal::Unprintable { what, text })
    } else if text.chars().all(|c| c.is_whitespace() || shows_nothing(c)) {
        Err(Refusal::Blank(what))
    } else {
        Ok(())
    }
}

/// Beside the C0 and C1 controls, these break lines, reorder the text after them, or hide.
fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}' | '\u{feff}' | '\u{fff9}'..='\u{fffb}'
        )
}

/// Joiners, soft hyphens, fillers, variation selectors and blank Braille. Scripts and emoji need
/// them beside other characters.
fn shows_nothing(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{34f}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200c}' | '\u{200d}' | '\u{2800}' | '\u{3164}'
            | '\u{fe00}'..='\u{fe0f}' | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}'
    )
}
