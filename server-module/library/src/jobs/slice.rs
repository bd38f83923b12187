//! What all jobs have in common.

use spacetimedb::{ReducerContext, Table};

use crate::tables::client_session;

/// How long a slice of planning, generating or relighting aims to take. The clock stands still during a call, so each job turns this
/// into units of its own work.
pub const SLICE_MILLISECONDS: u64 = 18;

/// The same for the first two. The host idles between two slices, so they are longer while nobody
/// is connected to be kept waiting.
pub fn making_milliseconds(ctx: &ReducerContext) -> u64 {
    match ctx.db.client_session().count() {
        0 => 3 * SLICE_MILLISECONDS,
        _ => SLICE_MILLISECONDS,
    }
}

/// What a world's job wants after a slice.
pub enum Next {
    Cursor(u32),
    Finished,
}
