//! The `hexfall` command, run as a user runs it, with no server.

mod inspect;
