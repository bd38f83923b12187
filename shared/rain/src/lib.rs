//! Rain in screen space: droplets, their splashes, and streams that run downhill. Or snow.
//!
//! The simulation takes a [`Scene`] and fills one byte per screen cell, which [`Mark`] decodes.
//! The origin is the top left cell, and depth `z` runs from 0 (near) to 1 (far).
//!
//! ```
//! use hexfall_rain::{Mark, Rain, Scene, Weather};
//!
//! let sky = Scene::new(80, 24);
//! let mut rain = Rain::new(7, 80, 24);
//! for _ in 0..60 {
//!     rain.tick(&sky, Weather::new(1.0, 0.0));
//! }
//! assert!(rain.cells().iter().any(|&byte| Mark::from_byte(byte).is_some()));
//! ```

mod backdrop;
mod canvas;
mod depth;
mod droplets;
mod line;
mod mark;
mod point;
mod random;
mod scene;
mod splashes;
mod stage;
mod streams;
#[cfg(test)]
mod tests;

pub use depth::{Air, FARTHEST, depth_byte, distance_at};
pub use line::Line;
pub use mark::{BUCKETS, Mark, MarkKind, Stroke};
pub use scene::{NEAREST_DEPTH, SKY_DEPTH, Scene, ScenePoint};

use canvas::Canvas;
use droplets::Droplets;
use random::Random;
use splashes::Splashes;
use stage::{Projection, Stage};
use streams::Streams;

/// How often [`Rain::tick`] is meant to be called.
pub const TICKS_PER_SECOND: u32 = 60;

/// Where a level camera's horizon lies, as a share of the screen's height from the top.
pub const HORIZON: f32 = 0.4;

/// Droplets that start in each column in each tick, in the heaviest rain.
const DROPS_PER_COLUMN: f32 = 0.028;

/// Columns that a droplet drifts for each row that it falls, in the strongest wind.
const STRONGEST_SLANT: f32 = 0.7;

/// The chance that a droplet which lands on a slope starts a stream.
const STREAM_CHANCE: f32 = 0.3;

/// How fast snow falls, and how many flakes start, beside rain.
const SNOW_PACE: f32 = 0.16;
const FLAKES_PER_DROP: f32 = 0.4;

/// The weather as the screen sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Weather {
    strength: f32,
    wind: f32,
    is_snow: bool,
}

impl Weather {
    /// Rain of `strength` 0 to 1, in a `wind` from -1 (leftward) to 1 (rightward).
    ///
    /// Values past those limits are clamped, and NaN counts as 0.
    pub fn new(strength: f32, wind: f32) -> Self {
        let within = |value: f32, least| {
            if value.is_nan() {
                0.0
            } else {
                value.clamp(least, 1.0)
            }
        };
        Self {
            strength: within(strength, 0.0),
            wind: within(wind, -1.0),
            is_snow: false,
        }
    }

    /// The same as snow, if `is_snow`. Flakes drift down slowly, and neither splash nor run.
    #[must_use]
    pub fn snowing(self, is_snow: bool) -> Self {
        Self { is_snow, ..self }
    }

    /// How fast it falls, beside rain.
    pub fn pace(self) -> f32 {
        if self.is_snow { SNOW_PACE } else { 1.0 }
    }
}

/// The simulation. It allocates when it is made or resized, and never in a tick.
pub struct Rain {
    random: Random,
    droplets: Droplets,
    splashes: Splashes,
    streams: Streams,
    projection: Projection,
    canvas: Canvas,
    /// The fraction of a droplet that earlier ticks have yet to start.
    owed: f32,
    slant: f32,
    is_snow: bool,
}

impl Rain {
    /// A dry screen of `width` by `height` cells. The same seed and ticks give the same rain.
    pub fn new(seed: u64, width: u16, height: u16) -> Self {
        Self {
            random: Random::new(seed),
            droplets: Droplets::new(),
            splashes: Splashes::new(),
            streams: Streams::new(),
            projection: Projection::new(width, height),
            canvas: Canvas::new(width, height),
            owed: 0.0,
            slant: 0.0,
            is_snow: false,
        }
    }

    /// Changes the screen's size. Falling drops keep their place in the picture.
    pub fn resize(&mut self, width: u16, height: u16) {
        let (old_width, old_height) = self.size();
        if (width, height) == (old_width, old_height) {
            return;
        }
        let ratio = |new: u16, old: u16| f32::from(new) / f32::from(old.max(1));
        self.droplets
            .stretch(ratio(width, old_width), ratio(height, old_height));
        self.splashes.clear();
        self.streams.clear();
        self.projection = Projection::new(width, height);
        self.canvas = Canvas::new(width, height);
    }

    /// The screen's width and height in cells.
    pub fn size(&self) -> (u16, u16) {
        self.projection.screen_size()
    }

    /// Moves everything on by one tick, and encodes the result into [`cells`](Self::cells).
    pub fn tick(&mut self, scene: &Scene, weather: Weather) {
        self.projection.fit(scene);
        let stage = Stage::new(&self.projection, scene);
        let Self {
            random,
            droplets,
            splashes,
            streams,
            canvas,
            ..
        } = self;
        self.slant = weather.wind * STRONGEST_SLANT;

        splashes.advance();
        streams.advance(&stage);
        self.is_snow = weather.is_snow;
        let share = if self.is_snow { FLAKES_PER_DROP } else { 1.0 };
        self.owed += weather.strength * share * DROPS_PER_COLUMN * stage.width();
        droplets.start(self.owed as usize, &stage, random);
        self.owed = self.owed.fract();
        if self.is_snow {
            droplets.drift(&stage, self.slant, SNOW_PACE);
        } else {
            droplets.fall(&stage, self.slant);
        }
        droplets.land(&stage, |landing| {
            if weather.is_snow {
                return;
            }
            splashes.start(&landing, random);
            if streams::slopes(landing.flow) && random.unit() < STREAM_CHANCE {
                streams.start(&landing);
            }
        });

        let mut brush = canvas.clear();
        streams.draw(&stage, &mut brush);
        splashes.draw(&stage, &mut brush);
        droplets.draw(&stage, self.slant, self.is_snow, &mut brush);
    }

    /// One byte per cell, row by row: 0 where empty, and otherwise a [`Mark`].
    pub fn cells(&self) -> &[u8] {
        self.canvas.cells()
    }

    /// Visits every mark of the last tick at its exact place, for pictures finer than cells.
    ///
    /// `scene` is the one that the last tick was given. One of another size has no strokes.
    pub fn strokes(&self, scene: &Scene, mut visit: impl FnMut(Stroke)) {
        if self.projection.fits(scene) {
            let stage = Stage::new(&self.projection, scene);
            self.streams.draw(&stage, &mut visit);
            self.splashes.draw(&stage, &mut visit);
            self.droplets
                .draw(&stage, self.slant, self.is_snow, &mut visit);
        }
    }

    /// Columns that droplets drift for each row that they fall.
    pub fn slant(&self) -> f32 {
        self.slant
    }
}

/// The value that is `near` at `z = 0` and `far` at `z = 1`.
fn by_depth(near: f32, far: f32, z: f32) -> f32 {
    near + (far - near) * z
}
