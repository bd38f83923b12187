//! How steep a new world may be, whatever makes it so: a height map, a coast or two biomes.

use hexfall_hex::CHUNK_SIZE;

use super::{Plan, PlanError};
use crate::definition::limits::RISE_PER_CHUNK;
use crate::tile::{TILE_SIDE, Tiling};

impl Plan {
    /// Checks that a database can light each chunk in one short call. Planning leaves this out, so
    /// that a world that is already stored always opens.
    pub fn check_new_world(&self) -> Result<(), PlanError> {
        let (lattice, tiling) = (self.recipe.lattice, Tiling::new(self.recipe.lattice));
        let side = CHUNK_SIZE / lattice.step as i32;
        for chunk in self.recipe.size().chunks(0) {
            let number = tiling.number(chunk);
            let (nodes, first) = (
                &self.tiles[number as usize].nodes,
                tiling.first_node(number),
            );
            let [col, row] = [chunk.x * side - first.0, chunk.z * side - first.1];
            let heights = (row..=row + side).flat_map(|row| {
                (col..=col + side)
                    .map(move |col| nodes[row as usize * TILE_SIDE + col as usize].height)
            });
            let (lowest, highest) = heights.fold((f32::MAX, f32::MIN), |(low, high), height| {
                (low.min(height), high.max(height))
            });
            let rise = (highest - lowest) as u32;
            if f64::from(rise) > RISE_PER_CHUNK {
                return Err(PlanError::Cliff { chunk, rise });
            }
        }
        Ok(())
    }
}
