//! Where players who arrive are put, whatever has been dug or built there.

use hexfall_hex::{HexCoordinates, HexDirection, VoxelCoordinates};

use super::World;
use crate::WorldError;

/// How far from the start to look for open ground. It passes the widest start zone.
const START_SEARCH: u32 = 24;

/// How far from a place that is walled up to look for one under the sky.
const RETURN_SEARCH: u32 = 8;

impl World<'_> {
    /// The place nearest to `start` that is on untouched ground, under the sky and not walled in.
    /// If there is none, it is on top of whatever is at `start`.
    pub fn start_place(&mut self, start: VoxelCoordinates) -> Result<VoxelCoordinates, WorldError> {
        for cell in outward(start.to_hex(), START_SEARCH) {
            if let Ok(feet) = self.top_of(cell)
                && feet.y == self.column(cell)?.terrain.elevation.into()
                && self.can_leave_start_zone(feet)
            {
                return Ok(feet);
            }
        }
        self.top_of(start.to_hex())
    }

    /// Where a player who left from `feet` comes back: there or a step away if they fit, and
    /// otherwise the nearest place under the sky. They never pass through a block into a room.
    pub fn return_place(&mut self, feet: VoxelCoordinates) -> Result<VoxelCoordinates, WorldError> {
        self.column(feet.to_hex())?;
        let beside = |from: VoxelCoordinates| HexDirection::all().map(|side| from.neighbor(side));
        let adjacent = [feet].into_iter().chain(beside(feet));
        for place in adjacent.chain([feet.above()]).chain(beside(feet.above())) {
            if self.fits(place) == Ok(true) {
                return self.fall(place);
            }
        }
        let own_top = self.top_of(feet.to_hex())?;
        let tops = outward(feet.to_hex(), RETURN_SEARCH).filter_map(|cell| self.top_of(cell).ok());
        Ok(tops
            .min_by_key(|top| top.distance_to(feet))
            .unwrap_or(own_top))
    }

    fn top_of(&mut self, cell: HexCoordinates) -> Result<VoxelCoordinates, WorldError> {
        self.fall(VoxelCoordinates::from_hex(cell, i32::MAX))
    }

    /// Whether a straight walk leads to where a player may dig and build.
    fn can_leave_start_zone(&mut self, from: VoxelCoordinates) -> bool {
        HexDirection::all().into_iter().any(|direction| {
            let mut feet = from;
            while self.check_outside_start(feet).is_err() {
                match self.step(feet, direction) {
                    Ok(next) if next.y >= from.y => feet = next,
                    // The zone may reach into a chunk that has yet to be made, or the world's edge.
                    Err(WorldError::NotGenerated(_) | WorldError::OutsideWorld { .. }) => break,
                    _ => return false,
                }
            }
            true
        })
    }
}

/// The cells within `radius` of `centre`, ring by ring.
fn outward(centre: HexCoordinates, radius: u32) -> impl Iterator<Item = HexCoordinates> {
    let ring = move |distance: i32| {
        let side = move |turns| {
            (0..distance).map(move |step| HexCoordinates::new(distance, -step).rotate(turns))
        };
        (0..6).flat_map(side).map(move |offset| centre + offset)
    };
    std::iter::once(centre).chain((1..=radius as i32).flat_map(ring))
}
