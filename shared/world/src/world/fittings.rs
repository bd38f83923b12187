//! Doors and ladders: which way they are placed, and the voxels of one door.

use hexfall_hex::{HexDirection, Point, VoxelCoordinates};

use super::World;
use crate::{BlockEdit, BlockId, Fitting, Form, Placement, WorldError};

/// A new door reaches up to a lintel, if that leaves it this high. Otherwise it has the usual height.
const DOOR_HEIGHTS: std::ops::RangeInclusive<usize> = 2..=4;
const USUAL_DOOR_HEIGHT: usize = 3;

impl World<'_> {
    /// The edits that make an allowed `place`, from the lowest, for a builder whose feet are `from` there.
    /// A door stands on the floor and spans the gap in its wall, and a ladder lies against one.
    ///
    /// # Errors
    ///
    /// If a door has no floor or too little room, or a ladder no wall.
    pub fn fit(
        &mut self,
        place: &Placement,
        from: VoxelCoordinates,
    ) -> Result<Vec<BlockEdit>, WorldError> {
        let (at, block) = (place.edit.at, place.edit.block);
        let Some(fitting) = block.and_then(|id| self.catalog.fitting(id)) else {
            return Ok(vec![place.edit]);
        };
        // How squarely a side lies ahead of the builder, in hundredths of a cell.
        let ahead = |side: HexDirection| {
            let [from, here, beyond] = [from, at, at.neighbor(side)].map(Point::on_floor_of);
            let along =
                (here.x - from.x) * (beyond.x - here.x) + (here.z - from.z) * (beyond.z - here.z);
            (100.0 * along).round() as i32
        };
        match fitting.form {
            Form::Door => self.fit_door(at, fitting, ahead),
            _ => {
                let rungs = [at.below(), at.above()].map(|at| self.ladder_at(at).ok().flatten());
                let walls = HexDirection::all().into_iter();
                let wall = (walls.filter(|&side| self.is_wall(at.neighbor(side))))
                    .max_by_key(|&side| (rungs.contains(&Some(side)), ahead(side)));
                let side = wall.ok_or(WorldError::DoesNotFit("a ladder needs a wall"))?;
                Ok(vec![BlockEdit::set(
                    at,
                    fitting.turned(side.to_index()).id(),
                )])
            }
        }
    }

    fn fit_door(
        &mut self,
        at: VoxelCoordinates,
        door: Fitting,
        ahead: impl Fn(HexDirection) -> i32,
    ) -> Result<Vec<BlockEdit>, WorldError> {
        let (tallest, id) = (*DOOR_HEIGHTS.end(), door.id());
        let column = |from: VoxelCoordinates, step: i32| {
            (0..).map(move |count| VoxelCoordinates::new(from.x, from.y + step * count, from.z))
        };
        let free = column(at, -1).take(tallest);
        let foot = (free.take_while(|&at| self.check_place(at, id).is_ok())).last();
        let foot = foot.filter(|foot| self.is_wall(foot.below()));
        let foot = foot.ok_or(WorldError::DoesNotFit("a door needs a floor"))?;
        let room = column(foot, 1).take(tallest + 1);
        let height = match room
            .take_while(|&at| self.check_place(at, id).is_ok())
            .count()
        {
            room if DOOR_HEIGHTS.contains(&room) => room,
            room if room > tallest => USUAL_DOOR_HEIGHT,
            _ => return Err(WorldError::DoesNotFit("a door needs a gap two voxels high")),
        };
        let hinge = HexDirection::all().into_iter().max_by_key(|&side| {
            let [hinge, latch] = [side, side.opposite()].map(|side| foot.neighbor(side));
            let is_latched = self.is_wall(latch) || self.door_at(latch).is_some();
            let is_hung = self.is_wall(hinge);
            (is_hung && is_latched, is_hung, -ahead(side).abs())
        });
        let door = door.turned(hinge.map_or(0, HexDirection::to_index));
        let part = |at| BlockEdit::set(at, if at == foot { door } else { door.upper() }.id());
        Ok(column(foot, 1).take(height).map(part).collect())
    }

    /// The voxels of the door that has a part at `at`, from its foot up. For any other block it is that one.
    pub fn whole_of(&mut self, at: VoxelCoordinates) -> Vec<VoxelCoordinates> {
        let Some(upper) = self.door_at(at).map(Fitting::upper) else {
            return vec![at];
        };
        let mut foot = at;
        while self.door_at(foot) == Some(upper)
            && self.door_at(foot.below()).map(Fitting::upper) == Some(upper)
        {
            foot = foot.below();
        }
        let above =
            |at: &VoxelCoordinates| Some(at.above()).filter(|&at| self.door_at(at) == Some(upper));
        std::iter::successors(Some(foot), above).collect()
    }

    /// The edits that open or shut the door that has a part at `at`. One that is as it was made leaves no trace.
    ///
    /// # Errors
    ///
    /// If there is no door there.
    pub fn swing(
        &mut self,
        at: VoxelCoordinates,
        is_open: bool,
    ) -> Result<Vec<BlockEdit>, WorldError> {
        let parts = self.whole_of(at);
        let swung = |at| {
            self.block(at)?;
            let door = self.door_at(at).ok_or(WorldError::NoDoor(at))?;
            let id = door.with_open(is_open).id();
            let block = Some(id).filter(|_| self.natural_voxel(at).map(|it| it.block) != Ok(id));
            Ok(BlockEdit { at, block })
        };
        parts.into_iter().map(swung).collect()
    }

    /// How the door at `at` stands, if there is one.
    pub fn door_at(&mut self, at: VoxelCoordinates) -> Option<Fitting> {
        let fitting = self.catalog.fitting(self.block(at).ok()?);
        fitting.filter(|fitting| fitting.form == Form::Door)
    }

    fn is_wall(&mut self, at: VoxelCoordinates) -> bool {
        let catalog = self.catalog;
        let is_whole = |id: BlockId| catalog.is_solid(id) && catalog.fitting(id).is_none();
        self.block(at).is_ok_and(is_whole)
    }
}
