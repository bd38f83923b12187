//! The queue of a flood that rises through the lattice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::drainage::SEA_SURFACE;
use crate::lattice::Node;

/// A band holds the heights that differ only in this many of a float's lowest bits.
const BAND_BITS: u32 = 13;

/// A height's bits above a node's number.
type Entry = Reverse<u64>;

/// Gives nodes back lowest first. Equal heights come in the lattice's order, so the result does
/// not depend on how a heap is built.
///
/// A flood's edge is too long for one heap to stay in the cache. So nodes wait unsorted in bands
/// of height, until the flood has risen to theirs.
#[derive(Default)]
pub struct HeightQueue {
    /// The nodes of all bands below `next_band`.
    reached: BinaryHeap<Entry>,
    bands: Vec<Vec<Entry>>,
    next_band: usize,
}

impl HeightQueue {
    pub fn push(&mut self, height: f32, node: Node) {
        // The bits of positive floats rise as the floats do.
        let rank = (height - SEA_SURFACE + 1.0).to_bits();
        let entry = Reverse(u64::from(rank) << 32 | u64::from(node.0));
        let band = (rank.saturating_sub(1_f32.to_bits()) >> BAND_BITS) as usize;
        if band < self.next_band {
            return self.reached.push(entry);
        }
        if band >= self.bands.len() {
            self.bands.resize_with(band + 1, Vec::new);
        }
        self.bands[band].push(entry);
    }

    pub fn pop(&mut self) -> Option<Node> {
        while self.reached.is_empty() {
            self.reached = std::mem::take(self.bands.get_mut(self.next_band)?).into();
            self.next_band += 1;
        }
        self.reached.pop().map(|Reverse(entry)| Node(entry as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nodes_come_lowest_first_whenever_they_were_pushed() {
        let mut queue = HeightQueue::default();
        for (height, node) in [
            (9000.0, 1),
            (5.0, 3),
            (5.0, 2),
            (SEA_SURFACE, 4),
            (5.0001, 0),
        ] {
            queue.push(height, Node(node));
        }
        assert_eq!([queue.pop(), queue.pop()], [Some(Node(4)), Some(Node(2))]);

        queue.push(1.0, Node(5));
        queue.push(70.0, Node(6));
        let rest: Vec<_> = std::iter::from_fn(|| queue.pop()).collect();
        assert_eq!(rest, [5, 3, 0, 6, 1].map(Node));
    }
}
