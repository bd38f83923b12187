//! Far land, from the overview: a sheet over its samples, with simple trees and houses on it.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec3A, vec3a};
use hexfall_hex::{
    CHUNK_SIZE, CellIndex, ChunkCoordinates, OffsetCoordinates, VoxelCoordinates, WorldSize,
};
use hexfall_look::material::{Look, Materials};
use hexfall_look::prism::{FREEBOARD, ROW, VOXEL_RISE};
use hexfall_terrain::{Building, Overview, Sample};
use hexfall_world::{AIR, Catalog, Resource};

use crate::mesh::srgb;
use crate::overhead::seen_through_water;
use crate::{Surface, Top, Vertex};

/// How far a skirt hangs. It hides the gap to a chunk that is drawn in full, or to another tile.
const SKIRT: f32 = 24.0;
/// From this stride on, a forest is a colour and a thickness of the sheet.
const CANOPY_STRIDE: i32 = 4;
/// A crown's leaves shade one another.
const CROWN_SHADE: f32 = 0.8;

/// Draws one world's overview.
pub struct Horizon {
    catalog: Arc<Catalog>,
    materials: Materials,
    size: WorldSize,
    forms: BTreeMap<u16, Form>,
}

/// A shape from afar. Lengths are in cells, and heights are from its origin.
struct Form {
    radius: f32,
    /// The height of its widest layer, and that of its top.
    waist: f32,
    top: f32,
    /// Its colour under that layer, and from above.
    lower: Vec3A,
    upper: Vec3A,
}

impl Horizon {
    /// For a world of this catalog and size.
    pub fn new(catalog: &Arc<Catalog>, size: WorldSize) -> Self {
        let materials = Materials::new(catalog);
        let form = |id| Some((id, Form::new(catalog, &materials, id)?));
        let forms = catalog
            .rows()
            .resources
            .iter()
            .filter_map(|kind| form(kind.id))
            .collect();
        Self {
            catalog: Arc::clone(catalog),
            materials,
            size,
            forms,
        }
    }

    /// The triangles of a tile, at every `stride`th sample: 1, 2 or 4. The cells that are
    /// `detailed` are left out, a chunk at a time. A vertex on water has the bed's colour, and the depth.
    /// One of a skirt within the world has no openness, as it is seen through the surface of the water beside it.
    pub fn mesh(
        &self,
        tile: &Overview,
        stride: i32,
        is_detailed: impl Fn(OffsetCoordinates) -> bool,
    ) -> Surface {
        let (mut surface, side) = (Surface::default(), Overview::SQUARES / stride);
        let is_drawn = |col: i32, row: i32| {
            let cell = tile.cell(col, row);
            [col, row]
                .iter()
                .all(|place| (0..Overview::SQUARES).contains(place))
                && self.size.contains_hex(cell.to_hex())
                && !is_detailed(cell)
        };
        let points =
            |count: i32| (0..count.pow(2)).map(move |n| (n % count * stride, n / count * stride));
        (surface.vertices)
            .extend(points(side + 1).map(|(col, row)| self.vertex(tile, col, row, stride)));
        for (col, row) in points(side).filter(|&(col, row)| is_drawn(col, row)) {
            let index = |(x, z)| ((row / stride + z) * (side + 1) + col / stride + x) as u32;
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(index);
            surface.indices.extend([a, b, c, a, c, d]);
            for (edge, (x, z)) in [
                ([d, a], (0, -1)),
                ([a, b], (-1, 0)),
                ([b, c], (0, 1)),
                ([c, d], (1, 0)),
            ] {
                let (col, row) = (col + x * stride, row + z * stride);
                if !is_drawn(col, row) {
                    let is_rim = !self.size.contains_hex(tile.cell(col, row).to_hex());
                    let [left, right] = edge.map(|index| Vertex {
                        openness: if is_rim { u8::MAX } else { 0 },
                        ..surface.vertices[index as usize]
                    });
                    surface.polygon(&[hem(left), hem(right), right, left]);
                }
            }
        }
        for (col, row) in
            (0..Overview::SQUARES.pow(2)).map(|n| (n % Overview::SQUARES, n / Overview::SQUARES))
        {
            if stride < CANOPY_STRIDE
                && let Some(form) = self.tree(tile.sample(col, row))
                && is_drawn(col, row)
            {
                let seed = tile.cell(col, row).col.wrapping_mul(0x2c1b_3c6d)
                    ^ tile.cell(col, row).row.wrapping_mul(0x297a_2d39);
                let [east, south, turn, _] = seed.to_be_bytes().map(|byte| f32::from(byte) / 255.0);
                let aside = vec3a(east, 0.0, south * ROW) * (tile.step as f32 * 0.7);
                form.add_tree(
                    &mut surface,
                    ground(tile, col, row) + aside,
                    turn,
                    stride == 1,
                );
            }
        }
        for building in tile
            .buildings
            .iter()
            .filter(|it| !is_detailed(it.origin.to_hex().to_offset()))
        {
            self.add_building(&mut surface, building);
        }
        if surface.indices.is_empty() {
            surface.vertices.clear();
        }
        surface
    }

