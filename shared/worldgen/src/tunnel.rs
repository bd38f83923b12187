//! Tunnels and chambers as the plan keeps them, and the curves that they follow.

use crate::definition::{Cave, Interval};
use crate::math::{Bounded, Point, lerp};
use crate::recipe::Recipe;
use crate::seed::Key;

/// Cells between a tunnel's bends, and how far a bend strays at a `winding` of 1.
const BEND_SPACING: f32 = 10.0;
const BEND_REACH: f32 = 18.0;
/// Straight pieces to each bend.
const PIECES_PER_BEND: usize = 3;
/// A chamber's wall strays from its radius by up to this share.
pub const CHAMBER_ROUGHNESS: f32 = 0.25;
/// Beyond its mouth a tunnel climbs a voxel in each of so many cells. So it comes out, although
/// the plan knows the surface only roughly.
const MOUTH_RAMP: f32 = 9.0;

/// One piece of a network of caves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Passage {
    /// The network's place in the definition.
    pub cave: u8,
    pub kind: PassageKind,
    pub from: Junction,
    /// A chamber's is the same as its `from`.
    pub to: Junction,
}

/// The numbers are stored, so they never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PassageKind {
    Tunnel = 0,
    /// A tunnel whose `to` lies on the surface.
    Mouth = 1,
    Chamber = 2,
    /// The chamber in which players start.
    Start = 3,
}

/// Where tunnels meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Junction {
    /// In whole cells east and south.
    pub place: [u16; 2],
    /// Measured from the sea.
    pub floor: i16,
    /// That of its chamber, or 0. Tunnels stay level until they are outside it.
    pub radius: u8,
}

/// What a tunnel is like at one point of its curve.
#[derive(Clone, Copy)]
pub struct Station {
    pub point: Point,
    pub floor: f32,
    pub radius: f32,
    pub height: f32,
}

impl Junction {
    pub fn new(point: Point, floor: i16) -> Self {
        let place = [point.x, point.z].map(|part| (part + 0.5) as u16);
        Self {
            place,
            floor,
            radius: 0,
        }
    }

    pub fn point(self) -> Point {
        Point::new(self.place[0].into(), self.place[1].into())
    }

    /// How far round it the floor is level.
    fn landing(self) -> f32 {
        f32::from(self.radius).at_least(3.0) * (1.0 + CHAMBER_ROUGHNESS)
    }

    /// The voxels that a tunnel to `other` climbs or falls in each cell.
    pub fn slope_to(self, other: Self) -> f32 {
        let run = self.point().distance_to(other.point()) - self.landing() - other.landing();
        f32::from(self.floor.abs_diff(other.floor)) / run.at_least(0.1)
    }

    fn key(self, key: Key) -> Key {
        key.with(u64::from(self.place[0]) << 16 | u64::from(self.place[1]))
    }
}

impl Station {
    #[inline]
    pub fn toward(self, other: Self, amount: f32) -> Self {
        Self {
            point: self.point + (other.point - self.point) * amount,
            floor: lerp(self.floor, other.floor, amount),
            radius: lerp(self.radius, other.radius, amount),
            height: lerp(self.height, other.height, amount),
        }
    }
}

impl Passage {
    pub fn is_chamber(&self) -> bool {
        matches!(self.kind, PassageKind::Chamber | PassageKind::Start)
    }

    /// What all its draws come from.
    pub fn key(&self, recipe: &Recipe) -> Key {
        (self.to).key(self.from.key(recipe.passages.with(self.cave.into())))
    }

    /// The corners of a box round all the ground that it can change.
    pub fn bounds(&self, cave: &Cave) -> [Point; 2] {
        const LINING: f32 = 3.0;
        let reach = match self.is_chamber() {
            true => self.from.landing(),
            false => {
                (BEND_REACH * cave.winding as f32).at_least(MOUTH_RAMP)
                    + cave.width.max as f32 / 2.0
            }
        };
        let (a, b) = (self.from.point(), self.to.point());
        let reach = Point::new(1.0, 1.0) * (reach + LINING);
        let first = Point::new(a.x.at_most(b.x), a.z.at_most(b.z));
        [first - reach, a + b - first + reach]
    }

    /// The points that a tunnel's curve bends toward, with its two ends.
    pub fn bends(&self, recipe: &Recipe, cave: &Cave) -> Vec<Station> {
        let (from, to, key) = (self.from, self.to, self.key(recipe));
        let length = from.point().distance_to(to.point()).at_least(1.0);
        let line = to.point() - from.point();
        let aside = Point::new(-line.z, line.x) * (BEND_REACH * cave.winding as f32 / length);
        let run = (length - from.landing() - to.landing()).at_least(1.0);
        let count = ((length / BEND_SPACING) as u64).max(2);
        let station = |bend: u64| {
            let (key, along) = (key.with(bend), bend as f32 / count as f32);
            let draw = |number, range: Interval<f64>| {
                lerp(
                    range.min as f32,
                    range.max as f32,
                    key.with(number).fraction(),
                )
            };
            let is_end = bend == 0 || bend == count;
            let stray = if is_end {
                0.0
            } else {
                key.fraction() * 2.0 - 1.0
            };
            let climbed = ((along * length - from.landing()) / run).clamp(0.0, 1.0);
            Station {
                point: from.point() + line * along + aside * stray,
                floor: lerp(from.floor.into(), to.floor.into(), climbed),
                radius: draw(1, cave.width) / 2.0,
                height: draw(2, cave.height),
            }
        };
        (0..=count).map(station).collect()
    }

    /// A tunnel as short straight pieces: the quadratic B-spline of its bends.
    pub fn curve(&self, recipe: &Recipe, cave: &Cave) -> Vec<Station> {
        let bends = self.bends(recipe, cave);
        let (before, end) = (bends[bends.len() - 2], bends[bends.len() - 1]);
        let mut curve = vec![bends[0]];
        for three in bends.windows(3) {
            let middle = three[1];
            let (first, last) = (three[0].toward(middle, 0.5), middle.toward(three[2], 0.5));
            curve.extend((0..PIECES_PER_BEND).map(|piece| {
                let amount = piece as f32 / PIECES_PER_BEND as f32;
                (first.toward(middle, amount)).toward(middle.toward(last, amount), amount)
            }));
        }
        curve.extend([before.toward(end, 0.5), end]);
        if self.kind == PassageKind::Mouth {
            let last_leg = end.point.distance_to(before.point).at_least(1.0);
            curve.push(Station {
                point: end.point + (end.point - before.point) * (MOUTH_RAMP / last_leg),
                floor: end.floor + MOUTH_RAMP,
                ..end
            });
        }
        curve
    }
}
