//! The simple parts of a shape: cylinders, balls, domes, cones and lines.
//!
//! Stored worlds keep the parts, so the voxels that a part gives must never change.

use hexfall_hex::{HexCoordinates, WorldPosition};
use serde::Serialize;

use super::Extent;
use crate::definition::limits::SHAPE_DEPTH;
use crate::definition::offsets::{read_offsets, write_offsets};
use crate::definition::place::{read_facing, write_facing};
use crate::definition::{Block, Interval, Result, Table};
use crate::earthworks::squared_distance;
use crate::seed::Key;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) struct Solid {
    block: u16,
    form: Form,
    #[serde(serialize_with = "write_offsets")]
    at: Vec<HexCoordinates>,
    #[serde(
        serialize_with = "write_offsets",
        skip_serializing_if = "Vec::is_empty"
    )]
    to: Vec<HexCoordinates>,
    y: Interval<i32>,
    radius: f64,
    hollow: bool,
    fill: f64,
    #[serde(
        serialize_with = "write_facing",
        skip_serializing_if = "Option::is_none"
    )]
    facing: Option<u8>,
    /// The id of `block` when it faces that way.
    #[serde(skip)]
    turned: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Form {
    Cylinder,
    Ball,
    Dome,
    Cone,
    Line,
}

/// One level of a part: a circle of cells.
#[derive(Clone, Copy)]
struct Disc {
    centre: HexCoordinates,
    y: i32,
    radius_squared: f64,
}

impl Solid {
    pub fn read(table: &mut Table, blocks: &[Block], extent: Extent) -> Result<Self> {
        let read_offsets = |value: &_| read_offsets(value, extent.reach);
        let forms = [
            ("cylinder", Form::Cylinder),
            ("ball", Form::Ball),
            ("dome", Form::Dome),
            ("cone", Form::Cone),
            ("line", Form::Line),
        ];
        let (block, facing) = (
            Block::find(blocks, &table.required("block")?)?,
            read_facing(table)?,
        );
        let turned = match (block.fitting(), facing) {
            (Some(fitting), Some(steps)) => fitting.turned(steps).id(),
            (None, Some(_)) => return Err(table.error("facing", "only a door or a ladder has one")),
            (_, None) => block.id,
        };
        let part = Self {
            block: block.id,
            facing,
            turned,
            form: table.choice("form", &forms)?,
            at: table
                .optional("at", read_offsets)?
                .unwrap_or(vec![HexCoordinates::ORIGIN]),
            to: table.optional("to", read_offsets)?.unwrap_or_default(),
            y: table.interval("y", [0, 0], -SHAPE_DEPTH..=extent.height - 1)?,
            radius: table.number("radius", 0.0, 0.0..=extent.reach.into())?,
            hollow: table.boolean("hollow", false)?,
            fill: table.number("fill", 1.0, 0.0..=1.0)?,
        };
        match (part.form == Form::Line, part.to.is_empty()) {
            _ if part.at.is_empty() => Err(table.error("at", "needs at least one cell")),
            (true, true) => Err(table.missing("to", "a line needs the cell where it ends")),
            (false, false) => Err(table.error("to", "only `form = \"line\"` has an end")),
            _ => Ok(part),
        }
    }

    /// Each voxel that it covers, with the block that it puts there if it puts any.
    pub fn voxels(&self, gaps: Key) -> impl Iterator<Item = (HexCoordinates, i32, Option<u16>)> {
        self.discs().flat_map(move |disc| {
            disc.cells().map(move |cell| {
                let is_kept = f64::from(gaps.at(cell).with(disc.y as u64).fraction()) < self.fill;
                let is_filled = is_kept && (!self.hollow || disc.is_on_rim(cell));
                (cell, disc.y, is_filled.then_some(self.turned))
            })
        })
    }

    fn discs(&self) -> impl Iterator<Item = Disc> {
        self.at.iter().flat_map(move |&start| {
            let upright = (self.y.min..=self.y.max).filter(|_| self.form != Form::Line);
            let lines = self.to.iter().flat_map(move |&end| self.line(start, end));
            upright
                .map(move |y| (start, y))
                .chain(lines)
                .map(|(centre, y)| Disc {
                    centre,
                    y,
                    radius_squared: self.radius * self.radius * self.width_squared(y),
                })
        })
    }

    /// The square of the form's width at `y`, as a share of its greatest.
    fn width_squared(&self, y: i32) -> f64 {
        let levels = f64::from(self.y.max - self.y.min + 1);
        let bottom = f64::from(y - self.y.min) / levels;
        let from_middle = (2.0 * bottom + 1.0 / levels) - 1.0;
        match self.form {
            Form::Cylinder | Form::Line => 1.0,
            Form::Ball => 1.0 - from_middle * from_middle,
            Form::Dome => 1.0 - bottom * bottom,
            Form::Cone => (1.0 - bottom) * (1.0 - bottom),
        }
    }

    /// The voxels from `start` at the part's bottom to `end` at its top.
    fn line(
        &self,
        start: HexCoordinates,
        end: HexCoordinates,
    ) -> impl Iterator<Item = (HexCoordinates, i32)> + use<> {
        let (from, to) = (start.to_unit_position(), end.to_unit_position());
        let (bottom, rise) = (self.y.min, self.y.max - self.y.min);
        let steps = rise.max(start.distance_to(end) as i32).max(1);
        (0..=steps).map(move |step| {
            let along = f64::from(step) / f64::from(steps);
            let x = from.x + (to.x - from.x) * along;
            let z = from.z + (to.z - from.z) * along;
            let cell = HexCoordinates::from_unit_position(WorldPosition::new(x, z));
            (cell, bottom + (2 * rise * step + steps) / (2 * steps))
        })
    }
}

impl Disc {
    fn contains(&self, cell: HexCoordinates) -> bool {
        f64::from(squared_distance(cell, self.centre)) <= self.radius_squared
    }

    fn is_on_rim(&self, cell: HexCoordinates) -> bool {
        cell.neighbors()
            .into_iter()
            .any(|neighbor| !self.contains(neighbor))
    }

    fn cells(self) -> impl Iterator<Item = HexCoordinates> {
        // A cell n steps away is at least n * sqrt(3) / 2 away in a straight line.
        let steps = (self.radius_squared * 4.0 / 3.0).sqrt().ceil() as u16;
        self.centre
            .within(steps)
            .filter(move |&cell| self.contains(cell))
    }
}
