//! Buffers that the page has done with. Filling a new one takes several times as long, as its memory has to be mapped.

use std::collections::VecDeque;

use js_sys::ArrayBuffer;

/// The oldest are let go beyond this many bytes, which is about what three batches of meshes take.
const MOST_BYTES: usize = 24_000_000;

/// Each with its length, the oldest first.
#[derive(Default)]
pub struct Spares(VecDeque<(usize, ArrayBuffer)>);

impl Spares {
    pub fn keep(&mut self, buffers: Vec<ArrayBuffer>) {
        (self.0).extend((buffers.into_iter()).map(|it| (it.byte_length() as usize, it)));
        let mut bytes: usize = self.0.iter().map(|spare| spare.0).sum();
        while bytes > MOST_BYTES
            && let Some((length, _)) = self.0.pop_front()
        {
            bytes -= length;
        }
    }

    /// The smallest that has room for `bytes` and not half as much again, or else a new one with room to spare.
    pub fn take(&mut self, bytes: usize) -> ArrayBuffer {
        let lengths = self.0.iter().map(|spare| spare.0).zip(0..);
        let best =
            (lengths.filter(|(length, _)| (bytes..bytes + bytes / 2).contains(length))).min();
        match best.and_then(|(_, place)| self.0.remove(place)) {
            Some((_, buffer)) => buffer,
            None => ArrayBuffer::new((bytes + bytes / 4) as u32),
        }
    }
}
