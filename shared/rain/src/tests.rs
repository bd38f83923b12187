//! The rain's rules, on scenes made by hand.

mod encoding;
mod falling;
mod landed;
mod whole;

use super::droplets::Landing;
use super::*;

const CALM: Weather = Weather {
    is_snow: false,
    strength: 0.0,
    wind: 0.0,
};
const DOWNPOUR: Weather = Weather {
    is_snow: false,
    strength: 1.0,
    wind: 0.0,
};

/// A level surface under the open sky.
fn surface(depth: u8) -> ScenePoint {
    ScenePoint {
        depth,
        ..ScenePoint::SKY
    }
}

fn scene(width: u16, height: u16, point: impl Fn(usize, usize) -> ScenePoint) -> Scene {
    let mut scene = Scene::new(width, height);
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        scene.set(x, y, point(x.into(), y.into()));
    }
    scene
}

/// Ground that runs from the horizon to the viewer's feet, and slopes toward them.
fn hillside(width: u16, height: u16) -> Scene {
    scene(width, height, |_, y| {
        let nearness = (y as f32 / f32::from(height) - HORIZON) / (1.0 - HORIZON);
        ScenePoint {
            flow: [0.3, 0.6],
            ..surface((nearness * 255.0) as u8)
        }
    })
}

fn landing(x: f32, y: f32, z: f32) -> Landing {
    Landing {
        x,
        y,
        z,
        flow: [0.0; 2],
    }
}

/// The screen as text.
fn lines(rain: &Rain) -> Vec<String> {
    let glyph = |&byte: &u8| Mark::from_byte(byte).map_or(' ', Mark::glyph);
    rain.cells()
        .chunks(rain.size().0.into())
        .map(|row| row.iter().map(glyph).collect())
        .collect()
}

/// Every mark on the screen, with its column and row.
fn marks(rain: &Rain) -> Vec<(usize, usize, Mark)> {
    let width = usize::from(rain.size().0);
    let cells = rain.cells().iter().enumerate();
    cells
        .filter_map(|(index, &byte)| Some((index % width, index / width, Mark::from_byte(byte)?)))
        .collect()
}
