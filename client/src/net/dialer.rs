//! Connects in the background, always as the same identity.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::{Address, Connection, Keyring, NetError};

/// Where a player's identity comes from.
#[derive(Clone)]
pub(crate) enum Credentials {
    /// One given on the command line.
    Token(String),
    /// The one that this server issued before, or else a new one, which is then kept.
    Keyring(Keyring),
}

impl Credentials {
    /// Makes one attempt to connect.
    pub(crate) fn connect(&self, address: &Address) -> Result<Connection, NetError> {
        let keyring = match self {
            Self::Token(token) => return Connection::open_for_session(address, Some(token)),
            Self::Keyring(keyring) => keyring,
        };
        for token in keyring.tokens()? {
            match Connection::open_for_session(address, Some(&token)) {
                Err(NetError::BadToken(_)) => {}
                other => return other,
            }
        }
        let connection = Connection::open_for_session(address, None)?;
        keyring.add(connection.token())?;
        Ok(connection)
    }
}

/// One attempt to connect.
pub(crate) struct Dialer(Receiver<Result<Connection, NetError>>);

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
    pub(crate) fn poll(&self) -> Option<Result<Connection, NetError>> {
        self.0.try_recv().ok()
    }
}
