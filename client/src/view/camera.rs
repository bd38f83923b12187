//! Where the viewer stands, and which ray each pixel sees.

use std::f32::consts::FRAC_PI_2;

use glam::{Vec2, Vec3A};
use hexfall_hex::Point;
use hexfall_look::math::within;

use super::space::{Ray, Space};
use crate::rain::HORIZON;

/// The distance from the eye to the picture, in picture heights: about 62 degrees top to bottom.
const FOCAL_LENGTH: f32 = 0.82;

/// No world comes near this coordinate, and sums of two of them still fit an `i32`.
const FARTHEST: f64 = 1e6;

/// `point`, brought within the range that the renderer's arithmetic holds for.
pub(super) fn clamped(point: Point) -> Point {
    let [x, y, z] = [point.x, point.y, point.z].map(|value| match value.is_nan() {
        true => 0.0,
        false => value.clamp(-FARTHEST, FARTHEST),
    });
    Point { x, y, z }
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
            eye: clamped(eye),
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

    /// The ray through the middle of the picture, which lies a little below the horizon.
    pub fn crosshair(&self) -> hexfall_hex::Ray {
        hexfall_hex::Ray::looking(self.eye, self.yaw.into(), (self.pitch - Self::dip()).into())
    }

    /// Radians by which the middle of the picture lies under the gaze.
    pub(crate) fn dip() -> f32 {
        ((0.5 - HORIZON) / FOCAL_LENGTH).atan()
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
