//! The voxels that the page holds, and which chunks it should.

use std::sync::Arc;

use glam::DVec3;
use hexfall_hex::{HexCoordinates, VoxelCoordinates};
use hexfall_mesh::FREEBOARD;
use hexfall_play::{Herd, Interest, LoadedWorld, Target, pick};
use hexfall_world::{AIR, ChunkView, SectionRow, WorldStore};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, read, write};
use crate::entities::Entities;
use crate::rows::{ChunkRows, Params};

const LONGEST_PICK: f64 = 1000.0;

/// One world's loaded chunks.
#[wasm_bindgen]
pub struct Land {
    world: LoadedWorld,
    centre: HexCoordinates,
    entities: Entities,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Light {
    sunlight: u8,
    block_light: u8,
}

/// A [`Target`], with its block's name.
#[derive(Serialize)]
pub struct Hit<'a> {
    voxel: VoxelCoordinates,
    before: VoxelCoordinates,
    block: &'a str,
    distance: f64,
}

#[wasm_bindgen]
impl Land {
    #[wasm_bindgen(constructor)]
    pub fn new(params: JsValue) -> Result<Land> {
        Ok(Self {
            world: read::<Params>(params)?.open()?,
            centre: HexCoordinates::ORIGIN,
            entities: Entities::default(),
        })
    }

    /// Takes a later revision of the same world's parameters.
    pub fn revise(&mut self, params: JsValue) -> Result {
        let revised = read::<Params>(params)?.open()?;
        self.world.set_catalog(Arc::clone(revised.catalog()));
        Ok(())
    }

    /// Takes a chunk's rows, and says whether it did: they may be waiting for an upgrade. Without
    /// `terrain`, the chunk keeps what it has.
    pub fn put(&mut self, id: u32, terrain: JsValue, rows: JsValue) -> Result<bool> {
        let chunk = convert::chunk(id)?;
        let terrain = read::<Option<_>>(terrain)?.map(Arc::new);
        let Some(terrain) = terrain.or_else(|| self.world.memory().terrain(chunk)) else {
            return Ok(false);
        };
        let data = read::<ChunkRows>(rows)?.into_data(chunk, terrain)?;
        let is_ready = !data
            .light
            .iter()
            .chain(&data.edits)
            .any(SectionRow::is_outdated);
        if is_ready {
            self.world.insert(chunk, data);
        }
        Ok(is_ready)
    }

    pub fn remove(&mut self, id: u32) -> Result {
        self.world.remove(convert::chunk(id)?);
        Ok(())
    }

    /// Moves the middle of the streamed area to a place, or to the nearest in the world. Gives its
    /// chunk.
    pub fn follow(&mut self, x: f64, z: f64) -> u32 {
        let voxel = convert::point(DVec3::new(x, 0.0, z)).voxel();
        self.centre = convert::nearest_cell(self.world.memory().size(), voxel).to_hex();
        convert::id(self.world.chunk_of(self.centre))
    }

    /// Decodes a frame's worth of the chunks that have changed.
    pub fn decode(&mut self) -> Result {
        Ok(self.world.decode(self.interest())?)
    }

    /// The chunks to stream whole, out to `radius` at most, nearest first.
    pub fn near(&self, radius: u32) -> Vec<u32> {
        convert::ids(self.interest().chunks_within(radius))
    }

    /// The chunks whose players and entities to follow.
    #[wasm_bindgen(js_name = playerChunks)]
    pub fn player_chunks(&self) -> Vec<u32> {
        convert::ids(self.interest().player_chunks())
    }

    /// Whether a chunk that is streamed whole should stay so.
    pub fn keeps(&self, id: u32) -> Result<bool> {
        Ok(self.interest().keeps(convert::chunk(id)?))
    }

    /// The chunks of which some part may be within `distance` of the middle, nearest first.
    pub fn within(&self, distance: f64) -> Vec<u32> {
        convert::ids(self.interest().chunks_in_sight(distance))
    }

