//! Falling drops.

use super::mark::{Mark, MarkKind, Stroke, bucket};
use super::random::Random;
use super::scene::ScenePoint;
use super::stage::Stage;
use super::{HORIZON, by_depth};

pub(super) const CAPACITY: usize = 4096;

/// Rows that the nearest and the farthest drops fall in a tick, before their own variation.
const NEAR_SPEED: f32 = 1.2;
const FAR_SPEED: f32 = 0.25;
const SPEED_VARIATION: f32 = 0.2;

/// The length of a trail in cells, head included, for each depth bucket.
const TRAIL_LENGTHS: [u8; 8] = [1, 2, 2, 3, 3, 4, 4, 4];

/// Where a drop came down on something that shows. `z` is that surface's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Landing {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub flow: [f32; 2],
}

pub(super) struct Droplets {
    x: Box<[f32; CAPACITY]>,
    y: Box<[f32; CAPACITY]>,
    z: Box<[f32; CAPACITY]>,
    v: Box<[f32; CAPACITY]>,
    count: usize,
}

impl Droplets {
    pub fn new() -> Self {
        let column = || Box::new([0.0; CAPACITY]);
        Self {
            x: column(),
            y: column(),
            z: column(),
            v: column(),
            count: 0,
        }
    }

    /// Starts drops just above the screen, as many as there is room for.
    pub fn start(&mut self, wanted: usize, stage: &Stage, random: &mut Random) {
        for _ in 0..wanted.min(CAPACITY - self.count) {
            let z = random.unit();
            let v = by_depth(NEAR_SPEED, FAR_SPEED, z)
                * random.between(1.0 - SPEED_VARIATION, 1.0 + SPEED_VARIATION);
            self.push(
                random.between(0.0, stage.width()),
                random.between(-2.0, -1.0),
                z,
                v,
            );
        }
    }

    pub fn push(&mut self, x: f32, y: f32, z: f32, v: f32) {
        let i = self.count;
        (self.x[i], self.y[i], self.z[i], self.v[i]) = (x, y, z, v);
        self.count += 1;
    }

    pub fn stretch(&mut self, across: f32, down: f32) {
        for i in 0..self.count {
            self.x[i] *= across;
            self.y[i] *= down;
        }
    }

    /// Lets every drop fall for a tick, and reports those that land in sight.
    pub fn advance(&mut self, stage: &Stage, slant: f32, mut land: impl FnMut(Landing)) {
        for i in (0..self.count).rev() {
            let (from, z) = (self.y[i], self.z[i]);
            let ground_line = stage.height() * by_depth(1.0, HORIZON, z);
            let x = wrap(self.x[i] + slant * self.v[i], stage.width());
            let to = from + self.v[i];
            (self.x[i], self.y[i]) = (x, to);

            // The nearest ground line is the screen's lower edge, which belongs to the last row.
            let last_row = to.min(ground_line).min(stage.height() - 1.0);
            if let Some((y, surface)) = first_contact(stage, x, from, last_row, z) {
                land_on(surface, x, y, &mut land);
            } else if to < ground_line {
                continue;
            } else if let Some(behind) = stage.at(x, last_row)
                && !behind.is_sky()
                && !behind.hides(z)
            {
                land_on(behind, x, last_row, &mut land);
            }
            self.remove(i);
        }
    }

    #[inline]
    pub fn draw(&self, stage: &Stage, slant: f32, paint: &mut impl FnMut(Stroke)) {
        for i in 0..self.count {
            let (mut x, mut y, z) = (self.x[i], self.y[i], self.z[i]);
            let bucket = bucket(z);
            for trail in 0..TRAIL_LENGTHS[usize::from(bucket)] {
                if stage
                    .at(x, y)
                    .is_some_and(|point| point.is_open(z) & !point.hides(z))
                {
                    paint(Stroke {
                        x,
                        y,
                        z,
                        mark: Mark::new(MarkKind::Drop, bucket, trail),
                    });
                }
                x -= slant;
                y -= 1.0;
            }
        }
    }

    fn remove(&mut self, i: usize) {
        self.count -= 1;
        let last = self.count;
        (self.x[i], self.y[i], self.z[i], self.v[i]) =
            (self.x[last], self.y[last], self.z[last], self.v[last]);
    }

    /// Each drop's `[x, y, z, v]`.
    #[cfg(test)]
    pub fn all(&self) -> Vec<[f32; 4]> {
        (0..self.count)
            .map(|i| [self.x[i], self.y[i], self.z[i], self.v[i]])
            .collect()
    }
}

/// Brings a drop that the wind blew off one side back on the other.
#[inline]
fn wrap(x: f32, width: f32) -> f32 {
    if x < 0.0 {
        x + width
    } else if x >= width {
        x - width
    } else {
        x
    }
}

/// The first surface that a drop touches between two heights. Every row is tested, because a
/// fast drop crosses more than one in a tick.
#[inline]
fn first_contact<'a>(
    stage: &Stage<'a>,
    x: f32,
    from: f32,
    to: f32,
    z: f32,
) -> Option<(f32, &'a ScenePoint)> {
    let mut y = from;
    loop {
        y = (y + 1.0).min(to);
        if let Some(surface) = stage.at(x, y).filter(|point| point.touches(z)) {
            return Some((y, surface));
        }
        if y >= to {
            return None;
        }
    }
}

/// Reports a landing, unless a roof keeps the rain off that surface.
#[inline]
fn land_on(surface: &ScenePoint, x: f32, y: f32, land: &mut impl FnMut(Landing)) {
    let z = surface.z();
    if surface.is_open(z) {
        land(Landing {
            x,
            y,
            z,
            flow: surface.flow,
        });
    }
}
