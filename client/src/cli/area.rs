//! A part of a world, as a command line names it.

use std::str::FromStr;

use anyhow::ensure;
use hexfall_hex::{ChunkCoordinates, HexCoordinates, VoxelCoordinates, WorldSize};

/// A cell, and perhaps a height in it.
#[derive(Clone, Copy, Debug)]
pub struct Location {
    pub hex: HexCoordinates,
    pub y: Option<i16>,
}

impl FromStr for Location {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<i16>, _> = text
            .split(',')
            .map(|number| number.trim().parse())
            .collect();
        let (x, y, z) = match numbers.as_deref() {
            Ok(&[x, z]) => (x, None, z),
            Ok(&[x, y, z]) => (x, Some(y), z),
            _ => return Err("write whole numbers from -32768 to 32767, as X,Z or X,Y,Z"),
        };
        Ok(Self {
            hex: HexCoordinates::new(x.into(), z.into()),
            y,
        })
    }
}

/// Which part of a world is wanted.
#[derive(Clone, Copy)]
pub struct Area {
    /// Its middle, if not the start zone.
    pub place: Option<Location>,
    /// Chunks on each side of the middle one.
    pub radius: u16,
}

impl Area {
    /// Where the middle is, and the chunks that the area touches.
    pub fn locate(
        self,
        start: VoxelCoordinates,
        size: WorldSize,
        dimension: u32,
    ) -> anyhow::Result<(Location, Vec<ChunkCoordinates>)> {
        let place = self.place.unwrap_or(Location {
            hex: start.to_hex(),
            y: None,
        });
        let HexCoordinates { x, z } = place.hex;
        ensure!(
            size.contains_hex(place.hex),
            "the cell {x},{z} is outside this world of {size} chunks: z is 0 to {}, and x + z/2 is 0 to {}",
            size.rows() - 1,
            size.cols() - 1,
        );
        let chunks = ChunkCoordinates::from_hex(place.hex, dimension).within(self.radius);
        Ok((
            place,
            chunks.filter(|&chunk| size.contains_chunk(chunk)).collect(),
        ))
    }
}
