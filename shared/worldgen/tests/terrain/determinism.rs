//! Same input, same bytes.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use hexfall_hex::ChunkCoordinates;
use hexfall_worldgen::seed::Key;
use hexfall_worldgen::{
    Chunk, ChunkHasher, GENERATOR_VERSION, GenerateError, Generator, NO_FLOW, Plan, PlanTile,
    TileError, TileSource,
};

use crate::world::plan;

const DEFAULT: &str = "extends = 'default'";

/// Stored worlds go on making chunks, so these may change only with `GENERATOR_VERSION`, or with
/// the preset that they are made from.
const GOLDEN: [(&str, u64, &str, u64); 7] = [
    ("default", 42, "8x8", 0x6e1e_f175_c8f1_0155),
    ("default", 1 << 32, "3x11", 0x509e_1c5b_5602_c41b),
    ("default", u64::MAX, "256x10", 0x1b8e_a459_bebe_a12c),
    ("archipelago", 42, "8x8", 0x8cdb_379a_58fd_95d5),
    ("highlands", 42, "8x8", 0x811f_84ec_36be_3326),
    ("caverns", 42, "4x4", 0xdbab_0950_d7dd_1258),
    ("flat", 42, "2x2", 0x9b66_3d8e_a8e2_96f7),
];

/// From edition 3 on, the rivers of `highlands` leave by its edges.
const OPEN_HIGHLANDS: u64 = 0x21d0_053c_f559_8c6f;

/// What format 1 made of the first five, leaving out `flow_direction`, which its upgrade corrects.
const FORMAT_1: [u64; 5] = [
    0xdf6b_54ce_bdf2_cbda,
    0xcade_e0d0_774a_afa7,
    0x5de2_d0bc_1ad5_03ce,
    0x50f9_3f45_1ee3_17c1,
    0x2f72_fcbd_98e2_92a2,
];

fn hash(plan: &Plan) -> u64 {
    let mut hasher = ChunkHasher::new();
    plan.strips()
        .for_each(|strip| strip.chunks().iter().for_each(|chunk| hasher.add(chunk)));
    hasher.finish()
}

fn all_chunks(plan: &Plan) -> Vec<ChunkCoordinates> {
    plan.recipe().size().chunks(0).collect()
}

/// Tiles as a table holds them, with a note of each read.
struct StoredTiles {
    rows: Vec<Vec<u8>>,
    reads: RefCell<Vec<u32>>,
}

impl StoredTiles {
    fn new(plan: &Plan) -> Self {
        Self {
            rows: plan.tiles().iter().map(|tile| tile.to_bytes()).collect(),
            reads: RefCell::default(),
        }
    }
}

impl TileSource for StoredTiles {
    fn tile(&self, number: u32) -> Option<Arc<PlanTile>> {
        self.reads.borrow_mut().push(number);
        Some(Arc::new(
            PlanTile::from_bytes(self.rows.get(number as usize)?).unwrap(),
        ))
    }
}

#[test]
fn golden_hashes_pin_the_generator() {
    let hashes = |edition| {
        let text = |name| format!("edition = {edition}\nextends = '{name}'");
        GOLDEN.map(|(name, seed, size, _)| hash(&plan(&text(name), seed, size)))
    };
    let (found, mut latest) = (hashes(2), GOLDEN.map(|golden| golden.3));
    assert_eq!(GENERATOR_VERSION, 1);
    assert_eq!(found, GOLDEN.map(|golden| golden.3), "{found:#x?}");
    latest[4] = OPEN_HIGHLANDS;
    let found = hashes(3);
    assert_eq!(found, latest, "{found:#x?}");
}

#[test]
fn a_preset_without_what_it_has_gained_makes_the_chunks_that_format_1_did() {
    for ((name, seed, size, _), released) in GOLDEN.into_iter().zip(FORMAT_1) {
        let more = if name == "default" {
            "'settlements', 'land.growth'"
        } else {
            ""
        };
        let plan = plan(
            &format!("edition = 2\nextends = '{name}'\ndiscard = ['caves', 'veins', {more}]"),
            seed,
            size,
        );
        let mut hasher = ChunkHasher::new();
        for mut chunk in plan.strips().flat_map(|strip| strip.chunks().to_vec()) {
            Arc::make_mut(&mut chunk.terrain)
                .flow_direction
                .fill(NO_FLOW);
            hasher.add(&chunk);
        }
        assert_eq!(hasher.finish(), released, "{name}, seed {seed}");
    }
}

