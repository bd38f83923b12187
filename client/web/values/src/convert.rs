//! Between JavaScript's values and ours.

use glam::DVec3;
use hexfall_hex::{ChunkCoordinates, ChunkId, Point, Ray};
use hexfall_look::prism::VOXEL_RISE;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

pub type Result<T = ()> = std::result::Result<T, JsError>;

pub fn read<T: DeserializeOwned>(value: JsValue) -> Result<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

pub fn write(value: &impl Serialize) -> Result<JsValue> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}

pub fn chunk(id: u32) -> Result<ChunkCoordinates> {
    let id =
        ChunkId::new(id.into()).ok_or_else(|| JsError::new(&format!("{id} is no chunk's id")))?;
    Ok(ChunkCoordinates::from_index(id))
}

/// 0 for a chunk outside any world.
pub fn id(chunk: ChunkCoordinates) -> u32 {
    chunk.to_index().map_or(0, |id| id.get() as u32)
}

/// A place, with its height in voxels.
pub fn point(DVec3 { x, y, z }: DVec3) -> Point {
    let y = y / f64::from(VOXEL_RISE);
    Point { x, y, z }
}

/// The inverse of [`point`].
pub fn place(Point { x, y, z }: Point) -> [f64; 3] {
    [x, y * f64::from(VOXEL_RISE), z]
}

pub fn ray(origin: DVec3, DVec3 { x, y, z }: DVec3) -> Ray {
    Ray::looking(point(origin), x.atan2(-z), y.atan2(x.hypot(z)))
}

/// The voxel that holds a place.
#[wasm_bindgen(js_name = voxelAt)]
pub fn voxel_at(x: f64, y: f64, z: f64) -> Result<JsValue> {
    write(&point(DVec3::new(x, y, z)).voxel())
}

/// The middle of a voxel's floor.
#[wasm_bindgen(js_name = floorOf)]
pub fn floor_of(voxel: JsValue) -> Result<Vec<f64>> {
    Ok(place(Point::on_floor_of(read(voxel)?)).into())
}

/// Whether the refusal with this text will pass by itself.
#[wasm_bindgen(js_name = isTemporary)]
pub fn is_temporary(refusal: &str) -> bool {
    hexfall_sim::Refusal::is_temporary(refusal)
}
