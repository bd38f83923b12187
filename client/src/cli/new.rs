//! `hexfall new`: writes a commented definition to start from.

use std::path::PathBuf;

use crate::output::{create, report};

pub(super) const TEMPLATE: &str = include_str!("new.toml");

#[derive(clap::Args)]
pub struct Args {
    /// The file to write. It must not exist yet
    #[arg(default_value = "world.toml")]
    file: PathBuf,
}

pub fn run(Args { file }: Args) -> anyhow::Result<()> {
    let shown = file.display();
    create(&file, TEMPLATE.as_bytes())?;
    report(&format!(
        "Wrote {shown}. Walk in it as you edit: hexfall preview {shown}"
    ))
}
