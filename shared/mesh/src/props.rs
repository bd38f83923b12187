//! Things smaller than their voxel: torches, lanterns, crystals, doors, ladders, plants, flowers and grass.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3A, vec3a};
use hexfall_hex::HexDirection;
use hexfall_look::fitting::{Board, boards, turn};
use hexfall_look::material::{IRON, Look, STEM, TORCH_WOOD};
use hexfall_look::prism::{VOXEL_RISE, level, side_normal};
use hexfall_world::Fitting;

use crate::grid::Stack;
use crate::mesh::{signed_bytes, srgb};
use crate::site::Site;
use crate::{Lamp, Mesh, Vertex};

/// The share of grass blocks that have a tuft where the vegetation is thickest.
const MOST_TUFTS: f32 = 0.4;

/// The voxel that a prop is built in. Places are measured from the middle of its floor.
pub(crate) struct Stand<'a> {
    mesh: &'a mut Mesh,
    site: &'a Site<'a>,
    layer: usize,
    /// The floor's middle, with the voxel's light.
    base: Vertex,
}

impl<'a> Stand<'a> {
    pub fn new(mesh: &'a mut Mesh, site: &'a Site<'a>, layer: usize, vertex: Vertex) -> Self {
        let base = site.floor(layer, vertex);
        Self {
            mesh,
            site,
            layer,
            base,
        }
    }

    /// Builds the voxel's own prop.
    pub fn add(mut self) {
        let (column, y) = (self.site.column, self.site.y(self.layer));
        let (material, above) = (column.material(y), column.material(y + 1).look);
        match material.look {
            Look::Fitting => (material.fitting.into_iter())
                .for_each(|it| self.fitting(it, material.color, material.is_opaque)),
            _ if self.base.tile > 0 => self.sprite(material.glow, material.look == Look::Torch),
            Look::Torch => self.torch(),
            Look::Lantern => self.lantern(material.glow, above != Look::Air),
            Look::Crystal => self.crystal(material.glow, above == Look::Crystal),
            Look::Flower => (0..4).for_each(|index| self.flower(index, material.glow)),
            _ => {
                // Blades under another plant reach up into it, as one tall plant.
                let height = VOXEL_RISE * if above == material.look { 2.2 } else { 1.0 };
                self.base = self.base.glowing(material.glow);
                (0..3).for_each(|index| self.tuft(index, 4, Vec2::new(0.24, height)));
            }
        }
    }

    /// Grows a few blades on some of the grass blocks. They keep the look of grass.
    pub fn meadow(mesh: &'a mut Mesh, site: &'a Site<'a>, layer: usize, grass: Vertex) {
        let density = site.column.view.terrain().vegetation_density[site.column.cell.get()];
        if site.lot(-1) < MOST_TUFTS * f32::from(density) / 255.0 {
            Self::new(mesh, site, layer, grass).tuft(0, 4, Vec2::new(0.15, 0.26));
        }
    }

    #[inline]
    fn at(&self, vertex: Vertex, place: Vec3A) -> Vertex {
        let share = (place / vec3a(0.5, VOXEL_RISE / 2.0, VOXEL_RISE) - Vec3A::Y)
            .clamp(Vec3A::NEG_ONE, Vec3A::ONE)
            * 126.0;
        Vertex {
            position: (Vec3A::from(self.base.position) + place).to_array(),
            offset: signed_bytes(share),
            ..vertex
        }
    }

    fn painted(&self, color: Vec3A) -> Vertex {
        Vertex {
            color: srgb(color),
            ..self.base.glowing(0.0)
        }
    }

    /// A fixed place on the floor for each `index`.
    fn spot(&self, index: i32, radius: f32) -> Vec3A {
        let draw = |axis| self.site.lot(100 + index * 2 + axis) * 2.0 - 1.0;
        vec3a(draw(0), 0.0, draw(1)) * radius
    }

    /// A thin triangle, which takes its light from above whichever way it faces.
    fn blade(&mut self, vertex: Vertex, root: Vec3A, half_width: Vec3A, tip: Vec3A) {
        let shaded = Vertex {
            openness: 170,
            ..vertex
        };
        let (left, right) = (
            self.at(shaded, root - half_width),
            self.at(shaded, root + half_width),
        );
        let corners = [left, right, self.at(vertex, tip)];
        let surface = match vertex.look {
            Look::Grass => &mut self.mesh.meadow,
            _ => &mut self.mesh.cutout,
        };
        surface.polygon(&corners);
    }

