//! What a client needs to know of a world before any of its chunks.

use std::error::Error;
use std::sync::Arc;

use hexfall_hex::WorldSize;
use hexfall_world::{Catalog, CatalogRows};
use hexfall_worldgen::definition::{self, Definition, EntityPart, Reach};
use serde::{Deserialize, Serialize};

use crate::Art;

/// A world's seed, size and catalog.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorldInfo {
    /// Its seed.
    pub seed: u64,
    /// Rises when it is made afresh under its players, as in a preview.
    pub edition: u32,
    /// Its width and its height, in chunks.
    pub size: [u32; 2],
    /// Its blocks, biomes, resources and rules.
    pub catalog: CatalogRows,
    /// Its kinds of entity.
    pub entity_kinds: Vec<EntityKind>,
    /// Its listed items and its named actions.
    pub kit: Kit,
    /// Its textures, models, icons and sounds.
    pub art: Art,
}

impl WorldInfo {
    /// That of the world that is made from these.
    pub fn new(definition: &Definition, catalog: &Catalog, seed: u64, size: WorldSize) -> Self {
        Self {
            seed,
            edition: 0,
            size: [size.width(), size.height()],
            catalog: catalog.rows().clone(),
            entity_kinds: definition.entities().iter().map(Into::into).collect(),
            kit: Kit::new(definition),
            art: Art::new(definition),
        }
    }

    /// Its catalog and its size, checked.
    pub fn open(&self) -> Result<(Arc<Catalog>, WorldSize), Box<dyn Error + Send + Sync>> {
        let [width, height] = self.size;
        Ok((
            Arc::new(Catalog::new(self.catalog.clone())?),
            WorldSize::new(width, height)?,
        ))
    }
}

/// The items that a world lists, and its named actions.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Kit {
    /// In the order of the definition.
    pub items: Vec<ItemKind>,
    /// So are these.
    pub actions: Vec<ActionKind>,
}

/// What a client needs to show an item, and to act with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ItemKind {
    /// What inventories call it.
    pub name: String,
    /// What players see it called.
    pub label: String,
    /// `0xRRGGBB`.
    pub color: u32,
    /// What using it is called, if it has a use.
    pub verb: Option<String>,
    /// In cells.
    pub range: u32,
    /// In seconds.
    pub cool_down: f64,
}

/// The same for a named action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ActionKind {
    /// What the game calls it.
    pub name: String,
    /// What players see it called.
    pub label: String,
    /// Its letter.
    pub key: String,
    /// In cells.
    pub range: u32,
    /// In seconds.
    pub cool_down: f64,
}

impl Kit {
    fn new(definition: &Definition) -> Self {
        let range = |reach: Reach| reach.range.unwrap_or(definition.rules().reach);
        let item = |item: &definition::Item| ItemKind {
            name: item.name.clone(),
            label: item.label.clone().unwrap_or_else(|| spaced(&item.name)),
            color: item.color.to_u32(),
            verb: item.verb.as_deref().map(spaced),
            range: range(item.reach),
            cool_down: item.reach.cool_down,
        };
        let action = |action: &definition::NamedAction| ActionKind {
            name: action.name.clone(),
            label: action.label.clone().unwrap_or_else(|| spaced(&action.name)),
            key: action.key.to_owned(),
            range: range(action.reach),
            cool_down: action.reach.cool_down,
        };
        Self {
            items: definition.items().iter().map(item).collect(),
            actions: definition.actions().iter().map(action).collect(),
        }
    }

    /// The listed item of this name.
    pub fn item(&self, name: &str) -> Option<&ItemKind> {
        self.items.iter().find(|item| item.name == name)
    }

    /// What players see any item or block called.
    pub fn label(&self, name: &str) -> String {
        (self.item(name)).map_or_else(|| spaced(name), |item| item.label.clone())
    }
}

fn spaced(name: &str) -> String {
    name.replace('_', " ")
}

/// What a client needs to draw and name one kind of entity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EntityKind {
    /// What its entities store.
    pub kind: u16,
    /// What players see it called.
    pub name: String,
    /// The voxels of its body, from its feet up.
    pub height: u8,
    /// The rings of cells that its body takes round its own.
    pub radius: u8,
    /// What using it is called, or nothing.
    pub verb: String,
    /// What it looks like.
    pub shape: Vec<Part>,
}

/// One box of a shape, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    /// `0xRRGGBB`.
    pub color: u32,
    /// How far the middle of its underside is to the right of the feet.
    pub right: f32,
    /// How far above them.
    pub up: f32,
    /// How far ahead.
    pub ahead: f32,
    /// From left to right.
    pub width: f32,
    /// From bottom to top.
    pub height: f32,
    /// From back to front.
    pub length: f32,
    /// How far it swings ahead at the top of a stride.
    pub swing: f32,
}

impl From<&definition::EntityKind> for EntityKind {
    fn from(kind: &definition::EntityKind) -> Self {
        Self {
            kind: kind.id,
            name: kind.name.clone(),
            height: kind.height,
            radius: kind.radius,
            verb: (kind.verb.clone())
                .or((kind.slots > 0).then(|| "open".to_owned()))
                .unwrap_or_default(),
            shape: kind.shape.iter().flat_map(boxes).collect(),
        }
    }
}

/// A mirrored part is two boxes.
fn boxes(part: &EntityPart) -> impl Iterator<Item = Part> {
    let [[right, up, ahead], [width, height, length]] =
        [part.at, part.size].map(|lengths| lengths.map(|length| length as f32));
    let sides = [1.0, -1.0].into_iter().take(1 + usize::from(part.mirror));
    sides.map(move |side| Part {
        color: part.color.to_u32(),
        right: side * right,
        up,
        ahead,
        width,
        height,
        length,
        swing: side * part.swing as f32,
    })
}
