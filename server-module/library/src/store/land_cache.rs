//! The resources, light and edits of the chunks that are in use, kept from call to call.
//!
//! Reading a row from the host costs far more than anything that is then done with it. But memory
//! outlasts a refused call, whose writes the tables lose. So each write also gives a counter a
//! value that it never has again, and the cache holds only while that is the value it last saw.

use std::cell::{Cell, RefCell};
use std::num::NonZeroUsize;

use hexfall_hex::ChunkCoordinates;
use hexfall_world::{Decoded, Resource, SectionRow};
use lru::LruCache;
use spacetimedb::{Identity, ReducerContext, Timestamp};

use super::counters::Counter;
use super::sections::Row;
use super::time;
use crate::compat::sender;

/// About 50 MB.
const CHUNKS: NonZeroUsize = NonZeroUsize::new(4096).unwrap();

/// What has been read of one chunk.
#[derive(Default)]
pub(super) struct Kept {
    pub is_stored: bool,
    pub resources: Option<Vec<Resource>>,
    /// Its rows of light, and those of edits; and the sections that each add up to.
    pub sections: [Option<Vec<Row>>; 2],
    pub joined: [Option<Vec<SectionRow>>; 2],
}

thread_local! {
    /// The time and the sender of the call that has noted a write since the last [`check`].
    static LAST_WRITER: Cell<Option<(Timestamp, Identity)>> = const { Cell::new(None) };
    static DECODED: &'static Decoded = Box::leak(Box::default());
    static CACHE: RefCell<(u64, LruCache<ChunkCoordinates, Kept>)> = RefCell::new((0, LruCache::new(CHUNKS)));
}

/// What has been decoded from the rows. It needs no [`check`].
pub(super) fn decoded() -> &'static Decoded {
    DECODED.with(|decoded| *decoded)
}

/// Empties the cache if the tables are not as it last saw them. Do this before any [`with`].
pub(super) fn check(ctx: &ReducerContext) {
    LAST_WRITER.set(None);
    let written = Counter::LandWritten.get(ctx);
    CACHE.with_borrow_mut(|(seen, chunks)| {
        if std::mem::replace(seen, written) != written {
            chunks.clear();
        }
    });
}

/// Notes that this call writes rows that may be kept.
pub(super) fn note_write(ctx: &ReducerContext) {
    let call = Some((ctx.timestamp, sender(ctx)));
    if LAST_WRITER.get() == call {
        return;
    }
    check(ctx);
    LAST_WRITER.set(call);
    let written = Counter::LandWritten.raise(ctx, time::now(ctx).0.unsigned_abs());
    CACHE.with_borrow_mut(|(seen, _)| *seen = written);
}

/// Calls `work` with what is kept of `chunk`.
pub(super) fn with<T>(chunk: ChunkCoordinates, work: impl FnOnce(&mut Kept) -> T) -> T {
    CACHE.with_borrow_mut(|(_, chunks)| {
        // Moving a chunk to the front at each of a call's many looks would cost more than it saves.
        match chunks.peek_mut(&chunk) {
            Some(kept) => work(kept),
            None => work(chunks.get_or_insert_mut(chunk, Kept::default)),
        }
    })
}

/// Has a chunk read afresh, as its rows have changed or gone.
pub fn forget(ctx: &ReducerContext, chunk: ChunkCoordinates) {
    note_write(ctx);
    CACHE.with_borrow_mut(|(_, chunks)| chunks.pop(&chunk));
}

/// The same for its resources alone.
pub(super) fn forget_resources(ctx: &ReducerContext, chunk: ChunkCoordinates) {
    note_write(ctx);
    with(chunk, |kept| kept.resources = None);
}

/// Keeps `resource` in place of the one with its id.
pub(super) fn update_resource(ctx: &ReducerContext, chunk: ChunkCoordinates, resource: Resource) {
    let replace = |kept: &mut Kept| {
        let old = kept
            .resources
            .iter_mut()
            .flatten()
            .find(|old| old.id == resource.id);
        old.map(|old| std::mem::replace(old, resource))
    };
    // Often only its amount has changed, which is not kept.
    if with(chunk, replace) != Some(resource) {
        note_write(ctx);
    }
}

/// Has every chunk read afresh. A repair begins so, since the damage may have been done by SQL.
pub fn clear() {
    CACHE.with_borrow_mut(|(_, chunks)| chunks.clear());
}