    /// A fan of blades, of `size` in half-width and height.
    fn tuft(&mut self, index: i32, blades: i32, size: Vec2) {
        let root = self.spot(index, 0.44 - size.x);
        let turn = Vec2::from_angle(TAU / blades as f32);
        let mut out = Vec2::new(root.x, root.z).normalize_or(Vec2::X);
        for blade in 0..blades {
            let lot = self.site.lot(200 + index * 8 + blade);
            out = turn.rotate(out);
            let tip = (root + level(out) * size.x).with_y(size.y * (0.55 + 0.45 * lot));
            let half_width = level(out.perp()) * (size.x * 0.17);
            self.blade(
                self.base,
                root + level(out) * (size.x * 0.3),
                half_width,
                tip,
            );
        }
    }

    /// The sides of a column with `SIDES` flat faces, from a bottom to a top that are each a height
    /// and a distance to the corners. Either may come to a point.
    fn column<const SIDES: usize>(&mut self, vertex: Vertex, foot: Vec3A, ends: [(f32, f32); 2]) {
        for side in 0..SIDES {
            let [left, right] = [0.5, -0.5]
                .map(|half| level(Vec2::from_angle((side as f32 + half) * TAU / SIDES as f32)));
            let [a, b] = [left, right].map(|way| foot + (way * ends[0].1).with_y(ends[0].0));
            let [d, c] = [left, right].map(|way| foot + (way * ends[1].1).with_y(ends[1].0));
            let vertex = vertex.facing((c - a).cross(d - b).normalize_or_zero());
            let [a, b, c, d] = [a, b, c, d].map(|place| self.at(vertex, place));
            match (ends[0].1, ends[1].1) {
                (0.0, _) => self.mesh.cutout.polygon(&[a, c, d]),
                (_, 0.0) => self.mesh.cutout.polygon(&[a, b, c]),
                _ => self.mesh.cutout.polygon(&[a, b, c, d]),
            }
        }
    }

    /// Such columns, one on another, through each height and distance of `outline`.
    fn turned<const SIDES: usize>(&mut self, vertex: Vertex, foot: Vec3A, outline: &[(f32, f32)]) {
        for ends in outline.windows(2) {
            self.column::<SIDES>(vertex, foot, [ends[0], ends[1]]);
        }
    }

    fn lamp(&mut self, place: Vec3A) {
        let Vertex {
            position, color, ..
        } = self.at(self.base, place);
        self.mesh.lamps.push(Lamp { position, color });
    }

    /// Three upright squares that cross in the middle, each as large as a side of a prism.
    fn sprite(&mut self, glow: f32, has_flame: bool) {
        for side in &HexDirection::all()[..3] {
            let normal = side_normal(*side);
            let (vertex, half) = (
                self.base.glowing(glow).facing(level(normal)),
                level(normal.perp()) * VOXEL_RISE / 2.0,
            );
            let corners = [
                half,
                -half,
                (-half).with_y(VOXEL_RISE),
                half.with_y(VOXEL_RISE),
            ];
            let corners = corners.map(|place| self.at(vertex, place));
            self.mesh.cutout.polygon(&corners);
        }
        if has_flame {
            self.lamp(Vec3A::Y * 0.41);
        }
    }

    fn flower(&mut self, index: i32, glow: f32) {
        let (root, height) = (
            self.spot(index, 0.3),
            0.16 + 0.24 * self.site.lot(300 + index),
        );
        let across = level(Vec2::from_angle(self.site.lot(310 + index) * TAU));
        self.blade(
            self.painted(STEM),
            root,
            across * 0.022,
            root.with_y(height + 0.04),
        );
        let head = [(height - 0.04, 0.0), (height, 0.07), (height + 0.04, 0.0)];
        self.turned::<4>(self.base.glowing(glow * 5.0), root, &head);
    }

