//! Entities.

use hexfall_hex::{ChunkCoordinates, HexDirection, VoxelCoordinates};
use hexfall_sim::{Entity, Meter, Store};
use hexfall_world::{Path, Prices};
use spacetimedb::ReducerContext;

use crate::game::sim;

/// The entities that stand in a chunk, even while its world is being deleted. In the
/// `on_chunk_removed` of a reset they are those that go: the ones that came with it.
pub fn entities_in(ctx: &ReducerContext, chunk: ChunkCoordinates) -> Vec<Entity> {
    sim(ctx).entities_of(chunk)
}

/// An entity's bar, if it has one.
pub fn entity_meter(ctx: &ReducerContext, id: u64) -> Option<Meter> {
    sim(ctx).store().label(id).meter
}

from_sim! {
    /// The entity with this id.
    fn entity(id: u64) -> Entity;
    /// The entities within `radius` cells and voxels of `at`, up to 128, nearest first.
    fn entities_near(dimension: u32, at: VoxelCoordinates, radius: u32) -> Vec<Entity>;
    /// Adds an entity of the kind named, lifted out of any blocks at `at` and dropped to the ground.
    fn spawn_entity(dimension: u32, kind: &str, at: VoxelCoordinates) -> Entity;
    /// Removes an entity. What players have put in it goes back to them.
    fn remove_entity(id: u64) -> ();
    /// Puts an entity anywhere in its world, as when it was spawned.
    fn teleport_entity(id: u64, to: VoxelCoordinates, facing: HexDirection) -> ();
    /// Has each entity take a step, and says for each whether it could. The steps of one call share
    /// what they read of the world, so give it all of a tick's.
    fn step_entities(dimension: u32, steps: &[(u64, HexDirection)]) -> Vec<bool>;
    /// Shoves an entity up to so many `cells`, at most 32, over any edge, and gives it as it then is.
    fn push_entity(id: u64, direction: HexDirection, cells: u32) -> Entity;
    /// A way for an entity to `goal`, or else toward it, found by looking onward from at most
    /// `budget` places. That is at most 10,000, and a few for each cell of the way mostly do.
    fn find_path(id: u64, goal: VoxelCoordinates, budget: u32) -> Path;
    /// The same, but it may lead through the solid blocks that `price` gives a cost for, in steps.
    /// The path's `obstacles` are those that must go.
    fn find_path_through(id: u64, goal: VoxelCoordinates, budget: u32, price: Prices) -> Path;
    /// Gives an entity a name of up to 48 characters, which everybody sees over it, or takes that away.
    fn set_entity_name(id: u64, name: Option<&str>) -> ();
    /// The same for a bar.
    fn set_entity_meter(id: u64, meter: Option<Meter>) -> ();
    /// Has an entity's model play a clip once, for those who are near.
    fn play_clip(id: u64, clip: &str) -> ();
}
