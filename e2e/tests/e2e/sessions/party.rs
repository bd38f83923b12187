//! Sessions, each behind a network that delays, reorders and loses what it carries.

use std::collections::VecDeque;
use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_play::{Event, Incoming, Motion, Outgoing, Prediction, Session, Ticket};
use hexfall_wire::{Call, Contents, Header, Me, Row};
use hexfall_world::WorldStore;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::servers::Server;

const FRAME: Duration = Duration::from_millis(20);
const PATIENCE_FRAMES: u32 = 3000;

pub struct Client {
    pub session: Session,
    pub motion: Motion,
    pub events: Vec<Event>,
    /// Whether what the server sends is held up.
    pub is_deaf: bool,
    pub calls: usize,
    account: usize,
    is_connected: bool,
    /// What is on its way, each with the frame in which it arrives.
    sent: VecDeque<(u32, Outgoing)>,
    coming: Vec<(u32, Vec<Incoming>)>,
}

impl Client {
    /// The answer to what `ticket` stands for, once it has come.
    pub fn answer(&self, ticket: Ticket) -> Option<Option<&str>> {
        self.events.iter().find_map(|event| match event {
            Event::Answer(own, refusal) if *own == ticket => Some(refusal.as_deref()),
            _ => None,
        })
    }

    pub fn feet(&self) -> Option<VoxelCoordinates> {
        Some(self.session.state().body.as_ref()?.feet())
    }

    /// Every chunk that it shows.
    pub fn shown(&self) -> Vec<(ChunkCoordinates, Contents)> {
        let world = self.session.state().world.as_ref().unwrap();
        let chunks = world.memory().size().chunks(0);
        let contents = |chunk| {
            let data = world.data(chunk).unwrap();
            (chunk, Contents::new(data.resources, data.light, data.edits))
        };
        chunks
            .filter(|&chunk| world.shows(chunk))
            .map(contents)
            .collect()
    }
}

pub struct Party<S> {
    pub server: S,
    pub clients: Vec<Client>,
    /// The frames that every message takes, and the most that one takes beyond those.
    pub least_delay: u32,
    pub delay: u32,
    /// What the sessions are told, as if they were in a crowd of so many.
    pub pace: u16,
    random: ChaCha8Rng,
    frame: u32,
}

impl<S: Server> Party<S> {
    /// One whose `players` have all arrived.
    pub fn new(server: S, seed: u64, players: usize) -> Self {
        let mut party = Self {
            server,
            clients: Vec::new(),
            delay: 0,
            least_delay: 0,
            pace: Me::pace_among(0),
            random: ChaCha8Rng::seed_from_u64(seed),
            frame: 0,
        };
        (0..players).for_each(|account| party.add(account, &format!("Player {account}")));
        party.until("all to arrive", |all| {
            all.iter().all(|it| it.feet().is_some())
        });
        party
    }

    pub fn add(&mut self, account: usize, name: &str) {
        let mut session = Session::new(self.random.next_u64());
        session.play(Some(name.to_owned()));
        self.clients.push(Client {
            session,
            motion: Motion::default(),
            events: Vec::new(),
            is_deaf: false,
            calls: 0,
            account,
            is_connected: false,
            sent: VecDeque::new(),
            coming: Vec::new(),
        });
        self.connect(self.clients.len() - 1);
    }

