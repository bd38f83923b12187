//! Lakes and swamps, cell by cell.

use super::column::Water;
use super::rivers::RiverCell;
use crate::WaterBodyType;
use crate::math::{Bounded, lerp, smoothstep};
use crate::tile::{FREEBOARD, PlanNode};

/// In the middle of a swamp, grain above this is a dry tussock.
const TUSSOCK: f32 = 0.27;
/// Tussocks grow rarer by this much toward the shore, so that none blocks a narrow neck.
const TUSSOCK_THINNING: f32 = 1.6;

/// How near a cell is to a lake.
pub struct Lakeside<'a> {
    /// From -1 away from it, through 0 on its shore, to 1.
    wetness: f32,
    lake: &'a PlanNode,
}

impl<'a> Lakeside<'a> {
    #[inline]
    pub fn new(lake: &'a PlanNode, in_lake: f32) -> Self {
        let wetness = match lake.lake == -i8::MAX {
            true => -1.0,
            false => in_lake / f32::from(i8::MAX),
        };
        Self { wetness, lake }
    }

    /// The cell's inland water. A river sets the level wherever it runs, so no lake can stand in
    /// its way.
    #[inline]
    pub fn water(&self, river: &RiverCell, height: f32, grain: f32) -> Option<Water> {
        let Self { wetness, lake } = *self;
        let is_open = match river.water {
            Some(river) => river.level == lake.lake_level,
            None => !lake.is_swamp || grain < TUSSOCK + (1.0 - wetness) * TUSSOCK_THINNING,
        };
        if wetness > 0.0 && is_open {
            let body = if lake.is_swamp {
                WaterBodyType::Swamp
            } else {
                WaterBodyType::Lake
            };
            let depth = (f32::from(lake.lake_level) - height).at_most(lake.lake_depth.into());
            return Some(Water {
                body,
                level: lake.lake_level,
                depth,
            });
        }
        river.water.map(|river| Water {
            body: WaterBodyType::River,
            level: river.level,
            depth: river.depth,
        })
    }

    /// Eases dry ground toward the lake's level.
    #[inline]
    pub fn ease(&self, height: f32) -> f32 {
        let shore = f32::from(self.lake.lake_level) + FREEBOARD;
        lerp(height, shore, smoothstep(-1.0, 0.0, self.wetness))
    }
}
