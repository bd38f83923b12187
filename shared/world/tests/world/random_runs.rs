//! Seeded runs of digging, building, lamps, harvests and arrivals, held to the reference flood.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;

use hexfall_hex::{CellIndex, ChunkCoordinates, VoxelCoordinates, WorldSize};
use hexfall_world::{
    AIR, BlockEdit, BlockId, Changes, Decoded, MemoryWorld, NewChunk, Resource, SectionCoordinates,
    SectionRow, VoxelBox, World, WorldStore, check_light, check_water,
};
use hexfall_worldgen::{Cell, Filling, Terrain};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::fixtures::*;
use crate::reference::{self, Reference};

const STEPS_IN_A_RUN: u64 = 100;
const QUICK_STEPS: u64 = 1000;

const BLOCKS: [BlockId; 12] = [
    AIR, AIR, AIR, STONE, STONE, STONE, TORCH, LEAVES, WATER, CANDLE, LANTERN, CRYSTAL,
];

#[test]
fn water_and_light_equal_the_reference_after_every_step() {
    let steps = std::env::var("HEXFALL_LIGHT_STEPS").map_or(QUICK_STEPS, |n| n.parse().unwrap());
    let seeds = 0..steps.div_ceil(STEPS_IN_A_RUN);
    let threads = thread::available_parallelism().unwrap().get();
    let flooded = AtomicU64::new(0);
    thread::scope(|scope| {
        for first in 0..threads {
            let share = seeds.clone().skip(first).step_by(threads);
            scope.spawn(|| share.for_each(|seed| prove_run(seed, &flooded)));
        }
    });
    assert!(
        flooded.into_inner() > steps / 10,
        "water moved too seldom to prove much"
    );
}

#[test]
#[should_panic(expected = "y 8, row 0")]
fn the_reference_notices_an_edit_that_was_never_relit() {
    let mut world = flat_world(1, 1);
    let changes = world.put(at(4, 8, 4), TORCH);
    world.put_edits(changes.edits[0].section, None);
    world.assert_equals_the_reference();
}

/// Counts in `flooded` the steps that move water.
fn prove_run(seed: u64, flooded: &AtomicU64) {
    let (mut run, mut wet) = (Run::new(seed), 0);
    for step in 1..=STEPS_IN_A_RUN {
        let when = format!("seed {seed}, step {step}");
        let before = run.world.clone();
        let changes = run.step();
        let reference = Reference::new(run.world.catalog().rows(), &run.world);
        reference.assert_rows_of(&run.world, &when);
        let has_moved = std::mem::replace(&mut wet, reference.flooded()) != wet;
        flooded.fetch_add(has_moved.into(), Ordering::Relaxed);
        assert_eq!(reference::edits(&run.world), run.edits, "{when}");
        assert_every_row_differs(&before, &changes, &when);
        if step == STEPS_IN_A_RUN {
            run.assert_readers_agree(&reference, &before, &changes, &when);
        }
    }
}

fn assert_every_row_differs(before: &MemoryWorld, changes: &Changes, when: &str) {
    for change in &changes.light {
        let mut rows = before.light(change.section.chunk).into_iter();
        let old = rows.find(|row| row.section == change.section);
        assert_ne!(old.map(|row| row.data), change.data, "{when}");
    }
    for change in &changes.edits {
        assert_ne!(before.edits(change.section), change.data, "{when}");
    }
}

/// The same rows, with what has been decoded from them kept from step to step.
struct Keeping<'a>(&'a MemoryWorld, &'a Decoded);

impl WorldStore for Keeping<'_> {
    fn dimension(&self) -> u32 {
        self.0.dimension()
    }
    fn size(&self) -> WorldSize {
        self.0.size()
    }
    fn terrain(&self, chunk: ChunkCoordinates) -> Option<Arc<Terrain>> {
        self.0.terrain(chunk)
    }
    fn resources(&self, chunk: ChunkCoordinates) -> Vec<Resource> {
        self.0.resources(chunk)
    }
    fn light(&self, chunk: ChunkCoordinates) -> Vec<SectionRow> {
        self.0.light(chunk)
    }
    fn edits(&self, section: SectionCoordinates) -> Option<Vec<u8>> {
        self.0.edits(section)
    }
    fn decoded(&self) -> Option<&Decoded> {
        Some(self.1)
    }
}

struct Run {
    decoded: Decoded,
    random: ChaCha8Rng,
    world: MemoryWorld,
    waiting: Vec<NewChunk>,
    /// What the rows of edits should say.
    edits: BTreeMap<VoxelCoordinates, BlockId>,
    /// The border between two sections, round which everything happens.
    level: i32,
}

