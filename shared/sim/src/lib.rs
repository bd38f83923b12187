//! The rules of a Hexfall game: joining, moving, digging, building, harvesting, crafting,
//! inventories, containers, actions, panels, respawns, entities, chat and weather.
//!
//! A [`Sim`] takes a [`Command`] through one gate, which asks who is acting, whether they may, and
//! at what rate. It then changes rows in a [`Store`] and tells the game's [`Hooks`], or gives a
//! [`Refusal`]. A database is one store, and [`MemoryStore`] is another.
//!
//! ```
//! use std::sync::Arc;
//!
//! use hexfall_hex::{VoxelCoordinates, WorldSize};
//! use hexfall_sim::{Command, MemoryStore, NoHooks, Refusal, Store, Timestamp};
//! use hexfall_worldgen::{Definition, Plan, Recipe};
//!
//! let flat = Arc::new(Definition::preset("flat")?);
//! let plan = Plan::new(Arc::new(Recipe::new(flat, 42, WorldSize::new(1, 1)?)))?;
//! let (store, now) = (MemoryStore::new(), Timestamp::default());
//! store.set_world(0, plan, now);
//!
//! let run = |command| store.transaction(&NoHooks, now, |sim| sim.run("ann", command));
//! assert_eq!(run(Command::Craft("torch".into())), Err(Refusal::NotJoined));
//! run(Command::Join("Ann".into()))?;
//! let feet = store.player("ann").ok_or("she has joined")?.feet;
//! let outside_the_start_zone = VoxelCoordinates::new(feet.x + 5, feet.y - 1, feet.z);
//! run(Command::Dig(outside_the_start_zone))?;
//! assert_eq!(store.items("ann"), [("dirt".to_owned(), 1)].into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod call;
mod command;
mod container;
mod cue;
mod events;
mod history;
mod hooks;
mod memory;
mod rate;
mod refusal;
mod rows;
mod screen;
mod settings;
mod sim;
mod status;
mod store;
mod text;
mod time;
mod walker;
mod weather;

pub use action::{Action, ActionTarget, Aimed, Hand, LAG_ALLOWANCE, Trails, Verb};
pub use call::Call;
pub use command::{AdminCommand, Command, MAX_CRAFTS, Target};
pub use container::{Holder, Share};
pub use cue::Cue;
pub use events::{BlockChange, Cause, Edit, EditKind, Harvest, Move, MoveCause, Thing, Tick, Use};
pub use hexfall_world::ItemStack;
pub use history::{
    BlockSubject, Change, HistoryLimit, HistoryMarks, Ledger, RemovedNode, Subject, Undo,
};
pub use hooks::{Hooks, NoHooks};
pub use memory::{MemoryDimension, MemoryStore};
pub use rate::{Buckets, Debt, Rate};
pub use refusal::{Refusal, Result};
pub use rows::{Entity, Flood, Line, Meter, Node, Player, Pose, Receipt, Recipe, Voice, Work};
pub use screen::{Label, Outline, Panel, PanelPart, Press, Region, Screen};
pub use settings::Settings;
pub use sim::Sim;
pub use sim::crossing::{Body, Landing};
pub use sim::effort::SLICE;
pub use sim::entities::WAKING_RADIUS;
pub use sim::gate::{MAX_CHUNKS_PER_REQUEST, Permission};
pub use sim::inventory::MAX_ITEMS;
pub use sim::nodes::FIRST_SPAWNED_ID;
pub use sim::reading::Column;
pub use sim::respawn::LONGEST_RESPAWN_RETRY;
pub use sim::showing::MAX_FIELD_CHARS;
pub use sim::talk::{KEPT_ASIDES, KEPT_LINES, KEPT_MESSAGES, MAX_LINE_CHARS};
pub use sim::upkeep::WIDEST_SEARCH;
pub use status::{Phase, Status};
pub use store::{Dimension, Role, Store, WATER_IN_ONE_CALL};
pub use text::{Quoted, name_key, plain_name, require_printable};
pub use time::Timestamp;
pub use walker::{MAX_STEERED_TICKS, Steering, Walker};
pub use weather::Weather;
