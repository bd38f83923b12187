//! What the crosshair points at.

use glam::Vec2;
use hexfall_hex::VoxelCoordinates;

use super::camera::{Camera, Lens};
use super::land::{Land, MAX_VIEW_DISTANCE};
use super::material::Look;
use super::math::within;
use super::scenery::Scenery;
use super::trace::Face;

/// The voxel in the middle of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Target {
    /// The voxel itself, which digging removes.
    pub voxel: VoxelCoordinates,
    /// Its neighbour across the face that is seen, where a new block goes.
    pub before: VoxelCoordinates,
    /// The id of its block.
    pub block: u16,
    /// How far that face is from the eye, in cells.
    pub distance: f32,
}

/// The first voxel in the middle of the picture, up to `reach` cells away.
///
/// It looks through water, and out of the voxel that holds the eye.
pub fn pick(scenery: &Scenery, camera: &Camera, reach: f32) -> Option<Target> {
    let lens = Lens::new(camera, Vec2::ONE);
    let land = Land::new(scenery, &lens, reach);
    land.trace(
        &lens.ray(Vec2::splat(0.5)),
        within(reach, 0.0, MAX_VIEW_DISTANCE),
        |crossing| {
            (crossing.material.look != Look::Water && crossing.face != Face::Inside).then(|| {
                Target {
                    voxel: crossing.voxel,
                    before: crossing.face.front(crossing.voxel),
                    block: crossing.column.block(crossing.voxel.y),
                    distance: crossing.enter,
                }
            })
        },
    )
}
