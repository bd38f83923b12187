//! Chunks that arrive beside stored ones.

use std::sync::Arc;

use hexfall_hex::ChunkCoordinates;
use hexfall_world::{
    AIR, ChunkLightRow, MemoryWorld, NewChunk, Resource, WorldError, WorldStore, chunk_cost,
};
use hexfall_worldgen::Cell;

use crate::fixtures::*;

fn level_chunk(x: i32, z: i32, elevation: i16) -> NewChunk {
    new_chunk(chunk(x, z), |_, _| Cell::dry(elevation))
}

fn west_half(elevation: i16) -> MemoryWorld {
    let mut world = empty_world(2, 1);
    world.add_chunks(&[level_chunk(0, 0, elevation)]).unwrap();
    world
}

#[test]
fn an_arrival_that_changes_nothing_next_door_writes_only_its_own_rows() {
    let changes = west_half(8).add_chunks(&[level_chunk(1, 0, 8)]).unwrap();
    let (chunk, sky_section) = (chunk(1, 0), 1);
    assert_eq!(changes.chunks, [ChunkLightRow { chunk, sky_section }]);
    let written: Vec<_> = changes.light.iter().map(|row| row.section).collect();
    assert!(matches!(written[..], [only] if only.chunk == chunk && only.y == 0));
}

#[test]
fn ground_that_ends_on_a_section_border_needs_no_row_at_all() {
    assert_eq!(west_half(-32).light(chunk(0, 0)), []);
}

#[test]
fn a_tunnel_that_ends_at_a_missing_chunk_is_dark_until_the_valley_arrives() {
    let mut world = west_half(100);
    world.put_box(at(20, 70, 4), at(31, 71, 4), AIR);
    assert_eq!(world.levels(at(31, 70, 4)), (0, 0));
    world.add_chunks(&[level_chunk(1, 0, 8)]).unwrap();
    assert_eq!(world.levels(at(31, 70, 4)), (14, 0));
    world.assert_equals_the_reference();
}

#[test]
fn a_torch_high_beside_a_missing_chunk_shines_into_its_sky_when_it_arrives() {
    let mut world = west_half(8);
    world.put(at(31, 127, 4), TORCH);
    world.add_chunks(&[level_chunk(1, 0, 8)]).unwrap();
    assert_eq!(world.levels(at(32, 128, 4)), (15, 13));
    world.assert_equals_the_reference();
}

#[test]
fn an_arriving_overhang_darkens_its_neighbour_and_an_arriving_lamp_brightens_it() {
    let mut world = west_half(8);
    let mut east = level_chunk(1, 0, 8);
    let awning = Resource {
        facing: 3,
        ..resource(AWNING, at(32, 8, 8))
    };
    east.resources = vec![awning, resource(GEODE, at(33, 8, 26))];
    world.add_chunks(&[east]).unwrap();
    assert_eq!(world.levels(at(27, 8, 8)).0, 11);
    assert_eq!(world.levels(at(31, 8, 26)), (15, 9));
    world.assert_equals_the_reference();
}

#[test]
fn the_tallest_terrain_is_lit_exactly_and_its_plain_sections_take_no_rows() {
    let cliff = |col, _| match col {
        0..16 => Cell::dry(10_000),
        16..32 => Cell::dry(-1000),
        _ => flooded(-1000, 9990),
    };
    let world = world_of(2, 1, cliff);
    assert_eq!(chunk_cost(&world.terrain(chunk(0, 0)).unwrap()), 345);
    assert_eq!(world.levels(at(20, -1000, 4)), (15, 0));
    assert_eq!(
        [32, 38, 39].map(|col| world.levels(at(col, 0, 4)).0),
        [13, 1, 0]
    );

    let ocean = world_of(1, 1, |_, _| flooded(-1000, 10_000));
    assert_eq!(ocean.light(chunk(0, 0)).len(), 1);
}

#[test]
fn chunks_that_cannot_arrive_are_refused_and_change_nothing() {
    let mut world = west_half(8);
    let mut refusal = |chunks: &[NewChunk]| world.add_chunks(chunks).unwrap_err();
    let east = level_chunk(1, 0, 8);
    assert_eq!(
        refusal(&[level_chunk(0, 0, 8)]),
        WorldError::AlreadyStored(chunk(0, 0))
    );
    assert_eq!(
        refusal(&[east.clone(), east.clone()]),
        WorldError::AlreadyStored(chunk(1, 0))
    );
    assert!(matches!(
        refusal(&[east.clone(), level_chunk(2, 0, 8)]),
        WorldError::ChunkOutsideWorld { .. }
    ));

    let mut short = east;
    Arc::make_mut(&mut short.terrain).elevation.clear();
    assert_eq!(refusal(&[short]), WorldError::DamagedTerrain(chunk(1, 0)));
    assert_eq!(Vec::from_iter(world.chunks()), [chunk(0, 0)]);
}

#[test]
fn a_chunk_that_is_not_this_worlds_is_refused_with_the_reason() {
    let size = west_half(8).size();
    for (dimension, (x, chunk_dimension), reason) in [
        (
            0,
            (2, 0),
            "chunk (2, 0) is outside the world, which is 2x1 chunks",
        ),
        (
            3,
            (1, 0),
            "chunk (1, 0) is in dimension 0, and this world is dimension 3",
        ),
        (1000, (1, 1000), "a dimension is 0 to 999, not 1000"),
    ] {
        let mut world = MemoryWorld::new(CATALOG.clone(), dimension, size);
        let chunk = ChunkCoordinates::new(x, 0, chunk_dimension);
        let arrival = world.add_chunks(&[new_chunk(chunk, |_, _| Cell::dry(8))]);
        assert_eq!(arrival.unwrap_err().to_string(), reason);
        assert_eq!(world.view(chunk).unwrap_err().to_string(), reason);
    }
}
