//! From light to pixels: the tone curve.

use std::sync::LazyLock;

use glam::Vec3A;
use hexfall_look::math::to_srgb;

/// Light above this cannot be shown, and spills into the pixels round it.
pub(super) const WHITE: f32 = 1.7;

/// Light below this shows as black.
const BLACK: f32 = 1.0 / 16384.0;

/// The curve has a step for each value of a float's bits above these, which is 256 to a doubling.
const IGNORED_BITS: u32 = 15;
const CURVE_STEPS: usize = 4096;

/// Turns linear light into sRGB, with a shoulder that rolls highlights off instead of clipping.
pub(super) struct ToneCurve([u8; CURVE_STEPS]);

impl ToneCurve {
    pub fn shared() -> &'static Self {
        static SHARED: LazyLock<ToneCurve> = LazyLock::new(|| {
            let shoulder = |light: f32| 1.0 - (-light * (1.0 + 0.55 * light)).exp();
            let mut curve = [0; CURVE_STEPS];
            for bits in (BLACK.to_bits()..=WHITE.to_bits()).step_by(1 << IGNORED_BITS) {
                let light = f32::from_bits(bits);
                curve[ToneCurve::step(light)] = to_srgb(shoulder(light) / shoulder(WHITE));
            }
            ToneCurve(curve)
        });
        &SHARED
    }

    #[inline]
    pub fn apply(&self, color: Vec3A) -> [u8; 3] {
        let color = color.clamp(Vec3A::splat(BLACK), Vec3A::splat(WHITE));
        let byte = |light| self.0[Self::step(light)];
        [byte(color.x), byte(color.y), byte(color.z)]
    }

    /// From [`BLACK`] to [`WHITE`] there are under 16 doublings, so no two of them share a step.
    #[inline]
    fn step(light: f32) -> usize {
        (light.to_bits() >> IGNORED_BITS) as usize % CURVE_STEPS
    }
}
