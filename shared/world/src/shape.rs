//! Resource shapes, and the one rule that settles their overlaps.
//!
//! Of the shapes of one layer that cover a voxel, the more opaque block wins, and then the
//! resource with the lower id.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use hexfall_hex::{CHUNK_SIZE, CellIndex, ChunkCoordinates, HexCoordinates, OffsetCoordinates};
use hexfall_light::{Optics, SECTION_SIZE, SectionCoordinates, set_bits};

use crate::catalog::MAX_SHAPE_REACH;
use crate::{BlockId, Catalog, Resource, ResourceRow};

const FACINGS: usize = 6;
const OPACITIES: usize = 3;

/// The bit of a strip's mask that stands for an axial x of 0.
const ORIGIN_BIT: i32 = MAX_SHAPE_REACH as i32;

/// The voxels of one block in one row of a shape.
#[derive(Clone, Copy, Debug)]
struct Strip {
    y: i8,
    z: i8,
    block: BlockId,
    optics: Optics,
    mask: u64,
}

/// A shape's strips at one facing, from clear to opaque.
type Strips = [Vec<Strip>; OPACITIES];

/// One kind of resource's shape, ready to paint.
#[derive(Clone, Debug)]
pub(crate) struct Shape {
    /// How many cells it reaches sideways.
    pub reach: u32,
    heights: Range<i32>,
    layer: ShapeKind,
    facings: [OnceLock<Strips>; FACINGS],
    /// For each cell round its origin, facing East, the heights that may stop or wet a body.
    obstacles: OnceLock<Vec<Range<i32>>>,
}

impl Shape {
    pub fn new(kind: &ResourceRow) -> Self {
        let heights = || kind.shape.iter().map(|voxel| i32::from(voxel.y));
        let distances = kind.shape.iter().map(|voxel| voxel.offset());
        let distances = distances.map(|offset| offset.distance_to(HexCoordinates::ORIGIN));
        Self {
            reach: distances.max().unwrap_or(0),
            heights: heights().min().unwrap_or(0)..heights().max().map_or(0, |top| top + 1),
            layer: match kind.is_structure() {
                true => ShapeKind::Structure,
                false => ShapeKind::Resource,
            },
            facings: Default::default(),
            obstacles: OnceLock::new(),
        }
    }

    /// The heights, from its origin, outside which it does nothing to a body in the cell at `offset`.
    #[inline]
    pub fn obstacle(
        &self,
        catalog: &Catalog,
        kind: &ResourceRow,
        offset: HexCoordinates,
    ) -> Range<i32> {
        let (reach, side) = (self.reach as i32, 2 * self.reach as i32 + 1);
        let place = |cell: HexCoordinates| ((cell.z + reach) * side + cell.x + reach) as usize;
        if offset.distance_to(HexCoordinates::ORIGIN) > self.reach {
            return 0..0;
        }
        let measure = || {
            let mut cells = vec![0..0; (side * side) as usize];
            let matters = |block| {
                (kind.is_structure() || catalog.is_solid(block))
                    || (block == catalog.water() || catalog.fitting(block).is_some())
            };
            for voxel in kind.shape.iter().filter(|voxel| matters(voxel.block)) {
                let (heights, y) = (&mut cells[place(voxel.offset())], i32::from(voxel.y));
                *heights = match Range::is_empty(heights) {
                    true => y..y + 1,
                    false => heights.start.min(y)..heights.end.max(y + 1),
                };
            }
            cells
        };
        self.obstacles.get_or_init(measure)[place(offset)].clone()
    }
}

fn cut_into_strips(catalog: &Catalog, kind: &ResourceRow, facing: u8) -> Strips {
    let mut masks = BTreeMap::<_, u64>::new();
    for voxel in &kind.shape {
        let cell = voxel.offset().rotate(facing);
        *masks
            .entry((voxel.y, cell.z as i8, catalog.turned(voxel.block, facing)))
            .or_default() |= 1 << (cell.x + ORIGIN_BIT);
    }
    let mut strips = Strips::default();
    for ((y, z, block), mask) in masks {
        let optics = catalog.optics(block);
        strips[optics.opacity() as usize].push(Strip {
            y,
            z,
            block,
            optics,
            mask,
        });
    }
    strips
}

/// The layer that a shape belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ShapeKind {
    Resource,
    Structure,
}

/// The voxels of one block that one resource has in one row of a chunk.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub y: i32,
    pub row: usize,
    pub cols: u32,
    pub block: BlockId,
    pub optics: Optics,
    pub resource: Resource,
}

impl Stroke {
    pub fn cells(&self) -> impl Iterator<Item = CellIndex> {
        set_bits(self.cols).map(|col| CellIndex::from_row_col(self.row, col))
    }
}

/// A resource's shape at its place in the world.
#[derive(Clone, Debug)]
pub(crate) struct PlacedShape<'a> {
    pub resource: Resource,
    pub heights: Range<i32>,
    reach: u32,
    layer: ShapeKind,
    strips: &'a Strips,
}

