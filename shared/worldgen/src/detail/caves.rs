//! Cuts the plan's tunnels and chambers as ranges of height in each column.

use std::ops::Range;

use hexfall_hex::{CHUNK_CELLS, CellIndex, OffsetCoordinates};

use super::underground::{Coat, Strokes};
use super::window::{Window, centre};
use super::zones;
use crate::Filling;
use crate::definition::Cave;
use crate::math::{Bounded, Point, box_of, lerp};
use crate::recipe::Recipe;
use crate::seed::Key;
use crate::tile::{PlanTile, StartZone};
use crate::tunnel::{CHAMBER_ROUGHNESS, Passage, PassageKind, Station};

/// Cells of a cave's own rock beyond its wall, and of the rock that holds a pool in. Both pass 1,
/// which is how far apart neighbours are.
const LINING: f32 = 1.1;
/// The height at the foot of a wall, which leaves room to walk there.
const LOWEST_ROOF: f32 = 3.0;
/// How much higher than its tunnels a chamber is, for each cell of its radius.
const DOME: f32 = 0.6;
/// A pool's radius, and the distance from the chamber's middle to its own, as shares of the
/// chamber's radius. That leaves a way round it.
const POOL: (f32, f32) = (0.42, 0.2);
const DEEPEST_POOL: f32 = 3.0;
/// The share of a roof's cells from which a spur hangs, and of a chamber's that are pillars.
const SPURS: f32 = 0.12;
const PILLARS: f32 = 0.012;
/// Voxels of rock under a start zone that lies in a chamber, and of air over it.
const START_ROOM: Range<i16> = -6..4;

pub fn cut(recipe: &Recipe, tile: &PlanTile, window: Window, strokes: &mut Strokes) {
    let mut nearest = Vec::new();
    for passage in &tile.passages {
        let Some(cave) = recipe.definition().caves().get(usize::from(passage.cave)) else {
            continue;
        };
        if window.inner_cells(passage.bounds(cave)).next().is_none() {
            continue;
        }
        let key = passage.key(recipe);
        let mut cutter = Cutter {
            recipe,
            window,
            cave,
            passage,
            key,
            strokes,
        };
        match passage.kind {
            PassageKind::Tunnel | PassageKind::Mouth => cutter.tunnel(&mut nearest),
            PassageKind::Chamber => {
                cutter.chamber();
                cutter.pool();
            }
            PassageKind::Start => {
                cutter.chamber();
                cutter.start_zone(tile.start);
            }
        }
    }
}

struct Cutter<'a> {
    recipe: &'a Recipe,
    window: Window,
    cave: &'a Cave,
    passage: &'a Passage,
    key: Key,
    strokes: &'a mut Strokes,
}

/// For each cell, how far it is from the middle of a tunnel, and what the tunnel is like there.
type Nearest = Vec<Option<(f32, Station)>>;

