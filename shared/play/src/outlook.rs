//! Which way a newcomer faces: toward something worth walking to.

use std::f64::consts::TAU;

use hexfall_hex::{ChunkCoordinates, Point, Ray, VoxelCoordinates};
use hexfall_world::{EYE_HEIGHT, WorldStore};

use crate::LoadedWorld;

const BEARINGS: u32 = 24;
/// The radians from the middle of a view at which it is judged.
const RAYS: [f64; 5] = [-0.4, -0.2, 0.0, 0.2, 0.4];
/// About as many cells as are here when a player arrives.
const RANGE: f64 = 44.0;
/// What is nearer than so many cells only blocks the view.
const CLOSE: f64 = 7.0;
/// What a tree and a building in view are worth, in cells of dry land, and the most that all are.
const TREE: f64 = 6.0;
const BUILDING: f64 = 60.0;
const MOST_FOR_THINGS: f64 = 150.0;

/// The bearing from `feet` that has a clear foreground, dry land, and trees or buildings beyond it.
pub(crate) fn bearing(world: &LoadedWorld, feet: VoxelCoordinates) -> f64 {
    let (memory, eye) = (world.memory(), Point::on_floor_of(feet).raised(EYE_HEIGHT));
    let mut voxels = memory.world();
    let resources = world.chunk_of(feet.to_hex()).surrounding().into_iter();
    let things = Vec::from_iter(
        resources
            .flat_map(|chunk| memory.resources(chunk))
            .filter_map(|it| {
                let (kind, at) = (
                    world.catalog().resource(it.resource_def_id)?,
                    Point::on_floor_of(it.origin),
                );
                let worth = match kind.resource_type.as_str() {
                    _ if it.origin.distance_to(feet) > 2 * RANGE as u32 => return None,
                    "structure" => BUILDING,
                    "tree" => TREE,
                    _ => return None,
                };
                Some(((at.x - eye.x).atan2(eye.z - at.z), worth))
            }),
    );
    let is_dry = |at: VoxelCoordinates| {
        let terrain = memory.terrain(ChunkCoordinates::from_hex(at.to_hex(), memory.dimension()));
        let cell = terrain.map(|terrain| terrain.cell(at.to_hex().cell_index()));
        cell.is_some_and(|cell| cell.surface() == cell.elevation)
    };
    let mut worth = |yaw: f64| {
        let mut along = |turn: f64| {
            let steps = || {
                (Ray::looking(eye, yaw + turn, 0.0).steps())
                    .take_while(|step| step.distance < RANGE)
            };
            let blocked = steps().find(|step| {
                voxels
                    .block(step.voxel)
                    .is_ok_and(|id| world.catalog().is_solid(id))
            });
            let clear = blocked.map_or(RANGE, |step| step.distance);
            let land = steps().filter(|step| is_dry(step.voxel)).count() as f64;
            land * (clear / CLOSE).min(1.0).powi(2) + clear / 2.0
        };
        let seen = things
            .iter()
            .filter(|(way, _)| (way - yaw).cos() > RAYS[4].cos());
        RAYS.map(&mut along).iter().sum::<f64>()
            + seen.map(|it| it.1).sum::<f64>().min(MOST_FOR_THINGS)
    };
    // The server takes a yaw of 0 for that of somebody who has yet to look round.
    let bearings = (0..BEARINGS).map(|step| (f64::from(step) + 0.5) * TAU / f64::from(BEARINGS));
    let best = bearings
        .map(|yaw| (worth(yaw), yaw))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(0.0, |(_, yaw)| yaw)
}
