//! The worker's side: rows in, meshes out.

use std::collections::BTreeSet;
use std::sync::Arc;

use hexfall_hex::{ChunkCoordinates, WorldSize};
use hexfall_mesh::{Caves, Dress, overhead};
use hexfall_play::{ChunkData, LoadedWorld};
use hexfall_wire::{Header, Row, Tile, Topic};
use hexfall_world::{Catalog, WorldStore};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, read, write};
use crate::far_land::FarLand;
use crate::packing::{self, Packed, Packer};

/// The land from above is kept for this many chunks on each side of the middle one.
const TOPS_RADIUS: u16 = 11;

/// One world's rows, and what is left to draw of them.
#[wasm_bindgen]
pub struct Mesher {
    world: LoadedWorld,
    /// The world's own catalog, and the art that is ready. Views are made with one that has both.
    catalog: Arc<Catalog>,
    dress: Dress,
    sections: hexfall_mesh::Mesher,
    far: FarLand,
    packer: Packer,
    has_sea: bool,
    /// Chunks whose views are to be made again.
    stale: BTreeSet<ChunkCoordinates>,
    caves: Caves,
    /// Chunks that have been meshed in full, and so are left out of the far land.
    detailed: BTreeSet<ChunkCoordinates>,
    /// Chunks whose look from above has been given, and is still true.
    topped: BTreeSet<ChunkCoordinates>,
}

#[derive(Serialize)]
struct Slab {
    chunk: u32,
    level: i32,
    changed: Vec<i32>,
    opaque: Option<Packed>,
    cutout: Option<Packed>,
    meadow: Option<Packed>,
    water: Option<Packed>,
    glass: Option<Packed>,
    lamps: Vec<([f32; 3], [u8; 3])>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    models: js_sys::Float32Array,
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
    pub fn new(row: &[u8]) -> Result<Mesher> {
        let (catalog, dimension, size) = open(row)?;
        Ok(Self {
            sections: hexfall_mesh::Mesher::new(&catalog),
            far: FarLand::new(&catalog, dimension, size),
            packer: Packer::default(),
            has_sea: false,
            catalog: Arc::clone(&catalog),
            dress: Dress::default(),
            world: LoadedWorld::new(catalog, dimension, size),
            stale: BTreeSet::new(),
            caves: Caves::default(),
            detailed: BTreeSet::new(),
            topped: BTreeSet::new(),
        })
    }

    /// Takes a later revision of the same world's row.
    pub fn revise(&mut self, row: &[u8]) -> Result {
        (self.catalog, ..) = open(row)?;
        self.far.set_catalog(&self.catalog);
        self.begin_again();
        Ok(())
    }

    /// Takes the art that is ready: the fields of a [`Dress`], in order.
    pub fn dress(&mut self, fields: JsValue) -> Result {
        let mut dress = Dress::default();
        (
            dress.tiles,
            dress.sheer,
            dress.block_models,
            dress.resource_models,
        ) = read(fields)?;
        if std::mem::replace(&mut self.dress, dress) != self.dress {
            self.begin_again();
        }
        Ok(())
    }

    /// Takes a chunk, or with `undefined` forgets it. One that is not shown still lends its shapes.
    #[wasm_bindgen(js_name = setChunk)]
    pub fn set_chunk(&mut self, id: u32, bytes: Option<Vec<u8>>, is_shown: bool) -> Result {
        let chunk = convert::chunk(id)?;
        match bytes {
            Some(bytes) => self
                .stale
                .extend(self.world.insert(chunk, ChunkData::read(chunk, &bytes)?)),
            None => self.world.remove(chunk),
        }
        self.world
            .set_shown(chunk, is_shown || !self.world.memory().contains(chunk));
        if !is_shown {
            self.sections.remove(chunk);
            self.caves.remove(chunk);
            if self.detailed.remove(&chunk) {
                self.far.redraw(chunk);
            }
        }
        Ok(())
    }

    /// Takes a tile of the overview, or with `undefined` forgets it.
    #[wasm_bindgen(js_name = setTile)]
    pub fn set_tile(&mut self, topic: f64, row: Option<Vec<u8>>) -> Result {
        let Topic::Horizon(tile) = Topic::from_key(topic as u64) else {
            return Ok(());
        };
        let overview = match row
            .map(|row| Row::read(Header::read(&row)?.1))
            .transpose()?
            .flatten()
        {
            Some(Row::Overview(packed)) => Some(packed.inflate()?.unpack(tile)?),
            _ => None,
        };
        let sea_level = self.world.catalog().rows().sea_level;
        self.has_sea |= overview
            .iter()
            .any(|overview| FarLand::has_sea(overview, sea_level));
        if self.far.set(tile, overview) {
            self.topped.retain(|&chunk| Tile::of(chunk) != tile);
        }
        Ok(())
    }

