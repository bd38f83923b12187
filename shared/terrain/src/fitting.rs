//! Doors and ladders: blocks with a facing and a state.
//!
//! A voxel stores one id, so each way that such a block can stand is a block of its own, with the
//! same name. They take the ids after the one that the text gives.

use hexfall_hex::HexDirection;
use serde::Serialize;

const FACINGS: u8 = 6;

/// What sort of fitting a block is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Form {
    /// A panel, two to four voxels high, that opens and shuts.
    Door,
    /// It lies against a wall, and holds up whoever is in it.
    Ladder,
}

impl Form {
    /// Each of them, as a definition spells it.
    pub const ALL: [(&str, Self); 2] = [("door", Self::Door), ("ladder", Self::Ladder)];

    /// How many ids a block of this form takes.
    pub fn variants(self) -> u8 {
        match self {
            Self::Door => 4 * FACINGS,
            Self::Ladder => FACINGS,
        }
    }
}

/// One of the ways in which a door or a ladder can stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fitting {
    /// Which of the two it is.
    pub form: Form,
    /// The side of its cell that it hangs on. A shut door reaches from there to the opposite side.
    pub facing: HexDirection,
    /// Whether it is a door that is open.
    pub is_open: bool,
    /// Whether it is a part of a door above its foot. Only the foot is worth an item.
    pub is_upper: bool,
    first_id: u16,
}

impl Fitting {
    /// That of the block `id`, which is this `variant` of its form, counted from 0.
    pub fn new(form: Form, id: u16, variant: u8) -> Self {
        Self {
            form,
            facing: HexDirection::East.rotate(variant % FACINGS),
            is_open: variant / FACINGS % 2 == 1,
            is_upper: variant >= 2 * FACINGS,
            first_id: id.saturating_sub(variant.into()),
        }
    }

    /// The id of the block that stands so.
    pub fn id(self) -> u16 {
        let state = u8::from(self.is_open) + 2 * u8::from(self.is_upper);
        (self.first_id).saturating_add((state * FACINGS + self.facing.to_index()).into())
    }

    /// The same, so many sixths of a turn counterclockwise.
    #[must_use]
    pub fn turned(self, steps: u8) -> Self {
        let facing = self.facing.rotate(steps % FACINGS);
        Self { facing, ..self }
    }

    /// The same door, open or shut.
    #[must_use]
    pub fn with_open(self, is_open: bool) -> Self {
        Self { is_open, ..self }
    }

    /// The part of the same door that lies above this one.
    #[must_use]
    pub fn upper(self) -> Self {
        let is_upper = self.form == Form::Door;
        Self { is_upper, ..self }
    }
}
