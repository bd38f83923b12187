//! The frame in which sections are stored: a version byte, then numbered parts.
//!
//! A part describes one *brick* of 8 x 8 x 8 voxels, and depends on no other. So a section's bytes
//! can be [`split`] into small rows, of which an edit rewrites only a few.
//!
//! ```text
//! part  = number: u8, length: u16, then so many bytes      in order of number
//! set   = layers: u8, then for each set bit: layer
//! layer = rows: u8,   then for each set bit: cols: u8
//! ```

use crate::{VoxelIndex, set_bits};

/// The first byte of a section's light or edits, and of each row of them.
pub const FORMAT_VERSION: u8 = 2;

/// Bricks in a section. A part's number is that of its brick, or that plus this.
pub const BRICKS: u8 = 64;

/// Voxels along each edge of a brick.
pub const BRICK_SIDE: usize = 8;

/// A row is no longer than this, unless it is a single part. Shorter rows make an edit cheaper,
/// and a chunk dearer to store and to send.
const ROW_BYTES: usize = 256;

const HEADER_BYTES: usize = 3;

/// Some voxels of a brick: a word for each layer, with bit `row * 8 + col`.
pub type BrickSet = [u64; BRICK_SIDE];

/// Why bytes are not a row of the format that they were read as.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// The first byte names a format that this version does not know.
    #[error("it is in format {0}, which needs a newer Hexfall")]
    UnknownVersion(u8),
    /// The first byte names an earlier format.
    #[error("it is in format {0}, and has yet to be upgraded")]
    Outdated(u8),
    /// The bytes end too soon.
    #[error("it is cut short")]
    Truncated,
    /// The bytes go on after the section's last voxel.
    #[error("it runs past the end of its section")]
    TooLong,
    /// Something is listed twice, or out of order.
    #[error("its parts are out of order")]
    Disordered,
}

/// The brick that holds a voxel, the voxel's layer in it, and its bit in that layer.
#[inline]
pub fn locate(index: VoxelIndex) -> (u8, usize, u64) {
    let (y, row, col) = (index.y(), index.cell().row(), index.cell().col());
    let brick = y / BRICK_SIDE * 16 + row / BRICK_SIDE * 4 + col / BRICK_SIDE;
    let bit = row % BRICK_SIDE * BRICK_SIDE + col % BRICK_SIDE;
    (brick as u8, y % BRICK_SIDE, 1 << bit)
}

/// The lowest height, row and column of `brick`.
#[inline]
pub fn corner(brick: u8) -> [usize; 3] {
    [4, 2, 0].map(|shift| usize::from(brick >> shift & 3) * BRICK_SIDE)
}

/// The voxels of a set in `brick`.
pub fn voxels(brick: u8, set: BrickSet) -> impl Iterator<Item = VoxelIndex> {
    let [y, row, col] = corner(brick);
    let layers = (y..).zip(set).filter(|&(_, bits)| bits != 0);
    layers.flat_map(move |(y, bits)| {
        let high = set_bits((bits >> 32) as u32).map(|bit| bit + 32);
        let bits = set_bits(bits as u32).chain(high);
        bits.map(move |bit| VoxelIndex::at(col + bit % BRICK_SIDE, y, row + bit / BRICK_SIDE))
    })
}

/// Adds the part whose contents `write` gives.
#[inline]
pub fn write_part(bytes: &mut Vec<u8>, number: u8, write: impl FnOnce(&mut Vec<u8>)) {
    bytes.extend([number, 0, 0]);
    let start = bytes.len();
    write(bytes);
    let length = (bytes.len() - start) as u16;
    bytes[start - 2..start].copy_from_slice(&length.to_le_bytes());
}

/// The number and the contents of each part.
pub fn read_parts(mut bytes: &[u8]) -> Result<Vec<(u8, &[u8])>, DecodeError> {
    match take(&mut bytes)? {
        [FORMAT_VERSION] => {}
        [older @ 1..FORMAT_VERSION] => return Err(DecodeError::Outdated(older)),
        [other] => return Err(DecodeError::UnknownVersion(other)),
    }
    let mut parts: Vec<(u8, &[u8])> = Vec::new();
    while !bytes.is_empty() {
        let [number, low, high] = take(&mut bytes)?;
        let contents = bytes.split_off(..usize::from(u16::from_le_bytes([low, high])));
        if number >= 2 * BRICKS {
            return Err(DecodeError::TooLong);
        } else if parts.last().is_some_and(|last| last.0 >= number) {
            return Err(DecodeError::Disordered);
        }
        parts.push((number, contents.ok_or(DecodeError::Truncated)?));
    }
    Ok(parts)
}

