//! Lumps of ore. Each follows the surface, so it needs to know nothing but its own columns.

use hexfall_hex::{CHUNK_SIZE, ChunkCoordinates, OffsetCoordinates};

use super::underground::{Coat, Strokes};
use super::window::{SIDE, Window, centre};
use crate::Cell;
use crate::Filling;
use crate::definition::Vein;
use crate::math::{Bounded, Point, lerp};
use crate::recipe::Recipe;
use crate::seed::Key;

/// A lump's voxels, over the cube of its radius. It is 0.8 as high as it is wide.
const VOLUME: f32 = 3.9;
const FLATNESS: f32 = 0.8;
/// How much each column's height strays from that of a smooth lump.
const RAGGEDNESS: f32 = 0.6;

pub fn scatter(recipe: &Recipe, window: Window, columns: &[Cell], strokes: &mut Strokes) {
    for vein in recipe.definition().veins() {
        let key = recipe.key("veins").named(&vein.name);
        let [least, most] = [vein.size.min, vein.size.max].map(radius_of);
        let [first, last] = [-(most as i32) - 2, SIDE + most as i32 + 2].map(|shift| {
            let corner = OffsetCoordinates::new(window.first.row + shift, window.first.col + shift);
            ChunkCoordinates::from_offset(corner, 0)
        });
        for (x, z) in (first.z..=last.z).flat_map(|z| (first.x..=last.x).map(move |x| (x, z))) {
            let key = key.with(x as u64).with(z as u64);
            for lump in 0..(vein.per_chunk as f32 + key.fraction()) as u64 {
                let key = key.with(lump);
                let along = |chunk, draw| {
                    chunk * CHUNK_SIZE + key.with(draw).below(CHUNK_SIZE as u32) as i32
                };
                let lump = Lump {
                    vein,
                    key,
                    middle: centre(OffsetCoordinates::new(along(z, 0), along(x, 1))),
                    radius: lerp(least, most, key.with(2).fraction()),
                };
                lump.paint(window, columns, strokes);
            }
        }
    }
}

struct Lump<'a> {
    vein: &'a Vein,
    key: Key,
    middle: Point,
    radius: f32,
}

impl Lump<'_> {
    fn paint(&self, window: Window, columns: &[Cell], strokes: &mut Strokes) {
        let (vein, reach) = (self.vein, Point::new(self.radius + 0.5, self.radius));
        let depth = lerp(
            vein.depth.min.into(),
            vein.depth.max.into(),
            self.key.fraction(),
        );
        for (index, cell) in window.inner_cells([self.middle - reach, self.middle + reach]) {
            let (aside, column) = (centre(cell) - self.middle, &columns[window.index(cell)]);
            let squared = self.radius * self.radius - aside.dot(aside);
            if squared <= 0.0 || !(vein.biomes.is_empty() || vein.biomes.contains(&column.biome_id))
            {
                continue;
            }
            let rag = 1.0 + RAGGEDNESS * (2.0 * self.key.at(cell.to_hex()).fraction() - 1.0);
            let half = (squared.sqrt() * FLATNESS * rag).at_least(0.5);
            let deepest = ((depth + half) as i16).min(vein.depth.max);
            let shallowest = ((depth - half + 1.0) as i16).max(vein.depth.min);
            let surface = column.elevation - strokes.sea_level;
            let heights = surface - deepest..surface - shallowest + 1;
            strokes.add(index, Coat::Ore, heights, Some(Filling::Rock(vein.block)));
        }
    }
}

/// A cube root by Newton's method, since only arithmetic gives the same bits everywhere.
fn radius_of(voxels: u32) -> f32 {
    let cube = voxels as f32 / VOLUME;
    (0..8).fold(2.0, |root, _| (2.0 * root + cube / (root * root)) / 3.0)
}
