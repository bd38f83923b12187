//! Row formats, and what happens when rows are damaged.

use std::collections::BTreeMap;

use hexfall_hex::ChunkCoordinates;
use hexfall_light::{ChunkLightMap, DecodeError};
use hexfall_world::{
    Catalog, CatalogRows, DayCycle, LightFault, MemoryWorld, SectionCoordinates, SectionEdits,
    VoxelLight, WorldStore, check_light, section_key,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::fixtures::*;

fn section(y: i32) -> SectionCoordinates {
    SectionCoordinates::new(chunk(0, 0), y)
}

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

fn first_fault(world: &MemoryWorld) -> Option<LightFault> {
    let chunks = world.chunks();
    let views: BTreeMap<_, _> = chunks.map(|at| (at, world.view(at).unwrap())).collect();
    let mut outcomes = views
        .values()
        .map(|view| check_light(view, |at| views.get(&at)));
    outcomes.find_map(Result::err)
}

#[test]
fn the_light_rule_finds_any_one_spoiled_voxel() {
    let mut sound = world_of(2, 1, |col, _| flooded(if col < 8 { -20 } else { 8 }, 8));
    sound.plant(HUT, at(31, 8, 16));
    assert_eq!(first_fault(&sound), None);
    let places = [
        at(31, 9, 16),
        at(32, 9, 16),
        at(2, -15, 2),
        at(20, -300, 2),
        at(20, 300, 2),
    ];
    for (voxel, flip) in places.into_iter().flat_map(|at| [(at, 0x01), (at, 0x10)]) {
        let (section, index) = SectionCoordinates::locate(voxel, 0);
        let light = sound.world().light(voxel).unwrap();
        let row = sound
            .light(section.chunk)
            .into_iter()
            .find(|row| row.section == section);
        let stored = row.map(|row| ChunkLightMap::from_bytes(&row.data).unwrap());
        let mut map = stored.unwrap_or(ChunkLightMap::filled(light));
        map.set(index, VoxelLight::from_byte(light.to_byte() ^ flip));

        let mut spoiled = sound.clone();
        spoiled.put_light(section, Some(map.to_bytes()));
        assert!(
            first_fault(&spoiled).unwrap().at.distance_to(voxel) <= 1,
            "{voxel}"
        );
    }
}

#[test]
fn the_light_rule_finds_a_lost_row_and_an_edit_that_was_never_relit() {
    let mut lost = flat_world(1, 1);
    lost.put_light(section(0), None);
    let fault = first_fault(&lost).unwrap();
    assert_eq!(
        (fault.stored, fault.expected),
        (VoxelLight::DARK, VoxelLight::SKY)
    );

    let mut stale = flat_world(1, 1);
    stale.put(at(4, -40, 4), TORCH);
    stale.put_edits(section(-2), None);
    assert_eq!(first_fault(&stale).unwrap().at, at(4, -40, 4));
}

#[test]
fn a_catalog_reads_back_from_its_rows_and_refuses_damaged_ones() {
    let spoiled = |spoil: fn(&mut CatalogRows)| {
        let mut rows = CATALOG.rows().clone();
        spoil(&mut rows);
        Catalog::new(rows).map_err(|error| error.to_string())
    };
    assert_eq!(
        spoiled(|rows| rows.blocks.reverse()).unwrap().rows(),
        CATALOG.rows()
    );
    let refuses = |spoil, cause| assert!(spoiled(spoil).unwrap_err().contains(cause), "{cause}");
    refuses(|rows| rows.blocks[0].light = 1, "block 0 is not air");
    refuses(|rows| rows.blocks[3].name.clear(), "\"water\"");
    refuses(|rows| rows.blocks[2].id = 1, "block 1 is listed twice");
    refuses(|rows| rows.biomes.clear(), "no biome");
    refuses(
        |rows| rows.biomes[0].base_block = TORCH,
        "not opaque and dark",
    );
    refuses(
        |rows| rows.resources[0].shape[0].x = 127,
        "more than 8 cells",
    );
    refuses(
        |rows| rows.resources[0].shape[0].block = 77,
        "unknown block 77",
    );
}

#[test]
fn the_hour_wraps_in_both_directions_and_never_overflows() {
    let day = DayCycle {
        midnight: 0,
        day_seconds: 240,
    };
    assert_eq!(
        [60, 240, -60].map(|s| day.hour(s * 1_000_000)),
        [6.0, 0.0, 18.0]
    );
    for (midnight, day_seconds) in [(i64::MIN, 0), (i64::MAX, u32::MAX), (1, u32::MAX)] {
        assert!(
            (0.0..24.0).contains(
                &DayCycle {
                    midnight,
                    day_seconds
                }
                .hour(0)
            )
        );
    }
}
