//! Things smaller than their voxel: torches, lanterns, crystals, doors, ladders, plants and flowers.

use glam::{Vec2, Vec3A, Vec3Swizzles, vec3a};
use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_look::fitting::{Board, boards, turn};
use hexfall_look::grain::speckle;
use hexfall_look::material::{IRON, Look, STEM, TORCH_WOOD};
use hexfall_look::math::floor;
use hexfall_look::prism::{VOXEL_RISE, level, side_normal};

use super::land::Land;
use super::space::Ray;
use super::trace::Crossing;

/// Where a ray meets a prop.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub distance: f32,
    pub normal: Vec3A,
    pub albedo: Vec3A,
    pub emission: Vec3A,
}

impl Touch {
    /// On something thin, which takes its light from above whichever way it faces.
    pub fn leaf(distance: f32, albedo: Vec3A) -> Self {
        Self {
            distance,
            normal: Vec3A::Y,
            albedo,
            emission: Vec3A::ZERO,
        }
    }

    #[inline]
    pub fn nearer(first: Option<Self>, second: Option<Self>) -> Option<Self> {
        match (first, second) {
            (Some(a), Some(b)) if b.distance < a.distance => second,
            _ => first.or(second),
        }
    }
}

/// Tests a ray against the prop in a voxel. `blur` is the width of a pixel there, and `flicker`
/// the present size of flames, near 1.
pub(super) fn touch(
    land: &Land,
    ray: &Ray,
    at: &Crossing,
    blur: f32,
    flicker: f32,
) -> Option<Touch> {
    let ray = Ray {
        origin: ray.origin - land.space.floor_of(at.voxel),
        ..*ray
    };
    let material = at.material;
    let stacked = || land.material(at.voxel.above()).look == material.look;
    match material.look {
        Look::Fitting => {
            let fitting = material.fitting?;
            let [origin, direction] = [ray.origin, ray.direction].map(|it| turn(fitting, it, true));
            let touch = |Board {
                             low, high, tone, ..
                         }| {
                let (distance, normal) = Ray { origin, direction }.enter_box(low, high)?;
                Some(Touch {
                    normal: turn(fitting, normal, false),
                    ..Touch::leaf(distance, material.color * tone)
                })
            };
            boards(fitting)
                .into_iter()
                .map(touch)
                .fold(None, Touch::nearer)
        }
        Look::Torch => torch(
            &ray,
            torch_foot(land, at.voxel),
            material.color,
            blur,
            flicker,
        ),
        Look::Lantern => lantern(
            &ray,
            material.color * material.glow,
            land.material(at.voxel.above()).look != Look::Air,
        ),
        Look::Crystal => crystal(&ray, at, stacked()),
        Look::Flower => (0..4)
            .map(|index| flower(&ray, at, index, blur))
            .fold(None, Touch::nearer),
        _ => {
            // Blades under another plant reach up into it, as one tall plant.
            let height = if stacked() {
                VOXEL_RISE * 3.0
            } else {
                VOXEL_RISE
            };
            let touch = tufts(&ray, at.voxel, 3, Vec2::new(0.26, height), material.color)?;
            Some(Touch {
                emission: touch.albedo * material.glow,
                ..touch
            })
        }
    }
}

/// A fixed spot in a voxel for each `index`, within `radius` of its middle each way.
#[inline]
fn spot(voxel: VoxelCoordinates, index: i32, radius: f32) -> Vec2 {
    let draw = |axis| speckle(voxel.x, voxel.z, index * 2 + axis) * 2.0 - 1.0;
    Vec2::new(draw(0), draw(1)) * radius
}

/// Meets the upright plane through `root` that faces the ray, at most `half_width` from the root.
/// Gives the distance, and the place on that plane.
#[inline]
fn upright(ray: &Ray, root: Vec2, half_width: f32) -> Option<(f32, Vec2)> {
    let (heading, offset) = (ray.direction.xz() / ray.run(), root - ray.origin.xz());
    let across = offset.perp_dot(heading);
    if across.abs() > half_width {
        return None;
    }
    let distance = offset.dot(heading) / ray.run();
    let up = ray.at(distance).y;
    (distance > 0.0 && up > 0.0).then_some((distance, Vec2::new(across, up)))
}

