//! The module in `docs/crates.md`, compiled and linted as the page has it.
//!
//! It cannot be a doc test, since rustdoc would wrap it in a function, where tables do not compile.

mod island {
    include!(concat!(env!("OUT_DIR"), "/module.rs"));
}
