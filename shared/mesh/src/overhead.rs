//! A chunk as it is seen from above.

use glam::Vec3A;
use hexfall_hex::CellIndex;
use hexfall_look::material::{Look, Materials};
use hexfall_world::{Catalog, ChunkView};

use crate::column::Column;
use crate::mesh::srgb;

/// Water of this many voxels hides its bed on a map.
const OPAQUE_DEPTH: f32 = 7.0;

/// What is left of a bed's colour under the least water.
const SHALLOWS: Vec3A = Vec3A::new(0.2, 0.65, 1.0);

/// The highest block of a column, small things aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Top {
    /// In sRGB. Shallow water shows its bed.
    pub color: [u8; 3],
    /// The height just above it.
    pub y: i32,
}

/// The top of each cell of a chunk, in order.
pub fn overhead(catalog: &Catalog, materials: &Materials, view: &ChunkView) -> Vec<Top> {
    let terrain = view.terrain();
    let top = |cell: CellIndex| {
        let [ground, water] =
            [&terrain.elevation, &terrain.water_level].map(|tops| i32::from(tops[cell.get()]));
        let column = Column::new(materials, view, cell);
        let is_seen = |&y: &i32| match column.material(y).look {
            Look::Model => true,
            look => look != Look::Air && !look.is_prop(),
        };
        let seen = (column.bedrock() - 1..column.top())
            .rfind(is_seen)
            .map(|y| (column.material(y), y));
        let (color, y) = match seen
            .filter(|(material, _)| !matches!(material.look, Look::Water | Look::Grass))
        {
            Some((built, y)) => (built.color, y + 1),
            None => {
                let bed = materials.of(catalog.top_ground(terrain, cell));
                let bed = if bed.look == Look::Grass {
                    materials.grass(bed, terrain, cell)
                } else {
                    bed.color
                };
                (
                    seen_through_water(materials, bed, water - ground),
                    water.max(ground),
                )
            }
        };
        Top {
            color: srgb(color),
            y,
        }
    };
    CellIndex::all().map(top).collect()
}

/// The colour of a `bed` from above, under so many voxels of water.
pub(crate) fn seen_through_water(materials: &Materials, bed: Vec3A, depth: i32) -> Vec3A {
    match depth {
        1.. => (bed * SHALLOWS).lerp(materials.water, (depth as f32 / OPAQUE_DEPTH).min(1.0)),
        _ => bed,
    }
}
