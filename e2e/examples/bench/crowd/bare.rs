//! A crowd's load on the bare module: as many calls, subscriptions and bytes, and no rules.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hexfall_e2e::{Database, PATIENCE};
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_play::{Incoming, Me, Outgoing};
use hexfall_sim::{Command, Timestamp, Walker};
use hexfall_wire::{Area, Call, Request, Row, Topic};
use hexfall_world::Stance;
use serde_json::json;
use spacetimedb_client_api_messages::websocket::CallReducerFlags;

use super::land::Land;
use super::line::Line;
use super::socket::LightLine;
use crate::bare_bindings::{DbConnection, Put, count};
use crate::timing::time;

/// The sizes of Hexfall's rows: a player's own, any row's header, and what is added for each
/// figure, torch and harvest.
const OWN_BYTES: u32 = 62;
const HEADER_BYTES: u32 = 18;
const FIGURE_BYTES: u32 = 10;
const TORCH_BYTES: u32 = 45;
const HARVEST_BYTES: u32 = 26;
/// Players' own rows have keys above those of every topic.
const PLAYERS: u64 = 1 << 40;
/// A row's id is its key times this, plus its place. An area keeps so many batches of changes.
const ROWS_PER_TOPIC: u64 = 75;
const BATCH_INTERVAL: Duration = Duration::from_millis(200);
const PROBE_PAUSE: Duration = Duration::from_millis(40);

/// The bare module, holding as many rows and bytes as a world.
pub struct Stage {
    database: Database,
    rows: Arc<BTreeMap<Topic, Vec<Vec<u8>>>>,
    batch: Arc<Mutex<Batch>>,
}

/// What the next batch is made from.
struct Batch {
    /// The area of each player.
    players: BTreeMap<u64, Area>,
    /// The bytes of each area's changes.
    changes: BTreeMap<Area, u32>,
    sent: u64,
    due: Instant,
}

fn put(key: u64, place: u64, size: u32) -> Put {
    Put {
        id: key * ROWS_PER_TOPIC + place % ROWS_PER_TOPIC,
        chunk_id: key as i64,
        size,
    }
}

impl Stage {
    pub fn new(land: &Land) -> Result<Self> {
        let database = Database::on_a_new_host("bare");
        database
            .upload(&crate::worlds::bare_module())
            .map_err(anyhow::Error::msg)?;
        let rows = land.rows.iter().flat_map(|(topic, rows)| {
            (0..)
                .zip(rows)
                .map(|(place, row)| put(topic.key(), place, row.len() as u32))
        });
        let puts = Vec::from_iter(rows.map(|put| json!([put.id, put.chunk_id, put.size])));
        database.owner().must("put_blobs", json!([puts]));
        let (players, changes) = Default::default();
        let batch = Arc::new(Mutex::new(Batch {
            players,
            changes,
            sent: 0,
            due: Instant::now(),
        }));
        Ok(Self {
            database,
            rows: Arc::clone(&land.rows),
            batch,
        })
    }

    pub fn database(&self) -> &Database {
        &self.database
    }

    pub fn line(&self, number: usize, feet: VoxelCoordinates) -> Result<Box<dyn Line>> {
        Ok(Box::new(BareLine {
            line: LightLine::open(&self.database, &self.database.stranger())?,
            key: PLAYERS + number as u64,
            stance: Stance::at(feet),
            rows: Arc::clone(&self.rows),
            batch: Arc::clone(&self.batch),
            subscriptions: BTreeMap::new(),
            calls: VecDeque::new(),
            stamp: 0,
        }))
    }

    /// Times an SDK client's calls, on a thread, for `duration`.
    pub fn probe(&self, duration: Duration) -> Result<JoinHandle<Result<Vec<f64>>>> {
        let builder = DbConnection::builder().with_uri(self.database.host().url());
        let sdk = builder.with_module_name(self.database.name()).build()?;
        let (sender, answers) = mpsc::channel();
        sdk.reducers
            .on_count(move |_| sender.send(()).unwrap_or_default());
        sdk.run_threaded();
        Ok(thread::spawn(move || {
            let (mut waits, started) = (Vec::new(), Instant::now());
            while started.elapsed() < duration {
                waits.push(time(|| {
                    sdk.reducers.count()?;
                    Ok(answers.recv_timeout(PATIENCE)?)
                })?);
                thread::sleep(PROBE_PAUSE);
            }
            Ok(waits)
        }))
    }
}

/// Sends blobs of the right sizes, and tells its session what Hexfall would have.
struct BareLine {
    line: LightLine,
    key: u64,
    stance: Stance,
    rows: Arc<BTreeMap<Topic, Vec<Vec<u8>>>>,
    batch: Arc<Mutex<Batch>>,
    subscriptions: BTreeMap<u32, Vec<Topic>>,
    /// Those that have no answer, each with the own row that it leads to.
    calls: VecDeque<(Vec<u8>, Option<Row>)>,
    stamp: i64,
}

