//! Caves keep away from the water and the start, and their pools hold.

use std::ops::Range;

use hexfall_hex::{CellIndex, HexCoordinates};

use super::report::{Faults, Rule};
use crate::ZoningType;
use crate::generator::Chunk;
use crate::plan::Plan;
use crate::strip::Strip;
use crate::{Filling, Run};

/// Voxels of whole ground that a start zone must have under it.
const START_FLOOR: i32 = 4;

pub fn check(plan: &Plan, strip: &Strip, chunk: &Chunk, faults: &mut Faults) {
    for (index, run) in chunk.terrain.underground.iter() {
        let hex = chunk.coordinates.hex_at(index);
        if let Some(fault) = fault(plan, strip, chunk, index, run) {
            faults.add(Rule::Caves, hex, format_args!("{fault}, at {}", run.bottom));
        }
        if run.filling == Filling::Water && leaks(strip, hex, run) {
            faults.add(
                Rule::Pools,
                hex,
                format_args!("the pool at {} leaks", run.bottom),
            );
        }
    }
}

fn fault(
    plan: &Plan,
    strip: &Strip,
    chunk: &Chunk,
    index: CellIndex,
    run: Run,
) -> Option<&'static str> {
    let (place, terrain) = (chunk.coordinates.offset_at(index), &chunk.terrain);
    if run.top > terrain.elevation[index.get()] {
        return Some("a cave or a vein lies above the ground");
    } else if !run.is_hollow() {
        return None;
    }
    let near = place.neighbors().into_iter().chain([place]);
    let mut waters = near
        .filter_map(|near| strip.cell(near))
        .filter(|near| near.is_wet());
    let under_start = plan.start().y - START_FLOOR..plan.start().y;
    let is_start = terrain.zoning_type[index.get()] == ZoningType::Start.to_code();
    if waters.any(|water| {
        overlap(
            run.heights(),
            i32::from(water.elevation) - 1..water.water_level.into(),
        )
    }) {
        Some("a cave opens a lake, a river or the sea")
    } else if is_start && overlap(run.heights(), under_start) {
        Some("a cave undermines the start")
    } else {
        None
    }
}

/// Whether there is air beside or under a pool.
fn leaks(strip: &Strip, hex: HexCoordinates, pool: Run) -> bool {
    let has_air = |hex: HexCoordinates, heights: Range<i32>| {
        let is_air = |run: &Run| matches!(run.filling, Filling::Air { .. });
        let mut caves = strip.runs(hex.to_offset()).iter().filter(|run| is_air(run));
        strip
            .cell(hex.to_offset())
            .is_some_and(|cell| heights.end > cell.elevation.into())
            || caves.any(|run| overlap(run.heights(), heights.clone()))
    };
    let mut sides = hex.neighbors().into_iter();
    sides.any(|side| has_air(side, pool.heights()))
        || has_air(hex, pool.heights().start - 1..pool.heights().start)
}

fn overlap(a: Range<i32>, b: Range<i32>) -> bool {
    a.start < b.end && b.start < a.end
}
