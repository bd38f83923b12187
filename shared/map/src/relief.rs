//! Light and shadow, from a sun in the north-west.

use hexfall_hex::{HexCoordinates, HexDirection, OffsetCoordinates};

use crate::color::Color;
use crate::sheet::Sheet;

/// How many rows of heights shading needs on each side of a cell.
pub const REACH: i32 = 8;
/// The way to the sun: east, south and up.
const SUN: [f32; 3] = [-0.55, -0.5, 0.67];
/// Slopes are drawn this many times as steep as a rise of one voxel a cell being 45 degrees.
const STEEPNESS: f32 = 0.72;
/// The cells toward the sun that can cast a shadow, and how much higher each must be to do so.
const CASTERS: [(HexCoordinates, f32); 4] = [
    (HexCoordinates::new(-1, -1), 2.0),
    (HexCoordinates::new(-2, -2), 3.4),
    (HexCoordinates::new(-3, -4), 5.5),
    (HexCoordinates::new(-5, -7), 9.5),
];
/// A shadow begins at this share of that height, and takes at most this share of the sun.
const SHADOW_ONSET: f32 = 0.8;
const DEEPEST_SHADOW: f32 = 0.45;
/// The light of the sun on level ground and of the sky. Together they leave a colour unchanged.
const SUNLIGHT: [f32; 3] = [0.55, 0.51, 0.44];
const SKYLIGHT: [f32; 3] = [0.45, 0.49, 0.56];

/// How much sun falls on a cell: 1 on level ground, and 0 on a slope that faces away.
pub fn sunshine(heights: &Sheet<f32>, cell: OffsetCoordinates) -> f32 {
    let hex = cell.to_hex();
    let height = |offset: HexCoordinates| {
        let cell = (hex + offset).to_offset();
        *heights.nearest(cell.row, cell.col)
    };
    // Two rings of neighbours smooth over the steps of whole-numbered ground.
    let (mut east, mut south) = (0.0, 0.0);
    for direction in HexDirection::all() {
        let near = direction.to_vector();
        let between = near + direction.rotate_clockwise().to_vector();
        for (offset, weight) in [
            (near, 0.5 / 3.0),
            (between, 0.3 / 9.0),
            (near + near, 0.2 / 12.0),
        ] {
            let (way, rise) = (
                offset.to_unit_position(),
                height(offset) * weight * STEEPNESS,
            );
            east += rise * way.x as f32;
            south += rise * way.z as f32;
        }
    }
    let facing =
        (SUN[2] - east * SUN[0] - south * SUN[1]) / (1.0 + east * east + south * south).sqrt();

    let here = height(HexCoordinates::ORIGIN);
    let shadows = CASTERS.map(|(offset, rise)| {
        ((height(offset) - here) / rise - SHADOW_ONSET).clamp(0.0, DEEPEST_SHADOW)
    });
    facing.max(0.0) / SUN[2] * (1.0 - shadows.into_iter().fold(0.0, f32::max))
}

/// A colour in warm sun and cool shade.
pub fn lit(color: Color, sunshine: f32) -> Color {
    Color(
        [0, 1, 2]
            .map(|channel| color.0[channel] * (SKYLIGHT[channel] + SUNLIGHT[channel] * sunshine)),
    )
}
