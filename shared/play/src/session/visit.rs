//! The world that a session is in: which one it is, and what is shown of it.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::sync::Arc;

use hexfall_hex::{CellIndex, ChunkCoordinates, HexCoordinates, WorldSize};
use hexfall_sim::{Entity, Label};
use hexfall_wire::{Area, Deflated, EntityKind, Row, Tile, Topic, WorldInfo};
use hexfall_world::{MemoryWorld, WorldStore};

use super::Session;
use super::admission::Role;
use super::guesses::Guesses;
use super::messages::Event;
use super::replica::Replica;
use super::stream::Stream;
use crate::{Interest, LoadedWorld, PLAYER_RADIUS, RemotePlayer, Sky};

/// Tiles are wanted for a player anywhere in their chunk, and kept for so many cells more.
const HORIZON_SLACK: [f64; 2] = [24.0, 88.0];

pub(super) struct Visit {
    dimension: u32,
    /// Its row, and the seed, the edition and the size that tell it from another world.
    pub row: Deflated<WorldInfo>,
    marks: (u64, u32, WorldSize),
    pub stream: Stream,
    pub replica: Replica,
    pub guesses: Guesses,
    shown: BTreeSet<ChunkCoordinates>,
    /// The tiles that have been asked for, and whether they are those that are now wanted.
    tiles: BTreeSet<Tile>,
    pub has_horizon: bool,
    /// The bodies nearby, as the server last had them.
    kinds: Vec<Arc<EntityKind>>,
    entities: Vec<Entity>,
    labels: BTreeMap<u64, Label>,
    others: Vec<RemotePlayer>,
}

impl Session {
    /// The dimension that the player is in, or else the one that is watched.
    pub fn dimension(&self) -> Option<u32> {
        let me = self
            .state
            .me
            .as_ref()
            .filter(|_| self.admission.role > Role::Viewer);
        let watched = self.watched.0.filter(|_| !self.journey.is_away);
        me.map(|me| me.dimension).or(watched)
    }

    /// Subscribes to the world that it should be in, and opens that once its catalog has come.
    pub(super) fn choose_world(&mut self) -> Result<(), Box<dyn Error>> {
        let dimension = self.dimension();
        let topics = Vec::from_iter(dimension.map(Topic::World));
        for topic in self
            .line
            .hold(|topic| matches!(topic, Topic::World(_)), &topics)
        {
            self.slots.forget(topic);
        }
        if self
            .visit
            .as_ref()
            .is_some_and(|visit| Some(visit.dimension) != dimension)
        {
            self.leave_world();
        }
        let Some(dimension) = dimension.filter(|&it| self.line.knows(Topic::World(it))) else {
            return Ok(());
        };
        let (topic, mut info) = (Topic::World(dimension), None);
        for row in self.slots.rows(topic) {
            match row {
                Row::Weather(weather) => self.state.sky = Sky::new(*weather, self.state.now),
                Row::World(row) => info = Some(row),
                _ => {}
            }
        }
        if !self.slots.changed.contains(&topic) {
            return Ok(());
        }
        let info = info.cloned();
        self.slots.changed.remove(&topic);
        match info {
            None => self.leave_world(),
            Some(row) if self.world_row() != Some(&row) => self.open_world(dimension, row)?,
            Some(_) => {}
        }
        Ok(())
    }

    fn open_world(
        &mut self,
        dimension: u32,
        row: Deflated<WorldInfo>,
    ) -> Result<(), Box<dyn Error>> {
        let info = row.inflate()?;
        let (catalog, size) = info.open().map_err(|error| error.to_string())?;
        let marks = (info.seed, info.edition, size);
        let kinds = info.entity_kinds.into_iter().map(Arc::new).collect();
        if let Some((visit, world)) = (self.visit.as_mut())
            .filter(|it| it.marks == marks)
            .zip(self.state.world.as_mut())
        {
            visit.replica.memory.set_catalog(Arc::clone(&catalog));
            world.set_catalog(catalog);
            (visit.row, visit.kinds, self.state.kit) = (row, kinds, info.kit);
            self.state.art = info.art;
            self.events.push(Event::Revised);
            return Ok(());
        }
        self.leave_world();
        (self.state.kit, self.state.art) = (info.kit, info.art);
        self.state.world = Some(LoadedWorld::new(Arc::clone(&catalog), dimension, size));
        self.visit = Some(Visit {
            dimension,
            row,
            marks,
            stream: Stream::default(),
            replica: Replica::new(MemoryWorld::new(catalog, dimension, size)),
            guesses: Guesses::default(),
            shown: BTreeSet::new(),
            tiles: BTreeSet::new(),
            has_horizon: false,
            kinds,
            entities: Vec::new(),
            labels: BTreeMap::new(),
            others: Vec::new(),
        });
        self.events.push(Event::World);
        Ok(())
    }

