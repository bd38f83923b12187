//! How many chunks fit a slice.
//!
//! The clock stands still during a call, so each chunk's cost is estimated from what is in it. The
//! figures are rough microseconds in wasm. They decide only where a slice ends, never what it makes.

use hexfall_world::{Effort, chunk_cost};
use hexfall_worldgen::{Chunk, Terrain};

use crate::store::LiveWorld;

/// Making a chunk's terrain, and each octave of noise in it.
const PER_TERRAIN: u64 = 900;
const PER_OCTAVE: u64 = 10;
/// Writing a chunk's rows and relighting its neighbours.
const PER_CHUNK: u64 = 600;
/// Lighting one section.
const PER_SECTION: u64 = 150;
/// Placing and writing one resource, and casting its shade.
const PER_RESOURCE: u64 = 10;
const SHAPE_VOXELS_PER_MICROSECOND: u64 = 4;

/// Cutting caves and ore, and again lighting and writing them.
const RUNS_PER_MICROSECOND: u64 = 4;

/// What a slice has spent so far.
#[derive(Default)]
pub struct Budget {
    on_terrain: u64,
    spent: u64,
}

impl Budget {
    pub fn spend_on_terrain(&mut self, world: &LiveWorld, terrain: &Terrain) {
        self.on_terrain += PER_TERRAIN
            + PER_OCTAVE * octaves(world, terrain)
            + runs(terrain) / RUNS_PER_MICROSECOND;
    }

    pub fn on_terrain(&self) -> Effort {
        Effort::micros(self.on_terrain)
    }

    /// Counts all but the terrain.
    pub fn spend_on_chunk(&mut self, world: &LiveWorld, chunk: &Chunk) {
        self.spent += PER_CHUNK
            + PER_SECTION * u64::from(chunk_cost(&chunk.terrain))
            + runs(&chunk.terrain) / RUNS_PER_MICROSECOND
            + PER_RESOURCE * chunk.resources.len() as u64
            + shape_voxels(world, chunk) / SHAPE_VOXELS_PER_MICROSECOND;
    }

    pub fn fills(&self, milliseconds: u64) -> bool {
        self.on_terrain + self.spent >= milliseconds * 1000
    }
}

/// The octaves of noise in the relief of the terrain's biomes.
fn octaves(world: &LiveWorld, terrain: &Terrain) -> u64 {
    let cells = terrain.biome_distribution();
    let has_cells = |id: u16| cells.get(usize::from(id)).is_some_and(|&count| count > 0);
    let biomes = world.definition.biomes().iter();
    let layers = biomes
        .filter(|biome| has_cells(biome.id))
        .flat_map(|biome| &biome.elevation_layers);
    layers.map(|layer| u64::from(layer.noise.octaves)).sum()
}

fn runs(terrain: &Terrain) -> u64 {
    terrain.underground.len() as u64
}

fn shape_voxels(world: &LiveWorld, chunk: &Chunk) -> u64 {
    let kinds = chunk.resources.iter().map(|placed| placed.resource_def_id);
    let kinds = kinds.filter_map(|id| world.catalog.resource(id));
    kinds.map(|kind| kind.shape.len() as u64).sum()
}
