//! The backend of `play`: a database, over one connection after another.

mod report;
mod session;
mod visit;

use hexfall_play::{Notice, State};
use hexfall_sim::Command;

use super::backend::Backend;
use crate::net::{Address, Credentials, Dialer, NetError};
use session::Session;

/// Where to play, and as whom.
pub(crate) struct Joining {
    pub(crate) address: Address,
    pub(crate) credentials: Credentials,
    /// `None` keeps the name that the player has, or makes one up.
    pub(crate) name: Option<String>,
}

/// A player in a database. What they see stays on the screen while the connection is down.
pub(crate) struct Online {
    joining: Joining,
    link: Link,
    state: State,
    /// The seed of the world in `state`, which tells it from another of the same dimension.
    seed: Option<u64>,
}

enum Link {
    Up(Box<Session>),
    Down(Dialer),
}

impl Online {
    /// Fails unless the database answers now, and has a world. Later it is waited for.
    pub(crate) fn open(joining: Joining) -> Result<Self, NetError> {
        let connection = joining.credentials.connect(&joining.address)?;
        let mut session = Session::new(connection, joining.name.clone());
        session.require_world()?;
        Ok(Self {
            joining,
            link: Link::Up(Box::new(session)),
            state: State::default(),
            seed: None,
        })
    }

    fn hang_up(&mut self) {
        self.link = Link::Down(Dialer::start(
            self.joining.address.clone(),
            self.joining.credentials.clone(),
        ));
        let state = &mut self.state;
        (
            state.is_live,
            state.steps_under_way,
            state.actions_under_way,
        ) = (false, 0, 0);
        state.notice = Some(Notice::Busy(
            "Connection lost. Reconnecting…".to_owned(),
            None,
        ));
    }
}

impl Backend for Online {
    fn update(&mut self, _seconds: f64) -> anyhow::Result<()> {
        match &mut self.link {
            Link::Up(session) => match session.update(&mut self.state, &mut self.seed) {
                Err(NetError::Disconnected) => self.hang_up(),
                other => other?,
            },
            Link::Down(dialer) => match dialer.poll() {
                Some(Ok(connection)) => {
                    let session = Session::new(connection, self.joining.name.clone());
                    self.link = Link::Up(Box::new(session));
                }
                // A host that is starting may not know its databases yet.
                None
                | Some(Err(
                    NetError::NoServer { .. } | NetError::NoDatabase(_) | NetError::Disconnected,
                )) => {}
                Some(Err(error)) => return Err(error.into()),
            },
        }
        Ok(())
    }

    fn request(&mut self, command: Command) {
        if let Link::Up(session) = &mut self.link {
            session.send(command, &mut self.state);
        }
    }

    fn state(&mut self) -> &mut State {
        &mut self.state
    }
}
