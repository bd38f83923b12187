//! How much cave floor can be walked to, from the surface or from a start in a chamber.
//!
//! Two floors are joined if a player can go from each to the other, swimming over any pool. So a
//! drop that cannot be climbed again does not count as a way in.

use std::collections::BTreeMap;
use std::ops::Range;

use hexfall_hex::{CellIndex, OffsetCoordinates};
use petgraph::unionfind::UnionFind;

use crate::generator::Chunk;
use crate::plan::Plan;
use crate::strip::Strip;

/// The voxels that a player takes up.
const BODY: i32 = 2;
/// The part that stands for all of the surface.
const OUTSIDE: u32 = 0;

/// Its number, and the heights from the feet of one who is there up to the roof.
type Floor = (u32, Range<i32>);

/// The floors of a whole world, in parts that are joined up.
pub struct Floors {
    parts: UnionFind<u32>,
    /// The floors of the cells that the next ones may touch.
    recent: BTreeMap<(i32, i32), Vec<Floor>>,
}

impl Floors {
    pub fn new() -> Self {
        Self {
            parts: UnionFind::new(1),
            recent: BTreeMap::new(),
        }
    }

    /// Takes in the next chunk, row by row.
    pub fn add(&mut self, plan: &Plan, strip: &Strip, chunk: &Chunk) {
        if chunk.coordinates.x == 0 {
            let first = chunk.coordinates.offset_at(CellIndex::default());
            self.recent = self.recent.split_off(&(first.row - 1, 0));
        }
        for index in CellIndex::all() {
            let (cell, surface) = (
                chunk.coordinates.offset_at(index),
                chunk.terrain.elevation[index.get()],
            );
            for hollow in chunk.terrain.underground.hollows(index) {
                let feet = i32::from(hollow.floor.max(hollow.water_level - 1));
                let room = feet..if hollow.roof < surface {
                    hollow.roof.into()
                } else {
                    i32::MAX
                };
                if feet + BODY <= room.end {
                    self.add_floor(plan, strip, cell, room);
                }
            }
        }
    }

    fn add_floor(&mut self, plan: &Plan, strip: &Strip, cell: OffsetCoordinates, room: Range<i32>) {
        let (floor, start) = (self.parts.new_set(), plan.start());
        let step_height = plan.recipe().definition().rules().step_height;
        let joins = |other: &Range<i32>| {
            room.start.abs_diff(other.start) <= step_height
                && room.start.max(other.start) + BODY <= room.end.min(other.end)
        };
        if (cell.to_hex(), room.start) == (start.to_hex(), start.y) {
            self.parts.union(floor, OUTSIDE);
        }
        for near in cell.neighbors() {
            let others = self.recent.get(&(near.row, near.col)).into_iter().flatten();
            for (other, _) in others.filter(|other| joins(&other.1)) {
                self.parts.union(floor, *other);
            }
            let is_whole = |top| {
                !strip
                    .runs(near)
                    .iter()
                    .any(|run| run.is_hollow() && run.top == top)
            };
            let ground = strip.cell(near).filter(|ground| is_whole(ground.elevation));
            if ground.is_some_and(|ground| joins(&(ground.elevation.into()..i32::MAX))) {
                self.parts.union(floor, OUTSIDE);
            }
        }
        self.recent
            .entry((cell.row, cell.col))
            .or_default()
            .push((floor, room));
    }

    /// How many floors there are, and how many of them can be walked to.
    pub fn count(self) -> (u64, u64) {
        let parts = self.parts.into_labeling();
        let walkable = parts[1..]
            .iter()
            .filter(|&&part| part == parts[OUTSIDE as usize]);
        (parts.len() as u64 - 1, walkable.count() as u64)
    }
}