    #[wasm_bindgen(js_name = blockAt)]
    pub fn block_at(&mut self, voxel: JsValue) -> Result<Option<String>> {
        let voxel: VoxelCoordinates = read(voxel)?;
        let block = self
            .view(voxel)?
            .map(|view| view.block(voxel.to_hex().cell_index(), voxel.y));
        Ok(block
            .and_then(|id| self.world.catalog().block(id))
            .map(|block| block.name.clone()))
    }

    #[wasm_bindgen(js_name = lightAt)]
    pub fn light_at(&mut self, voxel: JsValue) -> Result<JsValue> {
        let voxel: VoxelCoordinates = read(voxel)?;
        let light = self
            .view(voxel)?
            .map(|view| view.light(voxel.to_hex().cell_index(), voxel.y));
        write(&light.map(|light| Light {
            sunlight: light.sunlight(),
            block_light: light.block_light(),
        }))
    }

    /// The first block along a ray, whose origin and direction are six numbers.
    pub fn pick(&mut self, ray: &[f64], range: f64) -> Result<JsValue> {
        let (&[x, y, z, east, up, south], _) = ray
            .split_first_chunk()
            .ok_or(JsError::new("a ray is six numbers"))?;
        self.decode()?;
        let ray = convert::ray(DVec3::new(x, y, z), DVec3::new(east, up, south));
        // A ray that goes straight up never leaves the loaded chunks.
        write(&pick(&self.world, ray, range.min(LONGEST_PICK)).map(|target| self.hit(target)))
    }

    /// Whether a place lies deeper than the terrain's surface.
    #[wasm_bindgen(js_name = isUnderground)]
    pub fn is_underground(&self, x: f64, y: f64, z: f64) -> bool {
        let voxel = convert::point(DVec3::new(x, y, z)).voxel();
        let terrain = self
            .world
            .memory()
            .terrain(self.world.chunk_of(voxel.to_hex()));
        let surface = terrain.and_then(|terrain| {
            terrain
                .elevation
                .get(voxel.to_hex().cell_index().get())
                .copied()
        });
        surface.is_some_and(|surface| voxel.y < surface.into())
    }

    /// Whether snow falls at a place, and not rain.
    #[wasm_bindgen(js_name = isSnowy)]
    pub fn is_snowy(&self, x: f64, z: f64) -> bool {
        let cell = convert::point(DVec3::new(x, 0.0, z)).voxel().to_hex();
        let terrain = self.world.memory().terrain(self.world.chunk_of(cell));
        terrain.is_some_and(|terrain| self.world.catalog().is_snowy(&terrain, cell.cell_index()))
    }

    /// Whether a place is below the surface of some water.
    #[wasm_bindgen(js_name = isUnderWater)]
    pub fn is_under_water(&mut self, x: f64, y: f64, z: f64) -> bool {
        let voxel = |up: f32| convert::point(DVec3::new(x, y + f64::from(up), z)).voxel();
        let mut voxels = self.world.memory().world();
        let mut is_wet = |up| voxels.is_water(voxel(up)) == Ok(true);
        let is_in_air = self
            .world
            .view(self.world.chunk_of(voxel(0.0).to_hex()))
            .is_none_or(|view| view.block(voxel(0.0).to_hex().cell_index(), voxel(0.0).y) == AIR);
        !is_in_air && is_wet(0.0) && is_wet(FREEBOARD)
    }
}

impl Land {
    pub fn world(&self) -> &LoadedWorld {
        &self.world
    }

    pub fn herd(&self) -> &Herd {
        &self.entities.herd
    }

    pub fn entities_mut(&mut self) -> &mut Entities {
        &mut self.entities
    }

    pub fn hit(&self, target: Target) -> Hit<'_> {
        Hit {
            voxel: target.voxel,
            before: target.before,
            block: self
                .world
                .catalog()
                .block(target.block)
                .map_or("", |block| &block.name),
            distance: target.distance,
        }
    }

    fn interest(&self) -> Interest {
        self.world.interest(self.centre)
    }

    fn view(&mut self, voxel: VoxelCoordinates) -> Result<Option<&ChunkView>> {
        Ok(self
            .world
            .current_view(self.world.chunk_of(voxel.to_hex()))?)
    }
}
