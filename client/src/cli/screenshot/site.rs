//! The part of a world that a screenshot shows, from a database or made here.

use std::sync::Arc;

use anyhow::Context;
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates, WorldSize};
use hexfall_play::Herd;
use hexfall_world::{Catalog, ChunkView, MemoryWorld, WorldStore};
use spacetimedb_sdk::Timestamp;

use crate::bindings::Player;
use crate::cli::area::{Area, Location};
use crate::net::{RemoteWorld, rows};
use crate::planning;
use crate::view::{Avatar, Environment, Scenery};
use crate::world_source::WorldArgs;

/// A local world has no clock, and is shown on a wet morning.
const LOCAL_HOUR: f32 = 9.0;
const LOCAL_RAIN: f32 = 0.6;
const LOCAL_WIND: [f32; 2] = [0.3, 0.2];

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
    /// The world's, which also seeds the rain.
    pub seed: u64,
}

impl Site {
    pub fn generate(args: &WorldArgs, area: Area) -> anyhow::Result<Self> {
        let plan = planning::plan(args.recipe()?)?;
        let (place, chunks) = area.locate(plan.start(), plan.recipe().size(), 0)?;
        let world = planning::lit_world(&plan, &chunks)?;

        let mut environment = Environment::new(LOCAL_HOUR);
        (environment.rain, environment.wind) = (LOCAL_RAIN, LOCAL_WIND);
        let seed = plan.recipe().seed();
        Self::new(&world, seed, plan.start(), place, environment, Vec::new())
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
        let (seed, start) = (world.params().seed, world.start());
        let mut site = Self::new(world.memory(), seed, start, place, environment, avatars)?;
        let dimension = world.params().id;
        let (kinds, entities) = world.connection().mirror.entities(dimension);
        site.herd.follow(&kinds, &entities, 0.0);
        Ok(site)
    }

    fn new(
        world: &MemoryWorld,
        seed: u64,
        start: VoxelCoordinates,
        Location { hex, y }: Location,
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
            seed,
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
        hexfall_play::Identity(player.identity.to_be_byte_array()).number(),
    )
}
