//! The whole of a player's side, as a state machine. Each file below holds one subject.

mod acting;
mod admission;
mod crossing;
mod files;
mod guesses;
pub(crate) mod hearing;
mod holding;
mod line;
pub(crate) mod messages;
mod replica;
mod slots;
mod stream;
mod visit;
mod walking;

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use hexfall_hex::HexCoordinates;
use hexfall_sim::{Command, KEPT_ASIDES, KEPT_LINES, KEPT_MESSAGES, Timestamp};
use hexfall_wire::{Deflated, Header, Identity, Request, Row, Topic, WorldInfo};

use crate::{Interest, Link, LoadedWorld, Standing, State};
use acting::Acting;
use admission::Admission;
use crossing::Journey;
use files::Files;
use hearing::Hearing;
use holding::Holding;
use line::Line;
use messages::{Event, Incoming, Outgoing};
use slots::Slots;
use visit::Visit;
use walking::Walking;

/// The pause before an attempt to connect doubles from the first of these to the second.
const RETRY_PAUSES: [Duration; 2] = [Duration::from_millis(200), Duration::from_secs(3)];

/// One client's part in a game, over one connection after another.
///
/// In each frame, [`receive`](Self::receive) what has come, [`tick`](Self::tick), [`walk`](Self::walk)
/// and [`act`](Self::act), send what is [outgoing](Self::take_outgoing), and draw the [`State`].
#[derive(Default)]
pub struct Session {
    number: u64,
    /// Whose the connection is, while there is one.
    identity: Option<Identity>,
    /// Attempts to connect since the last that came to anything.
    failures: u32,
    /// The time on the front end's clock, and the microseconds by which the server's is ahead.
    now: Duration,
    lead: Option<i64>,
    line: Line,
    slots: Slots,
    admission: Admission,
    journey: Journey,
    acting: Acting,
    holding: Holding,
    walking: Walking,
    files: Files,
    hearing: Option<Hearing>,
    visit: Option<Visit>,
    /// The dimension and the cell to stream while there is no player to follow.
    watched: (Option<u32>, Option<HexCoordinates>),
    sight: f64,
    wants_map: bool,
    borrowed: Option<Arc<LoadedWorld>>,
    state: State,
    events: Vec<Event>,
    last_fault: String,
}

impl Session {
    /// A session with no connection yet. Its `number` must be random, and tells it from any other.
    pub fn new(number: u64) -> Self {
        Self {
            number,
            line: Line::after(number as u32),
            ..Self::default()
        }
    }

    /// One for a load test. It subscribes and calls as any other does, but decodes no chunk, change
    /// or body, and its player walks on `land`.
    pub fn skimming(number: u64, land: Arc<LoadedWorld>) -> Self {
        Self {
            borrowed: Some(land),
            ..Self::new(number)
        }
    }

    /// What to draw.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The world, to decode a chunk of at once.
    pub fn world_mut(&mut self) -> Option<&mut LoadedWorld> {
        self.state.world.as_mut()
    }

    /// The row that its world was opened from.
    pub fn world_row(&self) -> Option<&Deflated<WorldInfo>> {
        self.visit.as_ref().map(|visit| &visit.row)
    }

    /// What has happened since this was last called.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// What the transport is to send, in order.
    pub fn take_outgoing(&mut self) -> Vec<Outgoing> {
        std::mem::take(&mut self.line.outgoing)
    }

    /// Goes on over a new connection. What is loaded stays until that one says otherwise.
    pub fn connect(&mut self, identity: Identity) {
        self.disconnect();
        (self.identity, self.lead) = (Some(identity), None);
        (self.state.link, self.state.standing) = (Link::Up, Standing::Connecting);
        self.admission.reset();
        self.line.subscribe(vec![Topic::Own, Topic::Lobby]);
        if let Some(visit) = &mut self.visit {
            visit.stream.restart();
        }
    }

    /// Hears that the connection has ended.
    pub fn disconnect(&mut self) {
        self.abandon_calls();
        self.journey.reset();
        (self.identity, self.state.link) = (None, Link::Down);
        (self.line, self.slots) = (Line::after(self.line.ticket().0), Slots::default());
    }

    /// How long to wait before the next attempt to connect. Sessions differ by up to a quarter, so
    /// that a crowd does not come back all at once.
    pub fn retry_pause(&mut self) -> Duration {
        let [first, longest] = RETRY_PAUSES;
        self.failures = self.failures.saturating_add(1);
        let pause = first
            .saturating_mul(2_u32.saturating_pow(self.failures - 1))
            .min(longest);
        pause.mul_f64(1.0 - f64::from(self.number as u8) / 1024.0)
    }

