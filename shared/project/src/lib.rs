//! An author's work on a world: the zip that holds all of it, and the changes that pointing at a
//! map makes to its text.

mod archive;
mod building;
mod editing;
mod files;
mod structure;

use hexfall_hex::WorldSize;
use hexfall_worldgen::{Definition, DefinitionError};

pub use editing::{Edit, Entry};
pub use files::{Files, has_extension};
pub use structure::Structure;

/// A definition, with all else that it takes to make one world from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    /// The definition.
    pub text: String,
    /// What that may name.
    pub files: Files,
    /// The world's seed.
    pub seed: u64,
    /// The world's size.
    pub size: WorldSize,
}

/// Why a zip cannot be used, or a text cannot be changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ProjectError(String);

impl Project {
    /// The seed of a world that is given none.
    pub const DEFAULT_SEED: u64 = 42;

    /// A seed as somebody has typed it.
    pub fn read_seed(text: &str) -> Result<u64, ProjectError> {
        let fault = |_| ProjectError(format!("a seed is a whole number from 0 to {}", u64::MAX));
        text.trim().parse().map_err(fault)
    }

    /// Reads the definition, and checks it as one for a new world.
    pub fn definition(&self) -> Result<Definition, DefinitionError> {
        let definition =
            Definition::from_toml_with_files(&self.text, |path| self.files.read(path))?;
        definition.check_new_world().map(|()| definition)
    }
}
