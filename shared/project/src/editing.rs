//! Changes to a definition's text that leave its comments and its layout alone.

use serde::{Deserialize, Serialize};
use toml_edit::{Array, ArrayOfTables, Document, DocumentMut, Item, Key, Table, TableLike, Value};
use unicode_normalization::UnicodeNormalization;

use crate::ProjectError;

/// A spot is written to this share of the world, which is under a cell of the largest.
const SPOT_STEPS: f64 = 10_000.0;

/// Something that an author does by pointing.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub enum Edit {
    /// Moves the place of this name, or adds it.
    Place {
        /// Its name.
        name: String,
        /// Its spot.
        at: [f64; 2],
        /// What stands on it, if that is to change.
        structure: Option<String>,
    },
    /// Puts the start at a spot.
    Start {
        /// The spot.
        at: [f64; 2],
        /// Whether the definition has a `start_near`, perhaps from a file that it extends.
        is_near: bool,
    },
    /// Joins the places of these names.
    Road(String, String),
    /// Makes the file of this name the height map.
    HeightMap(String),
}

/// A part of a definition that has a place on the map.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Entry {
    /// The place of this name.
    Place(String),
    /// The road from the first of these places to the second.
    Road(String, String),
    /// `zones.start_at`.
    Start,
}

impl Edit {
    /// The text with this change.
    pub fn apply(&self, text: &str) -> Result<String, ProjectError> {
        let mut document = parse(text)?;
        match self {
            Self::Place {
                name,
                at,
                structure,
            } => {
                let entry = Entry::Place(name.clone());
                if entry.find(&mut document).is_none() {
                    push(&mut document, "places", Table::from_iter([("name", name)]))?;
                }
                let place = entry.find(&mut document).ok_or(wrong("places"))?;
                set(place, "at", spot(*at));
                (structure.iter()).for_each(|name| set(place, "structure", name.into()));
            }
            Self::Start { at, is_near } => put_start(&mut document, *at, *is_near)?,
            Self::Road(from, to) => {
                let road = Table::from_iter([("from", from), ("to", to)]);
                push(&mut document, "roads", road)?;
            }
            Self::HeightMap(name) => set(table(&mut document, "land")?, "height_map", name.into()),
        }
        Ok(document.to_string())
    }
}

impl Entry {
    /// The line of a text that has it, counted from 1.
    pub fn line_in(&self, text: &str) -> Option<u32> {
        let document = Document::parse(text).ok()?;
        let (table, key) = match self {
            Self::Start => (document.get("zones")?, "start_at"),
            Self::Place(_) => (self.entry_in(document.as_item())?.1, "at"),
            Self::Road(..) => (self.entry_in(document.as_item())?.1, "from"),
        };
        let start = table.get(key)?.span()?.start;
        Some(text.get(..start)?.matches('\n').count() as u32 + 1)
    }

    /// A resolved text without it, and without all that refers to it.
    pub fn removed_from(&self, text: &str) -> Result<String, ProjectError> {
        let mut document = parse(text)?;
        if let Some((number, _)) = self.entry_in(document.as_item()) {
            let list = document[self.list()].as_array_of_tables_mut();
            list.ok_or(wrong(self.list()))?.remove(number);
        }
        let is_it = |item: &Item| matches!(self, Self::Place(name) if is_named(item, name));
        if let Some(roads) = (document.get_mut("roads")).and_then(Item::as_array_of_tables_mut) {
            roads.retain(|road| {
                !["from", "to"]
                    .iter()
                    .any(|end| road.get(end).is_some_and(is_it))
            });
        }
        let zones = table(&mut document, "zones")?;
        if *self == Self::Start || zones.get("start_at").is_some_and(is_it) {
            zones.remove("start_at");
        }
        Ok(document.to_string())
    }

    fn list(&self) -> &'static str {
        match self {
            Self::Road(..) => "roads",
            _ => "places",
        }
    }

    fn entry_in<'a>(&self, root: &'a Item) -> Option<(usize, &'a Item)> {
        let list = root.get(self.list())?;
        let mut entries = (0..).map_while(|number: usize| Some((number, list.get(number)?)));
        entries.find(|(_, entry)| {
            let has = |key, name| entry.get(key).is_some_and(|item| is_named(item, name));
            match self {
                Self::Place(name) => has("name", name),
                Self::Road(from, to) => has("from", from) && has("to", to),
                Self::Start => false,
            }
        })
    }

    fn find<'a>(&self, document: &'a mut DocumentMut) -> Option<&'a mut dyn TableLike> {
        let (number, _) = self.entry_in(document.as_item())?;
        document[self.list()].get_mut(number)?.as_table_like_mut()
    }
}

