//! One cell with its six neighbours, and the lit corners of its faces.

use hexfall_hex::HexCoordinates;
use hexfall_light::MAX_LIGHT;
use hexfall_look::grain::speckle;
use hexfall_look::material::Material;
use hexfall_look::math::floor;
use hexfall_look::prism::{ROW, VOXEL_RISE};

use crate::Vertex;
use crate::column::Column;
use crate::grid::{Grid, Stack};
use crate::shade::Shade;

/// A place in a cell, in halves of a cell eastward and thirds of a row southward. Counting in whole
/// steps gives a corner the same bits from each of its cells, so no crack can open.
type Spot = (i32, i32);

const MIDDLE: Spot = (0, 0);

/// Corner `n` lies between side `n` and the next one counterclockwise.
const CORNERS: [Spot; 6] = [(1, -1), (0, -2), (-1, -1), (-1, 1), (0, 2), (1, 1)];

const SIDE_NORMALS: [[i8; 3]; 6] = [
    [127, 0, 0],
    [64, 0, -110],
    [-64, 0, -110],
    [-127, 0, 0],
    [-64, 0, 110],
    [64, 0, 110],
];

/// The cell that is being meshed. Its voxels go by their layer in the grid.
pub(crate) struct Site<'a> {
    pub hex: HexCoordinates,
    bottom: i32,
    /// The layers that are to be meshed.
    pub inside: u64,
    pub column: &'a Column<'a>,
    pub own: &'a Stack<'a>,
    /// By direction.
    pub sides: [&'a Stack<'a>; 6],
}

impl<'a> Site<'a> {
    #[inline]
    pub fn new(grid: &'a Grid<'a>, hex: HexCoordinates) -> Option<Self> {
        let (own, sides) = grid.round(hex);
        Some(Self {
            hex,
            bottom: grid.bottom,
            inside: grid.inside,
            column: own.column.as_ref()?,
            own,
            sides,
        })
    }

    /// The height of a layer.
    #[inline]
    pub fn y(&self, layer: usize) -> i32 {
        self.bottom + layer as i32
    }

    /// The material in a layer, and a vertex of its sides.
    #[inline]
    pub fn paint(&self, layer: usize) -> (&'a Material, Vertex) {
        let material = self.column.material(self.y(layer));
        let vertex = Vertex {
            seed: floor(self.lot(self.y(layer)) * 256.0) as u8,
            tile: material.tiles[1],
            ..Vertex::new(material.look, material.rgb)
        };
        (material, vertex)
    }

    /// A fixed number from 0 to 1 for each `index`.
    #[inline]
    pub fn lot(&self, index: i32) -> f32 {
        speckle(self.hex.x, index, self.hex.z)
    }

    /// Gives `vertex`, of the voxel in `layer`, the water that stands in `stack` from `front` up.
    ///
    /// Stored sunlight ends a few voxels down, in steps. A shader's absorption does the same
    /// smoothly, so what is under water gets the sunlight of the surface.
    #[inline(always)]
    pub fn submerge(&self, vertex: &mut Vertex, layer: usize, stack: &Stack, front: usize) {
        (vertex.water, vertex.sunlight) = match stack.kinds.wet >> front & 1 {
            0 => (0, 0),
            _ => {
                let (surface, sunlight) = stack.surface(self.bottom, self.inside, front);
                (
                    (surface - self.y(layer)) as u8,
                    sunlight * (u8::MAX / MAX_LIGHT),
                )
            }
        };
    }

    /// `vertex` in the middle of a voxel's floor, with that voxel's light and water.
    pub fn floor(&self, layer: usize, mut vertex: Vertex) -> Vertex {
        self.submerge(&mut vertex, layer, self.own, layer);
        self.place(&mut vertex, MIDDLE, layer, false);
        self.own.shades[layer].light::<1>(&mut vertex);
        vertex
    }

    /// Makes these the corners of a side, counterclockwise from its bottom left.
    #[inline(always)]
    pub fn side(&self, layer: usize, side: usize, [a, b, c, d]: &mut [Vertex; 4]) {
        let (left, right) = ((side + 5) % 6, (side + 1) % 6);
        let front = &self.sides[side].shades;
        for (low, high, corner, beside) in [(a, d, left, left), (b, c, side, right)] {
            let beside = &self.sides[beside].shades;
            for (vertex, next, is_top) in [(low, layer - 1, false), (high, layer + 1, true)] {
                vertex.normal = SIDE_NORMALS[side];
                self.place(vertex, CORNERS[corner], layer, is_top);
                Shade::of_side([front[layer], front[next]], [beside[layer], beside[next]])
                    .light::<4>(vertex);
            }
        }
    }

    /// Makes these the rim and the middle of a top, lit by the layer `front`. It is a bottom if that lies below.
    #[inline(always)]
    pub fn end(&self, layer: usize, front: usize, corners: &mut [Vertex; 7]) {
        let (shade, is_top) = (self.own.shades[front], front >= layer);
        let mut next = self.sides[0].shades[front];
        for n in (0..6).rev() {
            let (vertex, beside) = (&mut corners[n], self.sides[n].shades[front]);
            self.place(vertex, CORNERS[n], layer, is_top);
            (shade + beside + next).light::<3>(vertex);
            next = beside;
        }
        self.place(&mut corners[6], MIDDLE, layer, is_top);
        shade.light::<1>(&mut corners[6]);
        if !is_top {
            corners[..6].reverse();
            corners.iter_mut().for_each(|it| it.normal = [0, -127, 0]);
        }
    }

    #[inline(always)]
    fn place(&self, vertex: &mut Vertex, (east, south): Spot, layer: usize, is_top: bool) {
        let HexCoordinates { x, z } = self.hex;
        vertex.position = [
            (2 * x + z + east) as f32 * 0.5,
            (self.y(layer) + i32::from(is_top)) as f32 * VOXEL_RISE,
            (3 * z + south) as f32 * (ROW / 3.0),
        ];
        vertex.offset = [
            (east * 126) as i8,
            if is_top { 126 } else { -126 },
            (south * 63) as i8,
        ];
    }
}