    fn leave_world(&mut self) {
        if self.visit.take().is_some() {
            let is_of_land = |topic: &Topic| {
                !matches!(
                    topic,
                    Topic::Own | Topic::Lobby | Topic::World(_) | Topic::File(_)
                )
            };
            for topic in self.line.hold(is_of_land, &[]) {
                self.slots.forget(topic);
            }
            let state = &mut self.state;
            (state.world, state.body, state.others, state.herd, state.art) = Default::default();
            self.events
                .retain(|event| !matches!(event, Event::Chunk(_) | Event::Tile(..)));
            self.events.push(Event::World);
        }
    }

    /// The cell to stream round: the player's, or else the nearest in the world to the one that is watched.
    pub(super) fn centre(&self, size: WorldSize) -> Option<HexCoordinates> {
        let me = self
            .state
            .me
            .as_ref()
            .filter(|_| self.admission.role > Role::Viewer);
        let feet = (self.state.body.as_ref().map(|body| body.feet())).or(me.map(|me| me.feet));
        let cell = feet.map(|feet| feet.to_hex()).or(self.watched.1)?;
        Some(size.nearest_cell(cell.to_offset()).to_hex())
    }

    /// Streams the land and the bodies round the centre.
    pub(super) fn stream(&mut self) -> Result<(), Box<dyn Error>> {
        let world = self.state.world.as_ref();
        let interest =
            world.and_then(|world| Some(world.interest(self.centre(world.memory().size())?)));
        let Some((visit, interest)) = self.visit.as_mut().zip(interest) else {
            return Ok(());
        };
        let has_moved = visit
            .stream
            .follow(interest, &mut self.line, &mut visit.replica);
        let areas = BTreeSet::from_iter(interest.player_chunks().into_iter().map(Area::of));
        let bodies = Vec::from_iter(areas.into_iter().map(Topic::Bodies));
        if has_moved {
            for topic in self
                .line
                .hold(|topic| matches!(topic, Topic::Bodies(_)), &bodies)
            {
                self.slots.forget(topic);
            }
            visit.has_horizon = false;
        }
        visit.stream.advance(&mut self.line, self.now);

        let have_moved = bodies
            .iter()
            .filter(|topic| self.slots.changed.remove(topic))
            .count()
            > 0;
        if has_moved || have_moved {
            self.read_bodies(interest, &bodies);
        }
        self.follow_horizon(interest);
        self.mend_light(interest, has_moved)
    }

    fn mend_light(&mut self, interest: Interest, has_moved: bool) -> Result<(), Box<dyn Error>> {
        let Some(Visit {
            stream,
            replica,
            shown,
            ..
        }) = &mut self.visit
        else {
            return Ok(());
        };
        if has_moved {
            let size = replica.memory.size();
            let is_surrounded = |chunk: ChunkCoordinates| {
                (chunk.surrounding().into_iter())
                    .all(|near| stream.wants(near) || !size.contains_chunk(near))
            };
            let kept = shown
                .iter()
                .copied()
                .filter(|&chunk| interest.keeps(chunk) && is_surrounded(chunk));
            let new = BTreeSet::from_iter(kept.chain(interest.chunks()));
            replica.changed.extend(new.symmetric_difference(shown));
            *shown = new;
        }
        let is_ready = |chunk| shown.contains(&chunk) && stream.knows_round(chunk);
        for chunk in replica.mend_light(interest.centre(), is_ready, self.now)? {
            stream.fetch_again(chunk);
        }
        Ok(())
    }

    /// Brings the world that is shown up to the server's chunks and the player's guesses.
    pub(super) fn show(&mut self) {
        let Some(visit) = &mut self.visit else { return };
        visit.guesses.expire(self.now);
        let mut changed = std::mem::take(&mut visit.replica.changed);
        let must_guess = visit.guesses.take_back(&mut changed);
        if changed.is_empty() && !must_guess {
            return;
        }
        let before = self.before_changes();
        let Some((visit, world)) = self.visit.as_mut().zip(self.state.world.as_mut()) else {
            return;
        };
        changed.retain(|&chunk| match visit.replica.data(chunk) {
            Some(data) => {
                world.insert(chunk, data);
                world.set_shown(
                    chunk,
                    visit.shown.contains(&chunk) && !visit.replica.is_unlit(chunk),
                );
                true
            }
            None => {
                let was_held = world.memory().contains(chunk);
                match visit.stream.wants(chunk) {
                    true => world.remove(chunk),
                    false => world.drop_rows(chunk),
                }
                was_held
            }
        });
        if must_guess {
            changed.extend(visit.guesses.make(world));
        }
        self.events.extend(changed.into_iter().map(Event::Chunk));
        self.hear_changes(&before);
    }

