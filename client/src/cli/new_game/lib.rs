//! A game on Hexfall, in which each player can claim some land.

use hexfall_server::anyhow::{Context, ensure};
use hexfall_server::api::{self, Edit, Outline};
use hexfall_server::hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_server::{Game, Recipe, Result};
use spacetimedb::{Identity, ReducerContext, Table, reducer, table};

struct MyGame;

hexfall_server::module!(MyGame);

impl Game for MyGame {
    fn recipes(&self) -> Vec<Recipe> {
        vec![Recipe::new("torch", 4, &[("wood", 1)])]
    }

    /// Runs once, so that a faulty `world.toml` refuses the first publishing.
    fn on_init(&self, ctx: &ReducerContext) -> Result<()> {
        self.on_start(ctx)
    }

    /// Makes the world from a seed and a size in chunks, or brings it up to date with its file.
    fn on_start(&self, ctx: &ReducerContext) -> Result<()> {
        // After it, list each picture, model or sound that it names.
        let files = hexfall_server::include_world!("world.toml");
        api::ensure_world_from(ctx, 0, files, 42, 8, 8)
    }

    /// A hook. An error refuses the dig or the placement, and the player sees its text.
    fn before_edit(&self, ctx: &ReducerContext, edit: &Edit) -> Result<()> {
        let chunk_id = chunk_id(edit.dimension, edit.at)?;
        if let Some(claim) = ctx.db.claim().chunk_id().find(chunk_id) {
            ensure!(claim.owner == edit.by, "somebody has claimed this land");
        }
        Ok(())
    }

    /// A line of chat that starts with `/`, from any client.
    fn on_command(
        &self,
        ctx: &ReducerContext,
        player: Identity,
        name: &str,
        _: &str,
    ) -> Result<()> {
        ensure!(name == "claim", "the only command is /claim");
        stake_claim(ctx, player)
    }
}

/// A table of your own: the chunks in which only one player may dig and build.
#[table(accessor = claim, public)]
pub struct Claim {
    #[primary_key]
    chunk_id: i64,
    #[unique]
    owner: Identity,
}

/// A reducer of your own: claims the chunk that the sender stands in, and frees their last one.
/// `web/main.js` gives it a key.
#[reducer]
pub fn claim_land(ctx: &ReducerContext) -> Result<()> {
    api::charge_action(ctx)?;
    stake_claim(ctx, ctx.sender())
}

fn stake_claim(ctx: &ReducerContext, owner: Identity) -> Result<()> {
    let (dimension, feet) = api::position(ctx, owner).context("call join first")?;
    let chunk_id = chunk_id(dimension, feet)?;

    ctx.db.claim().owner().delete(owner);
    let is_free = ctx.db.claim().chunk_id().find(chunk_id).is_none();
    ensure!(is_free, "somebody has claimed this land");
    ctx.db.claim().insert(Claim { chunk_id, owner });
    let land = ChunkCoordinates::from_hex(feet.to_hex(), dimension).into();
    api::set_outlines(ctx, owner, vec![Outline::new(dimension, land, 0x7d_ff_9a)])?;
    api::tell(ctx, owner, "This land is yours.")
}

fn chunk_id(dimension: u32, at: VoxelCoordinates) -> Result<i64> {
    let chunk = ChunkCoordinates::from_hex(at.to_hex(), dimension);
    Ok(chunk.to_index().context("that is outside the world")?.get())
}
