//! One dimension of a database, for tools that ask for chunks and wait for them.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates, WorldSize};
use hexfall_play::{ChunkData, LoadedWorld};
use hexfall_sim::{MAX_CHUNKS_PER_REQUEST, Phase};
use hexfall_world::{Catalog, MemoryWorld, WorldStore};

use super::player_subscriptions::PlayerSubscriptions;
use super::stream::Stream;
use super::{ChunkRows, Connection, NetError, queries, rows};
use crate::bindings::{Player, Weather, WorldGenParams, WorldStatus, request_chunks};

/// How long to wait when the server's limit on requests is reached.
const LIMIT_PAUSE: Duration = Duration::from_millis(500);

/// A world in a database, with the chunks that have been loaded from it.
///
/// It is a snapshot, which [`load`](Self::load) and [`refresh`](Self::refresh) bring up to date.
pub struct RemoteWorld {
    connection: Connection,
    stream: Stream,
    players: PlayerSubscriptions,
    loaded: LoadedWorld,
    params: WorldGenParams,
    status: WorldStatus,
    weather: Weather,
    /// The dimension's departures when it was opened.
    departures: Option<u32>,
}

impl RemoteWorld {
    /// Opens the world in `dimension`, with no chunks yet. Waits while it is being planned.
    pub fn open(mut connection: Connection, dimension: u32) -> Result<Self, NetError> {
        let status = format!("SELECT * FROM world_status WHERE dimension = {dimension}");
        connection.subscribe(queries::world(dimension).into_iter().chain([status]))?;
        connection.wait("the world's plan", |connection| {
            connection
                .mirror
                .statuses
                .get(&dimension)
                .is_none_or(|status| rows::phase(status) != Phase::Planning)
        })?;
        let (params, status, weather) = world_rows(&connection, dimension)?;
        Ok(Self {
            loaded: LoadedWorld::new(
                Arc::new(rows::catalog(params)?),
                dimension,
                rows::size(params)?,
            ),
            params: params.clone(),
            status: status.clone(),
            weather: weather.clone(),
            stream: Stream::default(),
            players: PlayerSubscriptions::default(),
            departures: connection.mirror.departures.get(&dimension).copied(),
            connection,
        })
    }

    /// Subscribes to `chunks`, has the server make those that it lacks, and waits for them all.
    /// Any that lie outside the world are passed over.
    pub fn load(&mut self, chunks: &[ChunkCoordinates]) -> Result<(), NetError> {
        self.load_stored(chunks)?;
        let missing = chunks
            .iter()
            .filter(|&&chunk| self.holds(chunk) && !self.loaded.memory().contains(chunk));
        let ids: Vec<i64> = missing
            .filter_map(|chunk| Some(chunk.to_index()?.get()))
            .collect();
        for batch in ids.chunks(MAX_CHUNKS_PER_REQUEST as usize) {
            self.request(batch)?;
            let dimension = self.params.id;
            self.connection
                .wait("chunks to be generated", |connection| {
                    batch
                        .iter()
                        .all(|id| connection.mirror.chunks.contains_key(id))
                        || world_rows(connection, dimension).is_err()
                })?;
        }
        self.refresh()
    }

    /// Subscribes to `chunks` and waits for their rows, but has none generated.
    pub fn load_stored(&mut self, chunks: &[ChunkCoordinates]) -> Result<(), NetError> {
        let inside = self.those_inside(chunks);
        inside
            .iter()
            .for_each(|&chunk| self.stream.add(&mut self.connection, chunk));
        for chunk in inside {
            self.connection.wait("a chunk's rows", |connection| {
                self.stream.has(connection, chunk)
            })?;
        }
        self.refresh()
    }

    /// Unsubscribes from `chunks`, and forgets them.
    pub fn unload(&mut self, chunks: &[ChunkCoordinates]) -> Result<(), NetError> {
        for &chunk in chunks {
            self.stream.remove(&mut self.connection, chunk);
            self.loaded.remove(chunk);
        }
        self.refresh()
    }

    /// Follows the players in `chunks` and no others, and waits for their rows.
    pub fn watch_players(&mut self, chunks: &[ChunkCoordinates]) -> Result<(), NetError> {
        let inside = self.those_inside(chunks);
        self.players.watch(&mut self.connection, &inside);
        self.connection.wait("the players' rows", |connection| {
            inside
                .iter()
                .all(|&chunk| self.players.has(connection, chunk))
        })
    }

