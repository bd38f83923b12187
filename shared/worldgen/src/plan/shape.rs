//! The land's shape and noise, laid over one world.

use super::budget::{Cost, Job, OCTAVE};
use super::canvas::Canvas;
use crate::definition::{Land, LandMask, LandShape, NoiseSpecs};
use crate::math::{Bounded, Point, smoothstep};
use crate::noise::Fbm;

/// The coarsest octave of the outline, as a share of the shape's radius.
const OUTLINE_SCALE: f32 = 0.8;
/// How much stronger each octave of the outline is than the next finer one.
const OUTLINE_GROWTH: f32 = 1.45;
/// The size of the bays that the outline bites out of the shape, as a share of its radius.
const BAY_SCALE: f32 = 0.36;
const BAY_OCTAVES: u8 = 5;
/// At the head of the deepest bay, a place counts as this much farther from the centre.
const BAY_DEPTH: f32 = 0.6;
/// The values of the noise between which a bay deepens.
const BAY_NOISE: [f32; 2] = [0.35, 0.85];
/// How far the land sinks across the sea margin.
const MARGIN_DROP: f32 = 0.5;
/// How much the land's noise roughens a painted coast.
const PAINTED_ROUGHNESS: f32 = 0.4;

/// How much of a rise has to be right.
#[derive(Clone, Copy, PartialEq)]
pub enum Precision {
    Exact,
    /// Only its side of zero. Far from any coast, that takes few of the octaves.
    Sign,
}

pub struct Shape<'a> {
    job: Job<'a>,
    land: &'a Land,
    /// The north-west and south-east corners of the bounds.
    corners: [Point; 2],
    /// Half the shape's width and height.
    radii: Point,
    noise: Fbm,
    /// Octaves coarser than `noise`, with their strength beside it.
    outline: Option<(Fbm, f32)>,
    bays: Fbm,
    painting: Option<(&'a LandMask, Canvas)>,
}

impl<'a> Shape<'a> {
    pub fn new(job: Job<'a>, land: &'a Land) -> Self {
        let extent = job.lattice.extent();
        let [west, north, east, south] = land.bounds.map(|edge| edge as f32);
        let corners =
            [(west, north), (east, south)].map(|(x, z)| Point::new(x * extent.x, z * extent.z));
        let span = corners[1] - corners[0];
        let span = Point::new(span.x.max(1.0), span.z.max(1.0));
        let shorter = span.x.min(span.z);
        let box_size = if land.shape == LandShape::Circular {
            Point::new(shorter, shorter)
        } else {
            span
        };
        let radii = box_size * (0.5 * land.radius as f32);
        let painting = land.mask.as_ref().map(|mask| {
            let (width, height) = mask.size();
            let pixel = Point::new(span.x / width as f32, span.z / height as f32);
            (mask, Canvas::new(job, "mask", corners[0], pixel))
        });
        let noise = Fbm::new(job.recipe.key("land"), &land.noise);
        let radius = radii.x.min(radii.z).min(shorter);
        let outline = outline(job, land, radius);
        let bays = NoiseSpecs {
            scale: (radius * BAY_SCALE).into(),
            octaves: BAY_OCTAVES,
            ..land.noise
        };
        let bays = Fbm::new(job.recipe.key("bays"), &bays);
        Self {
            job,
            land,
            corners,
            radii,
            noise,
            outline,
            bays,
            painting,
        }
    }

    /// Above zero on land. It charges the job for its work.
    pub fn rise(&self, point: Point, precision: Precision) -> f32 {
        let [first, last] = self.corners;
        if !(first.x..=last.x).contains(&point.x) || !(first.z..=last.z).contains(&point.z) {
            return f32::NEG_INFINITY;
        }
        match &self.painting {
            Some((mask, canvas)) => self.painted_rise(point, mask, canvas),
            None => self.natural_rise(point, precision),
        }
    }

    fn painted_rise(&self, point: Point, mask: &LandMask, canvas: &Canvas) -> f32 {
        self.job.charge(canvas.cost());
        let pixels = canvas.pixels_round(point).into_iter();
        let cover: f32 = pixels
            .filter(|&((x, z), _)| mask.is_land(x, z))
            .map(|(_, weight)| weight)
            .sum();
        cover - 0.5 + (self.sample(&self.noise, point) - 0.5) * PAINTED_ROUGHNESS
    }

