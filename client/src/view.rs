//! The first-person view: a ray tracer over hex prisms, lit by the light that the world stores.
//!
//! [`render`] fills a [`Frame`]. [`cells`] turns it into a terminal's characters, and a [`RainOverlay`]
//! into a picture, each with the rain in front.
//!
//! Each pixel follows up to four rays, and fewer in a large terminal. A terminal's character is two
//! pixels, one above the other.

mod avatar;
mod camera;
mod casting;
mod cells;
mod environment;
mod exposing;
mod figure;
mod film;
mod frame;
mod glow;
mod heights;
mod hit;
mod land;
mod lighting;
mod meadow;
mod outlook;
mod painter;
mod palette;
mod prop;
mod rain_overlay;
mod rain_scene;
mod ripples;
mod sampling;
mod scenery;
mod shading;
mod shadow;
mod sky;
mod skyline;
mod space;
mod surface;
#[cfg(test)]
mod tests;
mod texture;
mod trace;
mod walk;
mod water;
mod waterline;

pub use avatar::Avatar;
pub use camera::Camera;
pub use cells::{Cell, cells};
pub use environment::Environment;
pub use frame::Frame;
pub use hexfall_hex::Point;
pub use hexfall_world::EYE_HEIGHT;
pub use land::MAX_VIEW_DISTANCE;
pub use rain_overlay::RainOverlay;
pub use scenery::Scenery;

pub(crate) use cells::UPPER_HALF_BLOCK;
pub(crate) use outlook::{OVERVIEW_DISTANCE, outlook, overview};
pub(crate) use palette::palette_index;

use figure::Figure;
use land::Land;
use painter::Painter;

/// Draws the scenery as the camera sees it, and works out the scene for the rain.
pub fn render(scenery: &Scenery, camera: &Camera, environment: &Environment, frame: &mut Frame) {
    if frame.pixels().is_empty() {
        return;
    }
    let lens = frame.lens(camera);
    let land = Land::new(scenery, &lens, scenery.view_distance);
    let painter = Painter::new(&land, scenery, lens, environment);
    let place = |avatar| Figure::new(avatar, &lens.space, lens.eye);
    let entities = scenery.herd.into_iter().flat_map(|herd| herd.iter());
    let entities =
        entities.filter_map(|shown| Figure::of_entity(shown, &lens.space, lens.eye, land.range));
    let posts =
        (scenery.posts.iter()).filter_map(|post| Figure::of_post(post, &lens.space, lens.eye));
    let figures = Vec::from_iter(
        scenery
            .avatars
            .iter()
            .filter_map(place)
            .chain(entities)
            .chain(posts),
    );

    let excess = frame.expose(&painter, &figures);
    frame.add_glow(&excess);
    frame.survey(&painter);
}
