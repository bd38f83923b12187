//! The JSON Schema of a definition, found by listening to the reader.
//!
//! Whatever reads a value tells the value's [`Form`] what it would allow. So reading a sample that
//! has every key, in each way that it can be written, gives the schema.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::rc::Rc;

use serde::Serialize;
use toml::{Table, Value as Toml};

use super::files::no_files;
use super::value::Number;
use super::{Definition, PRESET_NAMES, Parts, Result, Value, document, extends};

const SAMPLE: &str = include_str!("schema/sample.toml");
/// On each line, the dotted paths of some keys, a tab, and their description. A test copies these from the manual.
const DESCRIPTIONS: &str = include_str!("schema/descriptions.tsv");

/// A type of JSON Schema.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Object,
    Array,
    String,
    Number,
    Integer,
    Boolean,
}

/// What one place in the document may hold. The default hears nothing, and costs nothing.
#[derive(Clone, Default)]
pub(super) struct Form(Option<Rc<RefCell<Heard>>>);

#[derive(Default)]
struct Heard {
    kinds: BTreeSet<Kind>,
    range: Option<[f64; 2]>,
    words: Vec<String>,
    examples: Vec<String>,
    /// More than one means that the default depends on other keys.
    defaults: Vec<Toml>,
    keys: Vec<(String, Form)>,
    items: Form,
    /// That of the values under keys which are the user's own.
    others: Form,
}

impl Definition {
    /// A JSON Schema of the text, for editors. It has each key's description, type, range and default.
    pub fn schema() -> Result<impl Serialize> {
        let form = Form::listening();
        // The resolved text refers to things by id, where people use names.
        for text in [SAMPLE.to_owned(), Self::from_toml(SAMPLE)?.to_toml()] {
            let tree = extends::resolve(document::parse(&text)?, &no_files, None)?;
            let root = Value {
                form: form.clone(),
                ..Value::root(&tree)
            };
            root.table(|table| Parts::read(table, &no_files))?;
        }
        let presets = Vec::from_iter(PRESET_NAMES.iter().map(|&name| name.to_owned()));
        form.key("extends").allow(Kind::String);
        form.key("extends").hear(|heard| heard.examples = presets);
        form.key("discard").items().allow(Kind::String);

        let mut schema = form.to_schema("");
        schema.insert(
            "$schema".into(),
            "http://json-schema.org/draft-07/schema#".into(),
        );
        schema.insert("title".into(), "A Hexfall world".into());
        Ok(schema)
    }
}

impl Form {
    pub fn allow(&self, kind: Kind) {
        self.hear(|heard| heard.kinds.insert(kind));
    }

    pub fn allow_numbers<T: Number>(&self, allowed: &RangeInclusive<T>) {
        self.allow(T::FORM);
        self.hear(|heard| {
            let [least, most]: [f64; 2] = [*allowed.start(), *allowed.end()].map(Into::into);
            let range = heard.range.get_or_insert([least, most]);
            *range = [range[0].min(least), range[1].max(most)];
        });
    }

    pub fn allow_intervals<T: Number>(&self, allowed: &RangeInclusive<T>) {
        self.allow_numbers(allowed);
        self.items().allow_numbers(allowed);
    }

    pub fn allow_words<T>(&self, options: &[(&str, T)]) {
        self.allow(Kind::String);
        self.hear(|heard| heard.words = options.iter().map(|option| option.0.into()).collect());
    }

    pub fn allow_any_table(&self) {
        self.others();
    }

    pub fn default_to(&self, default: impl FnOnce() -> Toml) {
        self.hear(|heard| {
            heard.defaults.push(default());
            heard.defaults.dedup();
        });
    }

    pub fn key(&self, key: &str) -> Self {
        let find = |heard: &mut Heard| {
            let place = heard.keys.iter().position(|known| known.0 == key);
            let place = place.unwrap_or_else(|| {
                heard.keys.push((key.to_owned(), Self::listening()));
                heard.keys.len() - 1
            });
            heard.keys[place].1.clone()
        };
        self.hear(find).unwrap_or_default()
    }

    pub fn items(&self) -> Self {
        self.allow(Kind::Array);
        self.hear(|heard| heard.items.woken()).unwrap_or_default()
    }

    pub fn others(&self) -> Self {
        self.allow(Kind::Object);
        self.hear(|heard| heard.others.woken()).unwrap_or_default()
    }

    fn listening() -> Self {
        Self(Some(Rc::default()))
    }

    fn woken(&mut self) -> Self {
        self.0.get_or_insert_default();
        self.clone()
    }

    fn hear<T>(&self, note: impl FnOnce(&mut Heard) -> T) -> Option<T> {
        self.0.as_ref().map(|heard| note(&mut heard.borrow_mut()))
    }

    fn to_schema(&self, path: &str) -> Table {
        self.hear(|heard| heard.to_schema(path)).unwrap_or_default()
    }
}

impl Heard {
    fn to_schema(&self, path: &str) -> Table {
        let has_fractions = self.kinds.contains(&Kind::Number);
        let kinds = self
            .kinds
            .iter()
            .filter(|&&kind| !(has_fractions && kind == Kind::Integer));
        let mut forms = Vec::from_iter(kinds.map(|&kind| self.schema_of(kind, path)));
        let mut schema = match forms.len() {
            0 | 1 => forms.pop().unwrap_or_default(),
            _ => Table::from_iter([("anyOf".into(), forms.into())]),
        };
        if let [default] = &self.defaults[..] {
            schema.insert("default".into(), default.clone());
        }
        schema
    }

    fn schema_of(&self, kind: Kind, path: &str) -> Table {
        let range = || self.range.into_iter().flatten().map(f64::to_toml);
        let range = || Vec::from_iter(["minimum", "maximum"].into_iter().zip(range()));
        let (name, details) = match kind {
            Kind::Boolean => ("boolean", Vec::new()),
            Kind::Integer => ("integer", range()),
            Kind::Number => ("number", range()),
            Kind::String => {
                let lists = [("enum", &self.words), ("examples", &self.examples)].into_iter();
                let lists = lists.filter(|(_, words)| !words.is_empty());
                (
                    "string",
                    lists
                        .map(|(key, words)| (key, words.clone().into()))
                        .collect(),
                )
            }
            Kind::Array => ("array", vec![("items", self.items.to_schema(path).into())]),
            Kind::Object if self.others.0.is_some() => (
                "object",
                vec![("additionalProperties", self.others.to_schema(path).into())],
            ),
            Kind::Object => {
                let keys = self.keys.iter().map(|(key, form)| {
                    let path = format!("{path}.{key}");
                    let mut schema = form.to_schema(&path);
                    schema.extend(
                        description(&path[1..]).map(|text| ("description".into(), text.into())),
                    );
                    (key.clone(), schema.into())
                });
                (
                    "object",
                    vec![
                        ("properties", Table::from_iter(keys).into()),
                        ("additionalProperties", false.into()),
                    ],
                )
            }
        };
        let entries = details.into_iter().chain([("type", name.into())]);
        entries
            .map(|(key, value)| (key.to_owned(), value))
            .collect()
    }
}

fn description(path: &str) -> Option<&'static str> {
    let mut lines = DESCRIPTIONS
        .lines()
        .filter_map(|line| line.split_once('\t'));
    let line = lines.find(|(paths, _)| paths.split(' ').any(|known| known == path));
    line.map(|(_, text)| text)
}
