//! A number for some of a section's voxels, kept as the sets that are stored.
//!
//! A brick's part lists each value that it has, from the least: a `u16`, then the set of its voxels.
//! Each layer of that set is given as its difference from the one below.

use hexfall_hex::CellIndex;
use hexfall_light::parts::{self, BRICK_SIDE, BrickSet};
use hexfall_light::{DecodeError, VoxelIndex};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Marks {
    /// In order of brick, and then of value. None is empty.
    sets: Vec<Marked>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Marked {
    brick: u8,
    value: u16,
    voxels: BrickSet,
}

/// Column `c` of a row of a section, for each bit `c` of `cols`.
#[derive(Clone, Copy)]
pub(crate) struct MarkedRow {
    pub y: usize,
    pub row: usize,
    pub cols: u32,
}

impl Marks {
    /// The number of its sets.
    pub fn len(&self) -> usize {
        self.sets.len()
    }

    pub fn is_empty(&self) -> bool {
        self.sets.is_empty()
    }

    /// Whether any voxel has `value`.
    pub fn has(&self, value: u16) -> bool {
        self.sets.iter().any(|set| set.value == value)
    }

    #[inline]
    pub fn get(&self, index: VoxelIndex) -> Option<u16> {
        self.find(index).map(|place| self.sets[place].value)
    }

    /// A bit for each height at which `cell` has a value.
    #[inline]
    pub fn column(&self, cell: CellIndex) -> u32 {
        let (lowest, _, bit) = parts::locate(VoxelIndex::at(cell.col(), 0, cell.row()));
        let mut heights = 0;
        for storey in (0..4).take_while(|_| !self.sets.is_empty()) {
            let brick = lowest + storey * 16;
            let sets = &self.sets[self.sets.partition_point(|set| set.brick < brick)..];
            for set in sets.iter().take_while(|set| set.brick == brick) {
                for (y, layer) in (usize::from(storey) * BRICK_SIDE..).zip(set.voxels) {
                    heights |= u32::from(layer & bit != 0) << y;
                }
            }
        }
        heights
    }

    /// Says whether the voxel had a value before.
    pub fn set(&mut self, index: VoxelIndex, value: Option<u16>) -> bool {
        let ((brick, layer, bit), old) = (parts::locate(index), self.find(index));
        if let Some(old) = old {
            self.sets[old].voxels[layer] ^= bit;
            if self.sets[old].voxels == BrickSet::default() {
                self.sets.remove(old);
            }
        }
        let Some(value) = value else {
            return old.is_some();
        };
        let found = (self.sets).binary_search_by_key(&(brick, value), |set| (set.brick, set.value));
        let place = found.unwrap_or_else(|place| {
            let voxels = BrickSet::default();
            self.sets.insert(
                place,
                Marked {
                    brick,
                    value,
                    voxels,
                },
            );
            place
        });
        self.sets[place].voxels[layer] |= bit;
        old.is_some()
    }

    pub fn rows(&self) -> impl Iterator<Item = (MarkedRow, u16)> {
        self.sets.iter().flat_map(|set| {
            let [y, row, col] = parts::corner(set.brick);
            let layers = (y..).zip(set.voxels).filter(|&(_, bits)| bits != 0);
            layers.flat_map(move |(y, bits)| {
                let rows = (row..)
                    .zip(bits.to_le_bytes())
                    .filter(|&(_, cols)| cols != 0);
                rows.map(move |(row, cols)| {
                    let cols = u32::from(cols) << col;
                    (MarkedRow { y, row, cols }, set.value)
                })
            })
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = (VoxelIndex, u16)> {
        self.sets
            .iter()
            .flat_map(|set| parts::voxels(set.brick, set.voxels).map(|index| (index, set.value)))
    }

    /// Adds a part for each brick, numbered from `first`.
    pub fn write(&self, first: u8, bytes: &mut Vec<u8>) {
        for brick in self.sets.chunk_by(|a, b| a.brick == b.brick) {
            parts::write_part(bytes, first + brick[0].brick, |bytes| {
                for &Marked {
                    value, mut voxels, ..
                } in brick
                {
                    (1..BRICK_SIDE)
                        .rev()
                        .for_each(|layer| voxels[layer] ^= voxels[layer - 1]);
                    bytes.extend(value.to_le_bytes());
                    parts::write_set(bytes, &voxels);
                }
            });
        }
    }

    /// Takes in the part of a brick that comes after all that it has.
    pub fn read(&mut self, brick: u8, mut part: &[u8]) -> Result<(), DecodeError> {
        let (mut taken, mut last) = (BrickSet::default(), None);
        while !part.is_empty() {
            let value = u16::from_le_bytes(parts::take(&mut part)?);
            let mut voxels = parts::read_set(&mut part)?;
            (1..BRICK_SIDE).for_each(|layer| voxels[layer] ^= voxels[layer - 1]);
            let is_repeated = taken
                .iter()
                .zip(voxels)
                .any(|(taken, new)| taken & new != 0);
            if is_repeated || voxels == BrickSet::default() || last.replace(value) >= Some(value) {
                return Err(DecodeError::Disordered);
            }
            taken
                .iter_mut()
                .zip(voxels)
                .for_each(|(taken, new)| *taken |= new);
            self.sets.push(Marked {
                brick,
                value,
                voxels,
            });
        }
        Ok(())
    }

    #[inline]
    fn find(&self, index: VoxelIndex) -> Option<usize> {
        let (brick, layer, bit) = parts::locate(index);
        let first = self.sets.partition_point(|set| set.brick < brick);
        let mut sets = self.sets[first..]
            .iter()
            .take_while(|set| set.brick == brick);
        Some(first + sets.position(|set| set.voxels[layer] & bit != 0)?)
    }
}
