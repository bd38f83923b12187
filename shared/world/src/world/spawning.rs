//! Where players who arrive are put, whatever has been dug or built there.

use std::collections::{BTreeSet, VecDeque};

use hexfall_hex::{HexCoordinates, HexDirection, VoxelCoordinates};

use super::World;
use crate::WorldError;

/// How far from the start to look for open ground. It passes the widest start zone.
const START_SEARCH: u32 = 24;

/// How far from a place that is walled up to look for one that is open.
const RETURN_SEARCH: u32 = 8;

/// How many of the places within it are tried.
const RETURN_TRIES: usize = 24;

/// How many places to walk to in search of the sky.
const WALK_SEARCH: usize = 256;

impl World<'_> {
    /// The place nearest to `start` that is on untouched ground, not walled in, and under the
    /// sky unless `start` is in a cave. If there is none, it is on top of whatever is at `start`.
    pub fn start_place(&mut self, start: VoxelCoordinates) -> Result<VoxelCoordinates, WorldError> {
        let is_in_cave = self.is_in_cave(start);
        let from =
            |cell| VoxelCoordinates::from_hex(cell, if is_in_cave { start.y } else { i32::MAX });
        for cell in outward(start.to_hex(), START_SEARCH) {
            if let Ok(feet) = self.settle(from(cell))
                && feet.y
                    == if is_in_cave {
                        start.y
                    } else {
                        self.column(cell)?.terrain().elevation.into()
                    }
                && self.can_leave_start_zone(feet)
            {
                return Ok(feet);
            }
        }
        self.settle(from(start.to_hex()))
    }

    /// Where a player who left from `feet` comes back: there if they fit, and otherwise the nearest
    /// place from which they can walk out under the sky, or along a cave.
    pub fn return_place(&mut self, feet: VoxelCoordinates) -> Result<VoxelCoordinates, WorldError> {
        self.column(feet.to_hex())?;
        if self.fits(feet) == Ok(true) {
            return self.fall(feet);
        }
        let beside = |from: VoxelCoordinates| HexDirection::all().map(|side| from.neighbor(side));
        let adjacent = beside(feet).into_iter().chain([feet.above()]);
        for place in adjacent.chain(beside(feet.above())) {
            if self.fits(place) == Ok(true)
                && let Ok(place) = self.fall(place)
                && self.leads_outside(place)
            {
                return Ok(place);
            }
        }
        let own_top = self.top_of(feet.to_hex())?;
        let mut places = Vec::new();
        for cell in outward(feet.to_hex(), RETURN_SEARCH) {
            places.extend(self.top_of(cell));
            let runs = self
                .column(cell)
                .map_or(&[][..], |column| column.terrain().runs);
            let caves = runs.iter().filter(|run| run.is_hollow());
            places.extend(caves.map(|run| VoxelCoordinates::from_hex(cell, run.bottom.into())));
        }
        places.sort_by_key(|place| place.distance_to(feet));
        let mut nearest = places.into_iter().take(RETURN_TRIES);
        let open = nearest.find(|&at| {
            self.fits(at) == Ok(true) && self.fall(at) == Ok(at) && self.leads_outside(at)
        });
        Ok(open.unwrap_or(own_top))
    }

    /// Where a player at `feet` comes to rest once the blocks have changed. One who is buried is
    /// lifted clear, but not through a floor into a closed room.
    pub fn rest_place(&mut self, feet: VoxelCoordinates) -> Result<VoxelCoordinates, WorldError> {
        let settled = self.settle(feet)?;
        match settled.y > feet.y + 2 && !self.leads_outside(settled) {
            true => self.return_place(feet),
            false => Ok(settled),
        }
    }

    /// Whether a short walk from `feet` ends under the sky, or goes on along a cave.
    fn leads_outside(&mut self, feet: VoxelCoordinates) -> bool {
        let (mut open, mut seen) = (VecDeque::from([feet]), BTreeSet::from([feet]));
        while let Some(at) = open.pop_front().filter(|_| seen.len() < WALK_SEARCH) {
            if self.top_of(at.to_hex()) == Ok(at) {
                return true;
            }
            let steps = HexDirection::all().map(|direction| self.step(at, direction));
            open.extend(
                steps
                    .into_iter()
                    .flatten()
                    .filter(|&next| seen.insert(next)),
            );
        }
        seen.len() >= WALK_SEARCH && self.is_in_cave(feet)
    }

    /// Whether the terrain has a cave at `at`, whatever has been built there.
    pub(super) fn is_in_cave(&mut self, at: VoxelCoordinates) -> bool {
        (self.column(at.to_hex())).is_ok_and(|column| column.terrain().is_in_cave(at.y))
    }

    fn top_of(&mut self, cell: HexCoordinates) -> Result<VoxelCoordinates, WorldError> {
        self.fall(VoxelCoordinates::from_hex(cell, i32::MAX))
    }

    /// Whether a straight walk leads to the zone's edge. Past it a player may dig and build, so
    /// nothing that players do there counts.
    fn can_leave_start_zone(&mut self, from: VoxelCoordinates) -> bool {
        HexDirection::all().into_iter().any(|direction| {
            let mut feet = from;
            while [feet, feet.neighbor(direction)]
                .into_iter()
                .all(|at| self.check_outside_start(at).is_err())
            {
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