    /// How long the server has owed an answer, and sent nothing.
    pub fn silence(&self) -> Duration {
        self.line.silence
    }

    /// Watches this dimension whenever it follows no player.
    pub fn watch(&mut self, dimension: u32) {
        self.watched.0 = Some(dimension);
    }

    /// Streams round this cell whenever it follows no player.
    pub fn look_at(&mut self, cell: HexCoordinates) {
        self.watched.1 = Some(cell);
    }

    /// Streams the overview out to `sight` cells, and if it `wants_map`, of the whole world.
    pub fn set_horizon(&mut self, sight: f64, wants_map: bool) {
        if (self.sight, self.wants_map) != (sight, wants_map) {
            (self.sight, self.wants_map) = (sight, wants_map);
            self.visit
                .iter_mut()
                .for_each(|visit| visit.has_horizon = false);
        }
    }

    /// What it streams just now.
    pub fn interest(&self) -> Option<Interest> {
        self.visit.as_ref()?.stream.interest()
    }

    /// Whether the chunks within `radius` of the middle one are here.
    pub fn is_loaded(&self, radius: u32) -> bool {
        (self.visit.as_ref()).is_some_and(|visit| visit.stream.has(radius, &visit.replica))
    }

    /// Takes something that the server has sent. The state follows at the next tick.
    pub fn receive(&mut self, incoming: Incoming) {
        self.line.silence = Duration::ZERO;
        let outcome = match incoming {
            Incoming::Row(bytes) => self.take_row(&bytes),
            Incoming::Gone(bytes) => self.forget_row(&bytes),
            Incoming::Subscribed(id) => self.subscribed(id),
            Incoming::Answer(call, refusal) => {
                if let Some((ticket, call)) = self.line.answered(&call)
                    && !self.admission.answer(ticket, refusal.as_deref(), self.now)
                {
                    if let Some(walk) = &call.walk {
                        self.end_walk(walk, refusal.as_deref());
                    }
                    match call.request {
                        Request::Command(ref join @ Command::Join(_))
                            if refusal.is_some() && self.defer_join(ticket, join) => {}
                        ref request if acting::is_action(request) => {
                            self.take_answer(ticket, refusal);
                        }
                        Request::Command(_) => self.end_gesture(ticket, refusal.as_deref()),
                        Request::Cross(step) => self.end_step(&step, refusal),
                        _ => {}
                    }
                }
                Ok(())
            }
        };
        self.report(outcome);
    }

    /// Moves on to `now`, on any clock that does not run backward.
    pub fn tick(&mut self, now: Duration) {
        let time = now.saturating_sub(self.now);
        self.now += time;
        self.state.now = Timestamp(self.lead.unwrap_or_default()) + self.now;
        if let Some(identity) = self.identity {
            self.state.link = self.line.wait(time);
            self.read_own_and_lobby(identity);
            self.state.standing = self.admit(identity);
            let outcome = self.choose_world().and_then(|()| self.stream());
            self.report(outcome);
            self.fetch_files();
        }
        self.show();
        let decoded = self
            .interest()
            .zip(self.state.world.as_mut())
            .map(|(interest, world)| world.decode(interest));
        self.report(decoded.unwrap_or(Ok(())).map_err(Into::into));
        self.embody();
        self.glide(time.as_secs_f64());
        self.hear_steps();
        self.follow_hand();
    }

    fn take_row(&mut self, bytes: &[u8]) -> Result<(), Box<dyn Error>> {
        let (header @ Header { topic, stamp, .. }, rest) = Header::read(bytes)?;
        let is_skipped =
            self.borrowed.is_some() && matches!(topic, Topic::Changes(_) | Topic::Bodies(_));
        if is_skipped || !self.line.has(topic) {
            return Ok(());
        }
        // Every row is from the past, so the latest says most about the time.
        self.lead = self
            .lead
            .max(Some(stamp.0.saturating_sub(self.now.as_micros() as i64)));
        match (topic, Row::read(rest)?, &mut self.visit) {
            (Topic::Chunk(chunk), Some(row), Some(visit)) => {
                visit.stream.take_row(chunk, stamp, row);
            }
            (Topic::Changes(area), Some(Row::Changes(changes)), Some(visit)) => {
                changes
                    .iter()
                    .for_each(|(place, _)| visit.guesses.hear_of(area.chunk(*place)));
                visit
                    .stream
                    .take_changes((area, stamp), changes, &mut visit.replica)?;
            }
            (Topic::Horizon(tile), Some(Row::Overview(row)), _) => {
                self.events.push(Event::Tile(tile, Some(row)));
            }
            (_, Some(Row::Part(bytes)), _) => self.files.take_part(topic, &bytes),
            // Those that a subscription begins with are over.
            (_, Some(Row::Cues(cues)), _) => {
                if self.slots.put(header, Row::Cues(Vec::new())) && self.line.knows(topic) {
                    self.events.extend(cues.into_iter().map(Event::from));
                }
            }
            (_, Some(Row::Me(me)), _) => {
                if self.slots.put(header, Row::Me(None)) {
                    self.take_player(me);
                }
            }
            (_, Some(row), _) => drop(self.slots.put(header, row)),
            (_, None, _) => {}
        }
        Ok(())
    }

