//! A definition that is as costly as the limits allow.

use hexfall_worldgen::definition::limits::{BIOMES, LAYERS, RESOURCES};

/// Every biome in every chunk, each with every layer and octave, cliffs between them from low
/// ground to high, and a crowd of tall glowing shapes.
pub fn costliest_definition() -> String {
    let mut toml = "extends = 'flat'\ndiscard = ['biomes']\nland.sea_level = -999\n".to_owned();
    toml += "[biome_map]\nstep = 1\ntemperature = { scale = 8, octaves = 8 }\n";
    let layer = "{ elevation_range = [0, 64], noise = { scale = 12, octaves = 8 } },";
    for id in 0..BIOMES {
        let [coldest, hottest] = [id, id + 1].map(|rank| rank as f64 / BIOMES as f64);
        let (layers, height) = (layer.repeat(LAYERS), id * 37 % BIOMES * 70);
        toml += &format!(
            "[[biomes]]\nid = {id}\nname = 'b{id}'\ntransition_length = 64\nlakes = true\n\
             rivers = {{ width = 16, springs = 1 }}\nnoise_water_multiplier = [[0, 1]]\n\
             distance_to_sea_curve = [[0, {height}]]\n\
             climate.temperature = [{coldest}, {hottest}]\nelevation_layers = [{layers}]\n"
        );
    }
    for id in 0..RESOURCES {
        toml += &format!(
            "[[resources]]\nid = {id}\nname = 'r{id}'\ntype = 'tree'\nitem = 'wood'\n\
             spawns_on_uneven = true\nspawns = [{{ biome = {}, spawn_chance = 0.09 }}]\n\
             shape = [{{ block = 'leaves', y = [0, 46], radius = 1 }}, {{ block = 'torch', y = 47 }}]\n",
            id % BIOMES
        );
    }
    toml
}
