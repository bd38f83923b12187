//! Fractal noise: octaves of OpenSimplex, summed and scaled to 0..1.

mod simplex;

use hexfall_hex::WorldPosition;
use rand_chacha::rand_core::RngCore;

use crate::definition::NoiseSpecs;
use crate::math::Bounded;
use crate::seed::Key;
use simplex::Simplex;

/// The shortest scale of an octave, in cells. Anything finer is white noise already.
const FINEST_SCALE: f64 = 0.25;
/// Coordinates stay within this, so that the grid's corners fit an `i32`.
const FARTHEST: f64 = 5e8;
/// The cosine and sine of the turn from one octave to the next, which hides their common grid.
const TURN: [f64; 2] = [0.8, 0.6];
/// How quickly a ridge's finer octaves reach full strength on the way up it.
const RIDGE_GAIN: f32 = 1.8;

/// Fractal noise for one purpose in one world. It never repeats.
///
/// ```
/// use hexfall_hex::WorldPosition;
/// use hexfall_worldgen::definition::NoiseSpecs;
/// use hexfall_worldgen::noise::Fbm;
/// use hexfall_worldgen::seed::Key;
///
/// let clouds = Fbm::new(Key::new(42, "clouds"), &NoiseSpecs::new(64.0, 4));
/// assert!((0.0..=1.0).contains(&clouds.sample(WorldPosition::new(10.0, -3.5))));
/// ```
#[derive(Clone, Debug)]
pub struct Fbm {
    /// Coarsest first. Their weights sum to 1, less those that were dropped.
    octaves: Vec<(Octave, f32)>,
    offset: [f64; 2],
}

impl Fbm {
    /// Builds the octaves. All 64 bits of the key reach each of them.
    pub fn new(key: Key, specs: &NoiseSpecs) -> Self {
        let key = key.with(specs.seed.into());
        let (mut scale, mut weight, mut axis) = (specs.scale, 1.0, [1.0, 0.0]);
        let mut octaves = Vec::new();
        for index in 0..specs.octaves {
            axis = [
                axis[0] * TURN[0] - axis[1] * TURN[1],
                axis[0] * TURN[1] + axis[1] * TURN[0],
            ];
            octaves.push((
                Octave::along(axis, key.with(index.into()), scale),
                weight as f32,
            ));
            scale /= specs.lacunarity;
            weight *= specs.persistence;
        }
        let total: f32 = octaves.iter().map(|(_, weight)| weight).sum();
        for (_, weight) in &mut octaves {
            *weight /= total;
        }
        Self {
            octaves,
            offset: specs.offset,
        }
    }

    /// The noise, in 0..1, at a position where neighbouring cells are 1 apart.
    pub fn sample(&self, position: WorldPosition) -> f32 {
        let position = self.shifted(position);
        let octaves = self.octaves.iter();
        let sum: f32 = octaves
            .map(|(octave, weight)| octave.sample(position) * weight)
            .sum();
        (0.5 + 0.5 * sum).clamp(0.0, 1.0)
    }

    /// The noise folded into sharp crests, in 0..1. Crests are rough and the ground between is
    /// smooth, as in mountains.
    pub(crate) fn sample_ridged(&self, position: WorldPosition) -> f32 {
        let position = self.shifted(position);
        let (mut sum, mut strength) = (0.0_f32, 1.0_f32);
        for (octave, weight) in &self.octaves {
            let crest = 1.0 - octave.sample(position).abs();
            let height = crest * crest * strength;
            sum += height * weight;
            strength = (height * RIDGE_GAIN).at_most(1.0);
        }
        sum.at_most(1.0)
    }

    /// Drops the octaves finer than `scale`, but never the first. Returns their share of the whole.
    pub(crate) fn drop_finer_than(&mut self, scale: f32) -> f32 {
        let coarse = self
            .octaves
            .iter()
            .take_while(|(octave, _)| octave.scale >= scale)
            .count();
        let kept = coarse.max(1).min(self.octaves.len());
        self.octaves.drain(kept..).map(|(_, weight)| weight).sum()
    }

