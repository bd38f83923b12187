//! Sound files. Only a browser decodes them, so this checks their containers.

use super::{Fault, word};

pub(super) fn check(bytes: &[u8]) -> Result<(), Fault> {
    let is_whole = match bytes {
        [b'O', b'g', b'g', b'S', ..] => has_last_page(bytes),
        [
            b'R',
            b'I',
            b'F',
            b'F',
            _,
            _,
            _,
            _,
            b'W',
            b'A',
            b'V',
            b'E',
            ..,
        ] => has_samples(bytes),
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xff, ..] => true,
        _ => return Err("not an Ogg, WAV or MP3 file; export it as one".to_owned()),
    };
    (is_whole.then_some(())).ok_or_else(|| "the sound is damaged or cut short".to_owned())
}

/// Whether Ogg's pages follow one another up to one that ends the stream.
fn has_last_page(mut bytes: &[u8]) -> bool {
    const END_OF_STREAM: u8 = 4;
    while let Some((header @ [b'O', b'g', b'g', b'S', ..], rest)) = bytes.split_first_chunk::<27>()
        && let Some((lengths, rest)) = rest.split_at_checked(header[26].into())
        && let Some(rest) = rest.get(lengths.iter().map(|&it| usize::from(it)).sum()..)
    {
        if header[5] & END_OF_STREAM != 0 {
            return true;
        }
        bytes = rest;
    }
    false
}

/// Whether a WAV file has all of its `data` chunk. A writer that could not seek gives the greatest length.
fn has_samples(bytes: &[u8]) -> bool {
    let mut rest = &bytes[12..];
    while let Some(length) = word(rest, 4) {
        if rest.starts_with(b"data") {
            return length <= rest.len() - 8 || length >= 0x7fff_f000;
        }
        rest = rest[8..]
            .get(length.saturating_add(length % 2)..)
            .unwrap_or_default();
    }
    false
}