impl Cutter<'_> {
    /// Each cell takes its cross-section from the nearest point of the curve.
    fn tunnel(&mut self, nearest: &mut Nearest) {
        nearest.resize(CHUNK_CELLS, None);
        let mut touched = Vec::new();
        for piece in self.passage.curve(self.recipe, self.cave).windows(2) {
            let (from, to) = (piece[0], piece[1]);
            let (heading, reach) = (
                to.point - from.point,
                from.radius.at_least(to.radius) + LINING,
            );
            let along = heading * (1.0 / heading.dot(heading).at_least(f32::EPSILON));
            for (index, cell) in self.window.inner_cells(bounds(from.point, to.point, reach)) {
                let from_start = centre(cell) - from.point;
                let amount = from_start.dot(along).clamp(0.0, 1.0);
                let aside = from_start - heading * amount;
                let (squared, best) = (aside.dot(aside), &mut nearest[index.get()]);
                if squared < reach * reach && best.is_none_or(|best| squared < best.0) {
                    touched.extend(best.is_none().then_some((index, cell)));
                    *best = Some((squared, from.toward(to, amount)));
                }
            }
        }
        for (index, cell) in touched {
            if let Some((squared, station)) = nearest[index.get()].take() {
                self.column(index, cell, squared.sqrt(), station);
            }
        }
    }

    fn chamber(&mut self) {
        let (junction, height) = (self.passage.from, self.cave.height);
        let (point, radius) = (junction.point(), f32::from(junction.radius));
        let height =
            lerp(height.min as f32, height.max as f32, self.key.fraction()) + radius * DOME;
        for (index, cell) in self.window.inner_cells(self.passage.bounds(self.cave)) {
            let from_middle = centre(cell).distance_to(point);
            // The wall depends on the bearing alone, so no bay is cut off from the chamber.
            let wall = point + (centre(cell) - point) * (radius / from_middle.at_least(0.1));
            let bay = self.recipe.chamber_walls.sample(wall.to_position());
            let radius = radius * (1.0 + CHAMBER_ROUGHNESS * (2.0 * bay).clamp(-1.0, 1.0));
            let is_pillar = self.key.with(1).at(cell.to_hex()).fraction() < PILLARS;
            let radius = if is_pillar {
                radius.at_most(from_middle - 0.5)
            } else {
                radius
            };
            let floor = junction.floor.into();
            self.column(
                index,
                cell,
                from_middle,
                Station {
                    point,
                    floor,
                    radius,
                    height,
                },
            );
        }
    }

    /// A level floor under an arch, and the lining round them.
    fn column(&mut self, index: CellIndex, cell: OffsetCoordinates, from_middle: f32, at: Station) {
        if from_middle > at.radius + LINING {
            return;
        }
        let across = (from_middle / at.radius).at_most(1.0);
        let height = lerp(LOWEST_ROOF, at.height, (1.0 - across * across).sqrt()) + 0.5;
        let floor = (at.floor + 0.5).floor() as i16;
        let roof = floor.saturating_add(height as i16);
        if let Some(block) = self.cave.walls {
            let heights = floor.saturating_sub(1)..roof.saturating_add(1);
            (self.strokes).add(index, Coat::Walls, heights, Some(Filling::Rock(block)));
        }
        if from_middle <= at.radius {
            let has_spur = height >= 6.0 && self.key.at(cell.to_hex()).fraction() < SPURS;
            let roof = roof - if has_spur { height as i16 / 3 } else { 0 };
            self.strokes
                .add(index, Coat::Air, floor..roof, Some(self.air()));
            if let Some(block) = self.cave.ground {
                let heights = floor.saturating_sub(1)..floor;
                (self.strokes).add(index, Coat::Floor, heights, Some(Filling::Rock(block)));
            }
        }
    }

    /// The water lies in a basin of rock, which shuts any other passage that comes so near.
    fn pool(&mut self) {
        let (key, junction) = (self.key.with(2), self.passage.from);
        if f64::from(key.fraction()) >= self.cave.pools {
            return;
        }
        let (level, size) = (junction.floor, f32::from(junction.radius));
        let [east, south, turn] = [0, 1, 2].map(|draw| key.with(draw).fraction() * 2.0 - 1.0);
        let first = junction.point() + Point::new(east, south) * (size * POOL.1);
        let second = junction.point() + Point::new(turn, -east) * (size * POOL.1);
        let (radius, basin) = (size * POOL.0, self.cave.ground.map(Filling::Rock));
        for (index, cell) in self
            .window
            .inner_cells(bounds(first, second, radius + LINING))
        {
            let point = centre(cell);
            let inside = radius - point.distance_to(first).at_most(point.distance_to(second));
            let depth = (1.0 + inside * 0.8).at_most(DEEPEST_POOL) as i16;
            if inside > -LINING {
                let bottom = level.saturating_sub(DEEPEST_POOL as i16 + 1);
                self.strokes.add(index, Coat::Pool, bottom..level, basin);
            }
            if inside > 0.0 {
                let heights = level.saturating_sub(depth)..level;
                self.strokes
                    .add(index, Coat::Pool, heights, Some(Filling::Water));
            }
        }
    }

    fn start_zone(&mut self, start: StartZone) {
        let (floor, ground) = (self.passage.from.floor, self.cave.ground.map(Filling::Rock));
        let [bottom, top] = [START_ROOM.start, START_ROOM.end].map(|y| floor.saturating_add(y));
        for (index, cell) in self.window.inner_cells(self.passage.bounds(self.cave)) {
            if zones::is_levelled(start, cell) {
                self.strokes.add(index, Coat::Start, bottom..floor, ground);
                self.strokes
                    .add(index, Coat::Start, floor..top, Some(self.air()));
            }
        }
    }

    fn air(&self) -> Filling {
        Filling::Air {
            cave: self.passage.cave,
        }
    }
}

/// The corners of a box round every cell within `reach` of the line between two points.
#[inline]
fn bounds(a: Point, b: Point, reach: f32) -> [Point; 2] {
    let [first, last] = box_of(a, b);
    // The cells of odd rows lie half a cell east of their column's number.
    [
        first - Point::new(reach + 0.5, reach),
        last + Point::new(reach, reach),
    ]
}
