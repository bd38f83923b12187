//! The whole input of generation.

use std::sync::Arc;

use hexfall_hex::{OffsetCoordinates, WorldSize};

use crate::definition::limits::MAX_ELEVATION;
use crate::definition::{Biome, Definition};
use crate::lattice::{Lattice, Node};
use crate::math::lerp;
use crate::noise::Octave;
use crate::seed::Key;
use crate::warp::Warp;

/// The scales, in plan steps, of the two octaves that stand in for all that are too fine for it.
const GRAIN_SCALES: [f32; 2] = [1.0, 0.45];
/// The size of a patch of thicker or thinner vegetation, in cells.
const VEGETATION_SCALE: f32 = 11.0;
/// The size of a bay in a chamber's wall, in cells.
const CHAMBER_WALL_SCALE: f32 = 5.0;

/// Nothing grows with a world of up to so many chunks a side.
const SMALL_WORLD_SIDE: f32 = 32.0;

/// A definition, a seed and a size, with the noise that every chunk shares. Equal recipes give
/// equal worlds.
#[derive(Debug)]
pub struct Recipe {
    definition: Arc<Definition>,
    seed: u64,
    size: WorldSize,
    pub(crate) lattice: Lattice,
    pub(crate) warp: Warp,
    pub(crate) grain: [Octave; 2],
    pub(crate) vegetation: Octave,
    pub(crate) passages: Key,
    pub(crate) chamber_walls: Octave,
}

impl Recipe {
    /// Builds the noise for one world. It is quick: the work is in the [`Plan`](crate::Plan).
    pub fn new(definition: Arc<Definition>, seed: u64, size: WorldSize) -> Self {
        let lattice = Lattice::new(size);
        let grain = [0, 1].map(|index| {
            let key = Key::new(seed, "grain").with(index as u64);
            Octave::new(key, GRAIN_SCALES[index] * lattice.spacing())
        });
        let vegetation = Octave::new(Key::new(seed, "vegetation"), VEGETATION_SCALE);
        Self {
            definition,
            seed,
            size,
            lattice,
            warp: Warp::new(seed, lattice),
            grain,
            vegetation,
            passages: Key::new(seed, "passages"),
            chamber_walls: Octave::new(Key::new(seed, "chamber walls"), CHAMBER_WALL_SCALE),
        }
    }

    /// Everything about the world except its seed and size.
    pub fn definition(&self) -> &Arc<Definition> {
        &self.definition
    }

    /// The world's seed.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The world's size.
    pub fn size(&self) -> WorldSize {
        self.size
    }

    /// Cells from one node of the plan to the next: 4, or 8 in worlds of more than 2,304 chunks.
    pub fn plan_step(&self) -> u32 {
        self.lattice.step
    }

    /// How many times as large as in a small world the climates, uplands and rivers are.
    pub(crate) fn enlargement(&self) -> f32 {
        let sides = (self.size.chunk_count() as f32).sqrt() / SMALL_WORLD_SIDE;
        lerp(1.0, sides.max(1.0), self.definition.land().growth as f32)
    }

    /// Whether water may leave the world at this node.
    pub(crate) fn is_open_edge(&self, node: Node) -> bool {
        self.definition.land().open_edges && self.lattice.is_on_edge(node)
    }

    /// Whether water that flows onto this cell has left the world.
    pub(crate) fn is_past_open_edge(&self, cell: OffsetCoordinates) -> bool {
        self.definition.land().open_edges && !self.size.contains_hex(cell.to_hex())
    }

    pub(crate) fn key(&self, purpose: &str) -> Key {
        Key::new(self.seed, purpose)
    }

    pub(crate) fn biome(&self, index: BiomeIndex) -> &Biome {
        let biomes = self.definition.biomes();
        biomes.get(usize::from(index.0)).unwrap_or(&biomes[0])
    }

    pub(crate) fn biomes(&self) -> impl Iterator<Item = (BiomeIndex, &Biome)> {
        (0..=u8::MAX).map(BiomeIndex).zip(self.definition.biomes())
    }

    /// The greatest height above the sea. The plan measures all heights from the sea.
    pub(crate) fn ceiling(&self) -> f32 {
        f32::from(MAX_ELEVATION - self.definition.land().sea_level)
    }
}

/// A biome's place in the definition's list, which need not be its id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BiomeIndex(pub u8);
