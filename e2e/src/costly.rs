//! Definitions that are as costly as the limits allow.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use hexfall_worldgen::definition::limits::{BIOMES, LAYERS, RESOURCES};
use image::{GrayImage, ImageFormat};

/// Every biome in every chunk, each with every layer and octave, cliffs between them from low
/// ground to high, and a crowd of tall glowing shapes.
pub fn costliest_definition() -> String {
    let mut toml = "extends = 'flat'\ndiscard = ['biomes']\nland.sea_level = -999\n".to_owned();
    // Rivers that left by the edges would cut deeper than a new world may.
    toml += "land.open_edges = false\n[biome_map]\nstep = 1\ntemperature = { scale = 8, octaves = 8 }\n";
    let layer = "{ elevation_range = [0, 64], noise = { scale = 12, octaves = 8 } },";
    for id in 0..BIOMES {
        let [coldest, hottest] = [id, id + 1].map(|rank| rank as f64 / BIOMES as f64);
        let (layers, height) = (layer.repeat(LAYERS), id * 37 % BIOMES * 29);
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

/// A chequerboard of 10 x 10 peaks and pits that are `rise` apart, with a lamp on every eleventh cell.
pub fn steep_height_map(rise: i16) -> String {
    let mut png = Cursor::new(Vec::new());
    let board = GrayImage::from_fn(10, 10, |x, z| [255 * ((x + z) % 2) as u8].into());
    (board.write_to(&mut png, ImageFormat::Png)).expect("memory takes a picture");
    format!(
        "extends = 'flat'\nland.height_map = 'data:image/png;base64,{}'\n\
         land.height_map_range = [-20, {}]\n\
         [[resources]]\nid = 0\nname = 'lamp'\ntype = 'structure'\nspawns_on_uneven = true\n\
         shape = [{{ block = 'torch', y = 0 }}]\nspawns = [{{ biome = 'plain', spawn_chance = 0.09 }}]",
        BASE64_STANDARD.encode(png.into_inner()),
        rise - 20
    )
}