    /// Takes back the buffers of meshes that are no longer shown.
    pub fn reuse(&mut self, buffers: Vec<js_sys::ArrayBuffer>) {
        self.packer.spares.keep(buffers);
    }

    /// Whether a sea goes on past the world's edge.
    #[wasm_bindgen(js_name = hasSea)]
    pub fn has_sea(&self) -> bool {
        self.has_sea
    }

    /// Takes the viewer's place, and says whether that leaves any view to make.
    #[wasm_bindgen(js_name = lookFrom)]
    pub fn look_from(&mut self, centre: u32, is_underground: bool) -> Result<bool> {
        let centre = convert::chunk(centre)?;
        (self.stale).extend(self.caves.look_from(centre, is_underground));
        Ok(!self.stale.is_empty())
    }

    /// The due slabs of the chunk nearest to `centre` that has any.
    #[wasm_bindgen(js_name = nextSlabs)]
    pub fn next_slabs(&mut self, centre: u32) -> Result<JsValue> {
        while let Some(chunk) = self.stale.pop_first() {
            let memory = self.world.memory();
            if self.world.shows(chunk) {
                self.sections.set_view(self.caves.view(memory, chunk)?);
                self.sections.set_resources(chunk, &memory.resources(chunk));
            }
        }
        let Some(chunk) = self.sections.next_chunk(convert::chunk(centre)?) else {
            return Ok(JsValue::UNDEFINED);
        };
        let mut slabs = Vec::new();
        while self.sections.is_due(chunk)
            && let Some(hexfall_mesh::Slab {
                level,
                changed,
                mesh,
                ..
            }) = self.sections.next_slab(chunk)
        {
            slabs.push(Slab {
                chunk: convert::id(chunk),
                level,
                changed,
                opaque: self.packer.opaque(mesh),
                cutout: self.packer.surface(&mesh.cutout),
                meadow: self.packer.surface(&mesh.meadow),
                water: self.packer.surface(&mesh.water),
                glass: self.packer.surface(&mesh.glass),
                models: packing::models(&mesh.models),
                lamps: mesh
                    .lamps
                    .iter()
                    .map(|lamp| (lamp.position, lamp.color))
                    .collect(),
            });
        }
        self.topped.remove(&chunk);
        if self.detailed.insert(chunk) {
            self.far.redraw(chunk);
        }
        write(&slabs)
    }

    /// The tiles of far land that have changed.
    #[wasm_bindgen(js_name = takeTiles)]
    pub fn take_tiles(&mut self, centre: u32) -> Result<JsValue> {
        write(
            &self
                .far
                .take_sheets(convert::chunk(centre)?, &self.detailed, &mut self.packer),
        )
    }

    /// The whole world from above, if that has changed.
    #[wasm_bindgen(js_name = takeMap)]
    pub fn take_map(&mut self) -> Result<JsValue> {
        write(&self.far.take_map())
    }

    /// The chunks round `centre` that look different from above.
    #[wasm_bindgen(js_name = takeTops)]
    pub fn take_tops(&mut self, centre: u32) -> Result<JsValue> {
        let near = BTreeSet::from_iter(convert::chunk(centre)?.within(TOPS_RADIUS));
        let catalog = self.world.catalog();
        let tops = |&chunk: &ChunkCoordinates| {
            let tops = match self.sections.view(chunk) {
                Some(view) => overhead(catalog, self.sections.materials(), view),
                None => self.far.tops(chunk),
            };
            Tops {
                x: chunk.x,
                z: chunk.z,
                texels: packing::tops(&tops, catalog.rows().sea_level),
            }
        };
        let due = Vec::from_iter(near.difference(&self.topped).map(tops));
        self.topped = near;
        write(&due)
    }

    fn begin_again(&mut self) {
        (self.world).set_catalog(self.sections.dress(&self.catalog, &self.dress));
        self.stale.extend(self.world.memory().chunks());
        self.topped.clear();
    }
}

/// The catalog, the dimension and the size in a world's row.
fn open(row: &[u8]) -> Result<(Arc<Catalog>, u32, WorldSize)> {
    let (header, rest) = Header::read(row)?;
    let (Some(dimension), Some(Row::World(info))) = (header.topic.dimension(), Row::read(rest)?)
    else {
        return Err(JsError::new("these bytes are of no world"));
    };
    let (catalog, size) = info
        .inflate()?
        .open()
        .map_err(|error| JsError::new(&error.to_string()))?;
    Ok((catalog, dimension, size))
}
