//! What a [`Solo`] game's store sends to each session: the rows that a database would, but for entities.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{Command, Dimension, Store, Timestamp};
use hexfall_wire::{
    Area, Call, ChunkChanges, Contents, Deflated, Identity, Line, Me, PART_BYTES, Request, Row,
    Slot, Topic, Walk, WorldInfo, file_topics,
};
use hexfall_world::WorldStore;
use hexfall_worldgen::Generator;

use super::Solo;
use crate::{Incoming, Outgoing};

/// One session's subscriptions, and what it has been told.
#[derive(Default)]
pub(super) struct Reader {
    subscriptions: BTreeMap<u32, Vec<Topic>>,
    seat: Option<u64>,
    confided: Option<Command>,
    /// The rows of its own topic, the lobby and the world's sky, and their bytes.
    rows: BTreeMap<(Topic, Slot), (Row, Vec<u8>)>,
    chunks: BTreeMap<ChunkCoordinates, Contents>,
    /// The chunks that have changed since it last heard.
    changed: BTreeSet<ChunkCoordinates>,
    /// The edition of the world that it knows.
    edition: u32,
}

impl Solo {
    /// Takes one message from the session of `reader`, and gives the answer.
    pub fn answer(&mut self, reader: Identity, message: Outgoing) -> Vec<Incoming> {
        // A fetched chunk is what later changes are measured from, so the earlier ones go first.
        let mut sent = match message {
            Outgoing::Subscribe(..) => self.batch(reader),
            _ => Vec::new(),
        };
        let mut own = self.readers.remove(&reader).unwrap_or_default();
        match message {
            Outgoing::Subscribe(id, topics) => {
                for &topic in &topics {
                    let rows = self.large_rows(&mut own, topic);
                    sent.extend(rows.iter().map(|row| Incoming::Row(self.bytes(topic, row))));
                }
                own.subscriptions.insert(id, topics);
                self.tell_small_rows(reader, &mut own, &mut sent);
                sent.push(Incoming::Subscribed(id));
            }
            Outgoing::Unsubscribe(id) => {
                let topics = own.subscriptions.remove(&id).unwrap_or_default();
                own.rows.retain(|(topic, _), _| !topics.contains(topic));
                (own.chunks).retain(|&chunk, _| !topics.contains(&Topic::Changes(Area::of(chunk))));
            }
            Outgoing::Call(bytes) => {
                let call = Call::read(&bytes).map_err(|error| error.to_string());
                let refusal = call
                    .and_then(|call| self.obey(reader, &call, &mut own, &mut sent))
                    .err();
                self.tell_small_rows(reader, &mut own, &mut sent);
                sent.push(Incoming::Answer(bytes, refusal));
            }
        }
        self.readers.insert(reader, own);
        sent
    }

    fn obey(
        &mut self,
        reader: Identity,
        call: &Call,
        own: &mut Reader,
        sent: &mut Vec<Incoming>,
    ) -> Result<(), String> {
        self.tell_small_rows(reader, own, sent);
        let (before, mut has_walked, mut feet) = (self.me(reader), false, None);
        let outcome = self.transaction(|sim| {
            (call.walk.iter()).try_for_each(|walk| sim.steer(reader, &walk.steering))?;
            (has_walked, feet) = (true, self.feet());
            match &call.request {
                Request::Attend(seat) => own.seat = seat.map(|seat| seat.session),
                Request::Command(command) => sim.run(reader, command.clone())?,
                Request::Confide(command) => own.confided = Some(command.clone()),
                Request::Confided(_) => own
                    .confided
                    .take()
                    .map_or(Ok(()), |it| sim.run(reader, it))?,
                Request::Cross(_) => {
                    return Err(hexfall_sim::Refusal::Store(
                        "this game has no accounts".to_owned(),
                    ));
                }
                // Chunks come unasked here.
                Request::Chunks(_) | Request::Walk => {}
            }
            Ok(())
        });
        self.acted_from = feet;
        outcome.map_err(|refusal| match has_walked {
            true => refusal.in_plain_words(),
            false => Walk::words_for(&refusal),
        })?;
        if let (Some(walk), Some(before), Some(after)) = (&call.walk, before, self.me(reader))
            && let Some(told) = own.rows.get_mut(&(Topic::Own, Slot::ME))
        {
            told.0 = Row::Me(walk.foresees(&before, &after).then_some(after));
        }
        Ok(())
    }

    fn me(&self, reader: Identity) -> Option<Me> {
        Some(Me::new(
            &self.store.player(reader)?,
            self.store.walker(reader),
            0,
        ))
    }

