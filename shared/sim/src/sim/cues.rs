//! Playing sounds and clips.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::WorldError;
use hexfall_worldgen::definition::{Definition, Model};

use super::Sim;
use crate::{Cue, Dimension, Refusal, Result, Store};

impl<S: Store> Sim<'_, S> {
    /// Plays one of a world's sounds at a place, for those who are near.
    pub fn play_sound(&self, dimension: u32, at: VoxelCoordinates, name: &str) -> Result {
        let world = self.world(dimension)?;
        if !world.definition().has_sound(name) {
            let known = world.definition().sounds().keys();
            return Err(WorldError::unknown_kind("sound", name, known).into());
        }
        world.chunk_id(world.chunk_of(at))?;
        self.store
            .add_cue(world.chunk_of(at), Cue::Sound(name.to_owned(), at));
        Ok(())
    }

    /// Has an entity's model play a clip once.
    pub fn play_clip(&self, id: u64, clip: &str) -> Result {
        let entity = self.entity(id)?;
        let world = self.world(entity.dimension)?;
        let kind = world.definition().entity(entity.kind);
        let clip = number_of(
            clip,
            kind.and_then(|kind| kind.model.as_ref()),
            world.definition(),
        )?;
        self.store
            .add_cue(entity.chunk(), Cue::EntityClip(id, clip));
        Ok(())
    }

    /// The same for a player.
    pub fn play_player_clip(&self, id: S::Id, clip: &str) -> Result {
        let player = self.player(id)?;
        let world = self.world(player.dimension)?;
        let clip = number_of(clip, world.definition().player_model(), world.definition())?;
        self.store
            .add_cue(player.chunk(), Cue::PlayerClip(id, clip));
        Ok(())
    }
}

fn number_of(clip: &str, model: Option<&Model>, definition: &Definition) -> Result<u16> {
    let file = model.and_then(|model| definition.files().get(&model.file));
    let file = file.ok_or_else(|| Refusal::NoClip("it has no `model`".to_owned()))?;
    Ok(file.clip(clip).map_err(Refusal::NoClip)? as u16)
}