impl<'a> PlacedShape<'a> {
    /// The shape of `resource`, standing or not. `None` if it has no voxels.
    pub fn new(catalog: &'a Catalog, resource: Resource) -> Option<Self> {
        let (kind, shape) = catalog.resource_and_shape(resource.resource_def_id)?;
        let facing = resource.facing % FACINGS as u8;
        let strips = &shape.facings[usize::from(facing)];
        // No world reaches beyond an `i16`, and within one no sum of heights can overflow.
        let y = i32::from(i16::try_from(resource.origin.y).ok()?);
        (!shape.heights.is_empty()).then(|| Self {
            resource,
            heights: y + shape.heights.start..y + shape.heights.end,
            reach: shape.reach,
            layer: shape.layer,
            strips: strips.get_or_init(|| cut_into_strips(catalog, kind, facing)),
        })
    }

    /// The chunks that it may reach into.
    pub fn chunks(&self, dimension: u32) -> impl Iterator<Item = ChunkCoordinates> + use<> {
        chunks_near(self.resource.origin.to_hex(), self.reach, dimension)
    }

    /// Whether it may reach into `chunk`.
    #[inline]
    pub fn reaches(&self, chunk: ChunkCoordinates) -> bool {
        is_within(&self.resource, self.reach, chunk)
    }

    /// The heights of the sections that it reaches into.
    pub fn sections(&self) -> RangeInclusive<i32> {
        let section = |y: i32| y.div_euclid(SECTION_SIZE);
        section(self.heights.start)..=section(self.heights.end - 1)
    }

    /// The sections of `chunk` at the heights that it reaches.
    pub fn sections_in(&self, chunk: ChunkCoordinates) -> impl Iterator<Item = SectionCoordinates> {
        self.sections()
            .map(move |y| SectionCoordinates::new(chunk, y))
    }

    pub fn may_cover(&self, hex: HexCoordinates) -> bool {
        self.resource.origin.to_hex().distance_to(hex) <= self.reach
    }

    /// The strokes of one opacity that fall in `chunk`.
    #[inline]
    fn strokes(&self, opacity: usize, chunk: ChunkCoordinates) -> impl Iterator<Item = Stroke> {
        let corner = chunk.offset_at(CellIndex::default());
        let origin = self.resource.origin;
        self.strips[opacity].iter().filter_map(move |strip| {
            let first = HexCoordinates::new(origin.x - ORIGIN_BIT, origin.z + i32::from(strip.z));
            let first = first.to_offset();
            let (row, shift) = (first.row - corner.row, first.col - corner.col);
            let cols = match shift {
                0.. => strip.mask.unbounded_shl(shift.unsigned_abs()),
                _ => strip.mask.unbounded_shr(shift.unsigned_abs()),
            } as u32;
            ((0..CHUNK_SIZE).contains(&row) && cols != 0).then_some(Stroke {
                y: origin.y + i32::from(strip.y),
                row: row as usize,
                cols,
                block: strip.block,
                optics: strip.optics,
                resource: self.resource,
            })
        })
    }
}

/// Whether the origin of `resource` is in `chunk`, or at most `reach` rows and columns from it.
#[inline]
pub(crate) fn is_within(resource: &Resource, reach: u32, chunk: ChunkCoordinates) -> bool {
    let corner = chunk.offset_at(CellIndex::default());
    let origin = resource.origin.to_hex().to_offset();
    let near = |first: i32| first - reach as i32..first + CHUNK_SIZE + reach as i32;
    near(corner.row).contains(&origin.row) && near(corner.col).contains(&origin.col)
}

/// The chunks that hold the cells within `reach` of `hex`.
pub(crate) fn chunks_near(
    hex: HexCoordinates,
    reach: u32,
    dimension: u32,
) -> impl Iterator<Item = ChunkCoordinates> {
    let centre = hex.to_offset();
    let corner = |step: i32| {
        let (row, col) = (
            centre.row.saturating_add(step),
            centre.col.saturating_add(step),
        );
        ChunkCoordinates::from_offset(OffsetCoordinates::new(row, col), dimension)
    };
    let (first, last) = (corner(-(reach as i32)), corner(reach as i32));
    (first.z..=last.z)
        .flat_map(move |z| (first.x..=last.x).map(move |x| ChunkCoordinates::new(x, z, dimension)))
}

/// The standing shapes that reach into one chunk.
#[derive(Debug)]
pub(crate) struct ChunkShapes<'a> {
    chunk: ChunkCoordinates,
    /// From the highest id to the lowest, which is painted last.
    shapes: Vec<PlacedShape<'a>>,
}

impl<'a> ChunkShapes<'a> {
    pub fn new(chunk: ChunkCoordinates, mut shapes: Vec<PlacedShape<'a>>) -> Self {
        shapes.sort_unstable_by_key(|shape| Reverse(shape.resource.id));
        Self { chunk, shapes }
    }

    pub fn iter(&self) -> impl Iterator<Item = &PlacedShape<'a>> {
        self.shapes.iter()
    }

    /// Hands over the strokes of one layer that lie at `heights`. Each beats those before it.
    #[inline]
    pub fn paint(&self, layer: ShapeKind, heights: Range<i32>, mut paint: impl FnMut(Stroke)) {
        let is_wanted = |shape: &&PlacedShape| {
            let overlaps = shape.heights.start < heights.end && heights.start < shape.heights.end;
            shape.layer == layer && overlaps
        };
        for opacity in 0..OPACITIES {
            for shape in self.shapes.iter().filter(is_wanted) {
                let strokes = shape.strokes(opacity, self.chunk);
                strokes
                    .filter(|stroke| heights.contains(&stroke.y))
                    .for_each(&mut paint);
            }
        }
    }
}
