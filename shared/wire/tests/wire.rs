//! Bytes that stay as they are, come back whole, and are refused when damaged.

#![cfg(test)]

use std::collections::BTreeMap;
use std::sync::Arc;

use hexfall_hex::{
    CellIndex, ChunkCoordinates, HexCoordinates, Point, VoxelCoordinates, WorldSize,
};
use hexfall_sim::{Command, Timestamp};
use hexfall_wire::*;
use hexfall_world::{BlockEdit, Catalog, MemoryWorld, NewChunk, WorldStore};
use hexfall_worldgen::{Definition, Plan, Recipe};

const CHUNK: ChunkCoordinates = ChunkCoordinates::new(2, 2, 0);

fn world() -> MemoryWorld {
    let (definition, size) = (
        Definition::preset("default").unwrap(),
        "5x5".parse().unwrap(),
    );
    let mut world = MemoryWorld::new(Arc::new(Catalog::from_definition(&definition)), 0, size);
    let plan = Plan::new(Arc::new(Recipe::new(Arc::new(definition), 42, size))).unwrap();
    let chunks = plan.chunks(&[CHUNK]).unwrap();
    world.add_chunks(&[NewChunk::from(&chunks[0])]).unwrap();
    world
}

fn cells(chunk: ChunkCoordinates) -> impl Iterator<Item = HexCoordinates> {
    CellIndex::all().map(move |cell| chunk.hex_at(cell))
}

fn contents(world: &MemoryWorld) -> Contents {
    let resources = world.resources(CHUNK).into_iter().map(|it| (it, 3));
    Contents::new(
        resources.collect(),
        world.light(CHUNK),
        world.chunk_edits(CHUNK),
    )
}

#[test]
fn a_call_and_a_row_have_these_bytes() {
    let request = Request::Command(Command::Dig(VoxelCoordinates::new(1, -1, 64)));
    assert_eq!(
        Call {
            serial: 7,
            walk: None,
            request
        }
        .to_bytes(),
        [3, 7, 0, 2, 6, 2, 1, 128, 1]
    );
    assert_eq!(
        Row::Seat(Some(5)).to_bytes(Topic::Lobby, Timestamp(2)),
        [3, 1, 1, 4, 1, 1, 5]
    );
    assert_eq!(
        Topic::Chunk(ChunkCoordinates::new(1, 2, 3)).key(),
        0x0401_0201
    );
}

#[test]
fn a_later_version_may_add_a_field_or_a_kind_of_row() {
    assert_eq!(Row::read(&[1, 1, 5, 99]), Ok(Some(Row::Seat(Some(5)))));
    assert_eq!(Row::read(&[127, 1, 2]), Ok(None));
    assert_eq!(Call::read(&[4, 7, 1, 0]), Err(WireError::Version(4)));
}

#[test]
fn every_topic_of_the_largest_world_has_a_key_of_its_own() {
    let size = WorldSize::new(256, 256).unwrap();
    for dimension in [0, 999] {
        let of_chunk = |it| {
            [
                Topic::Chunk(it),
                Topic::Changes(Area::of(it)),
                Topic::Bodies(Area::of(it)),
            ]
        };
        let tiles = Tile::finest(dimension, size).chain(Tile::map(dimension, size));
        let topics = (size.chunks(dimension).flat_map(of_chunk)).chain(tiles.map(Topic::Horizon));
        for topic in topics.chain([Topic::World(dimension)]) {
            assert_eq!(Topic::from_key(topic.key()), topic);
            assert!(Topic::keys_of(dimension).contains(&topic.key()));
        }
    }
    assert_eq!(Tile::map(0, size).count(), 16);
}

