//! The stored form of light.

use hexfall_light::{ChunkLightMap, DecodeError, VoxelLight};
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
    let voxel = [0b10, 0, 0, 0, 0b1000, 0, 0, 0];
    let expected = [&[1][..], &[0; 30], &[0x80], &voxel, &[0x01], &voxel].concat();
    assert_eq!(two_voxels().to_bytes(), expected);
    assert_eq!(ChunkLightMap::from_bytes(&expected), Ok(two_voxels()));
}

#[test]
fn any_light_reads_back_equal() {
    let uniform = (0..=255).map(|byte| ChunkLightMap::filled(VoxelLight::from_byte(byte)));
    for map in uniform.chain([patterned_map()]) {
        assert_eq!(ChunkLightMap::from_bytes(&map.to_bytes()), Ok(map));
    }
}

#[test]
fn damage_is_named() {
    let bytes = two_voxels().to_bytes();
    let read = |bytes: &[u8]| ChunkLightMap::from_bytes(bytes).unwrap_err();
    assert!((0..bytes.len()).all(|end| read(&bytes[..end]) == DecodeError::Truncated));
    assert_eq!(read(&[&bytes[..], &[0]].concat()), DecodeError::TooLong);
    assert_eq!(read(&[2, 0, 0]), DecodeError::UnknownVersion(2));
}

#[test]
fn mutated_bytes_are_refused_or_read_as_light_that_encodes_no_longer() {
    let cases =
        std::env::var("HEXFALL_FUZZ_CASES").map_or(QUICK_FUZZ_CASES, |n| n.parse().unwrap());
    let sky = ChunkLightMap::filled(VoxelLight::new(14, 2));
    let samples = [two_voxels(), sky, ChunkLightMap::default()].map(|map| map.to_bytes());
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
