//! What all jobs have in common.

/// How long a slice aims to take. The clock stands still during a call, so each job turns this
/// into units of its own work.
pub const SLICE_MILLISECONDS: u64 = 18;

/// What a world's job wants after a slice.
pub enum Next {
    Cursor(u32),
    Finished,
}
