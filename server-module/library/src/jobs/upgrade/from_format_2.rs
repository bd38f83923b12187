//! From format 2 to format 3: who holds each name, where each entity came from, undos that are
//! under way, and the rows that sessions read, whose large ones a job packs afterwards. The
//! history's rows stay as they are, and its upkeep counts them afterwards.

use std::cell::RefCell;

use anyhow::Result;
use hexfall_hex::{ChunkCoordinates, ChunkId};
use hexfall_sim::{Entity, HistoryMarks, Store, Timestamp};
use spacetimedb::{Identity, ReducerContext, Table};

use crate::game::sim;
use crate::jobs::undoing;
use crate::store::tasks::TaskKind;
use crate::store::{inventory, listings, outbox, packing, status, talk, time};
use crate::tables::{
    Account, WorldSource, WorldTask, account, chunk_light, world_entity, world_figure,
    world_source, world_task,
};

/// How many of the latest changes format 2 kept.
const HISTORY_LENGTH: u64 = 500_000;

const STEPS_PER_SLICE: usize = 1000;

/// Each may be done twice.
enum Step {
    ClaimName(Identity),
    /// Where it came from is not known, so it counts as having come with the chunk that it is in.
    SetBirthplace(Entity),
    Pack(ChunkId),
    Publish(WorldSource),
}

thread_local! {
    /// The last is next. If they are lost, the upgrade starts over.
    static STEPS: RefCell<Option<Vec<Step>>> = const { RefCell::new(None) };
}

pub fn advance(ctx: &ReducerContext) -> Result<bool> {
    let (sim, mut steps) = (sim(ctx), STEPS.take().unwrap_or_else(|| all_steps(ctx)));
    for step in std::iter::from_fn(|| steps.pop()).take(STEPS_PER_SLICE) {
        match step {
            Step::ClaimName(id) => {
                (sim.store().player(id).iter()).for_each(|player| sim.claim_name(id, &player.name));
            }
            Step::SetBirthplace(entity) => {
                sim.store().set_birthplace(entity.id, entity.chunk());
                outbox::change_entities(ctx, entity.chunk());
            }
            Step::Pack(id) => packing::add_chunk(ctx, ChunkCoordinates::from_index(id)),
            Step::Publish(source) => {
                publish(ctx, source)?;
                // Its tiles may be a slice by themselves.
                break;
            }
        }
    }
    if !steps.is_empty() {
        STEPS.set(Some(steps));
        return Ok(false);
    }
    talk::publish_chat(ctx);
    outbox::change_recipes(ctx);
    // They come back at once, and this time in the feed too.
    for figure in ctx.db.world_figure().iter() {
        ctx.db.world_figure().delete(figure);
    }
    let expired = sim.store().changes_made().saturating_sub(HISTORY_LENGTH);
    sim.store().put_history_marks(HistoryMarks {
        expired,
        tallied: expired,
        limited_since: time::now(ctx),
    });
    let tasks = Vec::from_iter(ctx.db.world_task().iter());
    for task in tasks
        .into_iter()
        .filter(|task| task.kind() == Some(TaskKind::Undo))
    {
        move_undo(ctx, task);
    }
    Ok(true)
}

/// A name goes to whoever joined first.
fn all_steps(ctx: &ReducerContext) -> Vec<Step> {
    let mut accounts: Vec<Account> = ctx.db.account().iter().collect();
    accounts.sort_unstable_by_key(|account| account.first_joined_at);
    let names = accounts
        .iter()
        .rev()
        .map(|account| Step::ClaimName(account.identity));
    let (entities, chunks, worlds) = (
        ctx.db.world_entity(),
        ctx.db.chunk_light(),
        ctx.db.world_source(),
    );
    names
        .chain(worlds.iter().map(Step::Publish))
        .chain(
            chunks
                .iter()
                .filter_map(|row| ChunkId::new(row.chunk_id).map(Step::Pack)),
        )
        .chain(entities.iter().map(|row| Step::SetBirthplace(row.into())))
        .collect()
}

fn publish(ctx: &ReducerContext, source: WorldSource) -> Result<()> {
    let (store, dimension) = (*sim(ctx).store(), source.dimension);
    let status = status::find(ctx, dimension)?;
    status::publish(ctx, status.clone());
    listings::publish(ctx, dimension)?;
    if let Some(weather) = store.weather(dimension) {
        store.set_weather(dimension, weather);
    }
    if status.phase.is_open() {
        let size = source.size()?;
        packing::add_world(ctx, dimension);
        packing::add_horizon(
            ctx,
            ChunkCoordinates::from_hex(status.start.to_hex(), dimension),
            size,
        );
    }
    Ok(())
}

/// Format 2 kept whom it undid, since when and what they owed in the task.
fn move_undo(ctx: &ReducerContext, old: WorldTask) {
    for stack in &old.owed {
        inventory::set_debt(ctx, old.author, &stack.item, stack.amount.into());
    }
    let undo = sim(ctx).begin_undo(old.author, Timestamp(old.since));
    let task = WorldTask {
        author: Identity::ZERO,
        since: 0,
        owed: Vec::new(),
        ..old
    };
    undoing::report(ctx, &task, undo, false);
    ctx.db.world_task().id().update(task);
}
