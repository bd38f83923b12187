//! A crowd's load on the bare module: as many calls, subscriptions and bytes, and no rules.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use hexfall_e2e::{Database, Host, PATIENCE, programs};
use hexfall_hex::{CHUNK_CELLS, VoxelCoordinates};
use hexfall_sim::Command;
use serde_json::json;
use spacetimedb_client_api_messages::websocket::CallReducerFlags;

use super::land::Land;
use super::line::{Answer, Feed, Line, chunk_id};
use super::socket::{LightLine, bytes};
use crate::bare_bindings::{DbConnection, Put, count};
use crate::timing::time;

/// The sizes of Hexfall's rows, less the 20 bytes that every blob has. A torch's is the mean of
/// the old and the new rows in the `edits` group.
const PLAYER_BYTES: u32 = 75;
const FIGURE_BYTES: u32 = 50;
const NODE_BYTES: u32 = 25;
const TORCH_BYTES: u32 = 1250;

/// Each kind of blob has ids of its own, above those of the nodes.
const LANDS: u64 = 1 << 40;
const TORCHES: u64 = 2 << 40;
const FIGURES: u64 = 3 << 40;
const PLAYERS: u64 = 4 << 40;

const FIGURE_INTERVAL: Duration = Duration::from_millis(200);
const PROBE_PAUSE: Duration = Duration::from_millis(40);

/// The bare module, holding as many rows and bytes as a world.
pub struct Stage {
    database: Database,
    batch: Rc<RefCell<Batch>>,
}

/// The figures that have moved since they were last written, by id.
struct Batch {
    moved: BTreeMap<u64, Put>,
    due: Instant,
}

impl Stage {
    pub fn new(land: &Land) -> Result<Self> {
        let database = Database::on_a_new_host("bare");
        database
            .upload(&programs::module().with_file_name("hexfall_bare_module.wasm"))
            .map_err(anyhow::Error::msg)?;
        for (chunk, rows) in &land.rows {
            let id = chunk.to_index().context("a chunk has no id")?.get();
            let light = Vec::from_iter(rows.light.values().cloned());
            let size = [
                bytes(&rows.terrain)?,
                bytes(&rows.underground)?,
                bytes(&light)?,
            ]
            .concat()
            .len();
            let nodes = rows
                .resources
                .keys()
                .map(|node| json!([node, id, NODE_BYTES]));
            let puts = Vec::from_iter(nodes.chain([json!([LANDS + id as u64, id, size])]));
            database.owner().must("put_blobs", json!([puts]));
        }
        let batch = Batch {
            moved: BTreeMap::new(),
            due: Instant::now(),
        };
        Ok(Self {
            database,
            batch: Rc::new(RefCell::new(batch)),
        })
    }

    pub fn host(&self) -> &Host {
        self.database.host()
    }

    pub fn line(&self, number: usize, feet: VoxelCoordinates) -> Result<Box<dyn Line>> {
        Ok(Box::new(BareLine {
            line: LightLine::open(&self.database, &self.database.stranger())?,
            number: number as u64,
            feet,
            batch: Rc::clone(&self.batch),
        }))
    }

    /// Times an SDK client's calls, on a thread, for `duration`.
    pub fn probe(&self, duration: Duration) -> Result<JoinHandle<Result<Vec<f64>>>> {
        let builder = DbConnection::builder().with_uri(self.host().url());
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

struct BareLine {
    line: LightLine,
    number: u64,
    feet: VoxelCoordinates,
    batch: Rc<RefCell<Batch>>,
}

impl Line for BareLine {
    fn subscribe(&mut self, feed: Feed) -> Result<()> {
        let key = match feed {
            Feed::Basics => (PLAYERS + self.number) as i64,
            Feed::World => 0,
            Feed::Land(chunk) => chunk.get(),
            Feed::Figures(chunk) => FIGURES as i64 + chunk.get(),
        };
        let query = format!("SELECT * FROM blob WHERE chunk_id = {key}");
        self.line.subscribe_to(feed, vec![query])
    }

    fn unsubscribe(&mut self, feed: Feed) -> Result<()> {
        self.line.unsubscribe(feed)
    }

    fn call(&mut self, command: Command) -> Result<()> {
        let put = |id, chunk_id, size| Put { id, chunk_id, size };
        let written = match command {
            Command::Harvest {
                resource_id: id, ..
            } => put(id, (id / CHUNK_CELLS as u64) as i64, NODE_BYTES),
            Command::Place { at, .. } => {
                put(TORCHES + chunk_id(at) as u64, chunk_id(at), TORCH_BYTES)
            }
            step_or_pose => {
                if let Command::Move(to) = step_or_pose {
                    self.feet = to;
                }
                let figure = put(
                    FIGURES + self.number,
                    FIGURES as i64 + chunk_id(self.feet),
                    FIGURE_BYTES,
                );
                self.batch.borrow_mut().moved.insert(figure.id, figure);
                let own = PLAYERS + self.number;
                put(own, own as i64, PLAYER_BYTES)
            }
        };
        self.line.call_reducer(
            "put_blobs",
            bytes(&vec![written])?,
            CallReducerFlags::FullUpdate,
        )
    }

    fn receive(&mut self) -> Result<Vec<Answer>> {
        self.line.receive()
    }

    /// Whoever has a frame when the figures are due writes them.
    fn flush(&mut self) -> Result<()> {
        let mut batch = self.batch.borrow_mut();
        if batch.due <= Instant::now() {
            batch.due = Instant::now() + FIGURE_INTERVAL;
            let moved = Vec::from_iter(std::mem::take(&mut batch.moved).into_values());
            self.line.call_reducer(
                "put_blobs",
                bytes(&moved)?,
                CallReducerFlags::NoSuccessNotify,
            )?;
        }
        self.line.flush()
    }

    fn take_bytes(&mut self) -> Option<usize> {
        self.line.take_bytes()
    }
}