/// Adds a set of voxels.
#[inline]
pub fn write_set(bytes: &mut Vec<u8>, set: &BrickSet) {
    let header = bytes.len();
    bytes.push(0);
    for (layer, bits) in set.iter().enumerate().filter(|layer| *layer.1 != 0) {
        bytes[header] |= 1 << layer;
        // Every row is written, and an empty one is then overwritten. That spares a branch.
        let (mut packed, mut count) = ([0; BRICK_SIDE + 1], 1);
        for (row, cols) in bits.to_le_bytes().into_iter().enumerate() {
            packed[count] = cols;
            packed[0] |= u8::from(cols != 0) << row;
            count += usize::from(cols != 0);
        }
        bytes.extend_from_slice(&packed[..count]);
    }
}

/// Reads a set of voxels off the front of `bytes`.
#[inline]
pub fn read_set(bytes: &mut &[u8]) -> Result<BrickSet, DecodeError> {
    let mut set = BrickSet::default();
    for layer in set_bits(u8::from_le_bytes(take(bytes)?).into()) {
        for row in set_bits(u8::from_le_bytes(take(bytes)?).into()) {
            set[layer] |= u64::from(u8::from_le_bytes(take(bytes)?)) << (row * BRICK_SIDE);
        }
    }
    Ok(set)
}

/// Reads so many bytes off the front of `bytes`.
#[inline]
pub fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], DecodeError> {
    let (first, rest) = bytes.split_first_chunk().ok_or(DecodeError::Truncated)?;
    *bytes = rest;
    Ok(*first)
}

/// Cuts a section's bytes into short rows, each with the number of its first part. A row is in
/// the same format as the whole. Bytes that cannot be read stay in one piece.
///
/// The range of numbers is halved until each piece fits, so a change moves no cut far from it.
pub fn split(bytes: &[u8]) -> Vec<(u8, Vec<u8>)> {
    fn halve(parts: &[(u8, &[u8])], bit: u8, rows: &mut Vec<(u8, Vec<u8>)>) {
        let length = parts.iter().map(|part| HEADER_BYTES + part.1.len()).sum();
        if parts.len() > 1 && length >= ROW_BYTES {
            let (low, high) = parts.split_at(parts.partition_point(|part| part.0 & bit == 0));
            halve(low, bit / 2, rows);
            halve(high, bit / 2, rows);
        } else if let Some(&(first, _)) = parts.first() {
            let mut row: Vec<u8> = Vec::with_capacity(length);
            row.push(FORMAT_VERSION);
            for &(number, contents) in parts {
                write_part(&mut row, number, |row| row.extend_from_slice(contents));
            }
            rows.push((first, row));
        }
    }
    let mut rows = Vec::new();
    halve(&read_parts(bytes).unwrap_or_default(), BRICKS, &mut rows);
    if rows.is_empty() {
        rows.push((0, bytes.to_vec()));
    }
    rows
}

/// Whether two encodings are equal. In wasm, `==` goes through them a byte at a time.
pub fn are_same(a: &[u8], b: &[u8]) -> bool {
    let ((a, rest_of_a), (b, rest_of_b)) = (a.as_chunks(), b.as_chunks());
    let word = |&bytes| u128::from_ne_bytes(bytes);
    a.iter().map(word).eq(b.iter().map(word)) && rest_of_a == rest_of_b
}

/// Undoes [`split`], given the rows in any order. If one is in another format, that one is the
/// result, so that reading it gives the cause.
pub fn join(mut rows: Vec<Vec<u8>>) -> Vec<u8> {
    if let Some(foreign) = (rows.iter()).position(|row| row.first() != Some(&FORMAT_VERSION)) {
        return rows.swap_remove(foreign);
    }
    rows.sort_unstable_by_key(|row| row.get(1).copied());
    let mut bytes = Vec::with_capacity(rows.iter().map(Vec::len).sum());
    bytes.push(FORMAT_VERSION);
    rows.iter()
        .for_each(|row| bytes.extend_from_slice(&row[1..]));
    bytes
}
