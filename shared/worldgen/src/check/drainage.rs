//! Follows the water up from the root, to find any river or joined lake that cannot get down to it.
//! Then follows each river's flow, to find any that goes round in a circle, and looks for any that lines
//! the world's edge.

use hexfall_hex::{
    CellIndex, ChunkCoordinates, HexCoordinates, HexDirection, OffsetCoordinates, WorldSize,
};

use super::report::{Faults, Rule};
use crate::generator::Chunk;
use crate::plan::Plan;
use crate::strip::Strip;
use crate::{Cell, WaterBodyType};

/// The plan knows a lake by its middle. That is at least this many cells in radius.
pub const LAKE_MIDDLE: u16 = 2;
/// The widest river, leaving the world aslant, covers fewer cells of its edge than this.
const MOAT: i32 = 48;

/// One chunk's lake, swamp and river cells, in order. They are all that is kept of it.
pub struct InlandWater {
    cells: Vec<WetCell>,
    has_sea: bool,
}

#[derive(Clone, Copy)]
struct WetCell {
    index: CellIndex,
    level: i16,
    is_river: bool,
    drains: bool,
    /// Taken away once it is known where it leads.
    flow: Option<HexDirection>,
    is_circling: bool,
}

impl InlandWater {
    pub fn of(plan: &Plan, strip: &Strip, chunk: &Chunk) -> Self {
        let is_sea = |cell: Cell| cell.is_wet() && cell.water_body_type == WaterBodyType::Sea;
        let mut water = Self {
            cells: Vec::new(),
            has_sea: false,
        };
        for index in CellIndex::all() {
            let cell = chunk.terrain.cell(index);
            water.has_sea |= is_sea(cell);
            if cell.is_wet() && !is_sea(cell) {
                let is_outlet =
                    |other: Cell| is_sea(other) && other.water_level <= cell.water_level;
                let mut neighbors = chunk.coordinates.offset_at(index).neighbors().into_iter();
                let drains = neighbors.any(|at| {
                    strip.cell(at).is_some_and(is_outlet) || plan.recipe().is_past_open_edge(at)
                });
                let is_river = cell.water_body_type == WaterBodyType::River;
                water.cells.push(WetCell {
                    index,
                    level: cell.water_level,
                    is_river,
                    drains,
                    flow: cell.flow_direction,
                    is_circling: false,
                });
            }
        }
        water
    }
}

/// The inland water of a whole world.
pub struct Waterways {
    size: WorldSize,
    chunks: Vec<InlandWater>,
}

impl Waterways {
    pub fn new(size: WorldSize) -> Self {
        Self {
            size,
            chunks: Vec::new(),
        }
    }

    /// Adds the next chunk, row by row.
    pub fn push(&mut self, water: InlandWater) {
        self.chunks.push(water);
    }

    pub fn check(mut self, plan: &Plan, faults: &mut Faults) {
        let has_sea = self.chunks.iter().any(|chunk| chunk.has_sea);
        if let Some(root) = plan.root_lake.filter(|_| !has_sea) {
            let lowest = self.cells().map(|(_, cell)| cell.level).min();
            for hex in self.middle_of(root, plan) {
                if let Some(cell) = self.get_mut(hex) {
                    cell.drains = Some(cell.level) == lowest;
                }
            }
        }
        self.climb();
        for (hex, cell) in self
            .cells()
            .filter(|(_, cell)| cell.is_river && !cell.drains)
        {
            faults.add(
                Rule::Rivers,
                hex,
                format_args!("a river at {} has no way down", cell.level),
            );
        }
        self.follow_flows();
        for (hex, _) in self.cells().filter(|(_, cell)| cell.is_circling) {
            faults.add(Rule::Flow, hex, format_args!("its flow ends in a circle"));
        }
        for &lake in &plan.joined_lakes {
            let middle = self.middle_of(lake, plan);
            let drains = |hex| self.get_mut(hex).is_some_and(|cell| cell.drains);
            if !middle.into_iter().any(drains) {
                faults.add(
                    Rule::Lakes,
                    lake,
                    format_args!("a joined lake has no way down"),
                );
            }
        }
        if plan.recipe().definition().land().open_edges {
            self.find_moats(faults);
        }
    }

