//! What a game's code can ask about the world.

use hexfall_hex::{CHUNK_SIZE, ChunkCoordinates, HexCoordinates, VoxelCoordinates, WorldSize};
use hexfall_world::{BiomeRow, BlockRow, WorldError, WorldStore};
use hexfall_worldgen::WaterBodyType;

use super::Sim;
use super::editing::block_row;
use crate::{Dimension, Entity, Node, Player, Refusal, Result, Store};

/// How far a search round a place, or a line of sight, may go.
const MAX_RADIUS: u32 = 128;

/// One cell's land.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Column {
    /// The first height above its ground, as it was generated.
    pub elevation: i32,
    /// The first height above its water. On dry land it equals `elevation`.
    pub water_level: i32,
    /// What that water is.
    pub water: WaterBodyType,
    /// Its strongest biome.
    pub biome: BiomeRow,
    /// Where feet come to rest that fall from the sky today.
    pub top: VoxelCoordinates,
}

impl<S: Store> Sim<'_, S> {
    /// The player whom `id` plays. Refuses if they are in no world.
    pub fn player(&self, id: S::Id) -> Result<Player<S::Id>> {
        (self.store.player(id)).ok_or_else(|| Refusal::NoSuchPlayer(id.to_string()))
    }

    /// The node with this id.
    pub fn node(&self, id: u64) -> Result<Node> {
        self.store.node(id).ok_or(Refusal::UnknownResource(id))
    }

    /// The entity with this id.
    pub fn entity(&self, id: u64) -> Result<Entity> {
        self.store.entity(id).ok_or(Refusal::UnknownEntity(id))
    }

    /// The players within `radius` cells and voxels of `at`, nearest first. One who is offline
    /// counts for five minutes after their last move.
    pub fn players_near(
        &self,
        dimension: u32,
        at: VoxelCoordinates,
        radius: u32,
    ) -> Result<Vec<Player<S::Id>>> {
        let in_chunk = |chunk| self.players_in([chunk].into());
        self.near(dimension, at, radius, in_chunk, |player| player.feet)
    }

    /// The same for entities.
    pub fn entities_near(
        &self,
        dimension: u32,
        at: VoxelCoordinates,
        radius: u32,
    ) -> Result<Vec<Entity>> {
        self.near(
            dimension,
            at,
            radius,
            |chunk| self.store.entities_in(chunk),
            |entity| entity.feet,
        )
    }

    /// The same for nodes, by their origins, whether they stand or are depleted.
    pub fn nodes_near(
        &self,
        dimension: u32,
        at: VoxelCoordinates,
        radius: u32,
    ) -> Result<Vec<Node>> {
        self.near(
            dimension,
            at,
            radius,
            |chunk| self.store.nodes_in(chunk),
            |node| node.resource.origin,
        )
    }

    /// The block at a voxel of a generated chunk.
    pub fn block_at(&self, dimension: u32, at: VoxelCoordinates) -> Result<BlockRow> {
        let world = self.world(dimension)?;
        block_row(&world, world.voxels().block(at)?).cloned()
    }

    /// The land in a cell of a generated chunk.
    pub fn column(&self, dimension: u32, cell: HexCoordinates) -> Result<Column> {
        let world = self.world(dimension)?;
        let top = world
            .voxels()
            .settle(VoxelCoordinates::from_hex(cell, i32::MAX))?;
        let damaged = || WorldError::DamagedTerrain(world.chunk_of(top));
        let land = world
            .terrain(world.chunk_of(top))
            .ok_or_else(damaged)?
            .cell(cell.cell_index());
        Ok(Column {
            elevation: land.elevation.into(),
            water_level: land.water_level.into(),
            water: land.water_body_type,
            biome: world
                .catalog()
                .biome(land.biome_id)
                .ok_or_else(damaged)?
                .clone(),
            top,
        })
    }

    /// Where a new player's feet go in `dimension`.
    pub fn start_of(&self, dimension: u32) -> Result<VoxelCoordinates> {
        let status = self
            .store
            .status(dimension)
            .ok_or(Refusal::NoWorld(dimension))?;
        let start = status.start;
        status.require_open().map(|()| start)
    }

    /// Refuses unless a voxel of a player's own dimension is within their reach, in a clear line.
    pub fn require_reach(&self, id: S::Id, at: VoxelCoordinates) -> Result {
        let player = self.player(id)?;
        Ok(self
            .world(player.dimension)?
            .voxels()
            .check_access(player.feet, at)?)
    }

    /// Whether no solid block lies between two voxels.
    pub fn has_line_of_sight(
        &self,
        dimension: u32,
        from: VoxelCoordinates,
        to: VoxelCoordinates,
    ) -> Result<bool> {
        Refusal::unless_at_most("a line of sight", span(from, to), MAX_RADIUS)?;
        Ok(self
            .world(dimension)?
            .voxels()
            .has_line_of_sight(from, to)?)
    }

    fn near<T>(
        &self,
        dimension: u32,
        at: VoxelCoordinates,
        radius: u32,
        in_chunk: impl Fn(ChunkCoordinates) -> Vec<T>,
        place: impl Fn(&T) -> VoxelCoordinates,
    ) -> Result<Vec<T>> {
        Refusal::unless_at_most("a radius", radius, MAX_RADIUS)?;
        let size = self.world(dimension)?.size();
        require_inside(size, at)?;
        let mut found =
            Vec::from_iter(chunks_round(dimension, at.to_hex(), radius).flat_map(in_chunk));
        found.retain(|thing| span(at, place(thing)) <= radius);
        found.sort_by_key(|thing| (span(at, place(thing)), place(thing)));
        Ok(found)
    }
}

pub(super) fn require_inside(size: WorldSize, at: VoxelCoordinates) -> Result {
    let cell = at.to_hex();
    Ok(size
        .contains_hex(cell)
        .then_some(())
        .ok_or(WorldError::OutsideWorld { cell, size })?)
}

/// The chunks that hold the cells within `radius` of a cell of a world.
pub(super) fn chunks_round(
    dimension: u32,
    cell: HexCoordinates,
    radius: u32,
) -> impl Iterator<Item = ChunkCoordinates> {
    let (centre, radius) = (cell.to_offset(), radius as i32);
    let across =
        move |middle: i32| (middle - radius).max(0) / CHUNK_SIZE..=(middle + radius) / CHUNK_SIZE;
    across(centre.row)
        .flat_map(move |z| across(centre.col).map(move |x| ChunkCoordinates::new(x, z, dimension)))
}

/// The greater of the cells and the voxels of height between two places.
fn span(from: VoxelCoordinates, to: VoxelCoordinates) -> u32 {
    from.to_hex()
        .distance_to(to.to_hex())
        .max(from.y.abs_diff(to.y))
}
