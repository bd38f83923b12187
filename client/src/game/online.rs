//! The backend of `play`: a database, over one connection after another.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use hexfall_play::{Link, Session, Standing, State};

use super::backend::Backend;
use crate::net::{Address, Connection, Credentials, NetError, Transport, rows};

/// Where to play, and as whom.
pub(crate) struct Joining {
    pub(crate) address: Address,
    pub(crate) credentials: Credentials,
    /// `None` keeps the name that the player has, or makes one up.
    pub(crate) name: Option<String>,
}

pub(crate) struct Online(Transport);

impl Online {
    /// Fails unless the database answers now, and has a world. Later it is waited for.
    pub(crate) fn open(joining: Joining) -> Result<(Self, Session), NetError> {
        let mut session = Session::new(RandomState::new().hash_one(()));
        let mut transport = Transport::open_as(joining.address, joining.credentials, &mut session)?;
        let opened = Instant::now();
        while session.state().standing == Standing::Connecting {
            transport.carry(&mut session, Duration::from_millis(20))?;
            session.tick(Duration::ZERO);
            if session.state().link == Link::Down {
                return Err(NetError::Disconnected);
            } else if opened.elapsed() > Connection::TIMEOUT {
                return Err(NetError::TimedOut("the list of worlds".to_owned()));
            }
        }
        require_admission(session.state())?;
        if session.state().standing == Standing::Watching && session.state().cluster.is_none() {
            require_home(session.state())?;
        }
        session.play(joining.name);
        Ok((Self(transport), session))
    }
}

impl Backend for Online {
    fn carry(&mut self, session: &mut Session, _: f64) -> anyhow::Result<()> {
        require_admission(session.state())?;
        Ok(self.0.carry(session, Duration::ZERO)?)
    }
}

fn require_admission(state: &State) -> Result<(), NetError> {
    match &state.standing {
        Standing::Refused(words) => Err(NetError::Refused(format!("cannot join: {words}"))),
        Standing::Adopted => Err(NetError::Refused(
            "this guest has signed in, and their account has the player; play as another with --profile".to_owned(),
        )),
        _ => Ok(()),
    }
}

/// Fails if no world can be entered, now or once it is planned.
pub(super) fn require_home(state: &State) -> Result<(), NetError> {
    let home = state.home().ok_or(NetError::NoWorld(0))?;
    rows::require_standing(home.dimension, home.phase, &home.error)
}
