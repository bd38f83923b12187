//! Checking a definition, and drawing its map.

use std::sync::Arc;

use hexfall_hex::{Point, ROW_SPACING, WorldSize};
use hexfall_map::Layer;
use hexfall_worldgen::definition::{PRESET_NAMES, preset_source};
use hexfall_worldgen::{Definition, DefinitionError, Plan, Planner, Recipe};
use js_sys::Function;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::convert::{self, Result, read, write};

/// Progress is reported about this often.
const WORK_BETWEEN_REPORTS: u64 = 100 * Planner::WORK_PER_MILLISECOND;

/// What a world is made from.
#[derive(Deserialize)]
pub struct Draft {
    text: String,
    seed: String,
    width: u32,
    height: u32,
}

#[derive(Serialize)]
struct Mistake {
    line: Option<u32>,
    message: String,
}

#[derive(Serialize)]
struct Map {
    width: u32,
    height: u32,
    #[serde(with = "serde_bytes")]
    rgba: Vec<u8>,
    /// How far the world goes east and south.
    extent: [f64; 2],
    start: [f64; 3],
}

fn definition(text: &str) -> std::result::Result<Definition, DefinitionError> {
    let refuse = |_: &str| Err("the studio reads no pictures; use `hexfall preview`".to_owned());
    let definition = Definition::from_toml_with_images(text, refuse)?;
    definition.check_new_world().map(|()| definition)
}

impl Draft {
    /// Plans it, telling `report` the share that is done.
    pub fn plan(&self, mut report: impl FnMut(f32)) -> Result<Plan> {
        let bad_seed =
            |_| JsError::new(&format!("a seed is a whole number from 0 to {}", u64::MAX));
        let seed = self.seed.trim().parse().map_err(bad_seed)?;
        let size = WorldSize::new(self.width, self.height)?;
        let mut planner = Planner::new(Arc::new(Recipe::new(
            Arc::new(definition(&self.text)?),
            seed,
            size,
        )));
        loop {
            match planner.advance(WORK_BETWEEN_REPORTS)? {
                progress if progress.is_done => return Ok(planner.finish()?),
                progress => report(progress.fraction),
            }
        }
    }
}

/// Pairs of a preset's name and a text to start from.
#[wasm_bindgen]
pub fn presets() -> Result<JsValue> {
    let pairs = PRESET_NAMES
        .iter()
        .map(|name| Ok((name, preset_source(name)?)));
    write(&pairs.collect::<Result<Vec<_>>>()?)
}

/// The first mistake in a definition, if it has one.
#[wasm_bindgen(js_name = findMistake)]
pub fn find_mistake(text: &str) -> Result<JsValue> {
    write(&definition(text).err().map(|error| Mistake {
        line: error.line(),
        message: error.to_string(),
    }))
}

/// A map whose longer side has `side` pixels. `report` is told the share that is done.
#[wasm_bindgen(js_name = drawMap)]
pub fn draw_map(draft: JsValue, side: u32, report: &Function) -> Result<JsValue> {
    let report = |share: f32| drop(report.call1(&JsValue::UNDEFINED, &share.into()));
    let plan = read::<Draft>(draft)?.plan(|share| report(share / 4.0))?;
    let (definition, size) = (plan.recipe().definition(), plan.recipe().size());
    let strips = plan
        .strips()
        .inspect(|strip| report(0.25 + 0.75 * strip.z() as f32 / size.height() as f32));
    let picture = hexfall_map::draw(definition, size, strips, Layer::Terrain, Some(side));
    write(&Map {
        width: picture.width,
        height: picture.height,
        rgba: picture
            .rgb
            .chunks_exact(3)
            .flat_map(|rgb| [rgb[0], rgb[1], rgb[2], u8::MAX])
            .collect(),
        extent: [size.cols().into(), f64::from(size.rows()) * ROW_SPACING],
        start: convert::place(Point::on_floor_of(plan.start())),
    })
}
