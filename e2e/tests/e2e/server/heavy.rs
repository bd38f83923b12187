//! A definition that is as costly as the limits allow still comes in slices.

use std::collections::BTreeSet;
use std::fmt::Write;

use hexfall_worldgen::definition::limits::{BIOMES, LAYERS, RESOURCES};
use serde_json::json;

use super::garden::{self, BOULDER};
use super::tables::{self, assert_no_panic};

/// Every biome in every chunk, each with every layer and octave, cliffs from the lowest ground to
/// the highest, and a crowd of tall glowing shapes.
fn costliest_definition() -> String {
    let mut toml = "extends = 'flat'\ndiscard = ['biomes']\nland.sea_level = -999\n".to_owned();
    toml += "[biome_map]\nstep = 1\ntemperature = { scale = 8, octaves = 8 }\n";
    let layer = "{ elevation_range = [-2000, 3400], noise = { scale = 12, octaves = 8 } },";
    for id in 0..BIOMES {
        let [coldest, hottest] = [id, id + 1].map(|rank| rank as f64 / BIOMES as f64);
        let layers = layer.repeat(LAYERS);
        writeln!(
            toml,
            "[[biomes]]\nid = {id}\nname = 'b{id}'\ntransition_length = 64\nlakes = true\n\
             rivers = {{ width = 16, springs = 1 }}\nnoise_water_multiplier = [[0, 1]]\n\
             climate.temperature = [{coldest}, {hottest}]\nelevation_layers = [{layers}]"
        )
        .unwrap();
    }
    for id in 0..RESOURCES {
        writeln!(
            toml,
            "[[resources]]\nid = {id}\nname = 'r{id}'\ntype = 'tree'\nitem = 'wood'\n\
             spawns_on_uneven = true\nspawns = [{{ biome = {}, spawn_chance = 0.09 }}]\n\
             shape = [{{ block = 'leaves', y = [0, 46], radius = 1 }}, {{ block = 'torch', y = 47 }}]",
            id % BIOMES
        )
        .unwrap();
    }
    toml
}

#[test]
fn the_costliest_world_is_made_a_chunk_at_a_time_while_another_is_played() {
    let db = garden::open();
    let boulder = garden::nearest(&db, BOULDER);
    db.owner()
        .must("set_definition", json!(["heavy", costliest_definition()]));
    db.owner()
        .must("generate_dimension", json!([1, "heavy", 1, 3, 3]));

    // A harvest that succeeds at each of several stages has got in between the slices.
    let mut stages = BTreeSet::new();
    loop {
        let status = tables::status(&db, 1).unwrap();
        assert_eq!(status.error, "");
        if status.phase == "ready" {
            break;
        }
        if stages.insert(status.chunks_generated) {
            db.owner().must("harvest_resource", json!([boulder.id, 1]));
        }
    }
    assert!(
        stages.len() >= 5,
        "only these chunk counts were seen: {stages:?}"
    );
    assert_eq!(
        tables::count(&db, "chunk_light WHERE chunk_id > 1000000"),
        9
    );
    super::deletion::delete(&db, 1);
    assert_no_panic(&db);
}
