//! A game on a store in memory. It stands where a database does.

mod feed;

use std::collections::BTreeMap;
use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_sim::{
    Command, Dimension, Hooks, MemoryStore, Recipe, Refusal, Result, Sim, Store, Timestamp,
};
use hexfall_world::WorldStore;
use hexfall_worldgen::Plan;

use crate::{Identity, Interest, Session};
use feed::Reader;

const CHUNKS_PER_FRAME: usize = 6;

/// The rows, and a clock that moves with the frames.
pub struct Solo {
    store: MemoryStore<Identity>,
    hooks: Box<dyn Hooks<MemoryStore<Identity>>>,
    now: Timestamp,
    /// The recipes and the hour with which the first world starts.
    beginning: Option<(Vec<Recipe>, f32)>,
    /// How many worlds have been entered.
    edition: u32,
    readers: BTreeMap<Identity, Reader>,
    /// That of the latest row that was sent.
    stamp: Timestamp,
    /// Where the player's feet were for the latest call that a session sent.
    pub acted_from: Option<VoxelCoordinates>,
}

impl Solo {
    /// The only world's dimension.
    pub const DIMENSION: u32 = 0;
    /// The player whom it starts with, and round whom it makes chunks.
    pub const PLAYER: Identity = Identity([0; 32]);

    /// A game with no world yet. It never calls `on_tick`, and shows no entities.
    pub fn new(
        hooks: impl Hooks<MemoryStore<Identity>> + 'static,
        recipes: Vec<Recipe>,
        hour: f32,
    ) -> Self {
        Self {
            store: MemoryStore::new(),
            hooks: Box::new(hooks),
            now: Timestamp::default(),
            beginning: Some((recipes, hour)),
            edition: 0,
            readers: BTreeMap::new(),
            stamp: Timestamp::default(),
            acted_from: None,
        }
    }

    /// The rows.
    pub fn store(&self) -> &MemoryStore<Identity> {
        &self.store
    }

    /// The time on its clock, which starts at 0.
    pub fn now(&self) -> Timestamp {
        self.now
    }

    /// Puts the player in the world of `plan`: in the cell where they were, or else at its start.
    pub fn enter(&mut self, plan: Plan) -> Result {
        self.store.set_world(Self::DIMENSION, plan, self.now);
        self.edition += 1;
        match self.beginning.take() {
            Some((recipes, hour)) => self.begin(recipes, hour),
            None => self.feet().map_or(Ok(()), |feet| self.teleport(feet)),
        }
    }

    /// Puts the player's feet at a voxel, with all that they can reach from there generated.
    pub fn teleport(&self, feet: VoxelCoordinates) -> Result {
        let world = self.store.load(Self::DIMENSION)?;
        let centre = world.chunk_of(feet);
        self.generate(
            Interest::new(world.catalog(), world.size(), centre).chunks_within(1),
            9,
        )?;
        self.transaction(|sim| sim.teleport(Self::PLAYER, Self::DIMENSION, feet))
    }

    /// Lets `time` pass, makes some chunks ahead of the player, and frees those behind.
    pub fn advance(&mut self, time: Duration) -> Result {
        self.now = self.now + time;
        let Some(feet) = self.feet() else {
            return Ok(());
        };
        let world = self.store.load(Self::DIMENSION)?;
        let interest = Interest::new(world.catalog(), world.size(), world.chunk_of(feet));
        self.generate(interest.chunks(), CHUNKS_PER_FRAME)?;
        for chunk in self.store.chunks() {
            if !interest.keeps(chunk) {
                self.store.evict(chunk);
            }
        }
        self.store.tick(&*self.hooks, self.now);
        Ok(())
    }

    /// Is the transport of the player's `session`, with no delay.
    pub fn carry(&mut self, session: &mut Session) {
        let answers = session
            .take_outgoing()
            .into_iter()
            .flat_map(|message| self.answer(Self::PLAYER, message));
        for incoming in Vec::from_iter(answers)
            .into_iter()
            .chain(self.batch(Self::PLAYER))
        {
            session.receive(incoming);
        }
    }

    /// Answers the player at once.
    pub fn run(&self, command: Command) -> Result {
        self.transaction(|sim| sim.run(Self::PLAYER, command))
    }

    /// Runs `work` on the rules. If it refuses, none of its writes are kept.
    pub fn transaction(&self, work: impl FnOnce(&Sim<MemoryStore<Identity>>) -> Result) -> Result {
        self.store.transaction(&*self.hooks, self.now, work)
    }

    /// Where the player is, once there is a world.
    pub fn feet(&self) -> Option<VoxelCoordinates> {
        self.store.player(Self::PLAYER).map(|player| player.feet)
    }

    /// Makes the first `most` of `chunks` that are missing.
    fn generate(&self, mut chunks: Vec<ChunkCoordinates>, most: usize) -> Result {
        let world = self.store.load(Self::DIMENSION)?;
        chunks.retain(|&chunk| !world.has_chunk(chunk));
        chunks.truncate(most);
        let chunks = world.plan().chunks(&chunks);
        let chunks = chunks.map_err(|error| Refusal::Store(error.to_string()))?;
        self.transaction(|sim| sim.add_chunks(&world, &chunks).map(drop))
    }

    fn begin(&self, recipes: Vec<Recipe>, hour: f32) -> Result {
        self.transaction(|sim| {
            sim.set_hour(Self::DIMENSION, hour)?;
            sim.set_recipes(recipes)?;
            sim.run(Self::PLAYER, Command::Join("Walker".to_owned()))
        })
    }
}
