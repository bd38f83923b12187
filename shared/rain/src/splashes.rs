//! What a drop leaves where it lands.

use super::backdrop::Level;
use super::by_depth;
use super::canvas::Brush;
use super::droplets::Landing;
use super::mark::{Mark, MarkKind};
use super::point::{ScreenPoint, steps};
use super::random::Random;
use super::stage::Stage;

pub(super) const CAPACITY: usize = 512;

const FRAMES: u8 = 24;
const KEYFRAMES: usize = 8;
const FRAMES_PER_KEYFRAME: u8 = FRAMES / KEYFRAMES as u8;

/// Columns that the nearest splash drifts in a frame.
const DRIFT: f32 = 0.04;

/// The size of the nearest splash, as a share of the keyframes' offsets. The farthest has none.
const NEAR_SIZE: f32 = 1.25;

/// A splash smaller than this is drawn as the first piece of each keyframe alone.
const SMALLEST_WHOLE_SIZE: f32 = 0.6;

// The characters of a splash, as the encoding numbers them.
const DOT: u8 = 0;
const JET: u8 = 1;
const FLECK: u8 = 2;
const IMPACT: u8 = 3;
const LEFT_WALL: u8 = 4;
const RIGHT_WALL: u8 = 5;
const FALLING: u8 = 6;
const SETTLED: u8 = 7;

/// Columns rightward, rows upward, and a character.
type Piece = (i8, i8, u8);
type Keyframes = [&'static [Piece]; KEYFRAMES];

const CROWN: Keyframes = [
    &[(0, 0, IMPACT)],
    &[(0, 0, JET), (-1, 0, LEFT_WALL), (1, 0, RIGHT_WALL)],
    &[(0, 1, FLECK), (-1, 0, LEFT_WALL), (1, 0, RIGHT_WALL)],
    &[(0, 1, DOT), (-1, 1, FLECK), (1, 1, FLECK)],
    &[(-2, 1, DOT), (2, 1, DOT)],
    &[(-2, 0, FLECK), (2, 0, FLECK)],
    &[(-2, 0, FALLING), (2, 0, FALLING)],
    &[(0, 0, SETTLED)],
];

const LEFT_BURST: Keyframes = [
    &[(0, 0, IMPACT)],
    &[(-1, 0, LEFT_WALL), (0, 0, JET)],
    &[(-1, 0, LEFT_WALL), (-2, 1, DOT)],
    &[(-2, 1, FLECK), (-1, 1, DOT)],
    &[(-3, 1, DOT), (-1, 0, FLECK)],
    &[(-3, 0, FLECK), (-2, 0, FALLING)],
    &[(-3, 0, FALLING)],
    &[(-3, 0, SETTLED)],
];

const RIGHT_BURST: Keyframes = [
    &[(0, 0, IMPACT)],
    &[(1, 0, RIGHT_WALL), (0, 0, DOT)],
    &[(1, 0, RIGHT_WALL), (1, 1, DOT)],
    &[(2, 1, DOT), (1, 1, FLECK)],
    &[(2, 1, FLECK), (2, 0, FLECK)],
    &[(3, 1, FALLING), (2, 0, FALLING)],
    &[(3, 0, FALLING)],
    &[(3, 0, SETTLED)],
];

const SPRAY: Keyframes = [
    &[(0, 0, IMPACT)],
    &[(0, 0, FLECK), (1, 0, DOT)],
    &[(0, 1, DOT), (-1, 0, FLECK), (1, 0, FLECK)],
    &[(0, 1, FLECK), (-2, 1, DOT), (1, 1, DOT)],
    &[(0, 2, DOT), (2, 1, DOT)],
    &[(0, 1, FALLING), (-2, 0, FALLING)],
    &[(1, 0, FALLING)],
    &[(0, 0, SETTLED)],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Crown,
    LeftBurst,
    RightBurst,
    Spray,
}

impl Shape {
    pub const ALL: [Self; 4] = [Self::Crown, Self::LeftBurst, Self::RightBurst, Self::Spray];

    #[inline]
    fn pieces(self, frame: u8) -> &'static [Piece] {
        static KEYFRAMES_BY_SHAPE: [Keyframes; 4] = [CROWN, LEFT_BURST, RIGHT_BURST, SPRAY];
        KEYFRAMES_BY_SHAPE[self as usize][usize::from(frame / FRAMES_PER_KEYFRAME)]
    }
}

