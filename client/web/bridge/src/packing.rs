//! Meshes as typed arrays that a GPU takes as they are.

use glam::Vec3A;
use hexfall_mesh::{Placement, Surface, Top, Vertex};
use js_sys::{Float32Array, Uint8Array, Uint16Array, Uint32Array};
use serde::Serialize;
use wasm_bindgen::JsValue;

/// A [`Surface`].
#[derive(Serialize)]
pub struct Packed {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    positions: Float32Array,
    /// Five groups of four bytes for each vertex. A signed value has 128 added.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    details: Uint8Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    indices: JsValue,
    /// The least and the greatest corner of the box round it.
    bounds: [[f32; 3]; 2],
}

/// `None` if there is nothing to draw.
pub fn surface(Surface { vertices, indices }: &Surface) -> Option<Packed> {
    let first = Vec3A::from(vertices.first()?.position);
    let (mut low, mut high) = (first, first);
    let (mut positions, mut bytes) = (
        vec![[0.0; 3]; vertices.len()],
        vec![[0; 20]; vertices.len()],
    );
    for ((vertex, position), bytes) in vertices.iter().zip(&mut positions).zip(&mut bytes) {
        (*position, *bytes) = (vertex.position, details(vertex));
        (low, high) = (
            low.min(vertex.position.into()),
            high.max(vertex.position.into()),
        );
    }
    Some(Packed {
        positions: positions.as_flattened().into(),
        details: bytes.as_flattened().into(),
        // The greatest 16-bit index would restart the strip.
        indices: match vertices.len() < usize::from(u16::MAX) {
            true => {
                Uint16Array::from(&Vec::from_iter(indices.iter().map(|&index| index as u16))[..])
                    .into()
            }
            false => Uint32Array::from(&indices[..]).into(),
        },
        bounds: [low.into(), high.into()],
    })
}

#[inline]
#[rustfmt::skip]
fn details(vertex: &Vertex) -> [u8; 20] {
    let biased = |value: i8| value.cast_unsigned() ^ 0x80;
    let [tile, high] = vertex.tile.to_le_bytes();
    let Vertex { normal, color, offset, fall, .. } = vertex;
    [
        biased(normal[0]), biased(normal[1]), biased(normal[2]), vertex.look as u8 | high << 4,
        color[0], color[1], color[2], vertex.glow,
        vertex.sunlight, vertex.block_light, vertex.openness, vertex.water,
        biased(offset[0]), biased(offset[1]), biased(offset[2]), vertex.seed,
        biased(fall[0]), biased(fall[1]), vertex.brinks, tile,
    ]
}

/// Eight numbers for each: its model, its place, its yaw, its two lights from 0 to 1, and the voxels of water over it.
pub fn models(models: &[Placement]) -> Float32Array {
    let numbers = |&Placement {
                       model, floor, yaw, ..
                   }: &Placement| {
        let ([x, y, z], lights) = (floor.position, [floor.sunlight, floor.block_light]);
        let [sun, lamp] = lights.map(|light| f32::from(light) / 255.0);
        [model.into(), x, y, z, yaw, sun, lamp, floor.water.into()]
    };
    Vec::from_iter(models.iter().flat_map(numbers))[..].into()
}

/// Red, green, blue and the height above the sea, plus 1, for each cell. Heights stop at 1 and 255.
pub fn tops(tops: &[Top], sea_level: i16) -> Vec<u8> {
    let texel = |&Top {
                     color: [red, green, blue],
                     y,
                     ..
                 }: &Top| {
        [
            red,
            green,
            blue,
            (y - i32::from(sea_level) + 1).clamp(1, 255) as u8,
        ]
    };
    tops.iter().flat_map(texel).collect()
}
