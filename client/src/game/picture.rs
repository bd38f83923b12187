//! The view and its rain, kept at the size of the screen.

use ratatui::buffer::Buffer;
use ratatui::style::Color;

use super::hud::INK;
use crate::rain::{Mark, Rain, TICKS_PER_SECOND, Weather};
use crate::view::{self, Camera, Environment, Frame, Scenery};

const RAIN_SEED: u64 = 1;
/// The rain that falls while there is no world to see: its strength, its wind and its colour.
const BACKDROP_RAIN: f32 = 0.5;
const BACKDROP_WIND: f32 = 0.2;
const BACKDROP_TINT: [u8; 3] = [9, 12, 16];

/// The renderer's frame and the rain's simulation.
pub(super) struct Picture {
    pub(super) frame: Frame,
    rain: Rain,
    /// Ticks that the rain has yet to run, which keeps it at its own rate whatever the game's.
    ticks_due: f64,
}

impl Picture {
    pub(super) fn new() -> Self {
        Self {
            frame: Frame::for_terminal(0, 0),
            rain: Rain::new(RAIN_SEED, 0, 0),
            ticks_due: 0.0,
        }
    }

    pub(super) fn pass_time(&mut self, seconds: f64) {
        // The map can hide the rain for any time, and it need not make up for more than a second.
        let second = f64::from(TICKS_PER_SECOND);
        self.ticks_due = (self.ticks_due + seconds * second).min(second);
    }

    /// Fills `screen` with the view.
    pub(super) fn draw(
        &mut self,
        scenery: &Scenery,
        camera: &Camera,
        environment: &Environment,
        screen: &mut Buffer,
    ) {
        self.fit(screen);
        view::render(scenery, camera, environment, &mut self.frame);
        self.run_rain(environment.weather(camera));
        for (cell, shown) in screen
            .content
            .iter_mut()
            .zip(view::cells(&self.frame, &self.rain))
        {
            cell.set_char(shown.glyph)
                .set_fg(rgb(shown.foreground))
                .set_bg(rgb(shown.background));
        }
    }

    /// Fills `screen` with rain in the dark.
    pub(super) fn draw_backdrop(&mut self, screen: &mut Buffer) {
        self.fit(screen);
        // A new frame has nothing in it for the rain to land on.
        self.frame = Frame::for_terminal(screen.area.width, screen.area.height);
        self.run_rain(Weather::new(BACKDROP_RAIN, BACKDROP_WIND));
        for (cell, &byte) in screen.content.iter_mut().zip(self.rain.cells()) {
            let (glyph, nearness) =
                Mark::from_byte(byte).map_or((' ', 0), |mark| (mark.glyph(), mark.bucket() + 2));
            let color = [0, 1, 2].map(|channel| INK[channel] + BACKDROP_TINT[channel] * nearness);
            cell.set_char(glyph).set_fg(rgb(color)).set_bg(rgb(INK));
        }
    }

    fn fit(&mut self, screen: &Buffer) {
        let (width, height) = (screen.area.width, screen.area.height);
        if self.rain.size() != (width, height) {
            self.frame = Frame::for_terminal(width, height);
            self.rain.resize(width, height);
        }
    }

    fn run_rain(&mut self, weather: Weather) {
        while self.ticks_due >= 1.0 {
            self.rain.tick(self.frame.scene(), weather);
            self.ticks_due -= 1.0;
        }
    }
}

pub(super) fn rgb([red, green, blue]: [u8; 3]) -> Color {
    Color::Rgb(red, green, blue)
}
