//! The last step at the surface, which looks at a cell's neighbours.

use hexfall_hex::{CellIndex, HexDirection};

use super::rivers::RiverCell;
use super::window::Window;
use crate::math::Point;
use crate::recipe::Recipe;
use crate::{Cell, WaterBodyType};

/// Raises a dry cell to hold the water beside it, or points a river cell downstream.
pub fn finish(
    recipe: &Recipe,
    columns: &[Cell],
    rivers: &[RiverCell],
    window: Window,
    cell: CellIndex,
) -> Cell {
    let place = window.inner(cell);
    let mut cell = columns[window.index(place)];
    let wet_neighbors = || {
        HexDirection::all()
            .into_iter()
            .filter_map(move |direction| {
                let other = &columns[window.index(place.neighbor(direction))];
                other.is_wet().then_some((direction, other.water_level))
            })
    };
    if !cell.is_wet() {
        let held = |near: usize| columns[near].is_wet().then_some(columns[near].water_level);
        let levels = window
            .neighbors(place)
            .map(|near| held(near).unwrap_or(i16::MIN));
        cell.elevation = levels.into_iter().fold(cell.elevation, i16::max);
        cell.water_level = cell.elevation;
    } else if cell.water_body_type == WaterBodyType::River
        && let Some(river) = rivers[window.index(place)].water
    {
        let ways_down = wet_neighbors().filter(|&(_, level)| level <= cell.water_level);
        let ways_out = HexDirection::all().into_iter();
        let ways_out = ways_out.filter(|&way| recipe.is_past_open_edge(place.neighbor(way)));
        let merit = |way: HexDirection| {
            let next = window.index(place.neighbor(way));
            let is_onward = rivers[next]
                .water
                .is_some_and(|next| next.progress > river.progress);
            let is_an_end = columns[next].water_body_type != WaterBodyType::River;
            let alignment = Point::from_hex(way.to_vector()).dot(river.heading);
            (
                is_onward || is_an_end && alignment > 0.0,
                is_onward || is_an_end,
                alignment,
            )
        };
        cell.flow_direction = ways_down
            .map(|(direction, _)| direction)
            .chain(ways_out)
            .reduce(|best, way| if merit(way) > merit(best) { way } else { best });
    }
    cell
}
