//! What commands leave behind: a file, and a line that says so.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

use crate::text::printable;

/// Prints one line, which may quote a name or a path, on standard output.
pub fn report(line: &str) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", printable(line))?)
}

pub fn has_extension(file: &Path, extension: &str) -> bool {
    file.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Writes `file`, in place of any that is there.
pub fn save(file: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    make_folder_of(file)?;
    fs::write(file, bytes).with_context(|| cannot_write(file))
}

pub fn make_folder_of(file: &Path) -> anyhow::Result<()> {
    let made = file.parent().map_or(Ok(()), fs::create_dir_all);
    made.context("cannot make its folder")
        .with_context(|| cannot_write(file))
}

pub fn cannot_write(file: &Path) -> String {
    format!("cannot write {}", file.display())
}
