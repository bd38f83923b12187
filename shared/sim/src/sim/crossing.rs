//! Taking a player out of this store, and putting one in who comes from another.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{Powers, Stance, World};

use super::Sim;
use crate::{Refusal, Result, Role, Screen, Store};

/// Where in a world somebody lands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Landing {
    /// Where they left it, or else in its start zone. They go by themselves, so it must be open.
    LastPlace,
    /// In its start zone.
    Start,
    /// At this voxel, lifted out of any blocks and dropped to the ground.
    At(VoxelCoordinates),
    /// At this voxel, where they stood a moment ago.
    Back(VoxelCoordinates),
}

/// A player who is in no world just now.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Body {
    /// What they are called.
    pub name: String,
    /// The world that they were in.
    pub dimension: u32,
    /// Where they stood.
    pub feet: VoxelCoordinates,
    /// The speed and the flight that the game has given them.
    pub powers: Powers,
}

impl<S: Store> Sim<'_, S> {
    /// Takes a player out of their world, once they are out of the air, and keeps their place there.
    pub fn take_out(&self, id: S::Id) -> Result<Option<Body>> {
        let Some(player) = self.store.player(id) else {
            return Ok(None);
        };
        let player = self.grounded(player)?;
        let walker = self.walker(&player);
        self.keep_place(&player);
        (self.store).put_walker(id, walker.put_at(Stance::at(player.feet)));
        self.store.set_work(id, None);
        self.store.put_screen(id, Screen::default());
        self.store.remove_player(id);
        Ok(Some(Body {
            name: player.name,
            dimension: player.dimension,
            feet: player.feet,
            powers: walker.powers,
        }))
    }

    /// Gives `id`, who is in no world, this `body` in `dimension`.
    pub fn put_in(&self, id: S::Id, body: &Body, dimension: u32, landing: Landing) -> Result {
        let world = self.world(dimension)?;
        let is_bound = landing == Landing::LastPlace && self.store.role(id) == Role::User;
        if is_bound && !self.store.settings(dimension)?.is_open {
            return Err(Refusal::Closed(dimension));
        }
        self.claim_name(id, &body.name);
        let player = self.unplaced(id, body.name.clone());
        let player = match (landing, self.store.take_last_place(id, dimension)) {
            (Landing::At(to), _) => self.arrive(player, &world, to, World::settle),
            (Landing::Back(feet), _) | (Landing::LastPlace, Some(feet)) => {
                self.arrive(player, &world, feet, World::return_place)
            }
            _ => self.start(player, &world),
        }?;
        let mut walker = self.walker(&player);
        walker.powers = body.powers;
        self.store.put_walker(id, walker);
        self.store.insert_player(player);
        Ok(())
    }

    /// Puts `body` back where it was. If that world has gone, their next join finds them another.
    pub fn put_back(&self, id: S::Id, body: &Body) -> Result {
        match self.put_in(id, body, body.dimension, Landing::Back(body.feet)) {
            Err(Refusal::NoWorld(_) | Refusal::Deleting { .. } | Refusal::Failed { .. }) => Ok(()),
            outcome => outcome,
        }
    }
}
