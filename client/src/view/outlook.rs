//! Which way to look for the best view.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use hexfall_hex::VoxelCoordinates;

use super::camera::{Camera, EYE_HEIGHT, Lens, Point};
use super::environment::Environment;
use super::land::Land;
use super::material::Look;
use super::math::ramp;
use super::painter::{Hit, Painter};
use super::scenery::Scenery;
use super::space::Ray;

/// The panorama is sampled on so many bearings, of which a view takes in this many each side.
const BEARINGS: usize = 72;
const HALF_VIEW: usize = 8;

/// The slopes of the rays on each bearing, closest together round the horizon.
const SLOPES: [f32; 12] = [
    0.3, 0.2, 0.12, 0.06, 0.02, -0.02, -0.06, -0.1, -0.15, -0.22, -0.3, -0.4,
];

/// The shares of a set of rays that end on each kind of thing.
#[derive(Clone, Copy, Default)]
struct Tally {
    water: f32,
    trees: f32,
    /// Buildings and whatever glows.
    landmarks: f32,
    /// Far land that stands against the sky.
    heights: f32,
    /// Things so near that they block the view.
    clutter: f32,
}

/// The compass bearing, in radians, of the finest view for someone who stands at `feet`.
///
/// It favours an open view that has water, trees, hills and buildings all at once, lit from the side.
pub fn outlook(scenery: &Scenery, feet: VoxelCoordinates, hour: f32) -> f32 {
    let camera = Camera::new(Point::on_floor_of(feet).raised(EYE_HEIGHT), 0.0, 0.0);
    let lens = Lens::new(&camera, Vec2::splat(100.0));
    let land = Land::new(scenery, lens.space);
    let painter = Painter::new(&land, scenery, lens, &Environment::new(hour));

    let yaw = |bearing: usize| bearing as f32 * TAU / BEARINGS as f32;
    let heading = |bearing| -Vec2::from_angle(yaw(bearing)).perp();
    let panorama: Vec<Tally> = (0..BEARINGS)
        .map(|bearing| Tally::along(&painter, heading(bearing)))
        .collect();
    let score = |bearing: usize| {
        let sidelight = heading(bearing)
            .perp_dot(painter.sky.daylight.source.xz())
            .abs();
        Tally::of_view(&panorama, bearing).beauty() + 0.4 * sidelight
    };
    (0..BEARINGS)
        .max_by(|&a, &b| score(a).total_cmp(&score(b)))
        .map_or(0.0, yaw)
}

impl Tally {
    fn along(painter: &Painter, heading: Vec2) -> Self {
        let share = 1.0 / SLOPES.len() as f32;
        let mut tally = Self::default();
        for slope in SLOPES {
            let ray = Ray {
                origin: painter.lens.eye,
                direction: Vec3::new(heading.x, slope, heading.y).normalize(),
            };
            let (Some(hit), _) =
                painter.first_hit(&ray, painter.length_in_range(&ray, 0.0) * 0.85, 0.0)
            else {
                continue;
            };
            if slope > -0.12 {
                tally.clutter += share * ramp(14.0, 3.0, hit.distance());
            }
            match hit {
                Hit::Water(_) => tally.water += share,
                Hit::Block(surface) => match surface.at.material.look {
                    Look::Foliage => tally.trees += share,
                    Look::Planks | Look::Bricks | Look::Lamp => tally.landmarks += share,
                    _ if slope > 0.0 => tally.heights += share * ramp(15.0, 40.0, surface.at.enter),
                    _ => {}
                },
                Hit::Prop(touch, _) => {
                    tally.landmarks += share * touch.emission.max_element().min(1.0);
                }
            }
        }
        tally
    }

    /// The mean over the bearings in view, of which the middle ones count most.
    fn of_view(panorama: &[Self], middle: usize) -> Self {
        let mut view = Self::default();
        for step in 0..=2 * HALF_VIEW {
            let part = panorama[(middle + BEARINGS + step - HALF_VIEW) % BEARINGS];
            let weight = (2 * HALF_VIEW - step.abs_diff(HALF_VIEW)) as f32
                / (3 * HALF_VIEW * HALF_VIEW) as f32;
            view.water += part.water * weight;
            view.trees += part.trees * weight;
            view.landmarks += part.landmarks * weight;
            view.heights += part.heights * weight;
            view.clutter += part.clutter * weight;
        }
        view
    }

    /// Each good thing counts for less the more of it there is, so a mix wins.
    fn beauty(&self) -> f32 {
        let enough = |share: f32, plenty: f32| share / (share + plenty);
        3.0 * enough(self.water, 0.08)
            + 1.5 * enough(self.trees, 0.05)
            + 1.2 * enough(self.heights, 0.04)
            + enough(self.landmarks, 0.01)
            - 4.0 * self.clutter
    }
}
