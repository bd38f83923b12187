//! A line that speaks the host's protocol with no SDK, and decodes only what it has asked for.

use std::io::ErrorKind;
use std::net::TcpStream;
use std::time::Duration;

use anyhow::{Result, bail};
use hexfall::bindings::{WorldFeed, WorldOwnFeed};
use hexfall_e2e::{Caller, Database};
use hexfall_play::{Identity, Incoming, Outgoing};
use spacetimedb_client_api_messages::websocket::{
    BIN_PROTOCOL, BsatnFormat, CallReducer, CallReducerFlags, ClientMessage,
    CompressableQueryUpdate, DatabaseUpdate, QueryId, SubscribeMulti, SubscribeMultiApplied,
    TransactionUpdate, UnsubscribeMulti, UpdateStatus,
};
use spacetimedb_sats::{bsatn, ser::Serialize};
use tungstenite::client::client_with_config;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

use super::line::Line;

/// A message is a byte for its compression, one for its kind of `ServerMessage`, and the rest.
const TRANSACTION_UPDATE: u8 = 1;
const SUBSCRIPTION_ERROR: u8 = 7;
const SUBSCRIPTION_APPLIED: u8 = 8;

pub struct LightLine {
    socket: WebSocket<TcpStream>,
    identity: Identity,
    traffic: [usize; 2],
}

impl LightLine {
    /// It asks for no compression, as the stock clients do.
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
            identity: super::identity_of(caller),
            traffic: [0; 2],
        })
    }

    pub fn subscribe(&mut self, id: u32, queries: impl Iterator<Item = String>) -> Result<()> {
        self.write(&ClientMessage::SubscribeMulti(SubscribeMulti {
            query_strings: queries.map(Into::into).collect(),
            request_id: 0,
            query_id: QueryId::new(id),
        }))
    }

    pub fn call(
        &mut self,
        reducer: &str,
        args: &impl Serialize,
        flags: CallReducerFlags,
    ) -> Result<()> {
        self.write(&ClientMessage::CallReducer(CallReducer {
            reducer: reducer.into(),
            args: bsatn::to_vec(args)?.into(),
            request_id: 0,
            flags,
        }))
    }

    fn write(&mut self, message: &ClientMessage<Box<[u8]>>) -> Result<()> {
        unless_busy(self.socket.write(Message::binary(bsatn::to_vec(message)?))).map(drop)
    }
}

impl Line for LightLine {
    fn send(&mut self, messages: Vec<Outgoing>) -> Result<()> {
        let identity = self.identity;
        for message in messages {
            match message {
                Outgoing::Subscribe(id, topics) => {
                    self.subscribe(id, topics.iter().map(|topic| topic.query(identity)))
                }
                Outgoing::Unsubscribe(id) => {
                    self.write(&ClientMessage::UnsubscribeMulti(UnsubscribeMulti {
                        request_id: 0,
                        query_id: QueryId::new(id),
                    }))
                }
                Outgoing::Call(data) => {
                    self.call("call_world", &data, CallReducerFlags::FullUpdate)
                }
            }?;
        }
        unless_busy(self.socket.flush()).map(drop)
    }

    fn receive(&mut self, _: Duration) -> Result<Vec<Incoming>> {
        let mut heard = Vec::new();
        while let Some(message) = unless_busy(self.socket.read())? {
            let Message::Binary(message) = message else {
                continue;
            };
            self.traffic = [self.traffic[0] + message.len(), self.traffic[1] + 1];
            match &message[..] {
                [_, TRANSACTION_UPDATE, rest @ ..] => {
                    let update: TransactionUpdate<BsatnFormat> = bsatn::from_slice(rest)?;
                    let refusal = match update.status {
                        UpdateStatus::Committed(rows) => {
                            take_rows(&rows, &mut heard).map(|()| None)?
                        }
                        UpdateStatus::Failed(words) => Some(words.into()),
                        UpdateStatus::OutOfEnergy => bail!("the database has run out of energy"),
                    };
                    let data = update
                        .reducer_call
                        .args
                        .get(size_of::<u32>()..)
                        .unwrap_or_default();
                    heard.push(Incoming::Answer(data.to_vec(), refusal));
                }
                [_, SUBSCRIPTION_APPLIED, rest @ ..] => {
                    let applied: SubscribeMultiApplied<BsatnFormat> = bsatn::from_slice(rest)?;
                    take_rows(&applied.update, &mut heard)?;
                    heard.push(Incoming::Subscribed(applied.query_id.id));
                }
                [_, SUBSCRIPTION_ERROR, ..] => bail!("the host refused a subscription"),
                _ => {}
            }
        }
        Ok(heard)
    }

    fn take_traffic(&mut self) -> Option<[usize; 2]> {
        Some(std::mem::take(&mut self.traffic))
    }
}

fn take_rows(update: &DatabaseUpdate<BsatnFormat>, heard: &mut Vec<Incoming>) -> Result<()> {
    for table in &update.tables {
        for update in &table.updates {
            let CompressableQueryUpdate::Uncompressed(rows) = update else {
                bail!("rows are compressed")
            };
            for row in &rows.inserts {
                heard.push(Incoming::Row(match &*table.table_name {
                    "world_feed" => bsatn::from_slice::<WorldFeed>(&row)?.data,
                    "world_own_feed" => bsatn::from_slice::<WorldOwnFeed>(&row)?.data,
                    _ => continue,
                }));
            }
        }
    }
    Ok(())
}

/// `None` if the socket would have had to wait.
fn unless_busy<T>(result: tungstenite::Result<T>) -> Result<Option<T>> {
    match result {
        Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::WouldBlock => Ok(None),
        other => Ok(Some(other?)),
    }
}
