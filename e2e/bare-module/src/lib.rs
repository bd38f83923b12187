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
