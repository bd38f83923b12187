//! Each resource rule fails on a world spoiled in that one way.

use hexfall_hex::{ChunkCoordinates, HexCoordinates};

use super::ground::{Ground, under_water};
use super::{flat_with, thing};
use crate::resources::check::{ResourceFault, ResourceRule, check};
use crate::{Cell, Definition, PlacedResource, Terrain, ZoningType};

/// On the last column of the first chunk, so that its footprint crosses into the next.
const SOUND: PlacedResource = PlacedResource {
    origin: HexCoordinates::new(26, 10),
    y: 8,
    resource_def_id: 1,
    clump_id: 1,
    facing: 0,
    amount: 2,
};
const SECOND_CELL: HexCoordinates = HexCoordinates::new(27, 10);

fn definition() -> Definition {
    flat_with(&thing(
        "footprint = [[0, 0], [1, 0]]\nperimeter = 1\namount = [2, 3]\nrequires_flat_area = true\n\
         shape = [{ block = 'leaves', at = [0, 3] }]\nspawns = [{ biome = 'plain' }]",
    ))
}

fn on_level_ground(placed: &[PlacedResource]) -> Vec<ResourceRule> {
    Ground::level().broken_rules(&definition(), placed)
}

fn with_cell(at: HexCoordinates, cell: Cell) -> Vec<ResourceRule> {
    Ground::new(|hex| if hex == at { cell } else { Cell::dry(8) })
        .broken_rules(&definition(), &[SOUND])
}

#[test]
fn a_sound_resource_passes() {
    assert_eq!(on_level_ground(&[SOUND]), []);
}

#[test]
fn a_row_that_the_definition_does_not_allow_fails() {
    let spoiled = [
        PlacedResource {
            resource_def_id: 2,
            ..SOUND
        },
        PlacedResource {
            clump_id: 2,
            ..SOUND
        },
        PlacedResource { facing: 6, ..SOUND },
        PlacedResource { amount: 4, ..SOUND },
    ];
    for placed in spoiled {
        assert_eq!(
            on_level_ground(&[placed]),
            [ResourceRule::Definition],
            "{placed:?}"
        );
    }
}

#[test]
fn a_floating_resource_fails() {
    assert_eq!(
        on_level_ground(&[PlacedResource { y: 9, ..SOUND }]),
        [ResourceRule::Ground]
    );
}

#[test]
fn a_footprint_over_the_edge_of_the_world_fails() {
    let placed = PlacedResource {
        origin: HexCoordinates::ORIGIN,
        facing: 3,
        ..SOUND
    };
    assert_eq!(on_level_ground(&[placed]), [ResourceRule::Bounds]);
}

#[test]
fn a_resource_in_the_wrong_chunk_fails() {
    let terrain = Terrain::from_fn(|_| Cell::dry(8));
    let faults = check(
        &definition(),
        ChunkCoordinates::new(1, 0, 0),
        |_| Some((&terrain, &[SOUND])),
        |_| false,
    );
    let expected = ResourceFault {
        origin: SOUND.origin,
        rule: ResourceRule::Owner,
    };
    assert_eq!(faults, [expected]);
}

#[test]
fn bad_ground_under_any_cell_of_the_footprint_fails() {
    let foreign = Cell {
        biome_id: 5,
        second_biome_id: 5,
        ..Cell::dry(8)
    };
    assert_eq!(with_cell(SECOND_CELL, foreign), [ResourceRule::Biome]);
    assert_eq!(
        with_cell(
            SECOND_CELL,
            Cell {
                elevation: 8,
                water_level: 9,
                ..under_water(1)
            }
        ),
        [ResourceRule::Range]
    );
    assert_eq!(with_cell(SECOND_CELL, Cell::dry(9)), [ResourceRule::Flat]);
    assert_eq!(
        with_cell(HexCoordinates::new(28, 10), Cell::dry(11)),
        [ResourceRule::Slope]
    );
}

#[test]
fn a_footprint_or_a_shape_in_the_start_zone_fails() {
    let start = Cell {
        zoning_type: ZoningType::Start,
        ..Cell::dry(8)
    };
    assert_eq!(with_cell(SECOND_CELL, start), [ResourceRule::StartZone]);
    assert_eq!(
        with_cell(HexCoordinates::new(26, 13), start),
        [ResourceRule::StartZone]
    );
}

#[test]
fn a_footprint_on_a_footprint_or_a_perimeter_fails_across_chunks() {
    let beside = |x| {
        on_level_ground(&[
            SOUND,
            PlacedResource {
                origin: HexCoordinates::new(x, 10),
                ..SOUND
            },
        ])
    };
    assert_eq!(beside(27), [ResourceRule::Overlap; 2]);
    assert_eq!(beside(28), [ResourceRule::Overlap; 2]);
    assert_eq!(beside(29), []);
}
