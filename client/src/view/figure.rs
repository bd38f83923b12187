//! Other players, entities, and the stakes round a region. All are made of boxes.

use std::sync::Arc;

use glam::{Vec2, Vec3A, Vec3Swizzles, vec3a};
use hexfall_look::math::{ease, to_linear};
use hexfall_look::prism::level;
use hexfall_play::{Part, Post, ShownEntity};

use super::Point;
use super::avatar::Avatar;
use super::prop::Touch;
use super::space::{Ray, Space};

/// How far a figure's shadow reaches from its feet.
const SHADOW_RADIUS: f32 = 0.45;

/// A figure nearer than this would only block the view.
const PERSONAL_SPACE: f32 = 0.4;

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

/// A box from one corner to the other, and its colour.
type Cuboid = (Vec3A, Vec3A, Vec3A);

/// An avatar or an entity placed among the rays.
#[derive(Clone)]
pub(super) struct Figure {
    feet: Vec3A,
    right: Vec2,
    /// As it faces -z.
    boxes: Arc<[Cuboid]>,
    /// A sphere that holds it and its shadow.
    middle: Vec3A,
    radius: f32,
}

impl Figure {
    /// `None` if it stands where the eye is.
    pub fn new(avatar: &Avatar, space: &Space, eye: Vec3A) -> Option<Self> {
        let skin = avatar.skin();
        let halves = |(low, high, cloth): (Vec3A, Vec3A, Cloth)| {
            let color = match cloth {
                Cloth::Coat => to_linear(avatar.color()),
                Cloth::Skin => to_linear(skin),
                Cloth::Dark => vec3a(0.025, 0.03, 0.05),
            };
            [
                (low, high, color),
                (low.with_x(-high.x), high.with_x(-low.x), color),
            ]
        };
        let held = (avatar.held).map(|color| {
            (
                vec3a(0.16, 0.38, -0.3),
                vec3a(0.3, 0.52, -0.04),
                linear(color),
            )
        });
        Self::of_boxes(
            space.locate(avatar.feet),
            avatar.yaw,
            BODY.into_iter().flat_map(halves).chain(held),
            eye,
        )
    }

    /// The same, and `None` if it is more than `range` away.
    pub fn of_entity(shown: &ShownEntity, space: &Space, eye: Vec3A, range: f32) -> Option<Self> {
        let cuboid = |part: Part| {
            let (under, half) = (
                vec3a(part.right, part.up, -part.ahead),
                vec3a(part.width, 0.0, part.length) / 2.0,
            );
            (
                under - half,
                under + half.with_y(part.height),
                linear(part.color),
            )
        };
        let feet = Some(space.locate(shown.feet)).filter(|feet| feet.distance(eye) < range)?;
        Self::of_boxes(feet, shown.yaw as f32, shown.parts().map(cuboid), eye)
    }

    /// A stake on the edge of a region.
    pub fn of_post(post: &Post, space: &Space, eye: Vec3A) -> Option<Self> {
        let stake = (
            vec3a(-0.05, 0.0, -0.05),
            vec3a(0.05, 0.8, 0.05),
            linear(post.color),
        );
        let feet = space.locate(Point::on_floor_of(post.at));
        Self::of_boxes(feet, 0.0, [stake].into_iter(), eye)
    }

    fn of_boxes(
        feet: Vec3A,
        yaw: f32,
        boxes: impl Iterator<Item = Cuboid>,
        eye: Vec3A,
    ) -> Option<Self> {
        let boxes = Arc::from_iter(boxes);
        let rise = Vec3A::Y * boxes.iter().map(|cuboid| cuboid.1.y).fold(0.0, f32::max) / 2.0;
        let reaches = boxes
            .iter()
            .map(|&(low, high, _)| (low - rise).abs().max((high - rise).abs()).length());
        let is_in_the_way =
            feet.xz().distance(eye.xz()) < PERSONAL_SPACE && (0.0..1.2).contains(&(eye.y - feet.y));
        (!is_in_the_way).then(|| Self {
            feet,
            right: Vec2::from_angle(if yaw.is_finite() { yaw } else { 0.0 }),
            middle: feet + rise,
            radius: reaches.fold(rise.y.hypot(SHADOW_RADIUS), f32::max),
            boxes: Arc::clone(&boxes),
        })
    }

    /// Whether it comes within `margin` for each unit of distance of a plane through the eye.
    pub fn is_near_plane(&self, eye: Vec3A, normal: Vec3A, margin: f32) -> bool {
        let offset = self.middle - eye;
        offset.dot(normal).abs() < self.radius + margin * offset.length()
    }

    #[inline]
    pub fn touch(&self, ray: &Ray) -> Option<Touch> {
        if (self.middle - ray.origin)
            .cross(ray.direction)
            .length_squared()
            > self.radius * self.radius
        {
            return None;
        }
        let turned = |vector: Vec3A, by: Vec2| level(by.rotate(vector.xz())).with_y(vector.y);
        let back = self.right * Vec2::new(1.0, -1.0);
        let ray = Ray {
            origin: turned(ray.origin - self.feet, back),
            direction: turned(ray.direction, back),
        };
        let touch = |&(low, high, color): &Cuboid| {
            let (distance, normal) = ray.enter_box(low, high)?;
            Some(Touch {
                normal: turned(normal, self.right),
                ..Touch::leaf(distance, color)
            })
        };
        self.boxes.iter().map(touch).fold(None, Touch::nearer)
    }

    /// The share of light that is left on the ground at a point, under the figure's soft shadow.
    #[inline]
    pub fn shade(&self, point: Vec3A) -> f32 {
        0.5 + 0.5 * ease(0.02, 0.2, point.distance_squared(self.feet))
    }
}

fn linear(color: u32) -> Vec3A {
    let [_, red, green, blue] = color.to_be_bytes();
    to_linear([red, green, blue])
}
