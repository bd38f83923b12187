//! A reducer with which tests and benchmarks call the API, in dimension 0.

use std::time::Duration;

use hexfall_server::anyhow::{Context, bail};
use hexfall_server::api::{self, Holder, Meter, Tick};
use hexfall_server::hex::{HexDirection, Point, VoxelCoordinates};
use hexfall_server::spacetimedb::{self, ReducerContext, Table, reducer, table};
use hexfall_server::world::BlockRow;
use hexfall_server::{Recipe, Result};

/// Its plan takes seconds.
#[reducer]
fn ensure_largest_world(ctx: &ReducerContext, toml: String) -> Result<()> {
    api::ensure_world(ctx, 0, &toml, 1, 256, 256)
}

/// What the latest call, move or use had to say.
#[table(name = last_answer)]
struct LastAnswer {
    #[primary_key]
    id: u32,
    text: String,
}

pub fn answer(ctx: &ReducerContext, text: String) {
    ctx.db.last_answer().id().delete(0);
    ctx.db.last_answer().insert(LastAnswer { id: 0, text });
}

/// Makes the calls in `script`, which semicolons part. Each is a verb, a word and numbers.
#[reducer]
fn probe(ctx: &ReducerContext, script: String) -> Result<()> {
    let mut answers = Vec::new();
    for call in script.split(';').filter(|call| !call.is_empty()) {
        let (numbers, words): (Vec<_>, Vec<_>) = call
            .split_whitespace()
            .partition(|word| word.parse::<i64>().is_ok());
        let numbers = Vec::from_iter(numbers.iter().flat_map(|number| number.parse()));
        let (verb, word) = (
            words.first().context("no verb")?,
            words.get(1).unwrap_or(&""),
        );
        answers.extend(read(ctx, verb, word, &numbers)?);
    }
    if !answers.is_empty() {
        answer(ctx, answers.join("; "));
    }
    Ok(())
}

fn voxel(numbers: &[i64]) -> VoxelCoordinates {
    let [x, y, z] = [0, 1, 2].map(|place| numbers.get(place).map_or(0, |&number| number as i32));
    VoxelCoordinates::new(x, y, z)
}

fn read(ctx: &ReducerContext, verb: &str, word: &str, numbers: &[i64]) -> Result<Option<String>> {
    let (me, at, last) = (
        ctx.sender,
        voxel(numbers),
        numbers.last().map_or(0, |&last| last as u64),
    );
    Ok(Some(match verb {
        "player" => {
            api::player(ctx, me).map(|player| format!("{} at {}", player.name, player.feet))?
        }
        "players" => {
            let players = api::players_near(ctx, 0, at, last as u32)?;
            Vec::from_iter(players.into_iter().map(|player| player.name)).join(" ")
        }
        "entities" => format!(
            "{:?}",
            Vec::from_iter(
                api::entities_near(ctx, 0, at, last as u32)?
                    .iter()
                    .map(|entity| entity.id)
            )
        ),
        "nodes" => api::nodes_near(ctx, 0, at, last as u32)?.len().to_string(),
        "column" => {
            let column = api::column(ctx, 0, at.to_hex())?;
            format!(
                "{} {} {:?} {}",
                column.elevation, column.biome.name, column.water, column.top.y
            )
        }
        "rules" => {
            let definition = api::definition(ctx, 0)?;
            format!(
                "{} {:?}",
                definition.rules().reach,
                definition.rules().properties.get(word)
            )
        }
        "sky" => format!("{:.0} {}", api::hour(ctx, 0)?, api::weather(ctx, 0)?.rain),
        "sight" => api::has_line_of_sight(ctx, 0, at, voxel(&numbers[3..]))?.to_string(),
        "path" => {
            let path = api::find_path(ctx, numbers[3] as u64, at, last as u32)?;
            format!("{} {}", path.steps.len(), path.is_complete)
        }
        "breach" => {
            let price = |block: &BlockRow| (block.name == word).then_some(1);
            let path = api::find_path_through(ctx, last, at, 500, &price)?;
            format!("{} {}", path.steps.len(), path.obstacles.len())
        }
        "owned" => format!(
            "{:?} {:?}",
            api::inventory(ctx, me),
            api::held_item(ctx, me)
        ),
        "inside" => format!("{:?}", api::container_items(ctx, Holder::Block(0, at))?),
        "places" => Vec::from_iter(api::places(ctx, 0).into_iter().map(|it| it.name)).join(" "),
        "create" => {
            let land = if word == "drowned" {
                "'default'\nland.land_threshold = 1"
            } else {
                &format!("'{word}'")
            };
            let (seed, side) = (numbers[0] as u64, last as u32);
            api::create_world(ctx, &format!("extends = {land}"), seed, side, side)?.to_string()
        }
        "spawn_node" => api::spawn_node(ctx, 0, word, at, HexDirection::East)?.to_string(),
        "spawn" => api::spawn_entity(ctx, 0, word, at)?.id.to_string(),
        "step" => format!(
            "{:?}",
            api::step_entities(ctx, 0, &[(last, HexDirection::East)])?
        ),
        _ => return act(ctx, verb, word, at, last).map(|()| None),
    }))
}

