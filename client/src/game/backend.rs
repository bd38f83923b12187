//! What the game needs from whoever runs the world: a database, or this process.

use hexfall_play::Session;

/// The transport of the game's session.
pub(crate) trait Backend {
    /// Trades messages with `session` after `seconds`, without blocking. An error ends the game.
    fn carry(&mut self, session: &mut Session, seconds: f64) -> anyhow::Result<()>;

    /// Something of its own that the player should know.
    fn notice(&self) -> Option<Notice> {
        None
    }

    /// A strength of rain to show, in place of the world's.
    fn fixed_rain(&self) -> Option<f32> {
        None
    }
}

/// Something that the player should know for as long as it lasts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    /// Work or a wait, and how much of it is done if that is known.
    Busy(String, Option<f32>),
    /// A mistake in the definition being previewed.
    Problem(String),
}
