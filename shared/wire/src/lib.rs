//! The bytes that a Hexfall server and a player's session trade. Both sides use this one codec.
//!
//! A session sends [`Call`]s, and subscribes to [`Topic`]s. A topic is some rows, each a [`Header`]
//! and a [`Row`]. A row is never updated: a later one takes its slot, with a higher stamp. So a
//! session can take rows in any order, and loses nothing if it misses a deletion.
//!
//! ```
//! use hexfall_sim::Timestamp;
//! use hexfall_wire::{Header, Row, Topic};
//!
//! let torches = Row::Item("torch".to_owned(), 8);
//! let bytes = torches.to_bytes(Topic::Own, Timestamp(1));
//! let (header, rest) = Header::read(&bytes)?;
//! assert_eq!((header.topic, header.slot), (Topic::Own, torches.slot()));
//! assert_eq!(Row::read(rest)?, Some(torches));
//! # Ok::<(), hexfall_wire::WireError>(())
//! ```

mod art;
mod bodies;
mod call;
mod changes;
mod chunk;
mod cluster;
mod codec;
mod identity;
mod overview;
mod pass;
mod row;
mod topic;
mod world;

pub use art::{Art, Cue, Model, PART_BYTES, Texture, Wearer, file_topics};
pub use bodies::{Figure, Stand};
pub use call::{Call, Request, Seat, Walk};
pub use changes::{ChunkChanges, LightHash};
pub use chunk::{ChunkData, Contents, PackedTerrain};
pub use cluster::{Cluster, Crossing, DURABLE_AFTER, Lead, Listing, Member, Trail};
pub use codec::{Deflated, WireError, from_stored, to_stored};
pub use identity::Identity;
pub use overview::PackedOverview;
pub use pass::{BadPass, Cargo, Goal, Pass, Secret};
pub use row::{Header, Line, Me, Row, Slot};
pub use topic::{Area, Tile, Topic};
pub use world::{ActionKind, EntityKind, ItemKind, Kit, Part, WorldInfo};
