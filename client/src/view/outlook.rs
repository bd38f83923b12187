//! Which way to look for the best view.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3Swizzles};
use hexfall_hex::VoxelCoordinates;
use hexfall_look::material::Look;
use hexfall_look::math::ramp;

use super::camera::{Camera, Lens};
use super::environment::Environment;
use super::hit::Hit;
use super::land::Land;
use super::painter::Painter;
use super::scenery::Scenery;
use super::space::Ray;
use super::{EYE_HEIGHT, Point};

const BEARINGS: u16 = 36;

/// A view is judged by this many rays across and down.
const PROBES: (u16, u16) = (24, 14);

/// How far an [`overview`] stands back from its subject, in cells.
pub const OVERVIEW_DISTANCE: f32 = 54.0;

/// How far it hovers above its subject, in voxels.
const OVERVIEW_HEIGHT: f64 = 22.0;

/// The compass bearing, in radians, of the finest view for someone who stands at `feet`.
///
/// It favours an open view with water, trees, hills and buildings all at once, lit from the side.
pub fn outlook(scenery: &Scenery, feet: VoxelCoordinates, hour: f32) -> f32 {
    let eye = Point::on_floor_of(feet).raised(EYE_HEIGHT);
    best_bearing(|yaw| beauty(scenery, &Camera::new(eye, yaw, 0.0), hour))
}

/// A level camera in the air that faces `subject` from the side with the finest view.
pub fn overview(scenery: &Scenery, subject: VoxelCoordinates, hour: f32) -> Camera {
    let above = Point::on_floor_of(subject).raised(OVERVIEW_HEIGHT);
    let camera = |yaw: f32| {
        let back = (Vec2::from_angle(yaw).perp() * OVERVIEW_DISTANCE).as_dvec2();
        Camera::new(
            Point {
                x: above.x + back.x,
                z: above.z + back.y,
                ..above
            },
            yaw,
            0.0,
        )
    };
    camera(best_bearing(|yaw| beauty(scenery, &camera(yaw), hour)))
}

fn best_bearing(score: impl Fn(f32) -> f32) -> f32 {
    let bearings = (0..BEARINGS).map(|step| f32::from(step) * TAU / f32::from(BEARINGS));
    bearings
        .map(|yaw| (score(yaw), yaw))
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(0.0, |(_, yaw)| yaw)
}

/// The shares of a view that show each kind of thing.
#[derive(Default)]
struct Tally {
    sky: f32,
    water: f32,
    trees: f32,
    ground: f32,
    /// Buildings and whatever glows.
    landmarks: f32,
    /// Things so near that they block the view.
    clutter: f32,
}

fn beauty(scenery: &Scenery, camera: &Camera, hour: f32) -> f32 {
    let lens = Lens::new(camera, Vec2::new(PROBES.0.into(), PROBES.1.into()));
    let land = Land::new(scenery, &lens, scenery.view_distance);
    let painter = Painter::new(&land, scenery, lens, &Environment::new(hour));
    let mut tally = Tally::default();
    for (x, y) in (0..PROBES.0).flat_map(|x| (0..PROBES.1).map(move |y| (x, y))) {
        let ray = lens.ray(Vec2::new(x.into(), y.into()) + 0.5);
        let hit = painter
            .first_hit(&ray, painter.length_in_range(&ray, 0.0), 0.0)
            .hit;
        tally.add(&ray, hit, 1.0 / f32::from(PROBES.0 * PROBES.1));
    }
    let source = painter.sky.daylight.source.xz();
    let (sidelight, backlight) = (
        lens.right.xz().dot(source).abs(),
        -lens.right.xz().perp().dot(source),
    );
    // Each good thing counts for less the more of it there is, so a mix wins.
    let enough = |share: f32, plenty: f32| share / (share + plenty);
    3.5 * enough(tally.water, 0.08)
        + 3.0 * enough(tally.sky, 0.1)
        + 2.0 * enough(tally.trees, 0.04)
        + 2.0 * enough(tally.ground, 0.1)
        + 0.7 * enough(tally.landmarks, 0.005)
        - 6.0 * tally.clutter
        + 0.5 * sidelight
        - 0.2 * backlight
}

impl Tally {
    fn add(&mut self, ray: &Ray, hit: Option<Hit>, share: f32) {
        let Some(hit) = hit else {
            self.sky += share;
            return;
        };
        // The ground at one's feet is near too, but blocks nothing.
        let is_foliage =
            matches!(&hit, Hit::Block(surface) if surface.at.material.look == Look::Foliage);
        if ray.direction.y > -0.12 || is_foliage {
            self.clutter += share * ramp(24.0, 3.0, hit.distance());
        }
        let kind = match hit {
            Hit::Water(_) => &mut self.water,
            Hit::Block(surface) => match surface.at.material.look {
                Look::Foliage => &mut self.trees,
                Look::Planks | Look::Bricks => &mut self.landmarks,
                _ => &mut self.ground,
            },
            Hit::Prop(touch, _) if touch.emission.max_element() > 0.0 => &mut self.landmarks,
            Hit::Prop(..) => &mut self.ground,
        };
        *kind += share;
    }
}