    /// The water at a lake's middle or, if that is a swamp's tussock, the nearest still water. Within one
    /// plan step that can be no other lake's.
    fn middle_of(&mut self, lake: HexCoordinates, plan: &Plan) -> Vec<HexCoordinates> {
        let mut waters = (LAKE_MIDDLE..=plan.recipe().plan_step() as u16).map(|radius| {
            let counts = |cell: &mut WetCell| radius == LAKE_MIDDLE || !cell.is_river;
            Vec::from_iter(
                lake.within(radius)
                    .filter(|&hex| self.get_mut(hex).is_some_and(counts)),
            )
        });
        waters.find(|water| !water.is_empty()).unwrap_or_default()
    }

    /// Walks each edge. A river lines it where it takes the outermost cell or the next.
    fn find_moats(&mut self, faults: &mut Faults) {
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let across = |lines: [i32; 2]| {
            Vec::from_iter((0..cols).map(|col| lines.map(|row| OffsetCoordinates::new(row, col))))
        };
        let down = |lines: [i32; 2]| {
            Vec::from_iter((0..rows).map(|row| lines.map(|col| OffsetCoordinates::new(row, col))))
        };
        for edge in [
            across([0, 1]),
            across([rows - 1, rows - 2]),
            down([0, 1]),
            down([cols - 1, cols - 2]),
        ] {
            let mut length = 0;
            for cells in edge {
                let is_river = |at: OffsetCoordinates| {
                    self.get_mut(at.to_hex()).is_some_and(|cell| cell.is_river)
                };
                length = if cells.into_iter().any(is_river) {
                    length + 1
                } else {
                    0
                };
                if length == MOAT {
                    let what = format_args!("a river has lined the edge for {MOAT} cells");
                    faults.add(Rule::Edges, cells[0].to_hex(), what);
                }
            }
        }
    }

    /// A cell counts as circling until the walk through it ends, so a walk that meets itself does.
    fn follow_flows(&mut self) {
        let rivers = self.cells().filter(|(_, cell)| cell.is_river);
        for mut hex in Vec::from_iter(rivers.map(|(hex, _)| hex)) {
            let mut walked = Vec::new();
            while let Some(cell) = self.get_mut(hex)
                && let Some(way) = cell.flow.take()
            {
                cell.is_circling = true;
                walked.push(hex);
                hex = hex.neighbor(way);
            }
            let is_circling = self.get_mut(hex).is_some_and(|end| end.is_circling);
            for hex in walked {
                if let Some(cell) = self.get_mut(hex) {
                    cell.is_circling = is_circling;
                }
            }
        }
    }

    /// Marks all water that lies upstream of water that drains.
    fn climb(&mut self) {
        let draining = self.cells().filter(|(_, cell)| cell.drains);
        let mut open: Vec<_> = draining.map(|(hex, cell)| (hex, cell.level)).collect();
        while let Some((hex, level)) = open.pop() {
            for neighbor in hex.neighbors() {
                if let Some(cell) = self
                    .get_mut(neighbor)
                    .filter(|cell| !cell.drains && cell.level >= level)
                {
                    cell.drains = true;
                    open.push((neighbor, cell.level));
                }
            }
        }
    }

    fn cells(&self) -> impl Iterator<Item = (HexCoordinates, WetCell)> {
        let chunks = self.size.chunks(0).zip(&self.chunks);
        chunks.flat_map(|(chunk, water)| {
            water
                .cells
                .iter()
                .map(move |&cell| (chunk.hex_at(cell.index), cell))
        })
    }

    fn get_mut(&mut self, hex: HexCoordinates) -> Option<&mut WetCell> {
        let chunk = Some(ChunkCoordinates::from_hex(hex, 0))
            .filter(|&chunk| self.size.contains_chunk(chunk))?;
        let cells = &mut self
            .chunks
            .get_mut(chunk.z as usize * self.size.width() as usize + chunk.x as usize)?
            .cells;
        let place = cells
            .binary_search_by_key(&hex.cell_index(), |cell| cell.index)
            .ok()?;
        cells.get_mut(place)
    }
}
