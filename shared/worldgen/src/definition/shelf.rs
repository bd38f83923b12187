//! The files of a definition's art.
//!
//! They are too large for its resolved text. That names each by its hash, and has in `[files]` all
//! that a server or a terminal needs to know of it.

mod gltf;
mod sound;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::error::{alternatives, printable};
use super::files::{self, Files};
use super::picture::Picture;
use super::{Color, Result, Table, Value, limits};

/// What went wrong with a file's bytes.
type Fault = String;

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FileKind {
    /// A texture or an icon.
    Picture,
    /// Binary glTF, with all that it named packed into it.
    Model,
    /// Ogg, WAV or MP3.
    Sound,
}

/// What is known of a file without its bytes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ArtFile {
    /// What its author called it, without any folder.
    pub name: String,
    /// What it is for.
    pub kind: FileKind,
    /// Its length as it is stored.
    pub bytes: u32,
    /// The mean colour of a picture or a model.
    pub color: Color,
    /// A picture's width and height.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<[u16; 2]>,
    /// Whether much of a picture is partly clear, as stained glass is.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sheer: bool,
    /// The names of a model's animations, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clips: Vec<String>,
}

/// The name by which a file with these bytes is stored: 32 hexadecimal digits of their BLAKE3 hash.
pub fn file_hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_hex()[..32].to_owned()
}

/// Whether `text` could have come from [`file_hash`].
pub fn is_file_hash(text: &str) -> bool {
    text.len() == 32
        && text
            .bytes()
            .all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
}

impl ArtFile {
    /// The place among `clips` of the one with this name.
    ///
    /// # Errors
    ///
    /// If there is none. The message lists those that there are.
    pub fn clip(&self, name: &str) -> std::result::Result<usize, String> {
        self.clips
            .iter()
            .position(|clip| clip == name)
            .ok_or_else(|| {
                let clips = Vec::from_iter(self.clips.iter().map(String::as_str));
                let advice = match clips.is_empty() {
                    true => "it has none".to_owned(),
                    false => alternatives(name, &clips),
                };
                let (file, name) = (printable(&self.name), printable(name));
                format!("\"{file}\" has no clip \"{name}\"; {advice}")
            })
    }

    fn read(table: &mut Table) -> Result<Self> {
        let kinds = [
            ("picture", FileKind::Picture),
            ("model", FileKind::Model),
            ("sound", FileKind::Sound),
        ];
        let size = |size: &Value| {
            let [width, height] = size
                .pair("[width, height]")?
                .map(|it| it.number(1..=u16::MAX));
            Ok([width?, height?])
        };
        let clips = table.list("clips", limits::CLIPS)?;
        Ok(Self {
            name: table.required("name")?.text()?.to_owned(),
            kind: table.choice("kind", &kinds)?,
            bytes: table
                .required("bytes")?
                .number(1..=limits::FILE_BYTES as u32)?,
            color: table.optional("color", Color::read)?.unwrap_or(Color::GREY),
            size: table.optional("size", size)?,
            sheer: table.boolean("sheer", false)?,
            clips: (clips.iter().map(|clip| Ok(clip.text()?.to_owned()))).collect::<Result<_>>()?,
        })
    }
}

/// The files that the definition being read has named so far, by hash.
pub(super) struct Shelf<'a> {
    source: Files<'a>,
    /// Those in the text's `[files]`, whose bytes are elsewhere.
    listed: BTreeMap<String, ArtFile>,
    hashes: BTreeMap<(String, FileKind), String>,
    pub used: BTreeMap<String, ArtFile>,
    pub contents: BTreeMap<String, Arc<[u8]>>,
}

impl<'a> Shelf<'a> {
    pub fn new(file: &mut Table, source: Files<'a>) -> Result<Self> {
        let entries = file.optional("files", Value::entries)?.unwrap_or_default();
        let read = |(hash, value): (&str, Value)| match is_file_hash(hash) {
            true => Ok((hash.to_owned(), value.table(ArtFile::read)?)),
            false => {
                Err(value.error("`hexfall upload` writes this table; name a file where it is used"))
            }
        };
        Ok(Self {
            source,
            listed: entries.into_iter().map(read).collect::<Result<_>>()?,
            hashes: BTreeMap::new(),
            used: BTreeMap::new(),
            contents: BTreeMap::new(),
        })
    }

    /// The hash of the file that `value` names, and what is known of it.
    pub fn take(&mut self, value: &Value, kind: FileKind) -> Result<(String, ArtFile)> {
        let (text, path) = (value.text()?, files::path(value)?);
        if let Some(hash) = self.hashes.get(&(path.clone(), kind)) {
            return Ok((hash.clone(), self.used[hash].clone()));
        }
        let (hash, file) = match self.listed.get(text).filter(|file| file.kind == kind) {
            Some(file) => (text.to_owned(), file.clone()),
            None => {
                let examined = |bytes| examine(&path, kind, bytes, self.source);
                let (bytes, file) = files::read(value, self.source, examined)?;
                let hash = file_hash(&bytes);
                self.contents.insert(hash.clone(), bytes.into());
                (hash, file)
            }
        };
        self.hashes.insert((path, kind), hash.clone());
        let file = self.used.entry(hash.clone()).or_insert(file).clone();
        let total: usize = self.used.values().map(|file| file.bytes as usize).sum();
        if self.used.len() > limits::FILES || total > limits::TOTAL_FILE_BYTES {
            return Err(value.error(format!(
                "with \"{}\" there is too much art; the limit is {} files, and {} MiB in all",
                printable(&file.name),
                limits::FILES,
                limits::TOTAL_FILE_BYTES >> 20
            )));
        }
        Ok((hash, file))
    }
}

/// The bytes to store for the file at `path`, and what is known of them.
fn examine(
    path: &str,
    kind: FileKind,
    mut bytes: Vec<u8>,
    source: Files,
) -> std::result::Result<(Vec<u8>, ArtFile), Fault> {
    require_length(bytes.len())?;
    let (folder, name) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let mut file = ArtFile {
        name: name.to_owned(),
        kind,
        bytes: 0,
        color: Color::GREY,
        size: None,
        sheer: false,
        clips: Vec::new(),
    };
    match kind {
        FileKind::Picture => {
            let picture = Picture::decode(&bytes, limits::ART_SIDE)?;
            file.size = Some([picture.width, picture.height].map(|side| side as u16));
            (file.color, file.sheer) = (picture.mean_color(), picture.is_sheer());
        }
        FileKind::Model => {
            bytes = gltf::pack(
                &bytes,
                &|name| source(&format!("{folder}{name}")),
                &mut file,
            )?;
        }
        FileKind::Sound => sound::check(&bytes)?,
    }
    require_length(bytes.len())?;
    file.bytes = bytes.len() as u32;
    Ok((bytes, file))
}

fn require_length(length: usize) -> std::result::Result<(), Fault> {
    let limit = limits::FILE_BYTES >> 20;
    match length > limits::FILE_BYTES {
        true => Err(format!("it takes {length} bytes; the limit is {limit} MiB")),
        false => Ok(()),
    }
}

/// The little-endian number at a place in some bytes.
fn word(bytes: &[u8], place: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(place..)?.first_chunk()?) as usize)
}
