//! Whether a voxel is solid or wet, which is all that a walker asks, and asks very often.
//!
//! Most voxels are as the terrain has them, and a column's 32 in one section are known at once, as
//! bits. The few that a shape or an edit may have changed are read through the whole stack of layers.

use std::ops::Range;

use hexfall_hex::{ChunkCoordinates, HexDirection, VoxelCoordinates};
use hexfall_light::{SECTION_SIZE, SectionCoordinates};
use hexfall_terrain::Filling;

use super::World;
use crate::layers::TerrainColumn;
use crate::shape::chunks_near;
use crate::{AIR, Form, WorldError};

/// The slices of a square of this many cells are kept, two to a cell.
const KEPT_SIDE: i32 = 16;
const FEW: usize = 64;

/// One column's share of a section, with a bit for each height.
#[derive(Clone, Copy)]
pub(super) struct Slice {
    bottom: VoxelCoordinates,
    solid: u32,
    wet: u32,
    /// Where those two may be wrong.
    unsure: u32,
    /// The first height above the column's ground and water.
    pub surface: i32,
}

impl World<'_> {
    #[inline]
    pub(crate) fn is_solid(&mut self, at: VoxelCoordinates) -> Result<bool, WorldError> {
        let (slice, bit) = (self.slice(at)?, 1 << at.y.rem_euclid(SECTION_SIZE));
        match slice.unsure & bit {
            0 => Ok(slice.solid & bit != 0),
            _ => Ok(self.catalog.is_solid(self.block(at)?)),
        }
    }

    /// Whether one swims at `at`: it holds water, or a plant or a torch that stands in it.
    #[inline]
    pub fn is_water(&mut self, at: VoxelCoordinates) -> Result<bool, WorldError> {
        let (slice, bit) = (self.slice(at)?, 1 << at.y.rem_euclid(SECTION_SIZE));
        if slice.unsure & bit == 0 {
            return Ok(slice.wet & bit != 0);
        }
        let (block, water) = (self.block(at)?, self.catalog.water());
        let is_prop = block != AIR && !self.catalog.is_solid(block);
        Ok(block == water
            || is_prop && (self.terrain_block(at)? == water || self.flow_at(at)?.is_some()))
    }

    /// The side against which a ladder lies at `at`, if one does.
    #[inline]
    pub(crate) fn ladder_at(
        &mut self,
        at: VoxelCoordinates,
    ) -> Result<Option<HexDirection>, WorldError> {
        if self.slice(at)?.unsure & 1 << at.y.rem_euclid(SECTION_SIZE) == 0 {
            return Ok(None);
        }
        let fitting = self.catalog.fitting(self.block(at)?);
        Ok(fitting.and_then(|it| (it.form == Form::Ladder).then_some(it.facing)))
    }

    /// Whether water or a ladder holds up whoever is at `at`.
    #[inline]
    pub(crate) fn holds_up(&mut self, at: VoxelCoordinates) -> Result<bool, WorldError> {
        Ok(self.is_water(at)? || self.ladder_at(at)?.is_some())
    }

    #[inline]
    pub(super) fn slice(&mut self, at: VoxelCoordinates) -> Result<Slice, WorldError> {
        let section = at.y.div_euclid(SECTION_SIZE);
        let bottom = VoxelCoordinates {
            y: section * SECTION_SIZE,
            ..at
        };
        let cell = at.z.rem_euclid(KEPT_SIDE) * KEPT_SIDE + at.x.rem_euclid(KEPT_SIDE);
        let place = (2 * cell + section.rem_euclid(2)) as usize;
        match self.slices.get(place & self.slices.len().wrapping_sub(1)) {
            Some(&Some(kept)) if kept.bottom == bottom => Ok(kept),
            _ => self.cut_slice(bottom, place),
        }
    }

    #[inline(never)]
    fn cut_slice(&mut self, bottom: VoxelCoordinates, place: usize) -> Result<Slice, WorldError> {
        let (cell, catalog, dimension) = (bottom.to_hex(), self.catalog, self.store.dimension());
        let bits = |Range { start, end }: Range<i32>| {
            let below = |y: i32| (1u64 << y.saturating_sub(bottom.y).clamp(0, SECTION_SIZE)) - 1;
            (below(end) & !below(start)) as u32
        };
        let terrain = self.relief_at(cell)?.terrain;
        let column = TerrainColumn::new(&terrain, cell.cell_index());
        let mut solid = bits(i32::MIN..column.elevation.into());
        let mut wet = bits(column.elevation.into()..column.water_level.into());
        for run in column.runs.iter().filter(|run| run.is_hollow()) {
            solid &= !bits(run.heights());
            if run.filling == Filling::Water {
                wet |= bits(run.heights());
            }
        }

        let section = SectionCoordinates::new(
            ChunkCoordinates::from_hex(cell, dimension),
            bottom.y / SECTION_SIZE,
        );
        let (mut unsure, reach) = (
            self.edits(section)?.column(cell.cell_index()),
            catalog.widest_reach(),
        );
        for chunk in chunks_near(cell, reach, dimension) {
            for resource in &*self.resources(chunk) {
                let origin = resource.origin;
                if origin.z.abs_diff(cell.z) <= reach
                    && origin.x.abs_diff(cell.x) <= reach
                    && resource.standing
                    && let Some((kind, shape)) =
                        catalog.resource_and_shape(resource.resource_def_id)
                {
                    let offset = (cell - origin.to_hex()).rotate(6 - resource.facing % 6);
                    let Range { start, end } = shape.obstacle(catalog, kind, offset);
                    unsure |= bits(start.saturating_add(origin.y)..end.saturating_add(origin.y));
                }
            }
        }
        let slice = Slice {
            bottom,
            solid,
            wet,
            unsure,
            surface: column.surface(),
        };
        // One step needs few, and making room for all would take longer than the step.
        self.slices_cut += 1;
        let room = if self.slices_cut < FEW / 4 {
            FEW
        } else {
            (2 * KEPT_SIDE * KEPT_SIDE) as usize
        };
        self.slices.resize(room, None);
        self.slices[place & (room - 1)] = Some(slice);
        Ok(slice)
    }
}
