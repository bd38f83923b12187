//! What players do. [`Command`] says what each call means.

use hexfall_hex::VoxelCoordinates;
use hexfall_sim::{Command, Pose, Result};
use spacetimedb::{ReducerContext, reducer};

use crate::compat::sender;
use crate::game::sim;
use crate::tables::WorldTarget;

fn run(ctx: &ReducerContext, command: Command) -> Result {
    sim(ctx).run(sender(ctx), command)
}

#[reducer]
pub fn join(ctx: &ReducerContext, name: String) -> Result {
    run(ctx, Command::Join(name))
}

#[reducer]
pub fn enter_dimension(ctx: &ReducerContext, dimension: u32) -> Result {
    run(ctx, Command::EnterDimension(dimension))
}

#[reducer]
pub fn return_to_start(ctx: &ReducerContext) -> Result {
    run(ctx, Command::ReturnToStart)
}

#[reducer]
pub fn move_to(ctx: &ReducerContext, x: i32, y: i32, z: i32) -> Result {
    run(ctx, Command::Move(VoxelCoordinates::new(x, y, z)))
}

#[reducer]
pub fn set_pose(
    ctx: &ReducerContext,
    offset_x: f32,
    offset_z: f32,
    yaw: f32,
    pitch: f32,
) -> Result {
    let pose = Pose {
        offset_x,
        offset_z,
        yaw,
        pitch,
    };
    run(ctx, Command::SetPose(pose))
}

#[reducer]
pub fn harvest_resource(ctx: &ReducerContext, resource_id: u64, amount: u32) -> Result {
    let harvest = Command::Harvest {
        resource_id,
        amount,
    };
    run(ctx, harvest)
}

#[reducer]
pub fn dig(ctx: &ReducerContext, x: i32, y: i32, z: i32) -> Result {
    run(ctx, Command::Dig(VoxelCoordinates::new(x, y, z)))
}

#[reducer]
pub fn place_block(ctx: &ReducerContext, x: i32, y: i32, z: i32, block: String) -> Result {
    let at = VoxelCoordinates::new(x, y, z);
    run(ctx, Command::Place { at, block })
}

#[reducer]
pub fn craft(ctx: &ReducerContext, item: String) -> Result {
    run(ctx, Command::Craft(item))
}

#[reducer]
pub fn start_work(ctx: &ReducerContext, target: WorldTarget) -> Result {
    run(ctx, Command::StartWork(target.into()))
}

#[reducer]
pub fn use_target(ctx: &ReducerContext, target: WorldTarget) -> Result {
    run(ctx, Command::Use(target.into()))
}

#[reducer]
pub fn say_in_chat(ctx: &ReducerContext, text: String) -> Result {
    match Command::Say(text.clone()).is_for_game() {
        true => super::secrets::defer(ctx, text),
        false => run(ctx, Command::Say(text)),
    }
}
