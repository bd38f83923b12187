//! Tests and benchmarks of Hexfall on a real SpacetimeDB host.
