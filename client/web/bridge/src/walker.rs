//! The session's player: their body, what they have, what they aim at, and what they do.

use glam::DVec2;
use hexfall_hex::{Point, VoxelCoordinates};
use hexfall_play::{Aim, Items, Link, Motion, Standing};
use hexfall_sim::{self as sim, Meter};
use hexfall_world::{EYE_HEIGHT, Resource};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, read, write};
use crate::entities::ScenePoint;
use crate::land::Hit;
use crate::session::Session;
use crate::verbs::Dialog;

/// What changes from frame to frame.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Body {
    eye: Option<ScenePoint>,
    feet: Option<VoxelCoordinates>,
    yaw: f64,
    pitch: f64,
    is_swimming: bool,
    is_flying: bool,
    corrections: u32,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Condition<'a> {
    link: Link,
    standing: &'a Standing,
    is_live: bool,
    is_free: bool,
    silence: f64,
    work: Option<f32>,
    held: Option<&'a str>,
    cooling: Option<f32>,
}

#[derive(Serialize)]
struct Own<'a> {
    name: Option<&'a str>,
    items: &'a Items,
    meters: &'a [Meter],
    panel: Option<Dialog<'a>>,
    notes: &'a [String],
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Line<'a> {
    id: u64,
    name: Option<&'a str>,
    text: &'a str,
    sent_at: Moment,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Moment {
    micros_since_unix_epoch: i64,
}

/// A [`sim::Target`], in the shape that the TypeScript SDK gives an enum.
#[derive(Serialize)]
#[serde(remote = "sim::Target", tag = "tag", content = "value")]
enum Target {
    Block(VoxelCoordinates),
    Node(u64),
    Entity(u64),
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
    #[serde(with = "Target")]
    to_use: sim::Target,
    #[serde(with = "Target")]
    to_work_on: sim::Target,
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
impl Session {
    #[wasm_bindgen(js_name = followPlayer)]
    pub fn follow_player(&mut self) {
        self.inner.follow_player();
    }

    pub fn play(&mut self, name: Option<String>) {
        self.inner.play(name);
    }

    #[wasm_bindgen(js_name = playHere)]
    pub fn play_here(&mut self) {
        self.inner.play_here();
    }

    #[wasm_bindgen(js_name = stopPlaying)]
    pub fn stop_playing(&mut self) {
        self.inner.stop_playing();
    }

    /// `motion` is the shares of speed to the right, forward and up, and the radians to the right and up.
    pub fn walk(&mut self, motion: &[f64], sprints: bool, seconds: f64) -> Result<JsValue> {
        let (&[right, forward, rise, turn, tilt], true) = (
            motion,
            motion.iter().chain([&seconds]).all(|it| it.is_finite()),
        ) else {
            return Err(JsError::new(
                "a motion and its seconds must be finite numbers",
            ));
        };
        let motion = Motion {
            walk: DVec2::new(right, forward),
            look: DVec2::new(turn, tilt).map(f64::to_degrees),
            rise,
            sprints,
        };
        self.inner.walk(motion, seconds);
        let state = self.inner.state();
        let (body, awaited) = (
            state.body.as_ref(),
            state
                .me
                .as_ref()
                .map(|me| Point::on_floor_of(me.feet).raised(EYE_HEIGHT)),
        );
        write(&Body {
            eye: body
                .map(|body| body.eye())
                .or(awaited)
                .map(ScenePoint::from),
            feet: body.map(|body| body.feet()),
            yaw: body.map_or(0.0, |body| body.yaw),
            pitch: body.map_or(0.0, |body| body.pitch),
            is_swimming: body.is_some_and(|body| body.is_swimming()),
            is_flying: body.is_some_and(|body| body.powers().flies),
            corrections: body.map_or(0, |body| body.corrections()),
        })
    }

    /// Gives the ticket of its answer.
    pub fn act(&mut self, command: JsValue) -> Result<u32> {
        Ok(self.inner.act(read(command)?).0)
    }

    pub fn work(&mut self, command: JsValue) -> Result<u32> {
        Ok(self.inner.work(read(command)?).0)
    }

    pub fn condition(&self) -> Result<JsValue> {
        let state = self.inner.state();
        write(&Condition {
            link: state.link,
            standing: &state.standing,
            is_live: state.is_live(),
            is_free: self.inner.is_free(),
            silence: self.inner.silence().as_secs_f64(),
            work: state.work,
            held: state.held.as_deref(),
            cooling: state.cooling,
        })
    }

    pub fn own(&self) -> Result<JsValue> {
        let state = self.inner.state();
        write(&Own {
            name: state.me.as_ref().map(|me| &*me.name),
            items: &state.items,
            meters: &state.meters,
            panel: state.screen.panel.as_ref().map(Into::into),
            notes: &state.screen.notes,
        })
    }

    pub fn recipes(&self) -> Result<JsValue> {
        write(&self.inner.state().recipes)
    }

    pub fn lines(&self) -> Result<JsValue> {
        write(&Vec::from_iter(self.inner.state().lines.iter().map(
            |line| Line {
                id: line.id,
                name: line.author.as_ref().map(|(_, name)| &**name),
                text: &line.text,
                sent_at: Moment {
                    micros_since_unix_epoch: line.sent_at.0,
                },
            },
        )))
    }

    /// How many times over they can pay `cost`.
    #[wasm_bindgen(js_name = timesAffordable)]
    pub fn times_affordable(&self, cost: JsValue) -> Result<f64> {
        Ok(
            hexfall_play::times_affordable(&self.inner.state().items, &read::<Vec<_>>(cost)?)
                as f64,
        )
    }

    /// What the player looks at, and whether `block` could be placed against it.
    pub fn aim(&self, block: Option<String>) -> Result<JsValue> {
        let (Some(world), state) = (self.world(), self.inner.state()) else {
            return Ok(JsValue::UNDEFINED);
        };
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
        write(&state.aim().map(|aim| {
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
                } => (state.herd.get(id), is_in_reach),
                _ => (None, aim.in_reach().is_some()),
            };
            let interaction = aim.interaction(world.catalog());
            Aimed {
                hit: Hit::new(world, target),
                is_in_reach,
                can_dig,
                can_place: aim.in_reach().is_some()
                    && block.is_some_and(|block| fits(target.before, block.id)),
                node: resource.and_then(node),
                entity: entity.map(|shown| shown.kind.name.as_str()),
                to_use: aim.to_use(),
                to_work_on: aim.to_work_on(),
                verb: aim.verb(world.catalog(), &state.herd),
                seconds: interaction
                    .time_with(|item| state.items.contains_key(item))
                    .as_secs_f64(),
                tools: interaction.tools,
            }
        }))
    }
}