    /// What is seen from above at a sample.
    pub fn top(&self, sample: Sample) -> Top {
        let (color, y) = match self.tree(sample) {
            Some(form) => (
                form.upper * CROWN_SHADE,
                i32::from(sample.elevation) + (form.waist / VOXEL_RISE) as i32,
            ),
            None => {
                let depth = i32::from(sample.water_level - sample.elevation);
                (
                    seen_through_water(&self.materials, self.ground_color(sample), depth),
                    sample.water_level.into(),
                )
            }
        };
        Top {
            color: srgb(color),
            y,
        }
    }

    /// The same for each cell of a chunk that lies in `tile`.
    pub fn tops(&self, tile: &Overview, chunk: ChunkCoordinates) -> Vec<Top> {
        let nearest = |cell| {
            let OffsetCoordinates { row, col } = chunk.offset_at(cell);
            let nearest = |cells: i32| (cells + tile.step / 2) / tile.step;
            (
                nearest(col - tile.corner.col),
                nearest(row - tile.corner.row),
            )
        };
        // Many cells share each sample.
        let (west, north) = nearest(CellIndex::default());
        let side = CHUNK_SIZE / tile.step + 2;
        let tops = Vec::from_iter(
            (0..side.pow(2)).map(|n| self.top(tile.sample(west + n % side, north + n / side))),
        );
        let top = |(col, row): (i32, i32)| tops[((row - north) * side + col - west) as usize];
        CellIndex::all().map(nearest).map(top).collect()
    }

    /// The colour of a kind of building's roof.
    pub fn roof(&self, building: &Building) -> Option<[u8; 3]> {
        self.forms
            .get(&building.resource_def_id)
            .map(|form| srgb(form.upper))
    }

    fn tree(&self, sample: Sample) -> Option<&Form> {
        self.forms.get(&sample.tree?)
    }

    fn ground_color(&self, sample: Sample) -> Vec3A {
        let material = self.materials.of(self.catalog.sampled_ground(sample));
        match material.look {
            Look::Grass => self.materials.turf(material, [sample.biome_id; 2], 1.0),
            _ => material.color,
        }
    }

    fn vertex(&self, tile: &Overview, col: i32, row: i32, stride: i32) -> Vertex {
        let (sample, mut place) = (tile.sample(col, row), ground(tile, col, row));
        let (mut color, depth) = (
            self.ground_color(sample),
            sample.water_level - sample.elevation,
        );
        if stride >= CANOPY_STRIDE && depth == 0 {
            let round = (0..stride.pow(2))
                .map(|n| tile.sample(col + n % stride - stride / 2, row + n / stride - stride / 2));
            for form in round.filter_map(|sample| self.tree(sample)) {
                // Seen from the side, trees hide more ground than they cover.
                color = color.lerp(form.upper * CROWN_SHADE, 0.25);
                place.y += form.top / stride.pow(2) as f32;
            }
        }
        let height = |x: i32, z: i32| ground(tile, col + x * stride, row + z * stride).y;
        let normal = vec3a(
            height(-1, 0) - height(1, 0),
            (2 * stride * tile.step) as f32,
            (height(0, -1) - height(0, 1)) / ROW,
        );
        Vertex {
            water: depth.clamp(0, u8::MAX.into()) as u8,
            ..corner(place, color, normal)
        }
    }

    /// A box with a pointed roof.
    fn add_building(
        &self,
        surface: &mut Surface,
        &Building {
            origin,
            resource_def_id,
            facing,
        }: &Building,
    ) {
        let Some(form) = self.forms.get(&resource_def_id) else {
            return;
        };
        let resource = Resource {
            id: 0,
            origin,
            resource_def_id,
            facing,
            standing: true,
        };
        let places = resource.shape(&self.catalog).map(|(at, _)| floor_of(at));
        let (low, high) = places.fold((Vec3A::MAX, Vec3A::MIN), |(low, high), at| {
            (low.min(at), high.max(at))
        });
        let (middle, reach) = (
            ((low + high) / 2.0).with_y(floor_of(origin).y),
            (high - low) / 2.0 + 0.25,
        );
        let (eaves, peak) = (Vec3A::Y * form.top * 0.55, middle + Vec3A::Y * form.top);
        let rim = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0)]
            .map(|(x, z)| vec3a(x * reach.x, 0.0, z * reach.z));
        for side in 0..4 {
            let [left, right] = [rim[side], rim[(side + 1) % 4]].map(|corner| middle + corner);
            let (out, under) = (
                (left + right - 2.0 * middle).normalize_or_zero(),
                Vec3A::Y * 3.0,
            );
            surface.polygon(
                &[left - under, right - under, right + eaves, left + eaves]
                    .map(|at| corner(at, form.lower, out)),
            );
            surface.polygon(
                &[left + eaves, right + eaves, peak]
                    .map(|at| corner(at, form.upper, out + Vec3A::Y)),
            );
        }
    }
}

