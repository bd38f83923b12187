//! Falling rain as a GIF.

use std::borrow::Cow;
use std::collections::HashMap;

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Repeat};
use image::RgbImage;

use crate::rain::TICKS_PER_SECOND;
use crate::view::RainOverlay;

/// A GIF counts time in hundredths of a second, and three ticks are exactly five of them.
const TICKS_PER_FRAME: u32 = 3;
const FRAME_DELAY: u16 = (TICKS_PER_FRAME * 100 / TICKS_PER_SECOND) as u16;

/// The palette's last entry, which leaves a pixel as the frame before had it.
const UNCHANGED: u8 = u8::MAX;

/// The quantiser learns from one pixel in this many.
const SAMPLING: i32 = 3;

/// An ordered dither, in steps of an sRGB channel.
const DITHER: [[i8; 4]; 4] = [[-3, 0, -2, 1], [2, -1, 3, 0], [-2, 1, -3, 1], [3, 0, 2, -1]];

/// Encodes a loop of `frames` frames. All share one palette, and each stores only what changed.
pub fn encode(overlay: &mut RainOverlay, frames: u16) -> Result<Vec<u8>, gif::EncodingError> {
    let first = overlay.picture();
    let (width, height) = (first.width() as u16, first.height() as u16);
    let palette = NeuQuant::new(
        SAMPLING,
        UNCHANGED.into(),
        dithered(&first).collect::<Vec<_>>().as_flattened(),
    );
    let mut known = HashMap::new();
    let mut index_of = |color: [u8; 4]| {
        *known
            .entry(color)
            .or_insert_with(|| palette.index_of(&color) as u8)
    };

    let mut encoder = Encoder::new(Vec::new(), width, height, &palette.color_map_rgb())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    for _ in 0..frames {
        let change = |(color, shown): (_, &mut u8)| match index_of(color) {
            index if index == std::mem::replace(shown, index) => UNCHANGED,
            index => index,
        };
        encoder.write_frame(&gif::Frame {
            width,
            height,
            delay: FRAME_DELAY,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: Cow::Owned(
                dithered(&overlay.picture())
                    .zip(&mut shown)
                    .map(change)
                    .collect(),
            ),
            ..gif::Frame::default()
        })?;
        overlay.advance(TICKS_PER_FRAME);
    }
    encoder.into_inner()
}

/// The pixels as RGBA, with a fixed pattern that keeps the sky from banding and does not flicker.
fn dithered(picture: &RgbImage) -> impl Iterator<Item = [u8; 4]> {
    picture.enumerate_pixels().map(|(x, y, pixel)| {
        let offset = DITHER[y as usize % 4][x as usize % 4];
        let [red, green, blue] = pixel.0.map(|channel| channel.saturating_add_signed(offset));
        [red, green, blue, u8::MAX]
    })
}
