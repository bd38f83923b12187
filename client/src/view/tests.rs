//! What the renderer shows of small worlds that are built by hand.

mod geometry;
mod light;
mod rain;
mod terminal;
mod things;

use std::sync::Arc;

use hexfall_hex::{HexCoordinates, VoxelCoordinates, WorldSize};
use hexfall_world::{BlockEdit, Catalog, ChunkView, MemoryWorld, NewChunk};
use hexfall_worldgen::{Definition, Terrain, WaterBodyType};

use super::*;

type Ground = hexfall_worldgen::Cell;

/// The elevation of level ground.
const LEVEL: i32 = 8;

/// The row of cells that tests stand in. Along it, chunks meet between x = 19 and x = 20.
const ROW: i32 = 24;

const NOON: f32 = 12.0;
const MIDNIGHT: f32 = 0.0;

const NORTH: f32 = 0.0;
const EAST: f32 = 90.0;
const WEST: f32 = 270.0;

/// The size of most frames, in characters.
const COLUMNS: u16 = 60;
const ROWS: u16 = 20;

/// A world of 2 by 2 chunks with the standard blocks.
struct Yard {
    world: MemoryWorld,
    views: Vec<ChunkView>,
}

impl Yard {
    fn level() -> Self {
        Self::shaped(|_| dry(LEVEL))
    }

    fn shaped(ground: impl Fn(HexCoordinates) -> Ground) -> Self {
        let catalog = Catalog::from_definition(&Definition::preset("flat").unwrap());
        let mut world = MemoryWorld::new(Arc::new(catalog), 0, Self::size());
        let chunks = Self::size().chunks(0).map(|coordinates| NewChunk {
            coordinates,
            terrain: Arc::new(Terrain::from_fn(|cell| ground(coordinates.hex_at(cell)))),
            resources: Vec::new(),
        });
        world.add_chunks(&chunks.collect::<Vec<_>>()).unwrap();
        let mut yard = Self {
            world,
            views: Vec::new(),
        };
        yard.decode();
        yard
    }

    /// A hill from x = 10 on, with a closed tunnel two voxels high in it from x = 15 to x = 25.
    fn with_tunnel() -> Self {
        let mut yard = Self::shaped(|hex| dry(if hex.x < 10 { LEVEL } else { LEVEL + 10 }));
        yard.set(
            "air",
            (15..=25).flat_map(|x| [at(x, LEVEL), at(x, LEVEL + 1)]),
        );
        yard
    }

    fn size() -> WorldSize {
        WorldSize::new(2, 2).unwrap()
    }

    fn decode(&mut self) {
        self.views = self
            .world
            .chunks()
            .map(|chunk| self.world.view(chunk).unwrap())
            .collect();
    }

    fn block(&self, name: &str) -> u16 {
        self.world.catalog().block_named(name).unwrap().id
    }

    fn set(&mut self, name: &str, voxels: impl IntoIterator<Item = VoxelCoordinates>) {
        let block = self.block(name);
        let edits: Vec<_> = voxels
            .into_iter()
            .map(|at| BlockEdit {
                at,
                block: Some(block),
            })
            .collect();
        self.world.set_blocks(&edits).unwrap();
        self.decode();
    }

    fn scenery(&self) -> Scenery<'_> {
        Scenery::new(self.world.catalog(), Self::size(), &self.views)
    }

    fn look(&self, camera: &Camera, hour: f32) -> Frame {
        draw(&self.scenery(), camera, hour)
    }
}

fn dry(elevation: i32) -> Ground {
    Ground::dry(elevation as i16)
}

/// A lake whose surface is at [`LEVEL`].
fn lake(depth: i32) -> Ground {
    let mut cell = dry(LEVEL - depth);
    (cell.water_level, cell.water_body_type) = (LEVEL as i16, WaterBodyType::Lake);
    cell
}

/// A voxel of [`ROW`].
fn at(x: i32, y: i32) -> VoxelCoordinates {
    VoxelCoordinates::new(x, y, ROW)
}

/// A wall across [`ROW`], standing on level ground.
fn wall(x: i32, height: i32) -> impl Iterator<Item = VoxelCoordinates> {
    (ROW - 6..=ROW + 6)
        .flat_map(move |z| (LEVEL..LEVEL + height).map(move |y| VoxelCoordinates::new(x, y, z)))
}

/// The view of someone who stands on level ground in [`ROW`]. Angles are in degrees.
fn standing(x: i32, yaw: f32, pitch: f32) -> Camera {
    Camera::new(
        Point::on_floor_of(at(x, LEVEL)).raised(EYE_HEIGHT),
        yaw.to_radians(),
        pitch.to_radians(),
    )
}

fn draw(scenery: &Scenery, camera: &Camera, hour: f32) -> Frame {
    let mut frame = Frame::for_terminal(COLUMNS, ROWS);
    render(scenery, camera, &Environment::new(hour), &mut frame);
    frame
}

/// The pixel that a point of the world falls on, hidden or not.
fn pixel_at(frame: &Frame, camera: &Camera, point: Point) -> [u8; 3] {
    let lens = frame.lens(camera);
    let place = lens.project(lens.space.locate(point)).unwrap();
    frame.pixels()[place.y as usize * frame.size().0 + place.x as usize]
}

fn brightness([red, green, blue]: [u8; 3]) -> u32 {
    (u32::from(red) + u32::from(green) + u32::from(blue)) / 3
}

fn brightest_channel(frame: &Frame) -> u8 {
    frame.pixels().as_flattened().iter().copied().max().unwrap()
}
