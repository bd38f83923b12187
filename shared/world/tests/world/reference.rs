//! Blocks, water and light worked out the slow, plain way, from the manual alone.
//!
//! Nothing here calls the engine, the shape painter or the row decoders.

// The end-to-end tests include this file by its path, which would hide these from them.
#[path = "reference/decoding.rs"]
mod decoding;
#[path = "reference/water.rs"]
mod water;

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use hexfall_hex::{CellIndex, ChunkCoordinates, VoxelCoordinates};
use hexfall_world::{AIR, BlockId, CatalogRows, Resource, WorldStore};
use hexfall_worldgen::Filling;

use decoding::{decode_light, marks};

/// The block that stands for a chunk that is not stored, and for what lies beyond the sides.
const ABSENT: BlockId = BlockId::MAX;
const OPAQUE: u8 = 2;
const SKY: u8 = 0xF0;
/// How deep the fixtures' strata glow.
const GLOWING_STRATA: i32 = 2;

/// Every voxel of a world between two heights, with one more all round.
pub struct Reference {
    heights: Range<i32>,
    cols: usize,
    rows: usize,
    blocks: Vec<BlockId>,
    light: Vec<u8>,
    /// As the rows of edits should mark them.
    flows: BTreeMap<VoxelCoordinates, u16>,
}

impl Reference {
    /// Works out the whole of the world in `store`. Its stored light is not looked at.
    pub fn new(catalog: &CatalogRows, store: &dyn WorldStore) -> Self {
        let chunks = stored_chunks(store);
        let edits = edits(store);
        let resources = chunks.iter().flat_map(|&chunk| store.resources(chunk));
        let shapes = shapes(catalog, resources);

        let mut tall: Vec<i32> = edits.keys().chain(shapes.keys()).map(|at| at.y).collect();
        for terrain in chunks.iter().filter_map(|&chunk| store.terrain(chunk)) {
            let levels = terrain.elevation.iter().chain(&terrain.water_level);
            tall.extend(levels.flat_map(|&y| [i32::from(y), i32::from(y) - GLOWING_STRATA]));
            tall.extend(
                terrain
                    .underground
                    .iter()
                    .map(|(_, run)| i32::from(run.bottom)),
            );
        }
        let (lowest, highest) = (tall.iter().min(), tall.iter().max());
        let heights = *lowest.unwrap_or(&0)..highest.unwrap_or(&0) + 16;
        let (cols, rows) = (
            store.size().cols() as usize + 2,
            store.size().rows() as usize + 2,
        );
        let volume = cols * rows * (heights.len() + 2);
        let (blocks, light) = (vec![ABSENT; volume], vec![0; volume]);
        let mut world = Self {
            heights,
            cols,
            rows,
            blocks,
            light,
            flows: BTreeMap::new(),
        };

        for &chunk in &chunks {
            world.lay_terrain(catalog, store, chunk);
        }
        let terrain = world.blocks.clone();
        let water = catalog
            .blocks
            .iter()
            .find(|block| block.name == "water")
            .unwrap()
            .id;
        for (&at, &((is_structure, ..), block)) in &shapes {
            let chunk = ChunkCoordinates::from_hex(at.to_hex(), store.dimension());
            if chunks.contains(&chunk)
                && (is_structure || [AIR, water].contains(&terrain[world.index(at)]))
            {
                let index = world.index(at);
                world.blocks[index] = block;
            }
        }
        for (&at, &block) in &edits {
            let index = world.index(at);
            world.blocks[index] = block;
        }
        if catalog
            .rules
            .properties
            .iter()
            .any(|rule| rule.key == "hexfall:flowing_water")
        {
            world.pour(catalog, water, &terrain, &edits);
        }
        world.flood(catalog);
        world
    }

    /// The heights that hold anything but dark rock and open sky.
    pub fn heights(&self) -> Range<i32> {
        self.heights.clone()
    }

    /// How many voxels water has flowed to.
    pub fn flooded(&self) -> usize {
        self.flows.len()
    }

    /// The block and the light byte of a voxel at one of [`Self::heights`].
    pub fn voxel(&self, at: VoxelCoordinates) -> (BlockId, u8) {
        (self.blocks[self.index(at)], self.light[self.index(at)])
    }

