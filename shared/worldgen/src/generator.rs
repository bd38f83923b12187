//! Makes chunks from a plan, one at a time or many at once.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::sync::Arc;

use hexfall_hex::{CellIndex, ChunkCoordinates, OffsetCoordinates, WorldSize};
use lru::LruCache;

use crate::Overview;
use crate::Terrain;
use crate::detail;
use crate::parallel::map_in_parallel;
use crate::plan::Plan;
use crate::recipe::Recipe;
use crate::resources::{PlacedResource, Placer};
use crate::tile::{PlanTile, TileSource, Tiling};

/// Rises whenever the same recipe would give another world. Golden hashes pin each version.
pub const GENERATOR_VERSION: u32 = 1;

/// About 3 MB.
const CACHED_TILES: NonZeroUsize = NonZeroUsize::new(64).unwrap();
/// About 37 MB. It holds a few rings of chunks while a world is made outward from its start, so
/// that no terrain is made twice for its neighbours' resources.
const CACHED_TERRAINS: NonZeroUsize = NonZeroUsize::new(2048).unwrap();

/// Why a chunk cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// There is no such chunk.
    #[error("chunk ({x}, {z}) is outside the world, which is {size} chunks")]
    #[non_exhaustive]
    OutsideWorld {
        /// The chunk's column.
        x: i32,
        /// The chunk's row.
        z: i32,
        /// The world's size.
        size: WorldSize,
    },
    /// The [`TileSource`] lacks the tile with this number, or cannot read it.
    #[error("tile {0} of the world's plan is missing or damaged")]
    MissingTile(u32),
}

/// A generated chunk.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chunk {
    /// Where it is. Its dimension has no effect on what is in it.
    pub coordinates: ChunkCoordinates,
    /// Its ground and water.
    pub terrain: Arc<Terrain>,
    /// The resources whose origin lies in it.
    pub resources: Vec<PlacedResource>,
}

impl Chunk {
    /// Places resources on the terrain that `terrain_of` gives.
    pub(crate) fn new(
        recipe: &Recipe,
        placer: &Placer,
        tile: &PlanTile,
        coordinates: ChunkCoordinates,
        mut terrain_of: impl FnMut(ChunkCoordinates) -> Arc<Terrain>,
    ) -> Self {
        let resources = placer.place(
            coordinates,
            recipe.size(),
            &tile.earthworks,
            &mut terrain_of,
        );
        Self {
            coordinates,
            terrain: terrain_of(coordinates),
            resources,
        }
    }
}

/// Makes single chunks in any order, and remembers the tiles and terrain that it used last.
///
/// ```
/// use std::sync::Arc;
/// use hexfall_hex::ChunkCoordinates;
/// use hexfall_worldgen::{Definition, Generator, Plan, Recipe};
///
/// let recipe = Arc::new(Recipe::new(Arc::new(Definition::preset("flat")?), 42, "2x2".parse()?));
/// let plan = Plan::new(Arc::clone(&recipe))?;
/// let chunk = Generator::new(recipe).chunk(&plan, ChunkCoordinates::new(1, 0, 0))?;
///
/// assert_eq!(chunk.terrain.elevation, [8; 1024]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Generator {
    recipe: Arc<Recipe>,
    placer: Placer,
    tiles: LruCache<u32, Arc<PlanTile>>,
    terrains: LruCache<(i32, i32), Arc<Terrain>>,
}

impl Generator {
    /// A generator for one world. Every [`TileSource`] given to it must hold that world's plan.
    pub fn new(recipe: Arc<Recipe>) -> Self {
        Self {
            placer: Placer::new(recipe.definition(), recipe.seed()),
            recipe,
            tiles: LruCache::new(CACHED_TILES),
            terrains: LruCache::new(CACHED_TERRAINS),
        }
    }

    /// What the world is made from.
    pub fn recipe(&self) -> &Arc<Recipe> {
        &self.recipe
    }

    /// A chunk's terrain, without its resources.
    pub fn terrain(
        &mut self,
        tiles: &(impl TileSource + ?Sized),
        chunk: ChunkCoordinates,
    ) -> Result<Arc<Terrain>, GenerateError> {
        let number = tile_number(&self.recipe, chunk)?;
        let terrain = self.terrains.try_get_or_insert((chunk.x, chunk.z), || {
            let tile = load_tile(&mut self.tiles, tiles, number)?;
            Ok(make_terrain(&self.recipe, tile, number, chunk))
        });
        terrain.cloned()
    }

