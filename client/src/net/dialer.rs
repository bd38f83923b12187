//! Connects in the background, always as the same identity.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::{Address, Connection, Keyring, NetError};

/// Where a player's identity comes from.
#[derive(Clone)]
pub(crate) enum Credentials {
    /// A token, and whether it may go to other hosts of the same game.
    Token(String, bool),
    /// The one that this profile has for the database, or else a new one, which is then kept.
    Profile(String),
    /// A recovery code, which this profile keeps once it has worked.
    Recovery(String, String),
}

/// A connection, and whether its token may go to other hosts of the same game.
pub(crate) type Dialled = (Connection, bool);

impl Credentials {
    /// Makes one attempt to connect.
    pub(crate) fn connect(&self, address: &Address) -> Result<Dialled, NetError> {
        let open = |token| Connection::open_for_session(address, token);
        let (keyring, connection) = match self {
            Self::Token(token, may_leave) => return Ok((open(Some(token))?, *may_leave)),
            Self::Recovery(profile, code) => {
                (Keyring::of_user(address, profile)?, open(Some(code))?)
            }
            Self::Profile(profile) => {
                let keyring = Keyring::of_user(address, profile)?;
                for token in keyring.tokens()? {
                    match Connection::open_for_session(address, Some(&token)) {
                        Err(NetError::BadToken(_)) => {}
                        other => return Ok((other?, keyring.claim(&token)?)),
                    }
                }
                (keyring, open(None)?)
            }
        };
        keyring.add(connection.token())?;
        Ok((connection, true))
    }
}

/// One attempt to connect.
pub(crate) struct Dialer(Receiver<Result<Dialled, NetError>>);

impl Dialer {
    /// Makes it after `pause`.
    pub(crate) fn start(address: Address, credentials: Credentials, pause: Duration) -> Self {
        let (sender, attempt) = mpsc::channel();
        thread::spawn(move || {
            thread::sleep(pause);
            // The player may have quit.
            let _ = sender.send(credentials.connect(&address));
        });
        Self(attempt)
    }

    /// Its result, once it has ended.
    pub(crate) fn poll(&self) -> Option<Result<Dialled, NetError>> {
        self.0.try_recv().ok()
    }
}
