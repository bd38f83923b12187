//! `hexfall schema`: the JSON Schema of a definition.

use std::io::{self, Write};
use std::path::PathBuf;

use hexfall_worldgen::Definition;

use crate::output::{report, save};

#[derive(clap::Args)]
#[command(
    after_help = "Editors with Taplo or Tombi use it when a definition's first line is\n#:schema ./hexfall.schema.json"
)]
pub struct Args {
    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(Args { output }: Args) -> anyhow::Result<()> {
    let text = serde_json::to_string_pretty(&Definition::schema()?)? + "\n";
    let Some(file) = output else {
        return Ok(io::stdout().write_all(text.as_bytes())?);
    };
    save(&file, text.as_bytes())?;
    report(&format!("Wrote {}", file.display()))
}
