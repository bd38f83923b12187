use hexfall_hex::{
    CellIndex, ChunkCoordinates, ChunkId, HexCoordinates, OffsetCoordinates, WorldSize,
};
use proptest::prelude::*;

use crate::{hex, seeded};

#[test]
fn the_cell_north_west_of_the_origin_ends_the_chunk_before() {
    let cell = OffsetCoordinates::new(-1, -1).to_hex();
    assert_eq!(
        ChunkCoordinates::from_hex(cell, 7),
        ChunkCoordinates::new(-1, -1, 7)
    );
    assert_eq!(cell.cell_index().get(), 1023);
    assert_eq!(CellIndex::new(1024), None);
}

#[test]
fn coordinates_that_would_share_a_key_get_none() {
    for (x, z, dimension) in [
        (-1, 1, 0),
        (0, -1, 1),
        (1000, 0, 0),
        (0, 1000, 0),
        (0, 0, 1000),
    ] {
        assert_eq!(ChunkCoordinates::new(x, z, dimension).to_index(), None);
    }
    for id in [i64::MIN, 0, 1_000_000_001, i64::MAX] {
        assert_eq!(ChunkId::new(id), None);
    }
    assert_eq!(ChunkId::from_cell_id(1023), None);
    assert_eq!(ChunkId::from_cell_id(u64::MAX), None);
}

#[test]
fn surrounding_is_three_by_three_in_reading_order() {
    let chunk = ChunkCoordinates::new(0, 5, 2);
    let expected = [4, 5, 6].map(|z| [-1, 0, 1].map(|x| ChunkCoordinates::new(x, z, 2)));
    assert_eq!(chunk.surrounding(), expected.as_flattened());
    assert!(chunk.within(1).eq(chunk.surrounding()));
    assert_eq!(chunk.distance_to(chunk.shifted(-3, 2)), 3);
}

#[test]
fn a_world_holds_only_its_own_chunks() {
    let size = WorldSize::new(3, 2).unwrap();
    let ids = size.chunks(1).filter_map(|chunk| size.chunk_id(chunk));
    assert!(
        ids.map(|id| id.get() - 1_000_000)
            .eq([1, 2, 3, 1001, 1002, 1003])
    );
    assert_eq!(size.chunk_id(ChunkCoordinates::new(3, 0, 1)), None);
    assert_eq!((size.cols(), size.rows()), (96, 64));
    assert!(size.contains_hex(HexCoordinates::new(-31, 63)));
    assert!(!size.contains_hex(HexCoordinates::new(-32, 63)));
    assert!(!size.contains_hex(HexCoordinates::new(i32::MAX, 63)));
}

#[test]
fn sizes_read_as_people_type_them() {
    for text in ["32x32", "32X32", "32", " 32 x 32 ", "32×32"] {
        assert_eq!(text.parse(), WorldSize::new(32, 32));
    }
    let refusal = |text: &str| text.parse::<WorldSize>().unwrap_err().to_string();
    assert_eq!(
        refusal("0x8"),
        "a world is 1 to 256 chunks on each side, not 0 x 8"
    );
    assert_eq!(
        refusal("8x257"),
        "a world is 1 to 256 chunks on each side, not 8 x 257"
    );
    assert_eq!(
        refusal("-8"),
        "\"-8\" is not a size: write 1 to 256 chunks a side, as 32x16 or 32"
    );
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_chunk_and_an_index_name_one_cell(cell in hex()) {
        let (offset, index) = (cell.to_offset(), cell.cell_index());
        prop_assert_eq!(index.get() as i32, offset.row.rem_euclid(32) * 32 + offset.col.rem_euclid(32));
        prop_assert_eq!(ChunkCoordinates::from_hex(cell, 0).hex_at(index), cell);
    }

    #[test]
    fn keys_follow_the_formula_and_convert_back(
        x in 0..1000, z in 0..1000, dimension in 0..1000u32, index in 0..1024usize,
    ) {
        let chunk = ChunkCoordinates::new(x, z, dimension);
        let id = chunk.to_index().unwrap();
        prop_assert_eq!(id.get(), i64::from(dimension) * 1_000_000 + i64::from(z * 1000 + x + 1));
        prop_assert_eq!(ChunkCoordinates::from_index(id), chunk);

        let cell = CellIndex::new(index).unwrap();
        prop_assert_eq!(id.to_cell_id(cell), id.get() as u64 * 1024 + index as u64);
        prop_assert_eq!(ChunkId::from_cell_id(id.to_cell_id(cell)), Some((id, cell)));
    }
}
