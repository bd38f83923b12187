//! What is wrong with a definition, and where.

use std::fmt;

/// User text longer than this is cut short in a message.
const QUOTED_LENGTH: usize = 60;
/// A message lists at most this many valid names.
const LISTED_NAMES: usize = 24;
/// How alike two words must be, from 0 to 1, for one to be offered in place of the other.
const SIMILAR: f64 = 0.6;

/// A fault in a definition. It displays as ``line 4: `land.sea_level`: must be ...``.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct DefinitionError {
    file: Option<String>,
    line: Option<u32>,
    key: String,
    message: String,
}

impl DefinitionError {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self::at(None, "", message)
    }

    pub(super) fn at(line: Option<u32>, key: &str, message: impl Into<String>) -> Self {
        Self {
            file: None,
            line,
            key: key.to_owned(),
            message: message.into(),
        }
    }

    pub(super) fn in_file(self, file: Option<&str>) -> Self {
        Self {
            file: file.map(printable),
            ..self
        }
    }

    /// The same fault, in a text that was read with so many `lines` put before it.
    pub fn after_lines(mut self, lines: u32) -> Self {
        if let Some(line) = self.line() {
            self.line = line.checked_sub(lines).filter(|&line| line > 0);
        }
        self
    }

    /// The line, counted from 1. A value from a preset or from another file has none.
    pub fn line(&self) -> Option<u32> {
        self.line.filter(|_| self.file.is_none())
    }

    /// The key's path, such as `biomes.forest.terracing`. Empty if the fault is the whole text's.
    pub fn key(&self) -> &str {
        &self.key
    }
}

impl fmt::Display for DefinitionError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(formatter, "in {file}: ")?;
        }
        if let Some(line) = self.line {
            write!(formatter, "line {line}: ")?;
        }
        if !self.key.is_empty() {
            write!(formatter, "`{}`: ", self.key)?;
        }
        formatter.write_str(&self.message)
    }
}

/// Makes a user's text short, and safe to print on a terminal.
pub(super) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len().min(QUOTED_LENGTH));
    for character in text.chars().take(QUOTED_LENGTH) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if text.chars().nth(QUOTED_LENGTH).is_some() {
        shown.push('…');
    }
    shown
}

/// The candidate that `word` is most likely a misspelling of.
pub(super) fn nearest<'a>(word: &str, candidates: &[&'a str]) -> Option<&'a str> {
    let word = printable(word).to_lowercase();
    let likeness = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let by_edits = strsim::normalized_damerau_levenshtein(&word, &candidate);
        let is_part = word.len() > 2 && candidate.split('_').any(|part| part == word);
        if is_part {
            by_edits.max(SIMILAR)
        } else {
            by_edits
        }
    };
    candidates
        .iter()
        .map(|&candidate| (likeness(candidate), candidate))
        .filter(|&(likeness, _)| likeness >= SIMILAR)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
}

/// Says what could stand in place of `word`: the nearest candidate, then all of them.
pub(super) fn alternatives(word: &str, candidates: &[&str]) -> String {
    let mut listed = candidates[..candidates.len().min(LISTED_NAMES)].join(", ");
    if candidates.len() > LISTED_NAMES {
        listed.push_str(", …");
    }
    match nearest(word, candidates) {
        Some(nearest) => format!("did you mean `{nearest}`? Allowed: {listed}"),
        None => format!("allowed: {listed}"),
    }
}
