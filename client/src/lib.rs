//! Walk a Hexfall world in a terminal, and the tools to make one.

pub mod net;
pub mod rain;
pub mod text;
