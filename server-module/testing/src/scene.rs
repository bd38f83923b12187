//! Setting a test's scene, as the owner. Each call must succeed, and voxels are in dimension 0.

use hexfall_hex::VoxelCoordinates;
use serde_json::json;
use toml::Table;

use crate::{Caller, Database, Row, needed, wait_until};

/// A node or an entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thing {
    /// Its id.
    pub id: u64,
    /// A node's origin, or an entity's feet.
    pub at: VoxelCoordinates,
}

impl Thing {
    pub(crate) fn voxel_of(row: &Row) -> VoxelCoordinates {
        voxel(row, ["hex_x", "y", "hex_z"])
    }
}

fn voxel(row: &Row, columns: [&str; 3]) -> VoxelCoordinates {
    let [x, y, z] = columns.map(|column| row[column].as_i64().expect("a coordinate") as i32);
    VoxelCoordinates::new(x, y, z)
}

impl Database {
    /// Stores the definition `toml` under `name`.
    #[track_caller]
    pub fn define(&self, name: &str, toml: &str) {
        self.owner().must("set_definition", json!([name, toml]));
    }

    /// Makes a world from a preset or a stored definition, and waits until it is ready.
    #[track_caller]
    pub fn generate(&self, dimension: u32, definition: &str, seed: u64, width: u32, height: u32) {
        let args = json!([dimension, definition, seed, width, height]);
        self.owner().must("generate_dimension", args);
        self.wait_until_ready(dimension);
    }

    /// Waits for the phase `ready`, and fails at once on `failed`.
    #[track_caller]
    pub fn wait_until_ready(&self, dimension: u32) {
        wait_until("the world to be ready", || {
            self.status(dimension).is_some_and(|status| {
                assert_ne!(status["phase"], "failed", "{}", status["error"]);
                status["phase"] == "ready"
            })
        });
    }

    /// Deletes a world, and waits until it is gone.
    #[track_caller]
    pub fn delete(&self, dimension: u32) {
        self.owner().must("delete_world", json!([dimension]));
        wait_until("the world to go", || self.status(dimension).is_none());
    }

    /// Where a new player's feet go.
    #[track_caller]
    pub fn start_of(&self, dimension: u32) -> VoxelCoordinates {
        let status = self.status(dimension).expect("there is such a world");
        voxel(&status, ["start_x", "start_y", "start_z"])
    }

    /// Sets a world's clock, from 0 up to 24. It runs on from there.
    #[track_caller]
    pub fn set_hour(&self, dimension: u32, hour: f32) {
        (self.owner()).must("set_world_hour", json!([dimension, hour]));
    }

    /// Changes some of a world's `[rules]`, such as `actions_per_second = 1000` for a test that
    /// acts faster than a player can.
    #[track_caller]
    pub fn set_rules(&self, dimension: u32, rules: &str) {
        fn merge(table: &mut Table, changes: Table) {
            for (key, change) in changes {
                match (table.get_mut(&key), change) {
                    (Some(toml::Value::Table(inner)), toml::Value::Table(change)) => {
                        merge(inner, change);
                    }
                    (_, change) => drop(table.insert(key, change)),
                }
            }
        }
        let mut definition = self.definition(dimension);
        merge(&mut definition, needed(format!("[rules]\n{rules}").parse()));
        self.redefine(dimension, &definition.to_string());
    }

    /// Gives a live world another definition, and waits until its rows have followed.
    #[track_caller]
    pub fn redefine(&self, dimension: u32, toml: &str) {
        (self.owner()).must("update_definition", json!([dimension, toml]));
        self.wait_for_jobs();
    }

    /// Undoes what a player has changed in the last hour, and gives how many changes were restored,
    /// skipped and gone.
    #[track_caller]
    pub fn undo(&self, player: &Caller) -> [u64; 3] {
        let owner = self.owner();
        owner.must("undo_edits", json!([player.identity(), 3600]));
        self.wait_for_jobs();
        let query = format!(
            "SELECT * FROM world_undo WHERE viewer = {}",
            owner.identity()
        );
        let report = owner.sql(&query).pop().expect("an undo has a report");
        ["restored", "skipped", "gone"].map(|count| report[count].as_u64().expect("a count"))
    }

    /// Waits until no undo, reset, flood, ban or update is under way.
    #[track_caller]
    pub fn wait_for_jobs(&self) {
        wait_until("the jobs to end", || {
            let tables = ["world_revision", "world_sanction", "world_task"];
            tables.into_iter().all(|table| self.count(table) == 0)
        });
    }

    /// Puts a player's feet at `to`, clear of blocks and on the ground.
    #[track_caller]
    pub fn teleport(&self, player: &Caller, to: VoxelCoordinates) {
        let args = json!([player.identity(), 0, to.x, to.y, to.z]);
        self.owner().must("teleport", args);
    }

    /// Adds to an inventory.
    #[track_caller]
    pub fn give(&self, receiver: &Caller, item: &str, amount: u64) {
        let args = json!([receiver.identity(), item, amount]);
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

    /// The nodes of the resource with this name, the nearest to `from` first.
    #[track_caller]
    pub fn nodes(&self, kind: &str, from: VoxelCoordinates) -> Vec<Thing> {
        let id = self.id_of("resources", kind);
        self.things(&format!("resource_node WHERE resource_def_id = {id}"), from)
    }

    /// The entities of the kind with this name, the nearest to `from` first.
    #[track_caller]
    pub fn entities(&self, kind: &str, from: VoxelCoordinates) -> Vec<Thing> {
        let id = self.id_of("entities", kind);
        self.things(&format!("world_entity WHERE kind = {id}"), from)
    }

    #[track_caller]
    fn things(&self, rows: &str, from: VoxelCoordinates) -> Vec<Thing> {
        let query = format!("SELECT * FROM {rows} AND chunk_id <= 1000000");
        let thing = |row: Row| Thing {
            id: row["id"].as_u64().expect("an id"),
            at: Thing::voxel_of(&row),
        };
        let mut things = Vec::from_iter(self.owner().sql(&query).into_iter().map(thing));
        things.sort_by_key(|thing| (thing.at.distance_to(from), thing.id));
        things
    }

    #[track_caller]
    fn id_of(&self, list: &str, name: &str) -> toml::Value {
        let definition = self.definition(0);
        let mut entries = definition[list].as_array().into_iter().flatten();
        match entries.find(|entry| entry["name"].as_str() == Some(name)) {
            Some(entry) => entry["id"].clone(),
            None => panic!("the definition's {list} have no {name:?}"),
        }
    }

    #[track_caller]
    fn definition(&self, dimension: u32) -> Table {
        let query = format!("SELECT toml FROM world_definition WHERE dimension = {dimension}");
        let row = self.owner().sql(&query).pop();
        let row = row.expect("there is such a world");
        needed(row["toml"].as_str().expect("a text").parse())
    }

    #[track_caller]
    fn status(&self, dimension: u32) -> Option<Row> {
        let query = format!("SELECT * FROM world_status WHERE dimension = {dimension}");
        self.owner().sql(&query).pop()
    }
}
