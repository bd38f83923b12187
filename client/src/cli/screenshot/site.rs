//! The part of a world that a screenshot shows, from a database or made here.

use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, ensure};
use hexfall_hex::{
    CHUNK_SIZE, ChunkCoordinates, HexCoordinates, ROW_SPACING, VoxelCoordinates, WorldSize,
};
use hexfall_play::Herd;
use hexfall_world::{Catalog, ChunkView, MemoryWorld, WorldStore};
use spacetimedb_sdk::Timestamp;

use crate::bindings::Player;
use crate::net::{RemoteWorld, rows};
use crate::planning;
use crate::view::{Avatar, Environment, Scenery};
use crate::world_source::WorldArgs;

/// A local world has no clock, and is shown on a wet morning.
const LOCAL_HOUR: f32 = 9.0;
const LOCAL_RAIN: f32 = 0.6;
const LOCAL_WIND: [f32; 2] = [0.3, 0.2];

/// A cell, and perhaps a height in it.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    hex: HexCoordinates,
    y: Option<i16>,
}

impl FromStr for Place {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<i16>, _> = text
            .split(',')
            .map(|number| number.trim().parse())
            .collect();
        let (x, y, z) = match numbers.as_deref() {
            Ok(&[x, z]) => (x, None, z),
            Ok(&[x, y, z]) => (x, Some(y), z),
            _ => return Err("write whole numbers from -32768 to 32767, as X,Z or X,Y,Z"),
        };
        Ok(Self {
            hex: HexCoordinates::new(x.into(), z.into()),
            y,
        })
    }
}

/// Which part of a world is wanted.
#[derive(Clone, Copy)]
pub struct Area {
    /// Its middle, if not the start zone.
    pub place: Option<Place>,
    /// In cells.
    pub radius: f32,
}

impl Area {
    /// Where the middle is, and the chunks that the area touches.
    fn locate(
        self,
        start: VoxelCoordinates,
        size: WorldSize,
        dimension: u32,
    ) -> anyhow::Result<(Place, Vec<ChunkCoordinates>)> {
        let place = self.place.unwrap_or(Place {
            hex: start.to_hex(),
            y: None,
        });
        let HexCoordinates { x, z } = place.hex;
        ensure!(
            size.contains_hex(place.hex),
            "the cell {x},{z} is outside this world of {size} chunks: z is 0 to {}, and x + z/2 is 0 to {}",
            size.rows() - 1,
            size.cols() - 1,
        );
        let radius = (f64::from(self.radius) / ROW_SPACING / f64::from(CHUNK_SIZE)).ceil() as u16;
        let chunks = ChunkCoordinates::from_hex(place.hex, dimension).within(radius);
        Ok((
            place,
            chunks.filter(|&chunk| size.contains_chunk(chunk)).collect(),
        ))
    }
}

pub struct Site {
    catalog: Arc<Catalog>,
    size: WorldSize,
    views: Vec<ChunkView>,
    avatars: Vec<Avatar>,
    herd: Herd,
    /// Where the feet are of someone who stands in the middle.
    pub feet: VoxelCoordinates,
    pub is_underground: bool,
    pub environment: Environment,
}

impl Site {
    pub fn generate(args: &WorldArgs, area: Area) -> anyhow::Result<Self> {
        let plan = planning::plan(args.definition()?, args.seed, args.size)?;
        let (place, chunks) = area.locate(plan.start(), args.size, 0)?;
        let world = planning::lit_world(&plan, &chunks)?;

        let mut environment = Environment::new(LOCAL_HOUR);
        (environment.rain, environment.wind) = (LOCAL_RAIN, LOCAL_WIND);
        Self::new(&world, plan.start(), place, environment, Vec::new())
    }

    pub fn from_database(mut world: RemoteWorld, area: Area) -> anyhow::Result<Self> {
        let (place, chunks) = area.locate(world.start(), world.size(), world.params().id)?;
        world.load(&chunks)?;
        world.watch_players(&chunks)?;

        let weather = world.weather();
        let mut environment = Environment::new(rows::hour(weather, Timestamp::now()));
        (environment.rain, environment.wind) =
            (weather.rain_strength, [weather.wind_x, weather.wind_z]);
        let avatars = world
            .players()
            .filter(|player| player.online)
            .map(avatar)
            .collect();
        let mut site = Self::new(world.memory(), world.start(), place, environment, avatars)?;
        let dimension = world.params().id;
        let (kinds, entities) = rows::entities(&world.connection().mirror, dimension);
        site.herd.follow(&kinds, &entities, 0.0);
        Ok(site)
    }

    fn new(
        world: &MemoryWorld,
        start: VoxelCoordinates,
        Place { hex, y }: Place,
        environment: Environment,
        avatars: Vec<Avatar>,
    ) -> anyhow::Result<Self> {
        let chunk = ChunkCoordinates::from_hex(hex, world.dimension());
        let terrain = world
            .terrain(chunk)
            .with_context(|| format!("chunk {chunk} is gone"))?;
        let ground =
            VoxelCoordinates::from_hex(hex, terrain.cell(hex.cell_index()).surface().into());
        let feet = match y {
            Some(y) => VoxelCoordinates::from_hex(hex, y.into()),
            None if hex == start.to_hex() && start.y < ground.y => start,
            None => world.world().settle(ground)?,
        };
        Ok(Self {
            catalog: Arc::clone(world.catalog()),
            size: world.size(),
            views: world
                .chunks()
                .map(|chunk| world.view(chunk))
                .collect::<Result<_, _>>()?,
            avatars,
            herd: Herd::default(),
            feet,
            is_underground: feet.y < ground.y,
            environment,
        })
    }

    pub fn scenery(&self) -> Scenery<'_> {
        let mut scenery = Scenery::new(&self.catalog, self.size, &self.views);
        scenery.avatars = &self.avatars;
        scenery.herd = Some(&self.herd);
        scenery
    }
}

fn avatar(player: &Player) -> Avatar {
    Avatar::new(
        rows::position(player),
        player.yaw,
        rows::player_seed(player.identity),
    )
}
