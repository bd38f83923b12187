//! The least that a module can do, for benchmarks to compare with: write rows, by no rules.

use spacetimedb::{ReducerContext, SpacetimeType, Table, reducer, table};

#[table(name = counter, public)]
struct Counter {
    #[primary_key]
    id: u32,
    value: u64,
}

#[reducer(init)]
fn init(ctx: &ReducerContext) {
    ctx.db.counter().insert(Counter { id: 0, value: 0 });
}

#[reducer]
fn count(ctx: &ReducerContext) {
    if let Some(mut counter) = ctx.db.counter().id().find(0) {
        counter.value += 1;
        ctx.db.counter().id().update(counter);
    }
}

#[table(name = blob, public)]
struct Blob {
    #[primary_key]
    id: u64,
    #[index(btree)]
    chunk_id: i64,
    data: Vec<u8>,
}

/// A row to write, with so many bytes of data.
#[derive(SpacetimeType)]
struct Put {
    id: u64,
    chunk_id: i64,
    size: u32,
}

#[reducer]
fn put_blobs(ctx: &ReducerContext, puts: Vec<Put>) {
    for Put { id, chunk_id, size } in puts {
        // A row that is written back unchanged is sent to nobody.
        let mut data = ctx
            .timestamp
            .to_micros_since_unix_epoch()
            .to_le_bytes()
            .to_vec();
        data.resize(size as usize, 0);
        ctx.db.blob().id().delete(id);
        ctx.db.blob().insert(Blob { id, chunk_id, data });
    }
}

/// The columns of Hexfall's `terrain_chunk`.
#[table(name = terrain, public)]
struct Terrain {
    #[primary_key]
    chunk_id: i64,
    elevation: Vec<i16>,
    water_level: Vec<i16>,
    water_body_type: Vec<u8>,
    flow_direction: Vec<u8>,
    biome_id: Vec<i16>,
    second_biome_id: Vec<i16>,
    biome_blend: Vec<u8>,
    vegetation_density: Vec<u8>,
    zoning_type: Vec<u8>,
    original_elevation: Vec<i16>,
    distance_to_water: Vec<i16>,
    distance_to_sea: Vec<i16>,
}

/// Stores each chunk's terrain, and a row of each of these sizes for it.
#[reducer]
fn put_chunks(ctx: &ReducerContext, first_id: i64, sizes: Vec<Vec<u32>>) {
    for (chunk_id, sizes) in (first_id..).zip(sizes) {
        // The host stores equal blobs once, so each differs from all the others.
        let mut mark = chunk_id << 16;
        let mut bytes = |size: u32| {
            mark += 1;
            let mut bytes = vec![0; size.max(8) as usize];
            bytes[..8].copy_from_slice(&mark.to_le_bytes());
            bytes
        };
        let words = |column| {
            let mut words = vec![0; 1024];
            (words[0], words[1]) = (chunk_id as i16, column);
            words
        };
        ctx.db.terrain().insert(Terrain {
            chunk_id,
            elevation: words(0),
            water_level: words(1),
            water_body_type: bytes(1024),
            flow_direction: bytes(1024),
            biome_id: words(2),
            second_biome_id: words(3),
            biome_blend: bytes(1024),
            vegetation_density: bytes(1024),
            zoning_type: bytes(1024),
            original_elevation: words(4),
            distance_to_water: words(5),
            distance_to_sea: words(6),
        });
        for (id, size) in ((chunk_id as u64) << 16..).zip(sizes) {
            let data = bytes(size);
            ctx.db.blob().insert(Blob { id, chunk_id, data });
        }
    }
}
