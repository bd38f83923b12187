//! A part of a world as glTF 2.0, with the stored light baked into its vertex colours.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec3A;
use gltf::binary::{Glb, Header};
use hexfall_hex::{CHUNK_SIZE, CellIndex, ChunkCoordinates};
use hexfall_look::math::to_linear;
use hexfall_mesh::{Mesh, Mesher, Surface, Vertex};
use hexfall_project::has_extension;
use hexfall_world::MemoryWorld;
use serde_json::{Value, json};

use crate::output::save;

/// The names that glTF takes from OpenGL.
mod gl {
    pub const UNSIGNED_BYTE: u32 = 5121;
    pub const UNSIGNED_SHORT: u32 = 5123;
    pub const UNSIGNED_INT: u32 = 5125;
    pub const FLOAT: u32 = 5126;
    pub const ARRAY_BUFFER: u32 = 34962;
    pub const ELEMENT_ARRAY_BUFFER: u32 = 34963;
}

/// Each material's name and opacity, in the order of [`surfaces`].
const MATERIALS: [(&str, f32); 4] = [
    ("blocks", 1.0),
    ("plants", 1.0),
    ("water", 0.75),
    ("glass", 0.3),
];
/// Toward a morning sun.
const SUN: Vec3A = Vec3A::new(0.48, 0.8, 0.36);
const LAMPLIGHT: Vec3A = Vec3A::new(1.5, 0.95, 0.45);
/// Just enough to make out a wall where no light reaches.
const GLOOM: f32 = 0.015;

#[derive(Default)]
struct Document {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    triangles: usize,
}

/// Writes the chunks within `radius` of `middle`, and gives the number of triangles.
pub fn write(
    world: &MemoryWorld,
    middle: ChunkCoordinates,
    radius: u16,
    file: &Path,
) -> anyhow::Result<usize> {
    let mut mesher = Mesher::new(world.catalog());
    for chunk in world.chunks() {
        mesher.set_view(world.view(chunk)?);
    }
    let mut document = Document::default();
    for chunk in middle.within(radius).filter(|&chunk| world.contains(chunk)) {
        let mut whole: [Surface; MATERIALS.len()] = Default::default();
        while mesher.is_due(chunk)
            && let Some((_, mesh)) = mesher.next_mesh(chunk)
        {
            for (all, part) in whole.iter_mut().zip(surfaces(mesh)) {
                let first = all.vertices.len() as u32;
                all.indices
                    .extend(part.indices.iter().map(|index| first + index));
                all.vertices.extend(&part.vertices);
            }
        }
        document.add_chunk(chunk, &whole);
    }
    let centre = middle.hex_at(CellIndex::from_row_col(
        CHUNK_SIZE as usize / 2,
        CHUNK_SIZE as usize / 2,
    ));
    let (centre, triangles) = (centre.to_unit_position(), document.triangles);
    save(
        file,
        &document.finish([-centre.x, 0.0, -centre.z], has_extension(file, "gltf"))?,
    )?;
    Ok(triangles)
}

fn surfaces(mesh: &Mesh) -> [&Surface; MATERIALS.len()] {
    [&mesh.opaque, &mesh.cutout, &mesh.water, &mesh.glass]
}

impl Document {
    fn add_chunk(&mut self, chunk: ChunkCoordinates, surfaces: &[Surface]) {
        let drawn = surfaces
            .iter()
            .enumerate()
            .filter(|(_, surface)| !surface.indices.is_empty());
        let primitives =
            Vec::from_iter(drawn.map(|(material, surface)| self.primitive(surface, material)));
        if !primitives.is_empty() {
            let name = format!("chunk {} {}", chunk.x, chunk.z);
            self.nodes
                .push(json!({ "name": name, "mesh": self.meshes.len() }));
            self.meshes
                .push(json!({ "name": name, "primitives": primitives }));
        }
    }

