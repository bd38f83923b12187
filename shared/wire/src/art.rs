//! What a client needs to know of a world's art, and the parts in which its files travel.

use std::collections::BTreeMap;

use hexfall_hex::{HexCoordinates, VoxelCoordinates};
use hexfall_worldgen::definition::{self, Definition, ShapeVoxel};
use serde::{Deserialize, Serialize};

use crate::{Identity, Topic};

/// A file travels in parts of this many bytes, so that nothing waits long behind one.
pub const PART_BYTES: usize = 128 << 10;

/// A voxel's height, and the distance from its middle to a corner.
const EDGE: f32 = 0.577_350_26;
/// The longest side of a thing in the hand, in cells.
const HELD_SIZE: f32 = 0.5;

/// The topics of the parts of the file that has this `hash` and so many `bytes`.
pub fn file_topics(hash: &str, bytes: usize) -> impl Iterator<Item = Topic> + use<> {
    let number = (hash.get(..12)).and_then(|digits| u64::from_str_radix(digits, 16).ok());
    let first = number.unwrap_or(0) >> 3 << 7;
    (0..bytes.div_ceil(PART_BYTES).min(1 << 7)).map(move |part| Topic::File(first | part as u64))
}

/// A world's textures, models, icons and sounds. Each is named by the hash of its file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Art {
    /// The length of each file.
    pub files: BTreeMap<String, u32>,
    /// The blocks that have a texture.
    pub textures: Vec<Texture>,
    /// Whatever has a model.
    pub models: Vec<Model>,
    /// By the name of an item or a block.
    pub icons: BTreeMap<String, String>,
    /// By the name of the sound.
    pub sounds: BTreeMap<String, String>,
}

/// One block's texture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Texture {
    /// The block's id.
    pub block: u16,
    /// Its name.
    pub name: String,
    /// The tiles on its top, its sides and its bottom.
    pub faces: [String; 3],
    /// Whether each top and bottom has one tile round its middle.
    pub is_centred: bool,
    /// Whether much of its sides is partly clear.
    pub is_sheer: bool,
}

/// A model, as one thing wears it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// That thing.
    pub wearer: Wearer,
    /// The hash of its file.
    pub file: String,
    /// The number of the clip for standing.
    pub idle: Option<u16>,
    /// That of the one for moving.
    pub walk: Option<u16>,
    /// Cells for each of its units.
    pub scale: Option<f32>,
    /// Without that, the width and the height that it is fitted to.
    pub room: [f32; 2],
    /// Radians clockwise.
    pub turn: f32,
}

/// What has a model.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wearer {
    /// The block with this id.
    Block(u16),
    /// A kind of resource.
    Resource(u16),
    /// A kind of entity.
    Entity(u16),
    /// The item or the block of this name, in a hand.
    Held(String),
    /// Every player.
    Player,
}

/// A [`hexfall_sim::Cue`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cue {
    /// A sound's name, and its place.
    Sound(String, VoxelCoordinates),
    /// An entity's id, and the number of a clip.
    EntityClip(u64, u16),
    /// A player's [tag](Identity::tag), and the number of a clip.
    PlayerClip([u8; 4], u16),
}

impl Cue {
    /// One whose player has the `identity` that this gives.
    pub fn new<Id>(cue: hexfall_sim::Cue<Id>, identity: impl FnOnce(Id) -> Identity) -> Self {
        match cue {
            hexfall_sim::Cue::Sound(name, at) => Self::Sound(name, at),
            hexfall_sim::Cue::EntityClip(id, clip) => Self::EntityClip(id, clip),
            hexfall_sim::Cue::PlayerClip(id, clip) => Self::PlayerClip(identity(id).tag(), clip),
        }
    }
}

impl Art {
    pub(crate) fn new(definition: &Definition) -> Self {
        let (blocks, items, files) = (definition.blocks(), definition.items(), definition.files());
        let texture = |block: &definition::Block| {
            let texture = block.texture.as_ref()?;
            Some(Texture {
                block: block.id,
                name: block.name.clone(),
                faces: [&texture.top, &texture.sides, &texture.bottom].map(String::clone),
                is_centred: texture.centred,
                is_sheer: files.get(&texture.sides)?.sheer,
            })
        };
        let icons = (blocks.iter().map(|block| (&block.name, &block.icon)))
            .chain(items.iter().map(|item| (&item.name, &item.icon)));
        Self {
            files: files
                .iter()
                .map(|(hash, file)| (hash.clone(), file.bytes))
                .collect(),
            textures: blocks.iter().filter_map(texture).collect(),
            models: models(definition),
            icons: icons
                .filter_map(|(name, icon)| Some((name.clone(), icon.clone()?)))
                .collect(),
            sounds: definition.sounds().clone(),
        }
    }
}

/// Those of items come before those of blocks, so that the first with a name is the one to hold.
fn models(definition: &Definition) -> Vec<Model> {
    let mut models = Vec::new();
    let mut add = |wearer, model: Option<&definition::Model>, room| {
        let Some((model, file)) =
            model.and_then(|it| Some((it, definition.files().get(&it.file)?)))
        else {
            return;
        };
        let clip = |name: &Option<String>| Some(file.clip(name.as_ref()?).ok()? as u16);
        let is_held_block = matches!(&wearer, Wearer::Held(name) if definition.item(name).is_none_or(|it| it.model.is_none()));
        models.push(Model {
            file: model.file.clone(),
            idle: clip(&model.clips.idle),
            walk: clip(&model.clips.walk),
            scale: model
                .scale
                .filter(|_| !is_held_block)
                .map(|scale| scale as f32),
            turn: model.turn.to_radians() as f32,
            wearer,
            room,
        });
    };
    let body =
        |rings: u32, voxels: i32| [(2 * rings + 1) as f32 * 2.0 * EDGE, voxels as f32 * EDGE];
    for item in definition.items() {
        add(
            Wearer::Held(item.name.clone()),
            item.model.as_ref(),
            [HELD_SIZE; 2],
        );
    }
    for block in definition.blocks() {
        add(Wearer::Block(block.id), block.model.as_ref(), [1.0, EDGE]);
        add(
            Wearer::Held(block.name.clone()),
            block.model.as_ref(),
            [HELD_SIZE / 2.0; 2],
        );
    }
    for kind in definition.resources() {
        let voxels = kind.shape.voxels();
        let reach = |voxel: &ShapeVoxel| voxel.offset.distance_to(HexCoordinates::ORIGIN);
        let top = voxels.last().map_or(0, |top| top.y.max(0));
        let room = body(voxels.iter().map(reach).max().unwrap_or(0), top + 1);
        add(Wearer::Resource(kind.id), kind.model.as_ref(), room);
    }
    for kind in definition.entities() {
        let room = body(kind.radius.into(), kind.height.into());
        add(Wearer::Entity(kind.id), kind.model.as_ref(), room);
    }
    add(Wearer::Player, definition.player_model(), body(0, 2));
    models
}
