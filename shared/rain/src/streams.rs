//! Water that runs down the surface where it landed.

use super::backdrop::Level;
use super::canvas::Brush;
use super::droplets::Landing;
use super::mark::{Mark, MarkKind};
use super::point::ScreenPoint;
use super::stage::Stage;

pub(super) const CAPACITY: usize = 1024;

/// The most ticks that a stream runs for.
pub(super) const LIFE: u8 = 120;
const SIZES: u8 = 4;

/// Cells that the nearest stream moves in a tick, at full flow. The farthest moves half as fast.
const SPEED: f32 = 0.4;

/// Water stands still where the flow is weaker than this.
const WEAKEST_FLOW: f32 = 0.05;

/// Whether water runs on a surface with this flow.
#[inline]
pub(super) fn slopes([across, down]: [f32; 2]) -> bool {
    across * across + down * down >= WEAKEST_FLOW * WEAKEST_FLOW
}

/// Why a stream stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    OffScreen,
    OffSurface,
    Pool,
    Age,
}

pub(super) struct Streams {
    x: Box<[f32; CAPACITY]>,
    y: Box<[f32; CAPACITY]>,
    z: Box<[f32; CAPACITY]>,
    level: Box<[Level; CAPACITY]>,
    life: Box<[u8; CAPACITY]>,
    count: usize,
}

impl Streams {
    pub fn new() -> Self {
        let column = || Box::new([0.0; CAPACITY]);
        Self {
            x: column(),
            y: column(),
            z: column(),
            level: Box::new([Level::default(); CAPACITY]),
            life: Box::new([0; CAPACITY]),
            count: 0,
        }
    }

    pub fn clear(&mut self) {
        self.count = 0;
    }

    /// Starts a stream, if there is room.
    pub fn start(&mut self, landing: &Landing) {
        let i = self.count;
        if i < CAPACITY {
            (self.x[i], self.y[i], self.z[i], self.life[i]) =
                (landing.x, landing.y, landing.z, LIFE);
            self.level[i] = Level::on_ground(landing.z);
            self.count += 1;
        }
    }

    pub fn advance(&mut self, stage: &Stage) {
        for i in (0..self.count).rev() {
            if self.run(i, stage).is_err() {
                self.remove(i);
            }
        }
    }

    /// Moves one stream along the flow beneath it. It takes the depth of the surface as it goes.
    #[inline]
    pub fn run(&mut self, i: usize, stage: &Stage) -> Result<(), End> {
        self.life[i] -= 1;
        if self.life[i] == 0 {
            return Err(End::Age);
        }
        let place = ScreenPoint::new(self.x[i], self.y[i]);
        let surface = stage.at(place).ok_or(End::OffScreen)?;
        if !surface.touches(self.level[i]) {
            return Err(End::OffSurface);
        }
        let flow = stage.flow(place);
        if !slopes(flow) {
            return Err(End::Pool);
        }
        if self.z[i] != surface.z() {
            (self.z[i], self.level[i]) = (surface.z(), Level::on_ground(surface.z()));
        }
        let speed = SPEED * (1.0 - self.z[i] / 2.0);
        self.x[i] += flow[0] * speed;
        self.y[i] += flow[1] * speed;
        Ok(())
    }

    #[inline]
    pub fn draw(&self, stage: &Stage, brush: &mut impl Brush) {
        for i in 0..self.count {
            let (place, z) = (ScreenPoint::new(self.x[i], self.y[i]), self.z[i]);
            let level = self.level[i];
            if stage
                .at(place)
                .is_some_and(|surface| surface.touches(level) & surface.is_open(level))
            {
                let size = (self.life[i] - 1) / (LIFE / SIZES);
                brush.paint(place, z, Mark::new(MarkKind::Stream, level.bucket, size));
            }
        }
    }

    fn remove(&mut self, i: usize) {
        self.count -= 1;
        let last = self.count;
        self.level[i] = self.level[last];
        (self.x[i], self.y[i], self.z[i], self.life[i]) =
            (self.x[last], self.y[last], self.z[last], self.life[last]);
    }

    /// Each stream's `[x, y]`.
    #[cfg(test)]
    pub fn places(&self) -> Vec<[f32; 2]> {
        (0..self.count).map(|i| [self.x[i], self.y[i]]).collect()
    }
}
