//! The six faces of a section, and how each one's outer layer lies in its bands.

use crate::band::{BAND_ROWS, Band, BandSet, band_origin};
use crate::coordinates::SIDE;
use crate::rows::Rows;

/// The last column, row or layer of a section.
const LAST: usize = SIDE - 1;

/// The bits of a word that one band's rows take up, when they stand for rows.
const BAND_BITS: u32 = (1 << BAND_ROWS) - 1;

/// Voxels of one face. A side face has a word for each layer, and the top and bottom have a word
/// for each row. The bits are rows on the X faces, and columns on the others.
pub(crate) type FaceVoxels = Rows<SIDE>;

/// A side of a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// East: column 31.
    PosX,
    /// West: column 0.
    NegX,
    /// Up: layer 31.
    PosY,
    /// Down: layer 0.
    NegY,
    /// South: row 31.
    PosZ,
    /// North: row 0.
    NegZ,
}

impl Face {
    /// All six, in the order that they are declared.
    pub const fn all() -> [Self; 6] {
        use Face::*;
        [PosX, NegX, PosY, NegY, PosZ, NegZ]
    }

    /// The face of the neighbour that touches this one.
    pub const fn opposite(self) -> Self {
        match self {
            Self::PosX => Self::NegX,
            Self::NegX => Self::PosX,
            Self::PosY => Self::NegY,
            Self::NegY => Self::PosY,
            Self::PosZ => Self::NegZ,
            Self::NegZ => Self::PosZ,
        }
    }

    /// The column, layer or row that is outermost on this face.
    #[inline(always)]
    const fn edge(self) -> usize {
        match self {
            Self::PosX | Self::PosY | Self::PosZ => LAST,
            Self::NegX | Self::NegY | Self::NegZ => 0,
        }
    }

    /// The bands that reach this face.
    #[inline(always)]
    pub(crate) const fn bands(self) -> BandSet {
        match self {
            Self::PosX | Self::NegX => BandSet::ALL,
            Self::PosY | Self::NegY => BandSet::layer(self.edge()),
            Self::PosZ | Self::NegZ => BandSet::stack(self.edge()),
        }
    }

    /// The voxels on this face, in any band that reaches it.
    #[inline(always)]
    pub(crate) fn outer_voxels(self) -> Band {
        match self {
            Self::PosX | Self::NegX => Band::repeat(1 << self.edge()),
            Self::PosY | Self::NegY => Band::ALL,
            Self::PosZ | Self::NegZ => Band::single(self.edge() % BAND_ROWS, u32::MAX),
        }
    }

    /// The bands that hold any of `voxels`.
    pub(crate) fn bands_holding(self, voxels: &FaceVoxels) -> BandSet {
        let in_band = |place: usize| BAND_BITS << (place * BAND_ROWS);
        let held = match self {
            Self::PosX | Self::NegX => BandSet::from_fn(|place| voxels.to_row_mask(in_band(place))),
            Self::PosY | Self::NegY => {
                let rows = voxels.to_row_mask(u32::MAX);
                BandSet::from_fn(|place| {
                    if rows & in_band(place) == 0 {
                        0
                    } else {
                        u32::MAX
                    }
                })
            }
            Self::PosZ | Self::NegZ => {
                let layers = voxels.to_row_mask(u32::MAX);
                BandSet::from_fn(|_| layers)
            }
        };
        held & self.bands()
    }

    /// Copies the outer voxels of one band to their place in `face`.
    #[inline(always)]
    pub(crate) fn copy_out(self, band: usize, voxels: &Band, face: &mut FaceVoxels) {
        let (y, first_row) = band_origin(band);
        match self {
            Self::PosX | Self::NegX => {
                let rows = voxels.to_row_mask(1 << self.edge());
                face.0[y] = face.0[y] & !(BAND_BITS << first_row) | rows << first_row;
            }
            Self::PosY | Self::NegY => face.0[first_row..][..BAND_ROWS].copy_from_slice(&voxels.0),
            Self::PosZ | Self::NegZ => face.0[y] = voxels.0[self.edge() % BAND_ROWS],
        }
    }

    /// The part of `face` that lies in one band.
    #[inline(always)]
    pub(crate) fn copy_in(self, band: usize, face: &FaceVoxels) -> Band {
        let (y, first_row) = band_origin(band);
        match self {
            Self::PosX | Self::NegX => {
                Band::from_row_mask(face.0[y] >> first_row) & self.outer_voxels()
            }
            Self::PosY | Self::NegY => Band::from_fn(|row| face.0[first_row + row]),
            Self::PosZ | Self::NegZ => Band::single(self.edge() % BAND_ROWS, face.0[y]),
        }
    }
}
