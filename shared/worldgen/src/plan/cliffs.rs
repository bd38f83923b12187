//! How steep a new world may be, whatever makes it so: a height map, a coast or two biomes.

use std::ops::Range;

use hexfall_hex::CHUNK_SIZE;

use super::{Plan, PlanError};
use crate::definition::limits::RISE_PER_CHUNK;
use crate::tile::{TILE_SIDE, Tiling};

impl Plan {
    /// Checks that a database can light each chunk of these [`tiles`](Self::tiles) in one short
    /// call. Planning leaves this out, so that a world that is already stored always opens.
    pub fn check_new_world(&self, tiles: Range<u32>) -> Result<(), PlanError> {
        let (lattice, tiling) = (self.recipe.lattice, Tiling::new(self.recipe.lattice));
        let side = CHUNK_SIZE / lattice.step as i32;
        for (number, tile) in tiles
            .clone()
            .zip(self.tiles.iter().skip(tiles.start as usize))
        {
            let (chunks, first) = (tiling.chunks(number), tiling.first_node(number));
            for chunk in chunks.filter(|&chunk| self.recipe.size().contains_chunk(chunk)) {
                let [col, row] = [chunk.x * side - first.0, chunk.z * side - first.1];
                let (mut lowest, mut highest) = (i32::MAX, i32::MIN);
                for row in row..=row + side {
                    let start = row as usize * TILE_SIDE + col as usize;
                    for node in &tile.nodes[start..=start + side as usize] {
                        lowest = lowest.min(node.height as i32);
                        highest = highest.max(node.height as i32);
                    }
                }
                let rise = highest.abs_diff(lowest);
                if f64::from(rise) > RISE_PER_CHUNK {
                    return Err(PlanError::Cliff { chunk, rise });
                }
            }
        }
        Ok(())
    }
}
