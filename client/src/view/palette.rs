//! The 256-colour palette of terminals that lack 24-bit colour.
//!
//! The palette has many greys and few dark or muted colours, so the nearest entry to a forest is
//! grey. Colours are therefore made more vivid before they are matched, and hue counts for most.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use glam::{Mat3, Vec3, Vec3Swizzles};
use hexfall_look::math::{ramp, to_linear};

/// The first 16 entries follow the user's theme, so they are never used.
const FIRST_CUBE_INDEX: u8 = 16;
const FIRST_GREY_INDEX: u8 = 232;
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// Colours are looked up by this many bits of each channel.
const KEY_BITS: u32 = 6;

/// A dark colour's chroma is doubled, but none gains more than this.
const MOST_CHROMA_GAINED: f32 = 0.07;

/// How much the middle tones are lightened. Black and white stay as they are.
const LIFT: f32 = 0.3;

/// The weights of squared errors in lightness, chroma and hue.
const WEIGHTS: Vec3 = Vec3::new(2.0, 0.8, 3.2);

/// The entry of the 256-colour palette that stands best for an sRGB colour.
pub fn palette_index(color: [u8; 3]) -> u8 {
    // Each answer is kept, since frames ask for the same few thousand colours again and again.
    static KNOWN: LazyLock<Vec<AtomicU8>> =
        LazyLock::new(|| (0..1 << (3 * KEY_BITS)).map(|_| AtomicU8::new(0)).collect());
    let coarse = color.map(|channel| channel >> (8 - KEY_BITS));
    let known = &KNOWN[coarse
        .iter()
        .fold(0, |key, &channel| key << KEY_BITS | usize::from(channel))];
    if known.load(Ordering::Relaxed) == 0 {
        let color = coarse.map(|channel| channel << (8 - KEY_BITS) | channel >> (2 * KEY_BITS - 8));
        known.store(nearest(vivid(to_oklab(color))), Ordering::Relaxed);
    }
    known.load(Ordering::Relaxed)
}

/// The sRGB colour of an entry from 16 on.
pub(super) fn entry(index: u8) -> [u8; 3] {
    match index.checked_sub(FIRST_GREY_INDEX) {
        Some(step) => [8 + 10 * step; 3],
        None => {
            let cube = usize::from(index.saturating_sub(FIRST_CUBE_INDEX));
            [cube / 36, cube / 6 % 6, cube % 6].map(|level| CUBE_LEVELS[level])
        }
    }
}

fn vivid(color: Vec3) -> Vec3 {
    let (lightness, tint) = (color.x, color.yz());
    let tint = tint + tint.clamp_length_max(MOST_CHROMA_GAINED) * ramp(0.85, 0.45, lightness);
    // A colour that is vivid already needs no lift, and pure ones must keep their own entries.
    let lift = LIFT * (1.0 - color.yz().length() / 0.25).max(0.0);
    Vec3::new(
        lightness + lift * lightness * lightness * (1.0 - lightness),
        tint.x,
        tint.y,
    )
}

fn nearest(wanted: Vec3) -> u8 {
    static ENTRIES: LazyLock<Vec<(u8, Vec3)>> = LazyLock::new(|| {
        (FIRST_CUBE_INDEX..=u8::MAX)
            .map(|index| (index, to_oklab(entry(index))))
            .collect()
    });
    let error = |entry: Vec3| {
        let chroma = (entry.yz().length() - wanted.yz().length()).powi(2);
        let hue = entry.yz().distance_squared(wanted.yz()) - chroma;
        WEIGHTS.dot(Vec3::new((entry.x - wanted.x).powi(2), chroma, hue))
    };
    let errors = ENTRIES.iter().map(|&(index, entry)| (error(entry), index));
    errors
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map_or(FIRST_CUBE_INDEX, |(_, index)| index)
}

/// Lightness, then two axes of hue, in a space where distances are as the eye judges them.
fn to_oklab(color: [u8; 3]) -> Vec3 {
    const TO_CONES: Mat3 = Mat3::from_cols_array(&[
        0.4122, 0.2119, 0.0883, 0.5363, 0.6807, 0.2817, 0.0514, 0.1074, 0.63,
    ]);
    const TO_LAB: Mat3 = Mat3::from_cols_array(&[
        0.2105, 1.978, 0.0259, 0.7936, -2.4286, 0.7828, -0.0041, 0.4506, -0.8087,
    ]);
    TO_LAB * (TO_CONES * Vec3::from(to_linear(color))).map(f32::cbrt)
}
