//! Holds the rows that sessions read to the documented tables.
//!
//! A packed chunk, the batches since it was packed and the outbox add up to the chunk's own rows
//! after every transaction, so players may go on digging meanwhile.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, ensure};
use hexfall_hex::ChunkCoordinates;
use hexfall_play::Incoming;
use hexfall_sim::{Phase, Timestamp};
use hexfall_wire::{
    Area, ChunkChanges, Contents, Header, LightHash, PackedTerrain, Row, Tile, Topic, WorldInfo,
    file_topics,
};
use hexfall_worldgen::definition::file_hash;
use hexfall_worldgen::{Generator, Plan};

use super::rule::RuleOutcome;
use crate::net::{Connection, NetError, RemoteWorld, rows};

pub struct FeedCheck {
    pub rule: RuleOutcome,
    /// The subscribed rows, without their headers.
    rows: BTreeMap<(Topic, Timestamp), Vec<u8>>,
}

impl FeedCheck {
    /// Checks the catalog, the overview and the art.
    pub fn new(remote: &mut RemoteWorld, plan: &Plan) -> Result<Self, NetError> {
        let mut check = Self {
            rule: RuleOutcome::unbroken("feed", "what sessions read equals the documented tables"),
            rows: BTreeMap::new(),
        };
        let tables = ["world_outbox", "world_packing", "world_entity"];
        (remote.connection()).subscribe(tables.map(|table| format!("SELECT * FROM {table}")))?;
        let (dimension, size, recipe) = (remote.params().id, remote.size(), plan.recipe());
        let tiles = Tile::finest(dimension, size).chain(Tile::map(dimension, size));
        let topics = tiles.map(Topic::Horizon).chain([Topic::World(dimension)]);
        let topics = BTreeSet::from_iter(topics);
        check.read(remote, &topics)?;

        let info = WorldInfo::new(recipe.definition(), remote.catalog(), recipe.seed(), size);
        let mut generator = Generator::new(recipe.clone());
        for topic in topics {
            let is_right = |(_, row)| match (topic, row) {
                (_, Row::World(row)) => row.inflate().as_ref() == Ok(&info),
                (Topic::Horizon(tile), Row::Overview(row)) => {
                    let fresh = generator.overview(plan, tile.corner(), tile.step());
                    fresh.is_ok_and(|fresh| row.inflate() == Ok((&fresh).into()))
                }
                _ => false,
            };
            if !awaits(remote.connection(), topic) && !check.rows_of(topic).any(is_right) {
                check.rule.add_fault(match topic {
                    Topic::Horizon(tile) => {
                        format!("the overview at {} differs", tile.corner().to_hex())
                    }
                    _ => "the catalog differs".to_owned(),
                });
            }
        }
        for (hash, file) in recipe.definition().files() {
            let parts = BTreeSet::from_iter(file_topics(hash, file.bytes as usize));
            check.read(remote, &parts)?;
            let mut bytes = Vec::new();
            for (_, row) in parts.iter().flat_map(|&part| check.rows_of(part)) {
                if let Row::Part(part) = row {
                    bytes.extend(part);
                }
            }
            if file_hash(&bytes) != *hash {
                check
                    .rule
                    .add_fault(format!("the file {} is missing or damaged", file.name));
            }
        }
        Ok(check)
    }

    /// Checks some chunks that are loaded.
    pub fn add(
        &mut self,
        remote: &mut RemoteWorld,
        chunks: &[ChunkCoordinates],
    ) -> Result<(), NetError> {
        let topics = chunks.iter().flat_map(|&chunk| {
            let area = Area::of(chunk);
            [
                Topic::Chunk(chunk),
                Topic::Changes(area),
                Topic::Bodies(area),
            ]
        });
        self.read(remote, &topics.collect())?;
        for &chunk in chunks {
            if !awaits(remote.connection(), Topic::Chunk(chunk))
                && let Err(fault) = (self.check_land(remote, chunk))
                    .and_then(|()| self.check_entities(remote.connection(), chunk))
            {
                self.rule.add_fault(format!("chunk {chunk}: {fault}"));
            }
        }
        Ok(())
    }

