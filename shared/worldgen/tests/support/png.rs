//! Pictures for tests, as PNG files.

use png::{BitDepth, ColorType, Encoder};

/// Grey of 16 bits, from each pixel's column and row.
pub fn grey(width: u32, height: u32, pixel: impl Fn(u32, u32) -> u16) -> Vec<u8> {
    encode(
        (width, height),
        (ColorType::Grayscale, BitDepth::Sixteen),
        |x, y| pixel(x, y).to_be_bytes(),
    )
}

pub fn encode<const N: usize>(
    (width, height): (u32, u32),
    (color, depth): (ColorType, BitDepth),
    pixel: impl Fn(u32, u32) -> [u8; N],
) -> Vec<u8> {
    let bytes = Vec::from_iter((0..width * height).flat_map(|n| pixel(n % width, n / width)));
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.set_compression(png::Compression::Fastest);
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&bytes)
        .unwrap();
    file
}