    /// A random number.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.random.next_u32() % bound
    }

    pub fn connect(&mut self, line: usize) {
        let client = &mut self.clients[line];
        if !std::mem::replace(&mut client.is_connected, true) {
            client
                .session
                .connect(self.server.open(line, client.account));
        }
    }

    /// Ends a connection, and loses all that was on its way.
    pub fn cut(&mut self, line: usize) {
        let client = &mut self.clients[line];
        (
            client.is_connected,
            client.is_deaf,
            client.sent,
            client.coming,
        ) = Default::default();
        client.session.disconnect();
        self.server.hang_up(line);
    }

    pub fn run_frame(&mut self) {
        self.frame += 1;
        self.server.wait(FRAME);
        let now = self.frame;
        let mut arrival = || now + self.least_delay + self.random.next_u32() % (self.delay + 1);
        for (line, client) in self.clients.iter_mut().enumerate() {
            if client.is_connected {
                let outgoing = client.session.take_outgoing().into_iter();
                let outgoing = outgoing
                    .inspect(|it| client.calls += usize::from(matches!(it, Outgoing::Call(_))));
                client
                    .sent
                    .extend(outgoing.map(|message| (arrival(), message)));
                // A socket keeps its order. It is an SDK that lets one message overtake another.
                let due = client.sent.iter().take_while(|sent| sent.0 <= now).count();
                let due = client.sent.drain(..due).map(|(_, message)| message);
                let sent = self
                    .server
                    .trade(line, due.map(at_no_pace).collect())
                    .into_iter();
                client
                    .coming
                    .extend(sent.map(|message| (arrival(), message)));
                let due = (client.coming).extract_if(.., |it| it.0 <= now && !client.is_deaf);
                due.flat_map(|it| it.1)
                    .for_each(|incoming| client.session.receive(at_pace(self.pace, incoming)));
            }
            client.session.tick(FRAME * now);
            client.session.walk(client.motion, FRAME.as_secs_f64());
            client.events.extend(client.session.take_events());
        }
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_done: impl FnMut(&[Client]) -> bool) {
        let deadline = self.frame + PATIENCE_FRAMES;
        while !is_done(&self.clients) {
            assert!(self.frame < deadline, "gave up waiting for {what}");
            self.run_frame();
        }
    }

    /// Lets all that is on its way arrive, and then holds what each client shows to the server's rows.
    #[track_caller]
    pub fn assert_all_agree(&mut self) {
        // Longer than a batch and the longest delay take.
        let (mut calm, enough) = (
            0,
            25 + 2 * (self.least_delay + self.delay) + u32::from(self.pace) / 20,
        );
        let mut stances = Vec::new();
        self.until("all to settle", |all| {
            let is_calm = |it: &Client| {
                it.session.is_loaded(u32::MAX) && it.session.is_settled() && it.session.is_free()
            };
            let now = Vec::from_iter(
                all.iter()
                    .map(|it| it.session.state().body.as_ref().map(Prediction::stance)),
            );
            let is_still = std::mem::replace(&mut stances, now) == stances;
            calm = if is_still && all.iter().all(is_calm) {
                calm + 1
            } else {
                0
            };
            calm > enough
        });
        for (line, client) in self.clients.iter().enumerate() {
            let fault = client
                .events
                .iter()
                .find(|it| matches!(it, Event::Fault(_)));
            assert_eq!(fault, None);
            let shown = client.shown();
            assert_eq!(
                client.feet(),
                Some(self.server.feet(client.account)),
                "{line}"
            );
            assert!(shown.len() >= client.session.interest().unwrap().chunks().len());
            for (chunk, shown) in shown {
                let stored = self.server.contents(chunk);
                assert_eq!(shown.resources, stored.resources, "{line}: {chunk}");
                assert!(shown.edits == stored.edits, "{line}: the edits of {chunk}");
                assert!(shown.light == stored.light, "{line}: the light of {chunk}");
            }
        }
    }
}

fn at_pace(pace: u16, incoming: Incoming) -> Incoming {
    if let Incoming::Row(bytes) = &incoming
        && let Ok((header, rest)) = Header::read(bytes)
        && let Ok(Some(Row::Me(Some(me)))) = Row::read(rest)
    {
        let row = Row::Me(Some(Me { pace, ..me }));
        return Incoming::Row(row.to_bytes(header.topic, header.stamp));
    }
    incoming
}

fn at_no_pace(message: Outgoing) -> Outgoing {
    if let Outgoing::Call(bytes) = &message
        && let Ok(mut call) = Call::read(bytes)
    {
        call.walk
            .iter_mut()
            .for_each(|walk| walk.pace = Me::pace_among(0));
        return Outgoing::Call(call.to_bytes());
    }
    message
}
