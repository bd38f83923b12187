//! Checking a definition, and drawing its map.

use std::collections::BTreeMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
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
    /// The files that have been dropped on the studio, in Base64.
    files: BTreeMap<String, String>,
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
    /// The name of each place, and its pixel.
    places: Vec<(String, [f32; 2])>,
}

impl Draft {
    fn definition(&self) -> std::result::Result<Definition, DefinitionError> {
        let read = |path: &str| {
            let file = self.files.get(path.rsplit('/').next().unwrap_or(path));
            let file = file.ok_or("drop that file on the studio")?;
            BASE64_STANDARD
                .decode(file)
                .map_err(|error| error.to_string())
        };
        let definition = Definition::from_toml_with_files(&self.text, read)?;
        definition.check_new_world().map(|()| definition)
    }

    /// Plans it, telling `report` the share that is done.
    pub fn plan(&self, mut report: impl FnMut(f32)) -> Result<Plan> {
        let bad_seed =
            |_| JsError::new(&format!("a seed is a whole number from 0 to {}", u64::MAX));
        let seed = self.seed.trim().parse().map_err(bad_seed)?;
        let size = WorldSize::new(self.width, self.height)?;
        let mut planner = Planner::new(Arc::new(Recipe::new(
            Arc::new(self.definition()?),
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

/// The JSON Schema of a definition.
#[wasm_bindgen]
pub fn schema() -> Result<JsValue> {
    Ok(Definition::schema()?.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?)
}

/// The first mistake in a definition, if it has one.
#[wasm_bindgen(js_name = findMistake)]
pub fn find_mistake(draft: JsValue) -> Result<JsValue> {
    write(
        &read::<Draft>(draft)?
            .definition()
            .err()
            .map(|error| Mistake {
                line: error.line(),
                message: error.to_string(),
            }),
    )
}

/// A map whose longer side has `side` pixels. `report` is told the share that is done.
#[wasm_bindgen(js_name = drawMap)]
pub fn draw_map(draft: JsValue, side: u32, report: &Function) -> Result<JsValue> {
    let report = |share: f32| drop(report.call1(&JsValue::UNDEFINED, &share.into()));
    let plan = read::<Draft>(draft)?.plan(|share| report(share / 4.0))?;
    let size = plan.recipe().size();
    let strips = plan
        .strips()
        .inspect(|strip| report(0.25 + 0.75 * strip.z() as f32 / size.height() as f32));
    let picture = hexfall_map::draw(&plan, strips, Layer::Terrain, Some(side));
    write(&Map {
        places: plan
            .landmarks()
            .iter()
            .map(|place| {
                (
                    place.name.clone(),
                    picture.pixel_of(size, place.at.to_hex()),
                )
            })
            .collect(),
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
