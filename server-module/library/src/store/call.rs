//! What is kept in memory of the call in hand, the time that callers have taken, and bodies' trails.

use std::cell::RefCell;
use std::num::NonZeroUsize;
use std::rc::Rc;

use hexfall_sim::{Call, Timestamp, Trails};
use lru::LruCache;
use spacetimedb::{Identity, ReducerContext};

use crate::compat::sender;

/// Far more than can be active within the few seconds for which an entry matters.
const CALLERS: NonZeroUsize = NonZeroUsize::new(16_384).unwrap();

type Shared = Rc<RefCell<Call<Identity>>>;

thread_local! {
    /// The state of the latest call, which is known by its time and its sender.
    static CALL: RefCell<Option<((spacetimedb::Timestamp, Identity), Shared)>> = const { RefCell::new(None) };
    /// In a table, a refusal would undo the charge for the work that led to it.
    static BUSY_UNTIL: RefCell<LruCache<Identity, Timestamp>> = RefCell::new(LruCache::new(CALLERS));
    pub(super) static TRAILS: Rc<RefCell<Trails<Identity>>> = Rc::default();
}

pub(super) fn state(ctx: &ReducerContext) -> Shared {
    let key = (ctx.timestamp, sender(ctx));
    CALL.with_borrow_mut(|call| {
        call.take_if(|call| call.0 != key);
        Rc::clone(&call.get_or_insert_with(|| (key, Rc::default())).1)
    })
}

pub(super) fn busy_until(id: Identity) -> Timestamp {
    BUSY_UNTIL.with_borrow(|times| times.peek(&id).copied().unwrap_or_default())
}

pub(super) fn set_busy_until(id: Identity, time: Timestamp) {
    BUSY_UNTIL.with_borrow_mut(|times| times.put(id, time));
}
