//! What can go wrong between the client and a database, each with its fix.

use std::path::PathBuf;

use super::Address;
use crate::text::{printable, printable_lines};

/// A failure to reach a database, or its refusal. The message is safe to print in a terminal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    /// The server's URL is malformed.
    #[error("{url:?} is not a server's URL, such as http://127.0.0.1:3000: {reason}")]
    BadUrl {
        /// The URL as it was given.
        url: String,
        /// What is wrong with it.
        reason: &'static str,
    },
    /// The database's name is malformed.
    #[error("{0:?} is not a database's name: use letters, digits and hyphens")]
    BadDatabaseName(String),
    /// Nothing that speaks SpacetimeDB's protocol answers at the address.
    #[error(
        "no SpacetimeDB server answers at {server}: {}; start one with scripts/serve, or name another with --server",
        printable(cause)
    )]
    NoServer {
        /// The server's URL.
        server: String,
        /// What happened instead.
        cause: String,
    },
    /// The server has no such database.
    #[error(
        "the server at {} has no database named {}; publish the module there, or name another with --database",
        .0.server(), .0.database()
    )]
    NoDatabase(Address),
    /// The token is malformed, has expired or comes from another server.
    #[error("the server at {} does not accept this token; give --token or HEXFALL_TOKEN one that it issued", .0.server())]
    BadToken(Address),
    /// The database has no world in this dimension.
    #[error(
        "the database has no world in dimension {0}; its owner can make one with `spacetime call -s SERVER DATABASE {call}`",
        call = generating_call(*.0)
    )]
    NoWorld(u32),
    /// The world exists, but cannot be used.
    #[error("the world in dimension {dimension} {}", printable(problem))]
    WorldUnavailable {
        /// The world's dimension.
        dimension: u32,
        /// The rest of the sentence.
        problem: String,
    },
    /// The database's tables or rows are not what this client knows.
    #[error("the database does not hold a Hexfall module that this client can read: {}", printable(.0))]
    Incompatible(String),
    /// A reducer returned this error, and changed nothing.
    #[error("{}", printable_lines(.0))]
    Refused(String),
    /// The game's `on_connect` has refused the client, in these words.
    #[error("the server turned you away: {}", printable(.0))]
    TurnedAway(String),
    /// The connection has ended.
    #[error("the connection to the server was lost")]
    Disconnected,
    /// The server went quiet while the client waited for this.
    #[error("gave up waiting for {0}")]
    TimedOut(String),
    /// The file that keeps the player's identity cannot be read or written.
    #[error("cannot keep your identity in {}: {cause}; set HEXFALL_HOME to a folder that you can write to", path.display())]
    IdentityFile {
        /// The file.
        path: PathBuf,
        /// The system's error.
        cause: String,
    },
}

impl NetError {
    /// Reads the cause from the SDK's failure to connect, which offers nothing but text.
    pub(super) fn from_handshake(address: &Address, sdk_error: &str) -> Self {
        let status = sdk_error
            .split_once("HTTP error: ")
            .map(|(_, status)| status);
        let cause = match status {
            // A name that no database could have gets 400.
            Some(status) if status.starts_with("404") || status.starts_with("400") => {
                return Self::NoDatabase(address.clone());
            }
            Some(status) if status.starts_with("401") => return Self::BadToken(address.clone()),
            Some(status) => format!("the reply was {status}"),
            None => sdk_error
                .rsplit(": ")
                .next()
                .unwrap_or(sdk_error)
                .to_owned(),
        };
        Self::NoServer {
            server: address.server(),
            cause,
        }
    }
}

fn generating_call(dimension: u32) -> String {
    match dimension {
        0 => "generate_world 42 32 32".to_owned(),
        _ => format!("generate_dimension {dimension} default 42 32 32"),
    }
}
