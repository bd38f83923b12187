//! A chunk as it is seen from above.

use glam::Vec3A;
use hexfall_hex::CellIndex;
use hexfall_look::material::{Look, Materials};
use hexfall_world::{Catalog, ChunkView};
use hexfall_worldgen::Terrain;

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

/// The top of each cell of a chunk, in order. Without a view they are those of the bare terrain.
/// Damaged terrain has none.
pub fn overhead(
    catalog: &Catalog,
    materials: &Materials,
    terrain: &Terrain,
    view: Option<&ChunkView>,
) -> Vec<Top> {
    let top = |cell: CellIndex| {
        let [ground, water] =
            [&terrain.elevation, &terrain.water_level].map(|tops| i32::from(tops[cell.get()]));
        let built = view.and_then(|view| {
            let column = Column::new(materials, view, cell);
            let is_seen = |&y: &i32| {
                column.material(y).look != Look::Air && !column.material(y).look.is_prop()
            };
            let y = (column.bedrock() - 1..column.top()).rfind(is_seen)?;
            let material = column.material(y);
            (!matches!(material.look, Look::Water | Look::Grass)).then_some((material.color, y + 1))
        });
        let (color, y) = built.unwrap_or_else(|| {
            let bed = ground_color(catalog, materials, terrain, cell);
            let cover = ((water - ground) as f32 / OPAQUE_DEPTH).min(1.0);
            match water > ground {
                true => ((bed * SHALLOWS).lerp(materials.water, cover), water),
                false => (bed, ground),
            }
        });
        Top {
            color: srgb(color),
            y,
        }
    };
    match terrain.is_complete() {
        true => CellIndex::all().map(top).collect(),
        false => Vec::new(),
    }
}

/// The colour of a cell's ground as it was generated, in linear RGB.
pub(crate) fn ground_color(
    catalog: &Catalog,
    materials: &Materials,
    terrain: &Terrain,
    cell: CellIndex,
) -> Vec3A {
    let material = materials.of(catalog.top_ground(terrain, cell));
    match material.look {
        Look::Grass => materials.grass(material, terrain, cell),
        _ => material.color,
    }
}
