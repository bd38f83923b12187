//! What a game has clients play once.

use hexfall_hex::VoxelCoordinates;

/// A sound or a clip. Nothing stores it, so only those who are near at the time get it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cue<Id> {
    /// The sound with this name, at a place.
    Sound(String, VoxelCoordinates),
    /// The clip with this number in the model of the entity with this id.
    EntityClip(u64, u16),
    /// The same for a player.
    PlayerClip(Id, u16),
}
