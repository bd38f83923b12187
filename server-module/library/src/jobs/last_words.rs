//! What must still happen if a hook panics. The host then undoes the call and wipes the memory, but
//! the log and a volatile schedule outlast that.

use std::cell::RefCell;
use std::panic;
use std::sync::Once;

thread_local! {
    static LAST_WORDS: RefCell<Option<Box<dyn FnOnce()>>> = const { RefCell::new(None) };
}

/// Runs `work`, and `last_words` if that panics.
pub fn guard<T>(last_words: impl FnOnce() + 'static, work: impl FnOnce() -> T) -> T {
    static LISTENING: Once = Once::new();
    LISTENING.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |about| {
            report(about);
            LAST_WORDS.take().into_iter().for_each(|words| words());
        }));
    });
    LAST_WORDS.set(Some(Box::new(last_words)));
    let outcome = work();
    LAST_WORDS.take();
    outcome
}
