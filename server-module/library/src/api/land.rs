//! Blocks, containers, light and resource nodes.

use anyhow::Result;
use hexfall_hex::{HexCoordinates, HexDirection, VoxelCoordinates};
use hexfall_sim::{Column, Dimension, Holder, Node};
use hexfall_world::{BlockRow, VoxelLight};
use spacetimedb::{Identity, ReducerContext};

use crate::game::sim;

/// The sunlight and block light at a voxel of a generated chunk.
pub fn light_at(ctx: &ReducerContext, dimension: u32, at: VoxelCoordinates) -> Result<VoxelLight> {
    Ok(sim(ctx).world(dimension)?.voxels().light(at)?)
}

from_sim! {
    /// The block at a voxel of a generated chunk.
    fn block_at(dimension: u32, at: VoxelCoordinates) -> BlockRow;
    /// The height, biome and water of a cell of a generated chunk.
    fn column(dimension: u32, cell: HexCoordinates) -> Column;
    /// Whether no solid block lies between two voxels that are at most 128 apart.
    fn has_line_of_sight(dimension: u32, from: VoxelCoordinates, to: VoxelCoordinates) -> bool;
    /// Sets up to 4,096 voxels to the blocks named, and relights. Like `fill_blocks`, it heeds no
    /// zone, moves no item and calls neither `before_edit` nor `after_edit`. Digging one gives its `cost`.
    fn set_blocks(dimension: u32, blocks: &[(VoxelCoordinates, &str)]) -> ();
    /// The same, but digging one gives its `drops`, as if it had been generated.
    fn set_natural_blocks(dimension: u32, blocks: &[(VoxelCoordinates, &str)]) -> ();
    /// Returns up to 4,096 voxels to what the terrain and the shapes have there.
    fn restore_blocks(dimension: u32, voxels: &[VoxelCoordinates]) -> ();
    /// Sets the shape of a kind of resource as natural blocks, with no node. A structure's replaces
    /// what is there, and any other fills only air and water.
    fn stamp(dimension: u32, resource: &str, origin: VoxelCoordinates, facing: HexDirection) -> ();
    /// Sets a door or a ladder that is so many voxels high, from its `foot` up, and hangs on one side of its cell.
    fn set_fitting(dimension: u32, block: &str, foot: VoxelCoordinates, height: u8, facing: HexDirection) -> ();
    /// Opens or shuts the door that has a part at `at`. It refuses to shut it on anybody.
    fn set_door(dimension: u32, at: VoxelCoordinates, is_open: bool) -> ();
    /// Each item in a container and how many, in the order of their names.
    fn container_items(holder: Holder) -> Vec<(String, u64)>;
    /// Adds items to a container. If that goes, they go to their `owner`, or else to whoever digs it up.
    fn put_in_container(holder: Holder, item: &str, amount: u64, owner: Option<Identity>) -> ();
    /// Removes items from a container. Refuses if it has too few.
    fn take_from_container(holder: Holder, item: &str, amount: u64) -> ();
    /// The node with this id.
    fn node(id: u64) -> Node;
    /// The nodes whose origins are within `radius` cells and voxels of `at`, up to 128, nearest first.
    fn nodes_near(dimension: u32, at: VoxelCoordinates, radius: u32) -> Vec<Node>;
    /// Adds a full node of the kind named, and gives its id. It needs solid ground under `origin`,
    /// and no player, solid placed block or other node in its way, but takes the place of a plant or a
    /// torch at `origin`. It writes nothing if it refuses for want of room.
    fn spawn_node(dimension: u32, kind: &str, origin: VoxelCoordinates, facing: HexDirection) -> u64;
    /// Removes a node for good, whether the game spawned it or the generator did.
    fn remove_node(id: u64) -> ();
}
