//! A game whose hooks record their calls, and fail when a test says so.

mod probe;

use std::time::Duration;

use hexfall_server::anyhow::bail;
use hexfall_server::api::{
    self, Action, Aimed, BlockChange, Command, Edit, Harvest, HistoryLimit, Move, MoveCause, Panel,
    Press, Tick, Use,
};
use hexfall_server::hex::ChunkCoordinates;
use hexfall_server::spacetimedb::{self, Identity, ReducerContext, Table, table};
use hexfall_server::{Game, Recipe, Result};

struct TestGame;

hexfall_server::module!(TestGame);

/// How often each hook has run and been committed.
#[table(name = hook_count)]
struct HookCount {
    #[primary_key]
    hook: String,
    calls: u32,
}

/// The hooks that are to fail, which the owner writes with SQL.
#[table(name = hook_fault)]
struct HookFault {
    #[primary_key]
    hook: String,
    panics: bool,
}

/// A row of the game's own, which goes wherever its player does.
#[table(name = keepsake)]
struct Keepsake {
    #[primary_key]
    player: Identity,
    data: Vec<u8>,
}

fn take_keepsake(ctx: &ReducerContext, player: Identity) -> Vec<u8> {
    let row = ctx.db.keepsake().player().find(player);
    ctx.db.keepsake().player().delete(player);
    row.map(|row| row.data).unwrap_or_default()
}

fn run(ctx: &ReducerContext, hook: &str) -> Result<()> {
    log::info!("{hook} runs");
    let (counts, hook) = (ctx.db.hook_count(), hook.to_owned());
    let calls = counts.hook().find(&hook).map_or(0, |row| row.calls) + 1;
    counts.hook().delete(&hook);
    fail_if_told(ctx, &counts.insert(HookCount { hook, calls }).hook)
}

fn fail_if_told(ctx: &ReducerContext, hook: &String) -> Result<()> {
    if let Some(HookFault { hook, panics }) = ctx.db.hook_fault().hook().find(hook) {
        assert!(!panics, "{hook} panics");
        bail!("{hook} refuses");
    }
    Ok(())
}

impl Game for TestGame {
    fn recipes(&self) -> Vec<Recipe> {
        vec![Recipe::new("mud", 2, &[("dirt", 1)])]
    }

    fn tick_interval(&self) -> Option<Duration> {
        Some(Duration::from_millis(250))
    }

    fn history_limit(&self) -> HistoryLimit {
        HistoryLimit {
            changes: 100,
            ..HistoryLimit::default()
        }
    }

    fn on_init(&self, ctx: &ReducerContext) -> Result<()> {
        run(ctx, "on_init")
    }

    fn on_start(&self, ctx: &ReducerContext) -> Result<()> {
        run(ctx, "on_start")
    }

    /// The owner always gets in, or could never take a fault away.
    fn on_connect(&self, ctx: &ReducerContext) -> Result<()> {
        match api::is_admin(ctx, ctx.sender) {
            true => Ok(()),
            false => run(ctx, "on_connect"),
        }
    }

    fn on_disconnect(&self, ctx: &ReducerContext) -> Result<()> {
        match api::is_admin(ctx, ctx.sender) {
            true => Ok(()),
            false => run(ctx, "on_disconnect"),
        }
    }

    /// A newcomer whose name starts with Kit gets a starter kit.
    fn on_join(&self, ctx: &ReducerContext, player: Identity, is_newcomer: bool) -> Result<()> {
        if is_newcomer && api::player(ctx, player)?.name.starts_with("Kit") {
            api::give_items(ctx, player, "gem", 7)?;
            ctx.db.keepsake().insert(Keepsake {
                player,
                data: vec![7],
            });
        }
        run(ctx, "on_join")
    }

    fn on_leave(&self, ctx: &ReducerContext, player: Identity) -> Result<Vec<u8>> {
        run(ctx, "on_leave").map(|()| take_keepsake(ctx, player))
    }

    fn on_arrive(&self, ctx: &ReducerContext, player: Identity, luggage: &[u8]) -> Result<()> {
        ctx.db.keepsake().insert(Keepsake {
            player,
            data: luggage.into(),
        });
        run(ctx, "on_arrive")
    }

    fn on_adopt(&self, ctx: &ReducerContext, guest: Identity, player: Identity) -> Result<()> {
        let data = [player, guest].map(|it| take_keepsake(ctx, it)).concat();
        ctx.db.keepsake().insert(Keepsake { player, data });
        run(ctx, "on_adopt")
    }

    fn on_world_ready(&self, ctx: &ReducerContext, _: u32) -> Result<()> {
        run(ctx, "on_world_ready")
    }

    fn on_world_failed(&self, ctx: &ReducerContext, dimension: u32, cause: &str) -> Result<()> {
        probe::answer(ctx, format!("{dimension} failed: {cause}"));
        run(ctx, "on_world_failed")
    }

    fn before_harvest(&self, ctx: &ReducerContext, _: &Harvest) -> Result<()> {
        run(ctx, "before_harvest")
    }

