//! Waiting for a state, on a machine of any speed.

/// Polls until `probe` gives a value. After [`PATIENCE`](crate::PATIENCE) it fails the test.
#[track_caller]
pub fn wait_for<T>(what: &str, probe: impl FnMut() -> Option<T>) -> T {
    match hexfall_host::poll(probe) {
        Some(value) => value,
        None => panic!("gave up waiting for {what}"),
    }
}

/// Polls until `done` holds.
#[track_caller]
pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    wait_for(what, || done().then_some(()));
}