    /// Asserts that `store` holds exactly this water and light, and no row that it could do without.
    pub fn assert_rows_of(&self, store: &dyn WorldStore, when: &str) {
        let stored = marks(store, 64..128);
        let differs = |at: &&VoxelCoordinates| stored.get(at) != self.flows.get(at);
        if let Some(at) = stored.keys().chain(self.flows.keys()).find(differs) {
            panic!(
                "{when}: the water at {at} is {:?}, not {:?}",
                stored.get(at),
                self.flows.get(at)
            );
        }
        for chunk in stored_chunks(store) {
            let terrain = store.terrain(chunk).unwrap();
            let surface = terrain.elevation.iter().chain(&terrain.water_level).max();
            let sky_section = (i32::from(*surface.unwrap()) + 31).div_euclid(32);
            let rows = store.light(chunk).into_iter();
            let mut rows: BTreeMap<_, _> = rows.map(|row| (row.section.y, row.data)).collect();
            for section in self.heights.start.div_euclid(32)..=self.heights.end.div_euclid(32) {
                let plain = vec![if section >= sky_section { SKY } else { 0 }; 32768];
                let stored = rows.remove(&section).map(|data| decode_light(&data));
                assert!(stored.as_ref() != Some(&plain), "{when}: a needless row");
                self.assert_section(chunk, section, &stored.unwrap_or(plain), when);
            }
            assert!(rows.is_empty(), "{when}: stray rows in chunk {chunk}");
        }
    }

    fn assert_section(&self, chunk: ChunkCoordinates, section: i32, stored: &[u8], when: &str) {
        for (line, stored) in stored.chunks(32).enumerate() {
            let (y, row) = (
                section * 32 + line as i32 / 32,
                chunk.z * 32 + line as i32 % 32,
            );
            let expected = match y {
                _ if y < self.heights.start => &[0; 32],
                _ if y >= self.heights.end => &[SKY; 32],
                _ => &self.light[self.offset_index(chunk.x * 32, y, row)..][..32],
            };
            assert_eq!(stored, expected, "{when}: chunk {chunk}, y {y}, row {row}");
        }
    }

    fn index(&self, at: VoxelCoordinates) -> usize {
        self.offset_index(at.x + at.z.div_euclid(2), at.y, at.z)
    }

    fn offset_index(&self, col: i32, y: i32, row: i32) -> usize {
        let layer = (y - self.heights.start + 1) as usize;
        (layer * self.rows + (row + 1) as usize) * self.cols + (col + 1) as usize
    }

    fn lay_terrain(&mut self, catalog: &CatalogRows, store: &dyn WorldStore, at: ChunkCoordinates) {
        let terrain = store.terrain(at).unwrap();
        let water = catalog.blocks.iter().find(|block| block.name == "water");
        for (y, row) in self
            .heights()
            .flat_map(|y| (0..32).map(move |row| (y, row)))
        {
            let start = self.offset_index(at.x * 32, y, at.z * 32 + row);
            self.blocks[start..start + 32].fill(AIR);
        }
        for cell in 0..1024 {
            let (elevation, water_level) = (terrain.elevation[cell], terrain.water_level[cell]);
            let mut biomes = catalog.biomes.iter();
            let biome = biomes
                .find(|biome| biome.id == terrain.biome_id[cell])
                .unwrap();
            let mut strata = biome.strata.iter().flat_map(|stratum| {
                let suits = if water_level > elevation {
                    stratum.wet
                } else {
                    stratum.dry
                };
                let in_range = (stratum.min_elevation..=stratum.max_elevation).contains(&elevation);
                let depth = if suits && in_range { stratum.depth } else { 0 };
                std::iter::repeat_n(stratum.block, depth.into())
            });
            let (col, row) = (at.x * 32 + cell as i32 % 32, at.z * 32 + cell as i32 / 32);
            for y in (self.heights.start..elevation.max(water_level).into()).rev() {
                let index = self.offset_index(col, y, row);
                self.blocks[index] = match y < elevation.into() {
                    true => strata.next().unwrap_or(biome.base_block),
                    false => water.unwrap().id,
                };
            }
            for run in terrain.underground.runs(CellIndex::new(cell).unwrap()) {
                for y in run.heights() {
                    let index = self.offset_index(col, y, row);
                    self.blocks[index] = match run.filling {
                        Filling::Air { .. } => AIR,
                        Filling::Water => water.unwrap().id,
                        Filling::Rock(block) => block,
                    };
                }
            }
        }
    }

