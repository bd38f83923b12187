//! The entities that the page shows.

use std::sync::Arc;

use glam::{DVec3, Mat4, Quat, Vec3, Vec3A, vec3};
use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_look::math::to_linear;
use hexfall_play::{EntityKind, Herd, LoadedWorld, ShownEntity};
use hexfall_sim::Entity;
use hexfall_world::{VoxelLight, WorldStore};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, read, write};
use crate::land::Land;

const LAMPLIGHT: Vec3A = Vec3A::new(1.6, 0.8, 0.25);
/// The light that shows a thing in the dark.
const GLIMMER: f32 = 0.02;

/// The rows that the server last gave, and how they are shown.
#[derive(Default)]
pub struct Entities {
    kinds: Vec<Arc<EntityKind>>,
    reported: Vec<Entity>,
    pub herd: Herd,
}

/// A row of `world_entity`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    id: u64,
    kind: u16,
    hex_x: i32,
    y: i32,
    hex_z: i32,
    facing: u8,
}

#[derive(Serialize)]
struct Shown<'a> {
    id: u64,
    name: &'a str,
    feet: Place,
    yaw: f64,
}

#[derive(Serialize)]
struct Place {
    x: f64,
    y: f64,
    z: f64,
}

#[wasm_bindgen]
impl Land {
    #[wasm_bindgen(js_name = putEntityKinds)]
    pub fn put_entity_kinds(&mut self, rows: JsValue) -> Result {
        self.entities_mut().kinds = read::<Vec<_>>(rows)?.into_iter().map(Arc::new).collect();
        Ok(())
    }

    #[wasm_bindgen(js_name = putEntities)]
    pub fn put_entities(&mut self, rows: JsValue) -> Result {
        let dimension = self.world().memory().dimension();
        let entity = |row: Row| Entity {
            id: row.id,
            kind: row.kind,
            dimension,
            feet: VoxelCoordinates::new(row.hex_x, row.y, row.hex_z),
            facing: HexDirection::from_index(row.facing).unwrap_or_default(),
        };
        self.entities_mut().reported = read::<Vec<Row>>(rows)?.into_iter().map(entity).collect();
        Ok(())
    }

    /// Lets them glide for `seconds`.
    #[wasm_bindgen(js_name = moveEntities)]
    pub fn move_entities(&mut self, seconds: f64) {
        let Entities {
            kinds,
            reported,
            herd,
        } = self.entities_mut();
        herd.follow(kinds, reported, seconds);
    }

    /// Each of them, as it is shown.
    #[wasm_bindgen(js_name = shownEntities)]
    pub fn shown_entities(&self) -> Result<JsValue> {
        let rows = self.herd().iter().map(|shown| {
            let [x, y, z] = convert::place(shown.feet);
            Shown {
                id: shown.entity.id,
                name: &shown.kind.name,
                feet: Place { x, y, z },
                yaw: shown.yaw,
            }
        });
        write(&Vec::from_iter(rows))
    }

    /// The boxes of those within `range` of a place. Each is 22 numbers: a matrix for a unit cube
    /// round the origin, its colour under the sun's lights, and its own light.
    #[wasm_bindgen(js_name = entityBoxes)]
    pub fn entity_boxes(&self, x: f64, y: f64, z: f64, range: f64) -> Vec<f32> {
        let mut numbers = Vec::new();
        for shown in self.herd().iter() {
            let feet = DVec3::from(convert::place(shown.feet));
            if feet.distance(DVec3::new(x, y, z)) < range
                && let Some(light) = light_on(self.world(), shown)
            {
                add_boxes(&mut numbers, shown, feet.as_vec3(), light);
            }
        }
        numbers
    }
}

fn light_on(world: &LoadedWorld, shown: &ShownEntity) -> Option<VoxelLight> {
    let feet = shown.entity.feet;
    let view = world.view(world.chunk_of(feet.to_hex()))?;
    Some(view.light(feet.to_hex().cell_index(), feet.y))
}

fn add_boxes(numbers: &mut Vec<f32>, shown: &ShownEntity, feet: Vec3, light: VoxelLight) {
    let [sun, lamp] = [light.sunlight(), light.block_light()].map(|level| f32::from(level) / 15.0);
    let glow = LAMPLIGHT * lamp.powi(4) * (1.0 - 0.6 * sun) + GLIMMER;
    let turn = Quat::from_rotation_y(-shown.yaw as f32);
    for part in shown.parts() {
        let middle = feet + turn * vec3(part.right, part.up + part.height / 2.0, -part.ahead);
        let size = vec3(part.width, part.height, part.length);
        let [_, red, green, blue] = part.color.to_be_bytes();
        let color = to_linear([red, green, blue]);
        numbers.extend(Mat4::from_scale_rotation_translation(size, turn, middle).to_cols_array());
        numbers.extend(
            [color * sun * sun, color * glow]
                .iter()
                .flat_map(Vec3A::to_array),
        );
    }
}
