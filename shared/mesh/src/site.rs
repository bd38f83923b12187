//! One cell with its six neighbours, and the lit corners of its faces.

use hexfall_hex::{HexCoordinates, HexDirection};
use hexfall_light::MAX_LIGHT;
use hexfall_look::grain::speckle;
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
    pub column: Column<'a>,
    pub own: &'a Stack<'a>,
    /// By direction.
    pub sides: [&'a Stack<'a>; 6],
}

impl<'a> Site<'a> {
    #[inline]
    pub fn new(grid: &'a Grid<'a>, hex: HexCoordinates) -> Option<Self> {
        let own = grid.stack(hex);
        let mut sides = [own; 6];
        for (stack, side) in sides.iter_mut().zip(HexDirection::all()) {
            *stack = grid.stack(hex.neighbor(side));
        }
        Some(Self {
            hex,
            bottom: grid.bottom,
            column: own.column?,
            own,
            sides,
        })
    }

    /// The height of a layer.
    #[inline]
    pub fn y(&self, layer: usize) -> i32 {
        self.bottom + layer as i32
    }

    /// A fixed number from 0 to 1 for each `index`.
    #[inline]
    pub fn lot(&self, index: i32) -> f32 {
        speckle(self.hex.x, index, self.hex.z)
    }

    /// `vertex` of the voxel in `layer`, with the water that stands in `stack` from `front` up.
    ///
    /// Stored sunlight ends a few voxels down, in steps. A shader's absorption does the same
    /// smoothly, so what is under water gets the sunlight of the surface.
    #[inline]
    pub fn submerge(
        &self,
        mut vertex: Vertex,
        layer: usize,
        stack: &Stack,
        front: usize,
    ) -> Vertex {
        if stack.kinds.wet >> front & 1 == 1
            && let Some(column) = &stack.column
        {
            let surface = self.y(front) + column.water_from(self.y(front));
            let sunlight = |y| column.light(y).sunlight() * (u8::MAX / MAX_LIGHT);
            vertex.water = (surface - self.y(layer)) as u8;
            vertex.sunlight = sunlight(surface).max(sunlight(surface - 1));
        }
        vertex
    }

    /// `vertex` in the middle of a voxel's floor, with that voxel's light.
    pub fn floor(&self, layer: usize, vertex: Vertex) -> Vertex {
        self.own.shades[layer].light::<1>(self.place(vertex, MIDDLE, layer, false))
    }

    /// The corners of a side, counterclockwise from its bottom left.
    #[inline]
    pub fn side(&self, layer: usize, side: usize, mut vertex: Vertex) -> [Vertex; 4] {
        vertex.normal = SIDE_NORMALS[side];
        let (left, right, front) = ((side + 5) % 6, (side + 1) % 6, &self.sides[side].shades);
        let corner = |corner: usize, beside: usize, next: usize| {
            let beside = &self.sides[beside].shades;
            let shade = Shade::of_side([front[layer], front[next]], [beside[layer], beside[next]]);
            shade.light::<4>(self.place(vertex, CORNERS[corner], layer, next > layer))
        };
        [
            corner(left, left, layer - 1),
            corner(side, right, layer - 1),
            corner(side, right, layer + 1),
            corner(left, left, layer + 1),
        ]
    }

    /// The middle and the rim of a top, lit by the layer `front`. It is a bottom if that lies below.
    #[inline]
    pub fn end(&self, layer: usize, front: usize, mut vertex: Vertex) -> (Vertex, [Vertex; 6]) {
        let (shade, is_top) = (self.own.shades[front], front >= layer);
        vertex.normal = [0, if is_top { 127 } else { -127 }, 0];
        let mut rim = [vertex; 6];
        for n in 0..6 {
            let round = shade + self.sides[n].shades[front] + self.sides[(n + 1) % 6].shades[front];
            rim[if is_top { n } else { 5 - n }] =
                round.light::<3>(self.place(vertex, CORNERS[n], layer, is_top));
        }
        (
            shade.light::<1>(self.place(vertex, MIDDLE, layer, is_top)),
            rim,
        )
    }

    #[inline]
    fn place(&self, mut vertex: Vertex, (east, south): Spot, layer: usize, is_top: bool) -> Vertex {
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
        vertex
    }
}
