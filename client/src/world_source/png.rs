//! Reads the PNG files that a definition names.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use anyhow::{Context, ensure};
use hexfall_worldgen::definition::{Image, limits};
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, Limits};

/// Reads a PNG of any colour type and depth as 8-bit RGBA.
pub fn read(path: &Path) -> anyhow::Result<Image> {
    let file = File::open(path).with_context(|| format!("cannot open {}", path.display()))?;
    let decoder = PngDecoder::with_limits(BufReader::new(file), Limits::default())
        .context("not a PNG file; export it as PNG")?;
    let (width, height) = decoder.dimensions();
    let limit = limits::IMAGE_SIDE;
    ensure!(
        width.max(height) as usize <= limit,
        "it is {width} x {height} pixels; the limit is {limit} x {limit}"
    );
    let image = DynamicImage::from_decoder(decoder).context("the PNG file is damaged")?;
    let pixels = image.into_rgba8().pixels().map(|pixel| pixel.0).collect();
    Ok(Image {
        width: width as usize,
        pixels,
    })
}
