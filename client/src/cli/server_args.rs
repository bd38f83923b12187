//! The command-line arguments of every command that reaches a database.

use crate::net::{Address, Connection, NetError};

const DEFAULT_SERVER: &str = "http://127.0.0.1:3000";
const DEFAULT_DATABASE: &str = "hexfall";

/// `--server`, `--database` and `--token`.
#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct ServerArgs {
    /// The SpacetimeDB server [default: http://127.0.0.1:3000]
    #[arg(long, value_name = "URL")]
    #[allow(rustdoc::bare_urls, reason = "this is also the command's help")]
    server: Option<String>,

    /// The database's name or identity [default: hexfall]
    #[arg(long, value_name = "NAME")]
    database: Option<String>,

    /// Act as the identity that this token proves
    #[arg(long, env = "HEXFALL_TOKEN", hide_env_values = true)]
    token: Option<String>,
}

impl ServerArgs {
    /// Whether the user named a server or a database, for commands that can also work without.
    pub fn is_given(&self) -> bool {
        self.server.is_some() || self.database.is_some()
    }

    /// The database's address, with the defaults filled in.
    pub fn address(&self) -> Result<Address, NetError> {
        Address::new(
            self.server.as_deref().unwrap_or(DEFAULT_SERVER),
            self.database.as_deref().unwrap_or(DEFAULT_DATABASE),
        )
    }

    /// Connects as the token's identity, or else as a new one that is not kept.
    pub fn connect(&self) -> Result<Connection, NetError> {
        Connection::open(&self.address()?, self.token())
    }

    /// The token, without the space that a file or a paste leaves round it. An empty one is none.
    pub fn token(&self) -> Option<&str> {
        self.token
            .as_deref()
            .map(str::trim)
            .filter(|token| !token.is_empty())
    }
}
