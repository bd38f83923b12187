//! A frame and its rain as the characters of a terminal.

use hexfall_look::math::blend;

use super::frame::Frame;
use crate::rain::{Mark, Rain};

/// Shows two pixels: the upper in its foreground colour, and the lower in its background.
pub const UPPER_HALF_BLOCK: char = '▀';

/// One character of the view, in sRGB colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// A glyph of the rain, or `▀` with the upper pixel as its colour and the lower behind it.
    pub glyph: char,
    /// The glyph's colour.
    pub foreground: [u8; 3],
    /// The colour behind it.
    pub background: [u8; 3],
}

/// The characters of a terminal's frame, row by row. Rain of another size is left out.
pub fn cells<'a>(frame: &'a Frame, rain: &'a Rain) -> impl Iterator<Item = Cell> + 'a {
    let (width, height) = frame.size();
    let bytes = if rain.size() == frame.rain.screen {
        rain.cells()
    } else {
        &[]
    };
    let pixels = frame.pixels();
    (0..width * (height / 2)).map(move |index| {
        let (column, row) = (index % width, index / width);
        let above = 2 * row * width + column;
        let (upper, lower) = (pixels[above], pixels[above + width]);
        match bytes.get(index).copied().and_then(Mark::from_byte) {
            None => Cell {
                glyph: UPPER_HALF_BLOCK,
                foreground: upper,
                background: lower,
            },
            Some(mark) => {
                let background = blend(upper, lower, 0.5);
                let foreground = wetted(
                    background,
                    frame.rain.tint(column, row, mark.bucket()),
                    mark.boldness(),
                );
                Cell {
                    glyph: mark.glyph(),
                    foreground,
                    background,
                }
            }
        }
    })
}

/// A colour with rain of `tint` in front. Rain adds its light, so it never looks like a dark scratch.
#[inline]
pub(super) fn wetted(behind: [u8; 3], tint: [u8; 3], share: f32) -> [u8; 3] {
    let screen = |channel: usize| {
        255 - ((255 - u16::from(behind[channel])) * (255 - u16::from(tint[channel])) / 255) as u8
    };
    blend(behind, [screen(0), screen(1), screen(2)], share)
}
