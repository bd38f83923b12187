//! What makes a picture of fixed steps and late reports look continuous.

use glam::{DVec2, DVec3};
use hexfall_hex::{HexCoordinates, Point, WorldPosition};

/// The share of a gap that closes in `seconds`, at any frame rate.
pub fn eased(seconds: f64, time_constant: f64) -> f64 {
    1.0 - (-seconds / time_constant).exp()
}

/// The cell that holds a point, which is east and south.
pub fn cell_at(point: DVec2) -> HexCoordinates {
    HexCoordinates::from_unit_position(WorldPosition::new(point.x, point.y))
}

pub(crate) fn to_vector(Point { x, y, z }: Point) -> DVec3 {
    DVec3::new(x, y, z)
}

pub(crate) fn to_point(DVec3 { x, y, z }: DVec3) -> Point {
    Point { x, y, z }
}
