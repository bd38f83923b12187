//! Other players.

use glam::{Vec2, Vec3A, Vec3Swizzles, vec3a};
use hexfall_look::math::{ease, to_linear};
use hexfall_look::prism::level;

use super::Point;
use super::camera::clamped;
use super::prop::Touch;
use super::space::{Ray, Space};

const COATS: [[u8; 3]; 8] = [
    [245, 190, 40],
    [220, 65, 55],
    [50, 130, 225],
    [240, 125, 40],
    [160, 90, 215],
    [35, 185, 175],
    [240, 120, 175],
    [235, 235, 225],
];
const SKINS: [[u8; 3]; 3] = [[240, 195, 160], [200, 145, 100], [135, 90, 60]];

/// A sphere that holds a figure and its shadow.
const MIDDLE: Vec3A = vec3a(0.0, 0.5, 0.0);
const RADIUS: f32 = 0.74;

/// A figure nearer than this would only block the view.
const PERSONAL_SPACE: f32 = 0.4;

/// Another player, drawn in a rain coat and hat.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Avatar {
    feet: Point,
    yaw: f32,
    seed: u64,
}

impl Avatar {
    /// A player who faces the compass bearing `yaw`. The same `seed` gives the same colours.
    pub fn new(feet: Point, yaw: f32, seed: u64) -> Self {
        Self {
            feet: clamped(feet),
            yaw,
            seed,
        }
    }

    /// The colour of the coat in sRGB, for a map or a name tag to match.
    pub fn color(&self) -> [u8; 3] {
        COATS[(self.seed % COATS.len() as u64) as usize]
    }
}

#[derive(Clone, Copy)]
enum Cloth {
    Coat,
    Skin,
    Dark,
}

/// The right half of a body that faces -z, as boxes from one corner to the other.
const BODY: [(Vec3A, Vec3A, Cloth); 8] = [
    (
        vec3a(0.015, 0.0, -0.07),
        vec3a(0.14, 0.34, 0.07),
        Cloth::Dark,
    ), // leg
    (vec3a(0.0, 0.32, -0.1), vec3a(0.17, 0.8, 0.1), Cloth::Coat), // coat
    (
        vec3a(0.18, 0.46, -0.055),
        vec3a(0.27, 0.78, 0.055),
        Cloth::Coat,
    ), // sleeve
    (
        vec3a(0.19, 0.38, -0.04),
        vec3a(0.26, 0.46, 0.04),
        Cloth::Skin,
    ), // hand
    (
        vec3a(0.0, 0.8, -0.115),
        vec3a(0.12, 1.03, 0.115),
        Cloth::Skin,
    ), // head
    (
        vec3a(0.035, 0.9, -0.12),
        vec3a(0.075, 0.95, -0.1),
        Cloth::Dark,
    ), // eye
    (
        vec3a(0.0, 1.01, -0.19),
        vec3a(0.19, 1.04, 0.19),
        Cloth::Coat,
    ), // brim
    (
        vec3a(0.0, 1.04, -0.12),
        vec3a(0.125, 1.14, 0.12),
        Cloth::Coat,
    ), // crown
];

/// An avatar placed among the rays.
#[derive(Clone, Copy)]
pub(super) struct Figure {
    feet: Vec3A,
    right: Vec2,
    coat: Vec3A,
    skin: Vec3A,
}

impl Figure {
    /// `None` if it stands where the eye is.
    pub fn new(avatar: &Avatar, space: &Space, eye: Vec3A) -> Option<Self> {
        let feet = space.locate(avatar.feet);
        let is_in_the_way =
            feet.xz().distance(eye.xz()) < PERSONAL_SPACE && (0.0..1.2).contains(&(eye.y - feet.y));
        let skin = SKINS[(avatar.seed / COATS.len() as u64 % SKINS.len() as u64) as usize];
        (!is_in_the_way).then(|| Self {
            feet,
            right: Vec2::from_angle(if avatar.yaw.is_finite() {
                avatar.yaw
            } else {
                0.0
            }),
            coat: to_linear(avatar.color()),
            skin: to_linear(skin),
        })
    }

    /// Whether it comes within `margin` for each unit of distance of a plane through the eye.
    pub fn is_near_plane(&self, eye: Vec3A, normal: Vec3A, margin: f32) -> bool {
        let offset = self.feet + MIDDLE - eye;
        offset.dot(normal).abs() < RADIUS + margin * offset.length()
    }

    #[inline]
    pub fn touch(&self, ray: &Ray) -> Option<Touch> {
        if (self.feet + MIDDLE - ray.origin)
            .cross(ray.direction)
            .length_squared()
            > RADIUS * RADIUS
        {
            return None;
        }
        let turned = |vector: Vec3A, by: Vec2| level(by.rotate(vector.xz())).with_y(vector.y);
        let back = self.right * Vec2::new(1.0, -1.0);
        let (origin, direction) = (
            turned(ray.origin - self.feet, back),
            turned(ray.direction, back),
        );
        let mut nearest = None;
        for mirror in [Vec3A::ONE, vec3a(-1.0, 1.0, 1.0)] {
            let ray = Ray {
                origin: origin * mirror,
                direction: direction * mirror,
            };
            for (low, high, cloth) in BODY {
                let touch = ray.enter_box(low, high).map(|(distance, normal)| Touch {
                    normal: turned(normal * mirror, self.right),
                    ..Touch::leaf(distance, self.color(cloth))
                });
                nearest = Touch::nearer(nearest, touch);
            }
        }
        nearest
    }

    /// The share of light that is left on the ground at a point, under the figure's soft shadow.
    #[inline]
    pub fn shade(&self, point: Vec3A) -> f32 {
        0.5 + 0.5 * ease(0.02, 0.2, point.distance_squared(self.feet))
    }

    fn color(&self, cloth: Cloth) -> Vec3A {
        match cloth {
            Cloth::Coat => self.coat,
            Cloth::Skin => self.skin,
            Cloth::Dark => vec3a(0.025, 0.03, 0.05),
        }
    }
}
