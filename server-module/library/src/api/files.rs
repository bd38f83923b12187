//! A world's files, carried in the module.

use std::path::{Component, Path};

use anyhow::{Context, Result, anyhow};
use hexfall_worldgen::definition::decode_text;

/// Puts a definition in the module, and after it each picture, model, sound or other definition that it
/// names: `include_world!("world.toml", "heights.png")`. Paths start at the crate's `Cargo.toml`.
#[macro_export]
macro_rules! include_world {
    ($($path:literal),+ $(,)?) => {
        $crate::api::WorldFiles(&[
            $(($path, include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)))),+
        ])
    };
}

/// Each file's path and bytes, the definition first. [`include_world!`](crate::include_world) makes it.
#[derive(Clone, Copy)]
pub struct WorldFiles(pub &'static [(&'static str, &'static [u8])]);

impl WorldFiles {
    /// The definition's path and text.
    pub(super) fn definition(self) -> Result<(&'static str, String)> {
        let &(path, bytes) = self.0.first().context("a world needs a definition")?;
        let text = decode_text(bytes).map_err(|cause| anyhow!("{path}: {cause}"))?;
        Ok((path, text))
    }

    /// The file that has this path from the definition's folder.
    pub(super) fn read(self, named: &str) -> Result<Vec<u8>, String> {
        let wanted = Path::new(self.0[0].0).with_file_name(named);
        let is_wanted = |path| steps(Path::new(path)) == steps(&wanted);
        match self.0.iter().find(|file| is_wanted(file.0)) {
            Some((_, bytes)) => Ok(bytes.to_vec()),
            None => Err(format!(
                "the module does not include it; add {wanted:?} to `include_world!`"
            )),
        }
    }
}

/// The same for every spelling of one path.
fn steps(path: &Path) -> Vec<Component<'_>> {
    let mut steps = Vec::new();
    for step in path.components() {
        match (step, steps.last()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps
}
