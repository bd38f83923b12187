//! The character controller: how a player runs, jumps, falls, climbs and swims, in fixed steps.
//!
//! It works in whole numbers, so a server and every client get the same bits. A body belongs to one
//! cell, whose floor and ceiling are its own. It enters another only as the step rule allows, or by
//! a leap, so with no jump it gets exactly where [`World::check_move`] does.

pub(crate) mod gait;
mod walls;

use std::time::Duration;

use hexfall_hex::{HexDirection, Point, VoxelCoordinates};

use crate::{World, WorldError};
use gait::{Gait, Powers};
use walls::{Flat, Walls};

/// The time that one step of the controller stands for.
pub const TICK: Duration = Duration::from_millis(50);

/// Lengths are in so many parts of a cell, or of a voxel's height. Speeds are in those for each tick.
const ONE: i32 = 4096;
/// 100 cells or voxels a second.
const FASTEST: i32 = 5 * ONE;
/// The longest move between two looks at the walls.
const LONGEST_STRIDE: i32 = ONE / 8;
/// How far a wall that is too near pushes a body in a tick.
const SHOVE: i32 = ONE / 12;

/// What a player wants during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Input {
    /// East and south. A length of 127 or more is full speed.
    pub way: [i8; 2],
    /// Any of the three flags.
    pub keys: u8,
}

impl Input {
    /// Jumps, or swims or flies up.
    pub const UP: u8 = 1;
    /// Sneaks, or swims or flies down.
    pub const DOWN: u8 = 2;
    /// Sprints.
    pub const SPRINT: u8 = 4;

    fn has(self, key: u8) -> bool {
        self.keys & key != 0
    }
}

/// Exactly where a player is, and how they are moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stance {
    /// The voxel of their feet.
    pub feet: VoxelCoordinates,
    /// From the middle of that voxel's floor.
    offset: Flat,
    up: i32,
    run: Flat,
    rise: i32,
    /// While they are in the air, the highest voxel that their feet have been in.
    top: Option<i32>,
    /// Whether a push still has hold of them.
    is_thrown: bool,
}

impl Stance {
    /// Still, in the middle of a voxel's floor.
    pub fn at(feet: VoxelCoordinates) -> Self {
        Self {
            feet,
            ..Self::default()
        }
    }

    /// How far they are from the middle of their voxel's floor.
    pub fn offset(&self) -> Point {
        let [x, y, z] = [self.offset.east, self.up, self.offset.south].map(to_length);
        Point { x, y, z }
    }

    /// Where their feet are.
    pub fn position(&self) -> Point {
        let (floor, offset) = (Point::on_floor_of(self.feet), self.offset());
        Point {
            x: floor.x + offset.x,
            y: floor.y + offset.y,
            z: floor.z + offset.z,
        }
    }

    /// While they are in the air, how fast they rise, in voxels a second.
    pub fn rise(&self) -> Option<f64> {
        (self.top).map(|_| to_length(self.rise) / TICK.as_secs_f64())
    }

    /// The highest voxel of the fall that they are in, or else that of their feet.
    pub fn top(&self) -> i32 {
        self.top.unwrap_or(self.feet.y)
    }

    /// Adds to their velocity: cells a second to the east and the south, and voxels a second up.
    pub fn push(&mut self, Point { x, y, z }: Point) {
        let [east, rise, south] = [x, y, z].map(per_tick);
        self.run = (self.run + Flat { east, south }).at_most(FASTEST);
        self.rise = (self.rise + rise).clamp(-FASTEST, FASTEST);
        self.is_thrown = true;
    }

    /// The same motion, in a voxel that they have passed through on the way from `before`.
    #[must_use]
    pub fn passing(self, feet: VoxelCoordinates, before: &Self) -> Self {
        Self {
            feet,
            up: 0,
            top: before.top,
            ..self
        }
    }

    /// Puts their feet on the floor of a voxel: in the same spot, if that is in the same cell.
    pub fn lift_to(&mut self, feet: VoxelCoordinates) {
        if feet.to_hex() != self.feet.to_hex() {
            self.offset = Flat::ZERO;
        }
        (self.feet, self.up, self.rise) = (feet, 0, 0);
    }
}

