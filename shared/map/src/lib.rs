//! Pictures of a whole world from above.
//!
//! The world is drawn a row of chunks at a time, so only the picture itself grows with its size.

mod color;
mod layers;
mod names;
mod relief;
mod sheet;
mod surface;

use std::ops::Range;
use std::sync::Arc;

use hexfall_hex::{CHUNK_SIZE, ChunkCoordinates, HexCoordinates, ROW_SPACING, WorldPosition};
use hexfall_worldgen::{GenerateError, Plan, Strip};
use rayon::prelude::*;

pub use layers::Layer;
pub use names::{Name, lay_out_names};

use color::Color;
use layers::Painter;
use sheet::Sheet;

/// The longest side that a picture may have, in pixels.
pub const MAX_SIDE: u32 = 8192;
/// The longest side that a picture has by default lies in this range.
const DEFAULT_SIDES: (u32, u32) = (1024, 4096);
const DEFAULT_PIXELS_PER_CELL: u32 = 2;
/// Each pixel is the mean of at least this many samples each way.
const MIN_SAMPLES: f64 = 2.0;
/// The colour of a road that is too thin to show as it is.
const FAR_ROAD: [u8; 3] = [122, 66, 38];

/// Ranges of chunks from west to east, and from north to south.
pub type Part = [Range<i32>; 2];

/// A map. North is up.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// Red, green and blue for each pixel, row by row.
    pub rgb: Vec<u8>,
    /// Its west, north, east and south edges, where neighbouring cells are 1 apart.
    pub edges: [f64; 4],
}

/// Draws a world from its strips. The picture's longer side has `side` pixels.
pub fn draw(
    plan: &Plan,
    strips: impl Iterator<Item = Strip>,
    layer: Layer,
    side: Option<u32>,
) -> Picture {
    let size = plan.recipe().size();
    let whole = [size.width(), size.height()].map(|chunks| 0..chunks as i32);
    draw_strips(plan, strips, layer, &Scale::new(whole, side))
}

/// Draws a part of a world, all of whose chunks are in memory at once.
pub fn draw_part(
    plan: &Plan,
    part: Part,
    layer: Layer,
    side: u32,
) -> Result<Picture, GenerateError> {
    let size = plan.recipe().size();
    // Shadows and crowns reach in from the chunks round it.
    let grown = |own: &Range<i32>, end: u32| (own.start - 1).max(0)..(own.end + 1).min(end as i32);
    let (xs, zs) = (
        grown(&part[0], size.width()),
        grown(&part[1], size.height()),
    );
    let chunks = zs.flat_map(|z| xs.clone().map(move |x| ChunkCoordinates::new(x, z, 0)));
    let chunks = plan.chunks(&Vec::from_iter(chunks))?;
    let strips = Strip::over(chunks.chunks(xs.len().max(1)).map(Arc::from));
    let strips = strips.filter(|strip| part[1].contains(&strip.z()));
    let scale = Scale::new(part.clone(), Some(side));
    Ok(draw_strips(plan, strips, layer, &scale))
}

fn draw_strips(
    plan: &Plan,
    strips: impl Iterator<Item = Strip>,
    layer: Layer,
    scale: &Scale,
) -> Picture {
    let (definition, size) = (plan.recipe().definition(), plan.recipe().size());
    let painter = Painter::new(definition, layer);
    let row_bytes = scale.width as usize * 3;
    let mut rgb = vec![0; row_bytes * scale.height as usize];
    for strip in strips {
        let colors = painter.paint(&strip, size);
        let [first, end] = [0, 1].map(|next| scale.first_pixel_row(strip.z() + next));
        let rows = rgb[first * row_bytes..end * row_bytes].par_chunks_mut(row_bytes);
        rows.enumerate().for_each(|(row, bytes)| {
            for (col, pixel) in bytes.chunks_exact_mut(3).enumerate() {
                pixel.copy_from_slice(&scale.pixel(&colors, col, first + row).to_bytes());
            }
        });
    }
    let mut picture = Picture {
        width: scale.width,
        height: scale.height,
        rgb,
        edges: scale.edges,
    };
    // Nearer than this, the paving shows by itself.
    if layer == Layer::Terrain && scale.pixel[0] >= 1.0 {
        let roads = plan.routes().iter().filter(|route| !route.is_lane());
        for &cell in roads.flat_map(|road| &road.cells) {
            let [x, y] = picture.pixel_of(cell);
            if let Some(pixel) = picture.pixel_mut(x.floor() as i32, y.floor() as i32) {
                *pixel = FAR_ROAD;
            }
        }
    }
    picture
}

