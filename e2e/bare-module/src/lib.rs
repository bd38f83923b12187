//! The least that a reducer can do, for benchmarks to compare with: update one small row.

use spacetimedb::{ReducerContext, Table, reducer, table};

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
