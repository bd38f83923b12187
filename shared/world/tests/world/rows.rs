//! Row formats, and what happens when rows are damaged.

use hexfall_hex::ChunkCoordinates;
use hexfall_light::DecodeError;
use hexfall_world::{SectionCoordinates, SectionEdits, WorldStore, section_key};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fixtures::*;

#[test]
fn edits_are_pinned_byte_for_byte() {
    let mut world = flat_world(1, 1);
    world.put_box(at(2, 1, 0), at(4, 1, 0), SAND);
    world.put(at(9, 1, 0), TORCH);
    let expected = [1, 2, 4, 3, 0, 44, 1, 4, 0, 1, 0, 5, 0];
    assert_eq!(world.edits(section(0)).unwrap(), expected);

    let whole_section = [1, 0, 0, 0, 128, 7, 0];
    assert_eq!(
        SectionEdits::from_bytes(&whole_section).unwrap().to_bytes(),
        whole_section
    );
}

#[test]
fn damaged_edits_are_named() {
    let read = |bytes: &[u8]| SectionEdits::from_bytes(bytes).unwrap_err();
    assert_eq!(read(&[]), DecodeError::Truncated);
    assert_eq!(read(&[1, 0, 0, 1, 0, 7]), DecodeError::Truncated);
    assert_eq!(read(&[1, 1, 0, 0, 128, 7, 0]), DecodeError::TooLong);
    assert_eq!(read(&[9]), DecodeError::UnknownVersion(9));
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
        if let Ok(edits) = SectionEdits::from_bytes(&[&[1], &runs[..]].concat()) {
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
    assert!(section_key(last).unwrap() < 1 << 53);
    assert_eq!(section_key(section(512)), None);
    assert_eq!(section_key(SectionCoordinates::new(chunk(-1, 0), 0)), None);
}

#[test]
fn a_damaged_row_is_an_error_that_says_where_it_is() {
    let mut world = flat_world(1, 1);
    world.put_light(section(0), Some(vec![1, 255]));
    let refusal = world.view(chunk(0, 0)).unwrap_err().to_string();
    let expected = format!(
        "the stored light of {} cannot be read: it is cut short",
        section(0)
    );
    assert_eq!(refusal, expected);
    world.put_edits(section(-1), Some(vec![2]));
    let refusal = world.world().block(at(0, -1, 0)).unwrap_err().to_string();
    assert!(refusal.ends_with("it is in format 2, which needs a newer Hexfall"));
}
