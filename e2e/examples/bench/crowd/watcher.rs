//! A whole session in the midst of the crowd, which times how long their torches take to show.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use hexfall::net::Connection;
use hexfall_e2e::PATIENCE;
use hexfall_play::{Event, LoadedWorld, Session};

use super::land::Land;

const FRAME: Duration = Duration::from_millis(16);
/// A torch that has not shown after this long was refused.
const REFUSED_AFTER: Duration = Duration::from_secs(5);

pub struct Watcher {
    connection: Connection,
    session: Session,
    born: Instant,
}

impl Watcher {
    /// Waits until it sees all the land round the start.
    pub fn arrive(connection: Connection, land: &Land) -> Result<Self> {
        let mut session = Session::new(0);
        session.connect(connection.player());
        session.watch(0);
        session.look_at(land.start.to_hex());
        let mut watcher = Self {
            connection,
            session,
            born: Instant::now(),
        };
        while !watcher.session.is_settled() {
            ensure!(
                watcher.born.elapsed() < PATIENCE,
                "the watcher's chunks never came"
            );
            watcher.connection.carry(&mut watcher.session, FRAME)?;
            watcher.session.tick(watcher.born.elapsed());
        }
        Ok(watcher)
    }

    /// The seconds from the sending of each torch in its view to its showing, until `end`.
    pub fn watch(&mut self, land: &Land, end: Instant) -> Result<Vec<f64>> {
        let torch = land.world.catalog().require_block("torch")?.id;
        let (mut awaited, mut waits) = (HashMap::new(), Vec::new());
        while Instant::now() < end {
            self.connection.carry(&mut self.session, FRAME)?;
            let (world, sent) = (self.world()?, std::mem::take(&mut land.activity().torches));
            let is_new = |at| world.memory().world().block(at) != Ok(torch);
            awaited.extend(
                sent.into_iter()
                    .filter(|&(at, _)| world.shows(world.chunk_of(at.to_hex())) && is_new(at)),
            );

            self.session.tick(self.born.elapsed());
            let has_changed =
                (self.session.take_events().iter()).any(|event| matches!(event, Event::Chunk(_)));
            let mut voxels = self.world()?.memory().world();
            awaited.retain(|&at, sent: &mut Instant| {
                let shows = has_changed && voxels.block(at) == Ok(torch);
                waits.extend(shows.then(|| sent.elapsed().as_secs_f64()));
                !shows && sent.elapsed() < REFUSED_AFTER
            });
        }
        Ok(waits)
    }

    fn world(&self) -> Result<&LoadedWorld> {
        self.session
            .state()
            .world
            .as_ref()
            .context("the world has gone")
    }
}
