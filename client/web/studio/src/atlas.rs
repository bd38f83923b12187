//! A planned world, its maps, and what is wrong with it.

use std::sync::Arc;

use hexfall_hex::{CHUNK_SIZE, ChunkCoordinates, HexCoordinates, ROW_SPACING, WorldPosition};
use hexfall_map::Picture;
use hexfall_project::{Entry, Project};
use hexfall_worldgen::definition::{ResourceType, StartAt};
use hexfall_worldgen::{Definition, Plan, PlanError, Planner, Recipe, WaterBodyType};
use js_sys::Function;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, read, write};
use crate::draft;

/// Progress is reported about this often.
const WORK_BETWEEN_REPORTS: u64 = 100 * Planner::WORK_PER_MILLISECOND;
/// Planning's share of the time to a first map.
const PLANNING: f32 = 0.25;

/// A draft's world, without the places and roads that cannot be built.
#[wasm_bindgen]
pub struct Atlas {
    definition: Option<Arc<Definition>>,
    plan: Option<Plan>,
    mistakes: Vec<Mistake>,
}

#[derive(Serialize)]
struct Mistake {
    line: Option<u32>,
    message: String,
    entry: Option<Entry>,
}

/// All that lies over the map. Each place is a spot.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Features<'a> {
    /// How far the world goes east and south.
    extent: [f64; 2],
    start: [f64; 2],
    has_start_near: bool,
    places: Vec<(&'a str, [f64; 2])>,
    settlements: Vec<(&'a str, [f64; 2])>,
    roads: Vec<[&'a str; 2]>,
    structures: Vec<&'a str>,
}

#[derive(Serialize)]
struct Sheet {
    width: u32,
    height: u32,
    #[serde(with = "serde_bytes")]
    rgba: Vec<u8>,
    edges: [f64; 4],
}

#[wasm_bindgen]
impl Atlas {
    /// `report` is told the share that is done of the way to a first map.
    #[wasm_bindgen(constructor)]
    pub fn new(draft: JsValue, report: &Function) -> Result<Atlas> {
        let (project, mut mistakes) = (draft::project(draft)?, Vec::new());
        let definition = project.definition().map(Arc::new);
        let definition = definition.map_err(|error| {
            let (line, message, entry) = (error.line(), error.to_string(), None);
            mistakes.push(Mistake {
                line,
                message,
                entry,
            });
        });
        let plan = match &definition {
            Ok(definition) => plan_all_that_can_be(&project, definition, &mut mistakes, report)?,
            Err(()) => None,
        };
        let definition = definition.ok();
        Ok(Self {
            definition,
            plan,
            mistakes,
        })
    }

    pub fn mistakes(&self) -> Result<JsValue> {
        write(&self.mistakes)
    }

    /// Nothing, if there is no world to draw.
    pub fn features(&self) -> Result<JsValue> {
        let (Some(definition), Some(plan)) = (&self.definition, &self.plan) else {
            return Ok(JsValue::UNDEFINED);
        };
        let extent = extent(plan);
        let spot_of = |cell: HexCoordinates| {
            let WorldPosition { x, z } = cell.to_unit_position();
            [x / extent[0], z / extent[1]]
        };
        let settlements = plan.landmarks().iter().filter(|it| it.settlement.is_some());
        let structures = (definition.resources().iter())
            .filter(|it| it.kind == ResourceType::Structure && !definition.is_bridge(it.id));
        write(&Features {
            extent,
            start: match definition.zones().start_at {
                Some(StartAt::Spot(at)) => at,
                _ => spot_of(plan.start().to_hex()),
            },
            has_start_near: definition.zones().start_near.is_some(),
            places: (definition.places().iter().map(|it| (&*it.name, it.at))).collect(),
            settlements: (settlements.map(|it| (&*it.name, spot_of(it.at.to_hex())))).collect(),
            roads: (definition.roads().iter().map(|it| [&*it.from, &*it.to])).collect(),
            structures: structures.map(|it| &*it.name).collect(),
        })
    }

    /// The whole world, with `side` pixels on its longer side.
    pub fn draw(&self, layer: JsValue, side: u32, report: &Function) -> Result<JsValue> {
        let plan = self.plan()?;
        let rows = plan.recipe().size().height() as f32;
        let share = |z: i32| PLANNING + (1.0 - PLANNING) * z as f32 / rows;
        let strips = plan
            .strips()
            .inspect(|strip| tell(report, share(strip.z())));
        sheet(&hexfall_map::draw(plan, strips, read(layer)?, Some(side)))
    }

    /// The chunks from the first `x` and `z` up to the second.
    #[wasm_bindgen(js_name = drawPart)]
    pub fn draw_part(&self, layer: JsValue, side: u32, part: JsValue) -> Result<JsValue> {
        let [west, north, east, south] = read(part)?;
        let part = [west..east, north..south];
        sheet(&hexfall_map::draw_part(
            self.plan()?,
            part,
            read(layer)?,
            side,
        )?)
    }

    /// The height and the biome at a spot, in words.
    pub fn describe(&self, x: f64, z: f64) -> Result<String> {
        let plan = self.plan()?;
        let ([east, south], recipe) = (extent(plan), plan.recipe());
        let cell = HexCoordinates::from_unit_position(WorldPosition::new(x * east, z * south));
        let cell = recipe.size().nearest_cell(cell.to_offset());
        let terrain = plan.terrain(ChunkCoordinates::from_offset(cell, 0))?;
        let ground = terrain.cell(cell.cell_index());
        let biome = recipe.definition().biome(ground.biome_id);
        let water = match ground.water_body_type {
            WaterBodyType::Sea => "sea",
            WaterBodyType::Lake => "lake",
            WaterBodyType::River => "river",
            _ => "swamp",
        };
        let mut words = format!(
            "height {} · {}",
            ground.elevation,
            biome.map_or("", |it| &it.name)
        );
        if ground.is_wet() {
            words += &format!(" · {water}, {} deep", ground.surface() - ground.elevation);
        }
        Ok(words)
    }

    fn plan(&self) -> Result<&Plan> {
        (self.plan.as_ref()).ok_or_else(|| JsError::new("there is no world to draw"))
    }
}

/// Leaves out each thing that fails, so that the author sees where it is.
fn plan_all_that_can_be(
    project: &Project,
    definition: &Arc<Definition>,
    mistakes: &mut Vec<Mistake>,
    report: &Function,
) -> Result<Option<Plan>> {
    let mut definition = Arc::clone(definition);
    loop {
        let recipe = Recipe::new(Arc::clone(&definition), project.seed, project.size);
        let error = match plan(recipe, report) {
            Ok(plan) => return Ok(Some(plan)),
            Err(error) => error,
        };
        let entry = match &error {
            PlanError::Place { name, .. } => Some(Entry::Place(name.clone())),
            PlanError::Road { from, to, .. } => Some(Entry::Road(from.clone(), to.clone())),
            PlanError::Start(_) => Some(Entry::Start),
            _ => None,
        };
        let text = definition.to_toml();
        let rest = entry.as_ref().map(|entry| entry.removed_from(&text));
        let line = entry.as_ref().and_then(|it| it.line_in(&project.text));
        let start = line.map_or(String::new(), |line| format!("line {line}: "));
        let message = format!("{start}{error}");
        mistakes.push(Mistake {
            line,
            message,
            entry,
        });
        match rest.transpose()?.filter(|rest| rest.len() < text.len()) {
            Some(rest) => definition = Arc::new(Definition::from_resolved(rest)?),
            None => return Ok(None),
        }
    }
}

fn plan(recipe: Recipe, report: &Function) -> std::result::Result<Plan, PlanError> {
    let mut planner = Planner::new(Arc::new(recipe));
    loop {
        match planner.advance(WORK_BETWEEN_REPORTS)? {
            progress if progress.is_done => return planner.finish(),
            progress => tell(report, progress.fraction * PLANNING),
        }
    }
}

fn tell(report: &Function, share: f32) {
    drop(report.call1(&JsValue::UNDEFINED, &share.into()));
}

fn extent(plan: &Plan) -> [f64; 2] {
    let size = plan.recipe().size();
    let cells = |chunks: u32| f64::from(chunks) * f64::from(CHUNK_SIZE);
    [cells(size.width()), cells(size.height()) * ROW_SPACING]
}

fn sheet(picture: &Picture) -> Result<JsValue> {
    let rgba = (picture.rgb.chunks_exact(3)).flat_map(|rgb| [rgb[0], rgb[1], rgb[2], u8::MAX]);
    write(&Sheet {
        width: picture.width,
        height: picture.height,
        rgba: rgba.collect(),
        edges: picture.edges,
    })
}
