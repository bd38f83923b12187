//! Textures, models, icons and sounds. Each is known by the hash of its file.

use std::collections::BTreeMap;

use serde::Serialize;

use super::error::{alternatives, printable};
use super::shelf::{FileKind, Shelf};
use super::{Block, DefinitionError, Result, Table, Value, limits};

/// The values of a block's `look` property.
pub const LOOKS: [&str; 12] = [
    "solid", "grass", "bark", "planks", "bricks", "foliage", "glass", "lantern", "crystal",
    "torch", "plant", "flower",
];

/// What a block can sound like, unless `[sounds]` has another.
pub const MATERIALS: [&str; 8] = [
    "stone", "wood", "earth", "grass", "sand", "snow", "glass", "water",
];

/// The sounds that go on, and those that each material has, as in `dig_stone`.
const AMBIENT_SOUNDS: [&str; 3] = ["rain", "wind", "water"];
const MATERIAL_SOUNDS: [&str; 3] = ["step", "dig", "place"];

/// The pictures on a block's faces.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Texture {
    /// The hash of a square PNG file.
    pub top: String,
    /// The same.
    pub sides: String,
    /// The same.
    pub bottom: String,
    /// Whether each top and bottom has one tile round its middle. Otherwise tiles run on from cell to cell.
    pub centred: bool,
}

/// A glTF model, and how a thing wears it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Model {
    /// The hash of its file.
    #[serde(rename = "model")]
    pub file: String,
    /// The animations that it plays by itself.
    pub clips: Clips,
    /// Cells for each of its units. Without one it is fitted to the thing's body.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scale: Option<f64>,
    /// Degrees clockwise, for one whose front is not toward +z.
    pub turn: f64,
}

/// Names of a model's animations.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Clips {
    /// While it stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub idle: Option<String>,
    /// While it moves.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub walk: Option<String>,
}

impl Texture {
    pub(super) fn read(block: &mut Table, shelf: &mut Shelf) -> Result<Option<Self>> {
        let mut tile = |value: &Value| {
            let (hash, file) = shelf.take(value, FileKind::Picture)?;
            match file.size {
                Some([width, height]) if width != height => Err(value.error(format!(
                    "cannot use \"{}\": it is {width} x {height} pixels, and a texture is square",
                    printable(&file.name)
                ))),
                _ => Ok(hash),
            }
        };
        block.optional("texture", |value| {
            if !value.is_table() {
                let sides = tile(value)?;
                return Ok(Self {
                    top: sides.clone(),
                    bottom: sides.clone(),
                    sides,
                    centred: false,
                });
            }
            value.table(|faces| {
                let sides = tile(&faces.required("sides")?)?;
                let top = faces
                    .optional("top", &mut tile)?
                    .unwrap_or_else(|| sides.clone());
                Ok(Self {
                    bottom: faces
                        .optional("bottom", &mut tile)?
                        .unwrap_or_else(|| top.clone()),
                    centred: faces.boolean("centred", false)?,
                    top,
                    sides,
                })
            })
        })
    }
}

impl Model {
    /// Reads `model` and the keys that go with it.
    pub(super) fn read(table: &mut Table, shelf: &mut Shelf) -> Result<Option<Self>> {
        let found = table.optional("model", |value| shelf.take(value, FileKind::Model))?;
        let Some((hash, file)) = found else {
            let stray = ["clips", "scale", "turn"]
                .into_iter()
                .find(|key| table.get(key).is_some());
            let stray = stray.map(|key| table.missing("model", &format!("`{key}` needs this key")));
            return stray.map_or(Ok(None), Err);
        };
        let clip = |clips: &mut Table, key| {
            let named = clips.optional(key, |value| {
                let name = value.text()?;
                file.clip(name)
                    .map(|_| name.to_owned())
                    .map_err(|fault| value.error(fault))
            })?;
            let mut alike = file
                .clips
                .iter()
                .filter(|name| name.to_lowercase().contains(key));
            Ok(named.or_else(|| alike.next().cloned()))
        };
        Ok(Some(Self {
            clips: table.table("clips", |clips| {
                Ok(Clips {
                    idle: clip(clips, "idle")?,
                    walk: clip(clips, "walk")?,
                })
            })?,
            scale: table.optional("scale", |scale| scale.number(0.0001..=1000.0))?,
            turn: table.number("turn", 0.0, -360.0..=360.0)?,
            file: hash,
        }))
    }
}

pub(super) fn read_icon(table: &mut Table, shelf: &mut Shelf) -> Result<Option<String>> {
    table.optional("icon", |value| Ok(shelf.take(value, FileKind::Picture)?.0))
}

/// The hash of each sound's file, by its name.
pub(super) fn read_sounds(file: &mut Table, shelf: &mut Shelf) -> Result<BTreeMap<String, String>> {
    let entries = file.optional("sounds", Value::entries)?.unwrap_or_default();
    if entries.len() > limits::SOUNDS {
        let message = format!(
            "has {} entries; the limit is {}",
            entries.len(),
            limits::SOUNDS
        );
        return Err(file.error("sounds", message));
    }
    let read = |(name, value): (&str, Value)| {
        Ok((
            value.check_name(name)?,
            shelf.take(&value, FileKind::Sound)?.0,
        ))
    };
    entries.into_iter().map(read).collect()
}

/// Reads a block's `material`, which is a built-in one or one that has a sound among `sounds`.
pub(super) fn read_material(
    block: &mut Table,
    sounds: &BTreeMap<String, String>,
) -> Result<Option<String>> {
    block.optional("material", |value| {
        let (name, mut known) = (value.name()?, Vec::from(MATERIALS));
        known.extend(sounds.keys().filter_map(|sound| material_of(sound)));
        if known.contains(&&*name) {
            return Ok(name);
        }
        let advice = alternatives(&name, &known);
        Err(value.error(format!("unknown value \"{name}\"; {advice}")))
    })
}

fn material_of(sound: &str) -> Option<&str> {
    let (verb, material) = sound.split_once('_')?;
    MATERIAL_SOUNDS.contains(&verb).then_some(material)
}

/// Whether clients can make a sound of this name with no file.
pub(super) fn is_built_in(sound: &str) -> bool {
    AMBIENT_SOUNDS.contains(&sound) || material_of(sound).is_some_and(|it| MATERIALS.contains(&it))
}

/// Refuses a `look` that is none, unless that block has it in `old` too.
pub(super) fn check_looks(blocks: &[Block], old: &[Block]) -> Result<()> {
    let look_of = |block: &Block| block.properties.get("look");
    for block in blocks {
        let is_old = || {
            old.iter()
                .any(|it| it.id == block.id && look_of(it) == look_of(block))
        };
        if let Some(look) = look_of(block)
            && !LOOKS.iter().any(|known| known.eq_ignore_ascii_case(&look))
            && !is_old()
        {
            let (key, advice) = (
                format!("blocks.{}.properties.look", block.name),
                alternatives(&look, &LOOKS),
            );
            let message = format!("unknown value \"{}\"; {advice}", printable(&look));
            return Err(DefinitionError::at(None, &key, message));
        }
    }
    Ok(())
}
