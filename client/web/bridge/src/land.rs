//! The voxels that the session holds.

use glam::DVec3;
use hexfall_hex::{Point, VoxelCoordinates};
use hexfall_mesh::FREEBOARD;
use hexfall_play::{LoadedWorld, Target, pick};
use hexfall_world::{AIR, ChunkView, WorldStore};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, read, write};
use crate::entities::ScenePoint;
use crate::session::Session;

const LONGEST_PICK: f64 = 1000.0;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Light {
    sunlight: u8,
    block_light: u8,
}

#[derive(Serialize)]
struct Sight<'a> {
    at: ScenePoint,
    name: Option<&'a str>,
}

/// A [`Target`], with its block's name.
#[derive(Serialize)]
pub struct Hit<'a> {
    voxel: VoxelCoordinates,
    before: VoxelCoordinates,
    block: &'a str,
    distance: f64,
}

impl<'a> Hit<'a> {
    pub fn new(world: &'a LoadedWorld, target: Target) -> Self {
        let block = world
            .catalog()
            .block(target.block)
            .map_or("", |block| &block.name);
        Self {
            voxel: target.voxel,
            before: target.before,
            block,
            distance: target.distance,
        }
    }
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(js_name = lookAt)]
    pub fn look_at(&mut self, x: f64, z: f64) {
        self.inner.look_at(voxel_at(x, 0.0, z).to_hex());
    }

    /// The chunk in the middle of those that are streamed, or 0.
    pub fn centre(&self) -> u32 {
        self.inner
            .interest()
            .map_or(0, |interest| convert::id(interest.centre()))
    }

    #[wasm_bindgen(js_name = isLoaded)]
    pub fn is_loaded(&self, radius: u32) -> bool {
        self.inner.is_loaded(radius)
    }

    #[wasm_bindgen(js_name = isSettled)]
    pub fn is_settled(&self) -> bool {
        self.inner.is_settled()
    }

    /// Each place with its name, and each cave mouth.
    pub fn sights(&self) -> Result<JsValue> {
        let sights = self.inner.sights().into_iter();
        write(&Vec::from_iter(sights.map(|(cell, name)| Sight {
            at: Point::on_floor_of(VoxelCoordinates::from_hex(cell, 0)).into(),
            name,
        })))
    }

    /// A chunk's bytes for the meshing worker, if it is held.
    pub fn chunk(&self, id: u32) -> Result<Option<Vec<u8>>> {
        let chunk = convert::chunk(id)?;
        Ok(self
            .world()
            .and_then(|world| Some(world.data(chunk)?.to_bytes())))
    }

    pub fn shows(&self, id: u32) -> Result<bool> {
        let chunk = convert::chunk(id)?;
        Ok(self.world().is_some_and(|world| world.shows(chunk)))
    }

    #[wasm_bindgen(js_name = blockAt)]
    pub fn block_at(&mut self, voxel: JsValue) -> Result<Option<String>> {
        let voxel: VoxelCoordinates = read(voxel)?;
        let block = self
            .view(voxel)?
            .map(|view| view.block(voxel.to_hex().cell_index(), voxel.y));
        Ok(block.and_then(|id| Some(self.world()?.catalog().block(id)?.name.clone())))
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
        if let Some((interest, world)) = self.inner.interest().zip(self.inner.world_mut()) {
            world.decode(interest)?;
        }
        let ray = convert::ray(DVec3::new(x, y, z), DVec3::new(east, up, south));
        // A ray that goes straight up never leaves the loaded chunks.
        write(
            &self.world().and_then(|world| {
                Some(Hit::new(world, pick(world, ray, range.min(LONGEST_PICK))?))
            }),
        )
    }

    /// Whether a place lies deeper than the terrain's surface.
    #[wasm_bindgen(js_name = isUnderground)]
    pub fn is_underground(&self, x: f64, y: f64, z: f64) -> bool {
        let (voxel, cell) = (voxel_at(x, y, z), voxel_at(x, y, z).to_hex());
        let terrain = self
            .world()
            .and_then(|world| world.memory().terrain(world.chunk_of(cell)));
        terrain.is_some_and(|terrain| voxel.y < terrain.elevation[cell.cell_index().get()].into())
    }

    /// Whether snow falls at a place, and not rain.
    #[wasm_bindgen(js_name = isSnowy)]
    pub fn is_snowy(&self, x: f64, z: f64) -> Option<bool> {
        let (world, cell) = (self.world()?, voxel_at(x, 0.0, z).to_hex());
        let terrain = world.memory().terrain(world.chunk_of(cell));
        Some(terrain.is_some_and(|terrain| world.catalog().is_snowy(&terrain, cell.cell_index())))
    }

    /// Whether a place is below the surface of some water.
    #[wasm_bindgen(js_name = isUnderWater)]
    pub fn is_under_water(&self, x: f64, y: f64, z: f64) -> bool {
        let (Some(world), voxel) = (self.world(), voxel_at(x, y, z)) else {
            return false;
        };
        let mut voxels = world.memory().world();
        let view = world.view(world.chunk_of(voxel.to_hex()));
        view.is_some_and(|view| view.block(voxel.to_hex().cell_index(), voxel.y) != AIR)
            && [voxel, voxel_at(x, y + f64::from(FREEBOARD), z)]
                .into_iter()
                .all(|at| voxels.is_water(at) == Ok(true))
    }
}

impl Session {
    fn view(&mut self, voxel: VoxelCoordinates) -> Result<Option<&ChunkView>> {
        let Some(world) = self.inner.world_mut() else {
            return Ok(None);
        };
        Ok(world.current_view(world.chunk_of(voxel.to_hex()))?)
    }
}

fn voxel_at(x: f64, y: f64, z: f64) -> VoxelCoordinates {
    convert::point(DVec3::new(x, y, z)).voxel()
}