    fn primitive(&mut self, Surface { vertices, indices }: &Surface, material: usize) -> Value {
        self.triangles += indices.len() / 3;
        let positions = || vertices.iter().map(|vertex| Vec3A::from(vertex.position));
        let [min, max] = [Vec3A::min, Vec3A::max]
            .map(|pick| positions().reduce(pick).unwrap_or_default().to_array());
        let floats = |vector: Vec3A| vector.to_array().map(f32::to_le_bytes);
        let vector = |component, size: &str| json!({ "componentType": component, "type": size, "count": vertices.len(), "normalized": component != gl::FLOAT });
        let mut bounded = vector(gl::FLOAT, "VEC3");
        (bounded["min"], bounded["max"]) = (json!(min), json!(max));

        let normals = vertices.iter().flat_map(|vertex| floats(normal(vertex)));
        let colors = vertices
            .iter()
            .flat_map(|vertex| lit(vertex).extend(1.0).to_array());
        let colors = colors.map(|share| ((share * f32::from(u16::MAX)) as u16).to_le_bytes());
        let light = vertices.iter().map(|vertex| {
            [
                vertex.sunlight,
                vertex.block_light,
                vertex.openness,
                vertex.glow,
            ]
        });
        let attributes = json!({
            "POSITION": self.accessor(gl::ARRAY_BUFFER, bounded, positions().flat_map(floats)),
            "NORMAL": self.accessor(gl::ARRAY_BUFFER, vector(gl::FLOAT, "VEC3"), normals),
            "COLOR_0": self.accessor(gl::ARRAY_BUFFER, vector(gl::UNSIGNED_SHORT, "VEC4"), colors),
            "_LIGHT": self.accessor(gl::ARRAY_BUFFER, vector(gl::UNSIGNED_BYTE, "VEC4"), light),
        });
        let scalar =
            json!({ "componentType": gl::UNSIGNED_INT, "type": "SCALAR", "count": indices.len() });
        let indices = self.accessor(
            gl::ELEMENT_ARRAY_BUFFER,
            scalar,
            indices.iter().map(|index| index.to_le_bytes()),
        );
        json!({ "attributes": attributes, "indices": indices, "material": material })
    }

    /// Gives the accessor's number.
    fn accessor<const N: usize>(
        &mut self,
        target: u32,
        mut accessor: Value,
        values: impl Iterator<Item = [u8; N]>,
    ) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(values.flatten());
        accessor["bufferView"] = self.views.len().into();
        self.views.push(json!({ "buffer": 0, "byteOffset": start, "byteLength": self.bytes.len() - start, "target": target }));
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }

    /// The chunks keep the world's coordinates, under one node that is moved by `shift`.
    fn finish(mut self, shift: [f64; 3], is_text: bool) -> anyhow::Result<Vec<u8>> {
        let chunks = self.nodes.len();
        self.nodes.push(
            json!({ "name": "world", "translation": shift, "children": Vec::from_iter(0..chunks) }),
        );
        let materials = MATERIALS.map(|(name, opacity)| json!({
            "name": name,
            "pbrMetallicRoughness": { "baseColorFactor": [1.0, 1.0, 1.0, opacity], "metallicFactor": 0.0 },
            "alphaMode": if opacity < 1.0 { "BLEND" } else { "OPAQUE" },
            "doubleSided": name != MATERIALS[0].0,
            "extensions": { "KHR_materials_unlit": {} },
        }));
        let mut root = json!({
            "asset": { "version": "2.0", "generator": "Hexfall" },
            "extensionsUsed": ["KHR_materials_unlit"],
            "scene": 0,
            "scenes": [{ "nodes": [chunks] }],
            "nodes": self.nodes,
            "meshes": self.meshes,
            "materials": materials,
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{ "byteLength": self.bytes.len() }],
        });
        if is_text {
            root["buffers"][0]["uri"] = format!(
                "data:application/octet-stream;base64,{}",
                BASE64_STANDARD.encode(self.bytes)
            )
            .into();
            return Ok(serde_json::to_vec(&root)?);
        }
        // The writer works out the length for itself.
        let header = Header {
            magic: *b"glTF",
            version: 2,
            length: 0,
        };
        Ok(Glb {
            header,
            json: serde_json::to_vec(&root)?.into(),
            bin: Some(self.bytes.into()),
        }
        .to_vec()?)
    }
}

fn normal(vertex: &Vertex) -> Vec3A {
    Vec3A::from(vertex.normal.map(f32::from)).normalize_or(Vec3A::Y)
}

/// Its linear colour in daylight and lamplight.
fn lit(vertex: &Vertex) -> Vec3A {
    let [sun, lamp, openness] =
        [vertex.sunlight, vertex.block_light, vertex.openness].map(|byte| f32::from(byte) / 255.0);
    let daylight = sun * sun * (0.45 + 0.7 * normal(vertex).dot(SUN).max(0.0));
    let lamplight = LAMPLIGHT * lamp.powi(3) * (1.0 - 0.9 * sun);
    let light = (lamplight + daylight + GLOOM) * openness + f32::from(vertex.glow) / 16.0;
    (to_linear(vertex.color) * light).min(Vec3A::ONE)
}