    /// Samples the outline, the bays and the fine noise in turn, for as long as the rest matter.
    fn natural_rise(&self, point: Point, precision: Precision) -> f32 {
        let threshold = self.land.land_threshold as f32;
        let least_falloff = self.falloff(point, 1.0);
        let least_needed = threshold + least_falloff;
        if least_needed > 1.0 {
            // No noise can lift this out of the sea.
            return 0.5 - least_needed;
        }
        let outline = self.outline.as_ref();
        let broad = outline.map(|(noise, strength)| (self.sample(noise, point), *strength));
        let rise = |fine, falloff| with_outline(fine, broad) - falloff - threshold;
        let is_settled = |lowest: f32, highest: f32| {
            precision == Precision::Sign && (lowest > 0.0) == (highest > 0.0)
        };

        let lowest = rise(0.0, self.falloff(point, self.stretch(1.0)));
        if is_settled(lowest, rise(1.0, least_falloff)) {
            return lowest;
        }
        let bay = smoothstep(BAY_NOISE[0], BAY_NOISE[1], self.sample(&self.bays, point));
        let falloff = self.falloff(point, self.stretch(bay));
        if is_settled(rise(0.0, falloff), rise(1.0, falloff)) {
            return rise(0.0, falloff);
        }
        rise(self.sample(&self.noise, point), falloff)
    }

    fn sample(&self, noise: &Fbm, point: Point) -> f32 {
        self.job.charge(noise.octave_count() as Cost * OCTAVE);
        noise.sample(point.to_position())
    }

    /// How much farther from the centre a point counts as, for lying in a bay from 0 to 1 deep.
    fn stretch(&self, bay: f32) -> f32 {
        1.0 + bay * BAY_DEPTH * self.land.outline as f32
    }

    fn falloff(&self, point: Point, stretch: f32) -> f32 {
        let from_centre = (point - (self.corners[0] + self.corners[1]) * 0.5) * stretch;
        let (x, z) = (from_centre.x / self.radii.x, from_centre.z / self.radii.z);
        let squared = match self.land.shape {
            LandShape::Circular => x * x + z * z,
            _ => (x * x).at_least(z * z),
        };
        let margin = self.land.sea_margin as f32;
        let into_margin = match margin > 0.0 {
            true => ((squared.sqrt() - 1.0) / margin + 1.0).clamp(0.0, 2.0),
            false => 0.0,
        };
        self.land.edge_falloff as f32 * squared + MARGIN_DROP * into_margin * into_margin
    }
}

/// The land's noise with the outline's value and strength, if there is an outline.
fn with_outline(fine: f32, outline: Option<(f32, f32)>) -> f32 {
    let Some((broad, strength)) = outline else {
        return fine;
    };
    let sum = (fine - 0.5) + (broad - 0.5) * strength;
    // Dividing by the root keeps the spread of the sum what the noise's alone would be.
    (0.5 + sum / (1.0 + strength * strength).sqrt()).clamp(0.0, 1.0)
}

/// Continues the land's noise with coarser octaves until they span the shape. Without them a
/// large island would be a disc with a frayed rim.
fn outline(job: Job<'_>, land: &Land, radius: f32) -> Option<(Fbm, f32)> {
    let (mut scale, mut octaves) = (land.noise.scale as f32, 0);
    let (mut weight, mut total) = (land.outline as f32 / 2.0, 0.0);
    while scale * 2.0 <= radius * OUTLINE_SCALE && octaves < 8 {
        scale *= 2.0;
        octaves += 1;
        weight *= OUTLINE_GROWTH;
        total += weight;
    }
    let persistence = f64::from(1.0 / OUTLINE_GROWTH);
    let specs = NoiseSpecs {
        scale: scale.into(),
        octaves,
        persistence,
        lacunarity: 2.0,
        ..land.noise
    };
    (total > 0.0).then(|| (Fbm::new(job.recipe.key("outline"), &specs), total))
}
