//! A player who speaks the host's protocol with no SDK, and decodes only their own answers.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::TcpStream;

use anyhow::{Context, Result, bail};
use hexfall_e2e::{Bound, Caller, Database};
use hexfall_sim::Command;
use spacetimedb_client_api_messages::websocket::{
    BIN_PROTOCOL, BsatnFormat, CallReducer, CallReducerFlags, ClientMessage,
    CompressableQueryUpdate, QueryId, SubscribeMulti, TransactionUpdate, UnsubscribeMulti,
    UpdateStatus,
};
use spacetimedb_sats::{bsatn, ser::Serialize};
use spacetimedb_sdk::Identity;
use tungstenite::client::client_with_config;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

use super::line::{self, Answer, Feed, Line};

/// A message is a byte for its compression, one for its kind of `ServerMessage`, and the rest.
const TRANSACTION_UPDATE: u8 = 1;
const SUBSCRIPTION_ERROR: u8 = 7;

pub struct LightLine {
    socket: WebSocket<TcpStream>,
    identity: Identity,
    feeds: HashMap<Feed, QueryId>,
    requests: u32,
    bytes: usize,
}

impl LightLine {
    pub fn open(database: &Database, caller: &Caller) -> Result<Self> {
        let (host, name) = (
            database.host().url().replace("http://", ""),
            database.name(),
        );
        let url = format!("ws://{host}/v1/database/{name}/subscribe?compression=None&light=true");
        let request = ClientRequestBuilder::new(url.parse()?)
            .with_sub_protocol(BIN_PROTOCOL)
            .with_header("Authorization", format!("Bearer {}", caller.token()));
        // The whole buffer is cleared for each read.
        let config = WebSocketConfig::default().read_buffer_size(16 << 10);
        let (socket, _) = client_with_config(request, TcpStream::connect(host)?, Some(config))?;
        socket.get_ref().set_nodelay(true)?;
        socket.get_ref().set_nonblocking(true)?;
        Ok(Self {
            socket,
            identity: caller.sdk_identity(),
            feeds: HashMap::new(),
            requests: 0,
            bytes: 0,
        })
    }

    pub fn subscribe_to(&mut self, feed: Feed, queries: Vec<String>) -> Result<()> {
        self.requests += 1;
        let query_id = QueryId::new(self.requests);
        self.feeds.insert(feed, query_id);
        self.send(&ClientMessage::SubscribeMulti(SubscribeMulti {
            query_strings: queries.into_iter().map(Into::into).collect(),
            request_id: 0,
            query_id,
        }))
    }

    pub fn call_reducer(
        &mut self,
        reducer: &str,
        args: Vec<u8>,
        flags: CallReducerFlags,
    ) -> Result<()> {
        self.send(&ClientMessage::CallReducer(CallReducer {
            reducer: reducer.into(),
            args: args.into(),
            request_id: 0,
            flags,
        }))
    }

    fn send(&mut self, message: &ClientMessage<Box<[u8]>>) -> Result<()> {
        unless_busy(self.socket.write(Message::binary(bytes(message)?))).map(drop)
    }
}

impl Line for LightLine {
    fn subscribe(&mut self, feed: Feed) -> Result<()> {
        self.subscribe_to(feed, feed.queries(self.identity))
    }

    fn unsubscribe(&mut self, feed: Feed) -> Result<()> {
        let query_id = self.feeds.remove(&feed).context("no such subscription")?;
        self.send(&ClientMessage::UnsubscribeMulti(UnsubscribeMulti {
            request_id: 0,
            query_id,
        }))
    }

    fn call(&mut self, command: Command) -> Result<()> {
        let (reducer, args) = match command {
            Command::Move(to) => ("move_to", [to.x, to.y, to.z].map(i32::to_le_bytes).concat()),
            Command::SetPose(it) => (
                "set_pose",
                [it.offset_x, it.offset_z, it.yaw, it.pitch]
                    .map(f32::to_le_bytes)
                    .concat(),
            ),
            Command::Harvest {
                resource_id,
                amount,
            } => (
                "harvest_resource",
                [bytes(&resource_id)?, bytes(&amount)?].concat(),
            ),
            Command::Place { at, block } => {
                let place = [at.x, at.y, at.z].map(i32::to_le_bytes).concat();
                ("place_block", [place, bytes(&block)?].concat())
            }
            other => bail!("a crowd does not do {other:?}"),
        };
        self.call_reducer(reducer, args, CallReducerFlags::FullUpdate)
    }

    fn receive(&mut self) -> Result<Vec<Answer>> {
        let mut answers = Vec::new();
        while let Some(message) = unless_busy(self.socket.read())? {
            let Message::Binary(message) = message else {
                continue;
            };
            self.bytes += message.len();
            match &message[..] {
                [_, TRANSACTION_UPDATE, rest @ ..] => {
                    answers.push(answer(bsatn::from_slice(rest)?)?);
                }
                [_, SUBSCRIPTION_ERROR, ..] => bail!("the host refused a subscription"),
                _ => {}
            }
        }
        Ok(answers)
    }

    fn flush(&mut self) -> Result<()> {
        unless_busy(self.socket.flush()).map(drop)
    }

    fn take_bytes(&mut self) -> Option<usize> {
        Some(std::mem::take(&mut self.bytes))
    }
}

fn answer(update: TransactionUpdate<BsatnFormat>) -> Result<Answer> {
    let mut answer = Answer {
        is_accepted: false,
        feet: None,
        at: None,
    };
    if let UpdateStatus::Committed(changes) = update.status {
        answer.is_accepted = true;
        let own = changes
            .tables
            .iter()
            .filter(|table| &*table.table_name == "player");
        for update in own.flat_map(|table| &table.updates) {
            if let CompressableQueryUpdate::Uncompressed(rows) = update
                && let Some(row) = rows.inserts.get(0)
            {
                answer.feet = Some(line::feet(&bsatn::from_slice(&row)?));
            }
        }
    }
    Ok(answer)
}

pub fn bytes(value: &impl Serialize) -> Result<Vec<u8>> {
    Ok(bsatn::to_vec(value)?)
}

/// `None` if the socket would have had to wait.
fn unless_busy<T>(result: tungstenite::Result<T>) -> Result<Option<T>> {
    match result {
        Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        other => Ok(Some(other?)),
    }
}
