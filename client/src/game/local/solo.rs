//! The sample game for one player, on a store in memory. It stands where the module does.

use std::time::Duration;

use hexfall_play::{ChunkData, LoadedWorld, Sky, State};
use hexfall_sample::SampleHooks;
use hexfall_sim::{Command, Dimension, MemoryStore, Result, Sim, Store, Timestamp};
use hexfall_world::{DayCycle, WorldStore};
use hexfall_worldgen::Plan;

pub(in crate::game) const DIMENSION: u32 = 0;
pub(in crate::game) const PLAYER: u8 = 0;
const CHUNKS_PER_FRAME: usize = 6;

/// The rows, and a clock that moves with the frames.
pub(in crate::game) struct Solo {
    store: MemoryStore<u8>,
    now: Timestamp,
    /// The hour at which the first world starts.
    first_hour: f32,
}

impl Solo {
    pub(super) fn new(first_hour: f32) -> Self {
        Self {
            store: MemoryStore::new(),
            now: Timestamp::default(),
            first_hour,
        }
    }

    /// Puts the player in the world of `plan`: in the cell where they were, or else at its start.
    pub(super) fn enter(&mut self, plan: Plan, state: &mut State) -> Result {
        self.store.set_world(DIMENSION, plan, self.now);
        match self.store.player(PLAYER) {
            Some(player) => self.transaction(|sim| sim.teleport(PLAYER, DIMENSION, player.feet))?,
            None => self.begin()?,
        }
        let world = self.store.load(DIMENSION)?;
        state.world = Some(LoadedWorld::new(
            world.shared_catalog(),
            DIMENSION,
            world.size(),
        ));
        (state.recipes, state.is_live) = (self.store.recipes(), true);
        self.report(state)
    }

    /// Lets `seconds` pass, makes chunks ahead of the player, and frees those behind.
    pub(super) fn update(&mut self, seconds: f64, state: &mut State) -> anyhow::Result<()> {
        self.now = self.now + Duration::from_secs_f64(seconds);
        let Some((loaded, feet)) = state.world.as_ref().zip(state.feet) else {
            return Ok(());
        };
        let (interest, world) = (loaded.interest(feet.to_hex()), self.store.load(DIMENSION)?);
        let mut missing = interest.chunks();
        missing.retain(|&chunk| !world.has_chunk(chunk));
        missing.truncate(CHUNKS_PER_FRAME);
        let chunks = world.plan().chunks(&missing)?;
        self.transaction(|sim| sim.add_chunks(&world, &chunks).map(drop))?;
        for chunk in self.store.chunks() {
            if !interest.keeps(chunk) {
                self.store.evict(chunk);
            }
        }
        self.store.tick(&SampleHooks, self.now);
        Ok(self.report(state)?)
    }

    /// Answers the player at once.
    pub(super) fn run(&self, command: Command, state: &mut State) {
        // A pose that is lost is made good by the next.
        let is_pose = matches!(command, Command::SetPose(_));
        let outcome = self.transaction(|sim| sim.run(PLAYER, command));
        if let Err(refusal) = outcome.and_then(|()| self.report(state))
            && !is_pose
        {
            state.refusals.push(refusal.to_string());
        }
    }

    pub(in crate::game) fn transaction(
        &self,
        work: impl FnOnce(&Sim<MemoryStore<u8>>) -> Result,
    ) -> Result {
        self.store.transaction(&SampleHooks, self.now, work)
    }

    fn begin(&self) -> Result {
        if let Some(mut weather) = self.store.weather(DIMENSION) {
            weather.day =
                DayCycle::starting_at(self.first_hour, self.now.0, weather.day.day_seconds);
            self.store.set_weather(DIMENSION, weather);
        }
        self.transaction(|sim| {
            sim.set_recipes(hexfall_sample::recipes())?;
            sim.run(PLAYER, Command::Join("Walker".to_owned()))
        })
    }

    /// Copies what has changed into `state`, as a subscription would.
    fn report(&self, state: &mut State) -> Result {
        let world = self.store.load(DIMENSION)?;
        let (Some(loaded), Some(player)) = (&mut state.world, self.store.player(PLAYER)) else {
            return Ok(());
        };
        let interest = loaded.interest(player.feet.to_hex());
        loaded.retain(interest);
        let mut due = self.store.take_changed_chunks();
        due.retain(|&chunk| interest.keeps(chunk));
        due.extend(
            interest
                .chunks()
                .into_iter()
                .filter(|&chunk| !loaded.memory().contains(chunk)),
        );
        for chunk in due {
            if let Some(terrain) = world.terrain(chunk) {
                let nodes = world.nodes(chunk).into_iter();
                let data = ChunkData {
                    terrain,
                    resources: nodes.map(|node| (node.resource, node.amount)).collect(),
                    light: world.light(chunk),
                    edits: world.chunk_edits(chunk),
                };
                loaded.insert(chunk, data);
            }
        }
        (state.feet, state.items) = (Some(player.feet), self.store.items(PLAYER));
        if let Some(weather) = self.store.weather(DIMENSION) {
            state.sky = Sky::new(weather, self.now);
        }
        Ok(())
    }
}
