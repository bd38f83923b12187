//! Long work, done in short slices so that players' calls get in between.
//!
//! One chain of scheduled calls serves every world. Tables say what is left to do, and a slice
//! commits its work together with its cursor, so a slice may run twice or not at all.

mod batches;
mod budget;
pub mod chain;
mod deletion;
mod falls;
mod figures;
pub mod generation;
pub mod last_words;
mod packing;
mod planning;
mod pregeneration;
pub mod publishing;
mod regions;
mod respawn;
pub mod searching;
mod slice;
mod start;
pub mod tasks;
pub mod ticks;
pub mod undoing;
mod upgrade;
pub mod watchdog;
mod world_job;