/// What happened in one tick.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stride {
    /// Where their feet came into each new cell, and each new voxel in water or in flight. The last
    /// is where they end.
    pub entered: Vec<VoxelCoordinates>,
    /// If they landed, the voxels of air that they had fallen through.
    pub fallen: Option<u32>,
    /// The voxels that they stepped up at once, which a picture should smooth.
    pub climbed: f64,
}

/// What is in and round the voxel of somebody's feet.
#[derive(Clone, Copy)]
struct Spot {
    feet: VoxelCoordinates,
    fits: bool,
    has_floor: bool,
    has_headroom: bool,
    /// Whether water or a ladder holds them up. They climb the one as they swim in the other.
    is_held_up: bool,
    ladder: Option<HexDirection>,
    /// Whether it is the highest voxel that does.
    is_surface: bool,
}

/// Moves one player. It remembers what it reads, so make another once the world has changed.
pub struct Controller<'a> {
    voxels: World<'a>,
    gait: Gait,
    flies: bool,
    spot: Option<Spot>,
    /// The latest walls, and the feet, leaping and sneaking that they are for.
    walls: Option<((VoxelCoordinates, bool, bool), Walls)>,
}

impl<'a> Controller<'a> {
    /// For a player who has these `powers`.
    pub fn new(voxels: World<'a>, powers: Powers) -> Self {
        Self {
            gait: voxels.catalog().gait().with(powers),
            voxels,
            flies: powers.flies,
            spot: None,
            walls: None,
        }
    }

    /// Lives through one tick. Land that is not generated is a wall.
    ///
    /// # Errors
    ///
    /// If their own cell cannot be read.
    pub fn step(&mut self, stance: &mut Stance, input: Input) -> Result<Stride, WorldError> {
        let mut stride = Stride::default();
        if !self.spot(stance.feet)?.fits {
            let feet = self.voxels.rest_place(stance.feet)?;
            stride.climbed = f64::from(feet.y - stance.feet.y) - to_length(stance.up);
            stance.lift_to(feet);
        }
        let from = stance.feet;
        self.accelerate(stance, input)?;
        self.slide(stance, input, &mut stride)?;
        let level = stance.feet.y;
        self.rise_or_fall(stance, input)?;

        if self.is_held(stance)? {
            let top = stance.top.take().filter(|_| !self.flies);
            let fallen = top.map(|top| self.voxels.height_fallen(top, stance.feet));
            stride.fallen = fallen.transpose()?;
            let own = if input.has(Input::SPRINT) {
                self.gait.sprint
            } else {
                self.gait.walk
            };
            stance.is_thrown &= stance.run.length() > own;
            let floats = self.flies || self.spot(stance.feet)?.is_held_up;
            if floats && stride.entered.is_empty() && stance.feet != from {
                stride.entered.push(stance.feet);
            }
        } else {
            stance.top = Some(stance.top().max(level).max(stance.feet.y));
        }
        if let Some(last) = stride.entered.last_mut() {
            *last = stance.feet;
        }
        Ok(stride)
    }

    /// Whether they would stay where they are, but for coming to a halt, if they gave no more input.
    pub fn is_at_rest(&mut self, stance: &Stance) -> Result<bool, WorldError> {
        Ok(self.is_held(stance)? && !stance.is_thrown && stance.top.is_none())
    }

    /// Where they would land if they fell straight down, the voxels fallen, and whether that is in water.
    pub fn rest_under(
        &mut self,
        stance: &Stance,
    ) -> Result<(VoxelCoordinates, u32, bool), WorldError> {
        let feet = if self.flies {
            stance.feet
        } else {
            self.voxels.settle(stance.feet)?
        };
        Ok((
            feet,
            self.voxels.height_fallen(stance.top(), feet)?,
            self.voxels.is_water(feet)?,
        ))
    }

    /// Whether their feet are in water.
    pub fn is_in_water(&mut self, stance: &Stance) -> Result<bool, WorldError> {
        self.voxels.is_water(stance.feet)
    }

