//! The stored formats, read as the manual gives them.

use std::collections::BTreeMap;
use std::ops::Range;

use hexfall_hex::VoxelCoordinates;
use hexfall_world::WorldStore;

fn parts(data: &[u8]) -> Vec<(usize, &[u8])> {
    assert_eq!(data[0], 2);
    let (mut parts, mut at) = (Vec::new(), 1);
    while at < data.len() {
        let length = usize::from(u16::from_le_bytes([data[at + 1], data[at + 2]]));
        parts.push((usize::from(data[at]), &data[at + 3..][..length]));
        at += 3 + length;
    }
    parts
}

/// Whether each of a brick's 512 voxels is in the set at the front of `bytes`.
fn set(bytes: &mut &[u8]) -> [bool; 512] {
    let mut bits = || {
        let byte = *bytes.split_off_first().unwrap();
        (0..8).filter(move |bit| byte >> bit & 1 == 1)
    };
    let mut set = [false; 512];
    for layer in bits() {
        for row in bits() {
            bits().for_each(|col| set[layer * 64 + row * 8 + col] = true);
        }
    }
    set
}

/// The index in its section of a part's voxel.
fn index(part: usize, voxel: usize) -> usize {
    let y = part / 16 % 4 * 8 + voxel / 64;
    y * 1024 + (part / 4 % 4 * 8 + voxel / 8 % 8) * 32 + part % 4 * 8 + voxel % 8
}

pub fn decode_light(data: &[u8]) -> Vec<u8> {
    let mut light = vec![0; 32768];
    for (part, mut bytes) in parts(data) {
        let (sets, is_sun) = ([0; 4].map(|_| set(&mut bytes)), part < 64);
        let mut guesses = [if is_sun { 15 } else { 0 }; 64];
        for voxel in 0..512 {
            let gray: u8 = (0..4).map(|bit| u8::from(sets[bit][voxel]) << bit).sum();
            let level = (guesses[voxel % 64] + (gray ^ gray >> 1 ^ gray >> 2 ^ gray >> 3)) % 16;
            guesses[voxel % 64] = if is_sun {
                level
            } else {
                level.saturating_sub(1)
            };
            light[index(part, voxel)] |= if is_sun { level << 4 } else { level };
        }
    }
    light
}

/// What the parts with these `numbers` mark, in all the stored edits.
pub fn marks(store: &dyn WorldStore, numbers: Range<usize>) -> BTreeMap<VoxelCoordinates, u16> {
    let mut marks = BTreeMap::new();
    for row in super::stored_chunks(store)
        .into_iter()
        .flat_map(|chunk| store.chunk_edits(chunk))
    {
        assert!(row.data.len() > 1, "a needless row");
        let chunk = row.section.chunk;
        for (part, mut bytes) in parts(&row.data)
            .into_iter()
            .filter(|part| numbers.contains(&part.0))
        {
            while let Some(&[low, high]) = bytes.split_off(..2) {
                let mut voxels = set(&mut bytes);
                (64..512).for_each(|voxel| voxels[voxel] ^= voxels[voxel - 64]);
                for index in (0..512)
                    .filter(|&voxel| voxels[voxel])
                    .map(|voxel| index(part, voxel) as i32)
                {
                    let (y, z) = (
                        row.section.y * 32 + index / 1024,
                        chunk.z * 32 + index / 32 % 32,
                    );
                    let x = chunk.x * 32 + index % 32 - z.div_euclid(2);
                    marks.insert(
                        VoxelCoordinates::new(x, y, z),
                        u16::from_le_bytes([low, high]),
                    );
                }
            }
        }
    }
    marks
}
