//! Each store's rows as text, without the columns that hold a time.

use hexfall::bindings as row;
use hexfall::net::rows;
use hexfall_e2e::{Bound, Database};
use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{Pose, Store};
use hexfall_world::WorldStore;
use spacetimedb_sats::de::DeserializeOwned;
use spacetimedb_sdk::Identity;

use super::Memory;
use crate::tables::Snapshot;

#[derive(Default)]
struct Rows(Snapshot);

impl Rows {
    fn add(&mut self, table: &str, row: impl std::fmt::Debug) {
        let rows = self.0.entry(table.to_owned()).or_default();
        rows.push(format!("{row:?}"));
    }

    fn sorted(mut self) -> Snapshot {
        assert_eq!(self.0.len(), 8, "a table is empty");
        self.0.values_mut().for_each(|rows| rows.sort());
        self.0
    }
}

pub fn in_memory(memory: &Memory, players: &[Identity]) -> Snapshot {
    let mut all = Rows::default();
    for &id in players {
        let player = memory.player(id).unwrap();
        let chunk = player.chunk().to_index().unwrap().get();
        all.add(
            "player",
            (
                id,
                player.name,
                player.dimension,
                chunk,
                player.feet,
                player.pose,
            ),
        );
        for (item, amount) in memory.items(id) {
            all.add("inventory", (id, item, amount));
        }
        for dimension in [0, 1] {
            if let Some(feet) = memory.take_last_place(id, dimension) {
                all.add("last_place", (id, dimension, feet));
            }
        }
    }
    for change in (1..=memory.changes_made()).filter_map(|number| memory.change(number)) {
        let at = change.place.map(|(_, at)| at);
        all.add("world_history", (change.number, change.author, at));
    }
    for chunk in memory.chunks() {
        let (world, id) = (
            memory.load(chunk.dimension).unwrap(),
            chunk.to_index().unwrap().get(),
        );
        all.add("terrain_chunk", (id, world.terrain(chunk).unwrap()));
        for node in world.nodes(chunk) {
            let amounts = (node.amount, node.max_amount, node.respawn_at.is_some());
            all.add("resource_node", (id, node.resource, node.clump_id, amounts));
        }
        for section in world.light(chunk) {
            section
                .split()
                .into_iter()
                .for_each(|row| all.add("section_light", (id, section.section.y, row)));
        }
        for section in world.chunk_edits(chunk) {
            section
                .split()
                .into_iter()
                .for_each(|row| all.add("section_edit", (id, section.section.y, row)));
        }
    }
    all.sorted()
}

pub fn on_host(db: &Database) -> Snapshot {
    let mut all = Rows::default();
    for player in select::<row::Player>(db, "player") {
        let pose = Pose {
            offset_x: player.offset_x,
            offset_z: player.offset_z,
            yaw: player.yaw,
            pitch: player.pitch,
        };
        let feet = rows::feet(&player);
        all.add(
            "player",
            (
                player.identity,
                player.name,
                player.dimension,
                player.chunk_id,
                feet,
                pose,
            ),
        );
    }
    for stack in select::<row::Inventory>(db, "inventory") {
        all.add("inventory", (stack.owner, stack.item, stack.amount));
    }
    for place in select::<row::LastPlace>(db, "last_place") {
        let feet = VoxelCoordinates::new(place.hex_x, place.y, place.hex_z);
        all.add("last_place", (place.identity, place.dimension, feet));
    }
    for change in select::<row::WorldHistory>(db, "world_history") {
        let at = VoxelCoordinates::new(change.hex_x, change.y, change.hex_z);
        let at = (change.chunk_id > 0).then_some(at);
        all.add("world_history", (change.number, change.author, at));
    }
    for chunk in select::<row::TerrainChunk>(db, "terrain_chunk") {
        all.add(
            "terrain_chunk",
            (chunk.chunk_id, crate::voxels::terrain(db, &chunk)),
        );
    }
    for node in select::<row::ResourceNode>(db, "resource_node") {
        let amounts = (
            node.current_amount,
            node.max_amount,
            node.respawn_at.is_some(),
        );
        all.add(
            "resource_node",
            (node.chunk_id, rows::resource(&node), node.clump_id, amounts),
        );
    }
    for section in select::<row::SectionLight>(db, "section_light") {
        all.add(
            "section_light",
            (
                section.chunk_id,
                section.section_y,
                (section.id, section.data),
            ),
        );
    }
    for section in select::<row::SectionEdit>(db, "section_edit") {
        all.add(
            "section_edit",
            (
                section.chunk_id,
                section.section_y,
                (section.id, section.data),
            ),
        );
    }
    all.sorted()
}

fn select<T: DeserializeOwned>(db: &Database, table: &str) -> Vec<T> {
    db.owner().rows(&format!("SELECT * FROM {table}"))
}
