//! A project's files, and which of them a definition means by a path.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use hexfall_worldgen::definition::decode_text;
use percent_encoding::percent_decode_str;
use toml_edit::visit::Visit;
use toml_edit::{DocumentMut, Formatted};
use unicode_normalization::UnicodeNormalization;

/// Bytes by their path from the definition's folder, with `/`, composed accents and no steps that cancel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Files(pub BTreeMap<String, Vec<u8>>);

/// One spelling for all the ways to write a path: composed accents, `/`, and no steps that cancel.
pub(crate) fn normal_path(path: &str) -> String {
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']) {
        match (step, steps.last()) {
            ("" | ".", _) => {}
            ("..", Some(&last)) if last != ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/").nfc().collect()
}

pub(crate) fn own_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Whether a file's name has this extension, in any letter case.
pub fn has_extension(file: &(impl AsRef<Path> + ?Sized), extension: &str) -> bool {
    Path::extension(file.as_ref()).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

impl Files {
    /// Which file a definition means by `path`. A browser does not tell a dropped file's folder, so
    /// one that has no folder stands for its name in any.
    pub fn find(&self, path: &str) -> Option<(&String, &Vec<u8>)> {
        let path = normal_path(path);
        (self.0.get_key_value(&path)).or_else(|| self.0.get_key_value(own_name(&path)))
    }

    /// The file at `path`.
    pub fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let (_, bytes) = self.find(path).ok_or("the project has no such file")?;
        Ok(bytes.clone())
    }

    /// Tells whether a value in `text`, or in one of these definitions and models, is the name of the
    /// file at a path. A comment names nothing.
    pub fn names(&self, text: &str) -> impl Fn(&str) -> bool + use<> {
        let mut values = Values::default();
        values.add_toml(text);
        for (other, bytes) in &self.0 {
            if has_extension(other, "toml") {
                values.add_toml(&decode_text(bytes).unwrap_or_default());
            } else if has_extension(other, "gltf") {
                values.add_gltf(&decode_text(bytes).unwrap_or_default());
            }
        }
        let name = |path: &str| own_name(&normal_path(path)).to_owned();
        let names = BTreeSet::from_iter(values.0.iter().map(|value| name(value)));
        move |path| names.contains(&name(path))
    }
}

/// Texts that may be paths.
#[derive(Default)]
struct Values(Vec<String>);

impl Values {
    /// A text that is half typed still names what its sound lines do.
    fn add_toml(&mut self, text: &str) {
        match text.parse::<DocumentMut>() {
            Ok(document) => self.visit_document(&document),
            Err(_) => (text.lines().filter_map(|line| line.parse().ok()))
                .for_each(|line| self.visit_document(&line)),
        }
    }

    fn add_gltf(&mut self, text: &str) {
        let model: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
        let parts = ["images", "buffers"].map(|list| model[list].as_array());
        let uris = (parts.into_iter().flatten().flatten()).filter_map(|part| part["uri"].as_str());
        (self.0).extend(uris.map(|uri| percent_decode_str(uri).decode_utf8_lossy().into_owned()));
    }
}

impl Visit<'_> for Values {
    fn visit_string(&mut self, text: &Formatted<String>) {
        self.0.push(text.value().clone());
    }
}
