//! The start zone and the forbidden zones.

use hexfall_hex::OffsetCoordinates;

use super::window::centre;
use crate::ZoningType;
use crate::math::{Bounded, Point, lerp, smoothstep};
use crate::recipe::Recipe;
use crate::tile::StartZone;

/// Round the start zone, the ground may rise or fall only this much in each cell.
const APRON_SLOPE: f32 = 0.8;
/// That limit fades out between these distances from the zone.
const APRON_FADE: [f32; 2] = [6.0, 24.0];

#[inline]
pub fn zoning(recipe: &Recipe, start: StartZone, cell: OffsetCoordinates) -> ZoningType {
    if cell.to_hex().distance_to(start.centre) <= start.radius.into() {
        return ZoningType::Start;
    }
    let (zones, size) = (recipe.definition().zones(), recipe.size());
    let from_edge = cell
        .col
        .min(cell.row)
        .min(size.cols() - 1 - cell.col)
        .min(size.rows() - 1 - cell.row);
    let in_a_circle = zones.forbidden.iter().any(|zone| {
        centre(cell).distance_to(recipe.lattice.across(zone.center)) <= zone.radius as f32
    });
    if in_a_circle || from_edge < zones.forbidden_border.into() {
        ZoningType::Forbidden
    } else {
        ZoningType::Normal
    }
}

/// Whether a cell is in the start zone, or in the one ring round it that is level with it.
#[inline]
pub fn is_levelled(start: StartZone, cell: OffsetCoordinates) -> bool {
    cell.to_hex().distance_to(start.centre) <= u32::from(start.radius) + 1
}

/// Slopes the ground beyond that ring to meet it.
#[inline]
pub fn apron(start: StartZone, point: Point, height: f32) -> f32 {
    let beyond = point.distance_to(Point::from_hex(start.centre)) - f32::from(start.radius) - 1.0;
    if beyond >= APRON_FADE[1] {
        return height;
    }
    let (level, leeway) = (
        f32::from(start.height) + 0.5,
        beyond.at_least(0.0) * APRON_SLOPE,
    );
    let limited = height.at_least(level - leeway).at_most(level + leeway);
    lerp(
        limited,
        height,
        smoothstep(APRON_FADE[0], APRON_FADE[1], beyond),
    )
}
