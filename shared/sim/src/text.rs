//! Text that callers send: checking it, and quoting it back to them.

use std::fmt;

use unicode_normalization::UnicodeNormalization;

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
    // No character is composed of more than a few.
    let length = match text.chars().count() {
        length if length > 8 * most => length,
        _ => text.nfc().count(),
    };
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

/// `text` without the space round it, and with each accent encoded in the one usual way.
pub(crate) fn tidy(text: &str) -> String {
    text.trim().nfc().collect()
}

/// A name in lower case, without what cannot be seen, and with one encoding for each letter.
pub fn plain_name(name: &str) -> String {
    let seen = String::from_iter(name.nfkc().filter(|&c| !shows_nothing(c)));
    let words = Vec::from_iter(seen.split_whitespace());
    words.join(" ").to_lowercase().nfc().collect()
}

/// What is the same for all names that look alike in any letter case, by Unicode's confusables.
pub fn name_key(name: &str) -> String {
    let skeleton = |text: &str| String::from_iter(unicode_security::skeleton(text));
    // A capital I looks like an l, and is an i in another case.
    skeleton(&plain_name(&skeleton(name))).replace('i', "l")
}

/// Beside the C0 and C1 controls, these break lines, or override the direction of what follows.
fn is_control(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{206f}' | '\u{fff9}'..='\u{fffb}')
}

/// Spaces of no width, joiners, marks of direction, soft hyphens, fillers, variation selectors and
/// blank Braille. Scripts and emoji need them beside other characters.
fn shows_nothing(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{2060}'..='\u{2065}'
            | '\u{2800}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}'
            | '\u{fff0}'..='\u{fff8}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}
