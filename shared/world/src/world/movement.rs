//! Walking, climbing, falling and swimming. A player is two voxels tall, and placed by their feet.

use hexfall_hex::{HexDirection, VoxelCoordinates};

use super::World;
use crate::{AIR, EDIT_RANGE, WorldError, body};

impl World<'_> {
    /// Where a player ends up who walks or swims one cell in `direction`: at the lowest height
    /// that they can climb to, and then as far down as they fall.
    ///
    /// # Errors
    ///
    /// If the way is blocked at every height that they can climb to.
    pub fn step(
        &mut self,
        from: VoxelCoordinates,
        direction: HexDirection,
    ) -> Result<VoxelCoordinates, WorldError> {
        let level = from.neighbor(direction);
        let mut outcome = self.check_move(from, level);
        let mut to = level;
        for _ in 0..self.climb_limit(from)?.min(EDIT_RANGE) {
            if outcome.is_ok() {
                break;
            }
            to = to.above();
            outcome = self.check_move(from, to).or(outcome);
        }
        outcome
    }

    /// Checks a move to a neighbouring cell, or straight up or down in water. Returns where the
    /// player comes to rest, which is below `to` if nothing holds them there.
    ///
    /// The player rises in their own cell, crosses, and then sinks in the other. They may climb
    /// `step_height`, and fall or dive any depth.
    ///
    /// # Errors
    ///
    /// If `to` is too far or too high, or a solid block is in the way.
    pub fn check_move(
        &mut self,
        from: VoxelCoordinates,
        to: VoxelCoordinates,
    ) -> Result<VoxelCoordinates, WorldError> {
        self.column(to.to_hex())?;
        match from.to_hex().distance_to(to.to_hex()) {
            0 if self.is_water(from)? && from != to => {}
            1 => {}
            _ => return Err(WorldError::NotAdjacent { from, to }),
        }
        let (rise, step_height) = (to.y.abs_diff(from.y), self.climb_limit(from)?);
        if to.y > from.y && rise > step_height {
            return Err(WorldError::TooSteep { rise, step_height });
        }
        let head = from.y.max(to.y).saturating_add(1);
        for y in from.y.saturating_add(2)..=head {
            self.check_passable(VoxelCoordinates { y, ..from })?;
        }
        for y in (to.y..=head.min(self.ceiling(to)?)).rev() {
            self.check_passable(VoxelCoordinates { y, ..to })?;
        }
        self.fall(to)
    }

    /// Where a player at `feet` comes to rest: lifted out of any solid blocks, then fallen onto
    /// something solid or into water.
    pub fn settle(&mut self, feet: VoxelCoordinates) -> Result<VoxelCoordinates, WorldError> {
        // Deeper than any edit or shape there is only rock.
        let column = self.column(feet.to_hex())?;
        let deepest_edit = i32::from(column.terrain().elevation) - EDIT_RANGE as i32;
        let deepest_shape = column.shape_heights().next();
        let floor = deepest_edit.min(deepest_shape.unwrap_or(i32::MAX));
        let y = feet.y.clamp(floor, self.ceiling(feet)?);
        let mut feet = VoxelCoordinates { y, ..feet };
        while !self.fits(feet)? {
            feet = feet.above();
        }
        self.fall(feet)
    }

    /// Whether a player with these `feet` is clear of solid blocks.
    pub fn fits(&mut self, feet: VoxelCoordinates) -> Result<bool, WorldError> {
        let [feet, head] = body(feet);
        Ok(!self.is_solid(feet)? && !self.is_solid(head)?)
    }

    pub(super) fn fall(&mut self, from: VoxelCoordinates) -> Result<VoxelCoordinates, WorldError> {
        let y = from.y.min(self.ceiling(from)?);
        let mut feet = VoxelCoordinates { y, ..from };
        while !self.is_water(feet)? && !self.is_solid(feet.below())? {
            feet = feet.below();
        }
        Ok(feet)
    }

    /// A height in the column of `at` from which there is only air, or water falling from a cliff.
    fn ceiling(&mut self, at: VoxelCoordinates) -> Result<i32, WorldError> {
        let column = self.column(at.to_hex())?;
        let highest_shape = column.shape_heights().next_back();
        let highest_edit = column.terrain().surface() + EDIT_RANGE as i32;
        Ok(highest_edit.max(highest_shape.unwrap_or(i32::MIN)) + 1)
    }

    /// A swimmer can always rise by one, or could never leave the water.
    fn climb_limit(&mut self, from: VoxelCoordinates) -> Result<u32, WorldError> {
        let step_height = self.catalog.rules().step_height;
        Ok(step_height.max(self.is_water(from)?.into()))
    }

    fn check_passable(&mut self, at: VoxelCoordinates) -> Result<(), WorldError> {
        let block = self.block(at)?;
        if self.catalog.is_solid(block) {
            let block = self.block_name(block);
            return Err(WorldError::Blocked { at, block });
        }
        Ok(())
    }

    fn is_solid(&mut self, at: VoxelCoordinates) -> Result<bool, WorldError> {
        Ok(self.catalog.is_solid(self.block(at)?))
    }

    /// Whether one swims at `at`: it holds water, or a plant or a torch that stands in it.
    pub fn is_water(&mut self, at: VoxelCoordinates) -> Result<bool, WorldError> {
        let (block, water) = (self.block(at)?, self.catalog.water());
        let is_prop = block != AIR && !self.catalog.is_solid(block);
        Ok(block == water
            || is_prop && (self.terrain_block(at)? == water || self.flow_at(at)?.is_some()))
    }
}
