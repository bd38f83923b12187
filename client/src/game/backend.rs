//! What the game needs from whoever runs the world: a database, or this process.

use hexfall_play::State;
use hexfall_sim::Command;

/// The authority on the world. The game asks, and learns what came of it from the [`State`].
pub(crate) trait Backend {
    /// Catches up after `seconds`, without blocking. An error ends the game.
    fn update(&mut self, seconds: f64) -> anyhow::Result<()>;

    /// Asks for something, without waiting.
    fn request(&mut self, command: Command);

    /// How things stand.
    fn state(&mut self) -> &mut State;
}
