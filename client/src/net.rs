//! The one wrapper round the SpacetimeDB SDK.
//!
//! A [`Connection`] calls reducers, subscribes, and [carries](Connection::carry) a player's
//! session. A [`Transport`] carries it over one connection after another. A [`RemoteWorld`] turns
//! one dimension's rows into the same types that a local world has.
//!
//! ```no_run
//! use hexfall::net::{Address, Connection, RemoteWorld};
//! use hexfall_hex::ChunkCoordinates;
//!
//! let address = Address::new("http://127.0.0.1:3000", "hexfall")?;
//! let mut world = RemoteWorld::open(Connection::open(&address, None)?, 0)?;
//! let chunk = ChunkCoordinates::new(3, 4, 0);
//! world.load(&[chunk])?;
//! println!("{}", world.memory().view(chunk)?.highest_top());
//! # Ok::<(), anyhow::Error>(())
//! ```

mod address;
mod callbacks;
mod carrying;
mod connection;
mod dialer;
mod error;
mod event;
mod keyring;
mod link;
mod lobby;
mod mirror;
mod player_subscriptions;
pub mod queries;
mod remote_world;
pub mod rows;
mod shield;
mod stream;
mod transport;
mod turned_away;

pub use address::Address;
pub use connection::Connection;
pub use error::NetError;
pub use event::Subscription;
pub use mirror::ChunkRows;
pub use remote_world::RemoteWorld;
pub use transport::Transport;

pub(crate) use dialer::{Credentials, Dialer};
pub(crate) use keyring::Keyring;
pub(crate) use shield::panic_is_contained;
