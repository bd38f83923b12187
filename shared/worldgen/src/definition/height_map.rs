//! The height of land and sea floor, from a picture.

mod encoding;
mod greys;

use serde::Serialize;

pub use encoding::elevations_png;

use super::files::Files;
use super::limits::{MAX_ELEVATION, MIN_ELEVATION};
use super::picture::WIDEN;
use super::{Interval, Result, Table};
use encoding::{EXPORTED, Encoding, Span, WHITE};
use greys::{Greys, Pixels};

/// With no range, black and white lie so far from the sea.
const USUAL_RANGE: [i16; 2] = [-24, 96];
const USUAL_SEA: f64 = 0.2;

/// Heights, stretched over the [bounds](super::Land::bounds).
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HeightMap {
    #[serde(rename = "height_map")]
    greys: Greys,
    /// The share of white at which the sea lies.
    #[serde(rename = "height_map_sea")]
    pub sea: f64,
    /// The elevations of black and white.
    #[serde(rename = "height_map_range")]
    pub range: Interval<i16>,
}

/// What the text or the picture says of the sea's grey, the range and the sea's level.
struct Given {
    sea: Option<f64>,
    range: Option<Interval<i16>>,
    level: Option<i16>,
}

impl HeightMap {
    /// Width and height in pixels, each 1 to 1,024.
    pub fn size(&self) -> (usize, usize) {
        let plane = &self.greys.pixels.greys;
        (plane.width, plane.height)
    }

    /// A pixel's share of white, unless it is transparent. Past the edge, the nearest pixel answers.
    pub fn share_at(&self, x: usize, z: usize) -> Option<f32> {
        let Pixels { greys, cover } = &*self.greys.pixels;
        let place = z.min(greys.height - 1) * greys.width + x.min(greys.width - 1);
        let is_opaque = cover.as_ref().is_none_or(|cover| cover.values[place] > 0);
        is_opaque.then(|| f32::from(greys.values[place]) / f32::from(u16::MAX))
    }

    pub(crate) fn is_partly_clear(&self) -> bool {
        self.greys.pixels.cover.is_some()
    }

    /// Reads the four keys, and gives the sea's level with them. `level` is the one written.
    pub(super) fn read(
        table: &mut Table,
        level: Option<i16>,
        edition: u32,
        files: Files,
    ) -> Result<Option<(Self, i16)>> {
        let named = table.optional("height_map_encoding", |it| it.choice(&Encoding::NAMES))?;
        let sea = table.optional("height_map_sea", |share| share.number(0.0..=1.0))?;
        let range = table.optional("height_map_range", |range| match named {
            None | Some(Encoding::Grey) => range.interval(EXPORTED.min..=EXPORTED.max),
            Some(_) => range.interval(MIN_ELEVATION.into()..=MAX_ELEVATION.into()),
        })?;
        let Some(value) = table.get("height_map") else {
            let message =
                "`height_map_encoding`, `height_map_sea` and `height_map_range` need a picture";
            return match named.is_some() || sea.is_some() || range.is_some() {
                true => Err(table.missing("height_map", message)),
                false => Ok(None),
            };
        };
        let (picture, url) = greys::open(&value, files)?;
        let wide = range.filter(|range| range.max > MAX_ELEVATION.into());
        let range = range.filter(|_| wide.is_none());
        let range = range.map(|range| Interval::new(range.min as i16, range.max as i16));
        let mut given = Given { sea, range, level };
        let noted = encoding::noted_sea_level(&picture);
        let encoding = match (wide, named, noted) {
            // No ground is as high as its white, so only the part that the picture uses is kept.
            (Some(wide), ..) => {
                let of_grey = given.sea.take().map(|sea| level_at(wide, sea));
                Encoding::Elevations(wide, level.or(of_grey).or(noted).unwrap_or(0))
            }
            (_, Some(named), _) => named,
            // A resolved text has greys, whatever they were made from.
            _ if url.is_some() || edition < 3 => Encoding::Grey,
            (.., Some(noted)) => {
                Encoding::Elevations(EXPORTED, level.filter(|_| range.is_none()).unwrap_or(noted))
            }
            _ => Encoding::guess(&picture),
        };
        let (mut pixels, span) = encoding
            .read(&picture)
            .map_err(|cause| value.error(cause))?;
        pixels.cover.take_if(|_| edition < 3);
        given.add_from(encoding, &pixels, span);
        let greys = Greys::new(pixels, url.filter(|_| encoding == Encoding::Grey));
        let greys = greys.map_err(|cause| value.error(cause))?;

        let (sea, range, level) = given.complete();
        if !(range.min..range.max).contains(&level) {
            let message = format!(
                "white must lie above the sea's level, which is {level}, and black no higher than it"
            );
            return Err(table.error("height_map_range", message));
        }
        let map = Self { greys, sea, range };
        let lightest = map
            .greys
            .pixels
            .greys
            .values
            .iter()
            .max()
            .copied()
            .unwrap_or(0);
        let lightest = f32::from(lightest) / f32::from(u16::MAX);
        if !map.is_land(lightest) {
            let message = format!(
                "has no land: its lightest pixel is {lightest:.3} of white, and `height_map_sea` is {sea}"
            );
            return Err(table.error("height_map", message));
        }
        Ok(Some((map, level)))
    }

