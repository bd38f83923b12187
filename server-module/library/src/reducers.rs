//! Every reducer. Each authorises its caller, and hands the work to the rules, the store or a job.
//! A refusal is an `Err`, which makes the host undo the whole call.

mod admin;
mod adoption;
mod chunks;
mod crossing;
mod host;
mod moderation;
mod play;
mod secrets;
mod session;
mod worlds;

pub use host::{run_jobs, run_watchdog, run_world_tick};
