//! The player's predicted body, what they aim at, and the other players.

use std::f64::consts::TAU;

use glam::DVec2;
use hexfall_hex::{Point, Ray, VoxelCoordinates};
use hexfall_play::{Aim, Authority, Motion, Prediction, RemotePlayer, RemotePlayers, pick};
use hexfall_world::{EYE_HEIGHT, Resource};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, read, write};
use crate::land::{Hit, Land};
use crate::rows::{Call, Target};

/// A longer frame, as after a hidden tab, counts as this many seconds.
const LONGEST_FRAME: f64 = 0.5;

/// A [`Prediction`].
#[wasm_bindgen]
pub struct Body {
    prediction: Prediction,
}

/// What the server has said, and what the player wants, in one frame.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Frame {
    seconds: f64,
    feet: VoxelCoordinates,
    is_live: bool,
    steps_under_way: usize,
    was_refused: bool,
    right: f64,
    forward: f64,
    rise: i32,
    /// Radians to the right and up.
    turn: f64,
    tilt: f64,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Moved {
    calls: Vec<Call>,
    eye: [f64; 3],
    feet: VoxelCoordinates,
    yaw: f64,
    pitch: f64,
    is_swimming: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Aimed<'a> {
    hit: Hit<'a>,
    is_in_reach: bool,
    can_dig: bool,
    can_place: bool,
    node: Option<Node<'a>>,
    entity: Option<&'a str>,
    to_use: Target,
    to_work_on: Target,
    verb: Option<&'a str>,
    tools: Vec<&'a str>,
    seconds: f64,
}

#[derive(Serialize)]
struct Node<'a> {
    id: u64,
    name: &'a str,
    /// A structure has none.
    item: Option<&'a str>,
    left: u32,
}

#[wasm_bindgen]
impl Body {
    /// A player at `feet`. Without a `yaw`, they face the way in which they see furthest.
    #[wasm_bindgen(constructor)]
    pub fn new(land: &Land, feet: JsValue, yaw: Option<f64>) -> Result<Body> {
        let feet = read(feet)?;
        let eye = Point::on_floor_of(feet).raised(EYE_HEIGHT);
        let sight = |&yaw: &f64| {
            let along = |turn| pick(land.world(), Ray::looking(eye, yaw + turn, 0.0), 30.0);
            [-0.4, -0.2, 0.0, 0.2, 0.4]
                .map(|turn| along(turn).map_or(30, |target| target.distance as u32))
                .iter()
                .sum::<u32>()
        };
        let openest = || {
            (0..24)
                .map(|step| f64::from(step) * TAU / 24.0)
                .max_by_key(sight)
        };
        Ok(Self {
            prediction: Prediction::new(feet, yaw.or_else(openest).unwrap_or(0.0)),
        })
    }

    pub fn advance(&mut self, land: &Land, frame: JsValue) -> Result<JsValue> {
        let (frame, prediction) = (read::<Frame>(frame)?, &mut self.prediction);
        let numbers = [
            frame.seconds,
            frame.right,
            frame.forward,
            frame.turn,
            frame.tilt,
        ];
        if !numbers.into_iter().all(f64::is_finite) {
            return Err(JsError::new(
                "a motion and its seconds must be finite numbers",
            ));
        }
        let server = Authority {
            world: Some(land.world()),
            feet: Some(frame.feet),
            is_live: frame.is_live,
            steps_under_way: frame.steps_under_way,
            was_refused: frame.was_refused,
        };
        let motion = Motion {
            walk: DVec2::new(frame.right, frame.forward).clamp_length_max(1.0),
            look: DVec2::new(frame.turn, frame.tilt).map(f64::to_degrees),
        };
        let mut commands =
            prediction.advance(motion, frame.seconds.clamp(0.0, LONGEST_FRAME), server);
        if frame.rise != 0 {
            commands.extend(prediction.swim(frame.rise.signum(), server));
        }
        write(&Moved {
            calls: commands.into_iter().filter_map(Call::moving).collect(),
            eye: convert::place(prediction.eye()),
            feet: prediction.feet(),
            yaw: prediction.yaw,
            pitch: prediction.pitch,
            is_swimming: prediction.is_swimming(),
        })
    }

