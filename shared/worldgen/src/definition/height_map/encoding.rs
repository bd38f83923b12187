//! What a picture's pixels stand for. Numbers become greys, from the lowest to the highest.

use std::io;

use png::{BitDepth, Compression, Encoder};

use super::greys::Pixels;
use crate::definition::Interval;
use crate::definition::limits::{MAX_ELEVATION, MIN_ELEVATION};
use crate::definition::picture::{Picture, Sample};

pub const WHITE: f64 = u16::MAX as f64;
/// The elevations of black and white in a picture from [`elevations_png`].
pub const EXPORTED: Interval<i32> =
    Interval::new(MIN_ELEVATION as i32, MIN_ELEVATION as i32 + u16::MAX as i32);
/// The keyword of the note by which such a picture is known.
const SEA_LEVEL: &str = "Hexfall sea level";
/// No ground on the Earth, the Moon or Mars lies so many metres from its datum.
const FARTHEST: f64 = 25_000.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Grey,
    Metres,
    Terrarium,
    TerrainRgb,
    /// A world's own elevations: those of black and white, and that of its sea.
    Elevations(Interval<i32>, i16),
}

/// The numbers that a picture's greys have been made from.
pub struct Span {
    pub black: f64,
    pub white: f64,
    /// The share of white at which its sea lies.
    pub sea: f64,
}

/// A PNG file that a height map reads as the same relief, with no other key. `pixels` are rows of
/// `width`, each the height above the [lowest elevation](MIN_ELEVATION).
pub fn elevations_png(width: u32, pixels: &[u16], sea_level: i16) -> io::Result<Vec<u8>> {
    let mut png = Vec::new();
    let mut encoder = Encoder::new(&mut png, width, pixels.len() as u32 / width.max(1));
    encoder.set_depth(BitDepth::Sixteen);
    encoder.set_compression(Compression::Fast);
    encoder.add_text_chunk(SEA_LEVEL.to_owned(), sea_level.to_string())?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&Vec::from_iter(
        pixels.iter().flat_map(|it| it.to_be_bytes()),
    ))?;
    writer.finish()?;
    Ok(png)
}

/// The sea's level in a picture from [`elevations_png`].
pub fn noted_sea_level(picture: &Picture) -> Option<i16> {
    let (_, level) = picture.notes.iter().find(|note| note.0 == SEA_LEVEL)?;
    let level = level.parse().ok().filter(|_| picture.has_16_bits())?;
    (MIN_ELEVATION + 1..MAX_ELEVATION)
        .contains(&level)
        .then_some(level)
}

impl Encoding {
    pub const NAMES: [(&str, Self); 4] = [
        ("grey", Self::Grey),
        ("metres", Self::Metres),
        ("terrarium", Self::Terrarium),
        ("terrain_rgb", Self::TerrainRgb),
    ];

    /// Metres fill so little of 16 bits that, as greys, they would all lie under the usual sea.
    pub fn guess(picture: &Picture) -> Self {
        let is_dark = |sample: Sample| f64::from(sample.brightness()) <= super::USUAL_SEA * WHITE;
        match picture.has_16_bits() && picture.samples().all(is_dark) {
            true => Self::Metres,
            false => Self::Grey,
        }
    }

    /// The picture as greys, with the span of its numbers if it holds any.
    pub fn read(self, picture: &Picture) -> Result<(Pixels, Option<Span>), String> {
        let (mut lowest, mut highest) = (f64::INFINITY, f64::NEG_INFINITY);
        for (place, sample) in picture.samples().enumerate() {
            let Some(number) = self.number(sample) else {
                continue;
            };
            if let Some(fault) = self.fault(sample, number) {
                return Err(format!(
                    "{} {fault}",
                    picture.describe(place, sample.color())
                ));
            }
            (lowest, highest) = (lowest.min(number), highest.max(number));
        }
        let (black, white, shore) = match self {
            _ if lowest > highest => return Err("has no land: it is all transparent".to_owned()),
            Self::Grey => (0.0, WHITE, 0.0),
            // Ground at the sea's level is dry.
            Self::Elevations(_, sea_level) => {
                let level = f64::from(sea_level);
                (
                    lowest.floor().min(level - 1.0),
                    highest.ceil().max(level + 1.0),
                    level - 0.5,
                )
            }
            // The lowest ground of inland country stays a shade above black, which is sea.
            _ if lowest > 0.0 => (lowest - (highest - lowest + 1.0) / 500.0, highest, 0.0),
            _ => (lowest, highest, 0.0),
        };
        if self != Self::Grey && highest <= shore {
            return Err(format!(
                "has no land: its highest pixel, at {highest:.0}, is not above the sea"
            ));
        }
        let grey = |number: f64| ((number - black) / (white - black) * WHITE).round() as u16;
        // Real heights give a sea that nobody has sounded as 0.
        let is_real = !matches!(self, Self::Grey | Self::Elevations(..));
        let numbers = || {
            let numbers = picture.samples().map(|sample| self.number(sample));
            numbers.map(|number| number.filter(|&number| !is_real || number != 0.0))
        };
        let cover = numbers().map(|number| number.map_or(0, |_| u16::MAX));
        let pixels = Pixels {
            greys: picture.plane(numbers().map(|number| number.map_or(0, grey)).collect()),
            cover: numbers()
                .any(|number| number.is_none())
                .then(|| picture.plane(cover.collect())),
        };
        let sea = f64::from(grey(shore)) / WHITE;
        Ok((
            pixels,
            (self != Self::Grey).then_some(Span { black, white, sea }),
        ))
    }

    /// What a pixel holds. A transparent one holds nothing, and nor does a tile's black.
    fn number(self, sample: Sample) -> Option<f64> {
        let ([red, green, blue], grey) = (sample.color().0, f64::from(sample.brightness()));
        let packed = f64::from(u32::from_be_bytes([0, red, green, blue]));
        match self {
            _ if sample.is_clear() => None,
            Self::Grey | Self::Metres => Some(grey),
            Self::Elevations(range, _) => {
                Some(f64::from(range.min) + grey * f64::from(range.max - range.min) / WHITE)
            }
            _ if packed == 0.0 => None,
            Self::Terrarium => Some(packed / 256.0 - 32_768.0),
            Self::TerrainRgb => Some(packed / 10.0 - 10_000.0),
        }
    }

    fn fault(self, sample: Sample, number: f64) -> Option<String> {
        match self {
            Self::Grey | Self::Metres | Self::Elevations(..) if !sample.is_grey() => Some(
                "is not grey; a height map runs from black, the lowest, to white. For a tile of \
                 real heights, set `height_map_encoding` to \"terrarium\" or \"terrain_rgb\""
                    .to_owned(),
            ),
            Self::Grey => None,
            Self::Elevations(..) => (number > MAX_ELEVATION.into())
                .then(|| format!("has the elevation {number:.0}; the limit is {MAX_ELEVATION}")),
            _ => (number.abs() > FARTHEST).then(|| {
                format!("would lie at {number:.0} metres, so `height_map_encoding` is not this picture's")
            }),
        }
    }
}
