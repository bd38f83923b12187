//! Keeps a [`Replica`] supplied with the chunks round a point.
//!
//! It subscribes to the changes of the areas first, and then fetches each chunk once. The server
//! keeps every change that a packed chunk lacks, so nothing can fall between the two.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::ops::Bound::{Excluded, Unbounded};
use std::time::Duration;

use hexfall_hex::ChunkCoordinates;
use hexfall_sim::{MAX_CHUNKS_PER_REQUEST, Timestamp};
use hexfall_wire::{Area, ChunkChanges, Contents, Deflated, PackedTerrain, Request, Row, Topic};
use hexfall_world::WorldError;

use super::line::Line;
use super::replica::Replica;
use crate::Interest;
use crate::interest::SLACK;

/// The chunks in one fetch: the first, which the player waits for, and any other.
const FIRST_FETCH: usize = 9;
const LATER_FETCH: usize = 27;
/// The server makes a player's chunks unasked. Any that are missing for this long are requested.
const PATIENCE: Duration = Duration::from_secs(2);
/// Changes are kept this long after the server has deleted them, for messages that they overtook.
const LINGER: Duration = Duration::from_secs(10);

#[derive(Default)]
pub(super) struct Stream {
    interest: Option<Interest>,
    chunks: BTreeMap<ChunkCoordinates, Wanted>,
    logs: BTreeMap<Area, BTreeMap<Timestamp, Batch>>,
    /// Whether any chunk may be due.
    has_due: bool,
    /// Since when a chunk that is to be seen has been missing.
    missing_since: Option<Duration>,
}

#[derive(Default)]
struct Wanted {
    /// Whether the server has said all that it has of it, which may be nothing.
    is_known: bool,
    is_stored: bool,
    fetch: Option<Fetch>,
}

#[derive(Default)]
struct Fetch {
    terrain: Option<Deflated<PackedTerrain>>,
    contents: Option<(Timestamp, Deflated<Contents>)>,
    /// Whether news has come, since it began, that the chunk has been packed afresh.
    is_outdated: bool,
}

struct Batch {
    changes: Vec<(u8, ChunkChanges)>,
    gone_at: Option<Duration>,
}

impl Stream {
    pub fn interest(&self) -> Option<Interest> {
        self.interest
    }

    /// Has everything fetched again, as over a new connection. What is held stays until then.
    pub fn restart(&mut self) {
        self.chunks.values_mut().for_each(|wanted| {
            *wanted = Wanted {
                is_stored: wanted.is_stored,
                ..Wanted::default()
            };
        });
        (self.interest, self.logs) = Default::default();
    }

    /// Whether every chunk within `radius` of the middle one is here, and lit.
    pub fn has(&self, radius: u32, replica: &Replica) -> bool {
        let is_here = |chunk| {
            self.chunks
                .get(&chunk)
                .is_some_and(|wanted| wanted.is_stored && !replica.is_unlit(chunk))
        };
        (self.interest)
            .is_some_and(|interest| interest.chunks_within(radius).into_iter().all(is_here))
    }

    pub fn wants(&self, chunk: ChunkCoordinates) -> bool {
        self.chunks.contains_key(&chunk)
    }

    pub fn is_quiet(&self) -> bool {
        self.interest.is_some() && !self.has_due
    }

    /// Whether all is known of `chunk` and of those round it.
    pub fn knows_round(&self, chunk: ChunkCoordinates) -> bool {
        let mut near = chunk
            .surrounding()
            .into_iter()
            .filter_map(|near| self.chunks.get(&near));
        near.all(|wanted| wanted.is_known)
    }

    pub fn fetch_again(&mut self, chunk: ChunkCoordinates) {
        if let Some(wanted) = self.chunks.get_mut(&chunk) {
            (wanted.is_known, self.has_due) = (false, true);
        }
    }

    /// Chooses the chunks for `interest`, and says whether that is a new one.
    pub fn follow(&mut self, interest: Interest, line: &mut Line, replica: &mut Replica) -> bool {
        if self.interest.replace(interest) == Some(interest) {
            return false;
        }
        self.chunks.retain(|&chunk, _| {
            let stays = chunk.distance_to(interest.centre()) <= interest.radius() + 1 + SLACK;
            if !stays {
                replica.remove(chunk);
            }
            stays
        });
        for chunk in interest.held_chunks() {
            self.chunks.entry(chunk).or_default();
        }
        let areas = BTreeSet::from_iter(self.chunks.keys().copied().map(Area::of));
        self.logs.retain(|area, _| areas.contains(area));
        let topics = Vec::from_iter(areas.into_iter().map(Topic::Changes));
        line.hold(|topic| matches!(topic, Topic::Changes(_)), &topics);
        self.has_due = true;
        true
    }