    fn forget_row(&mut self, bytes: &[u8]) -> Result<(), Box<dyn Error>> {
        match (Header::read(bytes)?.0, &mut self.visit) {
            (
                Header {
                    topic: Topic::Changes(area),
                    stamp,
                    ..
                },
                Some(visit),
            ) => {
                visit.stream.forget_changes(area, stamp, self.now);
            }
            (header, _) => self.slots.remove(header),
        }
        Ok(())
    }

    fn subscribed(&mut self, id: u32) -> Result<(), Box<dyn Error>> {
        let mut outcome = Ok(());
        for topic in self.line.subscribed(id) {
            match (topic, &mut self.visit) {
                (Topic::Chunk(chunk), Some(visit)) => {
                    self.line.unsubscribe(topic);
                    let replica = self.borrowed.is_none().then_some(&mut visit.replica);
                    outcome = outcome.and(visit.stream.finish_fetch(chunk, replica));
                }
                (Topic::File(_), _) => {
                    // A host would send all of its rows again, if the subscription were ended.
                    self.line.forget(topic);
                    self.events.extend(self.files.finish_part(topic));
                }
                (Topic::Changes(_) | Topic::Horizon(_), _) => {}
                _ => drop(self.slots.changed.insert(topic)),
            }
        }
        outcome
    }

    fn read_own_and_lobby(&mut self, identity: Identity) {
        let (state, slots) = (&mut self.state, &mut self.slots);
        // The player's rows are there once the server has heard of this session.
        let is_known = self.line.knows(Topic::Own)
            && slots.rows(Topic::Own).any(|row| matches!(row, Row::Me(_)));
        let [is_own, is_lobby] =
            [Topic::Own, Topic::Lobby].map(|topic| is_known && slots.changed.remove(&topic));
        if is_own {
            state.items.clear();
            self.events.push(Event::Own);
        }
        if is_lobby {
            state.worlds.clear();
            (state.listings, state.cluster) = Default::default();
            self.events.push(Event::Lobby);
        }
        for row in (slots.rows(Topic::Own).filter(|_| is_own))
            .chain(slots.rows(Topic::Lobby).filter(|_| is_lobby))
        {
            match row {
                Row::Item(item, amount @ 1..) => drop(state.items.insert(item.clone(), *amount)),
                Row::Meters(meters) => state.meters.clone_from(meters),
                Row::Screen(screen) => {
                    state.screen.clone_from(screen);
                    state
                        .screen
                        .panel
                        .take_if(|_| self.holding.closing.is_some());
                }
                Row::Status(status) => state.worlds.push(status.clone()),
                Row::Listing(it) => drop(state.listings.insert(it.dimension, it.clone())),
                Row::Cluster(cluster) => state.cluster = Some(cluster.clone()),
                Row::Recipes(recipes) => {
                    state.recipes.clone_from(recipes);
                    state.recipes.sort_by(|a, b| a.name.cmp(&b.name));
                }
                _ => {}
            }
        }
        if is_own || is_lobby {
            state.lines.clear();
            // A deletion may have been missed.
            for (topic, kept) in [
                (Topic::Own, KEPT_MESSAGES + KEPT_ASIDES),
                (Topic::Lobby, KEPT_LINES),
            ] {
                let lines = slots.rows(topic).rev().filter_map(|row| match row {
                    Row::Line(line) => Some(line.clone()),
                    _ => None,
                });
                state.lines.extend(lines.take(kept));
            }
            state.lines.sort_by_key(|line| line.id);
            self.look_for_lines(identity);
        }
    }

    /// Tells of a fault, but not of the same one in every frame.
    fn report(&mut self, outcome: Result<(), Box<dyn Error>>) {
        if let Some(fault) = outcome
            .err()
            .map(|error| error.to_string())
            .filter(|it| *it != self.last_fault)
        {
            self.last_fault.clone_from(&fault);
            self.events.push(Event::Fault(fault));
        }
    }
}
