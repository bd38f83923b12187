//! Row formats, and what happens when rows are damaged.

use std::collections::BTreeSet;

use hexfall_hex::ChunkCoordinates;
use hexfall_light::DecodeError;
use hexfall_world::{
    BlockEdit, MemoryWorld, SectionCoordinates, SectionEdits, SectionRow, WorldStore, section_key,
    upgrade,
};
use hexfall_worldgen::Cell;
use hexfall_worldgen::seed::Key;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fixtures::*;

#[test]
fn edits_are_pinned_byte_for_byte() {
    let mut world = flat_world(1, 1);
    world.put_box(at(2, 1, 0), at(4, 1, 0), SAND);
    world.put(at(9, 1, 0), TORCH);
    // A voxel differs from the layer below in its own layer, and in the next.
    let voxels = |cols| [0b110, 1, cols, 1, cols];
    let sand = [&[0, 7, 0, 44, 1][..], &voxels(0b11100)].concat();
    let torch = [&[1, 7, 0, 5, 0][..], &voxels(0b10)].concat();
    let expected = [&[2][..], &sand, &torch].concat();
    assert_eq!(world.edits(section(0)).unwrap(), expected);
    assert_eq!(
        upgrade::edits(&[1, 2, 4, 3, 0, 44, 1, 4, 0, 1, 0, 5, 0]),
        Ok(expected)
    );
}

#[test]
fn an_upgrade_takes_a_whole_section_of_edits_and_names_damage() {
    let whole =
        SectionEdits::from_bytes(&upgrade::edits(&[1, 0, 0, 0, 128, 7, 0]).unwrap()).unwrap();
    assert_eq!(whole.iter().filter(|edit| edit.1 == 7).count(), 32768);
    assert_eq!(
        upgrade::edits(&[1, 0, 0, 1, 0, 7]),
        Err(DecodeError::Truncated)
    );
    assert_eq!(
        upgrade::edits(&[1, 1, 0, 0, 128, 7, 0]),
        Err(DecodeError::TooLong)
    );
}

#[test]
fn damaged_edits_are_named() {
    let read = |bytes: &[u8]| SectionEdits::from_bytes(bytes).unwrap_err();
    assert_eq!(read(&[]), DecodeError::Truncated);
    assert_eq!(read(&[2, 0, 4, 0, 7, 0, 1, 1]), DecodeError::Truncated);
    let one_voxel_twice = [2, 0, 10, 0, 7, 0, 1, 1, 1, 8, 0, 1, 1, 1];
    assert_eq!(read(&one_voxel_twice), DecodeError::Disordered);
    assert_eq!(read(&[1, 0, 0, 1, 0, 7, 0]), DecodeError::Outdated(1));
    assert_eq!(read(&[9]), DecodeError::UnknownVersion(9));
}

#[test]
fn one_more_block_among_ten_thousand_rewrites_under_a_kilobyte_of_rows() {
    let mut world = world_of(1, 1, |_, _| Cell::dry(32));
    let scattered = Vec::from_iter((0..10_000).map(|number| {
        let draw = |axis, bound| Key::new(number, "edit").with(axis).below(bound) as i32;
        BlockEdit::set(
            at(draw(0, 32), draw(1, 31), draw(2, 32)),
            [0, DIRT, WOOD, SAND][draw(3, 4) as usize],
        )
    }));
    scattered
        .chunks(4096)
        .for_each(|edits| drop(world.set_blocks(edits).unwrap()));
    let rows = |world: &MemoryWorld| {
        let sections = world
            .chunk_edits(chunk(0, 0))
            .into_iter()
            .chain(world.light(chunk(0, 0)));
        BTreeSet::from_iter(sections.flat_map(|section| section.split()))
    };
    let before = rows(&world);
    world.put(at(12, 12, 12), LEAVES);
    let written: usize = rows(&world)
        .symmetric_difference(&before)
        .map(|row| row.1.len())
        .sum();
    assert!((1..1000).contains(&written), "{written}");
}

fn fuzzing() -> ProptestConfig {
    let cases = std::env::var("HEXFALL_FUZZ_CASES").map_or(2000, |n| n.parse().unwrap());
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(0), None);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(fuzzing())]

    #[test]
    fn any_bytes_are_refused_or_read_as_edits_that_read_back_equal(
        runs in prop::collection::vec(prop_oneof![4 => 0..3_u8, 1 => any::<u8>()], 0..=24),
    ) {
        if let Ok(edits) = SectionEdits::from_bytes(&[&[2, 5, runs.len() as u8, 0], &runs[..]].concat()) {
            prop_assert_eq!(SectionEdits::from_bytes(&edits.to_bytes()), Ok(edits));
        }
    }
}

#[test]
fn section_keys_are_safe_in_javascript_and_exist_only_for_real_sections() {
    assert_eq!(
        section_key(SectionCoordinates::new(chunk(3, 4), -1)),
        Some(4004 * 1024 + 511)
    );
    let last = SectionCoordinates::new(ChunkCoordinates::new(255, 255, 999), 511);
    let last_row = SectionRow {
        section: last,
        data: vec![2, 127, 0, 0],
    }
    .split()
    .remove(0)
    .0;
    assert!(
        section_key(last).unwrap() < 1 << 40
            && last_row == section_key(last).unwrap() + (127 << 40)
    );
    assert_eq!(section_key(section(512)), None);
    assert_eq!(section_key(SectionCoordinates::new(chunk(-1, 0), 0)), None);
}

#[test]
fn a_damaged_row_is_an_error_that_says_where_it_is() {
    let mut world = flat_world(1, 1);
    world.put_light(section(0), Some(vec![2, 0]));
    let refusal = world.view(chunk(0, 0)).unwrap_err().to_string();
    let expected = format!(
        "the stored light of {} cannot be read: it is cut short",
        section(0)
    );
    assert_eq!(refusal, expected);
    world.put_edits(section(-1), Some(vec![3]));
    let refusal = world.world().block(at(0, -1, 0)).unwrap_err().to_string();
    assert!(refusal.ends_with("it is in format 3, which needs a newer Hexfall"));
}
