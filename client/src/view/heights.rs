//! The top of every column round the camera, in one flat grid.
//!
//! Most of the columns that a ray meets lie below it, and this settles that with a single read.

use glam::{Vec3A, Vec4};
use hexfall_hex::{CHUNK_SIZE, HexCoordinates, HexDirection, ROW_SPACING};
use hexfall_look::prism::{level, side_normal};

pub(super) struct Heights {
    /// The grid is a parallelogram in axial coordinates, and this is its first cell.
    corner: HexCoordinates,
    side: i32,
    tops: Vec<f32>,
}

impl Heights {
    pub const EMPTY: Self = Self {
        corner: HexCoordinates::ORIGIN,
        side: 0,
        tops: Vec::new(),
    };

    /// Covers every cell within `range` of `middle`. `read_tops` fills a stretch of a row, all in one chunk.
    pub fn new(
        middle: HexCoordinates,
        range: f32,
        read_tops: impl Fn(HexCoordinates, &mut [f32]),
    ) -> Self {
        let radius = (range / ROW_SPACING as f32) as i32 + 2;
        let corner = middle - HexCoordinates::new(radius, radius);
        let side = 2 * radius + 1;
        let mut tops = vec![f32::MIN; (side * side) as usize];
        for (z, mut row) in (corner.z..).zip(tops.chunks_mut(side as usize)) {
            let mut hex = HexCoordinates::new(corner.x, z);
            while !row.is_empty() {
                let left_in_chunk = CHUNK_SIZE as usize - hex.cell_index().col();
                let stretch;
                (stretch, row) = row.split_at_mut(left_in_chunk.min(row.len()));
                read_tops(hex, stretch);
                hex.x += stretch.len() as i32;
            }
        }
        Self { corner, side, tops }
    }

    /// How many cells the grid has.
    pub fn area(&self) -> usize {
        self.tops.len()
    }

    /// The height of a column's top. Where there is no column, it is lower than any ray.
    #[inline]
    pub fn at(&self, hex: HexCoordinates) -> f32 {
        self.read(self.index(hex))
    }

    /// A cell's place in the grid. Adding a [`stride`](Self::stride) gives another cell's.
    #[inline]
    pub fn index(&self, hex: HexCoordinates) -> i32 {
        self.stride(hex - self.corner)
    }

    #[inline]
    pub fn stride(&self, offset: HexCoordinates) -> i32 {
        offset.z.wrapping_mul(self.side).wrapping_add(offset.x)
    }

    #[inline]
    pub fn read(&self, index: i32) -> f32 {
        self.tops
            .get(index as u32 as usize)
            .copied()
            .unwrap_or(f32::MIN)
    }

    /// The heights at `first` and the three places after it.
    #[inline]
    pub fn read_four(&self, first: i32) -> Vec4 {
        match self
            .tops
            .get(first as u32 as usize..)
            .and_then(<[f32]>::first_chunk)
        {
            Some(&tops) => Vec4::from_array(tops),
            None => Vec4::from_array([0, 1, 2, 3].map(|step| self.read(first + step))),
        }
    }

    /// The normal of the slope that the tops round a cell add up to.
    #[inline]
    pub fn normal(&self, hex: HexCoordinates) -> Vec3A {
        const STEEPEST_RISE: f32 = 4.0;
        let fall = |side: HexDirection| {
            let step = side.to_vector();
            let drop = self.at(hex - step) - self.at(hex + step);
            side_normal(side) * drop.clamp(-STEEPEST_RISE, STEEPEST_RISE)
        };
        let fall = fall(HexDirection::East)
            + fall(HexDirection::NorthEast)
            + fall(HexDirection::NorthWest);
        level(fall).with_y(3.0).normalize()
    }
}
