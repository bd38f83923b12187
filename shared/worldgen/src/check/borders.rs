//! Nothing shows at a chunk's border: terrain made in one piece across it equals the chunks'.

use hexfall_hex::{CellIndex, OffsetCoordinates};

use super::report::{Faults, Rule};
use crate::detail;
use crate::generator::Chunk;
use crate::plan::Plan;
use crate::strip::Strip;
use crate::tile::Tiling;

/// Cells by which the piece lies south-east of its chunk. It then holds both sides of two borders
/// and a corner, and reads the neighbours' cells from a tile that need not be theirs.
const SHIFT: i32 = 2;

pub fn check(plan: &Plan, strip: &Strip, chunk: &Chunk, faults: &mut Faults) {
    let shifted = |index| {
        let cell = chunk.coordinates.offset_at(index);
        OffsetCoordinates::new(cell.row + SHIFT, cell.col + SHIFT)
    };
    let number = Tiling::new(plan.recipe().lattice).number(chunk.coordinates);
    let tile = &plan.tiles()[number as usize];
    let piece = detail::terrain(plan.recipe(), tile, number, shifted(CellIndex::default()));
    for index in CellIndex::all() {
        let (place, expected) = (shifted(index), piece.cell(index));
        if let Some(found) = strip.cell(place).filter(|&found| found != expected) {
            faults.add(
                Rule::Borders,
                place.to_hex(),
                format_args!("{found:?} should be {expected:?}"),
            );
        }
        if strip.cell(place).is_some() && strip.runs(place) != piece.underground.runs(index) {
            faults.add(
                Rule::Borders,
                place.to_hex(),
                format_args!("its caves or ore differ"),
            );
        }
    }
}
