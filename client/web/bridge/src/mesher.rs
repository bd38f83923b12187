//! The worker's side: rows in, meshes out.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hexfall_hex::ChunkCoordinates;
use hexfall_mesh::{Surface, coarse, overhead};
use hexfall_play::LoadedWorld;
use hexfall_world::WorldStore;
use hexfall_worldgen::Terrain;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, read, write};
use crate::packing::{self, Packed};
use crate::rows::{ChunkRows, Params};

/// Far land is drawn in tiles of this many chunks each way, which saves draw calls.
const TILE: i32 = 6;

/// Dark caves are meshed in the chunks this near to the middle one, for a viewer on the surface and
/// for one under it. They stay for one chunk more, so that pacing a border meshes nothing again.
const CAVE_RADII: [u32; 2] = [1, 2];

/// One world's rows, and what is left to draw of them.
#[wasm_bindgen]
pub struct Mesher {
    world: LoadedWorld,
    sections: hexfall_mesh::Mesher,
    terrains: BTreeMap<ChunkCoordinates, Arc<Terrain>>,
    /// Chunks whose views are to be made again.
    stale: BTreeSet<ChunkCoordinates>,
    /// Chunks whose views have their dark caves.
    deep: BTreeSet<ChunkCoordinates>,
    /// Chunks that have been meshed in full, and so are left out of the far land.
    detailed: BTreeSet<ChunkCoordinates>,
    due_tiles: BTreeSet<ChunkCoordinates>,
    due_tops: BTreeSet<ChunkCoordinates>,
}

#[derive(Serialize)]
struct Section {
    chunk: u32,
    y: i32,
    opaque: Option<Packed>,
    cutout: Option<Packed>,
    meadow: Option<Packed>,
    water: Option<Packed>,
    glass: Option<Packed>,
    lamps: Vec<([f32; 3], [u8; 3])>,
}

#[derive(Serialize)]
struct Tile {
    /// Its first chunk.
    chunk: u32,
    sheet: Option<Packed>,
}

#[derive(Serialize)]
struct Tops {
    x: i32,
    z: i32,
    /// Empty if the chunk is gone.
    #[serde(with = "serde_bytes")]
    texels: Vec<u8>,
}

#[wasm_bindgen]
impl Mesher {
    #[wasm_bindgen(constructor)]
    pub fn new(params: JsValue) -> Result<Mesher> {
        let world = read::<Params>(params)?.open()?;
        Ok(Self {
            sections: hexfall_mesh::Mesher::new(world.catalog()),
            world,
            terrains: BTreeMap::new(),
            stale: BTreeSet::new(),
            deep: BTreeSet::new(),
            detailed: BTreeSet::new(),
            due_tiles: BTreeSet::new(),
            due_tops: BTreeSet::new(),
        })
    }

    /// Takes a later revision of the same world's parameters.
    pub fn revise(&mut self, params: JsValue) -> Result {
        let catalog = Arc::clone(read::<Params>(params)?.open()?.catalog());
        self.sections.set_catalog(&catalog);
        self.world.set_catalog(catalog);
        self.stale.extend(self.world.memory().chunks());
        Vec::from_iter(self.terrains.keys().copied())
            .into_iter()
            .for_each(|chunk| self.redraw_far(chunk));
        Ok(())
    }

    /// Takes a chunk's terrain, or with `undefined` forgets it.
    #[wasm_bindgen(js_name = setTerrain)]
    pub fn set_terrain(&mut self, id: u32, terrain: JsValue) -> Result {
        let chunk = convert::chunk(id)?;
        let terrain = read::<Option<Terrain>>(terrain)?.map(Arc::new);
        if terrain.as_ref() != self.terrains.get(&chunk) {
            match terrain {
                Some(terrain) => self.terrains.insert(chunk, terrain),
                None => self.terrains.remove(&chunk),
            };
            self.redraw_far(chunk);
        }
        Ok(())
    }

    /// Takes a chunk's other rows, or with `undefined` forgets them.
    #[wasm_bindgen(js_name = setRows)]
    pub fn set_rows(&mut self, id: u32, rows: JsValue) -> Result {
        let chunk = convert::chunk(id)?;
        match read::<Option<ChunkRows>>(rows)?.zip(self.terrains.get(&chunk)) {
            Some((rows, terrain)) => {
                let data = rows.into_data(chunk, Arc::clone(terrain))?;
                self.stale.extend(self.world.insert(chunk, data));
            }
            None => {
                self.world.remove(chunk);
                self.sections.remove(chunk);
                self.detailed.remove(&chunk);
                self.redraw_far(chunk);
            }
        }
        Ok(())
    }