    /// Whether a share of white is land. The sea's own grey is not, unless that is black and the
    /// sea is transparent.
    pub(crate) fn is_land(&self, share: f32) -> bool {
        const ROUNDING: f32 = 1e-6;
        share > self.sea as f32 + ROUNDING || self.sea == 0.0 && self.is_partly_clear()
    }

    /// How far a share of white lies above the sea.
    pub(crate) fn height(&self, share: f32, sea_level: i16) -> f32 {
        let sea = self.sea as f32;
        match share < sea {
            true => (sea - share) / sea * f32::from(self.range.min - sea_level),
            false => {
                (share - sea) / (1.0 - sea).max(f32::EPSILON)
                    * f32::from(self.range.max - sea_level)
            }
        }
    }
}

impl Given {
    /// Takes from the picture what the text has left out.
    fn add_from(&mut self, encoding: Encoding, pixels: &Pixels, span: Option<Span>) {
        if let Some(span) = span {
            let mut level = self.range.map(|range| range.min.max(0));
            if let (Encoding::Elevations(_, own), None) = (encoding, self.range) {
                self.range = Some(Interval::new(span.black as i16, span.white as i16));
                level = Some(own);
            }
            if self.sea.is_none() {
                (self.sea, self.level) = (Some(span.sea), self.level.or(level));
            }
        } else if let (Some(cover), None, None) = (&pixels.cover, self.sea, self.range) {
            // All that is opaque is land.
            let greys = pixels.greys.values.iter().zip(&cover.values);
            let darkest = greys
                .filter(|pixel| *pixel.1 > 0)
                .map(|pixel| pixel.0)
                .min();
            self.sea = darkest.map(|grey| f64::from(grey.saturating_sub(WIDEN)) / WHITE);
        }
    }

    /// The three, of which any that is still missing follows from the rest.
    fn complete(self) -> (f64, Interval<i16>, i16) {
        match (self.sea, self.range) {
            (sea, None) => {
                let level = self.level.unwrap_or(0);
                let [min, max] =
                    USUAL_RANGE.map(|rise| (level + rise).clamp(MIN_ELEVATION, MAX_ELEVATION));
                (sea.unwrap_or(USUAL_SEA), Interval::new(min, max), level)
            }
            (Some(sea), Some(range)) => {
                let level = level_at(Interval::new(range.min.into(), range.max.into()), sea);
                (sea, range, self.level.unwrap_or(level))
            }
            (None, Some(range)) => {
                let level = self.level.unwrap_or(range.min.max(0));
                let sea = f64::from(level - range.min) / f64::from(range.max - range.min);
                (sea, range, level)
            }
        }
    }
}

/// The level of a sea whose shore is this share of the way up a range.
fn level_at(range: Interval<i32>, sea: f64) -> i16 {
    let level = f64::from(range.min) + sea * f64::from(range.max - range.min);
    let level = (level.round() as i32).min(range.max - 1);
    level.clamp((MIN_ELEVATION + 1).into(), (MAX_ELEVATION - 1).into()) as i16
}
