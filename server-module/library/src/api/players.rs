//! Players: who they are, where they are, what they hold, and what they are shown.

use anyhow::Result;
use hexfall_hex::{Point, VoxelCoordinates};
use hexfall_sim::{Command, Meter, Outline, Panel, Recipe, Role, Store};
use spacetimedb::{Identity, ReducerContext};

use crate::compat::sender;
use crate::game::sim;
use crate::store::cluster;

/// Somebody who has joined and is in a world.
pub type Player = hexfall_sim::Player<Identity>;

/// Whether `identity` is the owner or an admin whom the owner appointed.
pub fn is_admin(ctx: &ReducerContext, identity: Identity) -> bool {
    sim(ctx).store().role(identity) >= Role::Admin
}

/// Whether an admin has banned `identity`, for a reducer that does not call [`charge_action`].
pub fn is_banned(ctx: &ReducerContext, identity: Identity) -> bool {
    sim(ctx).store().ban_reason(identity).is_some()
}

/// Authorises a game's own reducer: refuses a sender who is banned or has not joined, and counts the call
/// against their `actions_per_second`. Admins pass both. It then calls the hook `before_action`.
pub fn charge_action(ctx: &ReducerContext) -> Result<()> {
    Ok(sim(ctx).run(sender(ctx), Command::Own)?)
}

/// Runs `work`, and counts the blocks, nodes, entities and gifts that it makes as the doing of
/// `player`, so that an undo takes them back. Within a player's own call that is so already.
pub fn on_behalf_of(
    ctx: &ReducerContext,
    player: Identity,
    work: impl FnOnce() -> Result<()>,
) -> Result<()> {
    sim(ctx).on_behalf_of(Some(player), work)
}

/// How many of `item` the identity `owner` holds.
pub fn count_items(ctx: &ReducerContext, owner: Identity, item: &str) -> u64 {
    sim(ctx).store().item_count(owner, item)
}

/// Each item that `owner` has and how many, in the order of their names.
pub fn inventory(ctx: &ReducerContext, owner: Identity) -> Vec<(String, u64)> {
    sim(ctx)
        .store()
        .items(cluster::heir(ctx, owner))
        .into_iter()
        .collect()
}

/// The item or the block in a player's hand, for as long as they have one.
pub fn held_item(ctx: &ReducerContext, player: Identity) -> Option<String> {
    sim(ctx).held_item(player)
}

/// The panel that a player has open. A container's window is one with an empty name.
pub fn open_panel(ctx: &ReducerContext, player: Identity) -> Option<Panel> {
    sim(ctx).store().screen(player).panel
}

/// The dimension that a player is in, and the voxel of their feet.
pub fn position(ctx: &ReducerContext, player: Identity) -> Option<(u32, VoxelCoordinates)> {
    let player = sim(ctx).store().player(player)?;
    Some((player.dimension, player.feet))
}

/// A player's meter of this name.
pub fn meter(ctx: &ReducerContext, player: Identity, name: &str) -> Option<Meter> {
    sim(ctx).meter(player, name)
}

/// Takes a meter away, if they have it.
pub fn remove_meter(ctx: &ReducerContext, player: Identity, name: &str) {
    sim(ctx).remove_meter(player, name);
}

from_sim! {
    /// The player whom `identity` plays. Refuses if they are in no world.
    fn player(identity: Identity) -> Player;
    /// The players within `radius` cells and voxels of `at`, up to 128, nearest first. One who is
    /// offline counts for five minutes after their last move.
    fn players_near(dimension: u32, at: VoxelCoordinates, radius: u32) -> Vec<Player>;
    /// Refuses unless a voxel of a player's own dimension is within their reach, in a clear line.
    fn require_reach(player: Identity, at: VoxelCoordinates) -> ();
    /// Puts a player's feet at `to`, lifted out of any blocks and dropped to the ground.
    fn teleport(player: Identity, dimension: u32, to: VoxelCoordinates) -> ();
    /// Puts a player in the start zone of `dimension`.
    fn teleport_to_start(player: Identity, dimension: u32) -> ();
    /// Adds to a player's velocity: cells a second to the east and the south, and voxels a second
    /// up, each up to 100. One whom no client steers is where that throws them a moment later.
    fn push_player(player: Identity, velocity: Point) -> ();
    /// Has a player go so many times as fast as the rules say, from 0 to 10, until it is set again.
    fn set_speed(player: Identity, times: f32) -> ();
    /// Has a player fly, or fall again.
    fn set_flying(player: Identity, flies: bool) -> ();
    /// Has the players' model play a clip once on this player, for those who are near.
    fn play_player_clip(player: Identity, clip: &str) -> ();
    /// Sends a player a message of up to 240 characters, which nobody else sees.
    fn tell(player: Identity, text: &str) -> ();
    /// Has a player say a line that only they and up to 256 `hearers` get. Refuses if they are muted, or chat too fast.
    fn say_to(speaker: Identity, hearers: &[Identity], text: &str) -> ();
    /// Shows a player a panel, in place of any that they have open. Showing one again updates it.
    fn show_panel(player: Identity, panel: Panel) -> ();
    /// Closes any panel or window that a player has open.
    fn close_panel(player: Identity) -> ();
    /// Replaces the lines that stay on a player's screen: up to eight, of up to 80 characters.
    fn set_notes(player: Identity, notes: &[&str]) -> ();
    /// Replaces the regions whose edges a player sees. They are at most 16.
    fn set_outlines(player: Identity, outlines: Vec<Outline>) -> ();
    /// Shows a player a meter, in place of any of that name. They have at most eight.
    fn set_meter(player: Identity, meter: Meter) -> ();
    /// Adds items to an inventory, less any that are owed since an undo. Refuses if it would hold more than 2^53 - 1 of them.
    fn give_items(owner: Identity, item: &str, amount: u64) -> ();
    /// Removes items from an inventory. Refuses if it holds too few.
    fn take_items(owner: Identity, item: &str, amount: u64) -> ();
    /// Adds a recipe in place of any other for its item. It lasts until it is removed.
    fn add_recipe(recipe: Recipe) -> ();
    /// Removes the recipe for `item`. One that the game lists returns at the next start.
    fn remove_recipe(item: &str) -> ();
}
