//! Meshes as typed arrays that a GPU takes as they are.

use glam::Vec3A;
use hexfall_mesh::{Mesh, Placement, Surface, Top, Vertex};
use js_sys::{Float32Array, Uint16Array, Uint32Array};
use serde::Serialize;
use wasm_bindgen::JsValue;

/// The order of an opaque surface's runs of indices: its sides by direction, and as 6 its tops and
/// bottoms. Two come twice, so that the faces that a viewer can see are one stretch with little else in it.
const FACINGS: [u8; 9] = [5, 0, 1, 2, 6, 3, 4, 5, 0];

/// A [`Surface`].
#[derive(Serialize)]
pub struct Packed {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    positions: Float32Array,
    /// Five words of four bytes for each vertex. A signed value has 128 added.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    details: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    indices: JsValue,
    /// If it is opaque, the facing of each run of indices, and where that ends.
    runs: Vec<(u8, usize)>,
    /// The least and the greatest corner of the box round it.
    bounds: [[f32; 3]; 2],
}

/// `None` if there is nothing to draw.
pub fn surface(surface: &Surface) -> Option<Packed> {
    pack(&surface.vertices, &[&surface.indices])
}

/// The same for a mesh's whole blocks.
pub fn opaque(mesh: &Mesh) -> Option<Packed> {
    let (Surface { vertices, indices }, starts) = (&mesh.opaque, mesh.side_starts);
    let runs = FACINGS.map(|facing| match usize::from(facing) {
        6 => &indices[..starts[0]],
        5 => &indices[starts[5]..],
        side => &indices[starts[side]..starts[side + 1]],
    });
    let (mut packed, mut end) = (pack(vertices, &runs)?, 0);
    for (facing, run) in FACINGS.into_iter().zip(runs) {
        end += run.len();
        packed.runs.push((facing, end));
    }
    Some(packed)
}

fn pack(vertices: &[Vertex], runs: &[&[u32]]) -> Option<Packed> {
    let first = Vec3A::from(vertices.first()?.position);
    let (mut low, mut high) = (first, first);
    let positions = Vec::from_iter(vertices.iter().map(|&Vertex { position, .. }| {
        (low, high) = (low.min(position.into()), high.max(position.into()));
        position
    }));
    Some(Packed {
        positions: positions.as_flattened().into(),
        details: Vec::from_iter(vertices.iter().map(details))
            .as_flattened()
            .into(),
        // The greatest 16-bit index would restart the strip.
        indices: match vertices.len() < usize::from(u16::MAX) {
            true => {
                let mut short = Vec::with_capacity(runs.iter().map(|run| run.len() / 3).sum());
                for run in runs {
                    let triangles = run.as_chunks::<3>().0.iter();
                    short.extend(triangles.map(|&[a, b, c]| [a as u16, b as u16, c as u16]));
                }
                Uint16Array::from(short.as_flattened()).into()
            }
            false => Uint32Array::from(&runs.concat()[..]).into(),
        },
        runs: Vec::new(),
        bounds: [low.into(), high.into()],
    })
}

#[inline]
#[rustfmt::skip]
fn details(vertex: &Vertex) -> [u32; 5] {
    let word = u32::from_le_bytes;
    let Vertex { normal, color, offset, fall, .. } = vertex;
    let (tile, high) = (u32::from(vertex.tile) << 24, u32::from(vertex.tile) >> 8 << 28);
    [
        word([normal[0] as u8, normal[1] as u8, normal[2] as u8, vertex.look as u8]) ^ 0x80_8080 | high,
        word([color[0], color[1], color[2], vertex.glow]),
        word([vertex.sunlight, vertex.block_light, vertex.openness, vertex.water]),
        word([offset[0] as u8, offset[1] as u8, offset[2] as u8, vertex.seed]) ^ 0x80_8080,
        word([fall[0] as u8, fall[1] as u8, vertex.brinks, 0]) ^ 0x8080 | tile,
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
