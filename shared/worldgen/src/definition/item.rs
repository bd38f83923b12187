//! The items that a player can hold, and the actions that a game gives a key.

use serde::Serialize;

use super::known::read_new_name;
use super::{Color, Model, Properties, Result, Shelf, Table, Value, art, limits};

/// The letters that both stock clients leave free.
const KEYS: [&str; limits::ACTIONS] = ["b", "j", "k", "n", "o", "p", "y"];
const LONGEST_COOL_DOWN: f64 = 3600.0;

/// An item that has more to it than its name.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Item {
    /// What inventories and recipes call it.
    pub name: String,
    /// What players see it called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Its colour in the hand and in the hotbar.
    pub color: Color,
    /// What clients call using it, such as `eat`. Without one it can only strike.
    #[serde(rename = "use", skip_serializing_if = "Option::is_none")]
    pub verb: Option<String>,
    /// How far and how often it strikes or is used.
    #[serde(flatten)]
    pub reach: Reach,
    /// The hash of its picture in the hotbar.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub icon: Option<String>,
    /// What it looks like in the hand.
    #[serde(flatten)]
    pub model: Option<Model>,
    /// Values for a game's own code.
    pub properties: Properties,
}

/// Something of the game's own that has a key and a touch button.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NamedAction {
    /// What the game's code calls it.
    pub name: String,
    /// What players see it called.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Its letter.
    pub key: &'static str,
    /// How far it goes, and how often.
    #[serde(flatten)]
    pub reach: Reach,
}

/// How far something goes, and how often it can be done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reach {
    /// In cells and voxels. Without one it is the rules' `reach`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<u32>,
    /// Seconds from one time to the next.
    pub cool_down: f64,
}

impl Item {
    pub(super) fn read_all(file: &mut Table, shelf: &mut Shelf) -> Result<Vec<Self>> {
        let mut names = Vec::new();
        file.tables("items", limits::ITEMS, |table| {
            let name = read_new_name(table, "listed item", &mut names)?;
            let (icon, model) = (art::read_icon(table, shelf)?, Model::read(table, shelf)?);
            let pictured = icon.as_ref().or(model.as_ref().map(|model| &model.file));
            let color = pictured.map_or(Color::GREY, |hash| shelf.used[hash].color);
            Ok(Self {
                name,
                icon,
                model,
                label: table.optional("label", Value::name)?,
                color: table.optional("color", Color::read)?.unwrap_or(color),
                verb: table.optional("use", Value::name)?,
                reach: Reach::read(table)?,
                properties: Properties::read(table)?,
            })
        })
    }
}

impl NamedAction {
    pub(super) fn read_all(file: &mut Table) -> Result<Vec<Self>> {
        let (mut names, mut keys) = (Vec::new(), Vec::new());
        file.tables("actions", limits::ACTIONS, |table| {
            let name = read_new_name(table, "named action", &mut names)?;
            let key = table.required("key")?.choice(&KEYS.map(|key| (key, key)))?;
            if keys.contains(&key) {
                return Err(table.error("key", "another action has this key"));
            }
            keys.push(key);
            Ok(Self {
                name,
                label: table.optional("label", Value::name)?,
                key,
                reach: Reach::read(table)?,
            })
        })
    }
}

impl Reach {
    fn read(table: &mut Table) -> Result<Self> {
        Ok(Self {
            range: table.optional("range", |range| range.number(1..=limits::RANGE))?,
            cool_down: table.number("cool_down", 0.0, 0.0..=LONGEST_COOL_DOWN)?,
        })
    }
}
