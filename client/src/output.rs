//! What commands leave behind: a file, and a line that says so. A file is whole or absent.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use tempfile::NamedTempFile;

use crate::text::printable;

/// Prints one line, which may quote a name or a path, on standard output.
pub fn report(line: &str) -> anyhow::Result<()> {
    Ok(writeln!(io::stdout(), "{}", printable(line))?)
}

/// Writes `file`, in place of any that is there. A link to it stays a link.
pub fn save(file: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    make_folder_of(file)?;
    let target = file.canonicalize().unwrap_or_else(|_| file.to_owned());
    let write = || -> io::Result<()> {
        match target.metadata() {
            // A pipe or a device cannot be replaced.
            Ok(old) if !old.is_file() => fs::write(&target, bytes),
            old => {
                let draft = draft_of(&target, bytes)?;
                if let Ok(old) = old {
                    draft.as_file().set_permissions(old.permissions())?;
                }
                Ok(draft.persist(&target).map(drop)?)
            }
        }
    };
    write().with_context(|| cannot_write(file))
}

/// Writes `file`, which must not exist yet.
pub fn create(file: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    make_folder_of(file)?;
    match draft_of(file, bytes).and_then(|draft| Ok(draft.persist_noclobber(file)?)) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            anyhow::bail!("{} already exists; choose another name", file.display())
        }
        created => created.map(drop).with_context(|| cannot_write(file)),
    }
}

/// A hidden file beside `file`, with `bytes` safely on the disk. It goes when it is dropped.
fn draft_of(file: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let folder = file.parent().unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    draft.write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}

pub fn make_folder_of(file: &Path) -> anyhow::Result<()> {
    let made = file.parent().map_or(Ok(()), fs::create_dir_all);
    made.context("cannot make its folder")
        .with_context(|| cannot_write(file))
}

pub fn cannot_write(file: &Path) -> String {
    format!("cannot write {}", file.display())
}
