//! The definition's reference and the tutorial stay true.

use std::fs;

use hexfall_worldgen::Definition;

use crate::folder::Folder;

pub const REFERENCE: &str = include_str!("../../../docs/definition.md");
const TUTORIAL: &str = include_str!("../../../docs/tutorial.md");
pub const TUTORIAL_WORLDS: [&str; 2] = [
    include_str!("../../../examples/caldera/world.toml"),
    include_str!("../../../examples/new-zealand/world.toml"),
];

pub fn toml_examples(page: &str) -> Vec<&str> {
    page.split("```toml\n")
        .skip(1)
        .map(|rest| rest.split("```").next().unwrap())
        .collect()
}

/// Every picture that the manual names is one of the examples'.
fn load(text: &str) -> Result<Definition, String> {
    let read = |name: &str| {
        let example = if name == "biomes.png" {
            "caldera"
        } else {
            "new-zealand"
        };
        fs::read(format!(
            "{}/../examples/{example}/{name}",
            env!("CARGO_MANIFEST_DIR")
        ))
        .map_err(|error| error.to_string())
    };
    Definition::from_toml_with_files(text, read).map_err(|error| error.to_string())
}

#[test]
fn every_example_of_the_reference_loads() {
    let examples = toml_examples(REFERENCE);
    assert!(examples.len() >= 4);
    for example in examples {
        assert_eq!(load(example).err(), None, "{example}");
    }
}

#[test]
fn the_tutorials_steps_each_load_and_add_up_to_its_example_worlds() {
    let (volcano, islands) = TUTORIAL.split_once("\n## A real place").unwrap();
    for (part, world) in [volcano, islands].into_iter().zip(TUTORIAL_WORLDS) {
        let steps = toml_examples(part);
        assert_eq!(steps.join("\n"), world.split_once("\n\n").unwrap().1);
        for done in 1..=steps.len() {
            assert_eq!(
                load(&steps[..done].join("\n")).err(),
                None,
                "after {done} steps"
            );
        }
    }
}

#[test]
fn the_tutorials_real_place_is_sound() {
    let world = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../examples/new-zealand/world.toml"
    );
    let folder = Folder::new();
    folder.write("world.toml", fs::read(world).unwrap());
    folder.write(
        "heights.png",
        fs::read(world.replace("world.toml", "heights.png")).unwrap(),
    );
    assert!(
        folder
            .succeed("check world.toml --size 24x30")
            .contains("\nsettled ")
    );
}

#[test]
fn the_manual_shows_the_types_of_every_hook_and_function() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let read = |file: &str| std::fs::read_to_string(root.join(file)).unwrap();
    let page = read("docs/game-rules.md");
    let game = read("server-module/library/src/game.rs");
    let hooks = game.split("pub trait Game").nth(1).unwrap();
    let mut source = hooks.split("\n}").next().unwrap().to_owned();
    for file in ["entities", "land", "players", "worlds"] {
        source += &read(&format!("server-module/library/src/api/{file}.rs"));
    }
    let source = source.replace("\npub fn ", "\n    fn ");
    let mut found = 0;
    for rest in source.split("\n    fn ").skip(1) {
        let head = rest
            .split(" {\n")
            .next()
            .unwrap()
            .split(";\n")
            .next()
            .unwrap();
        let head = Vec::from_iter(head.split_whitespace()).join(" ");
        let call = head.rsplit_once(" -> ").map_or(&*head, |(call, _)| call);
        let mut call = call.replace("( ", "(").replace(", )", ")");
        for first in [
            "&self, ",
            "&self",
            "ctx: &ReducerContext, ",
            "ctx: &ReducerContext",
        ] {
            call = call.replace(first, "");
        }
        assert!(page.contains(&format!("`{call}")), "{call}");
        found += 1;
    }
    assert!(found > 60, "{found}");
}
