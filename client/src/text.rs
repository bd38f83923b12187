//! Keeps other people's text from acting on the terminal.

/// Returns `text` with every character that a terminal would act on replaced by `�`.
pub fn printable(text: &str) -> String {
    let shown = |character| match character {
        '\t' => ' ',
        _ if is_command(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(shown).collect()
}

/// Like [`printable`], but keeps line breaks, for errors that quote a file.
pub fn printable_lines(text: &str) -> String {
    let lines: Vec<String> = text.lines().map(printable).collect();
    lines.join("\n")
}

/// Whether `character` is a control code, or breaks or reorders the line around it.
pub(crate) fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_codes_of_both_ranges_and_direction_overrides_are_replaced() {
        assert_eq!(printable("a\x1b\x07\r\n\x7f\u{9b}\u{202e}z"), "a�������z");
    }

    #[test]
    fn every_script_passes_unchanged() {
        let names = "Zoë 雨 مطر बारिश 👩‍🌾";
        assert_eq!(printable(names), names);
    }

    #[test]
    fn line_breaks_survive_in_long_errors() {
        assert_eq!(printable_lines("one\r\n\ttwo\x1b"), "one\n two�");
    }
}
