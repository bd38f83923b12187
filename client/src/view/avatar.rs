//! How another player looks.

use hexfall_hex::Point;

use super::camera::clamped;

const COATS: [[u8; 3]; 8] = [
    [245, 190, 40],
    [220, 65, 55],
    [50, 130, 225],
    [240, 125, 40],
    [160, 90, 215],
    [35, 185, 175],
    [240, 120, 175],
    [235, 235, 225],
];
const SKINS: [[u8; 3]; 3] = [[240, 195, 160], [200, 145, 100], [135, 90, 60]];

/// Another player, drawn in a rain coat and hat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Avatar {
    pub(super) feet: Point,
    pub(super) yaw: f32,
    seed: u64,
    pub(super) held: Option<u32>,
}

impl Avatar {
    /// A player who faces the compass bearing `yaw`. The same `seed` gives the same colours.
    pub fn new(feet: Point, yaw: f32, seed: u64) -> Self {
        Self {
            feet: clamped(feet),
            yaw,
            seed,
            held: None,
        }
    }

    /// The same with something in their hand, whose colour is `0xRRGGBB`.
    #[must_use]
    pub fn holding(self, held: Option<u32>) -> Self {
        Self { held, ..self }
    }

    /// The colour of the coat in sRGB, for a map or a name tag to match.
    pub fn color(&self) -> [u8; 3] {
        COATS[(self.seed % COATS.len() as u64) as usize]
    }

    pub(super) fn skin(&self) -> [u8; 3] {
        SKINS[(self.seed / COATS.len() as u64 % SKINS.len() as u64) as usize]
    }
}
