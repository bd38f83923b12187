//! The patterns on blocks. Each fades to its plain colour where a pixel is too wide to show it.

use glam::{FloatExt, Vec2, Vec3A, Vec3Swizzles, vec3a};
use hexfall_look::grain::speckle;
use hexfall_look::material::{EARTH, Look};
use hexfall_look::math::{floor, floors, ramp};
use hexfall_look::prism::VOXEL_RISE;

use hexfall_hex::ROW_SPACING;

use super::land::Land;
use super::space::toward_sides;
use super::surface::Surface;
use super::trace::Face;

/// Texels along a face's edge. They are squares on the sides, and triangles on top.
const TEXELS: f32 = 6.0;

/// The share of the texels of leaves that are holes.
const LEAF_GAPS: f32 = 0.2;

impl Surface<'_> {
    /// 1 where detail of this size is clear, falling to 0 where it would only flicker.
    #[inline]
    pub fn clarity(&self, size: f32) -> f32 {
        ramp(size * 1.3, size * 0.3, self.blur)
    }

    /// A fixed number from 0 to 1 for the whole voxel.
    #[inline]
    pub fn lot(&self) -> f32 {
        speckle(self.at.voxel.x, self.at.voxel.y, self.at.voxel.z)
    }

    /// A fixed number from 0 to 1 for each texel, with `count` of them along an edge.
    #[inline]
    fn texel(&self, count: f32) -> f32 {
        let [a, b, c] = match self.at.face {
            Face::Side(side) => {
                let place = (self.on_side(side) + 0.5) * count;
                [floor(place.x), floor(place.y), 20 + side as i32]
            }
            _ => floors(toward_sides(self.offset.xz()) * (2.0 * count)),
        };
        let voxel = self.at.voxel;
        speckle(voxel.x * 64 + a, voxel.z * 64 + b, voxel.y * 64 + c)
    }

    /// The place on the face in square coordinates, with a side of the cell about 1 long. On
    /// top, it is scaled so that rows of boards run on from one cell into the next.
    #[inline]
    fn flat(&self) -> Vec2 {
        match self.at.face {
            Face::Side(side) => self.on_side(side) + 0.5,
            _ => self.offset.xz() * Vec2::new(2.0, 4.0 / 3.0 / ROW_SPACING as f32) + 1.0,
        }
    }

    /// How much of a line `width` wide covers a pixel that is `distance` from its middle.
    #[inline]
    pub fn line(&self, distance: f32, width: f32) -> f32 {
        ramp(width + self.blur, width * 0.5, distance) * width / (width + self.blur * 0.7)
    }

    /// Whether one sees through the leaves here.
    #[inline]
    pub fn is_leaf_gap(&self) -> bool {
        let clarity = self.clarity(0.1);
        clarity > 0.0 && self.texel(TEXELS - 1.0) < LEAF_GAPS * clarity
    }

    /// The face's own colour at this place.
    pub fn albedo(&self, land: &Land) -> Vec3A {
        let material = self.at.material;
        let grain = |strength: f32| match self.clarity(0.1) {
            0.0 => 1.0,
            clarity => {
                1.0 + (self.texel(TEXELS) + self.texel(TEXELS / 3.0) - 1.0) * strength * clarity
            }
        };
        let patch = |strength: f32| 1.0 + (self.lot() - 0.5) * strength;
        match material.look {
            Look::Grass => self.turf(land) * grain(0.17) * self.seam(land),
            Look::Foliage => self.leaves(),
            Look::Bark => material.color * self.bark() * grain(0.1),
            Look::Planks => material.color * self.courses(Vec2::new(0.5, 3.0)) * grain(0.06),
            Look::Bricks => material.color * self.courses(Vec2::new(2.0, 3.0)) * grain(0.14),
            _ => {
                // Pale ground such as sand and snow is smooth, and dark rock is rough.
                let roughness = 0.3.lerp(0.07, ramp(0.2, 0.7, material.color.max_element()));
                let stratum = 1.0 + (speckle(self.at.voxel.y, 0, 0) - 0.5) * roughness * 0.7;
                material.color
                    * (stratum * patch(roughness * 0.7) * grain(roughness) * self.seam(land))
            }
        }
    }

    /// A faint line round each face, by which level ground shows its cells. It is bolder at the
    /// brink of a step down, which could not be seen from above otherwise.
    #[inline]
    fn seam(&self, land: &Land) -> f32 {
        let edge = self.edge_distance();
        let mut shade = 0.14 * self.line(edge, 0.022);
        if self.at.face == Face::Top {
            let [first, second] = self.nearest_neighbors();
            let (side, _) = if first.1 > second.1 { first } else { second };
            if land.heights.at(self.at.voxel.to_hex().neighbor(side))
                < self.point.y - VOXEL_RISE / 2.0
            {
                shade += 0.4 * self.line(edge, 0.07);
            }
        }
        1.0 - shade
    }

    fn turf(&self, land: &Land) -> Vec3A {
        let green = self.at.column.grass(&land.materials, self.at.material);
        let green = green * (1.0 + (self.lot() - 0.5) * vec3a(0.26, 0.14, 0.05));
        match self.at.face {
            Face::Side(side) => {
                let place = self.on_side(side);
                let strand = speckle(
                    floor((place.x + 0.5) * TEXELS),
                    side as i32,
                    self.at.voxel.x ^ self.at.voxel.z,
                );
                let fringe = -0.34 + floor(strand * 3.0) as f32 / TEXELS;
                // From afar a hillside is nearly all sides, and must still look green.
                let bare = 0.15.lerp(f32::from(place.y < fringe), self.clarity(0.16));
                (green * 0.85).lerp(EARTH, bare)
            }
            Face::Bottom => EARTH,
            _ => green,
        }
    }

    fn leaves(&self) -> Vec3A {
        let leaf = match self.clarity(0.12) {
            0.0 => 0.0,
            clarity => (self.texel(TEXELS - 1.0) - 0.55) * clarity,
        };
        self.at.material.color * (1.0 + ((self.lot() - 0.5) * 0.6 + leaf) * vec3a(0.8, 0.65, 0.3))
    }

    fn bark(&self) -> f32 {
        let pattern = match self.at.face {
            Face::Side(side) => {
                let furrow = floor(self.flat().x * TEXELS) + 8 * side as i32;
                let height = self.at.voxel.y as f32 + self.flat().y + speckle(furrow, 0, 0);
                speckle(furrow, floor(height), self.at.voxel.x) - 0.5
            }
            _ => 0.5 + 0.5 * (floor(self.edge_distance() * 12.0) % 2) as f32,
        };
        1.0 + pattern * 0.55 * self.clarity(0.1)
    }

    /// Staggered rows of boards or bricks, with `count` along a side and up it.
    fn courses(&self, count: Vec2) -> f32 {
        let place = self.flat() * count;
        let row = floor(place.y);
        let along = place.x + ((row + self.at.voxel.y) & 1) as f32 * 0.5;
        let inside = Vec2::new(along - floor(along) as f32, place.y - row as f32);
        let joint = (inside.min(1.0 - inside) / count).min_element() * VOXEL_RISE;
        let voxel = self.at.voxel;
        let piece = speckle(voxel.x * 8 + floor(along), voxel.y * 8 + row, voxel.z) - 0.5;
        (1.0 + piece * 0.3 * self.clarity(0.25)) * (1.0 - 0.55 * self.line(joint, 0.012))
    }
}