pub(crate) fn parse(text: &str) -> Result<DocumentMut, ProjectError> {
    let fault = |_| ProjectError("the text is not TOML, so mend its mistake first".to_owned());
    text.parse().map_err(fault)
}

fn wrong(key: &str) -> ProjectError {
    ProjectError(format!("`{key}` has a mistake, so mend that first"))
}

fn is_named(item: &Item, name: &str) -> bool {
    (item.as_str()).is_some_and(|own| own.trim().nfc().eq(name.trim().nfc()))
}

fn spot(at: [f64; 2]) -> Value {
    Value::from_iter(at.map(|share| (share.clamp(0.0, 1.0) * SPOT_STEPS).round() / SPOT_STEPS))
}

/// Keeps the comments round a value that is there, and within it.
fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    match (table.get_mut(key).and_then(Item::as_value_mut), &value) {
        (Some(Value::Array(old)), Value::Array(new)) if old.len() == new.len() => {
            (new.iter().enumerate()).for_each(|(at, part)| drop(old.replace(at, part.clone())));
        }
        (Some(old), _) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (None, _) => {
            // In braces, the space before the closing one goes on to the new last value.
            let last = table
                .iter_mut()
                .last()
                .and_then(|(_, it)| it.as_value_mut());
            if let Some(last) = last.filter(|it| it.decor().suffix() == Some(&" ".into())) {
                last.decor_mut().set_suffix("");
            }
            table.insert(key, value.into());
        }
    }
}

/// `start_near` gives way, and leaves its comments.
fn put_start(document: &mut DocumentMut, at: [f64; 2], is_near: bool) -> Result<(), ProjectError> {
    let zones = table(document, "zones")?;
    let near = zones.key("start_near").cloned();
    if let Some((near, value)) = near.as_ref().zip(zones.remove("start_near")) {
        let key = Key::new("start_at").with_leaf_decor(near.leaf_decor().clone());
        zones.entry_format(&key).or_insert(value);
    }
    set(zones, "start_at", spot(at));
    if is_near && near.is_none() {
        let discard = document.entry("discard").or_insert(Array::new().into());
        (discard.as_array_mut().ok_or(wrong("discard"))?).push("zones.start_near");
    }
    Ok(())
}

/// The table at a key of the top level, which is added if the text has none.
fn table<'a>(
    document: &'a mut DocumentMut,
    key: &str,
) -> Result<&'a mut dyn TableLike, ProjectError> {
    if !document.contains_key(key) {
        document[key] = at_the_end(document, Table::new()).into();
    }
    document[key].as_table_like_mut().ok_or(wrong(key))
}

/// Adds to a list of the top level, in the form that the list has.
pub(crate) fn push(
    document: &mut DocumentMut,
    key: &str,
    entry: Table,
) -> Result<(), ProjectError> {
    if let Some(list) = document.get_mut(key).and_then(Item::as_array_mut) {
        // On lines of their own, the entries' comments lie before the next entry or the bracket.
        let (mut entry, trailing) = (Value::from(entry.into_inline_table()), list.trailing());
        if let Some((comments, _)) = trailing.as_str().and_then(|it| it.rsplit_once('\n')) {
            entry.decor_mut().set_prefix(format!("{comments}\n    "));
            list.set_trailing("\n");
        }
        list.push_formatted(entry);
        return Ok(());
    }
    let entry = at_the_end(document, entry);
    let list = document.entry(key).or_insert(ArrayOfTables::new().into());
    (list.as_array_of_tables_mut().ok_or(wrong(key))?).push(entry);
    Ok(())
}

/// Has a new table follow all the text, so that no comment is parted from the table that it is about.
fn at_the_end(document: &mut DocumentMut, mut table: Table) -> Table {
    let comments = document.trailing().as_str().unwrap_or_default().trim_end();
    let gap = if comments.is_empty() { "\n" } else { "\n\n" };
    table.decor_mut().set_prefix(format!("{comments}{gap}"));
    table.set_position(Some(isize::MAX));
    document.set_trailing("");
    table
}