/// So many fans of blades, each `size` in half-width and height. The ray is measured from the
/// voxel's floor.
pub(super) fn tufts(
    ray: &Ray,
    voxel: VoxelCoordinates,
    count: i32,
    size: Vec2,
    color: Vec3A,
) -> Option<Touch> {
    let blades = (0..count).filter_map(|index| blade(ray, voxel, index, size));
    let (distance, brightness) = blades.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Touch::leaf(distance, color * brightness))
}

/// Where a ray meets a blade of one tuft, and how bright that is there.
#[inline]
fn blade(ray: &Ray, voxel: VoxelCoordinates, index: i32, size: Vec2) -> Option<(f32, f32)> {
    const BLADES_EACH_SIDE: f32 = 3.5;
    let (distance, place) = upright(ray, spot(voxel, index, 0.46 - size.x), size.x)?;
    let Vec2 { x: across, y: up } = place / size;
    let fanned = across / (0.45 + 0.55 * up * up);
    if fanned.abs() > 1.0 || up > 1.0 {
        return None;
    }
    let position = fanned * BLADES_EACH_SIDE + 0.5;
    let blade = floor(position);
    let lot = speckle(voxel.x * 16 + blade, voxel.z, index);
    let grown = up / (0.45 + 0.55 * lot);
    let is_on_blade = (position - blade as f32 - 0.5).abs() * 2.2 < 1.0 - grown * grown;
    is_on_blade.then_some((distance, 0.6 + 0.55 * grown + 0.2 * lot))
}

fn flower(ray: &Ray, at: &Crossing, index: i32, blur: f32) -> Option<Touch> {
    const STEM_RADIUS: f32 = 0.008;
    const LEAF_RADIUS: f32 = 0.03;
    let root = spot(at.voxel, index, 0.3);
    let head = level(root).with_y(0.16 + 0.24 * speckle(at.voxel.z, index, at.voxel.x));
    let distance = (head - ray.origin).dot(ray.direction);
    // From afar the heads grow, so that a meadow keeps its specks of colour.
    let radius = (blur * 0.6).clamp(0.05, 0.1);
    let off = (ray.at(distance) - head) / radius;
    if distance > 0.0 && off.length_squared() < 1.0 {
        let albedo = at.material.color * (0.9 + 0.35 * off.y);
        return Some(Touch {
            emission: albedo * (at.material.glow * 5.0),
            ..Touch::leaf(distance, albedo)
        });
    }
    let (distance, place) = upright(ray, root, STEM_RADIUS + 2.0 * LEAF_RADIUS)?;
    let leaves = (LEAF_RADIUS - (place.y - head.y * 0.3 - place.x.abs()).abs()).max(0.0) * 2.0;
    (place.y < head.y && place.x.abs() < STEM_RADIUS + leaves).then(|| Touch::leaf(distance, STEM))
}

/// A torch stands on the floor if there is one, and otherwise hangs on a wall.
fn torch_foot(land: &Land, voxel: VoxelCoordinates) -> Vec3A {
    let holds = |voxel| land.material(voxel).is_opaque;
    let wall = HexDirection::all()
        .into_iter()
        .find(|&side| holds(voxel.neighbor(side)));
    wall.filter(|_| !holds(voxel.below()))
        .map_or(Vec3A::ZERO, |side| level(side_normal(side) * 0.42))
}

