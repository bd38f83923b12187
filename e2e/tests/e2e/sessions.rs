//! Players' sessions over bad networks, on a real host and on the store in memory.

mod art;
mod faults;
mod moving;
mod party;
mod seeded;
mod servers;
