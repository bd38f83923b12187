//! Walking, climbing, falling and swimming, by one rule for every body. A body is placed by its feet.

use hexfall_hex::{HexDirection, VoxelCoordinates};

use super::World;
use crate::{Body, EDIT_RANGE, WorldError};

/// The voxel in which a move ends, or why it cannot be made. It is cheaper than an error's text.
type Attempt = Result<VoxelCoordinates, Hindrance>;

#[derive(Clone, Copy)]
enum Hindrance {
    TooSteep { rise: u32, step_height: u32 },
    Blocked(VoxelCoordinates),
}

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
        let attempt = self.climb(self.catalog.player_body(), from, direction)?;
        self.explain(attempt)
    }

    /// The same for any body. `None` if the way is blocked, leaves the stored chunks, or leads to a
    /// drop or to water that this body shuns.
    ///
    /// # Errors
    ///
    /// If a row is damaged.
    pub fn step_as(
        &mut self,
        body: Body,
        from: VoxelCoordinates,
        direction: HexDirection,
    ) -> Result<Option<VoxelCoordinates>, WorldError> {
        let to = match self.climb(body, from, direction) {
            Ok(Ok(to)) => to,
            Ok(Err(_)) | Err(WorldError::NotGenerated(_) | WorldError::OutsideWorld { .. }) => {
                return Ok(None);
            }
            Err(error) => return Err(error),
        };
        let is_too_deep = to.y < from.y && to.y.abs_diff(from.y) > body.max_drop;
        // One that has been flooded must be able to wade out.
        let is_too_wet = !body.swims && self.is_water(to)? && !self.is_water(from)?;
        Ok((!is_too_deep && !is_too_wet).then_some(to))
    }

    /// Checks a move to a neighbouring cell, or straight up or down in water or on a ladder. Returns where the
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
        self.slice(to)?;
        match from.to_hex().distance_to(to.to_hex()) {
            0 if self.holds_up(from)? && from != to => {}
            1 => {}
            _ => return Err(WorldError::NotAdjacent { from, to }),
        }
        let attempt = self.cross(self.catalog.player_body(), from, to)?;
        self.explain(attempt)
    }

    /// Where a player at `feet` comes to rest: lifted out of any solid blocks, then fallen onto
    /// something solid or into water.
    pub fn settle(&mut self, feet: VoxelCoordinates) -> Result<VoxelCoordinates, WorldError> {
        self.settle_as(self.catalog.player_body(), feet)
    }

    /// The same for any body.
    pub fn settle_as(
        &mut self,
        body: Body,
        feet: VoxelCoordinates,
    ) -> Result<VoxelCoordinates, WorldError> {
        let mut feet = self.below_ceiling(feet)?;
        if !self.fits_as(body, feet)? {
            // Deeper than any edit or shape there is only rock.
            let column = self.column(feet.to_hex())?;
            let deepest_edit = i32::from(column.terrain().elevation) - EDIT_RANGE as i32;
            let deepest_shape = column.shape_heights().next();
            feet.y = feet
                .y
                .max(deepest_edit.min(deepest_shape.unwrap_or(i32::MAX)));
        }
        while !self.fits_as(body, feet)? {
            feet = feet.above();
        }
        self.fall_as(body, feet)
    }

    /// Whether a player with these `feet` is clear of solid blocks.
    pub fn fits(&mut self, feet: VoxelCoordinates) -> Result<bool, WorldError> {
        self.fits_as(self.catalog.player_body(), feet)
    }

    /// The same for any body.
    pub fn fits_as(&mut self, body: Body, feet: VoxelCoordinates) -> Result<bool, WorldError> {
        let heights = feet.y..=top_of(body, feet.y);
        Ok(self.first_solid(body, feet, heights)?.is_none())
    }

    /// How many voxels of air one has fallen through who came down to `feet` from the height `top`.
    /// One who catches a ladder has not fallen.
    pub fn height_fallen(&mut self, top: i32, feet: VoxelCoordinates) -> Result<u32, WorldError> {
        let mut fallen = 0;
        if top > feet.y && self.ladder_at(feet)?.is_some() {
            return Ok(0);
        }
        for y in feet.y.saturating_add(1)..=top {
            fallen += u32::from(!self.holds_up(VoxelCoordinates { y, ..feet })?);
        }
        Ok(fallen)
    }

    pub(super) fn fall(&mut self, from: VoxelCoordinates) -> Result<VoxelCoordinates, WorldError> {
        self.fall_as(self.catalog.player_body(), from)
    }

    pub(super) fn fall_as(
        &mut self,
        body: Body,
        from: VoxelCoordinates,
    ) -> Result<VoxelCoordinates, WorldError> {
        let mut feet = self.below_ceiling(from)?;
        while !self.holds_up(feet)? && self.first_solid(body, feet, [feet.below().y])?.is_none() {
            feet = feet.below();
        }
        Ok(feet)
    }

    /// Tries each height from the lowest. If all fail, that one gives the cause.
    fn climb(
        &mut self,
        body: Body,
        from: VoxelCoordinates,
        direction: HexDirection,
    ) -> Result<Attempt, WorldError> {
        let mut to = from.neighbor(direction);
        let level = self.cross(body, from, to)?;
        if level.is_err() {
            for _ in 0..self.climb_limit(body, from)?.min(EDIT_RANGE) {
                to = to.above();
                if let Ok(feet) = self.cross(body, from, to)? {
                    return Ok(Ok(feet));
                }
            }
        }
        Ok(level)
    }

    fn cross(
        &mut self,
        body: Body,
        from: VoxelCoordinates,
        to: VoxelCoordinates,
    ) -> Result<Attempt, WorldError> {
        let head = top_of(body, from.y.max(to.y));
        if to.y > from.y {
            let (rise, step_height) = (to.y.abs_diff(from.y), self.climb_limit(body, from)?);
            if rise > step_height {
                return Ok(Err(Hindrance::TooSteep { rise, step_height }));
            }
            let overhead = top_of(body, from.y).saturating_add(1)..=head;
            if let Some(at) = self.first_solid(body, from, overhead)? {
                return Ok(Err(Hindrance::Blocked(at)));
            }
        }
        let head = self.below_ceiling(VoxelCoordinates { y: head, ..to })?.y;
        match self.first_solid(body, to, (to.y..=head).rev())? {
            Some(at) => Ok(Err(Hindrance::Blocked(at))),
            None => self.fall_as(body, to).map(Ok),
        }
    }

    fn explain(&mut self, attempt: Attempt) -> Result<VoxelCoordinates, WorldError> {
        attempt.or_else(|hindrance| {
            Err(match hindrance {
                Hindrance::TooSteep { rise, step_height } => {
                    WorldError::TooSteep { rise, step_height }
                }
                Hindrance::Blocked(at) => {
                    let block = self.block(at)?;
                    WorldError::Blocked {
                        at,
                        block: self.block_name(block),
                    }
                }
            })
        })
    }

    /// The first solid voxel at `heights` among the cells of a body that stands over or under `at`.
    #[inline]
    fn first_solid(
        &mut self,
        body: Body,
        at: VoxelCoordinates,
        heights: impl IntoIterator<Item = i32>,
    ) -> Result<Option<VoxelCoordinates>, WorldError> {
        for y in heights {
            let middle = VoxelCoordinates { y, ..at };
            if self.is_solid(middle)? {
                return Ok(Some(middle));
            } else if body.radius > 0 {
                for cell in at.to_hex().within(body.radius.into()) {
                    if self.is_solid(VoxelCoordinates::from_hex(cell, y))? {
                        return Ok(Some(VoxelCoordinates::from_hex(cell, y)));
                    }
                }
            }
        }
        Ok(None)
    }

    /// `at`, or the height in its column from which there is only air, or water falling from a cliff.
    #[inline]
    fn below_ceiling(&mut self, at: VoxelCoordinates) -> Result<VoxelCoordinates, WorldError> {
        let highest_edit = self.slice(at)?.surface + EDIT_RANGE as i32;
        if at.y <= highest_edit {
            return Ok(at);
        }
        let highest_shape = self.column(at.to_hex())?.shape_heights().next_back();
        let y =
            at.y.min(highest_edit.max(highest_shape.unwrap_or(i32::MIN)) + 1);
        Ok(VoxelCoordinates { y, ..at })
    }

    /// A swimmer can always rise by one, or could never leave the water.
    fn climb_limit(&mut self, body: Body, from: VoxelCoordinates) -> Result<u32, WorldError> {
        Ok(body.step_height.max(self.holds_up(from)?.into()))
    }
}

/// The height of the highest voxel of a body whose feet are at `y`.
fn top_of(body: Body, y: i32) -> i32 {
    y.saturating_add(i32::from(body.height) - 1)
}
