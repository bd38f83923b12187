//! The definition's reference and the tutorial stay true.

use std::collections::BTreeSet;

use hexfall_worldgen::Definition;
use hexfall_worldgen::definition::Image;

const REFERENCE: &str = include_str!("../../../docs/definition.md");
const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");
const TUTORIAL_WORLD: &str = include_str!("../../../examples/caldera/world.toml");

fn toml_examples(page: &str) -> Vec<&str> {
    page.split("```toml\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect()
}

#[test]
fn every_example_of_the_reference_loads() {
    let examples = toml_examples(REFERENCE);
    assert!(examples.len() >= 4);
    for example in examples {
        assert_eq!(Definition::from_toml(example).err(), None, "{example}");
    }
}

#[test]
fn the_reference_has_every_key() {
    let text = Definition::preset("default").unwrap().to_toml();
    let is_users_own = |table: &&str| {
        let header = table.lines().next().unwrap();
        [".properties]", ".cost]", ".drops]"]
            .iter()
            .any(|end| header.ends_with(end))
    };
    let lines = text
        .split("\n[")
        .filter(|table| !is_users_own(table))
        .flat_map(str::lines);
    let keys: BTreeSet<_> = lines
        .filter_map(|line| Some(line.split_once(" = ")?.0))
        .collect();
    assert!(keys.len() > 80);

    let first_column = REFERENCE
        .lines()
        .filter_map(|line| line.strip_prefix("| `")?.split('|').next());
    let documented: BTreeSet<_> = first_column
        .flat_map(|cell| cell.split(['`', '.']))
        .collect();
    assert_eq!(
        Vec::from_iter(keys.difference(&documented)),
        Vec::<&&str>::new()
    );
}

#[test]
fn the_tutorials_steps_add_up_to_its_example_world() {
    let (_, body) = TUTORIAL_WORLD.split_once("\n\n").unwrap();
    assert_eq!(toml_examples(TUTORIAL).join("\n"), body);
}

#[test]
fn the_tutorials_file_loads_after_every_step() {
    let all_ash = |_: &str| {
        Ok(Image {
            width: 1,
            pixels: vec![[0x4a, 0x42, 0x48, 0xff]],
        })
    };
    let steps = toml_examples(TUTORIAL);
    for done in 1..=steps.len() {
        let loaded = Definition::from_toml_with_images(&steps[..done].join("\n"), all_ash);
        assert_eq!(loaded.err(), None, "after {done} steps");
    }
}