    /// Fetches the nearest chunks that are due, and requests those that the server does not make.
    pub fn advance(&mut self, line: &mut Line, now: Duration) {
        let Some(interest) = self.interest else {
            return;
        };
        // One subscription at a time, so that a step's answer waits behind little.
        if self.has_due && line.awaited() == 0 {
            let unknown = self.chunks.iter().filter(|(_, wanted)| !wanted.is_known);
            let mut due = Vec::from_iter(unknown.map(|(&chunk, _)| chunk));
            due.sort_by_key(|chunk| chunk.distance_to(interest.centre()));
            due.truncate(if due.first() == Some(&interest.centre()) {
                FIRST_FETCH
            } else {
                LATER_FETCH
            });
            for chunk in &due {
                self.chunks.entry(*chunk).or_default().fetch = Some(Fetch::default());
            }
            self.has_due = !due.is_empty();
            match self.has_due {
                true => line.subscribe(due.into_iter().map(Topic::Chunk).collect()),
                false => self.missing_since = self.missing_since.or(Some(now)),
            }
        }
        if self
            .missing_since
            .take_if(|since| *since + PATIENCE < now)
            .is_some()
        {
            let is_missing = |chunk: &_| {
                self.chunks
                    .get(chunk)
                    .is_some_and(|it| it.is_known && !it.is_stored)
            };
            let missing = interest.chunks().into_iter().filter(is_missing);
            let ids = missing.filter_map(|chunk| Some(chunk.to_index()?.get()));
            let ids = Vec::from_iter(ids.take(MAX_CHUNKS_PER_REQUEST as usize));
            if !ids.is_empty() {
                // A refusal is a rate or a world that is not ready, and the next request meets it afresh.
                line.call(Request::Chunks(ids));
                self.missing_since = Some(now);
            }
        }
    }

    /// Takes one of the rows of a chunk that is being fetched.
    pub fn take_row(&mut self, chunk: ChunkCoordinates, stamp: Timestamp, row: Row) {
        let Some(fetch) = self
            .chunks
            .get_mut(&chunk)
            .and_then(|wanted| wanted.fetch.as_mut())
        else {
            return;
        };
        match row {
            Row::Terrain(terrain) => fetch.terrain = Some(terrain),
            Row::Contents(contents) if fetch.contents.as_ref().is_none_or(|old| old.0 < stamp) => {
                fetch.contents = Some((stamp, contents));
            }
            _ => {}
        }
    }

    /// Ends the fetch of a chunk, whose rows have all come. Without a `replica` it decodes none.
    pub fn finish_fetch(
        &mut self,
        chunk: ChunkCoordinates,
        replica: Option<&mut Replica>,
    ) -> Result<(), Box<dyn Error>> {
        let Some((fetch, wanted)) =
            (self.chunks.get_mut(&chunk)).and_then(|wanted| Some((wanted.fetch.take()?, wanted)))
        else {
            return Ok(());
        };
        let rows = fetch.terrain.zip(fetch.contents);
        wanted.is_known = !fetch.is_outdated;
        wanted.is_stored = rows.is_some();
        match (rows, replica) {
            (Some((terrain, (stamp, contents))), Some(replica)) => {
                let since = changes_to(chunk, self.logs.get(&Area::of(chunk)), stamp);
                replica.insert(
                    (chunk, stamp),
                    terrain.inflate()?.unpack()?,
                    contents.inflate()?,
                    since,
                );
            }
            (None, Some(replica)) => replica.remove(chunk),
            (_, None) => {}
        }
        Ok(())
    }

    /// Takes a batch of changes.
    pub fn take_changes(
        &mut self,
        (area, stamp): (Area, Timestamp),
        changes: Vec<(u8, ChunkChanges)>,
        replica: &mut Replica,
    ) -> Result<(), WorldError> {
        let log = self.logs.entry(area).or_default();
        let named = Vec::from_iter(
            changes
                .iter()
                .map(|(place, changes)| (area.chunk(*place), changes.is_new)),
        );
        if log
            .insert(
                stamp,
                Batch {
                    changes,
                    gone_at: None,
                },
            )
            .is_some()
        {
            return Ok(());
        }
        for (chunk, is_new) in named {
            let Some(wanted) = self
                .chunks
                .get_mut(&chunk)
                .filter(|_| replica.stamp(chunk) < Some(stamp))
            else {
                continue;
            };
            if is_new {
                (wanted.is_known, self.has_due) = (false, true);
                wanted
                    .fetch
                    .iter_mut()
                    .for_each(|fetch| fetch.is_outdated = true);
            }
            // Any later ones that have overtaken it are made again, after it.
            for changes in changes_to(chunk, Some(log), Timestamp(stamp.0 - 1)) {
                replica.change(chunk, changes)?;
            }
        }
        Ok(())
    }

    /// Hears that the server has deleted a batch, and forgets those that it did long ago.
    pub fn forget_changes(&mut self, area: Area, stamp: Timestamp, now: Duration) {
        let is_fetching = self.chunks.values().any(|wanted| wanted.fetch.is_some());
        if let Some(log) = self.logs.get_mut(&area) {
            log.entry(stamp)
                .and_modify(|batch| batch.gone_at = Some(now));
            log.retain(|_, batch| {
                is_fetching || batch.gone_at.is_none_or(|gone| gone + LINGER > now)
            });
        }
    }
}

/// The changes to `chunk` in `log` that came `after` a moment, in order.
fn changes_to(
    chunk: ChunkCoordinates,
    log: Option<&BTreeMap<Timestamp, Batch>>,
    after: Timestamp,
) -> impl Iterator<Item = &ChunkChanges> {
    let batches = log
        .into_iter()
        .flat_map(move |log| log.range((Excluded(after), Unbounded)));
    let changes = batches.flat_map(|(_, batch)| &batch.changes);
    changes
        .filter(move |(place, _)| *place == Area::place_of(chunk))
        .map(|(_, changes)| changes)
}
