//! One player of the crowd.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hexfall::bindings::{
    PlayerTableAccess, RemoteReducers, harvest_resource, move_to, place_block,
};
use hexfall::net::{NetError, PLAYER_RADIUS, RemoteWorld};
use hexfall_hex::{ChunkCoordinates, HexDirection, VoxelCoordinates};
use hexfall_world::WorldStore;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::client_process::Role;
const PLAY_TIME: Duration = Duration::from_secs(60);
const STEP_TIME: Duration = Duration::from_millis(250);
const STEPS_PER_HARVEST: u32 = 4;
const STEPS_PER_TORCH: u32 = 12;
const STEPS_PER_TURN: u32 = 16;

/// What one player did.
#[derive(Default, Serialize, Deserialize)]
pub struct Tally {
    /// Seconds from each call to its answer.
    pub waits: Vec<f64>,
    pub moves: u32,
    pub harvests: u32,
    pub torches: u32,
    pub refusals: u32,
}

struct Wanderer {
    world: RemoteWorld,
    heading: HexDirection,
    /// The chunk round which chunks are subscribed.
    centre: ChunkCoordinates,
    tally: Tally,
}

/// Says when its chunks are in, waits for the word, plays, and sends its tally.
pub fn wander(role: &Role, seed: u64) -> Result<()> {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut wanderer = Wanderer::arrive(role, HexDirection::East.rotate(seed as u8))?;
    role.send(());
    role.receive::<()>();

    thread::sleep(STEP_TIME.mul_f64(f64::from(random.next_u32()) / f64::from(u32::MAX)));
    let started = Instant::now();
    for step in 1..=(PLAY_TIME.as_millis() / STEP_TIME.as_millis()) as u32 {
        let beat = step + seed as u32;
        if random.next_u32() % STEPS_PER_TURN == 0 {
            wanderer.heading = wanderer.heading.rotate([1, 5][beat as usize % 2]);
        }
        wanderer.walk()?;
        if beat.is_multiple_of(STEPS_PER_HARVEST) {
            wanderer.harvest()?;
        }
        if beat.is_multiple_of(STEPS_PER_TORCH) {
            wanderer.place_torch()?;
        }
        wanderer.stream()?;
        thread::sleep((STEP_TIME * step).saturating_sub(started.elapsed()));
    }
    role.send(wanderer.tally);
    Ok(())
}

impl Wanderer {
    fn arrive(role: &Role, heading: HexDirection) -> Result<Self> {
        let mut wanderer = Self {
            world: RemoteWorld::open(role.connect()?, 0)?,
            heading,
            centre: ChunkCoordinates::default(),
            tally: Tally::default(),
        };
        let connection = wanderer.world.connection();
        let me = connection.identity().to_hex();
        let own =
            connection.subscribe([format!("SELECT * FROM player WHERE identity = 0x{me}")])?;
        wanderer.centre = ChunkCoordinates::from_hex(wanderer.feet()?.to_hex(), 0);
        // The chunks' queries cover the player from here on, and queries must not overlap.
        wanderer.world.connection().unsubscribe(own)?;
        wanderer.look_round()?;
        Ok(wanderer)
    }

    fn feet(&mut self) -> Result<VoxelCoordinates> {
        let connection = self.world.connection();
        let players = connection.db().player();
        let me = players.identity().find(&connection.identity());
        let me = me.context("the player's row is gone")?;
        Ok(VoxelCoordinates::new(me.hex_x, me.y, me.hex_z))
    }

    fn look_round(&mut self) -> Result<()> {
        let within = |radius: u32| Vec::from_iter(self.centre.within(radius as u16));
        let radius = self.world.catalog().rules().view_radius;
        self.world.watch_players(&within(PLAYER_RADIUS))?;
        Ok(self.world.load(&within(radius))?)
    }

    fn stream(&mut self) -> Result<()> {
        let here = ChunkCoordinates::from_hex(self.feet()?.to_hex(), 0);
        if here != self.centre {
            let radius = self.world.catalog().rules().view_radius;
            let held = self.world.memory().chunks();
            let far: Vec<_> = held
                .filter(|chunk| chunk.distance_to(here) > radius + 1)
                .collect();
            self.world.unload(&far)?;
            self.centre = here;
            self.look_round()?;
        }
        Ok(())
    }

    fn walk(&mut self) -> Result<()> {
        self.world.refresh()?;
        let feet = self.feet()?;
        let way = (0..6)
            .map(|turn| self.heading.rotate(turn))
            .find_map(|heading| {
                let to = self.world.memory().world().step(feet, heading).ok()?;
                Some((heading, to))
            });
        if let Some((heading, to)) = way {
            self.heading = heading;
            self.tally.moves += self.call(|call| call.move_to(to.x, to.y, to.z))?;
        }
        Ok(())
    }

    fn harvest(&mut self) -> Result<()> {
        let (feet, catalog) = (self.feet()?, self.world.catalog());
        let chunk = ChunkCoordinates::from_hex(feet.to_hex(), 0);
        let mut near = self.world.memory().resources(chunk).into_iter();
        let target = near.find(|&it| it.standing && catalog.check_harvest_reach(feet, it).is_ok());
        if let Some(target) = target {
            let amount = catalog.rules().harvest_per_call;
            self.tally.harvests += self.call(|call| call.harvest_resource(target.id, amount))?;
        }
        Ok(())
    }

    fn place_torch(&mut self) -> Result<()> {
        let (feet, torch) = (
            self.feet()?,
            self.world.catalog().require_block("torch")?.id,
        );
        let mut behind = (2..5).map(|turn| feet.neighbor(self.heading.rotate(turn)));
        let free = behind.find(|&at| self.world.memory().world().check_place(at, torch).is_ok());
        if let Some(at) = free {
            self.tally.torches +=
                self.call(|call| call.place_block(at.x, at.y, at.z, "torch".into()))?;
        }
        Ok(())
    }

    /// Times a call, and gives 1 if it was carried out.
    fn call(
        &mut self,
        reducer: impl FnOnce(&RemoteReducers) -> spacetimedb_sdk::Result<()>,
    ) -> Result<u32> {
        let started = Instant::now();
        let outcome = self.world.connection().call(reducer);
        self.tally.waits.push(started.elapsed().as_secs_f64());
        if let Err(NetError::Refused(_)) = outcome {
            self.tally.refusals += 1;
            return Ok(0);
        }
        Ok(outcome.map(|()| 1)?)
    }
}
