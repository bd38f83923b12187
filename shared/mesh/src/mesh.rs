//! What comes out.

use std::sync::LazyLock;

use glam::Vec3A;
use hexfall_look::material::Look;
use hexfall_look::math::{floor, floors, to_srgb};

/// The triangles of a section or a [`Slab`](crate::Slab), by how they have to be drawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// Whole blocks: their tops and bottoms, and then their sides, a direction at a time.
    pub opaque: Surface,
    /// Where the sides that face each direction start, in the indices of `opaque`.
    pub side_starts: [usize; 6],
    /// Leaves, which have gaps, and small things such as plants and torches. Both sides show.
    pub cutout: Surface,
    /// Blades on the grass, which are worth drawing only close up. Both sides show.
    pub meadow: Surface,
    /// Water's surface and its falls, to blend. Both sides show.
    pub water: Surface,
    /// Panes, to blend.
    pub glass: Surface,
    /// Flames, for a glow to be drawn round.
    pub lamps: Vec<Lamp>,
    /// Where the models of a [`Dress`](crate::Dress) stand.
    pub models: Vec<Placement>,
    /// The indices of the opaque sides, until they are gathered.
    pub(crate) sides: [Vec<u32>; 6],
}

/// Indexed triangles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Surface {
    /// Their corners.
    pub vertices: Vec<Vertex>,
    /// Three places in `vertices` for each triangle.
    pub indices: Vec<u32>,
}

/// A corner of a triangle. Position, normal, colour and the three shares of light are enough for a
/// plain material. The rest lets a shader draw each look's pattern.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
// In this order, its bytes can be packed four at a time.
#[repr(C)]
pub struct Vertex {
    /// Equal corners have equal bits, in any section.
    pub position: [f32; 3],
    /// Each part is out of 127.
    pub normal: [i8; 3],
    /// On a top, a bit for each direction in which it ends at a step down.
    pub brinks: u8,
    /// In sRGB.
    pub color: [u8; 3],
    /// The light that it gives off, in sixteenths of its colour.
    pub glow: u8,
    /// The stored sunlight, smoothed, out of 255. Under water it is that of the surface.
    pub sunlight: u8,
    /// The stored block light, smoothed, out of 255.
    pub block_light: u8,
    /// 255 in the open, and less in a corner or, on water, at a shore.
    #[doc(alias = "ambient_occlusion")]
    pub openness: u8,
    /// The water before the face fills up to this many voxels above the floor of the face's own
    /// voxel, less [`FREEBOARD`](crate::FREEBOARD). 0 is dry.
    pub water: u8,
    /// Its place in its voxel. Each part runs from -126 to 126 across the box round the prism.
    pub offset: [i8; 3],
    /// A number that is the same all over the voxel, and unlike its neighbours'.
    pub seed: u8,
    /// Which way the hillside falls here, east and south, in 32nds of a cell for each cell.
    pub fall: [i8; 2],
    /// The [`Dress`](crate::Dress)'s number for the tile on its face, or 0.
    pub tile: u16,
    /// The pattern to draw.
    pub look: Look,
}

/// A small, bright light.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Lamp {
    /// Its middle.
    pub position: [f32; 3],
    /// In sRGB.
    pub color: [u8; 3],
}

/// A model in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// Which one it is.
    pub model: u16,
    /// The middle of the floor that it stands on, with its light and the water over it.
    pub floor: Vertex,
    /// Radians clockwise from north.
    pub yaw: f32,
}

impl Mesh {
    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Empties it, and keeps its room.
    pub(crate) fn clear(&mut self) {
        for surface in [
            &mut self.opaque,
            &mut self.cutout,
            &mut self.meadow,
            &mut self.water,
            &mut self.glass,
        ] {
            surface.vertices.clear();
            surface.indices.clear();
        }
        self.lamps.clear();
        self.models.clear();
    }

    /// A count that grows with all that is added.
    pub(crate) fn size(&self) -> usize {
        let surfaces = [&self.opaque, &self.cutout, &self.water, &self.glass];
        surfaces.iter().map(|it| it.vertices.len()).sum::<usize>() + self.models.len()
    }

    /// Ends it, by putting the sides after the tops and bottoms.
    pub(crate) fn gather(&mut self) {
        for (start, side) in self.side_starts.iter_mut().zip(&mut self.sides) {
            *start = self.opaque.indices.len();
            self.opaque.indices.append(side);
        }
    }
}

impl Surface {
    /// Adds a convex polygon, as a fan from its first corner.
    #[inline]
    pub(crate) fn polygon<const N: usize>(&mut self, corners: &[Vertex; N]) {
        let first = self.vertices.len() as u32;
        self.vertices.extend_from_slice(corners);
        for next in 2..N as u32 {
            self.indices
                .extend_from_slice(&[first, first + next - 1, first + next]);
        }
    }