    fn flood(&mut self, catalog: &CatalogRows) {
        let mut by_id = vec![(OPAQUE, 0); 1 << 16];
        for block in &catalog.blocks {
            by_id[usize::from(block.id)] = (block.opacity, block.light);
        }
        let optics = self.blocks.iter().map(|&block| by_id[usize::from(block)]);
        let opacity = Vec::from_iter(optics.clone().map(|optics| optics.0));
        let mut lamps = Vec::from_iter(optics.map(|optics| optics.1));
        let emitters = (0..lamps.len()).filter(|&index| lamps[index] > 0).collect();
        self.spread(&mut lamps, &opacity, emitters);

        // Full sunlight falls from the padding above, until it meets a voxel that is not clear.
        let layer = self.cols * self.rows;
        let mut sun = vec![15; opacity.len()];
        for (below, opacity) in opacity.chunks(layer).enumerate().rev().skip(1) {
            let (below, above) = sun[below * layer..].split_at_mut(layer);
            for ((below, above), &opacity) in below.iter_mut().zip(above).zip(opacity) {
                *below = if opacity == 0 { *above } else { 0 };
            }
        }
        // It spreads from there into whatever is left in the shade.
        let shaded = (0..sun.len()).filter(|&index| sun[index] == 0 && opacity[index] != OPAQUE);
        let sunlit = shaded.flat_map(|index| self.neighbours(index));
        let sunlit = sunlit.filter(|&index| sun[index] > 0).collect();
        self.spread(&mut sun, &opacity, sunlit);

        self.light = sun
            .iter()
            .zip(lamps)
            .map(|(sun, lamp)| sun << 4 | lamp)
            .collect();
    }

    fn spread(&self, levels: &mut [u8], opacity: &[u8], mut queue: VecDeque<usize>) {
        while let Some(from) = queue.pop_front() {
            for to in self.neighbours(from) {
                let passed = levels[from].saturating_sub(opacity[to] + 1);
                if opacity[to] != OPAQUE && passed > levels[to] {
                    levels[to] = passed;
                    queue.push_back(to);
                }
            }
        }
    }

    fn neighbours(&self, index: usize) -> [usize; 8] {
        let (row, layer) = (self.cols, self.cols * self.rows);
        // Odd rows lean east. The padding shifts every row by one, and a layer's rows are even.
        let leaning = if (index / row).is_multiple_of(2) {
            index + 1
        } else {
            index - 1
        };
        [
            index - 1,
            index + 1,
            index - row,
            index + row,
            leaning - row,
            leaning + row,
            index - layer,
            index + layer,
        ]
    }
}

fn stored_chunks(store: &dyn WorldStore) -> Vec<ChunkCoordinates> {
    let chunks = store.size().chunks(store.dimension());
    chunks
        .filter(|&chunk| store.terrain(chunk).is_some())
        .collect()
}

/// What decides between shapes: being a structure, then opacity, then a low id.
type Rank = (bool, u8, i128);

fn shapes(
    catalog: &CatalogRows,
    resources: impl Iterator<Item = Resource>,
) -> BTreeMap<VoxelCoordinates, (Rank, BlockId)> {
    let mut voxels = BTreeMap::new();
    for resource in resources.filter(|resource| resource.standing) {
        let mut kinds = catalog.resources.iter();
        let kind = kinds
            .find(|kind| kind.id == resource.resource_def_id)
            .unwrap();
        for voxel in &kind.shape {
            let (mut x, mut z) = (i32::from(voxel.x), i32::from(voxel.z));
            for _ in 0..resource.facing {
                (x, z) = (x + z, -x);
            }
            let origin = resource.origin;
            let at =
                VoxelCoordinates::new(origin.x + x, origin.y + i32::from(voxel.y), origin.z + z);
            let block = catalog
                .blocks
                .iter()
                .find(|block| block.id == voxel.block)
                .unwrap();
            let is_structure = kind.resource_type == "structure";
            let rival = (
                (is_structure, block.opacity, -i128::from(resource.id)),
                block.id,
            );
            let winner = voxels.entry(at).or_insert(rival);
            *winner = rival.max(*winner);
        }
    }
    voxels
}

/// Every stored edit.
pub fn edits(store: &dyn WorldStore) -> BTreeMap<VoxelCoordinates, BlockId> {
    marks(store, 0..64)
}
