//! Falling drops.
//!
//! A drop starts above the screen at a random `x` and `z`, and is tested at every row that it
//! crosses. It hits a surface at about its own depth, and never the sky. With no hit it ends on the
//! ground line, which runs from the screen's lower edge for the nearest drop to the horizon for the
//! farthest. It splashes there unless that is sky or hidden.

use super::backdrop::{Backdrop, Level};
use super::canvas::Brush;
use super::mark::{Mark, MarkKind};
use super::point::{STEPS, ScreenPoint, steps};
use super::random::Random;
use super::stage::Stage;
use super::{HORIZON, by_depth};

pub(super) const CAPACITY: usize = 4096;

/// Rows that the nearest and the farthest drops fall in a tick, before their own variation.
const NEAR_SPEED: f32 = 1.2;
const FAR_SPEED: f32 = 0.25;
const SPEED_VARIATION: f32 = 0.2;

/// A drop that is no faster enters at most one row in a tick, however its place is rounded.
const ONE_ROW_SPEED: f32 = 0.99;

/// The length of a trail in cells, head included, for each depth bucket.
const TRAIL_LENGTHS: [u8; 8] = [1, 2, 2, 3, 3, 4, 4, 4];

/// A flake sways up to so many columns a row, to and fro in so many rows.
const SWAY: f32 = 0.9;
const SWAY_ROWS: f32 = 9.0;
/// Flakes are large from this depth bucket on.
const FIRST_LARGE_FLAKE: u8 = 5;

/// Where a drop came down on something that shows. `z` is that surface's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Landing {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub flow: [f32; 2],
}

/// They are kept in order from far to near, so that a nearer one simply paints over a farther.
pub(super) struct Droplets {
    x: Box<[f32; CAPACITY]>,
    y: Box<[f32; CAPACITY]>,
    z: Box<[f32; CAPACITY]>,
    v: Box<[f32; CAPACITY]>,
    level: Box<[Level; CAPACITY]>,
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
            level: Box::new([Level::default(); CAPACITY]),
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

    /// Adds a drop. There must be room for it.
    pub fn push(&mut self, x: f32, y: f32, z: f32, v: f32) {
        let (i, count) = (
            self.z[..self.count].partition_point(|&other| other > z),
            self.count,
        );
        for (column, value) in self.columns().into_iter().zip([x, y, z, v]) {
            column.copy_within(i..count, i + 1);
            column[i] = value;
        }
        self.level.copy_within(i..count, i + 1);
        self.level[i] = Level::in_air(z);
        self.count += 1;
    }

    pub fn stretch(&mut self, across: f32, down: f32) {
        for i in 0..self.count {
            self.x[i] *= across;
            self.y[i] *= down;
        }
    }

    /// Lets every drop fall for a tick.
    pub fn fall(&mut self, stage: &Stage, slant: f32) {
        let (width, count) = (stage.width(), self.count);
        for ((x, y), v) in self.x[..count]
            .iter_mut()
            .zip(&mut self.y[..count])
            .zip(&self.v[..count])
        {
            (*x, *y) = (wrap(*x + slant * v, width), *y + v);
        }
    }

    /// Lets every drop fall as a flake, at a share of its speed, swaying as it goes.
    pub fn drift(&mut self, stage: &Stage, slant: f32, pace: f32) {
        for i in 0..self.count {
            let (fall, phase) = (self.v[i] * pace, self.y[i] / SWAY_ROWS + self.z[i] * 97.0);
            let sway = ((phase.fract() - 0.5).abs() * 4.0 - 1.0) * SWAY;
            self.x[i] = wrap(self.x[i] + (2.0 * slant + sway) * fall, stage.width());
            self.y[i] += fall;
        }
    }

    /// Ends the drops that have come down, and reports those that land in sight.
    pub fn land(&mut self, stage: &Stage, mut land: impl FnMut(Landing)) {
        let mut unchecked = self.count;
        while let Some(i) = self.last_that_may_land(stage, unchecked) {
            self.try_to_land(i, stage, &mut land);
            unchecked = i;
        }
    }

    /// Searches back from `end`, past the drops that are plainly still in the air. Most are.
    #[inline(never)]
    fn last_that_may_land(&self, stage: &Stage, end: usize) -> Option<usize> {
        let height = stage.height();
        (0..end.min(CAPACITY)).rfind(|&i| {
            let (place, y) = (ScreenPoint::new(self.x[i], self.y[i]), self.y[i]);
            self.v[i] > ONE_ROW_SPEED
                || y >= lower(ground_line(height, self.z[i]), height - 1.0)
                || stage.at(place).is_some_and(|it| it.touches(self.level[i]))
        })
    }

