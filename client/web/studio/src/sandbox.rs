//! The sample game for one player, with its rows as a database would send them.

use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_play::Solo;
use hexfall_sample::SampleHooks;
use hexfall_sim::{Dimension, Store};
use hexfall_world::{ItemStack, WorldStore};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, nearest_cell, read, write};

use crate::draft::Draft;
use crate::rows::{Call, ChunkRows, Params};

const FIRST_HOUR: f32 = 9.0;

/// A [`Solo`] game.
#[wasm_bindgen]
pub struct Sandbox(Solo);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Player {
    name: String,
    dimension: u32,
    hex_x: i32,
    y: i32,
    hex_z: i32,
    chunk_id: u32,
    offset_x: f32,
    offset_z: f32,
    yaw: f32,
    online: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Weather {
    day_started_at: Moment,
    day_seconds: u32,
    rain_strength: f32,
    wind_x: f32,
    wind_z: f32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Moment {
    micros_since_unix_epoch: i64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Status {
    dimension: u32,
    phase: &'static str,
    start_x: i32,
    start_y: i32,
    start_z: i32,
}

#[derive(Serialize)]
struct Recipe {
    name: String,
    makes: u32,
    ingredients: Vec<ItemStack>,
}

#[wasm_bindgen]
impl Sandbox {
    #[wasm_bindgen(constructor)]
    pub fn new(draft: JsValue) -> Result<Sandbox> {
        let mut solo = Solo::new(SampleHooks, hexfall_sample::recipes(), FIRST_HOUR);
        solo.enter(read::<Draft>(draft)?.plan(drop)?)?;
        Ok(Self(solo))
    }

    /// The time on its clock, in microseconds.
    pub fn now(&self) -> f64 {
        self.0.now().0 as f64
    }

    /// Moves its clock on to `now`, and gives the chunks whose rows have changed.
    pub fn advance(&mut self, now: f64) -> Result<Vec<u32>> {
        self.0
            .advance(Duration::from_micros((now - self.now()) as u64))?;
        Ok(convert::ids(self.0.store().take_changed_chunks()))
    }

    /// A refusal is thrown.
    pub fn call(&self, call: JsValue) -> Result {
        Ok(self.0.run(read::<Call>(call)?.into())?)
    }

    pub fn teleport(&self, feet: JsValue) -> Result {
        Ok(self.0.teleport(read(feet)?)?)
    }

    /// Puts the player on the ground or the water in the cell that is nearest to a voxel's.
    pub fn land(&self, near: JsValue) -> Result {
        let world = self.0.store().load(Solo::DIMENSION)?;
        let cell = nearest_cell(world.size(), read(near)?);
        let terrain = world
            .plan()
            .terrain(ChunkCoordinates::from_offset(cell, Solo::DIMENSION))?;
        let ground = terrain.cell(cell.cell_index());
        let y = i32::from(ground.surface()) - i32::from(ground.is_wet());
        Ok(self
            .0
            .teleport(VoxelCoordinates::from_hex(cell.to_hex(), y))?)
    }

    pub fn params(&self) -> Result<JsValue> {
        let world = self.0.store().load(Solo::DIMENSION)?;
        write(&Params::new(
            Solo::DIMENSION,
            world.size(),
            world.catalog().rows().clone(),
        ))
    }

    pub fn status(&self) -> Result<JsValue> {
        let start = self.0.store().load(Solo::DIMENSION)?.plan().start();
        write(&Status {
            dimension: Solo::DIMENSION,
            phase: "ready",
            start_x: start.x,
            start_y: start.y,
            start_z: start.z,
        })
    }

    pub fn terrain(&self, id: u32) -> Result<JsValue> {
        let world = self.0.store().load(Solo::DIMENSION)?;
        write(&*world.plan().terrain(convert::chunk(id)?)?)
    }

    /// A chunk's other rows, if it is generated.
    pub fn chunk(&self, id: u32) -> Result<JsValue> {
        write(&self.0.chunk(convert::chunk(id)?).map(ChunkRows::from))
    }

    pub fn player(&self) -> Result<JsValue> {
        write(&self.0.store().player(Solo::PLAYER).map(|player| Player {
            chunk_id: convert::id(player.chunk()),
            name: player.name,
            dimension: player.dimension,
            hex_x: player.feet.x,
            y: player.feet.y,
            hex_z: player.feet.z,
            offset_x: player.pose.offset_x,
            offset_z: player.pose.offset_z,
            yaw: player.pose.yaw,
            online: player.online,
        }))
    }

    pub fn weather(&self) -> Result<JsValue> {
        write(
            &self
                .0
                .store()
                .weather(Solo::DIMENSION)
                .map(|weather| Weather {
                    day_started_at: Moment {
                        micros_since_unix_epoch: weather.day.midnight,
                    },
                    day_seconds: weather.day.day_seconds,
                    rain_strength: weather.rain,
                    wind_x: weather.wind[0],
                    wind_z: weather.wind[1],
                }),
        )
    }

    /// Pairs of an item and its amount.
    pub fn items(&self) -> Result<JsValue> {
        write(&Vec::from_iter(self.0.store().items(Solo::PLAYER)))
    }

    pub fn recipes(&self) -> Result<JsValue> {
        let row = |hexfall_sim::Recipe {
                       name,
                       makes,
                       ingredients,
                   }| Recipe {
            name,
            makes,
            ingredients,
        };
        write(&Vec::from_iter(
            self.0.store().recipes().into_iter().map(row),
        ))
    }
}
