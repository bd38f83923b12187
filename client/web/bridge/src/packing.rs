//! Meshes as typed arrays that a GPU takes as they are.

use glam::Vec3A;
use hexfall_mesh::{Mesh, Placement, Surface, Top, Vertex};
use js_sys::{Float32Array, Uint16Array, Uint32Array};
use serde::Serialize;
use wasm_bindgen::JsValue;

use crate::spares::Spares;

/// The order of an opaque surface's runs of indices: its sides by direction, and as 6 its tops and
/// bottoms. Two come twice, so that the faces that a viewer can see are one stretch with little else in it.
const FACINGS: [u8; 9] = [5, 0, 1, 2, 6, 3, 4, 5, 0];

/// A [`Surface`]. Its three arrays share one buffer.
#[derive(Serialize)]
pub struct Packed {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    positions: Float32Array,
    /// Five words of four bytes for each vertex.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    details: Uint32Array,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    indices: JsValue,
    /// If it is opaque, the facing of each run of indices, and where that ends.
    runs: Vec<(u8, usize)>,
    /// The least and the greatest corner of the box round it.
    bounds: [[f32; 3]; 2],
}

/// Packs surfaces, in memory that it has used before.
#[derive(Default)]
pub struct Packer {
    pub spares: Spares,
    positions: Vec<[f32; 3]>,
    details: Vec<[u32; 5]>,
    indices: Vec<u16>,
}

impl Packer {
    /// `None` if there is nothing to draw.
    pub fn surface(&mut self, surface: &Surface) -> Option<Packed> {
        self.pack(&surface.vertices, &[&surface.indices])
    }

    /// The same for a mesh's whole blocks.
    pub fn opaque(&mut self, mesh: &Mesh) -> Option<Packed> {
        let (Surface { vertices, indices }, starts) = (&mesh.opaque, mesh.side_starts);
        let runs = FACINGS.map(|facing| match usize::from(facing) {
            6 => &indices[..starts[0]],
            5 => &indices[starts[5]..],
            side => &indices[starts[side]..starts[side + 1]],
        });
        let (mut packed, mut end) = (self.pack(vertices, &runs)?, 0);
        for (facing, run) in FACINGS.into_iter().zip(runs) {
            end += run.len();
            packed.runs.push((facing, end));
        }
        Some(packed)
    }

    fn pack(&mut self, vertices: &[Vertex], runs: &[&[u32]]) -> Option<Packed> {
        let first = Vec3A::from(vertices.first()?.position);
        let (mut low, mut high) = (first, first);
        let positions = room(&mut self.positions, vertices.len());
        let details = room(&mut self.details, vertices.len());
        for n in 0..vertices.len() {
            let vertex = &vertices[n];
            (positions[n], details[n]) = (vertex.position, details_of(vertex));
            (low, high) = (
                low.min(vertex.position.into()),
                high.max(vertex.position.into()),
            );
        }

        // The greatest 16-bit index would restart the strip.
        let is_short = vertices.len() < usize::from(u16::MAX);
        let (count, length) = (
            vertices.len() as u32,
            runs.iter().map(|run| run.len()).sum(),
        );
        let buffer =
            (self.spares).take(32 * vertices.len() + length * if is_short { 2 } else { 4 });
        let packed = Packed {
            positions: Float32Array::new_with_byte_offset_and_length(&buffer, 0, 3 * count),
            details: Uint32Array::new_with_byte_offset_and_length(&buffer, 12 * count, 5 * count),
            indices: if is_short {
                let array = Uint16Array::new_with_byte_offset_and_length(
                    &buffer,
                    32 * count,
                    length as u32,
                );
                array.copy_from(shorten(runs, room(&mut self.indices, length)));
                array.into()
            } else {
                let array = Uint32Array::new_with_byte_offset_and_length(
                    &buffer,
                    32 * count,
                    length as u32,
                );
                array.copy_from(&runs.concat());
                array.into()
            },
            runs: Vec::new(),
            bounds: [low.into(), high.into()],
        };
        packed.positions.copy_from(positions.as_flattened());
        packed.details.copy_from(details.as_flattened());
        Some(packed)
    }
}

/// So many items to write over.
fn room<T: Clone + Default>(items: &mut Vec<T>, count: usize) -> &mut [T] {
    items.resize(items.len().max(count), T::default());
    &mut items[..count]
}

/// Fills `short` with the runs, eight indices at a time where it can.
fn shorten<'a>(runs: &[&[u32]], short: &'a mut [u16]) -> &'a [u16] {
    let mut start = 0;
    for run in runs {
        let ((eights, rest), to) = (
            run.as_chunks::<8>(),
            short[start..][..run.len()].as_chunks_mut::<8>(),
        );
        for (to, &[a, b, c, d, e, f, g, h]) in to.0.iter_mut().zip(eights) {
            *to = [
                a as u16, b as u16, c as u16, d as u16, e as u16, f as u16, g as u16, h as u16,
            ];
        }
        for (to, &index) in to.1.iter_mut().zip(rest) {
            *to = index as u16;
        }
        start += run.len();
    }
    short
}

#[inline]
#[rustfmt::skip]
fn details_of(vertex: &Vertex) -> [u32; 5] {
    let word = u32::from_le_bytes;
    let Vertex { normal, color, offset, fall, .. } = vertex;
    [
        word([normal[0] as u8, normal[1] as u8, normal[2] as u8, vertex.brinks]),
        word([color[0], color[1], color[2], vertex.glow]),
        word([vertex.sunlight, vertex.block_light, vertex.openness, vertex.water]),
        word([offset[0] as u8, offset[1] as u8, offset[2] as u8, vertex.seed]),
        word([fall[0] as u8, fall[1] as u8, 0, 0]) | u32::from(vertex.tile) << 16 | (vertex.look as u32) << 28,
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
