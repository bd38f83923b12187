//! Far land: a sheet over every second cell of the terrain, with no resources, edits or stored light.

use glam::{Vec3A, vec3a};
use hexfall_hex::{CHUNK_SIZE, CellIndex, ChunkCoordinates, OffsetCoordinates};
use hexfall_look::material::{Look, Materials};
use hexfall_look::prism::{FREEBOARD, ROW, VOXEL_RISE};
use hexfall_world::Catalog;
use hexfall_worldgen::Terrain;

use crate::mesh::srgb;
use crate::overhead::ground_color;
use crate::{Surface, Vertex};

const STEP: i32 = 2;
const POINTS: i32 = CHUNK_SIZE / STEP + 1;

/// How far a skirt hangs. It hides the gap to a chunk that is drawn in full.
const SKIRT: f32 = 24.0;

/// Adds the sheet of `chunk` to `surface`, if `terrain_of` has that chunk. It meets the sheets of its
/// neighbours, and has a skirt toward those that are missing or that `is_detailed`. A vertex on water
/// has the bed's colour, and the depth.
pub fn coarse<'a>(
    surface: &mut Surface,
    catalog: &Catalog,
    materials: &Materials,
    chunk: ChunkCoordinates,
    terrain_of: impl Fn(ChunkCoordinates) -> Option<&'a Terrain>,
    is_detailed: impl Fn(ChunkCoordinates) -> bool,
) {
    let terrain_of = |chunk| terrain_of(chunk).filter(|terrain| terrain.is_complete());
    let Some(own) = terrain_of(chunk) else { return };
    let corner = chunk.offset_at(CellIndex::default());
    let cell_at = |col: i32, row: i32| {
        let cell = OffsetCoordinates::new(corner.row + row, corner.col + col);
        let [row, col] = [row, col].map(|place| place.clamp(0, CHUNK_SIZE - 1) as usize);
        let terrain = terrain_of(ChunkCoordinates::from_offset(cell, chunk.dimension));
        terrain.map_or((own, CellIndex::from_row_col(row, col)), |terrain| {
            (terrain, cell.cell_index())
        })
    };
    let height = |col, row| {
        let (terrain, cell) = cell_at(col, row);
        f32::from(terrain.water_level[cell.get()].max(terrain.elevation[cell.get()])) * VOXEL_RISE
    };
    let vertex = |col: i32, row: i32| {
        let (terrain, cell) = cell_at(col, row);
        let depth =
            i32::from(terrain.water_level[cell.get()]) - i32::from(terrain.elevation[cell.get()]);
        let across = height(col - STEP, row) - height(col + STEP, row);
        let down = (height(col, row - STEP) - height(col, row + STEP)) / ROW;
        let y = height(col, row) - if depth > 0 { FREEBOARD } else { 0.0 };
        Vertex {
            position: [
                (corner.col + col) as f32 - 0.25,
                y,
                ((corner.row + row) as f32 - 0.5) * ROW,
            ],
            sunlight: u8::MAX,
            water: depth.clamp(0, u8::MAX.into()) as u8,
            ..Vertex::new(
                Look::Solid,
                srgb(ground_color(catalog, materials, terrain, cell)),
            )
        }
        .facing(vec3a(across, 2.0 * STEP as f32, down).normalize_or(Vec3A::Y))
    };

    let first = surface.vertices.len() as u32;
    let points = (0..POINTS).flat_map(|row| (0..POINTS).map(move |col| (col, row)));
    surface.vertices.extend(
        points
            .clone()
            .map(|(col, row)| vertex(col * STEP, row * STEP)),
    );
    let index = |col: i32, row: i32| first + (row * POINTS + col) as u32;
    for (col, row) in points.filter(|&(col, row)| col.max(row) < POINTS - 1) {
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(x, z)| index(col + x, row + z));
        surface.indices.extend([a, b, c, a, c, d]);
    }
    let last = POINTS - 1;
    let beside = [(0, -1), (-1, 0), (0, 1), (1, 0)].map(|(x, z)| chunk.shifted(x, z));
    let has_skirt = beside.map(|next| is_detailed(next) || terrain_of(next).is_none());
    for n in 0..last {
        let edges = [
            [index(n + 1, 0), index(n, 0)],
            [index(0, n), index(0, n + 1)],
            [index(n, last), index(n + 1, last)],
            [index(last, n + 1), index(last, n)],
        ];
        for (edge, _) in edges.into_iter().zip(has_skirt).filter(|side| side.1) {
            let [left, right] = edge.map(|index| surface.vertices[index as usize]);
            surface.polygon(&[hem(left), hem(right), right, left]);
        }
    }
}

fn hem(mut vertex: Vertex) -> Vertex {
    vertex.position[1] -= SKIRT;
    vertex
}
