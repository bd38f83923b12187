//! Walks a whole world a row of chunks at a time, so that its size does not matter to memory.

use std::iter;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, OffsetCoordinates};

use crate::Cell;
use crate::Run;
use crate::Terrain;
use crate::generator::Chunk;
use crate::parallel::map_in_parallel;
use crate::plan::Plan;
use crate::resources::Placer;

/// One row of a world's chunks, with the rows to its north and south. All are of dimension 0.
#[derive(Clone, Debug)]
pub struct Strip {
    z: i32,
    /// North to south. A row outside the world is empty.
    rows: [Arc<[Chunk]>; 3],
}

impl Strip {
    /// The row's z, in chunks.
    pub fn z(&self) -> i32 {
        self.z
    }

    /// The row's chunks, west to east.
    pub fn chunks(&self) -> &[Chunk] {
        &self.rows[1]
    }

    /// A chunk of the row, or of one beside it.
    pub fn chunk(&self, chunk: ChunkCoordinates) -> Option<&Chunk> {
        let row = usize::try_from(i64::from(chunk.z) - i64::from(self.z) + 1).ok()?;
        let row = self.rows.get(row)?;
        row.get(usize::try_from(chunk.x.checked_sub(row.first()?.coordinates.x)?).ok()?)
    }

    /// A cell of the row, or of one beside it.
    #[inline]
    pub fn cell(&self, cell: OffsetCoordinates) -> Option<Cell> {
        let chunk = self.chunk(ChunkCoordinates::from_offset(cell, 0))?;
        Some(chunk.terrain.cell(cell.cell_index()))
    }

    /// The caves and ore in a cell of the row, or of one beside it.
    #[inline]
    pub fn runs(&self, cell: OffsetCoordinates) -> &[Run] {
        let chunk = self.chunk(ChunkCoordinates::from_offset(cell, 0));
        chunk.map_or(&[], |chunk| {
            chunk.terrain.underground.runs(cell.cell_index())
        })
    }

    /// Slides a strip down the rows of chunks of a world, or of a part of one, which come north to south.
    pub fn over(rows: impl Iterator<Item = Arc<[Chunk]>>) -> impl Iterator<Item = Self> {
        with_neighbors(rows).filter_map(|rows| {
            let z = rows[1].first()?.coordinates.z;
            Some(Self { z, rows })
        })
    }
}

impl Plan {
    /// Generates the whole world, north to south. With the feature `parallel` it uses every core.
    pub fn strips(&self) -> impl Iterator<Item = Strip> {
        let (recipe, size) = (self.recipe(), self.recipe().size());
        let row = move |z| {
            Vec::from_iter((0..size.width() as i32).map(|x| ChunkCoordinates::new(x, z, 0)))
        };
        let terrains = (0..size.height() as i32).map(move |z| -> Arc<[Arc<Terrain>]> {
            map_in_parallel(&row(z), |&chunk| self.terrain_inside(chunk)).into()
        });
        let placer = Placer::new(recipe.definition(), recipe.seed());
        Strip::over(
            (0..)
                .zip(with_neighbors(terrains))
                .map(move |(z, terrains)| {
                    let terrain_of = |chunk: ChunkCoordinates| {
                        Arc::clone(&terrains[(chunk.z - z + 1) as usize][chunk.x as usize])
                    };
                    map_in_parallel(&row(z), |&chunk| {
                        Chunk::new(recipe, &placer, self.tile_of(chunk), chunk, terrain_of)
                    })
                    .into()
                }),
        )
    }
}

/// Each row with the one before it and the one after it, which are empty past the ends.
fn with_neighbors<T>(rows: impl Iterator<Item = Arc<[T]>>) -> impl Iterator<Item = [Arc<[T]>; 3]> {
    let empty = || Arc::<[T]>::from([]);
    let slide = |window: &mut [Arc<[T]>; 3], row| {
        window.rotate_left(1);
        window[2] = row;
        Some(window.clone())
    };
    rows.chain(iter::once(empty()))
        .scan([empty(), empty(), empty()], slide)
        .skip(1)
}
