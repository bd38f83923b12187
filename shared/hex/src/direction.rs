//! The six ways out of a cell.

use crate::HexCoordinates;

/// A step to a neighbouring cell. The numbers are stored in tables, as a facing or a flow.
///
/// ```text
///      2 NorthWest / \ NorthEast 1
///          3 West |   | East 0
///      4 SouthWest \ / SouthEast 5
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum HexDirection {
    /// (1, 0)
    #[default]
    East = 0,
    /// (1, -1)
    NorthEast = 1,
    /// (0, -1)
    NorthWest = 2,
    /// (-1, 0)
    West = 3,
    /// (-1, 1)
    SouthWest = 4,
    /// (0, 1)
    SouthEast = 5,
}

impl HexDirection {
    /// The six directions, counterclockwise from east.
    pub const fn all() -> [Self; 6] {
        [
            Self::East,
            Self::NorthEast,
            Self::NorthWest,
            Self::West,
            Self::SouthWest,
            Self::SouthEast,
        ]
    }

    /// The direction with this number, or `None` above 5.
    pub const fn from_index(index: u8) -> Option<Self> {
        if index < 6 {
            Some(Self::all()[index as usize])
        } else {
            None
        }
    }

    /// This direction's number, 0 to 5.
    pub const fn to_index(self) -> u8 {
        self as u8
    }

    /// The axial offset of one step this way.
    #[inline]
    pub const fn to_vector(self) -> HexCoordinates {
        const STEPS: [(i32, i32); 6] = [(1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1), (0, 1)];
        let (x, z) = STEPS[self as usize];
        HexCoordinates::new(x, z)
    }

    /// This direction after `steps` sixths of a turn counterclockwise.
    pub const fn rotate(self, steps: u8) -> Self {
        Self::all()[(self as usize + steps as usize) % 6]
    }

    /// The next direction clockwise on a map: east becomes south-east.
    pub const fn rotate_clockwise(self) -> Self {
        self.rotate(5)
    }

    /// The next direction counterclockwise on a map: east becomes north-east.
    pub const fn rotate_counterclockwise(self) -> Self {
        self.rotate(1)
    }

    /// The way back.
    pub const fn opposite(self) -> Self {
        self.rotate(3)
    }
}