impl BareLine {
    fn call(&mut self, bytes: Vec<u8>) -> Result<()> {
        let mut batch = self.batch.lock().unwrap_or_else(PoisonError::into_inner);
        let area = Area::of(ChunkCoordinates::from_hex(self.stance.feet.to_hex(), 0));
        let call = Call::read(&bytes)?;
        match call.request {
            Request::Command(Command::Harvest { .. }) => {
                *batch.changes.entry(area).or_default() += HARVEST_BYTES;
            }
            Request::Command(Command::Place { .. }) => {
                *batch.changes.entry(area).or_default() += TORCH_BYTES;
            }
            _ => {}
        }
        batch.players.insert(self.key, area);
        let (mut walker, pace) = (
            Walker::default(),
            Me::pace_among(batch.players.len() as u64),
        );
        walker.stance = self.stance;
        walker.tick = call.walk.as_ref().map_or(0, |walk| walk.steering.end());
        let me = Me {
            name: String::new(),
            dimension: 0,
            feet: self.stance.feet,
            yaw: 1.0,
            is_hidden: false,
            pace,
            walker,
        };
        let mut own = put(self.key, 0, OWN_BYTES);
        let row = match call.request {
            Request::Attend(Some(seat)) if self.stamp > 0 => Some(Row::Seat(Some(seat.session))),
            Request::Walk if call.walk.is_some_and(|walk| walk.foresees(&me, &me)) => None,
            Request::Command(Command::Harvest { .. } | Command::Place { .. }) => {
                Some(Row::Item(String::new(), 1))
            }
            _ => Some(Row::Me(Some(me))),
        };
        if row.is_none() {
            // As a player's documented row is, it is written where no session watches.
            own.chunk_id = -own.chunk_id;
        }
        self.calls.push_back((bytes, row));
        (self.line).call("put_blobs", &vec![own], CallReducerFlags::FullUpdate)
    }

    /// Whoever has a frame when a batch is due writes it.
    fn send_batch(&mut self) -> Result<()> {
        let mut batch = self.batch.lock().unwrap_or_else(PoisonError::into_inner);
        if batch.due > Instant::now() {
            return Ok(());
        }
        (batch.due, batch.sent) = (Instant::now() + BATCH_INTERVAL, batch.sent + 1);
        let mut crowds = BTreeMap::new();
        for &area in batch.players.values() {
            *crowds.entry(area).or_default() += FIGURE_BYTES;
        }
        let figures = (crowds.into_iter())
            .map(|(area, bytes): (_, u32)| put(Topic::Bodies(area).key(), 0, HEADER_BYTES + bytes));
        let changes = std::mem::take(&mut batch.changes).into_iter();
        let changes = changes
            .map(|(area, bytes)| put(Topic::Changes(area).key(), batch.sent, HEADER_BYTES + bytes));
        self.line.call(
            "put_blobs",
            &Vec::from_iter(figures.chain(changes)),
            CallReducerFlags::NoSuccessNotify,
        )
    }
}

impl Line for BareLine {
    fn send(&mut self, messages: Vec<Outgoing>) -> Result<()> {
        for message in messages {
            match message {
                Outgoing::Subscribe(id, topics) => {
                    let keys = topics.iter().map(|&topic| {
                        if topic == Topic::Own {
                            self.key
                        } else {
                            topic.key()
                        }
                    });
                    self.line.subscribe(
                        id,
                        keys.map(|key| format!("SELECT * FROM blob WHERE chunk_id = {key}")),
                    )?;
                    self.subscriptions.insert(id, topics);
                }
                Outgoing::Call(bytes) => self.call(bytes)?,
                unsubscribe @ Outgoing::Unsubscribe(_) => self.line.send(vec![unsubscribe])?,
            }
        }
        self.send_batch()?;
        self.line.send(Vec::new())
    }

    fn receive(&mut self, timeout: Duration) -> Result<Vec<Incoming>> {
        let mut heard = Vec::new();
        for incoming in self.line.receive(timeout)? {
            match incoming {
                Incoming::Subscribed(id) => {
                    let topics = self.subscriptions.remove(&id).into_iter().flatten();
                    let rows = topics.filter_map(|topic| self.rows.get(&topic)).flatten();
                    heard.extend(rows.cloned().map(Incoming::Row).chain([incoming]));
                }
                // A batch is answered too, if its sender reads any of it.
                Incoming::Answer(puts, _)
                    if puts.starts_with(&put(self.key, 0, 0).id.to_le_bytes()) =>
                {
                    let (call, row) = self.calls.pop_front().context("an answer to no call")?;
                    self.stamp += 1;
                    let bytes = row.map(|row| row.to_bytes(Topic::Own, Timestamp(self.stamp)));
                    heard.extend(bytes.map(Incoming::Row));
                    heard.push(Incoming::Answer(call, None));
                }
                _ => {}
            }
        }
        Ok(heard)
    }

    fn trust(&mut self, stance: Stance) {
        self.stance = stance;
    }

    fn take_traffic(&mut self) -> Option<[usize; 2]> {
        self.line.take_traffic()
    }
}
