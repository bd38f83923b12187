//! The settings of one field of fractal noise.

use serde::Serialize;

use super::{Result, Table};

const MAX_OCTAVES: u8 = 8;
const MAX_OFFSET: f64 = 1_000_000.0;

/// Settings for fractal noise, whose values lie in 0..1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct NoiseSpecs {
    /// Mixed with the world's seed, to give another pattern.
    pub seed: u32,
    /// The size of the largest features, in cells.
    pub scale: f64,
    /// How many ever finer layers are summed, 1 to 8.
    pub octaves: u8,
    /// The strength of each octave beside the one before.
    pub persistence: f64,
    /// The frequency of each octave beside the one before.
    pub lacunarity: f64,
    /// Shifts the pattern by `[x, z]` cells.
    pub offset: [f64; 2],
}

impl NoiseSpecs {
    /// Noise with the usual persistence and lacunarity.
    pub const fn new(scale: f64, octaves: u8) -> Self {
        Self {
            seed: 0,
            scale,
            octaves,
            persistence: 0.5,
            lacunarity: 2.0,
            offset: [0.0; 2],
        }
    }

    /// The same with features `factor` times as large, and octaves added to keep their detail.
    pub(crate) fn enlarged(self, factor: f32) -> Self {
        let octaves = (self.octaves + (factor as u32).max(1).ilog2() as u8).min(MAX_OCTAVES);
        Self {
            scale: self.scale * f64::from(factor),
            octaves,
            ..self
        }
    }

    pub(super) fn read(table: &mut Table, key: &'static str, default: Self) -> Result<Self> {
        table.table(key, |table| {
            let offset = table.optional("offset", |offset| {
                let [x, z] = offset.pair("[x, z]")?;
                Ok([
                    x.number(-MAX_OFFSET..=MAX_OFFSET)?,
                    z.number(-MAX_OFFSET..=MAX_OFFSET)?,
                ])
            })?;
            Ok(Self {
                seed: table.number("seed", default.seed, 0..=u32::MAX)?,
                scale: table.number("scale", default.scale, 1.0..=100_000.0)?,
                octaves: table.number("octaves", default.octaves, 1..=MAX_OCTAVES)?,
                persistence: table.number("persistence", default.persistence, 0.0..=1.0)?,
                lacunarity: table.number("lacunarity", default.lacunarity, 1.0..=4.0)?,
                offset: offset.unwrap_or(default.offset),
            })
        })
    }
}
