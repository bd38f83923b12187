//! The two things that a session can be connected to.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use hexfall::net::{Connection, RemoteWorld};
use hexfall_e2e::{Caller, Database};
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_play::{Identity, Incoming, Outgoing, Solo};
use hexfall_sim::{AdminCommand, NoHooks, Role, Store};
use hexfall_wire::Contents;
use hexfall_world::VoxelBox;
use hexfall_worldgen::{Definition, Plan, Recipe};
use serde_json::json;

/// Level ground whose grass is at y = 7, with glowing stones to harvest.
pub const WORLD: &str = r#"
extends = "flat"

[[resources]]
id = 900
name = "beacon"
type = "rock"
amount = [2, 2]
shape = [{ block = "stone" }, { block = "torch", y = [1, 1] }]
spawns = [{ biome = 0, spawn_chance = 0.02 }]

[rules]
view_radius = 2
flowing_water = true
pregenerate_chunks = 1
"#;

/// A world of 5 x 5 chunks, which a host makes as they are needed. A `line` is one connection, and an `account` one identity.
pub trait Server {
    fn open(&mut self, line: usize, account: usize) -> Identity;
    fn hang_up(&mut self, line: usize);
    /// Takes these messages, and gives those that have been sent to `line`.
    fn trade(&mut self, line: usize, messages: Vec<Outgoing>) -> Vec<Vec<Incoming>>;
    fn wait(&mut self, time: Duration);
    fn teleport(&mut self, account: usize, to: VoxelCoordinates);
    fn give(&mut self, account: usize, item: &str, amount: u64);
    fn fill(&mut self, from: VoxelCoordinates, to: VoxelCoordinates, block: &str);
    /// What its own rows say of a player, and of a chunk.
    fn feet(&self, account: usize) -> VoxelCoordinates;
    fn contents(&mut self, chunk: ChunkCoordinates) -> Contents;
}

pub struct Hosted {
    lines: BTreeMap<usize, Connection>,
    rows: RemoteWorld,
    pub accounts: [Caller; 4],
    pub database: Database,
}

impl Hosted {
    pub fn new() -> Self {
        Self::on(Database::start())
    }

    pub fn on(database: Database) -> Self {
        database.define("custom", WORLD);
        database.generate(0, "custom", 1, 5, 5);
        Self {
            lines: BTreeMap::new(),
            rows: RemoteWorld::open(database.connect(database.owner()), 0).unwrap(),
            accounts: [(); 4].map(|()| database.stranger()),
            database,
        }
    }
}

impl Server for Hosted {
    fn open(&mut self, line: usize, account: usize) -> Identity {
        let connection = self.database.connect(&self.accounts[account]);
        let identity = connection.player();
        self.lines.insert(line, connection);
        identity
    }

    fn hang_up(&mut self, line: usize) {
        self.lines.remove(&line);
    }

    fn trade(&mut self, line: usize, messages: Vec<Outgoing>) -> Vec<Vec<Incoming>> {
        let connection = self.lines.get_mut(&line).unwrap();
        for message in messages {
            connection.post(message).unwrap();
        }
        connection.receive(Duration::ZERO).unwrap();
        vec![connection.take_incoming()]
    }

    fn wait(&mut self, time: Duration) {
        std::thread::sleep(time);
    }

    fn teleport(&mut self, account: usize, to: VoxelCoordinates) {
        self.database.teleport(&self.accounts[account], to);
    }

    fn give(&mut self, account: usize, item: &str, amount: u64) {
        self.database.give(&self.accounts[account], item, amount);
    }

    fn fill(&mut self, from: VoxelCoordinates, to: VoxelCoordinates, block: &str) {
        for at in [from, to] {
            let chunk = ChunkCoordinates::from_hex(at.to_hex(), 0);
            (self.database.owner()).must("get_chunk_data", json!([chunk.x, chunk.z]));
        }
        self.database.fill(from, to, block);
    }

    fn feet(&self, account: usize) -> VoxelCoordinates {
        self.accounts[account].feet()
    }

    fn contents(&mut self, chunk: ChunkCoordinates) -> Contents {
        self.rows.load_stored(&[chunk]).unwrap();
        let data = self.rows.data(chunk).unwrap();
        Contents::new(data.resources, data.light, data.edits)
    }
}

pub struct InMemory(Solo);

impl InMemory {
    pub fn new() -> Self {
        let definition = Arc::new(Definition::from_toml(WORLD).unwrap());
        let recipe = Recipe::new(definition, 1, "5x5".parse().unwrap());
        let mut solo = Solo::new(NoHooks, Vec::new(), 9.0);
        solo.enter(Plan::new(Arc::new(recipe)).unwrap()).unwrap();
        solo.store().set_role(Solo::PLAYER, Role::Admin);
        // It makes a few chunks in each frame.
        (0..5).for_each(|_| solo.advance(Duration::ZERO).unwrap());
        Self(solo)
    }

    fn administer(&self, command: AdminCommand<Identity>) {
        (self
            .0
            .transaction(|sim| sim.administer(Solo::PLAYER, command)))
        .unwrap();
    }
}

/// Here each line has the account of the same number.
fn identity(account: usize) -> Identity {
    Identity([account as u8 + 1; 32])
}

impl Server for InMemory {
    fn open(&mut self, line: usize, _: usize) -> Identity {
        identity(line)
    }

    fn hang_up(&mut self, line: usize) {
        self.0.hang_up(identity(line));
    }

    fn trade(&mut self, line: usize, messages: Vec<Outgoing>) -> Vec<Vec<Incoming>> {
        let answers = messages.into_iter();
        let mut sent = Vec::from_iter(answers.map(|it| self.0.answer(identity(line), it)));
        sent.push(self.0.batch(identity(line)));
        sent
    }

    fn wait(&mut self, time: Duration) {
        self.0.advance(time).unwrap();
    }

    fn teleport(&mut self, account: usize, to: VoxelCoordinates) {
        self.administer(AdminCommand::Teleport {
            player: identity(account),
            dimension: 0,
            to,
        });
    }

    fn give(&mut self, account: usize, item: &str, amount: u64) {
        self.administer(AdminCommand::GiveItem {
            owner: identity(account),
            item: item.to_owned(),
            amount,
        });
    }

    fn fill(&mut self, from: VoxelCoordinates, to: VoxelCoordinates, block: &str) {
        self.administer(AdminCommand::Fill {
            dimension: 0,
            region: VoxelBox::new(from, to),
            block: block.to_owned(),
        });
    }

    fn feet(&self, account: usize) -> VoxelCoordinates {
        self.0.store().player(identity(account)).unwrap().feet
    }

    fn contents(&mut self, chunk: ChunkCoordinates) -> Contents {
        let world = self.0.store().load(0).unwrap();
        Contents::of(&world, chunk, world.nodes(chunk))
    }
}
