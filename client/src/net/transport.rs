//! All of a session's transport: one connection after another, to whichever database has its player.

use std::time::Duration;

use hexfall_play::{Errand, Link, Session};
use hexfall_sim::Refusal;

use super::dialer::Dialled;
use super::{Address, Connection, Credentials, Dialer, Keyring, NetError};

const HELD_BACK: &str = "that world is on another server, and this token may not leave its own; --trust-links lets --token do so";

/// Carries a [`Session`]. It connects again after a loss, and follows the player from database to database.
pub struct Transport {
    /// The player's own credentials, for a database that a game is entered by.
    own: Credentials,
    first: Route,
    second: Option<Route>,
}

struct Route {
    address: Address,
    credentials: Credentials,
    line: Line,
}

enum Line {
    Up(Box<Dialled>),
    Down(Dialer),
}

impl Route {
    fn dial(address: Address, credentials: Credentials, pause: Duration) -> Self {
        let line = Line::Down(Dialer::start(address.clone(), credentials.clone(), pause));
        Self {
            address,
            credentials,
            line,
        }
    }

    /// The connection, if it has just been made.
    fn poll(&mut self) -> Result<Option<&Connection>, NetError> {
        let Line::Down(dialer) = &self.line else {
            return Ok(None);
        };
        let Some(dialled) = dialer.poll().transpose()? else {
            return Ok(None);
        };
        self.line = Line::Up(Box::new(dialled));
        Ok(self.dialled().map(|it| &it.0))
    }

    fn dialled(&self) -> Option<&Dialled> {
        match &self.line {
            Line::Up(dialled) => Some(dialled),
            Line::Down(_) => None,
        }
    }
}

impl Transport {
    /// Connects `session` as the identity that `token` proves. It fails unless the database answers now.
    pub fn open(address: Address, token: &str, session: &mut Session) -> Result<Self, NetError> {
        Self::open_as(address, Credentials::Token(token.to_owned(), true), session)
    }

    pub(crate) fn open_as(
        address: Address,
        own: Credentials,
        session: &mut Session,
    ) -> Result<Self, NetError> {
        let dialled = own.connect(&address)?;
        session.connect(dialled.0.player());
        let first = Route {
            address,
            credentials: own.clone(),
            line: Line::Up(Box::new(dialled)),
        };
        Ok(Self {
            own,
            first,
            second: None,
        })
    }

    /// The database that it is connected to, or is trying to reach.
    pub fn address(&self) -> &Address {
        &self.first.address
    }

    /// Trades messages with `session`, and waits up to `timeout` if none has come. It fails only
    /// for what waiting will not mend.
    pub fn carry(&mut self, session: &mut Session, timeout: Duration) -> Result<(), NetError> {
        self.run_errands(session);
        let outcome = match &mut self.first.line {
            Line::Up(_) if session.state().link == Link::Dead => Err(NetError::Disconnected),
            Line::Up(dialled) => dialled.0.carry(session, timeout),
            Line::Down(_) => self.first.poll().map(|connection| match connection {
                Some(connection) => session.connect(connection.player()),
                None => std::thread::sleep(timeout),
            }),
        };
        match outcome {
            // A host that is starting may not know its databases yet.
            Err(NetError::NoServer { .. } | NetError::NoDatabase(_) | NetError::Disconnected) => {}
            Err(NetError::TurnedAway(words)) if Refusal::is_temporary(&words) => {}
            other => return other,
        }
        self.reconnect(session);
        Ok(())
    }

    /// Gives the connection up, and makes another.
    pub fn reconnect(&mut self, session: &mut Session) {
        session.disconnect();
        let (address, credentials) = (self.first.address.clone(), self.first.credentials.clone());
        self.first = Route::dial(address, credentials, session.retry_pause());
    }

    fn run_errands(&mut self, session: &mut Session) {
        for errand in session.take_errands() {
            let second = self.second.take();
            match errand {
                Errand::Dial {
                    server,
                    database,
                    is_entrance,
                } => match self.route_to(&server, &database, is_entrance) {
                    Ok(route) => self.second = Some(route),
                    Err(words) => session.dialled(Err(words)),
                },
                Errand::HangUp => {}
                Errand::Switch => {
                    if let Some(second) = second {
                        self.first = second;
                    }
                    if let Some((connection, _)) = self.first.dialled() {
                        session.connect(connection.player());
                    }
                }
            }
        }
        let outcome = self.second.as_mut().and_then(|it| it.poll().transpose());
        if let Some(outcome) = outcome {
            session.dialled(
                outcome
                    .map(Connection::player)
                    .map_err(|error| match error {
                        NetError::TurnedAway(words) => words,
                        NetError::BadToken(_) => "that world's server does not know you".to_owned(),
                        _ => Errand::NO_ANSWER.to_owned(),
                    }),
            );
        }
    }

    fn route_to(&self, server: &str, database: &str, is_entrance: bool) -> Result<Route, String> {
        let address = Address::new(server, database).map_err(|error| error.to_string())?;
        let (connection, may_leave) = self.first.dialled().ok_or(Errand::NO_ANSWER)?;
        let is_same_host = address.server_key() == self.first.address.server_key();
        let credentials = match &self.own {
            Credentials::Profile(profile) if is_entrance => {
                // A bare token is this game's, whichever of its databases has seen it first.
                let share = || {
                    let keyring = Keyring::of_user(&address, profile)?;
                    let is_next = keyring
                        .tokens()?
                        .first()
                        .is_some_and(|it| it == connection.token());
                    is_next.then(|| keyring.add(connection.token())).transpose()
                };
                if is_same_host && *may_leave {
                    share().map_err(|error| error.to_string())?;
                }
                self.own.clone()
            }
            Credentials::Recovery(..) if is_entrance => self.own.clone(),
            _ if is_same_host || *may_leave => {
                Credentials::Token(connection.token().to_owned(), *may_leave)
            }
            _ => return Err(HELD_BACK.to_owned()),
        };
        Ok(Route::dial(address, credentials, Duration::ZERO))
    }
}
