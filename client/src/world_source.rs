//! Where a local world comes from: a preset, a definition file or a zip, a seed and a size.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, anyhow, bail, ensure};
use hexfall_hex::WorldSize;
use hexfall_project::{Project, has_extension};
use hexfall_worldgen::definition::{PRESET_NAMES, decode_text, limits};
use hexfall_worldgen::{Definition, Recipe};

const DEFAULT_PRESET: &str = "default";
/// The most that a definition within the limit can take on disk: UTF-16, with a byte-order mark.
const MAX_FILE_BYTES: usize = 2 * limits::TEXT_BYTES + 2;

/// The largest picture within the limit, uncompressed, is a little smaller.
const MAX_NAMED_FILE_BYTES: u64 = 520 << 20;

/// The arguments `[WORLD] --seed N --size WxH`.
#[derive(Clone, Debug, clap::Args)]
pub(crate) struct WorldArgs {
    /// A preset (default, archipelago, highlands, caverns, flat), a definition file, or a zip from the studio [default: default]
    pub(crate) world: Option<PathBuf>,
    /// The world's seed [default: a zip's own, or 42]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Chunks each way, from 1 to 256: WxH, or one number for a square [default: a zip's own, or 8x8]
    #[arg(long, value_name = "WxH")]
    pub(crate) size: Option<WorldSize>,
}

impl WorldArgs {
    /// Reads and checks the definition.
    pub(crate) fn recipe(&self) -> anyhow::Result<Recipe> {
        self.recipe_of(self.load())
    }

    /// The seed and the size that are given come before a zip's.
    pub(crate) fn recipe_of(&self, loaded: LoadedDefinition) -> anyhow::Result<Recipe> {
        let own = loaded.seed_and_size;
        let (seed, size) = own.unwrap_or((Project::DEFAULT_SEED, WorldSize::default()));
        let (seed, size) = (self.seed.unwrap_or(seed), self.size.unwrap_or(size));
        Ok(Recipe::new(loaded.definition?, seed, size))
    }

    /// Reads the definition, and tells which files that took.
    pub(crate) fn load(&self) -> LoadedDefinition {
        load(self.world.as_deref().unwrap_or(Path::new(DEFAULT_PRESET)))
    }
}

/// The outcome of reading a definition.
#[derive(Debug)]
#[non_exhaustive]
pub struct LoadedDefinition {
    /// The definition, or its fault with the file's name.
    pub definition: anyhow::Result<Arc<Definition>>,
    /// The file and those that it named, to watch for changes. A preset has none.
    pub files: Vec<PathBuf>,
    /// Those of a zip.
    pub seed_and_size: Option<(u64, WorldSize)>,
}

/// Reads a preset or, for any other name, a definition file or a zip. `./flat` names a file called `flat`.
pub fn load(world: &Path) -> LoadedDefinition {
    load_revision(world, None)
}

/// The same, to take the place of the definition of a `live` world if one is given.
pub(crate) fn load_revision(world: &Path, live: Option<&Definition>) -> LoadedDefinition {
    let preset = (PRESET_NAMES.iter()).find(|name| world.as_os_str().eq_ignore_ascii_case(name));
    let files = RefCell::new(Vec::from_iter(preset.is_none().then(|| world.to_owned())));
    let mut project = None;
    let text = match preset {
        Some(preset) => Ok(format!("extends = '{preset}'")),
        None if has_extension(world, "zip") => {
            read_zip(world).map(|read| project.insert(read).text.clone())
        }
        None => read_text(world),
    };
    let read_named = |name: &str| {
        if let Some(project) = &project {
            return project.files.read(name);
        }
        let path = world.with_file_name(name);
        files.borrow_mut().push(path.clone());
        read_named(&path).map_err(|error| format!("{error:#}"))
    };
    let definition = text.and_then(|text| {
        let read = match live {
            Some(live) => live.read_revision(&text, read_named),
            None => Definition::from_toml_with_files(&text, read_named),
        };
        read.with_context(|| world.display().to_string())
    });
    LoadedDefinition {
        definition: definition.map(Arc::new),
        files: files.into_inner(),
        seed_and_size: project.map(|project| (project.seed, project.size)),
    }
}

fn read_zip(path: &Path) -> anyhow::Result<Project> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    let read = Project::from_zip(io::BufReader::new(file));
    Ok(read.with_context(|| path.display().to_string())?.0)
}

/// A file that a definition names. Another definition has the limit of one.
fn read_named(path: &Path) -> anyhow::Result<Vec<u8>> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    if has_extension(path, "toml") {
        return read_text(path).map(String::into_bytes);
    }
    let mut bytes = Vec::new();
    let length = file.metadata()?.len();
    ensure!(
        length <= MAX_NAMED_FILE_BYTES,
        "it is {length} bytes long; the limit is 520 MiB"
    );
    file.take(length).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn read_text(path: &Path) -> anyhow::Result<String> {
    let shown = path.display();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                anyhow!(
                    "{shown} is neither a file nor a preset ({})",
                    PRESET_NAMES.join(", ")
                )
            }
            _ => anyhow!("cannot read {shown}: {error}"),
        })?;
    if bytes.len() > MAX_FILE_BYTES {
        bail!("{shown}: the definition is too long; the limit is 1 MiB");
    }
    decode_text(&bytes).map_err(|cause| anyhow!("{shown}: {cause}"))
}
