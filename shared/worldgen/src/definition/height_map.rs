//! The height of land and sea floor, from a grey picture.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use resize::Type;
use serde::{Serialize, Serializer};

use super::files::Files;
use super::limits::{self, MAX_ELEVATION, MIN_ELEVATION};
use super::picture::{Picture, Plane};
use super::{Interval, Result, Table, Value};

/// The resolved text holds the picture as a URL that starts so.
const INLINE: &str = "data:image/png;base64,";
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

/// Two are equal if their pixels are, however those were compressed.
#[derive(Clone, Debug)]
struct Greys {
    plane: Arc<Plane>,
    url: Arc<str>,
}

impl HeightMap {
    /// Width and height in pixels, each 1 to 1,024.
    pub fn size(&self) -> (usize, usize) {
        (self.greys.plane.width, self.greys.plane.height)
    }

    /// A pixel's share of white. Past the edge, the nearest pixel answers.
    pub fn share_at(&self, x: usize, z: usize) -> f32 {
        let Plane {
            width,
            height,
            values,
        } = &*self.greys.plane;
        f32::from(values[z.min(height - 1) * width + x.min(width - 1)]) / f32::from(u16::MAX)
    }

    /// Reads the three keys, and gives the sea's level with them. `sea_level` is the one written.
    pub(super) fn read(
        table: &mut Table,
        sea_level: Option<i16>,
        files: Files,
    ) -> Result<Option<(Self, i16)>> {
        let sea = table.optional("height_map_sea", |share| share.number(0.0..=1.0))?;
        let range = table.optional("height_map_range", |range| {
            range.interval(MIN_ELEVATION..=MAX_ELEVATION)
        })?;
        let Some(greys) = table.optional("height_map", |value| Greys::read(value, files))? else {
            let unused = || {
                table.missing(
                    "height_map",
                    "`height_map_sea` and `height_map_range` need a picture",
                )
            };
            return if sea.is_some() || range.is_some() {
                Err(unused())
            } else {
                Ok(None)
            };
        };
        let (sea, range, level) = match (sea, range) {
            (sea, None) => {
                let level = sea_level.unwrap_or(0);
                let [min, max] =
                    USUAL_RANGE.map(|rise| (level + rise).clamp(MIN_ELEVATION, MAX_ELEVATION));
                (sea.unwrap_or(USUAL_SEA), Interval::new(min, max), level)
            }
            (Some(sea), Some(range)) => {
                let level = f64::from(range.min) + sea * f64::from(range.max - range.min);
                let level = (level.round() as i16)
                    .min(range.max - 1)
                    .max(MIN_ELEVATION + 1);
                (sea, range, sea_level.unwrap_or(level))
            }
            (None, Some(range)) => {
                let level = sea_level.unwrap_or(range.min.max(0));
                (
                    f64::from(level - range.min) / f64::from(range.max - range.min),
                    range,
                    level,
                )
            }
        };
        if !(range.min..range.max).contains(&level) {
            let message = format!(
                "white must lie above the sea's level, which is {level}, and black no higher than it"
            );
            return Err(table.error("height_map_range", message));
        }
        let map = Self { greys, sea, range };
        let lightest = map.greys.plane.values.iter().max().copied().unwrap_or(0);
        let lightest = f32::from(lightest) / f32::from(u16::MAX);
        if !map.is_land(lightest) {
            let message = format!(
                "has no land: its lightest pixel is {lightest:.3} of white, and `height_map_sea` is {sea}"
            );
            return Err(table.error("height_map", message));
        }
        Ok(Some((map, level)))
    }

    /// Whether a share of white is land. The sea's own grey is not.
    pub(crate) fn is_land(&self, share: f32) -> bool {
        const ROUNDING: f32 = 1e-6;
        share > self.sea as f32 + ROUNDING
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

impl Greys {
    fn read(value: &Value, files: Files) -> Result<Self> {
        let text = value.text()?;
        if let Some(encoded) = text.strip_prefix(INLINE) {
            let png = BASE64_STANDARD
                .decode(encoded)
                .map_err(|_| "it is not Base64".to_owned());
            let picture = png.and_then(|png| Picture::decode(&png, limits::HEIGHT_MAP_SIDE));
            let plane = picture.and_then(|picture| brightness(&picture));
            let plane =
                plane.map_err(|cause| value.error(format!("cannot use the picture: {cause}")))?;
            return Ok(Self {
                plane: Arc::new(plane),
                url: text.into(),
            });
        }
        if !Picture::is_named_by(value) {
            return Err(value.must_be("a PNG file's name"));
        }
        let plane = brightness(&Picture::read(value, files)?);
        plane
            .and_then(Self::inline)
            .map_err(|cause| value.error(cause))
    }

    /// Scales a picture to what a plan can use, and then on until it fits in a definition.
    fn inline(plane: Plane) -> std::result::Result<Self, String> {
        let mut plane = plane.within(limits::HEIGHT_MAP_SIDE, Type::Triangle)?;
        loop {
            let png = plane.to_png().map_err(|error| error.to_string())?;
            let url = format!("{INLINE}{}", BASE64_STANDARD.encode(png));
            if url.len() <= limits::HEIGHT_MAP_BYTES {
                return Ok(Self {
                    plane: Arc::new(plane),
                    url: url.into(),
                });
            }
            let share = (limits::HEIGHT_MAP_BYTES as f64 / url.len() as f64).sqrt() * 0.97;
            let side = plane.width.max(plane.height) as f64 * share;
            plane = plane.within(side as usize, Type::Triangle)?;
        }
    }
}

fn brightness(picture: &Picture) -> std::result::Result<Plane, String> {
    match picture
        .samples()
        .enumerate()
        .find(|(_, sample)| !sample.is_grey())
    {
        Some((place, sample)) => Err(format!(
            "{} is not grey; a height map runs from black, the lowest, to white",
            picture.describe(place, sample.color())
        )),
        None => Ok(picture.plane(
            picture
                .samples()
                .map(|sample| sample.brightness())
                .collect(),
        )),
    }
}

impl PartialEq for Greys {
    fn eq(&self, other: &Self) -> bool {
        self.plane == other.plane
    }
}

impl Serialize for Greys {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.url)
    }
}
