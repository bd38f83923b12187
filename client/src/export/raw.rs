//! Heights as terrain tools take them: 16 bits, little-endian, on a square grid of 2^n + 1 a side.
//!
//! Rows run from the south, since Unity puts the first at z = 0 and its z points north.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::Context;
use hexfall_hex::ROW_SPACING;
use hexfall_mesh::VOXEL_RISE;
use serde::Serialize;

use super::{HEIGHT_OFFSET, HeightImage};
use crate::output::cannot_write;

/// Unity takes no more samples a side.
const LONGEST_SIDE: u32 = 4097;

/// What the file's numbers mean. Lengths are in cells.
#[derive(Serialize)]
pub struct Scale {
    side: u32,
    /// From one sample to the next, east or north.
    spacing: f64,
    /// The elevations of 0 and of 65,535.
    min_elevation: i32,
    max_elevation: i32,
    voxel_height: f32,
    /// The whole grid's length east, up and north.
    size: [f64; 3],
    /// How far east and north the world goes. Beyond that, the grid repeats its edge.
    world_size: [f64; 2],
}

pub fn write(heights: &HeightImage, path: &Path) -> anyhow::Result<Scale> {
    let (cols, rows) = heights.dimensions();
    let world_size = [f64::from(cols - 1), f64::from(rows - 1) * ROW_SPACING];
    let length = world_size[0].max(world_size[1]);
    let side = ((length.ceil() as u32).next_power_of_two() + 1).min(LONGEST_SIDE);
    let spacing = length / f64::from(side - 1);
    let lowest = heights.iter().copied().min().unwrap_or(0);
    let span = (heights.iter().copied().max().unwrap_or(0) - lowest).max(1);

    let write = || {
        let mut file = BufWriter::new(File::create(path)?);
        for north in 0..side {
            for east in 0..side {
                let height = sample(
                    heights,
                    f64::from(east) * spacing,
                    world_size[1] - f64::from(north) * spacing,
                );
                let value = (height - f64::from(lowest)) / f64::from(span) * f64::from(u16::MAX);
                file.write_all(&(value.round() as u16).to_le_bytes())?;
            }
        }
        file.into_inner()?.sync_all()
    };
    write().with_context(|| cannot_write(path))?;
    let min_elevation = i32::from(lowest) - i32::from(HEIGHT_OFFSET);
    Ok(Scale {
        side,
        spacing,
        min_elevation,
        max_elevation: min_elevation + i32::from(span),
        voxel_height: VOXEL_RISE,
        size: [length, f64::from(span) * f64::from(VOXEL_RISE), length],
        world_size,
    })
}

/// The height between the middles of the cells. Odd rows lie half a cell to the east.
fn sample(heights: &HeightImage, x: f64, z: f64) -> f64 {
    let between = |at: f64, count: u32, value: &dyn Fn(u32) -> f64| {
        let at = at.clamp(0.0, f64::from(count - 1));
        let (first, share) = (at as u32, at.fract());
        value(first) * (1.0 - share) + value((first + 1).min(count - 1)) * share
    };
    between(z / ROW_SPACING, heights.height(), &|row| {
        between(x - f64::from(row % 2) / 2.0, heights.width(), &|col| {
            heights[(col, row)].0[0].into()
        })
    })
}
