//! Settles which of the candidates that want the same cells get to stand.

use std::cmp::Reverse;

use hexfall_hex::{CHUNK_SIZE, CellIndex, ChunkCoordinates, HexGraph, OffsetCoordinates};

use super::PlacedResource;
use super::kind::Candidate;
use crate::definition::limits::REACH;

// The grid of claims is moved to the origin, which keeps its outline only from an even row.
const _: () = assert!(REACH % 2 == 0);

/// The strongest claim on a cell so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    None,
    Perimeter,
    Footprint,
}

/// Those of the first `own` candidates that overlap none of higher priority. Perimeters may
/// overlap one another, but a footprint may overlap nothing.
pub(super) fn survivors(
    chunk: ChunkCoordinates,
    candidates: &[Candidate],
    own: usize,
) -> Vec<PlacedResource> {
    let corner = chunk.offset_at(CellIndex::default());
    let corner = OffsetCoordinates::new(corner.row - REACH, corner.col - REACH).to_hex();
    let side = (CHUNK_SIZE + 2 * REACH) as usize;
    let mut claims = HexGraph::new(side, side, Claim::None);

    let mut by_priority: Vec<_> = candidates.iter().enumerate().collect();
    by_priority.sort_unstable_by_key(|(_, candidate)| Reverse(candidate.priority()));

    let mut survivors = Vec::new();
    for (index, candidate) in by_priority {
        let mut is_beaten = false;
        // A loser claims its cells too. Otherwise one outcome could hang on a chain of others
        // that reaches any distance.
        for cell in candidate.footprint() {
            if let Some(claim) = claims.get_mut(cell - corner) {
                is_beaten |= *claim != Claim::None;
                *claim = Claim::Footprint;
            }
        }
        for cell in candidate.perimeter() {
            if let Some(claim) = claims.get_mut(cell - corner) {
                is_beaten |= *claim == Claim::Footprint;
                *claim = Claim::Perimeter.max(*claim);
            }
        }
        if index < own && !is_beaten {
            survivors.push(candidate.placed);
        }
    }
    survivors
}
