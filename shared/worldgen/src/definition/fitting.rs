//! The blocks that a door or a ladder takes, one for each way that it can stand.

pub use hexfall_terrain::{Fitting, Form};

use super::{Block, Opacity};

impl Block {
    /// How it stands, if it is a door or a ladder.
    pub fn fitting(&self) -> Option<Fitting> {
        Some(Fitting::new(self.form?, self.id, self.variant))
    }

    /// The other ways in which a block that has just been read can stand.
    pub(super) fn other_variants(&self) -> impl Iterator<Item = Self> {
        (1..self.form.map_or(0, Form::variants)).map(|variant| {
            let mut block = Self {
                id: self.id + u16::from(variant),
                variant,
                ..self.clone()
            };
            if block.fitting().is_some_and(|fitting| fitting.is_open) {
                (block.solid, block.opacity) = (false, Opacity::Clear);
            }
            if block.fitting().is_some_and(|fitting| fitting.is_upper) {
                (block.cost, block.drops) = (Vec::new(), Vec::new());
            }
            block
        })
    }
}
