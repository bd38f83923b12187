//! What Hexfall's generator makes, for code that reads it and needs no generator.
//!
//! A chunk's [`Terrain`] has each [`Cell`] and the [`Underground`] below them, and an [`Overview`] is
//! the land from afar. `hexfall-worldgen` passes all of this on.

mod cell;
mod fitting;
pub mod limits;
mod overview;
mod terrain;
mod underground;

pub use cell::{Cell, NO_FLOW, NO_WATER, WaterBodyType, ZoningType};
pub use fitting::{Fitting, Form};
pub use overview::{Building, Overview, Sample, Sight};
pub use terrain::Terrain;
pub use underground::{DamagedUnderground, Filling, Hollow, Run, Underground};
