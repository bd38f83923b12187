//! Colours that can be mixed and shaded.

use std::ops::{Add, Mul};

/// Red, green and blue, each from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [f32; 3]);

impl Color {
    pub const BLACK: Self = Self([0.0; 3]);

    /// From `0xRRGGBB`.
    pub const fn from_hex(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red as f32, green as f32, blue as f32])
    }

    pub fn to_bytes(self) -> [u8; 3] {
        self.0.map(|channel| (channel + 0.5) as u8)
    }

    /// Goes toward `other` as `amount` goes from 0 to 1.
    pub fn mix(self, other: Self, amount: f32) -> Self {
        let amount = amount.clamp(0.0, 1.0);
        self * (1.0 - amount) + other * amount
    }

    /// The colour at `value` on a ramp of rising values and their colours.
    pub fn on_ramp(ramp: &[(f32, u32)], value: f32) -> Self {
        let next = ramp
            .partition_point(|stop| stop.0 < value)
            .clamp(1, ramp.len() - 1);
        let ((start, from), (end, to)) = (ramp[next - 1], ramp[next]);
        Self::from_hex(from).mix(Self::from_hex(to), (value - start) / (end - start))
    }
}

impl From<hexfall_worldgen::definition::Color> for Color {
    fn from(color: hexfall_worldgen::definition::Color) -> Self {
        Self::from_hex(color.to_u32())
    }
}

impl Add for Color {
    type Output = Self;

    fn add(self, Self([red, green, blue]): Self) -> Self {
        Self([self.0[0] + red, self.0[1] + green, self.0[2] + blue])
    }
}

impl Mul<f32> for Color {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self([self.0[0] * factor, self.0[1] * factor, self.0[2] * factor])
    }
}
