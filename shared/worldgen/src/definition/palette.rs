//! Which biome each colour of a painting means.
//!
//! Editors shift colours by a shade, and a soft brush mixes two or three of them. A mixture goes to
//! the colour that it has most of, even if some third biome's happens to be nearer.

use std::collections::{BTreeMap, BTreeSet};

use super::legend::Legend;
use super::picture::{Picture, Plane};
use super::{Biome, Color, limits};

/// A colour this near to a biome's, or to a mixture of those painted, is taken for it.
const TOLERANCE: f32 = 28.0;
/// A colour this near to a biome's shows that the biome was painted.
const SHADE: f32 = 12.0;
/// A mixture must be so much nearer than a plain colour to win over it.
const MIXTURE_BIAS: f32 = 2.0;
/// Only so many of the biomes painted are tried in mixtures.
const MOST_MIXED: usize = 24;

type Vector = [f32; 3];

/// A colour that has a meaning, or why it has none.
struct Paint {
    color: Color,
    biome: Result<u16, String>,
}

/// The id of each pixel's biome.
pub(super) fn biomes_of(
    picture: &Picture,
    legend: &Legend,
    biomes: &[Biome],
) -> Result<Plane, String> {
    // Each colour, with its first pixel.
    let (mut colors, mut last) = (BTreeMap::new(), None);
    for (place, sample) in picture.samples().enumerate() {
        let color = sample.color();
        if sample.is_clear() {
            return Err(format!(
                "{} is transparent; paint every pixel",
                picture.describe(place, color)
            ));
        } else if last.replace(color) != Some(color) {
            colors.entry(color).or_insert(place);
        }
        if colors.len() > limits::PAINTING_COLORS {
            return Err(format!(
                "has more than {} colours; paint with a few flat ones",
                limits::PAINTING_COLORS
            ));
        }
    }
    let paints = paints(legend, biomes);
    let shades = colors.keys().filter_map(|&color| nearest(color, &paints));
    let painted = BTreeSet::from_iter(
        shades
            .filter(|found| found.0 <= SHADE)
            .map(|found| found.1.color),
    );
    let painted = paints.iter().filter(|paint| painted.contains(&paint.color));
    let painted = Vec::from_iter(painted.take(MOST_MIXED));

    let mut in_order = Vec::from_iter(colors);
    in_order.sort_by_key(|&(_, place)| place);
    let mut ids = BTreeMap::new();
    for (color, place) in in_order {
        let id = paint_of(color, &paints, &painted)
            .map_or_else(|| Err(mismatch(color, biomes)), |paint| paint.biome.clone());
        ids.insert(
            color,
            id.map_err(|fault| format!("{} {fault}", picture.describe(place, color)))?,
        );
    }
    Ok(picture.plane(
        picture
            .samples()
            .map(|sample| ids[&sample.color()])
            .collect(),
    ))
}

fn paints(legend: &Legend, biomes: &[Biome]) -> Vec<Paint> {
    let mut paints = BTreeMap::new();
    for biome in biomes {
        let twin = biomes
            .iter()
            .find(|other| other.base_color == biome.base_color && other.id != biome.id);
        paints
            .entry(biome.base_color)
            .or_insert(twin.map_or(Ok(biome.id), |twin| {
            Err(format!(
                "is the `base_color` of both \"{}\" and \"{}\"; choose one in `biome_map.legend`",
                biome.name, twin.name
            ))
        }));
    }
    paints.extend(legend.colors.iter().map(|(&color, &id)| (color, Ok(id))));
    paints
        .into_iter()
        .map(|(color, biome)| Paint { color, biome })
        .collect()
}

fn paint_of<'a>(color: Color, paints: &'a [Paint], painted: &[&'a Paint]) -> Option<&'a Paint> {
    let mut best = nearest(color, paints)?;
    let pairs =
        || (0..painted.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let consider = |best: &mut (f32, &'a Paint), [a, b, c]: [usize; 3]| {
        let parts = [a, b, c].map(|part| painted[part]);
        let found = unmix(color, parts.map(|paint| paint.color));
        if let Some((distance, most)) = found.filter(|found| found.0 + MIXTURE_BIAS < best.0) {
            *best = (distance + MIXTURE_BIAS, parts[most]);
        }
    };
    pairs().for_each(|(a, b)| consider(&mut best, [a, b, a]));
    if best.0 > TOLERANCE {
        pairs().for_each(|(a, b)| (0..a).for_each(|c| consider(&mut best, [a, b, c])));
    }
    (best.0 <= TOLERANCE).then_some(best.1)
}

fn nearest(color: Color, paints: &[Paint]) -> Option<(f32, &Paint)> {
    let distances = paints
        .iter()
        .map(|paint| (color.distance_to(paint.color), paint));
    distances.min_by(|a, b| a.0.total_cmp(&b.0))
}

/// How far `color` is from a mixture of `parts`, and which of them that has most of.
fn unmix(color: Color, parts: [Color; 3]) -> Option<(f32, usize)> {
    let from_first =
        |Color(to): Color| [0, 1, 2].map(|n| f32::from(to[n]) - f32::from(parts[0].0[n]));
    let dot = |a: Vector, b: Vector| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    let [u, v, w] = [parts[1], parts[2], color].map(from_first);
    // Least squares. With only two parts `v` is zero, and the floor on its length leaves it out.
    let (uu, uv, vv) = (dot(u, u), dot(u, v), dot(v, v).max(1.0));
    let area = uu * vv - uv * uv;
    let (s, t) = (
        (dot(w, u) * vv - dot(w, v) * uv) / area,
        (dot(w, v) * uu - dot(w, u) * uv) / area,
    );
    let shares = [1.0 - s - t, s, t];
    let rest = [0, 1, 2].map(|n| w[n] - s * u[n] - t * v[n]);
    let most = (0..3).max_by(|&a, &b| shares[a].total_cmp(&shares[b]))?;
    shares
        .iter()
        .all(|&share| share >= 0.0)
        .then(|| (dot(rest, rest).sqrt(), most))
}

fn mismatch(color: Color, biomes: &[Biome]) -> String {
    let nearest = biomes
        .iter()
        .min_by_key(|biome| color.distance_to(biome.base_color) as u32);
    let nearest = nearest.map_or(String::new(), |biome| {
        format!(" (the nearest is \"{}\", {})", biome.name, biome.base_color)
    });
    format!("is near no biome's colour{nearest}; repaint it, or add it to `biome_map.legend`")
}
