//! Colours, written `"#rrggbb"`.

use std::fmt;

use serde::{Serialize, Serializer};

use super::{Result, Value};

/// An sRGB colour: red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub(super) const GREY: Self = Self([128; 3]);

    /// The colour as `0xRRGGBB`.
    pub const fn to_u32(self) -> u32 {
        u32::from_be_bytes([0, self.0[0], self.0[1], self.0[2]])
    }

    /// The length of the straight line between two colours.
    pub(super) fn distance_to(self, other: Self) -> f32 {
        let gaps = [0, 1, 2].map(|channel| f32::from(self.0[channel].abs_diff(other.0[channel])));
        gaps.iter().map(|gap| gap * gap).sum::<f32>().sqrt()
    }

    /// Parses `#rrggbb` or `#rgb` in any letter case. Colour pickers often leave out the `#`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let digit = |digit: char| digit.to_digit(16).map(|digit| digit as u8);
        let digits = text.strip_prefix('#').unwrap_or(text).chars().map(digit);
        match digits.collect::<Option<Vec<_>>>()?[..] {
            [r, g, b] => Some(Self([r, g, b].map(|digit| digit * 17))),
            [r1, r0, g1, g0, b1, b0] => Some(Self([r1 * 16 + r0, g1 * 16 + g0, b1 * 16 + b0])),
            _ => None,
        }
    }

    pub(super) fn read(value: &Value) -> Result<Self> {
        let color = value.text().ok().and_then(Self::parse);
        color.ok_or_else(|| value.must_be("a colour such as \"#4f8f3a\""))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "#{:06x}", self.to_u32())
    }
}

impl Serialize for Color {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
