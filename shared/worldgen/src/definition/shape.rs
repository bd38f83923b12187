//! A resource's voxels, built from simple parts: cylinders, balls, domes, cones and lines.
//!
//! Stored worlds keep the parts, so the voxels that a part gives must never change.

use std::collections::BTreeMap;

use hexfall_hex::{HexCoordinates, WorldPosition};
use serde::Serialize;

use super::limits::{self, REACH, SHAPE_DEPTH, SHAPE_HEIGHT};
use super::offsets::{check_reach, read_offsets, steps_from_origin, write_offsets};
use super::{AIR, Interval, Names, Result, Table};
use crate::seed::Key;

/// What a resource looks like when it faces East.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Shape {
    parts: Vec<Part>,
    #[serde(skip)]
    voxels: Vec<ShapeVoxel>,
}

/// One voxel of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ShapeVoxel {
    /// Its cell, from the origin. Rotate it by the resource's facing.
    pub offset: HexCoordinates,
    /// Its height, where 0 is the first voxel above the ground at the origin.
    pub y: i32,
    /// Its block's id. Only a structure has [`AIR`], which clears its rooms.
    pub block: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Part {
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
struct Disc {
    centre: HexCoordinates,
    y: i32,
    radius_squared: f64,
}

impl Shape {
    /// The voxels, each once, from the bottom up.
    pub fn voxels(&self) -> &[ShapeVoxel] {
        &self.voxels
    }

    /// Reads a resource's `shape`. `covered` counts the voxels of all the parts read so far.
    pub(super) fn read(
        resource: &mut Table,
        blocks: &Names,
        keeps_air: bool,
        covered: &mut usize,
    ) -> Result<Self> {
        let mut parts = Vec::new();
        let mut blocks_by_place = BTreeMap::new();
        for value in resource.list("shape", limits::SHAPE_PARTS)? {
            let part = value.table(|table| Part::read(table, blocks))?;
            let gaps = Key::new(parts.len() as u64, "shape");
            for disc in part.discs() {
                for cell in disc.cells() {
                    check_reach(&value, steps_from_origin(cell))?;
                    *covered += 1;
                    let is_kept =
                        f64::from(gaps.at(cell).with(disc.y as u64).fraction()) < part.fill;
                    if is_kept && (!part.hollow || disc.is_on_rim(cell)) {
                        blocks_by_place.insert((disc.y, cell), part.block);
                    }
                }
                if *covered > limits::TOTAL_SHAPE_VOXELS {
                    let limit = limits::TOTAL_SHAPE_VOXELS;
                    return Err(value.error(format!(
                        "the parts of all shapes cover too many voxels; the limit is {limit}"
                    )));
                }
            }
            parts.push(part);
        }
        let voxels: Vec<_> = blocks_by_place
            .into_iter()
            .filter(|&(_, block)| keeps_air || block != AIR)
            .map(|((y, offset), block)| ShapeVoxel { offset, y, block })
            .collect();
        if voxels.len() > limits::SHAPE_VOXELS {
            let (count, limit) = (voxels.len(), limits::SHAPE_VOXELS);
            return Err(
                resource.error("shape", format!("has {count} voxels; the limit is {limit}"))
            );
        }
        Ok(Self { parts, voxels })
    }
}

impl Part {
    fn read(table: &mut Table, blocks: &Names) -> Result<Self> {
        let forms = [
            ("cylinder", Form::Cylinder),
            ("ball", Form::Ball),
            ("dome", Form::Dome),
            ("cone", Form::Cone),
            ("line", Form::Line),
        ];
        let part = Self {
            block: blocks.resolve(&table.required("block")?)?,
            form: table.choice("form", &forms)?,
            at: table
                .optional("at", read_offsets)?
                .unwrap_or(vec![HexCoordinates::ORIGIN]),
            to: table.optional("to", read_offsets)?.unwrap_or_default(),
            y: table.interval("y", [0, 0], -SHAPE_DEPTH..=SHAPE_HEIGHT - 1)?,
            radius: table.number("radius", 0.0, 0.0..=REACH.into())?,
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
        let (x, z) = (cell.x - self.centre.x, cell.z - self.centre.z);
        f64::from(x * x + x * z + z * z) <= self.radius_squared
    }

    fn is_on_rim(&self, cell: HexCoordinates) -> bool {
        cell.neighbors()
            .into_iter()
            .any(|neighbor| !self.contains(neighbor))
    }

    fn cells(&self) -> impl Iterator<Item = HexCoordinates> {
        // A cell n steps away is at least n * sqrt(3) / 2 away in a straight line.
        let steps = (self.radius_squared * 4.0 / 3.0).sqrt().ceil() as u16;
        self.centre
            .within(steps)
            .filter(|&cell| self.contains(cell))
    }
}
