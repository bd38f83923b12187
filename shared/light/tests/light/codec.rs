//! The stored form of light.

use hexfall_light::{ChunkLightMap, DecodeError, VoxelIndex, VoxelLight, parts};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use crate::helpers::*;

const QUICK_FUZZ_CASES: u32 = 20_000;

fn two_voxels() -> ChunkLightMap {
    let mut map = ChunkLightMap::default();
    map.set(at(3, 30, 1), VoxelLight::SKY);
    map.set(at(3, 31, 1), VoxelLight::new(15, 1));
    map
}

#[test]
fn the_format_is_pinned_byte_for_byte() {
    // Layer 0 is 15 below its guess, which is 1 above it. The sunlit voxel is 1 below its own.
    let first_layer = [0b1, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF];
    let voxel = |layer: u8| [1 << layer, 0b10, 0b1000];
    let sun = [&[48, 15, 0][..], &first_layer, &[0, 0], &voxel(6)].concat();
    let lamp = [&[64 + 48, 6, 0][..], &voxel(7), &[0, 0, 0]].concat();
    let expected = [&[2][..], &sun, &lamp].concat();
    assert_eq!(two_voxels().to_bytes(), expected);
    assert_eq!(ChunkLightMap::from_bytes(&expected), Ok(two_voxels()));
}

#[test]
fn an_upgrade_reads_format_1() {
    let voxel = [0b10, 0, 0, 0, 0b1000, 0, 0, 0];
    let old = [&[1][..], &[0; 30], &[0x80], &voxel, &[0x01], &voxel].concat();
    assert_eq!(ChunkLightMap::from_format_1(&old), Ok(two_voxels()));
    assert_eq!(
        ChunkLightMap::from_bytes(&old),
        Err(DecodeError::Outdated(1))
    );
    let is_cut_short =
        |end| ChunkLightMap::from_format_1(&old[..end]) == Err(DecodeError::Truncated);
    assert!((0..old.len()).all(is_cut_short));
}

#[test]
fn rows_join_up_in_any_order_and_one_voxel_changes_one_row() {
    let mut map = patterned_map();
    let rows = parts::split(&map.to_bytes());
    let backward = rows.iter().rev().map(|row| row.1.clone());
    assert_eq!(parts::join(backward.collect()), map.to_bytes());
    assert!(rows.len() > 16 && rows.iter().all(|row| row.1.len() < 300));

    let light = map.get(at(9, 9, 9));
    map.set(
        at(9, 9, 9),
        VoxelLight::new(light.sunlight() ^ 1, light.block_light()),
    );
    let mut changed = parts::split(&map.to_bytes());
    changed.retain(|row| !rows.contains(row));
    assert_eq!(changed.len(), 1);
}

#[test]
fn a_row_of_another_format_spoils_its_section() {
    let rows = vec![two_voxels().to_bytes(), vec![3, 0]];
    let joined = ChunkLightMap::from_bytes(&parts::join(rows));
    assert_eq!(joined, Err(DecodeError::UnknownVersion(3)));
}

#[test]
fn any_light_reads_back_equal() {
    let uniform = (0..=255).map(|byte| ChunkLightMap::filled(VoxelLight::from_byte(byte)));
    for map in uniform.chain([patterned_map()]) {
        assert_eq!(ChunkLightMap::from_bytes(&map.to_bytes()), Ok(map));
    }
}

#[test]
fn light_has_the_same_bytes_after_any_other() {
    let mut spotted = patterned_map();
    spotted.set(VoxelIndex::at(9, 17, 30), VoxelLight::new(3, 11));
    let [dark, sky] = [VoxelLight::DARK, VoxelLight::SKY].map(ChunkLightMap::filled);
    let maps = [dark, sky, two_voxels(), patterned_map(), spotted];
    for (map, earlier) in maps
        .iter()
        .flat_map(|map| maps.iter().map(move |it| (map, it)))
    {
        let [bytes, old] = [map, earlier].map(ChunkLightMap::to_bytes);
        assert_eq!(map.to_bytes_after(earlier, &old), bytes);
        assert_eq!(parts::are_same(&bytes, &old), map == earlier);
    }
}

#[test]
fn damage_is_named() {
    let bytes = two_voxels().to_bytes();
    let read = |bytes: &[u8]| ChunkLightMap::from_bytes(bytes).unwrap_err();
    // The bytes may end between two parts.
    let mut ends = (0..bytes.len()).filter(|end| ![1, 19].contains(end));
    assert!(ends.all(|end| read(&bytes[..end]) == DecodeError::Truncated));
    assert_eq!(read(&[2, 0, 5, 0, 0, 0, 0, 0, 0]), DecodeError::TooLong);
    assert_eq!(read(&[2, 128, 0, 0]), DecodeError::TooLong);
    assert_eq!(
        read(&[&bytes[..], &bytes[1..]].concat()),
        DecodeError::Disordered
    );
    assert_eq!(read(&[3, 0, 0]), DecodeError::UnknownVersion(3));
}

#[test]
fn mutated_bytes_are_refused_or_read_as_light_that_encodes_no_longer() {
    let cases =
        std::env::var("HEXFALL_FUZZ_CASES").map_or(QUICK_FUZZ_CASES, |n| n.parse().unwrap());
    let sky = ChunkLightMap::filled(VoxelLight::new(14, 2));
    let samples = [two_voxels(), sky].map(|map| map.to_bytes());
    let mut random = ChaCha8Rng::seed_from_u64(0);
    let mut below = |end: usize| random.next_u32() as usize % end;
    let mut accepted = 0;
    for _ in 0..cases {
        let mut bytes = samples[below(samples.len())].clone();
        for _ in 0..=below(4) {
            let place = below(bytes.len());
            match below(4) {
                0 => bytes.insert(place, below(256) as u8),
                1 => drop(bytes.remove(place)),
                2 => bytes[place] = below(256) as u8,
                _ => bytes[place] ^= 1 << below(8),
            }
        }
        if let Ok(map) = ChunkLightMap::from_bytes(&bytes) {
            let again = map.to_bytes();
            assert!(again.len() <= bytes.len(), "{bytes:?}");
            assert_eq!(ChunkLightMap::from_bytes(&again), Ok(map), "{bytes:?}");
            accepted += 1;
        }
    }
    assert!(accepted > cases / 100 && accepted < cases / 2, "{accepted}");
}
