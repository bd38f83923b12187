//! The junctions of one network: at most one in each square of a grid.

use super::overburden::Overburden;
use crate::definition::Cave;
use crate::detail::START_FOUNDATION;
use crate::math::{Bounded, Point, lerp};
use crate::plan::budget::JUMP;
use crate::seed::Key;
use crate::tunnel::{Junction, Passage};

/// A junction lies up to this share of the spacing from the middle of its square.
const JITTER: f32 = 0.3;
/// Cells of floor round a start zone that lies in a chamber.
const START_MARGIN: u8 = 5;

pub struct Junctions {
    /// Row by row.
    squares: Vec<Option<Junction>>,
    /// The tunnels that meet at each.
    tunnels: Vec<Vec<Passage>>,
    width: usize,
    /// A square's sides.
    pitch: Point,
    /// The place of the one in which players start.
    pub start: Option<usize>,
}

impl Junctions {
    pub async fn scatter(overburden: &Overburden<'_>, index: u8, cave: &Cave) -> Self {
        let (job, extent) = (overburden.job, overburden.job.lattice.extent());
        let [width, height] = [extent.x, extent.z]
            .map(|length| ((length / cave.spacing as f32 + 0.5) as usize).max(1));
        let pitch = Point::new(extent.x / width as f32, extent.z / height as f32);
        let mut junctions = Self {
            squares: Vec::new(),
            tunnels: vec![Vec::new(); width * height],
            width,
            pitch,
            start: None,
        };
        let key = job.recipe.key("junctions").with(index.into());
        for place in 0..width * height {
            let key = key.with(place as u64);
            let within = |square: usize, draw| {
                square as f32 + 0.5 + JITTER * (2.0 * key.with(draw).fraction() - 1.0)
            };
            let (x, z) = (within(place % width, 0), within(place / width, 1));
            let point = Point::new(x * pitch.x, z * pitch.z);
            let is_at_home = is_at_home(overburden, cave, point);
            (junctions.squares).push(is_at_home.then(|| junction(overburden, cave, point, key)));
            job.spend(8 * JUMP).await;
        }
        if job.recipe.definition().zones().start_in.as_ref() == Some(&cave.name) {
            let (zone, point) = (overburden.start, Point::from_hex(overburden.start.centre));
            let roof = zone.height - START_FOUNDATION;
            let floor = (zone.height - cave.depth.min.midpoint(cave.depth.max))
                .min(roof - cave.height.max as i16);
            let start = Junction {
                radius: (zone.radius + START_MARGIN).max(cave.chamber_radius.min as u8),
                ..Junction::new(point, floor)
            };
            let [col, row] = junctions.square_of(point).map(|part| part as usize);
            let place = row.min(height - 1) * width + col.min(width - 1);
            (junctions.squares[place], junctions.start) = (Some(start), Some(place));
        }
        junctions
    }

    pub fn len(&self) -> usize {
        self.squares.len()
    }

    pub fn get(&self, place: usize) -> Option<Junction> {
        self.squares[place]
    }

    pub fn tunnels(&self, place: usize) -> &[Passage] {
        &self.tunnels[place]
    }

    pub fn add_tunnel(&mut self, place: usize, tunnel: Passage) {
        self.tunnels[place].push(tunnel);
    }

    pub fn remove(&mut self, place: usize) {
        self.squares[place] = None;
    }

    /// The neighbours of a junction to its east, south and south-east: each one's place, and both.
    pub fn onward_from(&self, from: usize) -> impl Iterator<Item = (usize, [Junction; 2])> + use<> {
        let (col, row) = ((from % self.width) as i32, (from / self.width) as i32);
        let onward = [(1, 0), (0, 1), (1, 1)].map(|(east, south)| {
            let to = self.place(col + east, row + south)?;
            Some((to, [self.get(from)?, self.get(to)?]))
        });
        onward.into_iter().flatten()
    }

    /// Those in and round the square of `point`, nearest first, each with its tunnels.
    pub fn round(&self, point: Point) -> Vec<(Junction, &[Passage])> {
        let [col, row] = self.square_of(point);
        let places = (0..9).filter_map(|near| self.place(col + near % 3 - 1, row + near / 3 - 1));
        let mut near = Vec::from_iter(
            places.filter_map(|place| Some((self.get(place)?, self.tunnels(place)))),
        );
        near.sort_by_key(|(junction, _)| junction.point().distance_to(point) as u32);
        near
    }

    fn square_of(&self, point: Point) -> [i32; 2] {
        [point.x / self.pitch.x, point.z / self.pitch.z].map(|part| part as i32)
    }

    fn place(&self, col: i32, row: i32) -> Option<usize> {
        let (col, row) = (usize::try_from(col).ok()?, usize::try_from(row).ok()?);
        Some(row * self.width + col).filter(|&place| col < self.width && place < self.len())
    }
}

fn is_at_home(overburden: &Overburden, cave: &Cave, point: Point) -> bool {
    let (node, country) = (overburden.node(point), overburden.country);
    let biome = overburden
        .job
        .recipe
        .biome(country.biomes[node].strongest());
    !country.land.is_sea[node] && (cave.biomes.is_empty() || cave.biomes.contains(&biome.id))
}

/// Its depth counts from the lowest ground near it, so that its tunnels pass under the valleys.
fn junction(overburden: &Overburden, cave: &Cave, point: Point, key: Key) -> Junction {
    let draw = |number, min: f32, max: f32| lerp(min, max, key.with(number).fraction());
    let reach = cave.spacing as f32 / 4.0;
    let near = [(-reach, 0.0), (reach, 0.0), (0.0, -reach), (0.0, reach)]
        .map(|(x, z)| overburden.surface(point + Point::new(x, z)));
    let lowest = near
        .into_iter()
        .fold(overburden.surface(point), f32::at_most);
    let floor = lowest - draw(2, cave.depth.min.into(), cave.depth.max.into());
    let floor = floor.at_most(overburden.highest_roof(point) - cave.height.max as f32);

    let is_chamber = f64::from(key.with(3).fraction()) < cave.chambers;
    let radius = draw(
        4,
        cave.chamber_radius.min as f32,
        cave.chamber_radius.max as f32,
    ) + 0.5;
    Junction {
        radius: if is_chamber { radius as u8 } else { 0 },
        ..Junction::new(point, floor.floor() as i16)
    }
}
