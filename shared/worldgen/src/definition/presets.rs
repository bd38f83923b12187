//! The built-in definitions, in today's edition and in earlier ones.

use super::document::{self, Node};
use super::error::{alternatives, printable};
use super::{DefinitionError, Result, extends};

/// The names that [`Definition::preset`](super::Definition::preset) and `extends` accept.
pub const PRESET_NAMES: &[&str] = &["default", "archipelago", "highlands", "caverns", "flat"];

/// The edition of the presets that a new world is made from. Each has the number of its format.
pub const EDITION: u32 = 3;

/// That of every stored text that names none.
pub(super) const FIRST_EDITION: u32 = 2;

/// What a file gets that extends nothing and lists no blocks.
pub(super) const BLOCKS_ALONE: &[&str] = &[BLOCKS];

/// Takes back the changes that the edition after `edition` made to one of the texts.
struct Reversal {
    edition: u32,
    of: &'static str,
    /// Laid over it, with the earlier values and a `discard` of what is new.
    text: &'static str,
}

/// Latest edition first. A test holds every released edition to its record in `migrations`.
const REVERSALS: &[Reversal] = &[
    Reversal {
        edition: 2,
        of: RULES,
        text: "rules = { jump_height = 0, sprint = 1 }",
    },
    Reversal {
        edition: 2,
        of: BLOCKS,
        text: "discard = ['blocks.wooden_door', 'blocks.wooden_ladder']",
    },
    Reversal {
        edition: 2,
        of: RESOURCES,
        text: include_str!("../../presets/edition-2/resources.toml"),
    },
];

const RULES: &str = include_str!("../../presets/rules.toml");
const BLOCKS: &str = include_str!("../../presets/blocks.toml");
const RESOURCES: &str = include_str!("../../presets/resources.toml");
const UNDERGROUND: &str = include_str!("../../presets/underground.toml");
const DEFAULT: &str = include_str!("../../presets/default.toml");
const ARCHIPELAGO: &str = include_str!("../../presets/archipelago.toml");
const HIGHLANDS: &str = include_str!("../../presets/highlands.toml");
const CAVERNS: &str = include_str!("../../presets/caverns.toml");
const FLAT: &str = include_str!("../../presets/flat.toml");

/// The texts of each of [`PRESET_NAMES`]. Each text is laid over those before it.
const TEXTS: [&[&str]; PRESET_NAMES.len()] = [
    &[RULES, BLOCKS, RESOURCES, UNDERGROUND, DEFAULT],
    &[RULES, BLOCKS, RESOURCES, UNDERGROUND, DEFAULT, ARCHIPELAGO],
    &[RULES, BLOCKS, RESOURCES, UNDERGROUND, DEFAULT, HIGHLANDS],
    &[RULES, BLOCKS, RESOURCES, UNDERGROUND, CAVERNS],
    &[RULES, BLOCKS, FLAT],
];

pub(super) fn texts(name: &str) -> Result<&'static [&'static str]> {
    let index = PRESET_NAMES
        .iter()
        .position(|preset| preset.eq_ignore_ascii_case(name.trim()));
    index.map(|index| TEXTS[index]).ok_or_else(|| {
        let advice = alternatives(name, PRESET_NAMES);
        DefinitionError::new(format!(
            "no preset is named \"{}\"; {advice}",
            printable(name)
        ))
    })
}

/// A definition to start editing from, which makes the preset `name` and shows its own values.
pub fn preset_source(name: &str) -> Result<String> {
    let (own, below) = texts(name)?.split_last().unwrap_or((&"", &[]));
    let base = match below.last() {
        Some(&DEFAULT) => PRESET_NAMES[0].to_owned(),
        _ => name.trim().to_ascii_lowercase(),
    };
    Ok(format!("extends = \"{base}\"\n\n{own}"))
}

/// One tree from built-in texts, as they were in `edition`.
pub(super) fn tree(texts: &[&str], edition: u32) -> Result<Node> {
    reversed_tree(texts, edition, REVERSALS)
}

fn reversed_tree(texts: &[&str], edition: u32, reversals: &[Reversal]) -> Result<Node> {
    let mut tree = Node::EMPTY_TABLE;
    for &text in texts {
        extends::lay_over(&mut tree, document::parse(text)?)?;
        for reversal in reversals {
            if reversal.edition >= edition && reversal.of == text {
                extends::lay_over(&mut tree, document::parse(reversal.text)?)?;
            }
        }
    }
    tree.visit(&|node| node.line = None);
    Ok(tree)
}

#[cfg(test)]
mod tests {
    use super::super::{Definition, no_files};
    use super::*;

    #[test]
    fn an_earlier_edition_has_the_later_changes_taken_back() {
        let reversals = [Reversal {
            edition: 2,
            of: DEFAULT,
            text: "discard = ['settlements']\nrules.reach = 9",
        }];
        let read = |name, edition| {
            let tree = reversed_tree(texts(name).unwrap(), edition, &reversals).unwrap();
            let definition = Definition::from_tree(&tree, &no_files).unwrap();
            (definition.rules().reach, definition.settlements().len())
        };
        assert_eq!(read("default", 2), (9, 0));
        assert_eq!(read("default", 3), (5, 1));
        assert_eq!(read("flat", 2), (5, 0));
    }

    #[test]
    fn every_preset_loads_and_reads_back_equal() {
        for name in PRESET_NAMES {
            let preset = Definition::preset(name).unwrap();
            assert_eq!(
                Definition::from_toml(&preset.to_toml()).unwrap(),
                preset,
                "{name}"
            );
            let source = preset_source(name).unwrap();
            assert_eq!(Definition::from_toml(&source).unwrap(), preset, "{name}");
        }
    }
}