#[test]
fn a_figure_is_within_a_256th_of_a_cell_in_every_corner_of_its_area() {
    let area = Area::of(ChunkCoordinates::new(255, 255, 0));
    for cell in [0, 3, 12, 15]
        .into_iter()
        .flat_map(|place| cells(area.chunk(place)))
    {
        let middle = Point::on_floor_of(VoxelCoordinates::from_hex(cell, -70));
        let feet = Point {
            x: middle.x - 0.49,
            z: middle.z + 0.37,
            ..middle
        };
        let sent = Figure::new(Identity([1; 32]), area, feet, -1.0, None).feet(area);
        assert!((sent.x - feet.x).hypot(sent.z - feet.z) < 1.0 / 256.0 && sent.y == feet.y);
        let falling = Figure::new(Identity([1; 32]), area, feet.raised(0.25), 0.0, Some(-17.0));
        assert_eq!(
            (falling.feet(area).y, falling.rise()),
            (-69.75, Some(-17.0))
        );
    }
}

#[test]
fn a_packed_chunk_has_the_same_voxels_and_light() {
    let world = world();
    let data = contents(&world).into_data(CHUNK, world.terrain(CHUNK).unwrap());
    let read = ChunkData::read(CHUNK, &data.to_bytes()).unwrap();
    let mut terrain = (*read.terrain).clone();
    terrain
        .original_elevation
        .clone_from(&data.terrain.original_elevation);
    terrain
        .distance_to_water
        .clone_from(&data.terrain.distance_to_water);
    terrain
        .distance_to_sea
        .clone_from(&data.terrain.distance_to_sea);
    assert!(
        ChunkData {
            terrain: Arc::new(terrain),
            ..read
        } == data
    );
}

#[test]
fn changes_turn_one_state_into_the_next_even_when_made_twice() {
    let mut world = world();
    let [torch, air] = ["torch", "air"].map(|name| world.catalog().block_named(name).unwrap().id);
    let at =
        |n: usize| VoxelCoordinates::from_hex(cells(CHUNK).nth(n * 97).unwrap(), 60 + n as i32 * 3);
    let (mut fed, mut light) = (Contents::default(), BTreeMap::new());
    let mut old = Contents::default();
    for step in 0..20 {
        let block = if step < 10 { torch } else { air };
        world
            .set_blocks(&[BlockEdit::set(at(step % 10), block)])
            .unwrap();
        let mut new = contents(&world);
        new.resources.drain(..step);
        let changes = ChunkChanges::read(&ChunkChanges::between(&old, &new).to_bytes()).unwrap();
        (0..=step % 2).for_each(|_| changes.apply(&mut fed, &mut light));
        assert_eq!((&fed.resources, &fed.edits), (&new.resources, &new.edits));
        assert_eq!(light, LightHash::all(&new));
        old = new;
    }
}

#[test]
fn a_long_batch_is_deflated_and_comes_back_whole() {
    let changes = ChunkChanges::between(&Contents::default(), &contents(&world()));
    let batch = Row::Changes(Vec::from_iter((0..16).map(|it| (it, changes.clone()))));
    let bytes = batch.to_bytes(Topic::Changes(Area::of(CHUNK)), Timestamp(2));
    assert!(bytes.len() < 2 * changes.to_bytes().len());
    let (_, rest) = Header::read(&bytes).unwrap();
    assert_eq!(Row::read(rest), Ok(Some(batch)));
    assert_eq!(Row::read(&rest[..rest.len() - 1]), Err(WireError::Damaged));
}

#[test]
fn a_chunk_that_is_cut_short_is_refused_and_no_spoiled_byte_panics() {
    let world = world();
    let bytes = contents(&world)
        .into_data(CHUNK, world.terrain(CHUNK).unwrap())
        .to_bytes();
    for place in (0..bytes.len()).step_by(23) {
        assert!(ChunkData::read(CHUNK, &bytes[..place]) == Err(WireError::Damaged));
        let mut spoiled = bytes.clone();
        spoiled[place] ^= 0xff;
        assert!(
            ChunkData::read(CHUNK, &spoiled)
                .ok()
                .is_none_or(|it| it.terrain.is_complete())
        );
    }
}
