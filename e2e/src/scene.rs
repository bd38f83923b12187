//! The calls with which tests set their scene. Each must succeed, and voxels are in dimension 0.

use hexfall_hex::VoxelCoordinates;
use serde_json::json;

use crate::{Caller, Database, wait_until};

impl Database {
    /// Stores the definition `toml` under `name`.
    #[track_caller]
    pub fn define(&self, name: &str, toml: &str) {
        self.owner().must("set_definition", json!([name, toml]));
    }

    /// Deletes a world, and waits until it is gone.
    #[track_caller]
    pub fn delete(&self, dimension: u32) {
        self.owner().must("delete_world", json!([dimension]));
        let query = format!("SELECT * FROM world_status WHERE dimension = {dimension}");
        wait_until("the world to go", || self.owner().sql(&query).is_empty());
    }

    /// A fresh identity that has joined as `name`.
    #[track_caller]
    pub fn join(&self, name: &str) -> Caller {
        let player = self.stranger();
        player.must("join", json!([name]));
        player
    }

    /// Puts a player's feet at `to`.
    #[track_caller]
    pub fn teleport(&self, player: &Caller, to: VoxelCoordinates) {
        let args = json!([player.identity_arg(), 0, to.x, to.y, to.z]);
        self.owner().must("teleport", args);
    }

    /// Adds to an inventory.
    #[track_caller]
    pub fn give(&self, receiver: &Caller, item: &str, amount: u64) {
        let args = json!([receiver.identity_arg(), item, amount]);
        self.owner().must("give_item", args);
    }

    /// Sets the box that has these two corners.
    #[track_caller]
    pub fn fill(&self, from: VoxelCoordinates, to: VoxelCoordinates, block: &str) {
        let args = json!([0, from.x, from.y, from.z, to.x, to.y, to.z, block]);
        self.owner().must("fill_blocks", args);
    }

    /// Sets one voxel.
    #[track_caller]
    pub fn put(&self, at: VoxelCoordinates, block: &str) {
        self.fill(at, at, block);
    }
}
