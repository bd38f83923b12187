//! Reading, checking and changing definitions.

#![cfg(test)]

mod entities;
mod errors;
mod extending;
mod fuzz;
mod limits;
mod paintings;
mod presets;
mod saved_forms;
mod shapes;
mod underground;
mod updates;

use hexfall_worldgen::Definition;

/// `flat` with `changes`, which start on line 2.
fn flat_with(changes: &str) -> Definition {
    let text = format!("extends = 'flat'\n{changes}");
    Definition::from_toml(&text).unwrap_or_else(|error| panic!("{error}"))
}

/// The message that refuses `flat` with `changes`, which start on line 2.
fn refusal(changes: &str) -> String {
    match Definition::from_toml(&format!("extends = 'flat'\n{changes}")) {
        Ok(_) => panic!("this was accepted:\n{changes}"),
        Err(error) => error.to_string(),
    }
}

/// The text of a resource named `thing`. Its `keys` start on its fourth line.
fn thing(keys: &str) -> String {
    format!("[[resources]]\nid = 1\nname = 'thing'\n{keys}\n")
}
