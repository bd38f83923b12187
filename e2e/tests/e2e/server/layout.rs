//! The server library's imports run one way.

use std::fs;
use std::path::Path;

use hexfall_e2e::programs;

/// From the bottom up.
const LAYERS: [&str; 7] = [
    "compat", "tables", "store", "game", "api", "jobs", "reducers",
];

/// The source of a module and all those in it.
fn source_of(module: &Path) -> String {
    let children = fs::read_dir(module).into_iter().flatten();
    let files = children
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file());
    let children = files.map(|file| source_of(&file.with_extension("")));
    fs::read_to_string(module.with_extension("rs")).unwrap() + &children.collect::<String>()
}

#[test]
fn no_layer_of_the_library_imports_from_one_above_it() {
    let src = programs::root().join("server-module/library/src");
    let root = fs::read_to_string(src.join("lib.rs")).unwrap();
    let modules = root
        .lines()
        .filter(|line| line.contains("mod ") && line.ends_with(';'));
    assert_eq!(modules.count(), LAYERS.len());

    for (height, layer) in LAYERS.iter().enumerate() {
        // The host's macro has a timer table name its reducer.
        let source = source_of(&src.join(layer)).replace("scheduled(crate::", "");
        // A link in a doc comment imports nothing.
        let source = String::from_iter(
            source
                .lines()
                .filter(|line| !line.trim().starts_with("///")),
        );
        assert!(
            !source.contains("crate::{"),
            "{layer} hides what it imports"
        );
        for above in &LAYERS[height + 1..] {
            assert!(
                !source.contains(&format!("crate::{above}")),
                "{layer} imports {above}"
            );
        }
    }
}
