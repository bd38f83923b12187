//! A game whose hooks record their calls, and fail when a test says so.

use hexfall_server::anyhow::bail;
use hexfall_server::api::{Edit, Harvest};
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

fn run(ctx: &ReducerContext, hook: &str) -> Result<()> {
    log::info!("{hook} runs");
    let (counts, hook) = (ctx.db.hook_count(), hook.to_owned());
    let calls = counts.hook().find(&hook).map_or(0, |row| row.calls) + 1;
    let fault = ctx.db.hook_fault().hook().find(&hook);
    counts.hook().delete(&hook);
    counts.insert(HookCount { hook, calls });
    if let Some(HookFault { hook, panics }) = fault {
        assert!(!panics, "{hook} panics");
        bail!("{hook} refuses");
    }
    Ok(())
}

impl Game for TestGame {
    fn recipes(&self) -> Vec<Recipe> {
        vec![Recipe::new("mud", 2, &[("dirt", 1)])]
    }

    fn on_init(&self, ctx: &ReducerContext) -> Result<()> {
        run(ctx, "on_init")
    }

    fn on_start(&self, ctx: &ReducerContext) -> Result<()> {
        run(ctx, "on_start")
    }

    /// The owner always gets in, or could never take a fault away.
    fn on_connect(&self, ctx: &ReducerContext) -> Result<()> {
        match hexfall_server::api::is_admin(ctx, ctx.sender) {
            true => Ok(()),
            false => run(ctx, "on_connect"),
        }
    }

    fn on_disconnect(&self, ctx: &ReducerContext) -> Result<()> {
        match hexfall_server::api::is_admin(ctx, ctx.sender) {
            true => Ok(()),
            false => run(ctx, "on_disconnect"),
        }
    }

    fn on_join(&self, ctx: &ReducerContext, _: Identity, _: bool) -> Result<()> {
        run(ctx, "on_join")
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

    fn before_craft(&self, ctx: &ReducerContext, _: Identity, _: &Recipe) -> Result<()> {
        run(ctx, "before_craft")
    }
}
