//! Connects in the background, again and again if need be, always as the same identity.

use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use super::{Address, Connection, Keyring, NetError};

const FIRST_PAUSE: Duration = Duration::from_millis(200);
const LONGEST_PAUSE: Duration = Duration::from_secs(3);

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
            Self::Token(token) => return Connection::open(address, Some(token)),
            Self::Keyring(keyring) => keyring,
        };
        for token in keyring.tokens()? {
            match Connection::open(address, Some(&token)) {
                Err(NetError::BadToken(_)) => {}
                other => return other,
            }
        }
        let connection = Connection::open(address, None)?;
        keyring.add(connection.token())?;
        Ok(connection)
    }
}

/// Attempts to connect that go on until one succeeds, or this is dropped.
pub(crate) struct Dialer {
    attempts: Receiver<Result<Connection, NetError>>,
}

impl Dialer {
    pub(crate) fn start(address: Address, credentials: Credentials) -> Self {
        let (sender, attempts) = mpsc::channel();
        thread::spawn(move || {
            for pause in pauses() {
                thread::sleep(pause);
                let attempt = credentials.connect(&address);
                let is_connected = attempt.is_ok();
                if sender.send(attempt).is_err() || is_connected {
                    break;
                }
            }
        });
        Self { attempts }
    }

    /// The result of an attempt, if one has ended.
    pub(crate) fn poll(&self) -> Option<Result<Connection, NetError>> {
        self.attempts.try_recv().ok()
    }
}

/// The pause before each attempt.
fn pauses() -> impl Iterator<Item = Duration> {
    std::iter::successors(Some(FIRST_PAUSE), |pause| {
        Some((*pause * 2).min(LONGEST_PAUSE))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pause_doubles_up_to_three_seconds() {
        let millis: Vec<_> = pauses().take(7).map(|pause| pause.as_millis()).collect();
        assert_eq!(millis, [200, 400, 800, 1_600, 3_000, 3_000, 3_000]);
    }
}
