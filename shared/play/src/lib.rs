//! A player's side of a Hexfall game, for any client.
//!
//! The client keeps a [`State`] in step with the server, subscribing to the chunks that an
//! [`Interest`] names. Each frame, a [`Prediction`] moves the player at once and gives the commands
//! to send, [`RemotePlayers`] smooths the others and a [`Herd`] the entities, and an
//! [`Aim`] says what the crosshair is on.
//! The client brings the sockets, the clock and the screen. With no server, a [`Solo`] game
//! takes its place.

mod aim;
mod herd;
mod interest;
mod loaded;
mod prediction;
mod remote_players;
mod solo;
mod state;
mod walker;

pub use aim::{Aim, Target, pick};
pub use herd::{EntityKind, Herd, Part, ShownEntity};
pub use interest::{Interest, PLAYER_RADIUS};
pub use loaded::{ChunkData, LoadedWorld};
pub use prediction::{Authority, Motion, Prediction};
pub use remote_players::RemotePlayers;
pub use solo::Solo;
pub use state::{HeardLine, Items, Notice, RemotePlayer, Sky, State, times_affordable};
pub use walker::{cell_at, eased};
