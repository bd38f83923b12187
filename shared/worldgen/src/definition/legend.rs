//! What the characters and the colours of a picture or a model stand for.

use std::collections::BTreeMap;

use super::{Color, Result, Table, Value};

/// Ids by character, and by colour.
#[derive(Default)]
pub(super) struct Legend {
    pub characters: BTreeMap<char, u16>,
    pub colors: BTreeMap<Color, u16>,
}

impl Legend {
    /// Reads the key `legend`, whose values `resolve` turns into ids.
    pub fn read(
        table: &mut Table,
        resolve: impl Fn(&Value) -> Result<u16>,
    ) -> Result<Option<Self>> {
        table.optional("legend", |value| {
            let mut legend = Self::default();
            for (key, meaning) in value.entries()? {
                let mut characters = key.chars();
                let earlier = match (characters.next(), characters.next(), Color::parse(key)) {
                    (Some(character), None, _) if character.is_whitespace() => {
                        return Err(meaning
                            .error("a space cannot stand for anything, since rows are trimmed"));
                    }
                    (Some(character), None, _) => {
                        legend.characters.insert(character, resolve(&meaning)?)
                    }
                    (_, _, Some(color)) => legend.colors.insert(color, resolve(&meaning)?),
                    _ => {
                        return Err(
                            meaning.error("a legend's key must be one character or a colour")
                        );
                    }
                };
                if earlier.is_some() {
                    return Err(meaning.error("this colour is in the legend twice"));
                }
            }
            Ok(legend)
        })
    }
}

/// A letter for each number below 1,100, none of which TOML has to escape.
pub(super) fn letter(number: usize) -> char {
    let mut letters = ('a'..='z').chain('A'..='Z').chain('Ā'..='ſ').chain('一'..);
    letters.nth(number).unwrap_or('?')
}