    /// What the player looks at, and whether `block` could be placed against it.
    pub fn aim(&self, land: &Land, block: Option<String>) -> Result<JsValue> {
        let (body, world) = (&self.prediction, land.world());
        let ray = Ray::looking(body.eye(), body.yaw, body.pitch);
        let node = |resource: Resource| {
            let kind = world.catalog().resource(resource.resource_def_id)?;
            Some(Node {
                id: resource.id,
                name: &kind.name,
                item: (!kind.is_structure()).then_some(&kind.item),
                left: world.amount(resource),
            })
        };
        let block = block.and_then(|name| world.catalog().block_named(&name));
        let fits = |at, block| {
            let mut voxels = world.memory().world();
            voxels.check_outside_start(at).is_ok() && voxels.check_place(at, block).is_ok()
        };
        write(
            &Aim::along(world, land.herd(), ray, body.feet()).map(|aim| {
                let (target, resource, can_dig) = match aim {
                    Aim::Resource {
                        target, resource, ..
                    } => (target, Some(resource), false),
                    Aim::Block {
                        target,
                        structure,
                        can_dig,
                    } => (target, structure, can_dig),
                    Aim::Entity { target, .. } => (target, None, false),
                };
                let (entity, is_in_reach) = match aim {
                    Aim::Entity {
                        id, is_in_reach, ..
                    } => (land.herd().get(id), is_in_reach),
                    _ => (None, aim.in_reach().is_some()),
                };
                let handling = aim.handling(world.catalog());
                Aimed {
                    hit: land.hit(target),
                    is_in_reach,
                    can_dig,
                    can_place: aim.in_reach().is_some()
                        && block.is_some_and(|block| fits(target.before, block.id)),
                    node: resource.and_then(node),
                    entity: entity.map(|shown| shown.kind.name.as_str()),
                    to_use: aim.to_use().into(),
                    to_work_on: aim.to_work_on().into(),
                    verb: aim.verb(world.catalog(), land.herd()),
                    seconds: handling.time.as_secs_f64(),
                    tools: handling.tools,
                }
            }),
        )
    }
}

/// The other players, as they are shown.
#[wasm_bindgen]
#[derive(Default)]
pub struct Crowd {
    reported: Vec<RemotePlayer>,
    players: RemotePlayers,
}

/// A row of `world_figure`, with a number that stands for its identity.
#[derive(Deserialize)]
struct Figure {
    id: u64,
    x: f64,
    y: f64,
    z: f64,
    yaw: f64,
}

#[wasm_bindgen]
impl Crowd {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Crowd {
        Self::default()
    }

    /// Takes where the server has them.
    pub fn report(&mut self, players: JsValue) -> Result {
        let remote = |Figure { id, x, y, z, yaw }| RemotePlayer {
            id,
            name: String::new(),
            feet: Point { x, y, z },
            yaw,
        };
        self.reported = read::<Vec<Figure>>(players)?
            .into_iter()
            .map(remote)
            .collect();
        Ok(())
    }

    /// Lets them glide, and gives the place and the yaw of each, in the order reported.
    pub fn follow(&mut self, seconds: f64) -> Vec<f64> {
        self.players.follow(&self.reported, seconds);
        let numbers =
            |shown: &RemotePlayer| convert::place(shown.feet).into_iter().chain([shown.yaw]);
        self.players.shown.iter().flat_map(numbers).collect()
    }
}

/// How many times over `items`, a map from names to amounts, can pay `cost`.
#[wasm_bindgen(js_name = timesAffordable)]
pub fn times_affordable(items: JsValue, cost: JsValue) -> Result<f64> {
    Ok(hexfall_play::times_affordable(&read(items)?, &read::<Vec<_>>(cost)?) as f64)
}
