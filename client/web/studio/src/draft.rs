//! A project as the page has it, and what the page does with one by itself.

use std::collections::BTreeMap;
use std::io::Cursor;

use hexfall_hex::WorldSize;
use hexfall_project::{Edit, Entry, Files, Project};
use hexfall_worldgen::Definition;
use hexfall_worldgen::definition::{self, PRESET_NAMES, preset_source};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, read, write};

/// A [`Project`] whose seed and size may be half typed.
#[derive(Serialize, Deserialize)]
struct Draft {
    text: String,
    files: BTreeMap<String, ByteBuf>,
    seed: String,
    width: u32,
    height: u32,
}

pub fn project(draft: JsValue) -> Result<Project> {
    let draft: Draft = read(draft)?;
    Ok(Project {
        seed: Project::read_seed(&draft.seed)?,
        size: WorldSize::new(draft.width, draft.height)?,
        text: draft.text,
        files: files_of(draft.files),
    })
}

fn files_of(files: BTreeMap<String, ByteBuf>) -> Files {
    Files(
        (files
            .into_iter()
            .map(|(path, bytes)| (path, bytes.into_vec())))
        .collect(),
    )
}

/// Pairs of a preset's name and a text to start from.
#[wasm_bindgen]
pub fn presets() -> Result<JsValue> {
    let pairs = PRESET_NAMES
        .iter()
        .map(|name| Ok((name, preset_source(name)?)));
    write(&pairs.collect::<Result<Vec<_>>>()?)
}

/// The JSON Schema of a definition.
#[wasm_bindgen]
pub fn schema() -> Result<JsValue> {
    Ok(Definition::schema()?.serialize(&Serializer::json_compatible())?)
}

/// A text with an [`Edit`].
#[wasm_bindgen]
pub fn edited(text: &str, edit: JsValue) -> Result<String> {
    Ok(read::<Edit>(edit)?.apply(text)?)
}

/// The line of a text that has an [`Entry`].
#[wasm_bindgen(js_name = lineOf)]
pub fn line_of(text: &str, entry: JsValue) -> Result<Option<u32>> {
    Ok(read::<Entry>(entry)?.line_in(text))
}

/// The text of a definition's file.
#[wasm_bindgen(js_name = textOf)]
pub fn text_of(bytes: &[u8]) -> Result<String> {
    definition::decode_text(bytes).map_err(|cause| JsError::new(&cause))
}

/// Whether a text or one of the `files` names each of `paths`.
#[wasm_bindgen(js_name = areNamed)]
pub fn are_named(text: &str, files: JsValue, paths: Vec<String>) -> Result<JsValue> {
    let names = files_of(read(files)?).names(text);
    write(&Vec::from_iter(paths.iter().map(|path| names(path))))
}

/// What a file is stored under.
#[wasm_bindgen(js_name = fileHash)]
pub fn file_hash(bytes: &[u8]) -> String {
    definition::file_hash(bytes)
}

/// The zip of a draft, and of a walk's logged commands as JSON.
#[wasm_bindgen]
pub fn zip(draft: JsValue, walk: &str) -> Result<Vec<u8>> {
    Ok(project(draft)?.to_zip(serde_json::from_str(walk)?)?)
}

/// The pair that [`zip`] was given.
#[wasm_bindgen]
pub fn unzip(bytes: &[u8]) -> Result<JsValue> {
    let (project, walk) = Project::from_zip(Cursor::new(bytes))?;
    let files = project.files.0.into_iter();
    let draft = Draft {
        text: project.text,
        files: files.map(|(path, bytes)| (path, bytes.into())).collect(),
        seed: project.seed.to_string(),
        width: project.size.width(),
        height: project.size.height(),
    };
    write(&(draft, serde_json::to_string(&walk)?))
}

/// As [`hexfall_map::lay_out_names`].
#[wasm_bindgen(js_name = layOutNames)]
pub fn lay_out_names(names: JsValue, width: f32, height: f32, gap: f32) -> Result<JsValue> {
    let names: Vec<_> = read(names)?;
    write(&hexfall_map::lay_out_names(&names, [width, height], gap))
}