    fn is_held(&mut self, stance: &Stance) -> Result<bool, WorldError> {
        let spot = self.spot(stance.feet)?;
        Ok(self.flies || spot.is_held_up || (spot.has_floor && stance.up == 0 && stance.rise <= 0))
    }

    fn accelerate(&mut self, stance: &mut Stance, input: Input) -> Result<(), WorldError> {
        let (gait, is_held) = (self.gait, self.is_held(stance)?);
        let speed = match (self.flies, self.spot(stance.feet)?.is_held_up) {
            (false, true) => gait.swim(),
            (false, false) if input.has(Input::DOWN) => gait.sneak(),
            _ if input.has(Input::SPRINT) => gait.sprint,
            _ => gait.walk,
        };
        let [east, south] = input.way.map(i32::from);
        let way = Flat { east, south };
        let mut wish = way.scaled(speed, way.length().max(i8::MAX.into()));
        // A climber does not slide off along the wall, and leaves at the top straight over it.
        if let Some(wall) = self.wall_climbed(stance, input)? {
            let is_over = self.walls(stance, input)?.way(wall).is_some();
            wish = Flat::toward(wall).scaled(wish.length() * i32::from(is_over), ONE);
            stance.run = if stance.is_thrown { stance.run } else { wish };
        }
        // So many ticks would close the gap at the first one's rate.
        let inertia = match (stance.is_thrown, is_held) {
            (true, _) => 8,
            (false, false) => 4,
            (false, true) => 2,
        };
        stance.run = wish + (stance.run - wish).scaled(inertia - 1, inertia);
        Ok(())
    }

    /// The wall of the ladder that they are on, if they head for it.
    fn wall_climbed(
        &mut self,
        stance: &Stance,
        input: Input,
    ) -> Result<Option<HexDirection>, WorldError> {
        let [east, south] = input.way.map(i32::from);
        let is_keen = !(self.flies || input.has(Input::DOWN));
        let wall = self.spot(stance.feet)?.ladder;
        Ok(wall.filter(|&wall| is_keen && Flat { east, south }.heads_for(wall)))
    }

    fn slide(
        &mut self,
        stance: &mut Stance,
        input: Input,
        stride: &mut Stride,
    ) -> Result<(), WorldError> {
        let count = stance.run.length() / LONGEST_STRIDE + 1;
        let (travel, shove) = (
            stance.run.scaled(1, count),
            SHOVE.min(self.gait.walk) / count,
        );
        for _ in 0..count {
            let walls = self.walls(stance, input)?;
            let next = walls.slide(stance.offset, travel, shove);
            let Some((side, offset)) = next.beyond_its_cell() else {
                stance.offset = next;
                continue;
            };
            if let Some(y) = walls.way(side).filter(|_| travel != Flat::ZERO) {
                let feet = VoxelCoordinates {
                    y,
                    ..stance.feet.neighbor(side)
                };
                if y > stance.feet.y || !self.spot(feet)?.has_headroom {
                    stride.climbed += f64::from(y - stance.feet.y) - to_length(stance.up);
                    stance.up = 0;
                }
                (stance.feet, stance.offset) = (feet, offset);
                stride.entered.push(feet);
            }
        }
        Ok(())
    }

    fn rise_or_fall(&mut self, stance: &mut Stance, input: Input) -> Result<(), WorldError> {
        let (spot, gait) = (self.spot(stance.feet)?, self.gait);
        let climbs = self.wall_climbed(stance, input)?.is_some();
        let keys = i32::from(input.has(Input::UP) || climbs) - i32::from(input.has(Input::DOWN));
        // One who wades jumps as on land.
        let swims = !self.flies
            && spot.is_held_up
            && !(spot.is_surface && (spot.has_floor || stance.rise > gait.stroke()));
        let mut up = stance.up;
        if swims || self.flies {
            let wish = match swims && spot.is_surface {
                _ if self.flies => keys * gait.soar(),
                true => -i32::from(keys < 0 || stance.up > 0) * gait.stroke(),
                false => keys * gait.stroke(),
            };
            stance.rise = wish + (stance.rise - wish) / 2;
            up += stance.rise;
        } else {
            if spot.has_floor && stance.up == 0 && input.has(Input::UP) {
                stance.rise = stance.rise.max(gait.jump);
            }
            up += stance.rise - gait.gravity / 2;
            stance.rise = (stance.rise - gait.gravity).max(-FASTEST);
        }
        loop {
            let spot = self.spot(stance.feet)?;
            let is_afloat = spot.is_surface && !self.flies;
            let is_stopped = match up {
                ..0 => spot.has_floor || (is_afloat && keys >= 0),
                0 => false,
                _ => !spot.has_headroom || (is_afloat && swims && stance.rise > 0),
            };
            if is_stopped {
                (up, stance.rise) = (0, 0);
            }
            if (0..ONE).contains(&up) {
                stance.up = up;
                return Ok(());
            }
            stance.feet.y += up.signum();
            up -= up.signum() * ONE;
        }
    }