impl Form {
    fn new(catalog: &Catalog, materials: &Materials, id: u16) -> Option<Self> {
        let voxels = catalog
            .resource(id)?
            .shape
            .iter()
            .filter(|voxel| voxel.block != AIR && voxel.y >= 0);
        let (mut layers, mut tops) = (BTreeMap::<i8, f32>::new(), BTreeMap::new());
        for voxel in voxels.clone() {
            *layers.entry(voxel.y).or_default() += 1.0;
            let top = tops.entry((voxel.x, voxel.z)).or_insert(voxel);
            if voxel.y > top.y {
                *top = voxel;
            }
        }
        let (&waist, _) = layers.iter().max_by(|a, b| a.1.total_cmp(b.1))?;
        let mean = |blocks: Vec<_>| {
            blocks
                .iter()
                .map(|&id| materials.of(id).color)
                .sum::<Vec3A>()
                / blocks.len() as f32
        };
        Some(Self {
            // A square that reaches so far has the area of its shadow.
            radius: (tops.len() as f32 * ROW / 2.0).sqrt(),
            waist: (f32::from(waist) + 0.5) * VOXEL_RISE,
            top: (f32::from(*layers.last_key_value()?.0) + 1.5) * VOXEL_RISE,
            lower: mean(
                voxels
                    .filter(|voxel| voxel.y <= waist)
                    .map(|voxel| voxel.block)
                    .collect(),
            ),
            upper: mean(tops.values().map(|voxel| voxel.block).collect()),
        })
    }

    /// A pyramid, and if it `is_near`, another under it that points down.
    fn add_tree(&self, surface: &mut Surface, foot: Vec3A, turn: f32, is_near: bool) {
        let (first, (sin, cos)) = (surface.vertices.len() as u32, (turn * 6.3).sin_cos());
        let (color, waist) = (
            self.upper * CROWN_SHADE * (0.85 + 0.3 * turn),
            if is_near {
                self.waist
            } else {
                self.waist / 2.0
            },
        );
        let ways = [
            vec3a(cos, 0.0, sin),
            vec3a(sin, 0.0, -cos),
            vec3a(-cos, 0.0, -sin),
            vec3a(-sin, 0.0, cos),
        ];
        (surface.vertices).extend(ways.map(|way| {
            corner(
                foot + way * self.radius + Vec3A::Y * waist,
                color,
                way + Vec3A::Y * 0.4,
            )
        }));
        surface
            .vertices
            .push(corner(foot + Vec3A::Y * self.top, color, Vec3A::Y));
        surface
            .indices
            .extend((0..4).flat_map(|side| [first + side, first + (side + 1) % 4, first + 4]));
        if is_near {
            surface
                .vertices
                .push(corner(foot, self.lower * 0.4, Vec3A::NEG_Y));
            surface
                .indices
                .extend((0..4).flat_map(|side| [first + (side + 1) % 4, first + side, first + 5]));
        }
    }
}

/// The top of the ground or the water at a sample.
fn ground(tile: &Overview, col: i32, row: i32) -> Vec3A {
    let (sample, cell) = (tile.sample(col, row), tile.cell(col, row));
    let sunk = if sample.water_level > sample.elevation {
        FREEBOARD
    } else {
        0.0
    };
    vec3a(
        cell.col as f32 - 0.25,
        f32::from(sample.water_level) * VOXEL_RISE - sunk,
        (cell.row as f32 - 0.5) * ROW,
    )
}

fn floor_of(at: VoxelCoordinates) -> Vec3A {
    vec3a(
        at.x as f32 + at.z as f32 / 2.0,
        at.y as f32 * VOXEL_RISE,
        at.z as f32 * ROW,
    )
}

fn corner(place: Vec3A, color: Vec3A, normal: Vec3A) -> Vertex {
    let vertex = Vertex {
        position: place.into(),
        sunlight: u8::MAX,
        ..Vertex::new(Look::Solid, srgb(color))
    };
    vertex.facing(normal.normalize_or(Vec3A::Y))
}

fn hem(mut vertex: Vertex) -> Vertex {
    vertex.position[1] -= SKIRT;
    vertex
}
