//! Deer graze in the open, and flee from anybody who brings no berries.

use hexfall_server::Result;
use hexfall_server::api::{self, Entity, Player, Tick, WaterBodyType};
use hexfall_server::hex::{CellIndex, ChunkCoordinates, HexDirection};
use hexfall_server::spacetimedb::{Identity, ReducerContext};

const KIND: u16 = 0;
const PASTURES: [&str; 4] = ["meadow", "forest", "hills", "taiga"];
const FRIGHT_DISTANCE: u32 = 7;
/// The share of ticks in which a grazing deer takes a step.
const RESTLESSNESS: f32 = 0.12;
/// Sixths of a turn before that step: mostly none or one.
const TURNS: [u8; 8] = [0, 0, 0, 1, 1, 5, 5, 3];

pub fn scatter(ctx: &ReducerContext, chunk: ChunkCoordinates) -> Result<()> {
    for (row, col) in [(8, 10), (22, 20)] {
        let cell = chunk.hex_at(CellIndex::from_row_col(row, col));
        let column = api::column(ctx, chunk.dimension, cell)?;
        let is_open = column.water == WaterBodyType::None && column.top.y == column.elevation;
        if is_open && PASTURES.contains(&column.biome.name.as_str()) {
            api::spawn_entity(ctx, chunk.dimension, "deer", column.top)?;
        }
    }
    Ok(())
}

pub fn roam(ctx: &ReducerContext, tick: &Tick) -> Result<()> {
    let has_no_berries = |player: &&Player| api::count_items(ctx, player.id, "berries") == 0;
    let threats = Vec::from_iter(tick.players.iter().filter(has_no_berries));
    let mut steps = Vec::new();
    for deer in tick.entities.iter().filter(|entity| entity.kind == KIND) {
        let is_near = |threat: &&&Player| threat.feet.distance_to(deer.feet) <= FRIGHT_DISTANCE;
        let turn = || TURNS[ctx.random::<usize>() % TURNS.len()];
        let way = match threats.iter().find(is_near) {
            Some(threat) => flight(ctx, deer, threat),
            None => (ctx.random::<f32>() < RESTLESSNESS).then(|| deer.facing.rotate(turn())),
        };
        steps.extend(way.map(|way| (deer.id, way)));
    }
    api::step_entities(ctx, tick.dimension, &steps).map(drop)
}

/// The first step of a way round whatever lies between the deer and a place far from the threat.
fn flight(ctx: &ReducerContext, deer: &Entity, threat: &Player) -> Option<HexDirection> {
    let places = HexDirection::all().map(|way| (0..8).fold(deer.feet, |at, _| at.neighbor(way)));
    let refuge = places
        .into_iter()
        .max_by_key(|at| at.distance_to(threat.feet))?;
    let path = api::find_path(ctx, deer.id, refuge, 40).ok()?;
    path.steps.first().map(|&(way, _)| way)
}

pub fn feed(ctx: &ReducerContext, player: Identity) -> Result<()> {
    api::take_items(ctx, player, "berries", 3)?;
    api::give_items(ctx, player, "antler", 1)?;
    api::tell(ctx, player, "The deer eats 3 berries, and sheds an antler.")
}
