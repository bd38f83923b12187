//! The rain over a frame: the simulation, and its marks as lines.

mod survey;

use std::sync::LazyLock;

use glam::{DVec2, DVec3};
use hexfall_rain::{Air, MarkKind, Rain, Scene, Weather, distance_at};
use wasm_bindgen::prelude::*;

use crate::session::Session;
use survey::{Lens, Near};

/// A line covers far less than a glyph does, so a frame takes several screens of rain.
const LAYERS: u64 = 3;
const ROWS: u16 = 64;
/// A point of the scene covers this many columns and rows, which make a square.
const POINT: (u16, u16) = (4, 2);
/// Each frame surveys one row in so many.
const INTERLACE: u16 = 8;

/// The distance of each 255th of depth.
static DISTANCES: LazyLock<[f32; 256]> =
    LazyLock::new(|| std::array::from_fn(|step| distance_at(step as f32 / 255.0)));

/// The simulation, and the scene that it falls on.
#[wasm_bindgen]
pub struct Rainfall {
    layers: Vec<Rain>,
    scene: Scene,
    air: Vec<Air>,
    /// `None` until the whole scene has been surveyed.
    field: Option<u16>,
    lines: Vec<[f32; 8]>,
}

#[wasm_bindgen]
impl Rainfall {
    /// Rain for a picture that is `aspect` times as wide as tall.
    #[wasm_bindgen(constructor)]
    pub fn new(aspect: f32) -> Rainfall {
        let columns = (2.0 * f32::from(ROWS) * aspect).clamp(32.0, 512.0) as u16;
        let size = (columns / POINT.0, ROWS / POINT.1);
        Self {
            layers: (0..LAYERS)
                .map(|seed| Rain::new(seed, columns, ROWS))
                .collect(),
            scene: Scene::new(size.0, size.1),
            air: vec![Air::default(); usize::from(size.0 * size.1)],
            field: None,
            lines: Vec::new(),
        }
    }

    /// Brings some rows of the scene up to date. `lens` is the twelve numbers of a [`Lens`].
    pub fn survey(&mut self, session: &Session, lens: &[f64]) {
        let Some(world) = session.world() else { return };
        let vector = |n: usize| {
            lens.get(3 * n..3 * n + 3)
                .map_or(DVec3::ZERO, DVec3::from_slice)
        };
        let lens = Lens {
            eye: vector(0),
            forward: vector(1),
            right: vector(2),
            up: vector(3),
        };
        let near = Near::new(world, lens.eye);
        let (columns, rows) = self.scene.size();
        for row in (0..rows).filter(|row| self.field.is_none_or(|field| row % INTERLACE == field)) {
            for column in 0..columns {
                let place = (DVec2::new(column.into(), row.into()) + 0.5)
                    / DVec2::new(columns.into(), rows.into());
                let (point, air) = lens.survey(&near, place * 2.0 - 1.0);
                self.scene.set(column, row, point);
                self.air[usize::from(row * columns + column)] = air;
            }
        }
        self.field = Some(self.field.map_or(0, |field| (field + 1) % INTERLACE));
    }

    /// Runs `ticks` ticks, and writes as many lines as fit in `out`. Each is eight numbers: its
    /// start and its reach as shares of the picture, its half-width as a share of the width, its
    /// opacity, its distance, and the block light on it from 0 to 1. Gives their count.
    pub fn fall(
        &mut self,
        ticks: u32,
        strength: f32,
        wind: f32,
        is_snow: bool,
        out: &js_sys::Float32Array,
    ) -> usize {
        let Self {
            layers,
            scene,
            air,
            lines,
            ..
        } = self;
        lines.clear();
        for rain in layers {
            (0..ticks)
                .for_each(|_| rain.tick(scene, Weather::new(strength, wind).snowing(is_snow)));
            let (columns, rows) = (f32::from(rain.size().0), f32::from(rain.size().1));
            rain.strokes(scene, |stroke| {
                let (line, x, y) = (
                    stroke.line(rain.slant()),
                    stroke.x / columns,
                    stroke.y / rows,
                );
                let width = scene.size().0;
                let point = usize::from(stroke.y as u16 / POINT.1 * width)
                    + (x * f32::from(width)) as usize;
                let lamplight = air
                    .get(point)
                    .map_or(0, |air| air.lamplight(stroke.mark.bucket()));
                // What has landed lies on a surface, and must not be hidden by it.
                let lift = if matches!(stroke.mark.kind(), MarkKind::Drop | MarkKind::Flake) {
                    1.0
                } else {
                    0.7
                };
                let [across, down] = line.reach;
                lines.push([
                    x,
                    y,
                    across / columns,
                    down / rows,
                    line.half_width / columns,
                    line.opacity,
                    DISTANCES[usize::from((stroke.z * 255.0) as u8)] * lift,
                    f32::from(lamplight) / 15.0,
                ]);
            });
        }
        lines.truncate(out.length() as usize / 8);
        out.subarray(0, 8 * lines.len() as u32)
            .copy_from(lines.as_flattened());
        lines.len()
    }
}
