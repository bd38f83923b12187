//! The backend of `play`: a database, over one connection after another.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use hexfall_play::{Link, Session, Standing, State};
use hexfall_sim::Refusal;

use super::backend::Backend;
use crate::net::{Address, Connection, Credentials, Dialer, NetError, rows};

/// Where to play, and as whom.
pub(crate) struct Joining {
    pub(crate) address: Address,
    pub(crate) credentials: Credentials,
    /// `None` keeps the name that the player has, or makes one up.
    pub(crate) name: Option<String>,
}

pub(crate) struct Online {
    joining: Joining,
    line: Line,
}

enum Line {
    Up(Box<Connection>),
    Down(Dialer),
}

impl Online {
    /// Fails unless the database answers now, and has a world. Later it is waited for.
    pub(crate) fn open(joining: Joining) -> Result<(Self, Session), NetError> {
        let mut connection = joining.credentials.connect(&joining.address)?;
        let (mut session, opened) = (
            Session::new(RandomState::new().hash_one(())),
            Instant::now(),
        );
        session.connect(connection.player());
        while session.state().standing == Standing::Connecting {
            connection.carry(&mut session, Duration::from_millis(20))?;
            session.tick(Duration::ZERO);
            if opened.elapsed() > Connection::TIMEOUT {
                return Err(NetError::TimedOut("the list of worlds".to_owned()));
            }
        }
        require_admission(session.state())?;
        if session.state().standing == Standing::Watching {
            require_home(session.state())?;
        }
        session.play(joining.name.clone());
        let line = Line::Up(Box::new(connection));
        Ok((Self { joining, line }, session))
    }

    fn dial(&mut self, session: &mut Session) {
        let Joining {
            address,
            credentials,
            ..
        } = &self.joining;
        session.disconnect();
        self.line = Line::Down(Dialer::start(
            address.clone(),
            credentials.clone(),
            session.retry_pause(),
        ));
    }
}

impl Backend for Online {
    fn carry(&mut self, session: &mut Session, _: f64) -> anyhow::Result<()> {
        require_admission(session.state())?;
        let outcome = match &mut self.line {
            Line::Up(_) if session.state().link == Link::Dead => Err(NetError::Disconnected),
            Line::Up(connection) => connection.carry(session, Duration::ZERO),
            Line::Down(dialer) => dialer.poll().transpose().map(|connection| {
                if let Some(connection) = connection {
                    session.connect(connection.player());
                    self.line = Line::Up(Box::new(connection));
                }
            }),
        };
        match outcome {
            // A host that is starting may not know its databases yet.
            Err(NetError::NoServer { .. } | NetError::NoDatabase(_) | NetError::Disconnected) => {
                self.dial(session);
            }
            Err(NetError::TurnedAway(words)) if Refusal::is_temporary(&words) => self.dial(session),
            other => other?,
        }
        Ok(())
    }
}

fn require_admission(state: &State) -> Result<(), NetError> {
    match &state.standing {
        Standing::Refused(words) => Err(NetError::Refused(format!("cannot join: {words}"))),
        _ => Ok(()),
    }
}

/// Fails if no world can be entered, now or once it is planned.
pub(super) fn require_home(state: &State) -> Result<(), NetError> {
    let home = state.home().ok_or(NetError::NoWorld(0))?;
    rows::require_standing(home.dimension, home.phase, &home.error)
}
