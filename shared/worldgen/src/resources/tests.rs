//! Resources placed on hand-made ground.

mod ground;
mod placement;
mod spawn_rules;
mod spoiled;

use crate::Definition;

fn flat_with(changes: &str) -> Definition {
    Definition::from_toml(&format!("extends = 'flat'\n{changes}")).unwrap()
}

/// The text of a resource with id 1.
fn thing(keys: &str) -> String {
    format!("[[resources]]\nid = 1\nname = 'thing'\n{keys}\n")
}
