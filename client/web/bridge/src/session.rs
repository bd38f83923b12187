//! The session: its transport, its events, and what it knows of the worlds.

use std::time::Duration;

use hexfall_hex::Point;
use hexfall_play::{self as play, ActionKind, Event, Identity, ItemKind, LoadedWorld};
use hexfall_sim::{Status, Timestamp};
use hexfall_web_values::sending::Sending;
use hexfall_wire::{Row, Topic};
use hexfall_world::{BiomeRow, BlockRow, ResourceRow, RulesRow};
use serde::Serialize;
use serde_bytes::ByteBuf;
use serde_wasm_bindgen::Serializer;
use wasm_bindgen::prelude::*;

use crate::art::player_id;
use crate::convert::{self, Result, read, write};
use crate::entities::ScenePoint;

/// A [`play::Session`].
#[wasm_bindgen]
pub struct Session {
    pub(crate) inner: play::Session,
    identity: Identity,
}

/// An [`Event`].
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum News {
    Answer {
        ticket: u32,
        refusal: Option<String>,
    },
    StepRefused {
        words: String,
    },
    Own,
    Lobby,
    World,
    Revised,
    Chunk {
        id: u32,
    },
    Tile {
        topic: u64,
        row: Option<ByteBuf>,
    },
    File {
        hash: String,
        bytes: Option<ByteBuf>,
    },
    Sound {
        name: String,
        at: ScenePoint,
    },
    Clip {
        id: f64,
        clip: u16,
    },
    Fault {
        words: String,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Params {
    id: u32,
    seed: u64,
    width_chunks: u32,
    height_chunks: u32,
    sea_level: i16,
    block_definitions: Vec<BlockRow>,
    biome_definitions: Vec<BiomeRow>,
    resource_definitions: Vec<ResourceRow>,
    rules: RulesRow,
    items: Vec<ItemKind>,
    actions: Vec<ActionKind>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct WorldStatus<'a> {
    dimension: u32,
    phase: &'static str,
    progress: f32,
    error: &'a str,
    start_x: i32,
    start_y: i32,
    start_z: i32,
}

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new(number: f64) -> Session {
        Self {
            inner: play::Session::new(number as u64),
            identity: Identity::default(),
        }
    }

    pub fn connect(&mut self, identity: &str) -> Result {
        self.identity = identity.parse()?;
        self.inner.connect(self.identity);
        Ok(())
    }

    pub fn disconnect(&mut self) {
        self.inner.disconnect();
    }

    /// In milliseconds.
    #[wasm_bindgen(js_name = retryPause)]
    pub fn retry_pause(&mut self) -> u32 {
        self.inner.retry_pause().as_millis() as u32
    }

    pub fn receive(&mut self, incoming: JsValue) -> Result {
        self.inner.receive(read(incoming)?);
        Ok(())
    }

    pub fn tick(&mut self, milliseconds: f64) {
        self.inner
            .tick(Duration::from_micros((milliseconds * 1e3) as u64));
    }

    #[wasm_bindgen(js_name = takeOutgoing)]
    pub fn take_outgoing(&mut self) -> Result<JsValue> {
        let messages = self.inner.take_outgoing().into_iter();
        write(&Vec::from_iter(
            messages.map(|message| Sending::new(message, self.identity)),
        ))
    }

    #[wasm_bindgen(js_name = takeEvents)]
    pub fn take_events(&mut self) -> Result<JsValue> {
        let news = self.inner.take_events().into_iter().filter_map(|event| {
            Some(match event {
                Event::Answer(ticket, refusal) => News::Answer {
                    ticket: ticket.0,
                    refusal,
                },
                Event::StepRefused(words) => News::StepRefused { words },
                Event::Own => News::Own,
                Event::Lobby => News::Lobby,
                Event::World => News::World,
                Event::Revised => News::Revised,
                Event::Chunk(chunk) => News::Chunk {
                    id: convert::id(chunk),
                },
                Event::Tile(tile, row) => News::Tile {
                    topic: Topic::Horizon(tile).key(),
                    row: row.map(|row| {
                        Row::Overview(row)
                            .to_bytes(Topic::Horizon(tile), Timestamp::default())
                            .into()
                    }),
                },
                Event::File(hash, bytes) => News::File {
                    hash,
                    bytes: bytes.map(Into::into),
                },
                Event::Sound(name, at) => News::Sound {
                    name,
                    at: Point::on_floor_of(at).raised(0.5).into(),
                },
                Event::EntityClip(id, clip) => News::Clip {
                    id: id as f64,
                    clip,
                },
                Event::PlayerClip(tag, clip) => News::Clip {
                    id: player_id(tag),
                    clip,
                },
                Event::Fault(words) => News::Fault { words },
                _ => return None,
            })
        });
        write(&Vec::from_iter(news))
    }

    #[wasm_bindgen(js_name = takeErrands)]
    pub fn take_errands(&mut self) -> Result<JsValue> {
        write(&self.inner.take_errands())
    }

    pub fn dialled(&mut self, identity: Option<String>, refusal: Option<String>) {
        let identity = identity.and_then(|digits| digits.parse().ok());
        self.inner
            .dialled(identity.ok_or(refusal.unwrap_or_default()));
    }

    pub fn offer(&mut self, code: String) -> u32 {
        self.inner.offer(code).0
    }

    pub fn adopt(&mut self, database: u8, code: String) -> u32 {
        self.inner.adopt(database, code).0
    }

    #[wasm_bindgen(js_name = hasJoined)]
    pub fn has_joined(&self) -> bool {
        self.inner.has_joined()
    }

    pub fn database(&self) -> u8 {
        self.inner.database()
    }

    pub fn destinations(&self) -> Result<JsValue> {
        write(&self.inner.state().destinations())
    }

    pub fn watch(&mut self, dimension: u32) {
        self.inner.watch(dimension);
    }

    pub fn dimension(&self) -> Option<u32> {
        self.inner.dimension()
    }

    #[wasm_bindgen(js_name = setHorizon)]
    pub fn set_horizon(&mut self, sight: f64, wants_map: bool) {
        self.inner.set_horizon(sight, wants_map);
    }

    /// The server's time, in microseconds.
    pub fn now(&self) -> f64 {
        self.inner.state().now.0 as f64
    }

    pub fn sky(&self) -> Result<JsValue> {
        write(&self.inner.state().sky)
    }

    pub fn worlds(&self) -> Result<JsValue> {
        write(&Vec::from_iter(
            self.inner.state().worlds.iter().map(status),
        ))
    }

    pub fn home(&self) -> Result<JsValue> {
        write(&self.inner.state().home().map(status))
    }

    pub fn params(&self) -> Result<JsValue> {
        let Some((row, id)) = self.inner.world_row().zip(self.inner.dimension()) else {
            return Ok(JsValue::UNDEFINED);
        };
        let info = row.inflate()?;
        let params = Params {
            id,
            seed: info.seed,
            width_chunks: info.size[0],
            height_chunks: info.size[1],
            sea_level: info.catalog.sea_level,
            block_definitions: (info
                .catalog
                .blocks
                .into_iter()
                .filter(|it| it.variant() == 0))
            .collect(),
            biome_definitions: info.catalog.biomes,
            resource_definitions: info.catalog.resources,
            rules: info.catalog.rules,
            items: info.kit.items,
            actions: info.kit.actions,
        };
        Ok(params.serialize(&Serializer::new().serialize_large_number_types_as_bigints(true))?)
    }

    /// What the meshing worker opens the same world from.
    #[wasm_bindgen(js_name = worldRow)]
    pub fn world_row(&self) -> Option<Vec<u8>> {
        let topic = Topic::World(self.inner.dimension()?);
        Some(Row::World(self.inner.world_row()?.clone()).to_bytes(topic, Timestamp::default()))
    }
}

impl Session {
    pub fn world(&self) -> Option<&LoadedWorld> {
        self.inner.state().world.as_ref()
    }
}

fn status(status: &Status) -> WorldStatus<'_> {
    WorldStatus {
        dimension: status.dimension,
        phase: status.phase.name(),
        progress: status.progress,
        error: &status.error,
        start_x: status.start.x,
        start_y: status.start.y,
        start_z: status.start.z,
    }
}
