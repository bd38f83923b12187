//! Walk a Hexfall world in a terminal, and the tools to make one.

pub mod cli;
pub mod net;
pub mod rain;
pub mod text;
pub mod view;
pub mod world_source;
