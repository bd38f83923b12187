//! One identity on one database, over the host's HTTP API.

use std::fmt;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::PATIENCE;

/// A row of a query's result, by column name.
pub type Row = Map<String, Value>;

/// Why a request came to nothing.
#[derive(Debug, thiserror::Error)]
pub enum HttpError {
    /// The host or the module said no, with this status and text.
    #[error("{1}")]
    Refused(u16, String),
    /// No answer came, or it made no sense.
    #[error("no answer from the host: {0}")]
    NoAnswer(String),
}

type Result<T> = std::result::Result<T, HttpError>;

/// One record of a module's log.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct LogLine {
    /// How grave it is.
    pub level: Level,
    /// When it was written, in microseconds since the Unix epoch.
    pub ts: u64,
    /// The Rust module that wrote it.
    pub target: Option<String>,
    /// What it says.
    pub message: String,
}

/// How grave a [`LogLine`] is, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[expect(missing_docs, reason = "they are the levels of the `log` crate")]
pub enum Level {
    Trace,
    Debug,
    Info,
    Warn,
    Error,
    Panic,
}

impl LogLine {
    /// Whether the module wrote it, or else it is a warning or worse.
    pub fn is_news(&self) -> bool {
        let is_the_hosts = self
            .target
            .as_deref()
            .is_none_or(|target| target == "__spacetimedb__");
        !is_the_hosts || self.level > Level::Info
    }
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = format!("{:?}", self.level).to_lowercase();
        write!(f, "[{level}] {}", self.message)
    }
}

/// An identity on one database, which need not exist yet.
#[derive(Clone)]
pub struct Client {
    agent: ureq::Agent,
    database_url: String,
    token: String,
}

impl Client {
    /// The identity that `token` proves, on the host at `url`.
    pub fn new(url: &str, database: &str, token: &str) -> Self {
        Self {
            agent: ureq::AgentBuilder::new().timeout(PATIENCE).build(),
            database_url: format!("{url}/v1/database/{database}"),
            token: token.to_owned(),
        }
    }

    /// Asks the host for a new identity, and gives that too, in hexadecimal.
    pub fn fresh(url: &str, database: &str) -> Result<(Self, String)> {
        #[derive(Deserialize)]
        struct Issued {
            identity: String,
            token: String,
        }
        let issued: Issued = parse(&answer(ureq::post(&format!("{url}/v1/identity")).call())?)?;
        Ok((Self::new(url, database, &issued.token), issued.identity))
    }

    /// The token that proves the identity.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// `http://HOST/v1/database/NAME`
    pub fn database_url(&self) -> &str {
        &self.database_url
    }

    /// Calls a reducer with a JSON array of arguments.
    pub fn call(&self, reducer: &str, args: &Value) -> Result<()> {
        let request = self.request("POST", &format!("/call/{reducer}"));
        let request = request.set("Content-Type", "application/json");
        answer(request.send_string(&args.to_string())).map(drop)
    }

    /// Connects for a moment and changes nothing, which wakes an idle database.
    pub fn visit(&self) {
        // Even a call that is refused has connected.
        let _ = self.call("request_chunks", &serde_json::json!([[]]));
    }

    /// Runs a query.
    pub fn sql(&self, query: &str) -> Result<Vec<Row>> {
        let mut reply: Value = parse(&answer(self.request("POST", "/sql").send_string(query))?)?;
        let rows: Vec<Vec<Value>> =
            serde_json::from_value(reply[0]["rows"].take()).map_err(nonsense)?;
        let columns = reply[0]["schema"]["elements"].as_array();
        let name = |column: &Value| column["name"]["some"].as_str().unwrap_or("").to_owned();
        let columns = Vec::from_iter(columns.into_iter().flatten().map(name));
        let named = |values| columns.iter().cloned().zip(values).collect();
        Ok(rows.into_iter().map(named).collect())
    }

    /// Fetches `schema?version=9`, `logs` or another page of the database.
    pub fn get(&self, page: &str) -> Result<String> {
        answer(self.request("GET", &format!("/{page}")).call())
    }

    /// The latest lines of the module's log, oldest first. Only the publisher may read it.
    pub fn log(&self, lines: u32) -> Result<Vec<LogLine>> {
        let text = self.get(&format!("logs?num_lines={lines}"))?;
        // The last may be half written.
        Ok(text.lines().filter_map(|line| parse(line).ok()).collect())
    }

    pub(crate) fn request(&self, method: &str, path: &str) -> ureq::Request {
        // A kept connection would be dead after a restart, and a call must not be sent twice.
        self.agent
            .request(method, &format!("{}{path}", self.database_url))
            .set("Authorization", &format!("Bearer {}", self.token))
            .set("Connection", "close")
    }
}

/// The body of a reply, as `Err` unless its status is a success.
pub(crate) fn answer(reply: std::result::Result<ureq::Response, ureq::Error>) -> Result<String> {
    let body = |reply: ureq::Response| std::io::read_to_string(reply.into_reader());
    match reply {
        Ok(reply) => body(reply).map_err(nonsense),
        Err(ureq::Error::Status(status, reply)) => {
            let text = body(reply).map_err(nonsense)?;
            Err(HttpError::Refused(status, text.trim().to_owned()))
        }
        Err(error) => Err(nonsense(error)),
    }
}

pub(crate) fn parse<T: DeserializeOwned>(json: &str) -> Result<T> {
    serde_json::from_str(json).map_err(nonsense)
}

fn nonsense(error: impl fmt::Display) -> HttpError {
    HttpError::NoAnswer(error.to_string())
}
