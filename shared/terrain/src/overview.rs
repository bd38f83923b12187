//! A coarse picture of the land.

use hexfall_hex::{HexCoordinates, OffsetCoordinates, VoxelCoordinates};

/// A square of samples, every so many rows and columns. Its last row and column are the first of
/// the next square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Overview {
    /// The cell of the first sample.
    pub corner: OffsetCoordinates,
    /// Rows or columns from one sample to the next.
    pub step: i32,
    /// Row by row. Those past the world's edge are of the nearest cell in it.
    pub samples: Vec<Sample>,
    /// The structures of its places and villages.
    pub buildings: Vec<Building>,
    /// What a map marks. Where the samples are far apart, it leaves out the caves.
    pub sights: Vec<(HexCoordinates, Sight)>,
}

/// Something worth walking to.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// One of the definition's places by its name, or a settlement by that of its kind.
    Place(String),
    /// Where a cave comes out.
    CaveMouth,
}

/// The land round one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sample {
    /// Ground fills every y below this.
    pub elevation: i16,
    /// Water fills from there up to this.
    pub water_level: i16,
    /// The strongest biome.
    pub biome_id: u16,
    /// The block of a road or a square.
    pub paving: Option<u16>,
    /// A kind of tree. They are as thick as the real ones, but not in the same places.
    pub tree: Option<u16>,
}

/// A structure that the plan has placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Building {
    /// The voxel from which its shape is measured.
    pub origin: VoxelCoordinates,
    /// Its kind.
    pub resource_def_id: u16,
    /// How far it is turned from East, 0 to 5.
    pub facing: u8,
}

impl Overview {
    /// Steps along each side.
    pub const SQUARES: i32 = 64;

    /// The sample so many steps east and south of the first, or the nearest that there is.
    pub fn sample(&self, col: i32, row: i32) -> Sample {
        let [col, row] = [col, row].map(|steps| steps.clamp(0, Self::SQUARES));
        self.samples[(row * (Self::SQUARES + 1) + col) as usize]
    }

    /// The cell so many steps east and south of the first.
    pub fn cell(&self, col: i32, row: i32) -> OffsetCoordinates {
        OffsetCoordinates::new(
            self.corner.row + row * self.step,
            self.corner.col + col * self.step,
        )
    }
}