    fn try_to_land(&mut self, i: usize, stage: &Stage, land: &mut impl FnMut(Landing)) {
        let (x, y, level) = (self.x[i], self.y[i], self.level[i]);
        let ground_line = ground_line(stage.height(), self.z[i]);
        // The nearest ground line is the screen's lower edge, which belongs to the last row.
        let end = ScreenPoint::new(x, lower(lower(y, ground_line), stage.height() - 1.0));
        let mut contact = first_contact(stage, ScreenPoint::new(x, y - self.v[i]), end, level);
        if contact.is_none() {
            if y < ground_line {
                return;
            }
            let is_ground = |behind: &Backdrop| !behind.is_sky() && !behind.hides(level);
            contact = stage.at(end).filter(is_ground).map(|ground| (end, ground));
        }
        if let Some(landing) = contact.and_then(|(place, surface)| land_on(stage, place, surface)) {
            land(landing);
        }
        self.remove(i);
    }

    // On its own, this loop keeps its values in registers.
    #[inline(never)]
    pub fn draw(&self, stage: &Stage, slant: f32, is_snow: bool, brush: &mut impl Brush) {
        if is_snow {
            return self.draw_flakes(stage, brush);
        }
        let lean = steps(-slant);
        for i in 0..self.count.min(CAPACITY) {
            let (mut place, z) = (ScreenPoint::new(self.x[i], self.y[i]), self.z[i]);
            let level = self.level[i];
            for trail in 0..TRAIL_LENGTHS[usize::from(level.bucket)] {
                if stage.at(place).is_some_and(|point| point.shows(level)) {
                    brush.paint(place, z, Mark::new(MarkKind::Drop, level.bucket, trail));
                }
                place = place.moved(lean, -STEPS);
            }
        }
    }

    fn draw_flakes(&self, stage: &Stage, brush: &mut impl Brush) {
        for i in 0..self.count {
            let (place, level) = (ScreenPoint::new(self.x[i], self.y[i]), self.level[i]);
            if stage.at(place).is_some_and(|point| point.shows(level)) {
                let size = u8::from(level.bucket >= FIRST_LARGE_FLAKE);
                brush.paint(
                    place,
                    self.z[i],
                    Mark::new(MarkKind::Flake, level.bucket, size),
                );
            }
        }
    }

    fn remove(&mut self, i: usize) {
        let count = self.count;
        for column in self.columns() {
            column.copy_within(i + 1..count, i);
        }
        self.level.copy_within(i + 1..count, i);
        self.count -= 1;
    }

    fn columns(&mut self) -> [&mut [f32; CAPACITY]; 4] {
        [&mut self.x, &mut self.y, &mut self.z, &mut self.v]
    }

    /// Each drop's `[x, y, z, v]`.
    #[cfg(test)]
    pub fn all(&self) -> Vec<[f32; 4]> {
        (0..self.count)
            .map(|i| [self.x[i], self.y[i], self.z[i], self.v[i]])
            .collect()
    }
}

/// The row at which a drop ends if it hits nothing.
#[inline]
fn ground_line(height: f32, z: f32) -> f32 {
    height * by_depth(1.0, HORIZON, z)
}

/// `f32::min` as one instruction, without its care for NaN.
#[inline]
fn lower(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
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

/// The first surface that a drop touches after it leaves `from`. Every row is tested, because a
/// fast drop crosses more than one in a tick.
#[inline]
fn first_contact(
    stage: &Stage,
    from: ScreenPoint,
    to: ScreenPoint,
    level: Level,
) -> Option<(ScreenPoint, Backdrop)> {
    let contact = |place| {
        Some((
            place,
            stage.at(place).filter(|behind| behind.touches(level))?,
        ))
    };
    let mut place = from.moved(0, STEPS);
    while place.is_above(to) {
        if let Some(contact) = contact(place) {
            return Some(contact);
        }
        place = place.moved(0, STEPS);
    }
    contact(to)
}

/// The landing on a surface, unless a roof keeps the rain off it.
fn land_on(stage: &Stage, place: ScreenPoint, surface: Backdrop) -> Option<Landing> {
    let ((x, y), z, flow) = (place.to_cells(), surface.z(), stage.flow(place));
    surface
        .is_open(Level::on_ground(z))
        .then_some(Landing { x, y, z, flow })
}