fn act(
    ctx: &ReducerContext,
    verb: &str,
    word: &str,
    at: VoxelCoordinates,
    last: u64,
) -> Result<()> {
    let me = ctx.sender;
    match verb {
        "charge" => api::charge_action(ctx),
        "reach" => api::require_reach(ctx, me, at),
        "teleport" => api::teleport(ctx, me, 0, at),
        "send" => api::teleport_to_start(ctx, me, last as u32),
        "delete" => api::delete_world(ctx, last as u32),
        "push" => {
            let [x, y, z] = [at.x, at.y, at.z].map(f64::from);
            api::push_player(ctx, me, Point { x, y, z })
        }
        "speed" => api::set_speed(ctx, me, last as f32),
        "fly" => api::set_flying(ctx, me, last == 1),
        "weather" => api::set_weather(
            ctx,
            0,
            last as f32 / 100.0,
            [0.0; 2],
            Duration::from_secs(3600),
        ),
        "hour" => api::set_hour(ctx, 0, last as f32),
        "natural" => api::set_natural_blocks(ctx, 0, &[(at, word)]),
        "restore" => api::restore_blocks(ctx, 0, &[at]),
        "stamp" => api::stamp(ctx, 0, word, at, HexDirection::East),
        "remove_node" => api::remove_node(ctx, last),
        "remove" => api::remove_entity(ctx, last),
        "move" => api::teleport_entity(ctx, last, at, HexDirection::West),
        "recipe" => api::add_recipe(ctx, Recipe::new(word, last as u32, &[("dirt", 1)])),
        "forget" => api::remove_recipe(ctx, word),
        "stock" => api::put_in_container(ctx, Holder::Block(0, at), word, last, None),
        "unstock" => api::take_from_container(ctx, Holder::Block(0, at), word, last),
        "name" => api::set_entity_name(ctx, last, Some(word)),
        "bar" => api::set_entity_meter(ctx, last, Some(Meter::full(word, 10, 0xff_00_00))),
        "clip" => api::play_clip(ctx, last, word),
        "pose" => api::play_player_clip(ctx, me, word),
        "sound" => api::play_sound(ctx, 0, at, word),
        "tell" => api::tell(ctx, me, word),
        "meter" => api::set_meter(
            ctx,
            me,
            Meter {
                value: last as u32,
                ..Meter::full(word, 10, 0xff_00_00)
            },
        ),
        "tick" => Ok(api::sim(ctx).tick()?),
        _ => bail!("no such verb"),
    }
}

/// Has every entity that is awake walk round in a ring.
pub fn walk(ctx: &ReducerContext, tick: &Tick) -> Result<()> {
    let turn = |entity: &api::Entity| entity.facing.rotate(1 + u8::from(ctx.random::<u8>() < 64));
    let steps = Vec::from_iter(tick.entities.iter().map(|entity| (entity.id, turn(entity))));
    let moved = api::step_entities(ctx, tick.dimension, &steps)?;
    answer(
        ctx,
        format!(
            "{} of {}",
            moved.iter().filter(|&&moved| moved).count(),
            moved.len()
        ),
    );
    Ok(())
}
