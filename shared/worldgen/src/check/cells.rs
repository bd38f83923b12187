//! The rules that a cell and its six neighbours settle.

use hexfall_hex::{CellIndex, HexCoordinates};

use super::report::{Faults, Rule};
use crate::definition::limits::{MAX_ELEVATION, MIN_ELEVATION};
use crate::generator::Chunk;
use crate::plan::Plan;
use crate::strip::Strip;
use crate::{Cell, WaterBodyType, ZoningType};
use crate::{Filling, Run};

pub fn check(plan: &Plan, strip: &Strip, chunk: &Chunk, faults: &mut Faults) {
    for index in CellIndex::all() {
        let (hex, cell) = (chunk.coordinates.hex_at(index), chunk.terrain.cell(index));
        let site = Site {
            plan,
            strip,
            hex,
            cell,
        };
        if cell.is_wet() != (chunk.terrain.water_body_type[index.get()] != 0) {
            let Cell {
                water_body_type,
                water_level,
                elevation,
                ..
            } = cell;
            let what = format_args!(
                "type {water_body_type:?}, water at {water_level}, ground at {elevation}"
            );
            faults.add(Rule::Wetness, hex, what);
        }
        if cell.is_wet() {
            site.check_water(faults);
        }
        for (rule, fault) in [
            (Rule::Fields, site.field_fault()),
            (Rule::Start, site.start_fault()),
        ] {
            if let Some(fault) = fault {
                faults.add(rule, hex, format_args!("{fault}"));
            }
        }
    }
}

struct Site<'a> {
    plan: &'a Plan,
    strip: &'a Strip,
    hex: HexCoordinates,
    cell: Cell,
}

impl Site<'_> {
    fn neighbors(&self) -> impl Iterator<Item = Cell> {
        self.hex
            .to_offset()
            .neighbors()
            .into_iter()
            .filter_map(|other| self.strip.cell(other))
    }

    fn check_water(&self, faults: &mut Faults) {
        let Cell {
            water_level: level,
            water_body_type: body,
            ..
        } = self.cell;
        if body == WaterBodyType::Sea && level != self.plan.recipe().definition().land().sea_level {
            faults.add(Rule::Levels, self.hex, format_args!("sea at {level}"));
        }
        for other in self.neighbors() {
            if !other.is_wet() && other.elevation < level {
                let what =
                    format_args!("water at {level} beside dry ground at {}", other.elevation);
                faults.add(Rule::Banks, self.hex, what);
            }
            let is_level_water =
                other.water_body_type.is_still() || other.water_body_type == WaterBodyType::Sea;
            if body.is_still() && is_level_water && other.water_level != level {
                let what = format_args!("a lake at {level} touches water at {}", other.water_level);
                faults.add(Rule::Levels, self.hex, what);
            }
        }
    }

    fn field_fault(&self) -> Option<&'static str> {
        let cell = self.cell;
        let is_biome = |id| self.plan.recipe().definition().biome(id).is_some();
        let can_flow = |way| {
            let next = self.hex.neighbor(way).to_offset();
            let is_no_higher = |next: Cell| next.is_wet() && next.water_level <= cell.water_level;
            self.strip.cell(next).is_some_and(is_no_higher)
                || self.plan.recipe().is_past_open_edge(next)
        };
        if cell.flow_direction.is_some() != (cell.water_body_type == WaterBodyType::River) {
            Some("only rivers flow, and all of them do")
        } else if !cell.flow_direction.is_none_or(can_flow) {
            Some("the river flows uphill or onto land")
        } else if cell.distance_to_water.signum() != i16::from(!cell.is_wet()) {
            Some("the distance to water must be 0 on water, and only there")
        } else if cell.distance_to_sea.signum()
            != i16::from(cell.water_body_type != WaterBodyType::Sea)
        {
            Some("the distance to the sea must be 0 at sea, and only there")
        } else if !is_biome(cell.biome_id) || !is_biome(cell.second_biome_id) {
            Some("the definition has no such biome")
        } else if !(MIN_ELEVATION..=MAX_ELEVATION).contains(&cell.elevation) {
            Some("the elevation is out of range")
        } else {
            None
        }
    }

    fn start_fault(&self) -> Option<&'static str> {
        let start = self.plan.start();
        if self.cell.zoning_type != ZoningType::Start {
            return (self.hex == start.to_hex()).then_some("the start is not in a start zone");
        }
        let step_height = i64::from(self.plan.recipe().definition().rules().step_height);
        if self.plan.recipe().definition().zones().start_in.is_some() {
            let mut runs = self.strip.runs(self.hex.to_offset()).iter();
            let is_room = |run: &Run| {
                matches!(run.filling, Filling::Air { .. })
                    && start.y == i32::from(run.bottom)
                    && run.top - run.bottom >= 2
            };
            // On the least of islands, the zone's rim may be the wall that holds the sea back.
            return (!runs.any(is_room) && !self.neighbors().any(Cell::is_wet))
                .then_some("the start zone is not a level floor in a cave");
        }
        let is_wall = |other: Cell| i64::from(other.surface()) - i64::from(start.y) > step_height;
        if self.cell.is_wet() {
            Some("the start zone is under water")
        } else if i32::from(self.cell.elevation) != start.y {
            Some("the start zone is not level")
        } else if self.neighbors().any(is_wall) {
            Some("a wall bounds the start zone")
        } else {
            None
        }
    }
}
