//! Long work, done in short slices so that players' calls get in between.
//!
//! One chain of scheduled calls serves every world. Tables say what is left to do, and a slice
//! commits its work together with its cursor, so a slice may run twice or not at all.

mod budget;
pub mod chain;
mod deletion;
mod figures;
pub mod generation;
mod planning;
mod pregeneration;
mod respawn;
mod slice;
mod start;
pub mod tasks;
mod ticks;
mod upgrade;
pub mod watchdog;
mod world_job;
