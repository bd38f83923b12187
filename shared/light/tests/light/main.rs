//! Tests of the light engine, through its public API.
#![cfg(test)]

mod codec;
mod engine;
mod exact_cases;
mod helpers;
