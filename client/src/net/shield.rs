//! Contains the SDK's panics. It panics when a connection dies under it, which here is routine.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

/// The name that the SDK gives its own thread.
const SDK_THREAD: &str = "spacetimedb-background-connection";

thread_local! {
    static SHIELDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `call` into the SDK. If it panics, prints nothing and returns `None`.
pub(super) fn shielded<T>(call: impl FnOnce() -> T) -> Option<T> {
    static QUIET_HOOK: Once = Once::new();
    QUIET_HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !panic_is_contained() {
                report(info);
            }
        }));
    });
    let before = SHIELDED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(call));
    SHIELDED.set(before);
    result.ok()
}

/// Whether a panic on this thread, now, only ends a connection.
pub(crate) fn panic_is_contained() -> bool {
    SHIELDED.get() || thread::current().name() == Some(SDK_THREAD)
}
