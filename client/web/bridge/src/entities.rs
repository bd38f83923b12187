//! The entities and the other players that the page shows.

use glam::{DVec3, Mat4, Quat, Vec3, Vec3A, vec3};
use hexfall_hex::Point;
use hexfall_look::math::to_linear;
use hexfall_play::ShownEntity;
use hexfall_wire::Wearer;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, write};
use crate::session::Session;

const LAMPLIGHT: Vec3A = Vec3A::new(1.6, 0.8, 0.25);
/// The light that shows a thing in the dark.
const GLIMMER: f32 = 0.02;

/// An entity or another player, as it is shown.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Shown<'a, Id> {
    id: Id,
    name: &'a str,
    held: Option<&'a str>,
    own_name: Option<&'a str>,
    meter: Option<&'a hexfall_sim::Meter>,
    /// The top of its body, above its feet.
    height: f32,
    feet: ScenePoint,
    yaw: f64,
}

#[derive(Serialize)]
pub struct ScenePoint {
    x: f64,
    y: f64,
    z: f64,
}

impl From<Point> for ScenePoint {
    fn from(point: Point) -> Self {
        let [x, y, z] = convert::place(point);
        Self { x, y, z }
    }
}

#[wasm_bindgen]
impl Session {
    pub fn entities(&self) -> Result<JsValue> {
        write(&Vec::from_iter(self.inner.state().herd.iter().map(
            |shown| Shown {
                id: shown.entity.id,
                name: &shown.kind.name,
                held: None,
                own_name: shown.label.name.as_deref(),
                meter: shown.label.meter.as_ref(),
                height:
                    (shown.kind.shape.iter().map(|part| part.up + part.height)).fold(0.0, f32::max),
                feet: shown.feet.into(),
                yaw: shown.yaw,
            },
        )))
    }

    pub fn others(&self) -> Result<JsValue> {
        write(&Vec::from_iter(self.inner.state().others.shown.iter().map(
            |other| Shown {
                id: other.id.to_string(),
                name: &other.name,
                held: other.held.as_deref(),
                own_name: None,
                meter: None,
                height: 2.0 * hexfall_look::prism::VOXEL_RISE,
                feet: other.feet.into(),
                yaw: other.yaw,
            },
        )))
    }

    /// The boxes of those within `range` of a place that have no model. Each is 22 numbers: a matrix for a unit cube
    /// round the origin, its colour under the sun's lights, and its own light.
    #[wasm_bindgen(js_name = entityBoxes)]
    pub fn entity_boxes(&self, x: f64, y: f64, z: f64, range: f64, models: &[i16]) -> Vec<f32> {
        let mut numbers = Vec::new();
        for shown in self.inner.state().herd.iter() {
            let feet = DVec3::from(convert::place(shown.feet));
            if feet.distance(DVec3::new(x, y, z)) < range
                && self
                    .number_of(&Wearer::Entity(shown.entity.kind), models)
                    .is_none()
            {
                add_boxes(
                    &mut numbers,
                    shown,
                    feet.as_vec3(),
                    self.light_on(shown.feet),
                );
            }
        }
        numbers
    }
}

fn add_boxes(numbers: &mut Vec<f32>, shown: &ShownEntity, feet: Vec3, [sun, lamp]: [f32; 2]) {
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
