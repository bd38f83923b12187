//! The 256-colour palette of terminals that lack 24-bit colour.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use glam::{Mat3, Vec3};

use super::math::{dither, to_linear};

/// The first 16 entries follow the user's theme, so they are never used.
const FIRST_CUBE_INDEX: u8 = 16;
const FIRST_GREY_INDEX: u8 = 232;
const CUBE_LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];

/// Colours are looked up by this many bits of each channel.
const KEY_BITS: u32 = 6;

/// What a mix of two entries costs for each unit of squared distance between them. Without it,
/// the best match is often a coarse pattern of two quite different colours.
const SPECKLE_COST: f32 = 0.09;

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

/// The entry of the 256-colour palette that looks most like an sRGB colour.
pub fn palette_index(color: [u8; 3]) -> u8 {
    Match::of(color).nearest
}

/// The nearest entry or, at some of the pixels, a second that corrects it.
pub(super) fn dithered_index(color: [u8; 3], x: usize, y: usize) -> u8 {
    let Match {
        nearest,
        second,
        share,
    } = Match::of(color);
    if (dither(x, y) + 0.5) * 255.0 < f32::from(share) {
        second
    } else {
        nearest
    }
}

struct Match {
    nearest: u8,
    second: u8,
    /// Out of 255.
    share: u8,
}

impl Match {
    /// Each answer is kept, since a frame asks for the same few thousand colours again and again.
    fn of(color: [u8; 3]) -> Self {
        static KNOWN: LazyLock<Vec<AtomicU32>> = LazyLock::new(|| {
            (0..1 << (3 * KEY_BITS))
                .map(|_| AtomicU32::new(0))
                .collect()
        });
        let coarse = color.map(|channel| channel >> (8 - KEY_BITS));
        let slot = &KNOWN[coarse
            .iter()
            .fold(0, |key, &channel| key << KEY_BITS | usize::from(channel))];
        let [nearest, second, share, _] = slot.load(Ordering::Relaxed).to_le_bytes();
        if nearest != 0 {
            return Self {
                nearest,
                second,
                share,
            };
        }
        let found = Self::search(
            coarse.map(|channel| channel << (8 - KEY_BITS) | channel >> (2 * KEY_BITS - 8)),
        );
        slot.store(
            u32::from_le_bytes([found.nearest, found.second, found.share, 0]),
            Ordering::Relaxed,
        );
        found
    }

    fn search(color: [u8; 3]) -> Self {
        static ENTRIES: LazyLock<Vec<(u8, Vec3)>> = LazyLock::new(|| {
            (FIRST_CUBE_INDEX..=u8::MAX)
                .map(|index| (index, perceived(entry(index))))
                .collect()
        });
        let wanted = perceived(color);
        let best = |cost: &dyn Fn(Vec3) -> f32| {
            let costs = ENTRIES.iter().map(|&entry| (cost(entry.1), entry));
            costs
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map_or(ENTRIES[0], |(_, entry)| entry)
        };
        let (nearest, from) = best(&|entry| entry.distance_squared(wanted));
        let share_of = |to: Vec3| {
            ((wanted - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 0.5)
        };
        let (second, to) = best(&|to| {
            let share = share_of(to);
            from.lerp(to, share).distance_squared(wanted)
                + SPECKLE_COST * share.sqrt() * from.distance_squared(to)
        });
        Self {
            nearest,
            second,
            share: (share_of(to) * 255.0) as u8,
        }
    }
}

/// A colour in Oklab, with its hue weighted up: the palette has many greys and few dark colours,
/// so a plain match would turn every forest grey.
fn perceived(color: [u8; 3]) -> Vec3 {
    const TO_CONES: Mat3 = Mat3::from_cols_array(&[
        0.4122, 0.2119, 0.0883, 0.5363, 0.6807, 0.2817, 0.0514, 0.1074, 0.63,
    ]);
    const TO_LAB: Mat3 = Mat3::from_cols_array(&[
        0.2105, 1.978, 0.0259, 0.7936, -2.4286, 0.7828, -0.0041, 0.4506, -0.8087,
    ]);
    const HUE_WEIGHT: f32 = 1.6;
    TO_LAB * (TO_CONES * to_linear(color)).map(f32::cbrt) * Vec3::new(1.0, HUE_WEIGHT, HUE_WEIGHT)
}
