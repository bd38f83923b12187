//! One identity, which calls reducers and reads tables.

use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

use hexfall_host::{Client, Row};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::socket::Socket;
use crate::{Database, Outcome, needed, wait_until};

/// Who a caller is. It goes into `json!` as a reducer's argument, comes out of a row, and displays
/// as SQL writes it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Identity([String; 1]);

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "0x{:0>64}", self.0[0].trim_start_matches("0x"))
    }
}

impl PartialEq for Identity {
    fn eq(&self, other: &Self) -> bool {
        self.to_string() == other.to_string()
    }
}

/// An identity on one database. It sees what a client with that identity would.
#[derive(Clone)]
pub struct Caller {
    pub(crate) client: Client,
    identity: Identity,
    socket: Arc<Mutex<Option<Socket>>>,
}

impl Caller {
    #[track_caller]
    pub(crate) fn fresh(url: &str, database: &str) -> Self {
        let (client, hex) = needed(Client::fresh(url, database));
        Self {
            client,
            identity: Identity([format!("0x{hex}")]),
            socket: Arc::default(),
        }
    }

    /// The same identity in another database.
    pub fn at(&self, database: &Database) -> Self {
        self.elsewhere(&database.host().url(), database.name())
    }

    pub(crate) fn elsewhere(&self, url: &str, database: &str) -> Self {
        Self {
            client: Client::new(url, database, self.token()),
            identity: self.identity(),
            socket: Arc::default(),
        }
    }

    /// Who this is.
    pub fn identity(&self) -> Identity {
        self.identity.clone()
    }

    /// The token that proves the identity.
    pub fn token(&self) -> &str {
        self.client.token()
    }

    /// Opens a connection, and keeps it. The game ticks only where a player is online.
    #[track_caller]
    pub fn go_online(&self) {
        self.keep(Some(Socket::open(&self.client)));
    }

    /// Closes that connection, and waits until the game knows.
    #[track_caller]
    pub fn go_offline(&self) {
        self.keep(None);
        // Asked as somebody else, since on a 2.x host a query is a connection too.
        let (url, name) = (self.client.database_url().split_once("/v1/database/"))
            .expect("a database's URL has its name");
        let (onlooker, identity) = (Self::fresh(url, name), self.identity());
        let query = format!("SELECT * FROM player WHERE identity = {identity} AND online = true");
        wait_until("the player to go", || onlooker.sql(&query).is_empty());
    }

    fn keep(&self, socket: Option<Socket>) {
        *self.socket.lock().unwrap_or_else(PoisonError::into_inner) = socket;
    }

    /// Calls any reducer, the game's own too, with a JSON array of its arguments.
    pub fn call(&self, reducer: &str, args: Value) -> Outcome {
        (self.client.call(reducer, &args)).map_err(|error| error.to_string())
    }

    /// Calls a reducer that must succeed.
    #[track_caller]
    pub fn must(&self, reducer: &str, args: Value) {
        if let Err(refusal) = self.call(reducer, args) {
            panic!("{reducer} was refused: {refusal}");
        }
    }

    /// Calls a reducer that must refuse, and gives the reason.
    #[track_caller]
    pub fn refusal(&self, reducer: &str, args: Value) -> String {
        match self.call(reducer, args) {
            Ok(()) => panic!("{reducer} was not refused"),
            Err(refusal) => refusal,
        }
    }

    /// Calls a reducer that must refuse, with a reason that includes `cause`.
    #[track_caller]
    pub fn refused(&self, reducer: &str, args: Value, cause: &str) {
        let reason = self.refusal(reducer, args);
        assert!(reason.contains(cause), "{reducer} said: {reason}");
    }

    /// Runs a query, and gives its rows by column name.
    #[track_caller]
    pub fn sql(&self, query: &str) -> Vec<Row> {
        needed((self.client.sql(query)).map_err(|error| format!("`{query}` failed: {error}")))
    }

    /// The same, with each row as a struct whose fields have the columns' names.
    #[track_caller]
    pub fn select<T: DeserializeOwned>(&self, query: &str) -> Vec<T> {
        let rows = self.sql(query).into_iter().map(Value::Object).collect();
        let typed = serde_json::from_value(rows);
        needed(typed.map_err(|error| format!("a row of `{query}` has another type: {error}")))
    }

    /// Fetches `schema?version=9`, `logs` or another page of the database.
    pub fn get(&self, page: &str) -> Result<String, String> {
        self.client.get(page).map_err(|error| error.to_string())
    }
}
