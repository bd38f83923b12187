//! How players come into a world, and how they leave it.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::WorldStore;

use super::Sim;
use super::gate::Actor;
use crate::{Dimension, Phase, Player, Pose, Refusal, Result, Store, require_printable};

const MAX_NAME_CHARS: usize = 24;

impl<S: Store> Sim<'_, S> {
    pub(super) fn join(&self, actor: Actor<S::Id>, name: &str) -> Result {
        require_printable("a name", name, MAX_NAME_CHARS)?;
        let (id, name) = (actor.id, name.trim().to_owned());
        let is_newcomer = self.store.open_account(id, self.now);
        if is_newcomer {
            self.admit_newcomer(&actor)?;
        }

        // A world that is being planned is worth waiting for: the refusal gives its progress.
        let home = || self.lowest_dimension(|phase| phase.is_open() || phase == Phase::Planning);
        match actor.player {
            Some(old) => {
                let player = Player { name, ..old };
                self.store.update_player(match self.world(old.dimension) {
                    Ok(world) => self.arrive(player, &world, old.feet)?,
                    Err(_) => self.enter(player, home())?,
                });
            }
            None => {
                let unplaced = Player {
                    id,
                    name,
                    dimension: 0,
                    feet: VoxelCoordinates::default(),
                    pose: Pose::default(),
                    moved_at: self.now,
                    online: self.store.is_online(id),
                };
                self.store.insert_player(self.enter(unplaced, home())?);
            }
        }
        self.hooks.on_join(self, id, is_newcomer)
    }

    pub(super) fn travel(&self, player: Player<S::Id>, dimension: u32) -> Result {
        if player.dimension == dimension {
            return Err(Refusal::AlreadyThere(dimension));
        }
        self.remember_place(&player);
        self.store.update_player(self.enter(player, dimension)?);
        Ok(())
    }

    /// Puts a player's feet at `to`, lifted out of any blocks and dropped to the ground.
    pub fn teleport(&self, id: S::Id, dimension: u32, to: VoxelCoordinates) -> Result {
        let player = self.store.player(id);
        let player = player.ok_or_else(|| Refusal::NoSuchPlayer(id.to_string()))?;
        let world = self.world(dimension)?;
        if player.dimension != dimension {
            self.remember_place(&player);
            self.store.take_last_place(id, dimension);
        }
        self.store.update_player(self.arrive(player, &world, to)?);
        Ok(())
    }

    /// Moves players out of a world that is being deleted. With no other world to go to they leave
    /// the game, and keep their inventories.
    pub fn evacuate(&self, players: Vec<Player<S::Id>>) {
        let refuge = self.lowest_dimension(Phase::is_open);
        for player in players {
            let id = player.id;
            match self.enter(player, refuge) {
                Ok(moved) => self.store.update_player(moved),
                Err(_) => self.store.remove_player(id),
            }
        }
    }

    /// The lowest dimension whose phase suits, or else 0.
    fn lowest_dimension(&self, suits: impl Fn(Phase) -> bool) -> u32 {
        let statuses = self.store.statuses().into_iter();
        let suitable = statuses.filter(|status| suits(status.phase));
        suitable.map(|status| status.dimension).min().unwrap_or(0)
    }

    /// `player` where they left `dimension`, or else in its start zone.
    fn enter(&self, player: Player<S::Id>, dimension: u32) -> Result<Player<S::Id>> {
        let world = self.world(dimension)?;
        let last_place = self.store.take_last_place(player.id, dimension);
        let feet = last_place.or_else(|| Some(self.store.status(dimension)?.start));
        self.arrive(player, &world, feet.ok_or(Refusal::NoWorld(dimension))?)
    }

    /// `player` where they come to rest from `feet`. The ground there may have changed since they
    /// last saw it, or never have been made.
    fn arrive(
        &self,
        player: Player<S::Id>,
        world: &S::Dimension,
        feet: VoxelCoordinates,
    ) -> Result<Player<S::Id>> {
        let chunk = world.chunk_of(feet);
        self.ensure_chunk(world, chunk)?;
        let feet = world.voxels().settle(feet)?;
        // Even where they were before, as the view radius may have grown.
        world.prefetch_around(chunk);
        Ok(Player {
            dimension: world.dimension(),
            ..self.standing_at(player, feet)
        })
    }

    fn remember_place(&self, player: &Player<S::Id>) {
        // Deletion may already have swept that chunk.
        if self.world(player.dimension).is_ok() {
            self.store.put_last_place(player);
        }
    }
}
