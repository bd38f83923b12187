//! A player's side of a Hexfall game, for any client.
//!
//! A [`Session`] is all of it, with no socket, clock or screen. A transport sends what is
//! [`Outgoing`], and hands it what is [`Incoming`]. A front end gives it the time and the player's
//! input, and draws its [`State`]. With no server, a [`Solo`] game is the other end.
//!
//! ```
//! use std::sync::Arc;
//! use std::time::Duration;
//!
//! use hexfall_play::{Motion, Session, Solo};
//! use hexfall_worldgen::{Definition, Plan, Recipe};
//!
//! let flat = Recipe::new(Arc::new(Definition::preset("flat")?), 42, "2x2".parse()?);
//! let mut solo = Solo::new(hexfall_sim::NoHooks, Vec::new(), 9.0);
//! solo.enter(Plan::new(Arc::new(flat))?)?;
//!
//! let (mut session, frame) = (Session::new(1), Duration::from_millis(20));
//! session.connect(Solo::PLAYER);
//! session.play(Some("Ana".to_owned()));
//! for count in 0..20 {
//!     solo.advance(frame)?;
//!     solo.carry(&mut session);
//!     session.tick(frame * count);
//!     session.walk(Motion::default(), frame.as_secs_f64());
//! }
//! assert_eq!(session.state().body.as_ref().map(|body| body.feet().y), Some(8));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod aim;
mod fence;
mod herd;
mod interest;
mod loaded;
mod outlook;
mod prediction;
mod remote_players;
mod session;
mod sighting;
mod smoothing;
mod solo;
mod state;

pub use aim::{Aim, Target, pick};
pub use fence::Post;
pub use herd::{Herd, ShownEntity};
pub use hexfall_wire::{
    ActionKind, Art, ChunkData, EntityKind, Identity, ItemKind, Kit, Line, Listing, Me, Part,
};
pub use interest::{Interest, PLAYER_RADIUS};
pub use loaded::LoadedWorld;
pub use prediction::{Motion, Prediction};
pub use remote_players::{RemotePlayer, RemotePlayers};
pub use session::Session;
pub use session::hearing::Ambience;
pub use session::messages::{Errand, Event, Incoming, Outgoing, Ticket};
pub use sighting::Quarry;
pub use smoothing::{cell_at, eased};
pub use solo::Solo;
pub use state::{Items, Link, Sky, Standing, State, times_affordable};