    /// Takes in the changes that have arrived, without waiting. Fails if the world has gone, even
    /// if another has taken its place.
    pub fn refresh(&mut self) -> Result<(), NetError> {
        self.connection.receive(Duration::ZERO)?;
        let dimension = self.params.id;
        if self.connection.mirror.departures.get(&dimension) != self.departures.as_ref() {
            let problem = "has been deleted".to_owned();
            return Err(NetError::WorldUnavailable { dimension, problem });
        }
        let (params, status, weather) = world_rows(&self.connection, dimension)?;
        if params.revision != self.params.revision {
            self.loaded.set_catalog(Arc::new(rows::catalog(params)?));
            self.params = params.clone();
        }
        (self.status, self.weather) = (status.clone(), weather.clone());
        self.stream
            .copy_changes(&mut self.connection, &mut self.loaded)
    }

    /// The loaded chunks: their voxels, their light and the rules, and `view` to decode one.
    pub fn memory(&self) -> &MemoryWorld {
        self.loaded.memory()
    }

    /// A loaded chunk's rows as the database has them.
    pub fn rows(&self, chunk: ChunkCoordinates) -> Option<&ChunkRows> {
        self.connection.mirror.chunks.get(&chunk.to_index()?.get())
    }

    /// The same, as a session holds them.
    pub fn data(&self, chunk: ChunkCoordinates) -> Option<ChunkData> {
        self.loaded.data(chunk)
    }

    /// The players in the [watched](Self::watch_players) chunks, online or not, in no order.
    pub fn players(&self) -> impl Iterator<Item = &Player> {
        self.connection.mirror.players.values()
    }

    /// The connection, for calls and further subscriptions.
    pub fn connection(&mut self) -> &mut Connection {
        &mut self.connection
    }

    /// The world's blocks, biomes, resources and rules.
    pub fn catalog(&self) -> &Arc<Catalog> {
        self.loaded.catalog()
    }

    /// The world's size.
    pub fn size(&self) -> WorldSize {
        self.loaded.memory().size()
    }

    /// Where a new player's feet go.
    pub fn start(&self) -> VoxelCoordinates {
        rows::start(&self.status)
    }

    /// The world's `world_gen_params` row.
    pub fn params(&self) -> &WorldGenParams {
        &self.params
    }

    /// The world's `world_status` row.
    pub fn status(&self) -> &WorldStatus {
        &self.status
    }

    /// The world's `weather` row. [`rows::hour`] tells the time from it.
    pub fn weather(&self) -> &Weather {
        &self.weather
    }

    fn those_inside(&self, chunks: &[ChunkCoordinates]) -> Vec<ChunkCoordinates> {
        chunks
            .iter()
            .copied()
            .filter(|&chunk| self.holds(chunk))
            .collect()
    }

    fn holds(&self, chunk: ChunkCoordinates) -> bool {
        chunk.dimension == self.params.id && self.size().contains_chunk(chunk)
    }

    /// The ids are valid, so while the world stands a refusal can only be the server's limit.
    fn request(&mut self, ids: &[i64]) -> Result<(), NetError> {
        let deadline = Instant::now() + Connection::TIMEOUT;
        loop {
            match self
                .connection
                .call(|reducers| reducers.request_chunks(ids.to_vec()))
            {
                Err(NetError::Refused(_)) if Instant::now() < deadline => self.refresh()?,
                other => return other,
            }
            thread::sleep(LIMIT_PAUSE);
        }
    }
}

/// The rows of a world that can be entered.
fn world_rows(
    connection: &Connection,
    dimension: u32,
) -> Result<(&WorldGenParams, &WorldStatus, &Weather), NetError> {
    let mirror = &connection.mirror;
    let status = mirror
        .statuses
        .get(&dimension)
        .ok_or(NetError::NoWorld(dimension))?;
    rows::require_standing(dimension, rows::phase(status), &status.error)?;
    let rows = mirror
        .params
        .get(&dimension)
        .zip(mirror.weather.get(&dimension));
    let (params, weather) = rows.ok_or(NetError::NoWorld(dimension))?;
    Ok((params, status, weather))
}
