//! How a Hexfall world looks, whoever draws it.
//!
//! The ray tracer, the mesher and the browser's shaders take their blocks' forms, the colours of
//! the hour and their noise from here, so that they show the same world.

pub mod daylight;
pub mod fitting;
pub mod grain;
pub mod material;
pub mod math;
pub mod prism;
