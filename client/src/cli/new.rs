//! `hexfall new`: writes a commented definition to start from.

use std::fs::File;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};

use super::output::{cannot_write, make_folder_of, report};

pub(super) const TEMPLATE: &str = include_str!("new.toml");

#[derive(clap::Args)]
pub struct Args {
    /// The file to write. It must not exist yet
    #[arg(default_value = "world.toml")]
    file: PathBuf,
}

pub fn run(Args { file }: Args) -> anyhow::Result<()> {
    let shown = file.display();
    make_folder_of(&file)?;
    match File::create_new(&file).and_then(|mut file| file.write_all(TEMPLATE.as_bytes())) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{shown} already exists; choose another name")
        }
        written => written.with_context(|| cannot_write(&file))?,
    }
    report(&format!(
        "Wrote {shown}. Walk in it as you edit: hexfall preview {shown}"
    ))
}
