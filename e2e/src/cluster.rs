//! Databases that are linked as one game, and players whose sessions go among them.

use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hexfall::net::{NetError, Transport};
use hexfall_play::{Event, Motion, Session, Ticket};

use crate::{Caller, Database, Finished, PATIENCE, programs, run};

/// Databases with one owner. Each has a small world in the dimension of its own number.
pub struct Cluster(Vec<Database>);

impl Deref for Cluster {
    type Target = [Database];

    fn deref(&self) -> &[Database] {
        &self.0
    }
}

impl Cluster {
    /// Publishes `wasm` as one database for each of `hosts`, which count up from 0, and links them.
    pub fn start(wasm: &Path, hosts: &[usize]) -> Self {
        let first = Database::of_game(wasm);
        first.generate(0, "flat", 1, 2, 2);
        Self::round(first, wasm, hosts)
    }

    /// The same, where the `first` is there already.
    pub fn round(first: Database, wasm: &Path, hosts: &[usize]) -> Self {
        let (mut running, mut all) = (vec![Arc::clone(first.host())], vec![first]);
        for (number, &host) in (0..).zip(hosts).skip(1) {
            if host == running.len() {
                running.push(all[0].twin_host());
            }
            let sibling = all[0].sibling(Arc::clone(&running[host]), &format!("hexfall-{number}"));
            let database = Database::from(sibling);
            database.publish(wasm);
            database.generate(number, "flat", 1, 2, 2);
            all.push(database);
        }
        let cluster = Self(all);
        cluster
            .link(&Vec::from_iter(cluster.iter().map(Database::place)))
            .success();
        for database in cluster.iter() {
            crate::wait_until("the link", || {
                database.count("world_link WHERE is_published = true") == 1
            });
        }
        running.iter().for_each(|host| host.flush());
        cluster
    }

    /// Runs `hexfall link` as the owner.
    pub fn link(&self, databases: &[String]) -> Finished {
        let token = self[0].owner().token();
        run(programs::hexfall()
            .arg("link")
            .args(databases)
            .env("HEXFALL_TOKEN", token))
    }

    /// The numbers of the databases that have a player of this identity.
    pub fn holders(&self, who: &Caller) -> Vec<usize> {
        let rows = format!("player WHERE identity = {}", who.identity());
        Vec::from_iter((0..self.len()).filter(|&number| self[number].count(&rows) > 0))
    }
}

/// A session, with the terminal's own transport.
pub struct Traveller {
    /// The session.
    pub session: Session,
    /// Its transport.
    pub transport: Transport,
    /// All that has happened in it.
    pub events: Vec<Event>,
    began: Instant,
}

impl Traveller {
    /// Connects as `who`, and follows their player.
    pub fn open(database: &Database, who: &Caller, number: u64) -> Result<Self, NetError> {
        let mut session = Session::new(number);
        let transport = Transport::open(database.address(), who.token(), &mut session)?;
        session.follow_player();
        Ok(Self {
            session,
            transport,
            events: Vec::new(),
            began: Instant::now(),
        })
    }

    /// One who has joined as `name`, wherever their player is.
    #[track_caller]
    pub fn playing(database: &Database, who: &Caller, name: &str) -> Self {
        let mut traveller = Self::open(database, who, 1).expect("the database lets them in");
        traveller.session.play(Some(name.to_owned()));
        traveller.until("a body", |it| it.dimension().is_some());
        traveller
    }

    /// The world that they stand in.
    pub fn dimension(&self) -> Option<u32> {
        let state = self.session.state();
        let me = state
            .me
            .as_ref()
            .filter(|_| state.is_live() && state.body.is_some());
        me.map(|me| me.dimension)
    }

    /// Lives through a frame, which waits up to `timeout` for the server.
    pub fn frame(&mut self, timeout: Duration) -> Result<(), NetError> {
        self.transport.carry(&mut self.session, timeout)?;
        self.session.tick(self.began.elapsed());
        self.session.walk(Motion::default(), timeout.as_secs_f64());
        self.events.extend(self.session.take_events());
        Ok(())
    }

    /// Runs frames until `is_done`.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut is_done: impl FnMut(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_done(self) {
            let standing = &self.session.state().standing;
            assert!(
                Instant::now() < deadline,
                "gave up waiting for {what}: {standing:?}"
            );
            self.frame(Duration::from_millis(5))
                .expect("the session goes on");
        }
    }

    /// Waits for the answer to what `ticket` stands for.
    #[track_caller]
    pub fn answer(&mut self, ticket: Ticket) -> Result<(), String> {
        let find = |it: &Self| {
            it.events.iter().find_map(|event| match event {
                Event::Answer(own, refusal) if *own == ticket => Some(refusal.clone()),
                _ => None,
            })
        };
        self.until("an answer", |it| find(it).is_some());
        find(self).flatten().map_or(Ok(()), Err)
    }
}
