//! PNG files, as editors save them.

use std::io::Cursor;

use png::{Decoder, Transformations};
use resize::{Pixel, Type};
use rgb::FromSlice;

use super::files::{self, Files};
use super::{Color, Result, Value, limits};

/// Formats other than PNG count, so that the error can ask for PNG.
const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "bmp", "gif", "webp", "tif", "tiff"];
/// From 8 bits to 16.
pub(super) const WIDEN: u16 = 257;

/// A decoded picture.
pub(super) struct Picture {
    pub width: usize,
    pub height: usize,
    /// The keyword and the text of each note in the file.
    pub notes: Vec<(String, String)>,
    channels: usize,
    /// Bytes in one channel.
    depth: usize,
    bytes: Vec<u8>,
}

/// Red, green, blue and alpha, of 16 bits each.
#[derive(Clone, Copy)]
pub(super) struct Sample([u16; 4]);

/// One number for each pixel, row by row from the top.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<u16>,
}

impl Picture {
    pub fn is_named_by(value: &Value) -> bool {
        files::is_name(value, &EXTENSIONS)
    }

    pub fn read(value: &Value, files: Files) -> Result<Self> {
        files::read(value, files, |bytes| {
            Self::decode(&bytes, limits::IMAGE_SIDE)
        })
    }

    pub fn decode(png: &[u8], longest_side: usize) -> std::result::Result<Self, String> {
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::EXPAND);
        let header = decoder
            .read_header_info()
            .map_err(|_| "not a PNG file; export it as PNG")?;
        let (width, height) = (header.width as usize, header.height as usize);
        if width.max(height) > longest_side {
            return Err(format!(
                "it is {width} x {height} pixels; the limit is {longest_side} x {longest_side}"
            ));
        }
        let damaged = |error| format!("the PNG file is damaged: {error}");
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
        bytes.truncate(frame.buffer_size());
        let notes = reader.info().uncompressed_latin1_text.iter();
        Ok(Self {
            width: frame.width as usize,
            height: frame.height as usize,
            notes: Vec::from_iter(notes.map(|note| (note.keyword.clone(), note.text.clone()))),
            channels: frame.color_type.samples(),
            depth: frame.bit_depth as usize / 8,
            bytes,
        })
    }

    pub fn has_16_bits(&self) -> bool {
        self.depth == 2
    }

    /// Row by row from the top.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.bytes
            .chunks_exact(self.channels * self.depth)
            .map(|pixel| {
                let channel = |n: usize| {
                    u16::from_be_bytes([pixel[n * self.depth], pixel[(n + 1) * self.depth - 1]])
                };
                let colors = if self.channels < 3 { [0; 3] } else { [0, 1, 2] };
                let [red, green, blue] = colors.map(channel);
                let has_alpha = self.channels.is_multiple_of(2);
                Sample([
                    red,
                    green,
                    blue,
                    if has_alpha {
                        channel(self.channels - 1)
                    } else {
                        u16::MAX
                    },
                ])
            })
    }

    /// The colour that it has from afar. Squares stand for linear light, and give the same on any machine.
    pub fn mean_color(&self) -> Color {
        let (mut sums, mut weight) = ([0; 3], 0);
        for sample in self.samples() {
            let alpha = u64::from(sample.0[3] / WIDEN);
            weight += alpha;
            for (sum, part) in sums.iter_mut().zip(sample.color().0) {
                *sum += alpha * u64::from(part).pow(2);
            }
        }
        Color(sums.map(|sum| (sum / weight.max(1)).isqrt() as u8))
    }

    /// Whether more of it is partly clear than soft edges account for.
    pub fn is_sheer(&self) -> bool {
        let partly = self
            .samples()
            .filter(|sample| (16..240).contains(&(sample.0[3] / WIDEN)));
        4 * partly.count() > self.width * self.height
    }

    pub fn plane(&self, values: Vec<u16>) -> Plane {
        Plane {
            width: self.width,
            height: self.height,
            values,
        }
    }

    /// How a message starts that is about the pixel with this place among the samples.
    pub fn describe(&self, place: usize, color: Color) -> String {
        format!(
            "the pixel at x {}, y {} ({color})",
            place % self.width,
            place / self.width
        )
    }
}

impl Sample {
    pub fn color(self) -> Color {
        Color(
            [0, 1, 2].map(|channel| ((u32::from(self.0[channel]) + 128) / u32::from(WIDEN)) as u8),
        )
    }

    pub fn is_clear(self) -> bool {
        self.0[3] <= u16::MAX / 2
    }

    /// How light it looks, by the weights of Rec. 601. What is clear counts as black.
    pub fn brightness(self) -> u16 {
        let [red, green, blue, _] = self.0.map(u32::from);
        if self.is_clear() {
            0
        } else {
            ((299 * red + 587 * green + 114 * blue) / 1000) as u16
        }
    }

    /// Whether it has no more tint than a lossy editor may leave.
    pub fn is_grey(self) -> bool {
        let [red, green, blue] = self.color().0;
        self.is_clear() || red.max(green).max(blue) - red.min(green).min(blue) <= 12
    }
}

impl Plane {
    /// Scales it down, in proportion, until neither side is longer than `side`.
    pub fn within(self, side: usize, filter: Type) -> std::result::Result<Self, String> {
        let longer = self.width.max(self.height);
        if longer <= side {
            return Ok(self);
        }
        let [width, height] =
            [self.width, self.height].map(|length| ((length * side + longer / 2) / longer).max(1));
        let mut values = vec![0; width * height];
        resize::new(
            self.width,
            self.height,
            width,
            height,
            Pixel::Gray16,
            filter,
        )
        .and_then(|mut resizer| resizer.resize(self.values.as_gray(), values.as_gray_mut()))
        .map_err(|error| format!("cannot be scaled: {error}"))?;
        Ok(Self {
            width,
            height,
            values,
        })
    }
}