    /// No light enters a shut door's voxel, so each side of it takes that of the cells before it.
    fn fitting(&mut self, fitting: Fitting, color: Vec3A, is_opaque: bool) {
        for Board {
            low, high, tone, ..
        } in boards(fitting)
        {
            for face in 0..6 {
                let (axis, is_high) = (face % 3, face >= 3);
                let corner = |[along, across]: [bool; 2]| {
                    let mut place = if is_high { high } else { low };
                    for (step, is_high) in [(1, along), (2, across)] {
                        place[(axis + step) % 3] =
                            (if is_high { high } else { low })[(axis + step) % 3];
                    }
                    let normal = Vec3A::AXES[axis] * if is_high { 1.0 } else { -1.0 };
                    let mut vertex = self
                        .painted(color * tone)
                        .facing(turn(fitting, normal, false));
                    if is_opaque {
                        let steps = if place.z < 0.0 { [1, 2] } else { [4, 5] };
                        let [first, second] = steps.map(|step| {
                            self.site.sides[fitting.facing.rotate(step) as usize].shades[self.layer]
                        });
                        (first + second).light::<2>(&mut vertex);
                    }
                    self.at(vertex, turn(fitting, place, false))
                };
                let mut corners =
                    [[false, false], [true, false], [true, true], [false, true]].map(corner);
                if !is_high {
                    corners.reverse();
                }
                self.mesh.cutout.polygon(&corners);
            }
        }
    }

    /// A torch stands on the floor if there is one, and otherwise hangs on a wall.
    fn torch(&mut self) {
        let is_whole = |stack: &Stack, layer: usize| stack.kinds.whole >> layer & 1 == 1;
        let holds = |side: &HexDirection| is_whole(self.site.sides[*side as usize], self.layer);
        let wall = HexDirection::all().into_iter().find(holds);
        let wall = wall.filter(|_| !is_whole(self.site.own, self.layer - 1));
        let foot = wall.map_or(Vec3A::ZERO, |side| level(side_normal(side) * 0.44));
        self.turned::<4>(
            self.painted(TORCH_WOOD),
            foot,
            &[(0.0, 0.035), (0.33, 0.045), (0.33, 0.0)],
        );
        let flame = [(0.31, 0.0), (0.36, 0.06), (0.43, 0.05), (0.55, 0.0)];
        self.turned::<6>(self.base.glowing(6.0), foot, &flame);
        self.lamp(foot.with_y(0.41));
    }

    /// A glowing case in an iron frame, with a chain if there is something to hang from.
    fn lantern(&mut self, glow: f32, is_hung: bool) {
        let (iron, middle) = (self.painted(IRON), Vec3A::ZERO);
        self.turned::<4>(
            iron,
            middle,
            &[(0.0, 0.0), (0.0, 0.26), (0.04, 0.26), (0.04, 0.0)],
        );
        self.turned::<4>(
            self.base.glowing(glow * 4.0),
            middle,
            &[(0.04, 0.22), (0.38, 0.22)],
        );
        self.turned::<4>(
            iron,
            middle,
            &[(0.38, 0.0), (0.38, 0.3), (0.42, 0.3), (0.5, 0.0)],
        );
        for (x, z) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
            self.turned::<4>(
                iron,
                vec3a(x, 0.0, z) * 0.155,
                &[(0.04, 0.03), (0.38, 0.03)],
            );
        }
        if is_hung {
            self.turned::<4>(iron, middle, &[(0.45, 0.025), (VOXEL_RISE, 0.025)]);
        }
        self.lamp(Vec3A::Y * 0.2);
    }

    /// A six-sided column that ends in a point, unless another stands on it.
    fn crystal(&mut self, glow: f32, is_stacked: bool) {
        let radius = 0.28 + 0.16 * self.site.lot(400);
        let shoulder = if is_stacked {
            VOXEL_RISE
        } else {
            VOXEL_RISE - radius * 0.95
        };
        self.turned::<6>(
            self.base.glowing(glow * 0.7),
            Vec3A::ZERO,
            &[(0.0, radius), (shoulder, radius)],
        );
        if !is_stacked {
            self.turned::<6>(
                self.base.glowing(glow * 1.6),
                Vec3A::ZERO,
                &[(shoulder, radius), (VOXEL_RISE, 0.0)],
            );
        }
    }
}
