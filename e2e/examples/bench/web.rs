//! The browser's measures, which `client/web/tests/bench.ts` takes and prints.

use anyhow::{Result, ensure};
use hexfall_e2e::programs;

pub fn run() -> Result<()> {
    let is_built = programs::script("build").arg("web").status()?.success();
    ensure!(is_built, "the browser game did not build");
    let mut npm = programs::in_checkout("npm");
    npm.args(["run", "--silent", "--prefix", "client/web", "bench"]);
    ensure!(npm.status()?.success(), "the browser's benchmark failed");
    Ok(())
}
