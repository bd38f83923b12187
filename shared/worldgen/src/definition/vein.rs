//! Veins: lumps of ore in the ground.

use serde::Serialize;

use super::known::{Known, read_new_name};
use super::{Interval, Result, Table, limits};

/// One kind of lump.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Vein {
    /// What a definition that extends this one calls it.
    pub name: String,
    /// The id of its block, which is opaque and solid.
    pub block: u16,
    /// How far below the surface its voxels lie. The top voxel of the ground is at 1.
    pub depth: Interval<i16>,
    /// The ids of the biomes that it lies under. With none, it lies under all of them.
    pub biomes: Vec<u16>,
    /// About how many voxels one has.
    pub size: Interval<u32>,
    /// How many a chunk has, on average.
    pub per_chunk: f64,
}

impl Vein {
    pub(super) fn read_all(file: &mut Table, known: &Known) -> Result<Vec<Self>> {
        let (mut names, mut voxels) = (Vec::new(), 0.0);
        let veins = file.tables("veins", limits::VEINS, |table| {
            let name = read_new_name(table, "vein", &mut names)?;
            table.required("block")?;
            let (block, biomes) = (known.read_rock(table, "block")?, known.read_biomes(table)?);
            let depth = table.interval("depth", [4, 48], 1..=limits::UNDERGROUND_DEPTH)?;
            let size = table.interval("size", [6, 16], 1..=512)?;
            let per_chunk = table.number("per_chunk", 2.0, 0.0..=64.0)?;
            voxels += per_chunk * f64::from(size.max);
            if voxels > limits::VEIN_VOXELS_PER_CHUNK {
                let message = format!(
                    "there is too much ore: `per_chunk` times the greatest `size`, summed over \
                     the veins, is {voxels:.0}; the limit is {}",
                    limits::VEIN_VOXELS_PER_CHUNK
                );
                return Err(table.error("per_chunk", message));
            }
            Ok(block.zip(biomes).map(|(block, biomes)| Self {
                name,
                block,
                depth,
                biomes,
                size,
                per_chunk,
            }))
        })?;
        Ok(veins.into_iter().flatten().collect())
    }
}