impl Run {
    fn new(seed: u64) -> Self {
        let (width, height) = [(2, 2), (2, 2), (2, 2), (3, 1), (1, 2)][seed as usize % 5];
        let mut run = Self {
            decoded: Decoded::default(),
            random: ChaCha8Rng::seed_from_u64(seed),
            world: empty_world(width, height),
            waiting: Vec::new(),
            edits: BTreeMap::new(),
            level: 0,
        };
        if !seed.is_multiple_of(4) {
            run.world.set_catalog(Arc::clone(&FLOWING));
        }
        run.level = run.pick(&[0, 0, -32, -64, 32]);
        let chunks = run.world.size().chunks(0);
        run.waiting = chunks.map(|chunk| run.generate(chunk)).collect();
        run
    }

    fn between(&mut self, low: i32, high: i32) -> i32 {
        low + (self.random.next_u32() % (high - low + 1) as u32) as i32
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.next_u32() as usize % choices.len()]
    }

    /// Mostly a number on or beside a multiple of 32.
    fn near(&mut self, border: i32) -> i32 {
        let spread = self.pick(&[1, 1, 2, 4, 16]);
        self.between(border - spread, border + spread - 1)
    }

    /// A voxel near a face, an edge or a corner of a section.
    fn aim(&mut self) -> VoxelCoordinates {
        let size = self.world.size();
        let [col, row] = [size.cols(), size.rows()].map(|end| {
            let border = self.pick(&[32, 32, 32, 32, 32, 0, 64]);
            self.near(border).clamp(0, end - 1)
        });
        at(col, self.near(self.level), row)
    }

    /// Plains, rough ground, a lake or a plateau, with caves, and resources crowded along the borders.
    fn generate(&mut self, chunk: ChunkCoordinates) -> NewChunk {
        let base = self.level + self.pick(&[-9, -4, -1, 0, 0, 3, 8, 8, 36, -36]);
        let roughness = self.pick(&[0, 0, 2, 6]);
        let water_level = base + self.pick(&[-9, -9, 1, 9]);
        let biome_id = u16::from(self.world.catalog().water_flows() && self.between(0, 4) == 0);
        let new = new_chunk(chunk, |_, _| {
            let ground = self.between(base - roughness, base) as i16;
            Cell {
                biome_id,
                ..flooded(ground, water_level as i16)
            }
        });
        let mut new = self.hollow_out(new, (base - roughness) as i16);
        let mut resources = BTreeMap::new();
        for _ in 0..self.between(0, 8) {
            let [row, col] = [0; 2].map(|_| self.near(32) as usize % 32);
            let cell = CellIndex::from_row_col(row, col);
            let y = new.terrain.elevation[cell.get()].into();
            let kind = self.pick(&[TREE, TREE, HUT, GEODE, AWNING]);
            let facing = self.between(0, 5) as u8;
            let placed = resource(kind, VoxelCoordinates::from_hex(chunk.hex_at(cell), y));
            resources.insert(placed.id, Resource { facing, ..placed });
        }
        new.resources = resources.into_values().collect();
        new
    }

    /// Gives it some boxes of air, water, ore and glowing ore below `lowest`, one under another.
    fn hollow_out(&mut self, chunk: NewChunk, mut lowest: i16) -> NewChunk {
        let mut boxes = Vec::new();
        for _ in 0..self.between(0, 4) {
            let fillings = [
                CAVE,
                CAVE,
                CAVE,
                Filling::Water,
                Filling::Rock(SAND),
                Filling::Rock(LANTERN),
            ];
            let top = lowest - self.between(0, 2) as i16;
            lowest = top - self.between(1, 4) as i16;
            let run = hexfall_worldgen::Run::new(lowest..top, self.pick(&fillings));
            boxes.push(([0; 2].map(|_| self.between(2, 12)), run));
        }
        hollowed(chunk, |col, row| {
            let holds = |[cols, rows]: [i32; 2]| (col - 32).abs() < cols && (row - 32).abs() < rows;
            boxes
                .iter()
                .filter(|found| holds(found.0))
                .map(|found| found.1)
                .collect()
        })
    }

    /// Makes one change that the world accepts.
    fn step(&mut self) -> Changes {
        loop {
            let changes = match self.between(0, 24) {
                _ if self.world.chunks().next().is_none() => self.arrive(),
                0 => self.arrive(),
                1..=3 => self.harvest_or_regrow(),
                4..=9 => self.fill(),
                10..=11 => self.scatter(),
                12..=15 => self.undo(),
                _ => {
                    let edit = BlockEdit::set(self.aim(), self.pick(&BLOCKS));
                    self.apply(vec![edit])
                }
            };
            if let Some(changes) = changes {
                return changes;
            }
        }
    }

    fn arrive(&mut self) -> Option<Changes> {
        let count = self.pick(&[1, 1, 2]).min(self.waiting.len());
        let mut batch = Vec::new();
        for _ in 0..count {
            let index = self.between(0, self.waiting.len() as i32 - 1);
            batch.push(self.waiting.swap_remove(index as usize));
        }
        (count > 0).then(|| self.world.add_chunks(&batch).unwrap())
    }

    fn harvest_or_regrow(&mut self) -> Option<Changes> {
        let chunks = self.world.chunks();
        let all: Vec<_> = chunks
            .flat_map(|chunk| self.world.resources(chunk))
            .collect();
        let chosen = (!all.is_empty()).then(|| self.pick(&all))?;
        let kept = self.with_decoded(|world| world.set_standing(chosen, !chosen.standing));
        let changes = self.world.set_standing(chosen, !chosen.standing);
        assert!(kept == changes);
        Some(changes.unwrap())
    }

    /// What `change` would give from what is kept, after a change that was never stored.
    fn with_decoded<T>(&self, change: impl Fn(World) -> T) -> T {
        let store = Keeping(&self.world, &self.decoded);
        change(World::new(self.world.catalog(), &store));
        change(World::new(self.world.catalog(), &store))
    }

    /// A roof, a wall, a tunnel, a shaft or a room.
    fn fill(&mut self) -> Option<Changes> {
        let boxes = [
            [8, 0, 8],
            [0, 4, 8],
            [8, 4, 0],
            [12, 1, 0],
            [0, 1, 12],
            [0, 14, 0],
            [2, 2, 2],
        ];
        let (reach, centre) = (self.pick(&boxes), self.aim());
        let [a, b] = [-1, 1].map(|side| {
            let [x, y, z] = reach.map(|reach| side * self.between(0, reach));
            VoxelCoordinates::new(centre.x + x, centre.y + y, centre.z + z)
        });
        let block = self.pick(&[AIR, AIR, AIR, STONE, STONE, LEAVES, CANDLE]);
        let voxels = VoxelBox::new(a, b).voxels();
        self.apply(voxels.map(|at| BlockEdit::set(at, block)).collect())
    }

    fn scatter(&mut self) -> Option<Changes> {
        let edits = (0..12).map(|_| BlockEdit::set(self.aim(), self.pick(&BLOCKS)));
        let edits = edits.collect();
        self.apply(edits)
    }

    /// Forgets the edits of one kind of block, or just one of them.
    fn undo(&mut self) -> Option<Changes> {
        let (block, count) = (self.pick(&BLOCKS), self.pick(&[1, 1, 4096]));
        let edited = self.edits.iter().filter(|edit| *edit.1 == block);
        let edits = edited.take(count).map(|(&at, _)| BlockEdit::forget(at));
        self.apply(edits.collect())
    }

    /// Makes those of `edits` that lie in stored chunks.
    fn apply(&mut self, mut edits: Vec<BlockEdit>) -> Option<Changes> {
        let chunk_of = |edit: &BlockEdit| ChunkCoordinates::from_hex(edit.at.to_hex(), 0);
        edits.retain(|edit| self.world.contains(chunk_of(edit)));
        for edit in &edits {
            match edit.block {
                Some(block) => self.edits.insert(edit.at, block),
                None => self.edits.remove(&edit.at),
            };
        }
        (!edits.is_empty()).then(|| {
            let kept = self.with_decoded(|world| world.set_blocks(&edits));
            let changes = self.world.set_blocks(&edits);
            assert!(kept == changes);
            changes.unwrap()
        })
    }

    /// Views and single reads give the reference's blocks and light, and pass both rules.
    fn assert_readers_agree(
        &self,
        reference: &Reference,
        before: &MemoryWorld,
        changes: &Changes,
        when: &str,
    ) {
        let chunks = self.world.chunks();
        let views: BTreeMap<_, _> = chunks
            .map(|at| (at, self.world.view(at).unwrap()))
            .collect();
        let mut reader = self.world.world();
        for (&chunk, view) in &views {
            assert_eq!(
                check_light(view, |chunk| views.get(&chunk)),
                Ok(()),
                "{when}"
            );
            assert_eq!(
                check_water(self.world.catalog(), &self.world, chunk),
                Ok(()),
                "{when}"
            );
            let kept = (!changes.stale.contains(&chunk)).then(|| before.view(chunk).unwrap());
            for cell in CellIndex::all() {
                let voxel = |y| VoxelCoordinates::from_hex(chunk.hex_at(cell), y);
                for y in reference.heights() {
                    let (at, expected) = (voxel(y), reference.voxel(voxel(y)));
                    for view in kept.iter().chain([view]) {
                        let seen = (view.block(cell, y), view.light(cell, y).to_byte());
                        assert_eq!(seen, expected, "{when}: the view at {at}");
                    }
                    let read = (
                        reader.block(at).unwrap(),
                        reader.light(at).unwrap().to_byte(),
                    );
                    assert_eq!(read, expected, "{when}: the reader at {at}");
                }
                let mut heights = reference.heights();
                let highest = heights.rfind(|&y| reference.voxel(voxel(y)).0 != AIR);
                let top = highest.map_or(reference.heights().start, |y| y + 1);
                assert_eq!(view.top(cell), top, "{when}");
            }
        }
    }
}
