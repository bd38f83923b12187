//! The light rule, checked voxel by voxel.
//!
//! Light only dims as it travels, or falls, so just one assignment of levels obeys the rule
//! everywhere. Stored light that passes therefore equals a relight from scratch. This shares no
//! code with the engine that made the light.

use hexfall_hex::{CellIndex, ChunkCoordinates, VoxelCoordinates};
use hexfall_light::{MAX_LIGHT, Opacity, VoxelLight};

use crate::ChunkView;

/// A voxel whose stored light is not what its block and its neighbours give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the light at {at} is ({stored:?}), but its block and neighbours give ({expected:?})")]
#[non_exhaustive]
pub struct LightFault {
    /// The voxel.
    pub at: VoxelCoordinates,
    /// What it holds.
    pub stored: VoxelLight,
    /// What it should hold, if its neighbours are right.
    pub expected: VoxelLight,
}

/// Checks every voxel of `view` against the light rule. `stored` gives the views of the chunks
/// round it, and `None` for those that do not exist.
///
/// # Errors
///
/// The first voxel that breaks the rule.
pub fn check_light<'a>(
    view: &'a ChunkView,
    stored: impl Fn(ChunkCoordinates) -> Option<&'a ChunkView>,
) -> Result<(), LightFault> {
    let chunk = view.coordinates();
    let mut beside = Vec::new();
    for cell in CellIndex::all() {
        let hex = chunk.hex_at(cell);
        beside.clear();
        beside.extend(hex.neighbors().into_iter().filter_map(|neighbor| {
            let owner = ChunkCoordinates::from_hex(neighbor, chunk.dimension);
            let view = if owner == chunk { view } else { stored(owner)? };
            Some((view, neighbor.cell_index()))
        }));

        // Beyond these heights a voxel and all its neighbours are open sky, or all are dark.
        let mut heights = view.detailed_heights(cell);
        for (view, cell) in &beside {
            let theirs = view.detailed_heights(*cell);
            heights = heights.start.min(theirs.start)..heights.end.max(theirs.end);
        }
        for y in heights.start - 1..=heights.end {
            let (stored, expected) = (view.light(cell, y), expected_light(view, cell, y, &beside));
            if stored != expected {
                let at = VoxelCoordinates::from_hex(hex, y);
                return Err(LightFault {
                    at,
                    stored,
                    expected,
                });
            }
        }
    }
    Ok(())
}

fn expected_light(
    view: &ChunkView,
    cell: CellIndex,
    y: i32,
    beside: &[(&ChunkView, CellIndex)],
) -> VoxelLight {
    let optics = view.catalog().optics(view.block(cell, y));
    let cost = match optics.opacity() {
        Opacity::Clear => 1,
        Opacity::Translucent => 2,
        Opacity::Opaque => return VoxelLight::new(0, optics.emission()),
    };
    let (above, below) = (view.light(cell, y + 1), view.light(cell, y - 1));
    let falls = above.sunlight() == MAX_LIGHT && optics.opacity() == Opacity::Clear;
    let (mut sun, mut block) = (if falls { MAX_LIGHT } else { 0 }, optics.emission());
    let sideways = beside.iter().map(|(view, cell)| view.light(*cell, y));
    for neighbor in sideways.chain([above, below]) {
        sun = sun.max(neighbor.sunlight().saturating_sub(cost));
        block = block.max(neighbor.block_light().saturating_sub(cost));
    }
    VoxelLight::new(sun, block)
}
