//! A level world of 2 x 2 chunks, with an admin, and a clock that the test moves.

use std::sync::Arc;
use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates, WorldSize};
use hexfall_sim::{
    AdminCommand, Command, Entity, Hooks, MemoryStore, NoHooks, Node, Result, Role, Sim, Store,
    Timestamp,
};
use hexfall_world::{Effort, SectionRow, VoxelBox, WorldStore};
use hexfall_worldgen::{Definition, Plan, Recipe};

pub type Memory = MemoryStore<&'static str>;

pub const ADMIN: &str = "admin";
/// Where feet rest in a field, far from its start zone.
pub const FIELD: VoxelCoordinates = VoxelCoordinates::new(10, 8, 12);
pub const TREE: u16 = 0;
pub const BOULDER: u16 = 1;

pub struct Garden {
    pub store: Memory,
    pub hooks: Box<dyn Hooks<Memory>>,
    pub now: Timestamp,
}

pub fn definition() -> Definition {
    Definition::from_toml(include_str!("garden.toml")).unwrap()
}

pub fn plan() -> Plan {
    plan_of(definition())
}

fn plan_of(definition: Definition) -> Plan {
    let size = WorldSize::new(2, 2).unwrap();
    Plan::new(Arc::new(Recipe::new(Arc::new(definition), 1, size))).unwrap()
}

pub fn harvest(node: Node, amount: u32) -> Command {
    let resource_id = node.resource.id;
    Command::Harvest {
        resource_id,
        amount,
    }
}

/// The voxel `east` cells east of `from`, and `up` above it.
pub fn beside(from: VoxelCoordinates, east: i32, up: i32) -> VoxelCoordinates {
    VoxelCoordinates::new(from.x + east, from.y + up, from.z)
}

pub fn place(at: VoxelCoordinates, block: &str) -> Command {
    let block = block.to_owned();
    Command::Place { at, block }
}

