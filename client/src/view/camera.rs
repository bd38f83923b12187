//! Where the viewer stands, and which ray each pixel sees.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3A};
use hexfall_hex::{HexCoordinates, VoxelCoordinates, WorldPosition};

use super::math::within;
use super::space::{Ray, Space};
use crate::rain::HORIZON;

/// How far a player's eyes are above their feet, in voxels.
pub const EYE_HEIGHT: f64 = 1.75;

/// The distance from the eye to the picture, in picture heights: about 62 degrees top to bottom.
const FOCAL_LENGTH: f32 = 0.82;

/// No world comes near this coordinate, and sums of two of them still fit an `i32`.
const FARTHEST: f64 = 1e6;

/// A place in the world, finer than a voxel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    /// Eastward, with neighbouring cells 1 apart.
    pub x: f64,
    /// Upward, in voxels.
    pub y: f64,
    /// Southward, with neighbouring cells 1 apart.
    pub z: f64,
}

impl Point {
    /// The middle of a voxel's floor, where the feet of a player in it are.
    pub fn on_floor_of(voxel: VoxelCoordinates) -> Self {
        let WorldPosition { x, z } = voxel.to_hex().to_unit_position();
        Self {
            x,
            y: voxel.y.into(),
            z,
        }
    }

    /// The point so many voxels higher.
    pub fn raised(self, voxels: f64) -> Self {
        Self {
            y: self.y + voxels,
            ..self
        }
    }

    /// The voxel that holds the point.
    pub fn voxel(self) -> VoxelCoordinates {
        let hex = HexCoordinates::from_unit_position(WorldPosition::new(self.x, self.z));
        VoxelCoordinates::from_hex(hex, self.y.floor() as i32)
    }

    /// The point, brought within the range that the renderer's arithmetic holds for.
    pub(super) fn tamed(self) -> Self {
        let tame = |value: f64| {
            if value.is_nan() {
                0.0
            } else {
                value.clamp(-FARTHEST, FARTHEST)
            }
        };
        Self {
            x: tame(self.x),
            y: tame(self.y),
            z: tame(self.z),
        }
    }
}

/// An eye and the way it looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    eye: Point,
    yaw: f32,
    pitch: f32,
}

impl Camera {
    /// Angles are in radians. `yaw` is a compass bearing: 0 is north (-z), and a quarter turn is
    /// east (+x). `pitch` is positive upward, and at 0 the horizon is 0.4 of the way down.
    pub fn new(eye: Point, yaw: f32, pitch: f32) -> Self {
        let yaw = if yaw.is_finite() { yaw } else { 0.0 };
        Self {
            eye: eye.tamed(),
            yaw,
            pitch: within(pitch, -FRAC_PI_2, FRAC_PI_2),
        }
    }

    /// Where the eye is.
    pub fn eye(&self) -> Point {
        self.eye
    }

    /// The compass bearing, in radians.
    pub fn yaw(&self) -> f32 {
        self.yaw
    }

    /// The level direction to the viewer's right, eastward and southward.
    pub(super) fn right(&self) -> Vec2 {
        Vec2::from_angle(self.yaw)
    }
}

/// A camera with a picture's size.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    pub space: Space,
    pub eye: Vec3A,
    pub right: Vec3A,
    forward: Vec3A,
    up: Vec3A,
    /// The pixel that `forward` goes through.
    axis: Vec2,
    /// The distance from the eye to the picture, in pixels.
    focal_length: f32,
    /// The width that a pixel covers at a distance of 1.
    pub pixel_angle: f32,
}

impl Lens {
    pub fn new(camera: &Camera, size: Vec2) -> Self {
        let space = Space::around(camera.eye);
        let (side, tilt) = (camera.right(), Vec2::from_angle(camera.pitch));
        let right = Vec3A::new(side.x, 0.0, side.y);
        let forward = Vec3A::new(side.y * tilt.x, tilt.y, -side.x * tilt.x);
        let focal_length = size.y.max(1.0) * FOCAL_LENGTH;
        Self {
            space,
            eye: space.locate(camera.eye),
            right,
            forward,
            up: right.cross(forward),
            axis: size * Vec2::new(0.5, HORIZON),
            focal_length,
            pixel_angle: 1.0 / focal_length,
        }
    }

    /// The ray through a place in the picture, in pixels from its top left corner.
    #[inline]
    pub fn ray(&self, place: Vec2) -> Ray {
        let offset = place - self.axis;
        let through = self.forward * self.focal_length + self.right * offset.x - self.up * offset.y;
        Ray {
            origin: self.eye,
            direction: through.normalize(),
        }
    }

    /// Where a point appears, if it is in front of the eye.
    #[inline]
    pub fn project(&self, point: Vec3A) -> Option<Vec2> {
        let offset = point - self.eye;
        let ahead = offset.dot(self.forward);
        let sideways = Vec2::new(offset.dot(self.right), -offset.dot(self.up));
        (ahead > 0.0).then(|| self.axis + sideways * (self.focal_length / ahead))
    }
}
