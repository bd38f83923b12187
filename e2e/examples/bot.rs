//! One SDK client in a process of its own.

fn main() {}