pub(super) struct Splashes {
    x: Box<[f32; CAPACITY]>,
    y: Box<[f32; CAPACITY]>,
    z: Box<[f32; CAPACITY]>,
    level: Box<[Level; CAPACITY]>,
    frame: Box<[u8; CAPACITY]>,
    /// The way it drifts, from -1 (leftward) to 1.
    dir: Box<[f32; CAPACITY]>,
    shape: Box<[Shape; CAPACITY]>,
    count: usize,
}

impl Splashes {
    pub fn new() -> Self {
        let column = || Box::new([0.0; CAPACITY]);
        Self {
            x: column(),
            y: column(),
            z: column(),
            level: Box::new([Level::default(); CAPACITY]),
            frame: Box::new([0; CAPACITY]),
            dir: column(),
            shape: Box::new([Shape::Crown; CAPACITY]),
            count: 0,
        }
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Starts a splash of any shape, which tends to drift downhill.
    pub fn start(&mut self, landing: &Landing, random: &mut Random) {
        let shape = Shape::ALL[(random.unit() * Shape::ALL.len() as f32) as usize];
        let dir = (landing.flow[0] + random.between(-1.0, 1.0)) / 2.0;
        self.push(landing, shape, dir);
    }

    /// Adds a splash, if there is room.
    pub fn push(&mut self, landing: &Landing, shape: Shape, dir: f32) {
        let i = self.count;
        if i < CAPACITY {
            (self.x[i], self.y[i], self.z[i]) = (landing.x, landing.y, landing.z);
            (self.frame[i], self.dir[i], self.shape[i]) = (0, dir, shape);
            self.level[i] = Level::on_ground(landing.z);
            self.count += 1;
        }
    }

    pub fn advance(&mut self) {
        let count = self.count.min(CAPACITY);
        for i in 0..count {
            self.x[i] += self.dir[i] * by_depth(DRIFT, 0.0, self.z[i]);
        }
        self.frame[..count].iter_mut().for_each(|frame| *frame += 1);
        let mut unchecked = count;
        while let Some(i) = self.frame[..unchecked]
            .iter()
            .rposition(|&frame| frame == FRAMES)
        {
            self.remove(i);
            unchecked = i;
        }
    }

    // On its own, this loop keeps its values in registers.
    #[inline(never)]
    pub fn draw(&self, stage: &Stage, brush: &mut impl Brush) {
        for i in 0..self.count.min(CAPACITY) {
            let z = self.z[i];
            let (size, level) = (by_depth(NEAR_SIZE, 0.0, z), self.level[i]);
            let pieces = self.shape[i].pieces(self.frame[i]);
            let shown = if size < SMALLEST_WHOLE_SIZE {
                &pieces[..1]
            } else {
                pieces
            };
            let (middle, size) = (ScreenPoint::new(self.x[i], self.y[i]), steps(size));
            for &(right, up, character) in shown {
                let place = middle.moved(i32::from(right) * size, -i32::from(up) * size);
                if stage.at(place).is_some_and(|point| point.shows(level)) {
                    brush.paint(
                        place,
                        z,
                        Mark::new(MarkKind::Splash, level.bucket, character),
                    );
                }
            }
        }
    }

    fn remove(&mut self, i: usize) {
        self.count -= 1;
        let last = self.count;
        (self.x[i], self.y[i], self.z[i]) = (self.x[last], self.y[last], self.z[last]);
        self.level[i] = self.level[last];
        (self.frame[i], self.dir[i], self.shape[i]) =
            (self.frame[last], self.dir[last], self.shape[last]);
    }

    #[cfg(test)]
    pub fn shapes(&self) -> &[Shape] {
        &self.shape[..self.count]
    }
}