    fn check_land(&self, remote: &mut RemoteWorld, chunk: ChunkCoordinates) -> Result<()> {
        let (mut terrain, mut packed) = (None, None);
        for (stamp, row) in self.rows_of(Topic::Chunk(chunk)) {
            match row {
                Row::Terrain(row) => terrain = Some(row.inflate()?),
                Row::Contents(row) => packed = Some((stamp, row.inflate()?)),
                _ => {}
            }
        }
        let Some(data) = remote.data(chunk) else {
            ensure!(terrain.is_none(), "it is packed, but not stored");
            return Ok(());
        };
        let (terrain, (packed_at, mut fed)) = terrain.zip(packed).context("it is not packed")?;
        let stored_terrain = PackedTerrain::from(&*data.terrain);
        ensure!(terrain == stored_terrain, "its terrain differs");

        let mut light = LightHash::all(&fed);
        for (stamp, row) in self.rows_of(Topic::Changes(Area::of(chunk))) {
            if let (true, Row::Changes(changes)) = (stamp > packed_at, row) {
                let own = changes.iter().filter(|it| it.0 == Area::place_of(chunk));
                own.for_each(|(_, changes)| changes.apply(&mut fed, &mut light));
            }
        }
        let stored = Contents::new(data.resources, data.light, data.edits);
        let outbox = &remote.connection().mirror.outbox;
        if let Some(row) = outbox.get(&Topic::Chunk(chunk).key()) {
            let mut waiting = ChunkChanges::read(&row.data)?;
            waiting.fill(&stored);
            waiting.apply(&mut fed, &mut light);
        }
        ensure!(fed.resources == stored.resources, "its resources differ");
        ensure!(fed.edits == stored.edits, "its edits differ");
        ensure!(light == LightHash::all(&stored), "its light differs");
        Ok(())
    }

    fn check_entities(&self, connection: &Connection, chunk: ChunkCoordinates) -> Result<()> {
        let (topic, mut fed) = (Topic::Bodies(Area::of(chunk)), Vec::new());
        for (_, row) in self.rows_of(topic) {
            if let Row::Entities(place, stands) = row
                && place == Area::place_of(chunk)
            {
                fed.extend(stands.iter().map(|stand| stand.entity(chunk)));
            }
        }
        fed.sort_by_key(|entity| entity.id);
        let (_, mut stored) = connection.mirror.entities(chunk.dimension);
        stored.retain(|entity| entity.chunk() == chunk);
        let is_to_be_sent = connection.mirror.outbox.contains_key(&topic.key());
        ensure!(is_to_be_sent || fed == stored, "its entities differ");
        Ok(())
    }

    /// Brings `remote` and the rows of `topics` to one moment, at which those are packed if they can be.
    fn read(&mut self, remote: &mut RemoteWorld, topics: &BTreeSet<Topic>) -> Result<(), NetError> {
        let connection = remote.connection();
        connection.wait("the world to be packed", |connection| {
            let mut phases = connection.mirror.statuses.values().map(rows::phase);
            phases.any(|phase| phase == Phase::Generating)
                || !topics.iter().any(|&topic| awaits(connection, topic))
        })?;
        let reader = connection.player();
        let subscription = connection.subscribe(topics.iter().map(|it| it.query(reader)))?;
        remote.refresh()?;
        for incoming in remote.connection().take_incoming() {
            let (Incoming::Row(bytes) | Incoming::Gone(bytes)) = &incoming else {
                continue;
            };
            if let Ok((Header { topic, stamp, .. }, rest)) = Header::read(bytes) {
                match incoming {
                    Incoming::Row(_) => self.rows.insert((topic, stamp), rest.to_vec()),
                    _ => self.rows.remove(&(topic, stamp)),
                };
            }
        }
        remote.connection().unsubscribe(subscription)
    }

    /// Those that can be read, oldest first.
    fn rows_of(&self, topic: Topic) -> impl Iterator<Item = (Timestamp, Row)> {
        let rows = (self.rows).range((topic, Timestamp(i64::MIN))..(topic, Timestamp(i64::MAX)));
        rows.filter_map(|(&(_, stamp), bytes)| Some((stamp, Row::read(bytes).ok()??)))
    }
}

/// Whether the large rows of `topic` have yet to be written.
fn awaits(connection: &Connection, topic: Topic) -> bool {
    let queued = |topic: Topic| connection.mirror.packing.get(&topic.key());
    match topic {
        Topic::Chunk(chunk) => queued(Topic::Changes(Area::of(chunk)))
            .is_some_and(|row| row.chunks >> Area::place_of(chunk) & 1 == 1),
        Topic::Changes(_) => false,
        _ => queued(topic).is_some(),
    }
}
