//! How players come into a world, and how they leave it.

use std::collections::BTreeSet;

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{World, WorldError, WorldStore};

use super::Sim;
use super::gate::Actor;
use crate::{Dimension, Landing, MoveCause, Phase, Player, Pose, Refusal, Result, Store};

impl<S: Store> Sim<'_, S> {
    pub(super) fn join(&self, actor: Actor<S::Id>, name: &str) -> Result {
        self.store.require_here(actor.id)?;
        let old_name = actor.player.as_ref().map(|old| &*old.name);
        let (id, name) = (actor.id, self.take_name(actor.id, name, old_name)?);
        let is_newcomer = self.store.open_account(id, self.now);
        if is_newcomer {
            self.admit_newcomer(&actor)?;
        }

        // A world that is being planned is worth waiting for: the refusal gives its progress.
        let is_coming = |phase: Phase| phase.is_open() || phase == Phase::Planning;
        let home = || self.lowest_dimension(is_coming, actor.is_admin());
        let is_lost = |old: &Player<S::Id>| {
            !(self.store.status(old.dimension)).is_some_and(|it| is_coming(it.phase))
        };
        if actor.player.as_ref().is_none_or(is_lost) && self.store.is_abroad(0) && home().is_err() {
            // The first database has a world for them.
            return self.store.summon(id, 0, Landing::Start);
        }
        match actor.player.clone() {
            Some(old) => {
                let (is_hidden, feet) = (false, old.feet);
                // Joining again must not cut a fall or a flight short.
                let walker = self.walker(&old);
                let stays = walker.is_restless || (walker.powers.flies && self.takes_up_room(&old));
                let player = Player {
                    name,
                    is_hidden,
                    ..old
                };
                self.store
                    .update_player(match self.world(player.dimension) {
                        Ok(_) if stays => player,
                        Ok(world) => self.arrive(player, &world, feet, World::return_place)?,
                        // Any other cause passes, and must not cost them their place.
                        Err(
                            Refusal::NoWorld(_) | Refusal::Deleting { .. } | Refusal::Failed { .. },
                        ) => self.enter(player, home()?)?,
                        Err(refusal) => return Err(refusal),
                    });
            }
            None => (self.store).insert_player(self.enter(self.unplaced(id, name), home()?)?),
        }
        self.hooks.on_join(self, id, is_newcomer)
    }

    pub(super) fn unplaced(&self, id: S::Id, name: String) -> Player<S::Id> {
        Player {
            id,
            name,
            dimension: 0,
            feet: VoxelCoordinates::default(),
            pose: Pose::default(),
            moved_at: self.now,
            online: self.store.is_online(id),
            is_hidden: false,
        }
    }

    pub(super) fn travel(&self, actor: Actor<S::Id>, dimension: u32) -> Result {
        let (is_admin, player) = (actor.is_admin(), self.grounded(actor.into_player()?)?);
        if player.dimension == dimension {
            return Err(Refusal::AlreadyThere(dimension));
        }
        if self.store.is_abroad(dimension) {
            self.hooks.before_enter(self, player.id, dimension)?;
            return self.store.summon(player.id, dimension, Landing::LastPlace);
        }
        if !is_admin && !self.store.settings(dimension)?.is_open {
            return Err(Refusal::Closed(dimension));
        }
        let moved = self.enter(player.clone(), dimension)?;
        self.relocate(&player, moved, MoveCause::Travel)
    }

    pub(super) fn return_to_start(&self, player: Player<S::Id>) -> Result {
        let player = self.grounded(player)?;
        let world = self.world(player.dimension)?;
        self.relocate(
            &player,
            self.start(player.clone(), &world)?,
            MoveCause::Return,
        )
    }

    /// Puts a player's feet at `to`, lifted out of any blocks and dropped to the ground.
    pub fn teleport(&self, id: S::Id, dimension: u32, to: VoxelCoordinates) -> Result {
        let player = self.player(id)?;
        if self.must_cross(&player, dimension) {
            return self.store.summon(id, dimension, Landing::At(to));
        }
        let world = self.world(dimension)?;
        let moved = self.arrive(player.clone(), &world, to, World::settle)?;
        self.relocate(&player, moved, MoveCause::Teleport)
    }

    /// Puts a player in the start zone of `dimension`.
    pub fn teleport_to_start(&self, id: S::Id, dimension: u32) -> Result {
        let player = self.player(id)?;
        if self.must_cross(&player, dimension) {
            return self.store.summon(id, dimension, Landing::Start);
        }
        let world = self.world(dimension)?;
        self.relocate(
            &player,
            self.start(player.clone(), &world)?,
            MoveCause::Teleport,
        )
    }

    /// One who was in a world before it was given to another database still moves within it.
    fn must_cross(&self, player: &Player<S::Id>, dimension: u32) -> bool {
        player.dimension != dimension && self.store.is_abroad(dimension)
    }

    /// Moves players out of a world that is being deleted. With no other world that lets them in
    /// they leave the game, and keep their inventories.
    pub fn evacuate(&self, players: Vec<Player<S::Id>>) -> Result {
        let refuge = self.lowest_dimension(Phase::is_open, false);
        for player in players {
            match refuge
                .clone()
                .and_then(|refuge| self.enter(player.clone(), refuge))
            {
                Ok(moved) => {
                    let movement = self.describe(&player, &moved, MoveCause::Travel)?;
                    self.store.update_player(moved);
                    self.hooks.after_move(self, &movement)?;
                }
                Err(_) => self.store.remove_player(player.id),
            }
        }
        Ok(())
    }

    /// The lowest listed dimension whose phase suits and which may be entered, or 0 if none suits.
    fn lowest_dimension(&self, suits: impl Fn(Phase) -> bool, is_admin: bool) -> Result<u32> {
        let statuses = self.store.statuses().into_iter();
        let suitable = statuses.filter(|it| suits(it.phase) && self.store.is_listed(it.dimension));
        let dimensions = BTreeSet::from_iter(suitable.map(|status| status.dimension));
        for &dimension in &dimensions {
            if is_admin || self.store.settings(dimension)?.is_open {
                return Ok(dimension);
            }
        }
        let closed = dimensions.first().copied();
        let closed = closed.or((!self.store.is_listed(0)).then_some(0));
        closed.map_or(Ok(0), |closed| Err(Refusal::Closed(closed)))
    }

    /// `player` where they left `dimension`, or else in its start zone.
    fn enter(&self, player: Player<S::Id>, dimension: u32) -> Result<Player<S::Id>> {
        let world = self.world(dimension)?;
        self.hooks.before_enter(self, player.id, dimension)?;
        match self.store.take_last_place(player.id, dimension) {
            Some(feet) => self.arrive(player, &world, feet, World::return_place),
            None => self.start(player, &world),
        }
    }

    pub(super) fn start(
        &self,
        player: Player<S::Id>,
        world: &S::Dimension,
    ) -> Result<Player<S::Id>> {
        let status = self.store.status(world.dimension());
        let status = status.ok_or(Refusal::NoWorld(world.dimension()))?;
        self.arrive(player, world, status.start, World::start_place)
    }

    /// `player` in the place that `choose` finds from `near`. The ground there may have changed
    /// since they last saw it, or never have been made.
    pub(super) fn arrive<'w>(
        &self,
        player: Player<S::Id>,
        world: &'w S::Dimension,
        near: VoxelCoordinates,
        choose: fn(
            &mut World<'w>,
            VoxelCoordinates,
        ) -> std::result::Result<VoxelCoordinates, WorldError>,
    ) -> Result<Player<S::Id>> {
        self.ensure_chunk(world, world.chunk_of(near))?;
        let feet = choose(&mut world.voxels(), near)?;
        // Even where they were before, as the view radius may have grown.
        world.prefetch_around(world.chunk_of(feet));
        Ok(Player {
            dimension: world.dimension(),
            ..self.standing_at(player, feet)
        })
    }
}
