//! The browser's measures, which `client/web/tests/bench.ts` takes and prints.
//!
//! A download runs until the first frame is drawn, and then until the land, the horizon and the art
//! are all there. The main thread's time is over 20 s of walking, and is more than its script time.
//! An edit is timed for 40 digs and torches, from the socket's message to the mesh's place in the
//! scene.
//!
//! For meshing, the worker decodes, meshes and packs all the chunks round five places, with the
//! page at rest. While the page and the host stream, the figure is its time on the clock over the
//! long walk, on shared cores. Draw calls and triangles are counted at four headings in each of 50
//! places. The shadow map is drawn in at most 40 frames a second.
//!
//! The walk of 200 chunks is five laps of 50 by teleport, measured after the first and the last.
//! The heap has the typed arrays and the page's wasm, but not the worker's.
//!
//! With textures, every block has a tile of 32 x 32 noise, with holes in those that let light in.
//! The models are fifty of Homestead's wolves, which walk in front of the player in the rain for 15
//! s.
//!
//! A crossing is timed ten times, to and fro between two databases of one host, from the page's
//! `travel` to its first frame in the other world. The studio is timed from a key to the new map,
//! as the median of five.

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
