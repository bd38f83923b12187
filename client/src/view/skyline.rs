//! The height of the land by bearing and distance from the eye, so that rays can skip empty air.
//!
//! The columns along each of a few hundred spokes are walked once a frame. Spokes are less than a
//! cell apart even where the fog ends, so every column between two of them is crossed by one.

use std::sync::OnceLock;

use glam::{Vec2, Vec3A, Vec3Swizzles, Vec4};
use hexfall_look::math::{floor, higher, lower};
use hexfall_look::prism::{VOXEL_RISE, level};

use super::land::Land;
use super::space::Ray;
use super::walk::Walk;

/// The widest gap between two spokes. A cell is 1 across at its narrowest.
const WIDEST_GAP: f32 = 0.9;

/// No part of a cell is farther than this from its centre, with a margin for rounding.
const CELL_RADIUS: f32 = VOXEL_RISE + 0.01;

/// Rings are 1 wide, and are tested this many at a time.
const RINGS_PER_BAND: usize = 8;

/// The highest column in each ring round the eye, between two spokes.
pub(super) struct Wedge {
    bands: Vec<[Vec4; 2]>,
}

pub(super) struct Skyline<'a> {
    land: &'a Land<'a>,
    eye: Vec3A,
    ring_count: usize,
    /// Each is made when a ray first needs it.
    spokes: Vec<OnceLock<Vec<f32>>>,
    wedges: Vec<OnceLock<Wedge>>,
}

impl<'a> Skyline<'a> {
    pub fn new(land: &'a Land<'a>, eye: Vec3A) -> Self {
        let range = land.range;
        let ring_count = (range as usize + 1).next_multiple_of(RINGS_PER_BAND);
        let count = (PERIMETER * (range + 2.0 * CELL_RADIUS) / WIDEST_GAP) as usize + 1;
        Self {
            land,
            eye,
            ring_count,
            spokes: (0..count).map(|_| OnceLock::new()).collect(),
            wedges: (0..count).map(|_| OnceLock::new()).collect(),
        }
    }

    /// The wedge that holds every ray which leaves the eye on this bearing.
    #[inline]
    pub fn wedge(&self, direction: Vec3A) -> &Wedge {
        let count = self.wedges.len();
        let index =
            (floor(to_turn(direction.xz()) * count as i32 as f32).max(0) as usize).min(count - 1);
        self.wedges[index]
            .get_or_init(|| Wedge::between(self.spoke(index), self.spoke((index + 1) % count)))
    }

    /// The highest column on a spoke whose centre is in each ring, from ring -1 on.
    fn spoke(&self, index: usize) -> &[f32] {
        self.spokes[index].get_or_init(|| {
            let bearing = from_turn(index as f32 / self.spokes.len() as f32);
            let ray = Ray {
                origin: self.eye,
                direction: level(bearing.normalize()),
            };
            let space = &self.land.space;
            let mut rings = vec![f32::MIN; self.ring_count + 2];
            let mut walk = Walk::new(space, &ray, 0.0);
            // No ray goes beyond the range, so the rings that only round off the last band stay empty.
            let in_range = &mut rings[..self.land.range as usize + 3];
            while let Some(ring) = in_range
                .get_mut(floor(space.centre(walk.hex).distance(self.eye.xz()) + 1.0) as usize)
            {
                *ring = higher(*ring, self.land.heights.at(walk.hex));
                walk.step();
            }
            rings
        })
    }
}

impl Wedge {
    fn between(left: &[f32], right: &[f32]) -> Self {
        let centres =
            |first: usize| Vec4::from_slice(&left[first..]).max(Vec4::from_slice(&right[first..]));
        // A spoke notes each column in the ring of its centre, but it reaches into the next ones.
        let rings = |first: usize| {
            centres(first)
                .max(centres(first + 1))
                .max(centres(first + 2))
        };
        let starts = (0..left.len() - 2).step_by(RINGS_PER_BAND);
        Self {
            bands: starts
                .map(|first| [rings(first), rings(first + 4)])
                .collect(),
        }
    }

    /// For a ray that heads away from the eye and starts `out` from it on the level: a function
    /// from a distance along the ray to the next at which it may touch a column.
    #[inline]
    pub fn clearance(&self, ray: &Ray, out: f32) -> impl Fn(f32) -> Option<f32> {
        let run = ray.run();
        let slope = ray.direction.y / run;
        let at_eye = ray.origin.y - slope * out;
        move |distance| {
            let ring =
                self.next_contact(floor(out + distance * run).max(0) as usize, at_eye, slope)?;
            Some(higher((ring as i32 as f32 - out) / run, distance))
        }
    }

    /// The first ring from `first` on whose height is above some part of a line.
    #[inline]
    fn next_contact(&self, first: usize, at_eye: f32, slope: f32) -> Option<usize> {
        let start = first - first % RINGS_PER_BAND;
        // The lowest that the line is in each of a band's first four rings.
        let mut lows = (Vec4::new(0.0, 1.0, 2.0, 3.0) + start as i32 as f32) * slope
            + (at_eye + lower(slope, 0.0));
        let mut wanted = u32::MAX << (first - start);
        for (band, [near, far]) in self.bands.iter().enumerate().skip(start / RINGS_PER_BAND) {
            let dips =
                lows.cmplt(*near).bitmask() | (lows + slope * 4.0).cmplt(*far).bitmask() << 4;
            if dips & wanted != 0 {
                return Some(band * RINGS_PER_BAND + (dips & wanted).trailing_zeros() as usize);
            }
            lows += slope * RINGS_PER_BAND as f32;
            wanted = u32::MAX;
        }
        None
    }
}

/// Bearings are measured round a square of this perimeter, which needs no trigonometry.
const PERIMETER: f32 = 8.0;

/// A bearing as a share of the way round the square, from its north-east corner.
#[inline]
fn to_turn(bearing: Vec2) -> f32 {
    let along = if bearing.x.abs() > bearing.y.abs() {
        (if bearing.x > 0.0 { 1.0 } else { 5.0 }) + bearing.y / bearing.x
    } else {
        (if bearing.y > 0.0 { 3.0 } else { 7.0 }) - bearing.x / bearing.y
    };
    along / PERIMETER
}

fn from_turn(turn: f32) -> Vec2 {
    match turn * PERIMETER {
        along @ ..2.0 => Vec2::new(1.0, along - 1.0),
        along @ ..4.0 => Vec2::new(3.0 - along, 1.0),
        along @ ..6.0 => Vec2::new(-1.0, 5.0 - along),
        along => Vec2::new(along - 7.0, -1.0),
    }
}
