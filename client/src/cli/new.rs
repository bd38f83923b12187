//! `hexfall new`: writes a commented definition to start from.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, bail};

const TEMPLATE: &str = include_str!("new.toml");

#[derive(clap::Args)]
pub struct Args {
    /// The file to write. It must not exist yet
    #[arg(default_value = "world.toml")]
    file: PathBuf,
}

pub fn run(Args { file }: Args) -> anyhow::Result<()> {
    let shown = file.display();
    if let Some(folder) = file.parent() {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder of {shown}"))?;
    }
    match File::create_new(&file).and_then(|mut file| file.write_all(TEMPLATE.as_bytes())) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{shown} already exists; choose another name")
        }
        written => written.with_context(|| format!("cannot write {shown}"))?,
    }
    writeln!(
        io::stdout(),
        "Wrote {shown}. Walk in it as you edit: hexfall preview {shown}"
    )?;
    Ok(())
}
