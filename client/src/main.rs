//! The `hexfall` command.

fn main() {}
