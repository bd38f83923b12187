//! A height map's pixels, as the resolved text holds them.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use png::{BitDepth, ColorType, Encoder, EncodingError};
use resize::Type;
use serde::{Serialize, Serializer};

use crate::definition::files::Files;
use crate::definition::picture::{Picture, Plane, WIDEN};
use crate::definition::{Value, limits};

/// The resolved text holds the picture as a URL that starts so.
const INLINE: &str = "data:image/png;base64,";

/// Two are equal if their pixels are, however those were compressed.
#[derive(Clone, Debug)]
pub struct Greys {
    pub pixels: Arc<Pixels>,
    pub url: Arc<str>,
}

#[derive(Debug, PartialEq)]
pub struct Pixels {
    /// Black where it is transparent.
    pub greys: Plane,
    /// Black where it is transparent and white elsewhere, if any of it is.
    pub cover: Option<Plane>,
}

/// The picture that `value` names or holds, with its URL if it holds it.
pub fn open<'a>(
    value: &Value<'a>,
    files: Files,
) -> crate::definition::Result<(Picture, Option<&'a str>)> {
    let text = value.text()?;
    match text.strip_prefix(INLINE) {
        Some(encoded) => (BASE64_STANDARD.decode(encoded))
            .map_err(|_| "it is not Base64".to_owned())
            .and_then(|png| Picture::decode(&png, limits::HEIGHT_MAP_SIDE))
            .map(|picture| (picture, Some(text)))
            .map_err(|cause| value.error(format!("cannot use the picture: {cause}"))),
        None if Picture::is_named_by(value) => Ok((Picture::read(value, files)?, None)),
        None => Err(value.must_be("a PNG file's name")),
    }
}

impl Greys {
    /// Scales pixels that have no `url` to what a plan can use, and then on until they fit in a
    /// definition.
    pub fn new(mut pixels: Pixels, url: Option<&str>) -> Result<Self, String> {
        let mut side = limits::HEIGHT_MAP_SIDE;
        let url = loop {
            if let Some(url) = url {
                break url.into();
            }
            pixels = pixels.within(side)?;
            let png = pixels.to_png().map_err(|error| error.to_string())?;
            let url = format!("{INLINE}{}", BASE64_STANDARD.encode(png));
            if url.len() <= limits::HEIGHT_MAP_BYTES {
                break url.into();
            }
            let share = (limits::HEIGHT_MAP_BYTES as f64 / url.len() as f64).sqrt() * 0.97;
            side = (pixels.greys.width.max(pixels.greys.height) as f64 * share) as usize;
        };
        let pixels = Arc::new(pixels);
        Ok(Self { pixels, url })
    }
}

impl Pixels {
    /// A pixel that is mostly opaque takes the mean of its opaque part, so the coast stays put.
    fn within(self, side: usize) -> Result<Self, String> {
        let scale = |plane: Plane| plane.within(side, Type::Triangle);
        let (mut greys, mut cover) = (scale(self.greys)?, self.cover.map(scale).transpose()?);
        let covers = cover.iter_mut().flat_map(|cover| &mut cover.values);
        for (grey, cover) in greys.values.iter_mut().zip(covers) {
            let share = f64::from(*cover) / f64::from(u16::MAX);
            (*grey, *cover) = match share > 0.5 {
                true => ((f64::from(*grey) / share).round() as u16, u16::MAX),
                false => (0, 0),
            };
        }
        let cover = cover.filter(|cover| cover.values.contains(&0));
        Ok(Self { greys, cover })
    }

    /// A grey PNG, of 8 bits if that loses nothing.
    fn to_png(&self) -> Result<Vec<u8>, EncodingError> {
        let Self { greys, cover } = self;
        let (depth, length) = match greys.values.iter().all(|value| value % WIDEN == 0) {
            true => (BitDepth::Eight, 1),
            false => (BitDepth::Sixteen, 2),
        };
        let channels = greys.values.iter().enumerate().flat_map(|(place, &grey)| {
            std::iter::once(grey).chain(cover.as_ref().map(|cover| cover.values[place]))
        });
        let bytes = channels.flat_map(|value| value.to_be_bytes().into_iter().take(length));
        let mut png = Vec::new();
        let mut encoder = Encoder::new(&mut png, greys.width as u32, greys.height as u32);
        encoder.set_color(match cover {
            Some(_) => ColorType::GrayscaleAlpha,
            None => ColorType::Grayscale,
        });
        encoder.set_depth(depth);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&Vec::from_iter(bytes))?;
        writer.finish()?;
        Ok(png)
    }
}

impl PartialEq for Greys {
    fn eq(&self, other: &Self) -> bool {
        self.pixels == other.pixels
    }
}

impl Serialize for Greys {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.url)
    }
}
