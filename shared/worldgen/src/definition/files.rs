//! The files that a definition names.

use super::error::printable;
use super::{DefinitionError, Result, Value};

/// Gives the bytes of the file with a name, or says why it cannot.
pub(super) type Files<'a> = &'a dyn Fn(&str) -> std::result::Result<Vec<u8>, String>;

/// The reader of files for a place that has none.
pub fn no_files(_: &str) -> std::result::Result<Vec<u8>, String> {
    Err("files cannot be read here; `hexfall upload` sends them".to_owned())
}

/// The text of a definition's file, which is UTF-8 unless a byte-order mark says otherwise.
pub fn decode_text(bytes: &[u8]) -> std::result::Result<String, String> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let fault = text.lines().position(|line| {
        line.contains('\0') || (is_malformed && line.contains(char::REPLACEMENT_CHARACTER))
    });
    match fault {
        Some(line) => Err(format!(
            "line {}: not UTF-8 text; save the file as UTF-8",
            line + 1
        )),
        None => Ok(text.into_owned()),
    }
}

/// Whether `value` is one line that ends in one of the `extensions`.
pub(super) fn is_name(value: &Value, extensions: &[&str]) -> bool {
    let name = value.text().ok().filter(|text| !text.contains('\n'));
    let ending = name.and_then(|name| name.rsplit_once('.'));
    ending.is_some_and(|(_, ending)| extensions.contains(&ending.to_ascii_lowercase().as_str()))
}

/// The file that `value` names, from the folder of the definition and not of the file that says so.
pub(super) fn path(value: &Value) -> Result<String> {
    let name = value.text()?.replace('\\', "/");
    let is_absolute = name.starts_with('/') || name.contains(":/");
    let beside = value.node.file.as_deref().filter(|_| !is_absolute);
    Ok(match beside.and_then(|file| file.rsplit_once('/')) {
        Some((folder, _)) => format!("{folder}/{name}"),
        None => name,
    })
}

/// Reads the file that `value` names, and has `decode` make sense of it.
pub(super) fn read<T>(
    value: &Value,
    files: Files,
    decode: impl FnOnce(Vec<u8>) -> std::result::Result<T, String>,
) -> Result<T> {
    let path = path(value)?;
    files(&path)
        .and_then(decode)
        .map_err(|cause| unusable(value, &path, &cause))
}

fn unusable(value: &Value, path: &str, cause: &str) -> DefinitionError {
    value.error(format!("cannot use \"{}\": {cause}", printable(path)))
}
