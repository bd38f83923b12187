//! One identity that calls reducers and runs SQL over the host's HTTP API.

use serde_json::{Map, Value, json};
use spacetimedb_sats::de::DeserializeOwned;
use spacetimedb_sats::de::serde::DeserializeWrapper;
use spacetimedb_sdk::Identity;

use crate::PATIENCE;

/// A row of a query's result, by column name.
pub type Row = Map<String, Value>;

/// An identity on one database.
#[derive(Clone)]
pub struct Caller {
    agent: ureq::Agent,
    database_url: String,
    identity: Identity,
    token: String,
}

impl Caller {
    /// Asks the host at `url` for a new identity.
    pub(crate) fn fresh(url: &str, database: &str) -> Self {
        let reply = answer(ureq::post(&format!("{url}/v1/identity")).call());
        let reply: Value = serde_json::from_str(&reply.expect("the host gives an identity"))
            .expect("an identity is JSON");
        let text = |key: &str| reply[key].as_str().expect("an identity and its token");
        let identity = Identity::from_hex(text("identity")).expect("an identity is hexadecimal");
        Self {
            agent: ureq::AgentBuilder::new().timeout(PATIENCE).build(),
            database_url: format!("{url}/v1/database/{database}"),
            identity,
            token: text("token").to_owned(),
        }
    }

    /// Who this is.
    pub fn identity(&self) -> Identity {
        self.identity
    }

    /// The identity as a reducer's argument.
    pub fn identity_arg(&self) -> Value {
        json!([self.identity_literal()])
    }

    /// The identity as a literal in SQL.
    pub fn identity_literal(&self) -> String {
        format!("0x{}", self.identity.to_hex())
    }

    /// The token that proves the identity.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// Calls a reducer with a JSON array of arguments. An error holds the host's or module's text.
    pub fn call(&self, reducer: &str, args: Value) -> Result<(), String> {
        self.post(&format!("call/{reducer}"), &args.to_string())
            .map(drop)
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
            Err(refusal) => refusal.trim().to_owned(),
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
        let (columns, rows) = self.query(query);
        let named = |values: Vec<Value>| columns.iter().cloned().zip(values).collect();
        rows.into_iter().map(named).collect()
    }

    /// Runs a `SELECT *`, and gives its rows as the bindings' row type.
    #[track_caller]
    pub fn rows<T: DeserializeOwned>(&self, query: &str) -> Vec<T> {
        let typed = |values: Vec<Value>| match serde_json::from_value(Value::Array(values)) {
            Ok(DeserializeWrapper(row)) => row,
            Err(error) => panic!("a row of `{query}` has another type: {error}"),
        };
        self.query(query).1.into_iter().map(typed).collect()
    }

    /// Fetches `schema?version=9`, `logs` or another page of the database.
    pub fn get(&self, path: &str) -> Result<String, String> {
        answer(self.request("GET", path).call())
    }

    #[track_caller]
    fn query(&self, query: &str) -> (Vec<String>, Vec<Vec<Value>>) {
        let reply = match self.post("sql", query) {
            Ok(reply) => reply,
            Err(error) => panic!("`{query}` failed: {error}"),
        };
        let mut reply: Value = serde_json::from_str(&reply).expect("a result is JSON");
        let rows = serde_json::from_value(reply[0]["rows"].take()).expect("rows are arrays");
        let columns = reply[0]["schema"]["elements"]
            .as_array()
            .into_iter()
            .flatten();
        let name = |column: &Value| column["name"]["some"].as_str().unwrap_or("").to_owned();
        (columns.map(name).collect(), rows)
    }

    fn post(&self, path: &str, body: &str) -> Result<String, String> {
        let request = self.request("POST", path);
        answer(
            request
                .set("Content-Type", "application/json")
                .send_string(body),
        )
    }

    fn request(&self, method: &str, path: &str) -> ureq::Request {
        // A kept connection would be dead after a restart, and a call must not be sent twice.
        self.agent
            .request(method, &format!("{}/{path}", self.database_url))
            .set("Authorization", &format!("Bearer {}", self.token))
            .set("Connection", "close")
    }
}

/// The body of a reply, as `Err` unless its status is a success.
fn answer(reply: Result<ureq::Response, ureq::Error>) -> Result<String, String> {
    let body = |response: ureq::Response| {
        std::io::read_to_string(response.into_reader()).map_err(|error| error.to_string())
    };
    match reply {
        Ok(response) => body(response),
        Err(ureq::Error::Status(_, response)) => Err(body(response)?),
        Err(error) => Err(format!("no answer from the host: {error}")),
    }
}