    fn after_harvest(&self, ctx: &ReducerContext, _: &Harvest) -> Result<()> {
        run(ctx, "after_harvest")
    }

    fn before_edit(&self, ctx: &ReducerContext, _: &Edit) -> Result<()> {
        run(ctx, "before_edit")
    }

    fn after_edit(&self, ctx: &ReducerContext, _: &Edit) -> Result<()> {
        run(ctx, "after_edit")
    }

    fn before_change(&self, ctx: &ReducerContext, _: &BlockChange) -> Result<()> {
        run(ctx, "before_change")
    }

    fn after_change(&self, ctx: &ReducerContext, _: &BlockChange) -> Result<()> {
        run(ctx, "after_change")
    }

    fn before_craft(&self, ctx: &ReducerContext, _: Identity, _: &Recipe) -> Result<()> {
        run(ctx, "before_craft")
    }

    fn before_action(&self, ctx: &ReducerContext, _: Identity, _: &Command) -> Result<()> {
        run(ctx, "before_action")
    }

    fn before_move(&self, ctx: &ReducerContext, _: &Move) -> Result<()> {
        run(ctx, "before_move")
    }

    /// A teleport of the player named Echo sets off another, without end.
    fn after_move(&self, ctx: &ReducerContext, movement: &Move) -> Result<()> {
        let Move {
            player,
            cause,
            dimension,
            to,
            fallen,
            ..
        } = *movement;
        probe::answer(
            ctx,
            format!("{cause:?} to {to} in {dimension}, falling {fallen}"),
        );
        if cause == MoveCause::Teleport && api::player(ctx, player)?.name == "Echo" {
            api::teleport(ctx, player, dimension, to)?;
        }
        run(ctx, "after_move")
    }

    fn before_enter(&self, ctx: &ReducerContext, _: Identity, _: u32) -> Result<()> {
        run(ctx, "before_enter")
    }

    fn on_use(&self, ctx: &ReducerContext, used: &Use) -> Result<()> {
        probe::answer(
            ctx,
            format!("used the {} at {}", used.thing.name(), used.at),
        );
        run(ctx, "on_use")
    }

    fn before_open(&self, ctx: &ReducerContext, _: &Use) -> Result<()> {
        run(ctx, "before_open")
    }

    fn on_action(&self, ctx: &ReducerContext, action: &Action) -> Result<()> {
        let aimed = match &action.aimed {
            Aimed::Entity(_, kind) => &kind.name,
            Aimed::Player(player) => &player.name,
            _ => "nobody",
        };
        probe::answer(ctx, format!("{:?} {:?} {aimed}", action.verb, action.item));
        run(ctx, "on_action")
    }

    /// It and a press change a row that everybody watches.
    fn on_command(&self, ctx: &ReducerContext, by: Identity, name: &str, rest: &str) -> Result<()> {
        let panel = Panel::new(name, "<b>Safe</b>").text(&format!("<i>{rest}</i>"));
        api::show_panel(
            ctx,
            by,
            panel.field("code", "Code", "").button("try", "Try"),
        )?;
        api::set_hour(ctx, 0, 24.0 * ctx.random::<f32>())?;
        run(ctx, "on_command")
    }

    fn on_press(&self, ctx: &ReducerContext, press: &Press) -> Result<()> {
        api::set_notes(
            ctx,
            press.by,
            &[&format!("You tried {}", press.field("code"))],
        )?;
        api::set_hour(ctx, 0, 24.0 * ctx.random::<f32>())?;
        api::close_panel(ctx, press.by)?;
        run(ctx, "on_press")
    }

    /// Nobody else hears a line in brackets.
    fn audience(
        &self,
        _: &ReducerContext,
        _: Identity,
        text: &str,
    ) -> Result<Option<Vec<Identity>>> {
        Ok(text.starts_with('(').then(Vec::new))
    }

    /// The timer's ticks count only once a test has given them a row.
    fn on_tick(&self, ctx: &ReducerContext, tick: &Tick) -> Result<()> {
        if ctx.sender != ctx.identity() {
            probe::walk(ctx, tick)
        } else if ctx
            .db
            .hook_count()
            .hook()
            .find("on_tick".to_owned())
            .is_some()
        {
            fail_if_told(ctx, &format!("the tick of world {}", tick.dimension))?;
            run(ctx, "on_tick")
        } else {
            Ok(())
        }
    }

    fn on_chunk_generated(&self, ctx: &ReducerContext, chunk: ChunkCoordinates) -> Result<()> {
        fail_if_told(ctx, &format!("the hook of {chunk}"))?;
        run(ctx, "on_chunk_generated")
    }

    fn on_chunk_removed(&self, ctx: &ReducerContext, _: ChunkCoordinates) -> Result<()> {
        run(ctx, "on_chunk_removed")
    }

    fn on_world_deleted(&self, ctx: &ReducerContext, _: u32) -> Result<()> {
        run(ctx, "on_world_deleted")
    }
}
