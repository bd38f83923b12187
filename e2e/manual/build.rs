//! Copies the Rust block of `docs/crates.md` to a file that the crate includes.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

const PAGE: &str = "../../docs/crates.md";

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={PAGE}");
    let page = fs::read_to_string(PAGE)?;
    let blocks = page.split("```").skip(1).step_by(2);
    let programs = Vec::from_iter(blocks.filter_map(|block| block.strip_prefix("rust")));
    let [module] = programs[..] else {
        return Err(format!("{PAGE} has {} Rust blocks, not 1", programs.len()).into());
    };
    fs::write(Path::new(&env::var("OUT_DIR")?).join("module.rs"), module)?;
    Ok(())
}