    /// Whether all that is wanted has come, and all that is shown is as the server has it.
    pub fn is_settled(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| {
            (visit.stream.is_quiet() && visit.has_horizon && visit.guesses.is_empty())
                && self.line.awaited() == 0
                && visit.replica.is_sure(|chunk| visit.shown.contains(&chunk))
        })
    }

    /// The near land comes first.
    fn follow_horizon(&mut self, interest: Interest) {
        let Some(visit) = self
            .visit
            .as_mut()
            .filter(|it| !it.has_horizon && it.stream.is_quiet())
        else {
            return;
        };
        let (dimension, size) = (visit.dimension, visit.marks.2);
        let distance = |tile: &Tile| {
            tile.distance_to(interest.centre().offset_at(CellIndex::from_row_col(16, 16)))
        };
        let is_in_sight = |tile: &Tile| {
            self.sight > 0.0
                && distance(tile)
                    < self.sight + HORIZON_SLACK[usize::from(visit.tiles.contains(tile))]
        };
        let mut tiles = Vec::from_iter(Tile::finest(dimension, size).filter(is_in_sight));
        tiles.sort_by_key(|tile| distance(tile) as u32);
        tiles.extend(Tile::map(dimension, size).filter(|_| self.wants_map));
        let wanted = BTreeSet::from_iter(tiles.iter().copied());
        (self.events).extend(
            visit
                .tiles
                .difference(&wanted)
                .map(|&tile| Event::Tile(tile, None)),
        );
        (visit.tiles, visit.has_horizon) = (wanted, true);
        let topics = Vec::from_iter(tiles.into_iter().map(Topic::Horizon));
        for topic in (self.line).hold(|topic| matches!(topic, Topic::Horizon(_)), &topics) {
            self.slots.forget(topic);
        }
    }

    /// The places that the horizon has, each with its name, and the cave mouths, which have none.
    pub fn sights(&self) -> BTreeSet<(HexCoordinates, Option<&str>)> {
        let tiles = self.visit.iter().flat_map(|visit| &visit.tiles);
        let rows = tiles.flat_map(|&tile| self.slots.rows(Topic::Horizon(tile)));
        let sights = rows.flat_map(|row| match row {
            Row::Sights(sights) => &sights[..],
            _ => &[],
        });
        sights
            .map(|(cell, name)| (*cell, name.as_deref()))
            .collect()
    }

    fn read_bodies(&mut self, interest: Interest, topics: &[Topic]) {
        let Some(visit) = &mut self.visit else { return };
        let is_near =
            |chunk: ChunkCoordinates| chunk.distance_to(interest.centre()) <= PLAYER_RADIUS;
        (visit.others, visit.entities, visit.labels) = Default::default();
        for &topic in topics {
            let Topic::Bodies(area) = topic else { continue };
            for row in self.slots.rows(topic) {
                match row {
                    Row::Figures(figures) => {
                        visit.others.extend(figures.iter().filter_map(|figure| {
                            let Row::Name(id, name, held) = self.slots.get(topic, figure.name())?
                            else {
                                return None;
                            };
                            let (id, feet) = (*id, figure.feet(area));
                            let chunk =
                                ChunkCoordinates::from_hex(feet.voxel().to_hex(), visit.dimension);
                            (is_near(chunk) && Some(id) != self.identity).then(|| RemotePlayer {
                                id,
                                name: name.clone(),
                                held: held.clone(),
                                feet,
                                yaw: figure.yaw(),
                                rise: figure.rise(),
                            })
                        }));
                    }
                    Row::Entities(place, stands) if is_near(area.chunk(*place)) => {
                        for stand in stands {
                            let entity = stand.entity(area.chunk(*place));
                            (visit.labels).extend(stand.label.clone().map(|it| (entity.id, it)));
                            visit.entities.push(entity);
                        }
                    }
                    _ => {}
                }
            }
        }
        visit.others.sort_by_key(|other| other.id);
    }

    /// Lets the other players and the entities glide for `seconds`.
    pub(super) fn glide(&mut self, seconds: f64) {
        self.state.others.pace = self.pace().as_secs_f64();
        if let Some((visit, world)) = self.visit.as_ref().zip(self.state.world.as_ref()) {
            self.state.others.follow(&visit.others, world, seconds);
            self.state
                .herd
                .follow(&visit.kinds, &visit.entities, seconds);
            self.state.herd.label(&visit.labels);
        }
    }
}