impl Garden {
    /// One in which each of `players` has joined, under their id as a name.
    pub fn with(players: &[&'static str]) -> Self {
        Self::of(plan(), players)
    }

    /// The same ground with nothing on it, and with all of `players` at [`FIELD`].
    pub fn field(players: &[&'static str]) -> Self {
        Self::field_with("", players)
    }

    /// A field whose definition has `more` in it.
    pub fn field_with(more: &str, players: &[&'static str]) -> Self {
        let definition = Definition::from_toml(&format!("extends = 'flat'\n{more}")).unwrap();
        let field = Self::of(plan_of(definition), players);
        players.iter().for_each(|player| field.stand(player, FIELD));
        field
    }

    /// A garden whose definition has `more` in it.
    pub fn with_more(more: &str, players: &[&'static str]) -> Self {
        let toml = format!("{}\n{more}", include_str!("garden.toml"));
        Self::of(plan_of(Definition::from_toml(&toml).unwrap()), players)
    }

    fn of(plan: Plan, players: &[&'static str]) -> Self {
        let (store, now) = (Memory::new(), Timestamp(1_000_000_000));
        store.set_role(ADMIN, Role::Admin);
        store.set_world(0, plan, now);
        let hooks = Box::new(NoHooks);
        let garden = Self { store, hooks, now };
        garden.arrange(|sim| {
            let world = sim.world(0)?;
            let chunks = world.plan().chunks(&Vec::from_iter(world.size().chunks(0)));
            sim.add_chunks(&world, &chunks.unwrap())
        });
        for &player in players {
            garden.must(player, Command::Join(player.to_owned()));
        }
        garden
    }

    pub fn attempt<T>(&self, work: impl FnOnce(&Sim<Memory>) -> Result<T>) -> Result<T> {
        self.store.transaction(&*self.hooks, self.now, work)
    }

    #[track_caller]
    pub fn arrange<T>(&self, work: impl FnOnce(&Sim<Memory>) -> Result<T>) -> T {
        self.attempt(work).unwrap()
    }

    pub fn run(&self, sender: &'static str, command: Command) -> Result {
        self.attempt(|sim| sim.run(sender, command))
    }

    #[track_caller]
    pub fn must(&self, sender: &'static str, command: Command) {
        self.run(sender, command).unwrap();
    }

    /// The text of the refusal that `command` has to meet.
    #[track_caller]
    pub fn refusal(&self, sender: &'static str, command: Command) -> String {
        self.run(sender, command).unwrap_err().to_string()
    }

    pub fn wait(&mut self, seconds: f64) {
        self.now = self.now + Duration::from_secs_f64(seconds);
        self.store.tick(&*self.hooks, self.now);
    }

    pub fn stand(&self, player: &'static str, at: VoxelCoordinates) {
        self.arrange(|sim| sim.teleport(player, 0, at));
    }

    pub fn spawn(&self, kind: &str, at: VoxelCoordinates) -> Entity {
        self.arrange(|sim| sim.spawn_entity(0, kind, at))
    }

    pub fn give(&self, player: &'static str, item: &str, amount: u64) {
        self.arrange(|sim| sim.give_items(player, item, amount));
    }

    /// Sets the box that has these two corners.
    pub fn fill(&self, from: VoxelCoordinates, to: VoxelCoordinates, block: &str) {
        let (dimension, region, block) = (0, VoxelBox::new(from, to), block.to_owned());
        self.arrange(|sim| {
            sim.administer(
                ADMIN,
                AdminCommand::Fill {
                    dimension,
                    region,
                    block,
                },
            )
        });
    }

    /// Undoes what `author` has changed `since` then, and gives how many changes were restored,
    /// skipped and gone.
    pub fn undo(&self, author: &'static str, since: Timestamp) -> [u64; 3] {
        let mut undo = self.arrange(|sim| Ok(sim.begin_undo(author, since)));
        loop {
            undo = self.in_a_slice(|sim| sim.undo(undo, false));
            if undo.next == 0 {
                return [undo.restored, undo.skipped, undo.gone];
            }
        }
    }

    /// Resets a chunk, and gives how many slices that took.
    pub fn reset(&self, chunk: ChunkCoordinates) -> u32 {
        let slice =
            |&earlier: &u32| self.in_a_slice(|sim| sim.reset_chunk(&sim.world(0)?, chunk, earlier));
        (0..).find(slice).unwrap() + 1
    }

    /// Runs `work`, whose effort must stay within what one call may take.
    #[track_caller]
    pub fn in_a_slice<T>(&self, work: impl FnOnce(&Sim<Memory>) -> Result<T>) -> T {
        let (outcome, effort) = self.arrange(|sim| Ok((work(sim)?, sim.effort())));
        assert!(effort < Effort::millis(50), "{effort:?}");
        outcome
    }

    pub fn set_online(&self, player: &'static str, is_online: bool) {
        self.store.set_online(player, is_online);
        self.arrange(|sim| {
            sim.refresh_presence(player);
            Ok(())
        });
    }

    /// Every chunk's light, edits and nodes.
    pub fn rows(&self) -> Vec<(Vec<SectionRow>, Vec<SectionRow>, Vec<Node>)> {
        let world = self.store.load(0).unwrap();
        let rows = |chunk| {
            (
                world.light(chunk),
                world.chunk_edits(chunk),
                world.nodes(chunk),
            )
        };
        self.store.chunks().into_iter().map(rows).collect()
    }

    pub fn feet(&self, player: &'static str) -> VoxelCoordinates {
        self.store.player(player).unwrap().feet
    }

    pub fn block(&self, at: VoxelCoordinates) -> String {
        self.arrange(|sim| sim.block_at(0, at)).name
    }

    /// An inventory as text, such as `2 dirt, 8 torch`.
    pub fn items(&self, owner: &'static str) -> String {
        let items = self.store.items(owner).into_iter();
        Vec::from_iter(items.map(|(item, amount)| format!("{amount} {item}"))).join(", ")
    }

    /// The node of this kind that lies nearest to the start.
    pub fn nearest(&self, kind: u16) -> Node {
        let world = self.store.load(0).unwrap();
        let nodes = world.size().chunks(0).flat_map(|chunk| world.nodes(chunk));
        let nodes = nodes.filter(|node| node.resource.resource_def_id == kind);
        let distance = |node: &Node| node.resource.origin.distance_to(world.plan().start());
        nodes.min_by_key(distance).unwrap()
    }
}
