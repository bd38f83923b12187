//! Small functions that every pixel needs, cheaper than the system's.

use std::sync::LazyLock;

use glam::Vec3A;

/// Rounding holds for values within this of zero, and never gives a result beyond it.
const HALF_RANGE: i32 = 1 << 22;

/// Adding this pushes the fraction out of the mantissa, which is several times quicker than
/// `f32::floor` and a cast on baseline x86-64.
const ROUNDER: f32 = (3 * HALF_RANGE) as f32;

/// Rounds down. An exact whole number may go one lower.
#[inline]
pub fn floor(value: f32) -> i32 {
    whole_part(value - 0.5 + ROUNDER)
}

/// The [`floor`] of three values at once.
#[inline]
pub fn floors(values: Vec3A) -> [i32; 3] {
    let shifted = values - 0.5 + ROUNDER;
    [
        whole_part(shifted.x),
        whole_part(shifted.y),
        whole_part(shifted.z),
    ]
}

#[inline]
fn whole_part(shifted: f32) -> i32 {
    (shifted.to_bits() as i32 & (2 * HALF_RANGE - 1)) - HALF_RANGE
}

/// A third, rounded down, of a sum of two [`floor`]s. Unsigned division is the quicker.
#[inline]
pub fn third(value: i32) -> i32 {
    ((value + 3 * HALF_RANGE) as u32 / 3) as i32 - HALF_RANGE
}

/// `f32::max` as one instruction, without its care for NaN.
#[inline]
pub fn higher(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `f32::min` as one instruction, without its care for NaN.
#[inline]
pub fn lower(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// 0 at `from`, 1 at `to`, and straight between. `to` may be the smaller.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    ((value - from) * (to - from).recip()).clamp(0.0, 1.0)
}

/// A [`ramp`] that eases in and out.
#[inline]
pub fn ease(from: f32, to: f32, value: f32) -> f32 {
    let t = ramp(from, to, value);
    t * t * (3.0 - 2.0 * t)
}

/// Close to `exp(-amount)`, for amounts of 0 and more.
#[inline]
pub fn decay(amount: f32) -> f32 {
    let root = 1.0 / (1.0 + amount * (0.5 + amount * 0.16));
    root * root
}

/// Zero in place of NaN, and otherwise the value clamped.
pub fn within(value: f32, least: f32, most: f32) -> f32 {
    if value.is_nan() {
        0.0
    } else {
        value.clamp(least, most)
    }
}

/// How bright a linear colour looks.
#[inline]
pub fn luminance(color: Vec3A) -> f32 {
    color.dot(Vec3A::new(0.2126, 0.7152, 0.0722))
}

/// An sRGB colour as linear light.
pub fn to_linear(color: [u8; 3]) -> Vec3A {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| match byte as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            value => ((value + 0.055) / 1.055).powf(2.4),
        })
    });
    Vec3A::from(color.map(|byte| LINEAR[usize::from(byte)]))
}

/// Linear light from 0 to 1 as an sRGB byte.
pub fn to_srgb(light: f32) -> u8 {
    let value = match light {
        ..=0.003_130_8 => light * 12.92,
        _ => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    };
    (value * 255.0 + 0.5) as u8
}

/// Moves an sRGB colour a `share` of the way to another.
#[inline]
pub fn blend(from: [u8; 3], to: [u8; 3], share: f32) -> [u8; 3] {
    let mix = |from: u8, to: u8| {
        (f32::from(from) + (f32::from(to) - f32::from(from)) * share + 0.5) as u8
    };
    [
        mix(from[0], to[0]),
        mix(from[1], to[1]),
        mix(from[2], to[2]),
    ]
}