    /// Adds a quad, cut so that one odd corner's light stays in that corner. `shape` makes its
    /// corners out of copies of `vertex`. Its indices go to `apart`, if that is given.
    #[inline(always)]
    pub(crate) fn quad(
        &mut self,
        vertex: &Vertex,
        apart: Option<&mut Vec<u32>>,
        shape: impl FnOnce(&mut [Vertex; 4]),
    ) {
        let first = self.vertices.len() as u32;
        let Some(corners) = self.copies(vertex) else {
            return;
        };
        shape(corners);
        let step = |from: usize| {
            corners[from]
                .brightness()
                .abs_diff(corners[from + 2].brightness())
        };
        let turn = u32::from(step(0) > step(1));
        let (a, d) = (first + turn, first + 3 - 3 * turn);
        (apart.unwrap_or(&mut self.indices)).extend_from_slice(&[a, a + 1, a + 2, a, a + 2, d]);
    }

    /// Adds a hexagon in the same way: its rim, and then its middle. That stays a vertex only where
    /// the light would show the lack of one.
    #[inline(always)]
    pub(crate) fn hexagon(&mut self, vertex: &Vertex, shape: impl FnOnce(&mut [Vertex; 7])) {
        let a = self.vertices.len() as u32;
        let Some(corners) = self.copies(vertex) else {
            return;
        };
        shape(corners);
        let [rim @ .., middle] = &*corners;
        let (b, c, d, e, f, hub) = (a + 1, a + 2, a + 3, a + 4, a + 5, a + 6);
        if rim.iter().all(|corner| corner.shade() == middle.shade()) {
            self.vertices.pop();
            self.indices.extend_from_slice(&[a, b, c, a, c, d]);
            self.indices.extend_from_slice(&[a, d, e, a, e, f]);
        } else {
            self.indices.extend_from_slice(&[hub, a, b, hub, b, c]);
            self.indices.extend_from_slice(&[hub, c, d, hub, d, e]);
            self.indices.extend_from_slice(&[hub, e, f, hub, f, a]);
        }
    }

    /// Changing a few fields of a copy where it lies is much quicker than building a vertex.
    #[inline(never)]
    fn copies<const N: usize>(&mut self, vertex: &Vertex) -> Option<&mut [Vertex; N]> {
        self.vertices.extend((0..N).map(|_| *vertex));
        self.vertices.last_chunk_mut()
    }
}

impl Vertex {
    /// A dry, unlit vertex that faces up.
    pub(crate) const fn new(look: Look, color: [u8; 3]) -> Self {
        Self {
            position: [0.0; 3],
            normal: [0, 127, 0],
            look,
            color,
            glow: 0,
            sunlight: 0,
            block_light: 0,
            openness: u8::MAX,
            water: 0,
            offset: [0; 3],
            seed: 0,
            fall: [0; 2],
            brinks: 0,
            tile: 0,
        }
    }

    #[inline]
    pub(crate) fn facing(self, normal: Vec3A) -> Self {
        let normal = signed_bytes(normal * 127.0);
        Self { normal, ..self }
    }

    /// Makes it give off so many times its colour.
    #[inline]
    pub(crate) fn glowing(self, strength: f32) -> Self {
        let glow = floor(strength * 16.0 + 0.5).min(u8::MAX.into()) as u8;
        Self { glow, ..self }
    }

    #[inline]
    fn shade(&self) -> u32 {
        u32::from_le_bytes([self.sunlight, self.block_light, self.openness, self.water])
    }

    #[inline]
    fn brightness(&self) -> u16 {
        u16::from(self.sunlight) + u16::from(self.block_light) + u16::from(self.openness)
    }
}

/// The nearest to each part, which is from -128 to 127. A cast takes several times as long.
#[inline]
pub(crate) fn signed_bytes(values: Vec3A) -> [i8; 3] {
    let [x, y, z] = floors(values + 0.5);
    [x as i8, y as i8, z as i8]
}

pub(crate) fn srgb(color: Vec3A) -> [u8; 3] {
    /// Enough steps that even the darkest bytes all have one.
    const STEPS: usize = 1 << 13;
    static BYTES: LazyLock<Vec<u8>> = LazyLock::new(|| {
        (0..=STEPS)
            .map(|step| to_srgb(step as f32 / STEPS as f32))
            .collect()
    });
    let (bytes, [red, green, blue]) = (&*BYTES, floors(color * STEPS as f32 + 0.5));
    let byte = |step: i32| bytes[step.clamp(0, STEPS as i32) as usize];
    [byte(red), byte(green), byte(blue)]
}
