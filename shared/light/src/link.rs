//! The eight ways from a section to one that it touches.

use crate::border::FaceLevels;
use crate::coordinates::SIDE;
use crate::rows::{EVEN_BITS, ODD_BITS, Rows};
use crate::{Face, SectionCoordinates};

/// The shift that takes the first column of a row to the last.
const ACROSS: u32 = SIDE as u32 - 1;

/// Where a neighbouring section lies.
///
/// Odd rows lie half a cell to the east. So the last cell of a chunk touches the first cell of the
/// chunk at (+1, +1), while the chunks at (+1, -1) and (-1, +1) do not touch it at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Link {
    /// Across a face.
    Face(Face),
    /// In the chunk at (+1, +1), through column 31 of row 31.
    SouthEast,
    /// In the chunk at (-1, -1), through column 0 of row 0.
    NorthWest,
}

impl From<Face> for Link {
    fn from(face: Face) -> Self {
        Self::Face(face)
    }
}

impl Link {
    /// The six faces, then the two corners.
    pub fn all() -> [Self; 8] {
        let [a, b, c, d, e, f] = Face::all().map(Self::Face);
        [a, b, c, d, e, f, Self::SouthEast, Self::NorthWest]
    }

    /// The same link, seen from its other end.
    pub const fn opposite(self) -> Self {
        match self {
            Self::Face(face) => Self::Face(face.opposite()),
            Self::SouthEast => Self::NorthWest,
            Self::NorthWest => Self::SouthEast,
        }
    }

    /// The face that holds this end's voxels. A corner's column is part of a Z face.
    pub const fn face(self) -> Face {
        match self {
            Self::Face(face) => face,
            Self::SouthEast => Face::PosZ,
            Self::NorthWest => Face::NegZ,
        }
    }

    /// The section at the far end of this link from `section`.
    pub const fn neighbor_of(self, section: SectionCoordinates) -> SectionCoordinates {
        let (dx, dy, dz) = match self {
            Self::Face(Face::PosX) => (1, 0, 0),
            Self::Face(Face::NegX) => (-1, 0, 0),
            Self::Face(Face::PosY) => (0, 1, 0),
            Self::Face(Face::NegY) => (0, -1, 0),
            Self::Face(Face::PosZ) => (0, 0, 1),
            Self::Face(Face::NegZ) => (0, 0, -1),
            Self::SouthEast => (1, 0, 1),
            Self::NorthWest => (-1, 0, -1),
        };
        SectionCoordinates::new(section.chunk.shifted(dx, dz), section.y.wrapping_add(dy))
    }

    /// Which bits of each word of [`Self::face`] touch the neighbour.
    pub(crate) const fn touching_bits(self) -> u32 {
        match self {
            Self::Face(_) => u32::MAX,
            Self::SouthEast => 1 << ACROSS,
            Self::NorthWest => 1,
        }
    }

    /// For each voxel of our face, the brightest voxel of `theirs` that touches it.
    pub(crate) fn brightest_touching(self, theirs: &FaceLevels) -> FaceLevels {
        // A row that sticks out toward the neighbour also touches the rows on either side.
        let three_rows = |protruding: u32| {
            let north = theirs.shifted(|rows| rows << 1 & Rows::repeat(protruding));
            let south = theirs.shifted(|rows| rows >> 1 & Rows::repeat(protruding));
            theirs.max(&north).max(&south)
        };
        match self {
            Self::Face(Face::PosX) => three_rows(ODD_BITS),
            Self::Face(Face::NegX) => three_rows(EVEN_BITS),
            Self::Face(Face::PosY | Face::NegY) => *theirs,
            Self::Face(Face::PosZ) => theirs.max(&theirs.shifted(|cols| cols >> 1)),
            Self::Face(Face::NegZ) => theirs.max(&theirs.shifted(|cols| cols << 1)),
            Self::SouthEast => theirs.shifted(|cols| cols << ACROSS),
            Self::NorthWest => theirs.shifted(|cols| cols >> ACROSS),
        }
    }

    const fn bit(self) -> u8 {
        1 << match self {
            Self::Face(face) => face as u8,
            Self::SouthEast => 6,
            Self::NorthWest => 7,
        }
    }
}

/// Some of a section's links.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LinkSet(u8);

impl LinkSet {
    /// Adds the links that are `wanted`.
    pub fn insert_where(&mut self, wanted: impl Fn(Link) -> bool) {
        for link in Link::all().into_iter().filter(|&link| wanted(link)) {
            self.insert(link);
        }
    }

    pub fn insert(&mut self, link: Link) {
        self.0 |= link.bit();
    }

    pub fn iter(self) -> impl Iterator<Item = Link> {
        let links = Link::all().into_iter();
        links.filter(move |link| self.0 & link.bit() != 0)
    }
}