    /// The land from `corner` on, sampled every `step` rows and columns. It makes no chunk.
    pub fn overview(
        &mut self,
        tiles: &(impl TileSource + ?Sized),
        corner: OffsetCoordinates,
        step: i32,
    ) -> Result<Overview, GenerateError> {
        let tile_of = |number| load_tile(&mut self.tiles, tiles, number).cloned();
        crate::overview::survey(&self.recipe, &self.placer, (corner, step), tile_of)
    }

    /// A whole chunk. Its resources depend on the terrain round it, which is made too.
    pub fn chunk(
        &mut self,
        tiles: &(impl TileSource + ?Sized),
        chunk: ChunkCoordinates,
    ) -> Result<Chunk, GenerateError> {
        let mut terrains = Terrains::new();
        for needed in needed_for(&self.recipe, chunk) {
            terrains.insert(needed, self.terrain(tiles, needed)?);
        }
        let tile = load_tile(&mut self.tiles, tiles, tile_number(&self.recipe, chunk)?)?;
        Ok(Chunk::new(&self.recipe, &self.placer, tile, chunk, |at| {
            Arc::clone(&terrains[&at])
        }))
    }
}

impl Plan {
    /// A chunk's terrain, without its resources.
    pub fn terrain(&self, chunk: ChunkCoordinates) -> Result<Arc<Terrain>, GenerateError> {
        tile_number(self.recipe(), chunk).map(|_| self.terrain_inside(chunk))
    }

    /// The terrain of a chunk that is known to lie in the world.
    pub(crate) fn terrain_inside(&self, chunk: ChunkCoordinates) -> Arc<Terrain> {
        let number = Tiling::new(self.recipe().lattice).number(chunk);
        make_terrain(self.recipe(), &self.tiles()[number as usize], number, chunk)
    }

    /// The tile of a chunk that is known to lie in the world.
    pub(crate) fn tile_of(&self, chunk: ChunkCoordinates) -> &PlanTile {
        &self.tiles()[Tiling::new(self.recipe().lattice).number(chunk) as usize]
    }

    /// Whole chunks, in the order asked for. With the feature `parallel` it uses every core.
    pub fn chunks(&self, chunks: &[ChunkCoordinates]) -> Result<Vec<Chunk>, GenerateError> {
        let recipe = self.recipe();
        let needed: BTreeSet<_> = chunks
            .iter()
            .flat_map(|&chunk| needed_for(recipe, chunk))
            .collect();
        let needed = Vec::from_iter(needed);
        let terrains = map_in_parallel(&needed, |&chunk| Ok((chunk, self.terrain(chunk)?)));
        let terrains = terrains.into_iter().collect::<Result<Terrains, _>>()?;
        let placer = Placer::new(recipe.definition(), recipe.seed());
        Ok(map_in_parallel(chunks, |&chunk| {
            Chunk::new(recipe, &placer, self.tile_of(chunk), chunk, |at| {
                Arc::clone(&terrains[&at])
            })
        }))
    }
}

type Terrains = BTreeMap<ChunkCoordinates, Arc<Terrain>>;

fn load_tile<'a>(
    cache: &'a mut LruCache<u32, Arc<PlanTile>>,
    tiles: &(impl TileSource + ?Sized),
    number: u32,
) -> Result<&'a Arc<PlanTile>, GenerateError> {
    cache.try_get_or_insert(number, || {
        tiles.tile(number).ok_or(GenerateError::MissingTile(number))
    })
}

fn tile_number(recipe: &Recipe, chunk: ChunkCoordinates) -> Result<u32, GenerateError> {
    match recipe.size().contains_chunk(chunk) {
        true => Ok(Tiling::new(recipe.lattice).number(chunk)),
        false => Err(GenerateError::OutsideWorld {
            x: chunk.x,
            z: chunk.z,
            size: recipe.size(),
        }),
    }
}

fn make_terrain(
    recipe: &Recipe,
    tile: &PlanTile,
    number: u32,
    chunk: ChunkCoordinates,
) -> Arc<Terrain> {
    Arc::new(detail::terrain(
        recipe,
        tile,
        number,
        chunk.offset_at(CellIndex::default()),
    ))
}

/// The chunk itself, then the neighbours whose terrain its resources depend on.
fn needed_for(recipe: &Recipe, chunk: ChunkCoordinates) -> Vec<ChunkCoordinates> {
    let mut needed = vec![chunk];
    if recipe.size().contains_chunk(chunk) && !recipe.definition().resources().is_empty() {
        let around = chunk.surrounding().into_iter();
        needed
            .extend(around.filter(|&other| other != chunk && recipe.size().contains_chunk(other)));
    }
    needed
}