impl Picture {
    /// Where the middle of a cell is.
    pub fn pixel_of(&self, cell: HexCoordinates) -> [f32; 2] {
        let (WorldPosition { x, z }, [west, north, east, south]) =
            (cell.to_unit_position(), self.edges);
        let shares = [(x - west) / (east - west), (z - north) / (south - north)];
        [
            shares[0] as f32 * self.width as f32,
            shares[1] as f32 * self.height as f32,
        ]
    }

    /// The pixel in a column and a row, if there is one.
    pub fn pixel_mut(&mut self, x: i32, y: i32) -> Option<&mut [u8; 3]> {
        let (x, y) = (
            u32::try_from(x).ok().filter(|&x| x < self.width)?,
            usize::try_from(y).ok()?,
        );
        self.rgb
            .as_chunks_mut()
            .0
            .get_mut(y * self.width as usize + x as usize)
    }
}

/// How pixels lie over a world.
struct Scale {
    width: u32,
    height: u32,
    /// A pixel's width and height, where neighbouring cells are 1 apart.
    pixel: [f64; 2],
    samples: u32,
    edges: [f64; 4],
    first_chunk_z: i32,
}

impl Scale {
    fn new([xs, zs]: Part, side: Option<u32>) -> Self {
        // The picture begins at the first cells' edges, not at their centres.
        let [west, east] = [xs.start, xs.end].map(|x| f64::from(x * CHUNK_SIZE) - 0.25);
        let [north, south] =
            [zs.start, zs.end].map(|z| (f64::from(z * CHUNK_SIZE) - 0.5) * ROW_SPACING);
        let [cols, rows] = [xs.len(), zs.len()].map(|chunks| chunks as f64 * f64::from(CHUNK_SIZE));
        let extent = [cols, rows * ROW_SPACING];
        let longer = extent[0].max(extent[1]);
        let default =
            (longer as u32 * DEFAULT_PIXELS_PER_CELL).clamp(DEFAULT_SIDES.0, DEFAULT_SIDES.1);
        let cells_per_pixel = longer / f64::from(side.unwrap_or(default).clamp(1, MAX_SIDE));
        let [width, height] = extent.map(|length| (length / cells_per_pixel).round().max(1.0));
        Self {
            width: width as u32,
            height: height as u32,
            pixel: [extent[0] / width, extent[1] / height],
            samples: cells_per_pixel.ceil().max(MIN_SAMPLES) as u32,
            edges: [west, north, east, south],
            first_chunk_z: zs.start,
        }
    }

    /// The first row of pixels whose middle lies in or below a row of chunks.
    fn first_pixel_row(&self, chunk_z: i32) -> usize {
        let z = f64::from((chunk_z - self.first_chunk_z) * CHUNK_SIZE) * ROW_SPACING;
        ((z / self.pixel[1]).round() as usize).min(self.height as usize)
    }

    fn pixel(&self, colors: &Sheet<Color>, col: usize, row: usize) -> Color {
        let along = |pixel: usize, sample: u32| {
            pixel as f64 + (f64::from(sample) + 0.5) / f64::from(self.samples)
        };
        let mut sum = Color::BLACK;
        for down in 0..self.samples {
            for across in 0..self.samples {
                let x = along(col, across) * self.pixel[0] + self.edges[0];
                let z = along(row, down) * self.pixel[1] + self.edges[1];
                let cell = HexCoordinates::from_unit_position(WorldPosition::new(x, z)).to_offset();
                sum = sum + *colors.nearest(cell.row, cell.col);
            }
        }
        sum * (1.0 / (self.samples * self.samples) as f32)
    }
}