    pub(crate) fn octave_count(&self) -> usize {
        self.octaves.len()
    }

    fn shifted(&self, position: WorldPosition) -> WorldPosition {
        WorldPosition::new(position.x + self.offset[0], position.z + self.offset[1])
    }
}

/// OpenSimplex at one scale.
#[derive(Clone, Debug)]
pub(crate) struct Octave {
    simplex: Simplex,
    scale: f32,
    /// The direction of the noise's x axis, divided by its scale.
    axis: [f64; 2],
    /// OpenSimplex is zero at its origin, so each octave has that in another place.
    origin: [f64; 2],
}

impl Octave {
    pub fn new(key: Key, scale: f32) -> Self {
        Self::along(TURN, key, scale.into())
    }

    fn along(axis: [f64; 2], key: Key, scale: f64) -> Self {
        let scale = scale.max(FINEST_SCALE);
        let mut draws = key.draws();
        let origin = [(); 2].map(|()| f64::from(draws.next_u32()) / f64::from(1 << 24));
        let simplex = Simplex(draws.next_u64());
        Self {
            simplex,
            scale: scale as f32,
            axis: axis.map(|part| part / scale),
            origin,
        }
    }

    /// The noise, in -1..1.
    pub fn sample(&self, WorldPosition { x, z }: WorldPosition) -> f32 {
        let [cos, sin] = self.axis;
        let within_reach = |value: f64| if value.abs() < FARTHEST { value } else { 0.0 };
        let value = self.simplex.sample(
            within_reach(x * cos + z * sin + self.origin[0]),
            within_reach(z * cos - x * sin + self.origin[1]),
        );
        ((value * (1.0 / Simplex::RANGE)) as f32).clamp(-1.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use hexfall_hex::OffsetCoordinates;

    use super::*;

    fn map(seed: u64, specs: &NoiseSpecs) -> Vec<f32> {
        let noise = Fbm::new(Key::new(seed, "test"), specs);
        let cells = (0..200 * 200).map(|n| OffsetCoordinates::new(n / 200 - 100, n % 200 - 100));
        Vec::from_iter(cells.map(|cell| noise.sample(cell.to_hex().to_unit_position())))
    }

    #[test]
    fn one_octave_spans_nearly_all_of_zero_to_one() {
        let values = map(1, &NoiseSpecs::new(4.0, 1));
        let least = values.iter().copied().fold(1.0, f32::min);
        let greatest = values.iter().copied().fold(0.0, f32::max);
        let mean = values.iter().sum::<f32>() / values.len() as f32;

        assert!((0.0..0.03).contains(&least), "{least}");
        assert!((0.97..=1.0).contains(&greatest), "{greatest}");
        assert!((mean - 0.5).abs() < 0.01, "{mean}");
    }

    #[test]
    fn the_high_bits_of_the_seed_matter() {
        let specs = NoiseSpecs::new(16.0, 2);
        assert_ne!(map(0, &specs), map(1 << 32, &specs));
        assert_ne!(map(0, &specs), map(1 << 63, &specs));
    }

    #[test]
    fn an_offset_shifts_the_pattern_by_that_many_cells() {
        let plain = NoiseSpecs::new(16.0, 3);
        let shifted = NoiseSpecs {
            offset: [5.0, 0.0],
            ..plain
        };
        assert_eq!(map(1, &shifted)[..100], map(1, &plain)[5..105]);
    }

    #[test]
    fn extreme_settings_and_positions_stay_in_range() {
        let specs = NoiseSpecs {
            lacunarity: 4.0,
            offset: [1e6, -1e6],
            ..NoiseSpecs::new(1.0, 8)
        };
        let noise = Fbm::new(Key::new(u64::MAX, "test"), &specs);
        for x in [0.0, 8192.0, -1e300, f64::INFINITY, f64::NAN] {
            assert!((0.0..=1.0).contains(&noise.sample(WorldPosition::new(x, 1.0))));
            assert!((0.0..=1.0).contains(&noise.sample_ridged(WorldPosition::new(x, 1.0))));
        }
    }
}
