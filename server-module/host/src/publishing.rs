//! Publishing a module, and seeing its game start. It goes to the host as it was built, so the
//! CLI's `wasm-opt` never touches it.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::Value;

use crate::client::{answer, parse};
use crate::{Client, HttpError, Level, poll};

/// `Counter::Start` in `hexfall-server`, whose row is gone once `on_start` has succeeded.
const START: &str = "SELECT value FROM world_counter WHERE id = 5";
const AWAITED: u64 = 1;

/// Where `hexfall-server` logs the error of `on_start`.
const STARTER: &str = "hexfall_server::jobs::start";

/// What becomes of a database's rows when a module is published.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Data {
    /// They stay, or else the module is refused.
    Keep,
    /// They are deleted.
    Clear,
}

/// Why a game is not running on its new module.
#[derive(Debug, thiserror::Error)]
pub enum PublishError {
    /// The host has not taken the module.
    #[error("the host refuses the module: {0}")]
    Refused(HttpError),
    /// The module is in place, and its `on_start` has failed with this error.
    #[error("{0}")]
    NotStarted(String),
}

impl Client {
    /// Hands `wasm` to the host, and does not wait for the game to start.
    pub fn upload(&self, wasm: &[u8], data: Data) -> Result<(), HttpError> {
        let put = || (self.request("PUT", "")).query("clear", &(data == Data::Clear).to_string());
        let Err(refusal) = answer(put().send_bytes(wasm)) else {
            return Ok(());
        };
        // A 2.x host wants leave for a migration that keeps the rows but disconnects the clients.
        let plan = answer(self.request("POST", "/pre_publish").send_bytes(wasm));
        let plan: Value = plan.and_then(|plan| parse(&plan)).unwrap_or_default();
        match plan["AutoMigrate"]["token"].as_str() {
            Some(token) => {
                let put = put().query("policy", "BreakClients").query("token", token);
                answer(put.send_bytes(wasm)).map(drop)
            }
            None => Err(refusal),
        }
    }

    /// Publishes `wasm`, and waits until its `on_start` has run.
    pub fn publish(&self, wasm: &[u8], data: Data) -> Result<(), PublishError> {
        let began = SystemTime::now().duration_since(UNIX_EPOCH);
        let began = began.unwrap_or_default().as_micros();
        self.upload(wasm, data).map_err(PublishError::Refused)?;
        self.visit();
        let state = poll(|| match self.sql(START) {
            Ok(rows) if rows.first().is_some_and(|row| row["value"] == AWAITED) => None,
            other => Some(other),
        });
        let mut causes = match state {
            Some(Ok(rows)) if rows.is_empty() => return Ok(()),
            Some(Ok(_)) => self.log(200).unwrap_or_default(),
            Some(Err(error)) => return Err(PublishError::NotStarted(error.to_string())),
            None => Vec::new(),
        };
        causes.retain(|line| {
            let is_cause = line.level == Level::Panic || line.target.as_deref() == Some(STARTER);
            is_cause && u128::from(line.ts) >= began
        });
        let cause = causes.into_iter().next().map(|line| line.message);
        Err(PublishError::NotStarted(
            cause.unwrap_or_else(|| "the game has not started".to_owned()),
        ))
    }
}
