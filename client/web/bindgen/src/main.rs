//! `wasm-bindgen --target web`, at the version in the lock file and with nothing to install.

use anyhow::bail;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> anyhow::Result<()> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [wasm, folder] = &arguments[..] else {
        bail!("usage: hexfall-bindgen WASM FOLDER");
    };
    Bindgen::new()
        .input_path(wasm)
        .out_name("hexfall")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .generate(folder)
}
