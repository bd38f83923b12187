//! A resource's voxels, built from simple solids and from models.

mod model;
mod scaling;
mod solid;
mod vox;

use std::collections::BTreeMap;

use hexfall_hex::HexCoordinates;
use serde::Serialize;

use super::files::Files;
use super::offsets::{check_reach, steps_from_origin};
use super::{AIR, Block, Result, Table, limits};
use crate::seed::Key;
use model::Model;
use solid::Solid;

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
#[serde(untagged)]
enum Part {
    Solid(Solid),
    Model(Model),
}

/// How large a resource may be.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub reach: i32,
    pub height: i32,
    pub voxels: usize,
}

/// What all the shapes of a definition draw on.
pub(super) struct Workshop<'a> {
    /// A model adds a block for each colour that none has.
    pub blocks: &'a mut Vec<Block>,
    pub files: Files<'a>,
    /// The voxels of all the parts read so far.
    pub covered: usize,
    /// The least that the models and outlines read so far will take in the resolved text.
    pub written: usize,
}

impl Workshop<'_> {
    /// Counts `bytes` of resolved text. A few characters can stand for a great many, so this
    /// refuses them before they are all made.
    pub fn write(&mut self, bytes: usize) -> std::result::Result<(), &'static str> {
        self.written += bytes;
        match self.written > limits::TEXT_BYTES {
            true => Err(
                "with every model, footprint and perimeter written out, the definition \
                         is too long; the limit is 1 MiB",
            ),
            false => Ok(()),
        }
    }
}

impl Extent {
    pub const SPAWNED: Self = Self {
        reach: limits::REACH,
        height: limits::SHAPE_HEIGHT,
        voxels: limits::SHAPE_VOXELS,
    };
    const PLACED: Self = Self {
        reach: limits::PLACED_REACH,
        height: limits::PLACED_HEIGHT,
        voxels: limits::PLACED_VOXELS,
    };

    pub fn of(is_structure: bool) -> Self {
        if is_structure {
            Self::PLACED
        } else {
            Self::SPAWNED
        }
    }
}

impl Shape {
    /// The voxels, each once, from the bottom up.
    pub fn voxels(&self) -> &[ShapeVoxel] {
        &self.voxels
    }

    /// Reads a resource's `shape`. Only a structure's keeps its air, or may be large.
    pub(super) fn read(
        resource: &mut Table,
        workshop: &mut Workshop,
        is_structure: bool,
    ) -> Result<Self> {
        let extent = Extent::of(is_structure);
        let mut parts = Vec::new();
        let mut blocks_by_place = BTreeMap::new();
        for value in resource.list("shape", limits::SHAPE_PARTS)? {
            let part = value.table(|table| match table.get("model") {
                Some(model) => Model::read(&model, table, workshop, extent).map(Part::Model),
                None => Solid::read(table, workshop.blocks, extent).map(Part::Solid),
            })?;
            let limit = limits::TOTAL_SHAPE_VOXELS;
            let voxels: Vec<_> = match &part {
                Part::Solid(solid) => {
                    let gaps = Key::new(parts.len() as u64, "shape");
                    solid.voxels(gaps).take(limit + 1).collect()
                }
                Part::Model(model) => (model
                    .voxels()
                    .map(|(cell, y, block)| (cell, y, Some(block))))
                .collect(),
            };
            workshop.covered += voxels.len();
            if workshop.covered > limit {
                return Err(value.error(format!(
                    "the parts of all shapes cover too many voxels; the limit is {limit}"
                )));
            }
            let reach = voxels.iter().map(|voxel| steps_from_origin(voxel.0)).max();
            check_reach(&value, reach.unwrap_or(0), extent.reach)?;
            let filled = |(cell, y, block): (_, _, Option<u16>)| Some(((y, cell), block?));
            blocks_by_place.extend(voxels.into_iter().filter_map(filled));
            if let Part::Model(model) = &part {
                let volume = model.size().into_iter().product::<i32>();
                (workshop.write(volume as usize)).map_err(|fault| value.error(fault))?;
            }
            parts.push(part);
        }
        if workshop.blocks.iter().any(|block| block.form.is_some()) {
            raise_doors(&mut blocks_by_place, workshop.blocks);
        }
        let voxels: Vec<_> = blocks_by_place
            .into_iter()
            .filter(|&(_, block)| is_structure || block != AIR)
            .map(|((y, offset), block)| ShapeVoxel { offset, y, block })
            .collect();
        if voxels.len() > extent.voxels {
            let (count, limit) = (voxels.len(), extent.voxels);
            return Err(
                resource.error("shape", format!("has {count} voxels; the limit is {limit}"))
            );
        }
        Ok(Self { parts, voxels })
    }
}

/// Makes one door of each stack of like door blocks.
fn raise_doors(blocks_by_place: &mut BTreeMap<(i32, HexCoordinates), u16>, blocks: &[Block]) {
    let upper = |(&(y, cell), &id): (&(i32, HexCoordinates), &u16)| {
        let block = &blocks[blocks.binary_search_by_key(&id, |block| block.id).ok()?];
        let fitting = block.fitting()?;
        (blocks_by_place.get(&(y - 1, cell)) == Some(&id))
            .then(|| ((y, cell), fitting.upper().id()))
    };
    let uppers = Vec::from_iter(blocks_by_place.iter().filter_map(upper));
    blocks_by_place.extend(uppers);
}