fn torch(ray: &Ray, foot: Vec3A, color: Vec3A, blur: f32, flicker: f32) -> Option<Touch> {
    const STICK: Vec3A = vec3a(0.03, 0.33, 0.03);
    // The flame never shrinks below a pixel, or far torches would wink as the viewer moves.
    let size = vec3a(0.062, 0.115 * flicker, 0.062).max(Vec3A::splat((blur * 0.7).min(0.25)));
    let (origin, direction) = (
        (ray.origin - foot - Vec3A::Y * 0.42) / size,
        ray.direction / size,
    );
    let distance = -origin.dot(direction) / direction.length_squared();
    let nearest = origin + direction * distance;
    let taper = 1.0 + nearest.y.max(0.0) * 1.2;
    let heat = 1.0 - (nearest * vec3a(taper, 1.0, taper)).length_squared();
    if heat > 0.0 && distance > 0.0 {
        let emission = (color * color).lerp(color + 0.1, heat) * (3.0 + 11.0 * heat);
        return Some(Touch {
            emission,
            ..Touch::leaf(distance, Vec3A::ZERO)
        });
    }
    let (distance, normal) = ray.enter_box(foot - STICK.with_y(0.0), foot + STICK)?;
    Some(Touch {
        normal,
        ..Touch::leaf(distance, TORCH_WOOD)
    })
}

/// A glowing case in an iron frame, with a chain if there is something to hang from.
fn lantern(ray: &Ray, color: Vec3A, is_hung: bool) -> Option<Touch> {
    const CASE: Vec3A = vec3a(0.17, 0.4, 0.17);
    let iron = |half_width: f32, bottom: f32, top: f32| {
        let (distance, normal) = ray.enter_box(
            vec3a(-half_width, bottom, -half_width),
            vec3a(half_width, top, half_width),
        )?;
        Some(Touch {
            normal,
            ..Touch::leaf(distance, IRON)
        })
    };
    let case = ray
        .enter_box(-CASE.with_y(0.0), CASE)
        .map(|(distance, normal)| {
            let half = CASE.with_y(CASE.y / 2.0);
            let place =
                ((ray.at(distance) - Vec3A::Y * half.y) / half).reject_from_normalized(normal);
            let heat = if place.abs().max_element() < 0.82 {
                1.0 - place.length_squared() * 0.6
            } else {
                0.0
            };
            let emission = (color * color).lerp(color, heat) * (heat * (1.5 + 9.0 * heat * heat));
            Touch {
                distance,
                normal,
                albedo: IRON,
                emission,
            }
        });
    let chain = iron(0.018, CASE.y, VOXEL_RISE).filter(|_| is_hung);
    [
        iron(0.21, CASE.y - 0.02, CASE.y + 0.03),
        iron(0.1, CASE.y, CASE.y + 0.08),
        chain,
    ]
    .into_iter()
    .fold(case, Touch::nearer)
}

/// A six-sided column that ends in a point, unless another stands on it.
fn crystal(ray: &Ray, at: &Crossing, is_stacked: bool) -> Option<Touch> {
    let half_width = 0.24 + 0.14 * speckle(at.voxel.x, at.voxel.z, 0);
    let sides = HexDirection::all().map(|side| level(side_normal(side)));
    let walls = sides.iter().map(|&normal| (normal, half_width));
    let tip = sides
        .iter()
        .map(|side| ((*side * 0.74).with_y(0.67), VOXEL_RISE * 0.67));
    let (mut enter, mut exit, mut normal) = (at.enter, at.exit, at.face.normal());
    for (plane, offset) in walls.chain(tip.filter(|_| !is_stacked)) {
        let approach = ray.direction.dot(plane);
        let distance = (offset - ray.origin.dot(plane)) / approach;
        if approach >= 0.0 {
            exit = exit.min(distance);
        } else if distance > enter {
            (enter, normal) = (distance, plane);
        }
    }
    let (color, facing) = (at.material.color, -normal.dot(ray.direction));
    let emission = color * (at.material.glow * (0.35 + 1.1 * facing * facing + normal.y * 0.9));
    (enter < exit).then_some(Touch {
        distance: enter,
        normal,
        albedo: color * 0.35,
        emission,
    })
}
