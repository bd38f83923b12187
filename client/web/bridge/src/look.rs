//! What the shaders take from `hexfall-look`.

use glam::Vec3A;
use hexfall_look::daylight::Daylight;
use hexfall_look::grain::Billows;
use hexfall_look::material::{EARTH, Look};
use hexfall_look::prism::{FREEBOARD, ROW, VOXEL_RISE};
use wasm_bindgen::prelude::*;

/// The looks' numbers and the voxel's measures, as GLSL.
#[wasm_bindgen(js_name = shaderConstants)]
pub fn shader_constants() -> String {
    use Look::{Bark, Bricks, Crystal, Flower, Foliage, Grass, Planks, Plant, Solid, Torch};
    let looks = [
        Solid, Grass, Bark, Planks, Bricks, Foliage, Crystal, Torch, Plant, Flower,
    ]
    .map(|look| {
        format!(
            "const int {} = {};\n",
            format!("{look:?}").to_uppercase(),
            look as u8
        )
    });
    let measures = [
        ("ROW", ROW),
        ("RISE", VOXEL_RISE),
        ("FREEBOARD", FREEBOARD),
        ("PERIOD", Billows::PERIOD),
    ]
    .map(|(name, value)| format!("const float {name} = {value:?};\n"));
    let [red, green, blue] = EARTH.to_array();
    format!(
        "{}{}const vec3 EARTH = vec3({red}, {green}, {blue});\n",
        looks.concat(),
        measures.concat()
    )
}

/// A square of noise that tiles.
#[wasm_bindgen]
pub fn billows() -> Vec<f32> {
    Billows::shared().values().collect()
}

/// Three numbers each for the zenith, the horizon, the glow, lit and shaded cloud, the beam, the
/// ambient light, and the ways to the sun, the moon and whichever casts shadows. Then the
/// clouds' line and the darkness.
#[wasm_bindgen]
pub fn daylight(hour: f32, rain: f32) -> Vec<f32> {
    let day = Daylight::new(hour, rain);
    let vectors = [
        day.tints.zenith,
        day.tints.horizon,
        day.tints.glow,
        day.tints.cloud_lit,
        day.tints.cloud_shade,
        day.tints.beam,
        day.tints.ambient,
        day.sun,
        day.moon,
        day.source,
    ];
    vectors
        .iter()
        .flat_map(Vec3A::to_array)
        .chain([day.cloud_line, day.darkness])
        .collect()
}
