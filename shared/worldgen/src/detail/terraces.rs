//! Terraces: land that rises in level steps.

use crate::math::{lerp, smoothstep};

/// The height below which each size of step is used.
const STEPS: [(f32, f32); 2] = [(16.0, 4.0), (32.0, 8.0)];
const HIGHEST_STEP: f32 = 16.0;
/// The part of each step over which the ground ramps up to the next.
const RAMP: [f32; 2] = [0.4, 0.6];
/// Terraces fade in between these shares of a cell's biome weight.
const WEIGHTS: [f32; 2] = [0.25, 0.75];
/// Terraces lower no ground within the first of these distances from water, where that would
/// leave the water standing above it. They are whole from the second.
const FROM_WATER: [f32; 2] = [3.0, 14.0];

/// Terraces a height above the sea, as far as its biomes' `weight` and nearby water allow.
#[inline]
pub fn apply(height: f32, weight: f32, to_water: f32) -> f32 {
    if weight <= WEIGHTS[0] || height <= 0.0 {
        return height;
    }
    let terraced = terrace(height);
    let room = if terraced < height {
        smoothstep(FROM_WATER[0], FROM_WATER[1], to_water)
    } else {
        1.0
    };
    lerp(
        height,
        terraced,
        smoothstep(WEIGHTS[0], WEIGHTS[1], weight) * room,
    )
}

fn terrace(height: f32) -> f32 {
    let step = STEPS
        .iter()
        .find(|(below, _)| height < *below)
        .map_or(HIGHEST_STEP, |step| step.1);
    let steps = (height / step).floor();
    let ramp = (height / step - steps - RAMP[0]) / (RAMP[1] - RAMP[0]);
    (steps + ramp.clamp(0.0, 1.0)) * step
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_4_then_8_then_16_with_a_ramp_in_the_middle_of_each() {
        let cases = [
            (1.5, 0),
            (2.0, 2),
            (2.5, 4),
            (13.0, 12),
            (19.0, 16),
            (20.0, 20),
            (21.0, 24),
        ];
        let high = [(38.0, 32), (40.0, 40), (42.0, 48), (100.0, 96)];
        for (height, terraced) in cases.into_iter().chain(high) {
            assert_eq!(
                apply(height, 1.0, 100.0).round() as i32,
                terraced,
                "{height}"
            );
        }
    }

    #[test]
    fn ground_beside_water_is_raised_but_never_lowered() {
        assert_eq!(apply(38.0, 1.0, 2.0), 38.0);
        assert_eq!(apply(42.0, 1.0, 2.0), 48.0);
    }
}
