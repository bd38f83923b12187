//! The world's art and sound: its files, who wears which model, and what can be heard.

use glam::{DQuat, DVec3, dvec3};
use hexfall_hex::Point;
use hexfall_wire::Wearer;
use hexfall_world::VoxelLight;
use serde::Serialize;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, write};
use crate::session::Session;

/// Where another player's right hand is, from their feet as they face north.
const HAND: DVec3 = dvec3(0.3, 0.36, -0.14);
/// Newcomers all stand in one place, and nobody wants to see the inside of a head.
const PERSONAL_SPACE: f64 = 1.15;

/// A number for a player that no entity has.
pub fn player_id(tag: [u8; 4]) -> f64 {
    -1.0 - f64::from(u32::from_be_bytes(tag))
}

/// Wherever it is a parameter, `numbers` has the page's number for each model of the art, or -1 until that is ready.
#[wasm_bindgen]
impl Session {
    pub fn art(&self) -> Result<JsValue> {
        Ok((self.inner.state().art).serialize(&Serializer::new())?)
    }

    #[wasm_bindgen(js_name = fetchFile)]
    pub fn fetch_file(&mut self, hash: &str) {
        self.inner.fetch_file(hash);
    }

    pub fn listen(&mut self) {
        self.inner.listen();
    }

    pub fn ambience(&self, x: f64, y: f64, z: f64) -> Result<JsValue> {
        let ear = convert::point(DVec3::new(x, y, z)).voxel();
        write(
            &self
                .world()
                .map(|world| world.ambience(ear))
                .unwrap_or_default(),
        )
    }

    #[wasm_bindgen(js_name = materialOf)]
    pub fn material_of(&self, block: &str) -> Option<String> {
        Some(
            self.world()?
                .catalog()
                .block_named(block)?
                .material()
                .to_owned(),
        )
    }

    /// The models that move, within `range` of a place. Each is eight numbers: the model's, an id
    /// or else 0, its place, its yaw, its sunlight and its block light.
    pub fn modelled(&self, x: f64, y: f64, z: f64, range: f64, numbers: &[i16]) -> Vec<f64> {
        let (state, eye, mut all) = (self.inner.state(), DVec3::new(x, y, z), Vec::new());
        let mut add = |wearer: &Wearer, id: f64, feet: Point, offset: DVec3, yaw: f64| {
            let place = DVec3::from(convert::place(feet)) + DQuat::from_rotation_y(-yaw) * offset;
            if let Some(number) = self
                .number_of(wearer, numbers)
                .filter(|_| place.distance(eye) < range)
            {
                let [sun, lamp] = self.light_on(feet);
                all.extend([
                    number.into(),
                    id,
                    place.x,
                    place.y,
                    place.z,
                    yaw,
                    sun.into(),
                    lamp.into(),
                ]);
            }
        };
        for shown in state.herd.iter() {
            let (wearer, id) = (Wearer::Entity(shown.entity.kind), shown.entity.id as f64);
            add(&wearer, id, shown.feet, DVec3::ZERO, shown.yaw);
        }
        for other in &state.others.shown {
            if eye.distance(convert::place(other.feet).into()) > PERSONAL_SPACE {
                add(
                    &Wearer::Player,
                    player_id(other.id.tag()),
                    other.feet,
                    DVec3::ZERO,
                    other.yaw,
                );
                if let Some(held) = other.held.clone() {
                    add(&Wearer::Held(held), 0.0, other.feet, HAND, other.yaw);
                }
            }
        }
        all
    }
}

impl Session {
    pub fn number_of(&self, wearer: &Wearer, numbers: &[i16]) -> Option<i16> {
        let mut models = self.inner.state().art.models.iter().zip(numbers);
        Some(*models.find(|it| it.0.wearer == *wearer)?.1).filter(|&number| number >= 0)
    }

    /// The sunlight and the block light on a body, from 0 to 1. As it glides up a step, its feet are in the ground.
    pub fn light_on(&self, feet: Point) -> [f32; 2] {
        let mut lights = [0.5, 1.5, 2.5].into_iter().filter_map(|up| {
            let (world, at) = (self.world()?, feet.raised(up).voxel());
            let view = world.view(world.chunk_of(at.to_hex()))?;
            let is_open = !world
                .catalog()
                .is_solid(view.block(at.to_hex().cell_index(), at.y));
            is_open.then(|| view.light(at.to_hex().cell_index(), at.y))
        });
        let light = lights.next().unwrap_or(VoxelLight::DARK);
        [light.sunlight(), light.block_light()].map(|level| f32::from(level) / 15.0)
    }
}
