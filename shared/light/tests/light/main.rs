//! Tests of the light engine, through its public API.
#![allow(clippy::unwrap_used, reason = "a test's helpers fail as the test does")]

mod codec;
mod engine;
mod exact_cases;
mod helpers;