#[test]
fn forward_reversed_shuffled_and_lone_chunks_are_the_same_from_stored_tiles() {
    let plan = plan(DEFAULT, 5, "6x5");
    let (tiles, forward) = (StoredTiles::new(&plan), all_chunks(&plan));
    let expected: Vec<Chunk> = plan
        .strips()
        .flat_map(|strip| strip.chunks().to_vec())
        .collect();
    let is_expected =
        |chunk: Chunk| expected[(chunk.coordinates.z * 6 + chunk.coordinates.x) as usize] == chunk;
    let reversed = forward.iter().rev().copied().collect();
    let mut shuffled = forward.clone();
    shuffled.sort_by_key(|chunk| Key::new(chunk.x as u64, "shuffle").with(chunk.z as u64));

    for order in [&forward, &reversed, &shuffled] {
        let mut generator = Generator::new(Arc::clone(plan.recipe()));
        assert!(
            order
                .iter()
                .all(|&chunk| is_expected(generator.chunk(&tiles, chunk).unwrap()))
        );
        assert!(plan.chunks(order).unwrap().into_iter().all(is_expected));
    }
    let alone = |chunk| {
        Generator::new(Arc::clone(plan.recipe()))
            .chunk(&tiles, chunk)
            .unwrap()
    };
    assert!(forward.into_iter().map(alone).all(is_expected));
}

#[cfg(feature = "parallel")]
#[test]
fn one_thread_and_five_give_the_same_chunks() {
    let plan = plan(DEFAULT, 5, "6x5");
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| (hash(&plan), plan.chunks(&all_chunks(&plan)).unwrap()))
    });
    assert!(one == five);
}

#[test]
fn seeds_that_differ_in_only_their_high_bits_give_different_worlds() {
    let hashes = [0, 1, 1 << 32, u64::MAX].map(|seed| hash(&plan(DEFAULT, seed, "4x4")));
    assert_eq!(BTreeSet::from(hashes).len(), 4);
}

#[test]
fn the_dimension_changes_nothing_in_a_chunk() {
    let plan = plan(DEFAULT, 5, "3x3");
    let chunks = plan
        .chunks(&[0, 7].map(|dimension| ChunkCoordinates::new(1, 1, dimension)))
        .unwrap();
    assert_eq!(chunks[1].coordinates.dimension, 7);
    assert!(chunks[0].terrain == chunks[1].terrain && chunks[0].resources == chunks[1].resources);
}

#[test]
fn a_generator_reads_each_tile_once_while_it_is_in_use() {
    let plan = plan("extends = 'flat'", 5, "6x5");
    let (tiles, mut generator) = (
        StoredTiles::new(&plan),
        Generator::new(Arc::clone(plan.recipe())),
    );
    for chunk in all_chunks(&plan) {
        generator.chunk(&tiles, chunk).unwrap();
    }
    assert_eq!(*tiles.reads.borrow(), [0, 1, 2, 3]);
}

#[test]
fn a_chunk_outside_the_world_or_without_its_tile_is_refused() {
    let plan = plan(DEFAULT, 5, "2x3");
    let mut generator = Generator::new(Arc::clone(plan.recipe()));
    let no_tiles = StoredTiles {
        rows: Vec::new(),
        reads: RefCell::default(),
    };

    for (x, z) in [(2, 0), (0, -1), (i32::MAX, i32::MIN)] {
        let chunk = ChunkCoordinates::new(x, z, 0);
        let refusal = generator.chunk(&plan, chunk).unwrap_err();
        assert_eq!(
            refusal.to_string(),
            format!("chunk ({x}, {z}) is outside the world, which is 2x3 chunks")
        );
        assert_eq!(plan.chunks(&[chunk]), Err(refusal));
    }
    assert_eq!(
        generator.chunk(&no_tiles, ChunkCoordinates::default()),
        Err(GenerateError::MissingTile(0))
    );
}

#[test]
fn damaged_tiles_are_refused_or_read_without_a_panic() {
    let plan = plan(DEFAULT, 42, "4x4");
    let bytes = plan.tiles()[0].to_bytes();
    assert_eq!(
        PlanTile::from_bytes(&[&bytes[..], &[0]].concat()),
        Err(TileError::TooLong)
    );
    assert_eq!(
        PlanTile::from_bytes(&bytes[..1000]),
        Err(TileError::CutShort)
    );
    assert_eq!(PlanTile::from_bytes(&[]), Err(TileError::CutShort));
    let padded = [&bytes[..], &[0]].concat();
    assert_eq!(PlanTile::from_bytes(&padded), Err(TileError::TooLong));
    assert_eq!(PlanTile::from_bytes(&[9]), Err(TileError::UnknownFormat(9)));

    for round in 0..20 {
        let mut tiles = StoredTiles::new(&plan);
        let row = &mut tiles.rows[0];
        // The first 16 bytes are the format, the start zone and the count of segments.
        for place in 16..row.len() {
            let key = Key::new(round, "damage").with(place as _);
            if key.fraction() < 0.1 {
                let sound = std::mem::replace(&mut row[place], key.to_bits() as u8);
                // A damaged length is refused, and the generator would see none of the rest.
                if PlanTile::from_bytes(row).is_err() {
                    row[place] = sound;
                }
            }
        }
        let mut generator = Generator::new(Arc::clone(plan.recipe()));
        for chunk in all_chunks(&plan) {
            let terrain = generator.terrain(&tiles, chunk);
            assert!(terrain.unwrap().is_complete());
        }
    }
}
