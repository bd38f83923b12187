//! Whether a player has a clear line to a voxel.
//!
//! The server knows only which voxel a player's eyes are in, so a line may start anywhere in that
//! voxel and end anywhere in the target. Every such line lies in the corridor that the two voxels
//! sweep out, and the rule looks for an open path inside it. So it never refuses what some eye can
//! see, and it lets a hand bend round a corner by less than a cell.

use std::collections::BTreeSet;

use hexfall_hex::VoxelCoordinates;

use super::World;
use crate::reach::check_within;
use crate::{Body, Resource, Source, WorldError};

/// How many of a resource's voxels are tried, nearest first.
const TRIED_PARTS: usize = 64;

impl World<'_> {
    /// Checks that a player at `feet` can reach `target`, with no solid block between.
    pub fn check_access(
        &mut self,
        feet: VoxelCoordinates,
        target: VoxelCoordinates,
    ) -> Result<(), WorldError> {
        check_within(self.reach, feet, [target])?;
        match self.has_line(feet.above(), target, None) {
            true => Ok(()),
            false => Err(WorldError::NoClearLine(target)),
        }
    }

    /// Checks that a player at `feet` can reach some part of `resource`, and see some part.
    pub fn check_harvest_access(
        &mut self,
        feet: VoxelCoordinates,
        resource: Resource,
    ) -> Result<(), WorldError> {
        let mut parts = Vec::from_iter(resource.body(self.catalog));
        check_within(
            self.reach,
            feet,
            [resource.origin].iter().chain(&parts).copied(),
        )?;
        parts.sort_by_key(|part| part.distance_to(feet.above()));
        let mut nearest = parts.into_iter().take(TRIED_PARTS);
        match nearest.any(|part| self.has_line(feet.above(), part, Some(resource))) {
            true => Ok(()),
            false => Err(WorldError::NoClearLine(resource.origin)),
        }
    }

    /// Checks that a player at `feet` can reach and see some part of a `body` that stands `at` a voxel.
    pub fn check_body_access(
        &mut self,
        feet: VoxelCoordinates,
        body: Body,
        at: VoxelCoordinates,
    ) -> Result<(), WorldError> {
        let cells = at.to_hex().within(body.radius.into());
        let nearest = cells.min_by_key(|cell| cell.distance_to(feet.to_hex()));
        let part = |up: u8| {
            VoxelCoordinates::from_hex(
                nearest.unwrap_or(at.to_hex()),
                at.y.saturating_add(up.into()),
            )
        };
        let lowest = self.check_access(feet, part(0));
        (1..body.height).fold(lowest, |found, up| {
            found.or_else(|_| self.check_access(feet, part(up)))
        })
    }

    /// Whether no solid block lies between two voxels, by the rule for a player's hands.
    ///
    /// # Errors
    ///
    /// If either is outside the world, or in a chunk that is not generated yet.
    pub fn has_line_of_sight(
        &mut self,
        from: VoxelCoordinates,
        to: VoxelCoordinates,
    ) -> Result<bool, WorldError> {
        self.slice(from)?;
        self.slice(to)?;
        Ok(self.has_line(from, to, None))
    }

    /// Meeting any voxel of `resource` counts as arriving.
    fn has_line(
        &mut self,
        eye: VoxelCoordinates,
        target: VoxelCoordinates,
        resource: Option<Resource>,
    ) -> bool {
        let (mut open, mut seen) = (vec![eye], BTreeSet::from([eye]));
        while let Some(at) = open.pop() {
            for next in at.neighbors() {
                if !is_in_corridor(eye, target, next) || !seen.insert(next) {
                    continue;
                }
                // What is not generated is as good as a wall.
                let voxel = self.voxel(next).ok();
                let source = voxel.map(|voxel| voxel.source);
                if next == target || resource.is_some_and(|own| source == Some(Source::Shape(own)))
                {
                    return true;
                }
                if voxel.is_some_and(|voxel| !self.catalog.is_solid(voxel.block)) {
                    open.push(next);
                }
            }
        }
        eye == target
    }
}

/// Whether `voxel` overlaps a voxel that slides in a straight line from `from` to `to`.
fn is_in_corridor(from: VoxelCoordinates, to: VoxelCoordinates, voxel: VoxelCoordinates) -> bool {
    // Distances along the normals of a voxel's four pairs of faces. Voxels that are less than 1
    // apart along all four overlap.
    let along_normals = |at: VoxelCoordinates| {
        let [x, y, z] = [(at.x, from.x), (at.y, from.y), (at.z, from.z)]
            .map(|(at, from)| f64::from(at) - f64::from(from));
        [x + z / 2.0, (x - z) / 2.0, x / 2.0 + z, y]
    };
    let (mut first, mut last) = (0f64, 1f64);
    for (place, travel) in along_normals(voxel).into_iter().zip(along_normals(to)) {
        if travel == 0.0 {
            if place.abs() >= 1.0 {
                return false;
            }
            continue;
        }
        let (a, b) = ((place - 1.0) / travel, (place + 1.0) / travel);
        (first, last) = (first.max(a.min(b)), last.min(a.max(b)));
    }
    first < last
}