    /// All that has changed for the session of `reader` since it last heard.
    pub fn batch(&mut self, reader: Identity) -> Vec<Incoming> {
        let changed = self.store.take_changed_chunks();
        self.readers
            .values_mut()
            .for_each(|own| own.changed.extend(&changed));
        let (mut own, mut sent) = (self.readers.remove(&reader).unwrap_or_default(), Vec::new());
        self.tell_small_rows(reader, &mut own, &mut sent);
        let world = Topic::World(Self::DIMENSION);
        if own.reads(world) && own.edition != self.edition {
            let rows = self.large_rows(&mut own, world);
            sent.extend(rows.iter().map(|row| Incoming::Row(self.bytes(world, row))));
        }
        let mut by_area = BTreeMap::<_, Vec<_>>::new();
        for chunk in std::mem::take(&mut own.changed) {
            let is_read = own.reads(Topic::Changes(Area::of(chunk)));
            let Some(new) = is_read.then(|| self.contents(chunk)).flatten() else {
                continue;
            };
            let changes = match own.chunks.get_mut(&chunk) {
                Some(told) => ChunkChanges::between(&std::mem::replace(told, new), told),
                None => ChunkChanges::afresh(),
            };
            by_area
                .entry(Area::of(chunk))
                .or_default()
                .push((Area::place_of(chunk), changes));
        }
        for (area, changes) in by_area {
            let bytes = self.bytes(Topic::Changes(area), &Row::Changes(changes));
            // Every fetch is fresh, so no change need be kept.
            sent.extend([Incoming::Row(bytes.clone()), Incoming::Gone(bytes)]);
        }
        self.readers.insert(reader, own);
        sent
    }

    /// Forgets the subscriptions of `reader`, whose connection has ended.
    pub fn hang_up(&mut self, reader: Identity) {
        self.readers.remove(&reader);
    }

    fn bytes(&mut self, topic: Topic, row: &Row) -> Vec<u8> {
        self.stamp = self.now.max(Timestamp(self.stamp.0 + 1));
        row.to_bytes(topic, self.stamp)
    }

    fn contents(&self, chunk: ChunkCoordinates) -> Option<Contents> {
        let world = self
            .store
            .load(Self::DIMENSION)
            .ok()
            .filter(|world| world.has_chunk(chunk))?;
        Some(Contents::of(&world, chunk, world.nodes(chunk)))
    }

    /// The rows that are sent when they are asked for.
    fn large_rows(&self, own: &mut Reader, topic: Topic) -> Vec<Row> {
        let Ok(world) = self.store.load(Self::DIMENSION) else {
            return Vec::new();
        };
        let recipe = world.plan().recipe();
        match topic {
            Topic::World(Self::DIMENSION) => {
                own.edition = self.edition;
                let info = WorldInfo::new(
                    world.definition(),
                    world.catalog(),
                    recipe.seed(),
                    world.size(),
                );
                vec![Row::World(Deflated::new(&WorldInfo {
                    edition: self.edition,
                    ..info
                }))]
            }
            Topic::Chunk(chunk) => {
                own.chunks.remove(&chunk);
                let Some((terrain, contents)) = world.terrain(chunk).zip(self.contents(chunk))
                else {
                    return Vec::new();
                };
                let rows = [
                    Row::Terrain(Deflated::new(&(&*terrain).into())),
                    Row::Contents(Deflated::new(&contents)),
                ];
                own.chunks.insert(chunk, contents);
                rows.into()
            }
            Topic::Horizon(tile) => {
                let overview = Generator::new(recipe.clone()).overview(
                    world.plan(),
                    tile.corner(),
                    tile.step(),
                );
                overview.iter().flat_map(Row::of_overview).collect()
            }
            Topic::File(_) => {
                let parts = (world.definition().contents().iter()).flat_map(|(hash, bytes)| {
                    file_topics(hash, bytes.len()).zip(bytes.chunks(PART_BYTES))
                });
                parts
                    .filter(|part| part.0 == topic)
                    .map(|part| Row::Part(part.1.to_vec()))
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// Sends those of the small rows that differ.
    fn tell_small_rows(&mut self, reader: Identity, own: &mut Reader, sent: &mut Vec<Incoming>) {
        let store = &self.store;
        let lines = |to| {
            store
                .lines(to)
                .into_iter()
                .map(|line| Row::Line(Line::new(line, |id| id)))
        };
        let me = Row::Me(self.me(reader));
        let owned = (store
            .items(reader)
            .into_iter()
            .map(|(item, amount)| Row::Item(item, amount)))
        .chain([me, Row::Seat(own.seat), Row::Meters(store.meters(reader))])
        .chain([Row::Screen(store.screen(reader))])
        .chain(lines(Some(reader)));
        let lobby = (store.statuses().into_iter().map(Row::Status))
            .chain([Row::Recipes(store.recipes())])
            .chain(lines(None));
        let sky = store
            .weather(Self::DIMENSION)
            .map(|weather| (Topic::World(Self::DIMENSION), Row::Weather(weather)));
        let rows = (owned.map(|row| (Topic::Own, row)))
            .chain(lobby.map(|row| (Topic::Lobby, row)))
            .chain(sky);
        let rows = Vec::from_iter(rows.filter(|(topic, _)| own.reads(*topic)));

        let mut stale = std::mem::take(&mut own.rows);
        for (topic, row) in rows {
            let key = (topic, row.slot());
            let told = stale
                .remove(&key)
                .filter(|told| told.0 == row)
                .unwrap_or_else(|| {
                    let bytes = self.bytes(topic, &row);
                    sent.push(Incoming::Row(bytes.clone()));
                    (row, bytes)
                });
            own.rows.insert(key, told);
        }
        for (key, (row, bytes)) in stale {
            sent.push(match row {
                Row::Item(item, _) => Incoming::Row(self.bytes(key.0, &Row::Item(item, 0))),
                _ => Incoming::Gone(bytes),
            });
        }
    }
}

impl Reader {
    fn reads(&self, topic: Topic) -> bool {
        self.subscriptions
            .values()
            .any(|topics| topics.contains(&topic))
    }
}
