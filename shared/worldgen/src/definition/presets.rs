//! The built-in definitions.

use super::document::{self, Node};
use super::error::{alternatives, printable};
use super::{DefinitionError, Result, extends};

/// The names that [`Definition::preset`](super::Definition::preset) and `extends` accept.
pub const PRESET_NAMES: &[&str] = &["default", "archipelago", "highlands", "caverns", "flat"];

pub(super) const BLOCKS: &str = include_str!("../../presets/blocks.toml");
const RESOURCES: &str = include_str!("../../presets/resources.toml");
const UNDERGROUND: &str = include_str!("../../presets/underground.toml");
const DEFAULT: &str = include_str!("../../presets/default.toml");
const ARCHIPELAGO: &str = include_str!("../../presets/archipelago.toml");
const HIGHLANDS: &str = include_str!("../../presets/highlands.toml");
const CAVERNS: &str = include_str!("../../presets/caverns.toml");
const FLAT: &str = include_str!("../../presets/flat.toml");

/// The texts of each of [`PRESET_NAMES`]. Each text is laid over those before it.
const TEXTS: [&[&str]; PRESET_NAMES.len()] = [
    &[BLOCKS, RESOURCES, UNDERGROUND, DEFAULT],
    &[BLOCKS, RESOURCES, UNDERGROUND, DEFAULT, ARCHIPELAGO],
    &[BLOCKS, RESOURCES, UNDERGROUND, DEFAULT, HIGHLANDS],
    &[BLOCKS, RESOURCES, UNDERGROUND, CAVERNS],
    &[BLOCKS, FLAT],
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

/// One tree from built-in texts.
pub(super) fn tree(texts: &[&str]) -> Result<Node> {
    let mut tree = Node::EMPTY_TABLE;
    for text in texts {
        extends::lay_over(&mut tree, document::parse(text)?)?;
    }
    tree.visit(&|node| node.line = None);
    Ok(tree)
}

#[cfg(test)]
mod tests {
    use super::super::Definition;
    use super::*;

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
