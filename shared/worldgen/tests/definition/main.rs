//! Reading, checking and changing definitions.

#![cfg(test)]

mod art;
mod entities;
mod errors;
mod extending;
mod files;
mod fuzz;
mod height_maps;
mod limits;
mod models;
mod paintings;
#[path = "../support/png.rs"]
mod pictures;
mod places;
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

/// A PNG file of these pixels, row by row.
fn rgba(width: usize, pixels: &[[u8; 4]]) -> Vec<u8> {
    let size = (width as u32, (pixels.len() / width) as u32);
    pictures::encode(
        size,
        (png::ColorType::Rgba, png::BitDepth::Eight),
        |x, y| pixels[y as usize * width + x as usize],
    )
}

/// The definition in `text` that has these files, or the message that refuses it.
fn with_files(text: &str, files: &[(&str, &[u8])]) -> Result<Definition, String> {
    let read = |name: &str| {
        let file = files.iter().find(|file| file.0 == name);
        file.map(|file| file.1.to_vec())
            .ok_or_else(|| "no such file".to_owned())
    };
    let definition =
        Definition::from_toml_with_files(text, read).map_err(|error| error.to_string())?;
    assert!(Definition::from_toml(&definition.to_toml()).as_ref() == Ok(&definition));
    Ok(definition)
}

/// The text of a resource named `thing`. Its `keys` start on its fourth line.
fn thing(keys: &str) -> String {
    format!("[[resources]]\nid = 1\nname = 'thing'\n{keys}\n")
}
