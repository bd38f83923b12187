//! A project as one zip: `world.toml`, the files that it names, and `project.json`.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Cursor, Read, Seek, Write};

use hexfall_hex::WorldSize;
use hexfall_worldgen::Definition;
use hexfall_worldgen::definition::decode_text;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::files::{has_extension, normal_path, own_name};
use crate::{Files, Project, ProjectError};

/// The most that a zip may hold, once it is unpacked.
const MAX_BYTES: u64 = 520 << 20;
const DEFINITION: &str = "world.toml";
const SETTINGS: &str = "project.json";

/// The seed is text, as JavaScript would round it.
#[derive(Serialize, Deserialize)]
struct Settings {
    seed: String,
    width: u32,
    height: u32,
    #[serde(default)]
    walk: Vec<Value>,
}

impl From<ZipError> for ProjectError {
    fn from(error: ZipError) -> Self {
        Self(format!("it cannot be read as a zip: {error}"))
    }
}

impl Project {
    /// The zip, which also carries what was done on the studio's `walk`.
    pub fn to_zip(&self, walk: Vec<Value>) -> Result<Vec<u8>, ProjectError> {
        let settings = Settings {
            seed: self.seed.to_string(),
            width: self.size.width(),
            height: self.size.height(),
            walk,
        };
        let settings = serde_json::to_vec(&settings).map_err(|it| ProjectError(it.to_string()))?;
        let mut entries = self.unpacked_files();
        for (name, bytes) in [(DEFINITION, self.text.as_bytes()), (SETTINGS, &settings)] {
            if entries.insert(name.to_owned(), bytes).is_some() {
                return Err(ProjectError(format!(
                    "the zip needs the name {name} itself, so give that file another"
                )));
            }
        }
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in entries {
            // Pictures and sounds, which are the bulk of it, are compressed already.
            let method = match ["toml", "json"].iter().any(|it| has_extension(&path, it)) {
                true => CompressionMethod::Deflated,
                false => CompressionMethod::Stored,
            };
            zip.start_file(path, SimpleFileOptions::DEFAULT.compression_method(method))?;
            zip.write_all(bytes).map_err(ZipError::Io)?;
        }
        Ok(zip.finish()?.into_inner())
    }

    /// Each file in the folder where the definition looks for it, so that the zip works unpacked too.
    fn unpacked_files(&self) -> BTreeMap<String, &[u8]> {
        let asked = RefCell::new(Vec::new());
        // A definition with a mistake is kept all the same.
        drop(Definition::from_toml_with_files(&self.text, |path| {
            asked.borrow_mut().push(normal_path(path));
            self.files.read(path)
        }));
        let (mut unused, mut placed) = (BTreeMap::from_iter(&self.files.0), BTreeMap::new());
        for path in asked.into_inner() {
            if let Some((found, bytes)) = self.files.find(&path) {
                unused.remove(found);
                let path = if is_inside(&path) { &path } else { found };
                placed.insert(path.clone(), bytes.as_slice());
            }
        }
        placed.extend((unused.into_iter()).map(|(path, bytes)| (path.clone(), bytes.as_slice())));
        placed
    }

    /// Reads such a zip, and its walk. It may have been unpacked and packed again, in a folder or not,
    /// or be one of any definition and its files.
    pub fn from_zip(bytes: impl Read + Seek) -> Result<(Self, Vec<Value>), ProjectError> {
        let mut entries = unpack(&mut ZipArchive::new(bytes)?)?;
        let path = definition_among(entries.keys())?;
        let text = decode_text(&entries.remove(&path).unwrap_or_default());
        let text = text.map_err(|cause| fault(&path, cause))?;
        let folder = &path[..path.len() - own_name(&path).len()];
        let from_folder = |(path, bytes): (String, _)| match path.strip_prefix(folder) {
            Some(inside) => (inside.to_owned(), bytes),
            None => (own_name(&path).to_owned(), bytes),
        };
        let mut files = Files(entries.into_iter().map(from_folder).collect());
        let (seed, size, walk) = match files.0.remove(SETTINGS) {
            Some(bytes) => read_settings(&bytes).map_err(|cause| fault(SETTINGS, cause))?,
            None => (Self::DEFAULT_SEED, WorldSize::default(), Vec::new()),
        };
        let project = Self {
            text,
            files,
            seed,
            size,
        };
        Ok((project, walk))
    }
}

fn is_inside(path: &str) -> bool {
    !path.starts_with("../") && !path.contains(':')
}

fn fault(path: &str, cause: impl std::fmt::Display) -> ProjectError {
    ProjectError(format!("{}: {cause}", path.escape_debug()))
}

/// Every file but the hidden ones that an operating system adds.
fn unpack(
    zip: &mut ZipArchive<impl Read + Seek>,
) -> Result<BTreeMap<String, Vec<u8>>, ProjectError> {
    let sizes = (0..zip.len()).map(|number| Ok(u128::from(zip.by_index_raw(number)?.size())));
    let total = sizes.sum::<Result<u128, ZipError>>()?;
    if total > MAX_BYTES.into() {
        return Err(ProjectError(format!(
            "it holds {total} bytes; the limit is 520 MiB"
        )));
    }
    let mut entries = BTreeMap::new();
    for number in 0..zip.len() {
        let entry = zip.by_index(number)?;
        // macOS writes UTF-8 without saying so.
        let path = normal_path(&String::from_utf8_lossy(entry.name_raw()));
        if entry.is_file() && !own_name(&path).starts_with('.') && is_inside(&path) {
            let (size, mut bytes) = (entry.size(), Vec::new());
            // One byte more reaches the end, where the checksum is tested.
            (entry.take(size + 1).read_to_end(&mut bytes)).map_err(|cause| fault(&path, cause))?;
            if bytes.len() as u64 != size {
                return Err(fault(&path, "it is damaged"));
            }
            entries.insert(path, bytes);
        }
    }
    Ok(entries)
}

/// The outermost `world.toml`, or else the only definition.
fn definition_among<'a>(paths: impl Iterator<Item = &'a String>) -> Result<String, ProjectError> {
    let mut found = Vec::from_iter(paths.filter(|path| has_extension(path, "toml")));
    let depth = |path: &&String| path.matches('/').count();
    let outermost = (found
        .iter()
        .filter(|path| own_name(path) == DEFINITION)
        .map(depth))
    .min();
    if outermost.is_some() {
        found.retain(|path| own_name(path) == DEFINITION && Some(depth(path)) == outermost);
    }
    match found[..] {
        [only] => Ok(only.clone()),
        [] => Err(ProjectError(format!("it has no {DEFINITION}"))),
        [first, second, ..] => Err(ProjectError(format!(
            "both {first:?} and {second:?} could be the definition; name just one {DEFINITION}"
        ))),
    }
}

fn read_settings(bytes: &[u8]) -> Result<(u64, WorldSize, Vec<Value>), Box<dyn std::error::Error>> {
    let settings: Settings = serde_json::from_str(&decode_text(bytes)?)?;
    let size = WorldSize::new(settings.width, settings.height)?;
    Ok((Project::read_seed(&settings.seed)?, size, settings.walk))
}
