//! What the rules keep in hand for the length of one call.

use hexfall_hex::ChunkCoordinates;
use hexfall_world::{Effort, ItemStack};

/// A hook reaches the rules afresh, so this lives in the [`Store`](crate::Store).
#[derive(Debug)]
pub struct Call<Id> {
    /// What the call has taken so far.
    pub(crate) effort: Effort,
    /// Who is charged for that, and the share of the time that they may take.
    pub(crate) payer: Option<(Id, f64)>,
    /// Whose act the game's code is answering.
    pub(crate) author: Option<Id>,
    /// What the game has given them, until the act has something in the history.
    pub(crate) gifts: Vec<ItemStack>,
    pub(crate) is_remembered: bool,
    /// Whether a change has been worked out and awaits the game's word.
    pub(crate) is_deciding: bool,
    /// How many changes to blocks it has made.
    pub(crate) changes: u32,
    /// The chunk whose `on_chunk_generated` is running.
    pub(crate) generating: Option<ChunkCoordinates>,
    /// The chunk whose `on_chunk_removed` is running for a reset.
    pub(crate) resetting: Option<ChunkCoordinates>,
}

impl<Id> Default for Call<Id> {
    fn default() -> Self {
        Self {
            effort: Effort::default(),
            payer: None,
            author: None,
            gifts: Vec::new(),
            is_remembered: false,
            is_deciding: false,
            changes: 0,
            generating: None,
            resetting: None,
        }
    }
}