    fn spot(&mut self, feet: VoxelCoordinates) -> Result<Spot, WorldError> {
        if let Some(spot) = self.spot.filter(|spot| spot.feet == feet) {
            return Ok(spot);
        }
        let voxels = &mut self.voxels;
        let is_held_up = voxels.holds_up(feet)?;
        Ok(*self.spot.insert(Spot {
            feet,
            fits: voxels.fits(feet)?,
            has_floor: voxels.is_solid(feet.below())?,
            has_headroom: !voxels.is_solid(feet.above().above())?,
            is_held_up,
            ladder: voxels.ladder_at(feet)?,
            is_surface: is_held_up && !voxels.holds_up(feet.above())?,
        }))
    }

    fn walls(&mut self, stance: &Stance, input: Input) -> Result<&Walls, WorldError> {
        let (feet, spot) = (stance.feet, self.spot(stance.feet)?);
        let leaps = self.gait.jump > 0 || stance.is_thrown || self.flies;
        let is_careful =
            input.has(Input::DOWN) && !(self.flies || stance.is_thrown || spot.is_held_up);
        let key = (feet, leaps, is_careful && spot.has_floor && stance.up == 0);
        let walls = match self.walls.take().filter(|walls| walls.0 == key) {
            Some((_, walls)) => walls,
            None => {
                let highest = self
                    .highest_step(feet)?
                    .max(if leaps { feet.y } else { i32::MIN });
                let ways = HexDirection::all().map(|side| self.way(feet, side, highest));
                let is_edge = |side: HexDirection| {
                    let under = feet.neighbor(side).below();
                    key.2
                        && ways[side as usize] == Some(feet.y)
                        && self.voxels.is_solid(under) == Ok(false)
                };
                Walls::new(ways, HexDirection::all().map(is_edge))
            }
        };
        Ok(&self.walls.insert((key, walls)).1)
    }

    /// The greatest height that the step rule lets them climb to, from the ground or the water under them.
    fn highest_step(&mut self, feet: VoxelCoordinates) -> Result<i32, WorldError> {
        let (step_height, mut rest) = (self.gait.step_height, feet);
        while feet.y - rest.y <= step_height.max(1) {
            if self.voxels.holds_up(rest)? {
                return Ok(rest.y + step_height.max(1));
            } else if self.voxels.is_solid(rest.below())? {
                return Ok(rest.y + step_height);
            }
            rest = rest.below();
        }
        Ok(i32::MIN)
    }

    /// The height at which they would enter the cell on that `side`.
    fn way(&mut self, feet: VoxelCoordinates, side: HexDirection, highest: i32) -> Option<i32> {
        let mut own = feet;
        while own.y <= highest && (own == feet || self.voxels.fits(own).ok()?) {
            if self.voxels.fits(own.neighbor(side)).ok()? {
                return Some(own.y);
            }
            own = own.above();
        }
        None
    }
}

fn to_length(parts: i32) -> f64 {
    f64::from(parts) / f64::from(ONE)
}

/// A speed in cells or voxels a second, as the controller counts it.
fn per_tick(speed: f64) -> i32 {
    ((speed * TICK.as_secs_f64() * f64::from(ONE)) as i32).clamp(-FASTEST, FASTEST)
}