    /// The due sections of the chunk nearest to `centre` that has any.
    #[wasm_bindgen(js_name = nextSections)]
    pub fn next_sections(&mut self, centre: u32, is_underground: bool) -> Result<JsValue> {
        self.choose_deep(
            convert::chunk(centre)?,
            CAVE_RADII[usize::from(is_underground)],
        );
        while let Some(chunk) = self.stale.pop_first() {
            let memory = self.world.memory();
            if memory.contains(chunk) {
                self.sections.set_view(match self.deep.contains(&chunk) {
                    true => memory.view(chunk)?,
                    false => memory.shallow_view(chunk)?,
                });
            }
        }
        let Some(chunk) = self.sections.next_chunk(convert::chunk(centre)?) else {
            return Ok(JsValue::UNDEFINED);
        };
        let mut sections = Vec::new();
        while self.sections.is_due(chunk)
            && let Some((section, mesh)) = self.sections.next_mesh(chunk)
        {
            sections.push(Section {
                chunk: convert::id(chunk),
                y: section.y,
                opaque: packing::surface(&mesh.opaque),
                cutout: packing::surface(&mesh.cutout),
                meadow: packing::surface(&mesh.meadow),
                water: packing::surface(&mesh.water),
                glass: packing::surface(&mesh.glass),
                lamps: mesh
                    .lamps
                    .iter()
                    .map(|lamp| (lamp.position, lamp.color))
                    .collect(),
            });
        }
        self.due_tops.insert(chunk);
        if self.detailed.insert(chunk) {
            self.redraw_far(chunk);
        }
        write(&sections)
    }

    /// The tiles of far land that have changed.
    #[wasm_bindgen(js_name = takeTiles)]
    pub fn take_tiles(&mut self) -> Result<JsValue> {
        let due = std::mem::take(&mut self.due_tiles);
        let tile = |first: ChunkCoordinates| {
            let mut sheet = Surface::default();
            let chunks = (0..TILE * TILE).map(|place| first.shifted(place % TILE, place / TILE));
            for chunk in chunks.filter(|chunk| !self.detailed.contains(chunk)) {
                let terrain_of = |chunk| self.terrains.get(&chunk).map(|terrain| &**terrain);
                coarse(
                    &mut sheet,
                    self.world.catalog(),
                    self.sections.materials(),
                    chunk,
                    terrain_of,
                    |chunk| self.detailed.contains(&chunk),
                );
            }
            Tile {
                chunk: convert::id(first),
                sheet: packing::surface(&sheet),
            }
        };
        write(&Vec::from_iter(due.into_iter().map(tile)))
    }

    /// The chunks that look different from above.
    #[wasm_bindgen(js_name = takeTops)]
    pub fn take_tops(&mut self) -> Result<JsValue> {
        let (due, catalog) = (std::mem::take(&mut self.due_tops), self.world.catalog());
        let tops = |chunk: ChunkCoordinates| {
            let seen = |terrain: &Arc<_>| {
                overhead(
                    catalog,
                    self.sections.materials(),
                    terrain,
                    self.sections.view(chunk),
                )
            };
            let tops = self.terrains.get(&chunk).map(seen).unwrap_or_default();
            Tops {
                x: chunk.x,
                z: chunk.z,
                texels: packing::tops(&tops, catalog.rows().sea_level),
            }
        };
        write(&Vec::from_iter(due.into_iter().map(tops)))
    }

    fn choose_deep(&mut self, centre: ChunkCoordinates, radius: u32) {
        let mut deep = self.deep.clone();
        deep.retain(|chunk| chunk.distance_to(centre) <= radius + 1);
        deep.extend(centre.within(radius as u16));
        self.stale.extend(deep.symmetric_difference(&self.deep));
        self.deep = deep;
    }

    /// A sheet's edges and normals depend on the chunks round it.
    fn redraw_far(&mut self, chunk: ChunkCoordinates) {
        let size = self.world.memory().size();
        let near = chunk.within(1).filter(|&near| size.contains_chunk(near));
        self.due_tiles.extend(near.map(tile_of));
        self.due_tops.insert(chunk);
    }
}

fn tile_of(chunk: ChunkCoordinates) -> ChunkCoordinates {
    chunk.shifted(-(chunk.x % TILE), -(chunk.z % TILE))
}
