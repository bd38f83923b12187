//! From a plan tile to cells: the detail that the plan is too coarse for.
//!
//! Each cell is first worked out alone, from its own position. Only the last steps look at
//! neighbours, and for that the window has a halo of one cell. So a cell is the same whichever
//! window it is made in, and nothing shows at a chunk's border.

mod banks;
mod caves;
mod column;
mod earthworks;
mod lakes;
mod mix;
mod reading;
mod rivers;
pub(crate) mod terraces;
mod texture;
mod underground;
mod veins;
mod window;
mod zones;

use std::iter::repeat;

use hexfall_hex::OffsetCoordinates;

use crate::Cell;
use crate::Terrain;
use crate::math::box_of;
use crate::recipe::Recipe;
use crate::tile::PlanTile;
use crate::warp::WARP_REACH;
use column::Shaper;
use earthworks::EarthworkCell;
use rivers::RiverCell;
use texture::{Texture, Textures};
pub(crate) use underground::START_FOUNDATION;
use window::Window;
pub(crate) use window::centre;

/// The 32 x 32 cells from `corner` on, which tile `number` must describe.
pub(crate) fn terrain(
    recipe: &Recipe,
    tile: &PlanTile,
    number: u32,
    corner: OffsetCoordinates,
) -> Terrain {
    let window = Window::round(corner);
    let rivers = rivers::stamp(recipe, &tile.segments, window);
    let earthworks = earthworks::stamp(&tile.earthworks, window);
    let bounds = window.bounds(WARP_REACH * recipe.lattice.spacing());
    let shaper = Shaper::new(recipe, tile, number, bounds);
    let textures = Textures::new(recipe, window);
    let columns: Vec<_> = window
        .cells()
        .zip(rivers.iter().chain(repeat(&RiverCell::UNTOUCHED)))
        .zip(earthworks.iter().chain(repeat(&EarthworkCell::UNTOUCHED)))
        .map(|((cell, river), work)| shaper.column(cell, textures.at(cell), river, work))
        .collect();
    Terrain {
        underground: underground::make(recipe, tile, window, &columns, &earthworks),
        ..Terrain::from_fn(|cell| banks::finish(recipe, &columns, &rivers, window, cell))
    }
}

/// One cell, roughly: as it would be with no river, road or neighbour.
pub(crate) fn lone_cell(
    recipe: &Recipe,
    tile: &PlanTile,
    number: u32,
    cell: OffsetCoordinates,
) -> Cell {
    let (texture, point) = (Texture::at(recipe, cell), centre(cell));
    let bounds = box_of(point, point + texture.warp);
    Shaper::new(recipe, tile, number, bounds).column(
        cell,
        texture,
        &RiverCell::UNTOUCHED,
        &EarthworkCell::UNTOUCHED,
    )
}
