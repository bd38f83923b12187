//! SDK clients in processes of their own, as real ones are. Each is a copy of this program.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::{env, io, thread};

use hexfall::net::{Address, Connection, NetError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use hexfall_e2e::{Caller, Database, PATIENCE};

const ROLE_VARIABLE: &str = "HEXFALL_E2E_ROLE";

/// The client's side: where to connect and as whom, and the line to the process that started it.
#[derive(Debug, Serialize, Deserialize)]
pub struct Role {
    /// The host's address.
    pub url: String,
    /// The database's name.
    pub database: String,
    /// The token of the identity to use.
    pub token: String,
}

impl Role {
    /// The role of this process, if [`ClientProcess::spawn`] started it.
    pub fn of_this_process() -> Option<Self> {
        let role = env::var(ROLE_VARIABLE).ok()?;
        Some(serde_json::from_str(&role).expect("a role is JSON"))
    }

    /// Opens this process's one connection.
    pub fn connect(&self) -> Result<Connection, NetError> {
        Connection::open(&Address::new(&self.url, &self.database)?, Some(&self.token))
    }

    /// Sends a message to the starting process.
    pub fn send(&self, message: impl Serialize) {
        println!("{}", to_json(message));
    }

    /// Waits for a message from the starting process.
    pub fn receive<T: DeserializeOwned>(&self) -> T {
        let mut line = String::new();
        io::stdin().read_line(&mut line).expect("input is text");
        serde_json::from_str(&line).expect("a message of the expected type")
    }
}

/// The starting side. Dropping it ends the client.
pub struct ClientProcess {
    child: Child,
    messages: Receiver<String>,
}

impl ClientProcess {
    /// Runs this program again as a client with `caller`'s identity.
    pub fn spawn(database: &Database, caller: &Caller) -> Self {
        let role = Role {
            url: database.host().url(),
            database: database.name().to_owned(),
            token: caller.token().to_owned(),
        };
        let mut child = Command::new(env::current_exe().expect("a running program has a path"))
            .env(ROLE_VARIABLE, to_json(role))
            .env("HEXFALL_HOME", database.host().dir().join("client"))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("this program starts again");

        let output = BufReader::new(child.stdout.take().expect("output is piped"));
        let (sender, messages) = mpsc::channel();
        thread::spawn(move || {
            let mut lines = output.lines().map_while(Result::ok);
            lines.try_for_each(|message| sender.send(message))
        });
        Self { child, messages }
    }

    /// Sends the client a message.
    pub fn send(&mut self, message: impl Serialize) {
        let input = self.child.stdin.as_mut().expect("input is piped");
        writeln!(input, "{}", to_json(message)).expect("the client is still there");
    }

    /// Waits for the client's next message, and fails if the client ends first.
    #[track_caller]
    pub fn receive<T: DeserializeOwned>(&self) -> T {
        self.try_receive()
            .expect("a message from the client process")
    }

    /// Waits for the client's next message. `None` means that it ended or hung.
    pub fn try_receive<T: DeserializeOwned>(&self) -> Option<T> {
        let message = self.messages.recv_timeout(PATIENCE).ok()?;
        Some(serde_json::from_str(&message).expect("a message of the expected type"))
    }
}

impl Drop for ClientProcess {
    fn drop(&mut self) {
        // These fail only if it has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn to_json(message: impl Serialize) -> String {
    serde_json::to_string(&message).expect("a message can be JSON")
}
