//! Entities: a game's code spawns and steers them, and they keep to the players' step rule.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::{ChunkCoordinates, HexCoordinates, HexDirection, VoxelCoordinates};
use hexfall_world::{Body, Path, Prices, WorldError, WorldStore};
use hexfall_worldgen::definition::EntityKind;

use super::Sim;
use super::crowding::Crowding;
use super::reading::{chunks_round, require_inside};
use crate::action::Mover;
use crate::{Dimension, Entity, Holder, Player, Refusal, Result, Store, Subject, Tick};

/// A tick has the entities within this many chunks of a player's own.
pub const WAKING_RADIUS: u16 = 2;

/// The most places that the search for one path may look onward from.
const MAX_PATH_BUDGET: u32 = 10_000;
const LONGEST_PUSH: u32 = 32;

impl<S: Store> Sim<'_, S> {
    /// Adds an entity of the kind named, lifted out of any blocks at `at` and dropped to the ground.
    pub fn spawn_entity(&self, dimension: u32, kind: &str, at: VoxelCoordinates) -> Result<Entity> {
        let world = self.world(dimension)?;
        let kinds = world.definition().entities().iter();
        let unknown =
            || WorldError::unknown_kind("entity", kind, kinds.clone().map(|kind| &kind.name));
        let kind = kinds
            .clone()
            .find(|known| known.name == kind)
            .ok_or_else(unknown)?;
        let entity = Entity {
            feet: world.voxels().settle_as(kind.into(), at)?,
            id: self.store.next_id(),
            kind: kind.id,
            dimension,
            facing: HexDirection::East,
        };
        self.store.insert_entity(entity);
        if let Some(chunk) = self.call.borrow().generating {
            self.store.set_birthplace(entity.id, chunk);
        }
        self.remember_effect(
            dimension,
            entity.feet,
            Subject::SpawnedEntity(entity.id, kind.id),
        );
        Ok(entity)
    }

    /// Removes an entity. What players have put in it goes back to them.
    pub fn remove_entity(&self, id: u64) -> Result {
        self.discard_entity(self.entity(id)?.id)
    }

    /// The same for one that may have gone already.
    pub(super) fn discard_entity(&self, id: u64) -> Result {
        self.spill(Holder::Entity(id))?;
        self.store.remove_entity(id);
        Ok(())
    }

    /// Puts an entity anywhere in its world, as when it was spawned.
    pub fn teleport_entity(&self, id: u64, to: VoxelCoordinates, facing: HexDirection) -> Result {
        let entity = self.entity(id)?;
        let world = self.world(entity.dimension)?;
        let feet = world
            .voxels()
            .settle_as(kind_of(&world, &entity)?.into(), to)?;
        self.store.update_entity(Entity {
            feet,
            facing,
            ..entity
        });
        Ok(())
    }

    /// Has each entity take a step, and says for each whether it could. The steps of one call share
    /// what they read of the world, so give it all of a tick's.
    pub fn step_entities(
        &self,
        dimension: u32,
        steps: &[(u64, HexDirection)],
    ) -> Result<Vec<bool>> {
        let world = self.world(dimension)?;
        let (mut voxels, mut crowding) = (world.voxels(), Crowding::new(self, &world));
        let step = |&(id, facing)| {
            let entity = self.entity_in(dimension, id)?;
            let feet = voxels.step_as(kind_of(&world, &entity)?.into(), entity.feet, facing)?;
            let Some(feet) = feet.filter(|&feet| !crowding.is_taken(&entity, feet, true)) else {
                return Ok(false);
            };
            let moved = Entity {
                feet,
                facing,
                ..entity
            };
            self.leave_trail(Mover::Entity(id), dimension, entity.feet);
            crowding.follow(entity.feet.to_hex(), &moved);
            self.store.update_entity(moved);
            Ok(true)
        };
        steps.iter().map(step).collect()
    }

    /// Shoves an entity up to so many `cells`, at most 32, and gives it as it then is. It keeps its
    /// facing, climbs what it could step up, and goes over any edge and into any water.
    pub fn push_entity(&self, id: u64, direction: HexDirection, cells: u32) -> Result<Entity> {
        Refusal::unless_at_most("a push", cells, LONGEST_PUSH)?;
        let mut entity = self.entity(id)?;
        let world = self.world(entity.dimension)?;
        let body = Body {
            max_drop: u32::MAX,
            swims: true,
            ..kind_of(&world, &entity)?.into()
        };
        let (mut voxels, mut crowding) = (world.voxels(), Crowding::new(self, &world));
        self.leave_trail(Mover::Entity(id), entity.dimension, entity.feet);
        for _ in 0..cells {
            match voxels.step_as(body, entity.feet, direction)? {
                Some(feet) if !crowding.is_taken(&entity, feet, true) => entity.feet = feet,
                _ => break,
            }
        }
        self.store.update_entity(entity);
        Ok(entity)
    }

    /// A way for an entity to `goal`, found by looking onward from at most `budget` places.
    pub fn find_path(&self, id: u64, goal: VoxelCoordinates, budget: u32) -> Result<Path> {
        self.search_path(id, goal, budget, None)
    }

    /// The same, but it may lead through the solid blocks that `price` gives a cost for, in steps.
    pub fn find_path_through(
        &self,
        id: u64,
        goal: VoxelCoordinates,
        budget: u32,
        price: Prices,
    ) -> Result<Path> {
        self.search_path(id, goal, budget, Some(price))
    }

    fn search_path(
        &self,
        id: u64,
        goal: VoxelCoordinates,
        budget: u32,
        prices: Option<Prices>,
    ) -> Result<Path> {
        Refusal::unless_at_most("a path's budget", budget, MAX_PATH_BUDGET)?;
        let entity = self.entity(id)?;
        let world = self.world(entity.dimension)?;
        require_inside(world.size(), goal)?;
        let body = kind_of(&world, &entity)?.into();
        // A player is mostly the goal, and never stands still for long.
        let mut crowding = Crowding::new(self, &world);
        let is_taken = &mut |at| crowding.is_taken(&entity, at, false);
        Ok((world.voxels()).find_path(body, entity.feet, goal, budget, is_taken, prices)?)
    }

    /// Calls the game's `on_tick` for each world in which somebody is online. It reads no entity
    /// that is far from them all.
    pub fn tick(&self) -> Result {
        let mut worlds = BTreeMap::<_, Vec<_>>::new();
        for player in self.store.online_players() {
            worlds.entry(player.dimension).or_default().push(player);
        }
        (worlds.into_iter())
            .try_for_each(|(dimension, players)| self.tick_world(dimension, players))
    }

    /// The same for one world, in which these `players` are online.
    pub fn tick_world(&self, dimension: u32, players: Vec<Player<S::Id>>) -> Result {
        let Some(world) = self.world(dimension).ok().filter(|_| !players.is_empty()) else {
            return Ok(());
        };
        let centres = BTreeSet::from_iter(players.iter().map(Player::chunk));
        let awake = (centres.into_iter()).flat_map(|centre| centre.within(WAKING_RADIUS));
        let tick = Tick {
            entities: self.entities_in(&world, awake),
            dimension,
            players,
        };
        self.hooks.on_tick(self, &tick)
    }

    pub(super) fn entity_in(&self, dimension: u32, id: u64) -> Result<Entity> {
        let entity = self
            .store
            .entity(id)
            .filter(|entity| entity.dimension == dimension);
        entity.ok_or(Refusal::EntityElsewhere { id, dimension })
    }

    /// The entities in any of `chunks`. A world that has no kinds of entity is spared the search.
    pub(super) fn entities_in(
        &self,
        world: &S::Dimension,
        chunks: impl Iterator<Item = ChunkCoordinates>,
    ) -> Vec<Entity> {
        if world.definition().entities().is_empty() {
            return Vec::new();
        }
        let chunks = BTreeSet::from_iter(chunks).into_iter();
        chunks
            .flat_map(|chunk| self.store.entities_in(chunk))
            .collect()
    }

    /// The entities whose bodies may lie over any of `cells`.
    pub(super) fn entities_on(
        &self,
        world: &S::Dimension,
        cells: &BTreeSet<HexCoordinates>,
    ) -> Vec<Entity> {
        let radii = world.definition().entities().iter().map(|kind| kind.radius);
        let widest = radii.max().unwrap_or(0);
        let round = |&cell| chunks_round(world.dimension(), cell, widest.into());
        let mut entities = self.entities_in(world, cells.iter().flat_map(round));
        entities.retain(|entity| {
            (entity.feet.to_hex().within(widest.into())).any(|cell| cells.contains(&cell))
        });
        entities
    }

    /// Lets `entities` fall. One that is buried steps aside if it can, and is otherwise lifted.
    pub(super) fn settle_entities(&self, world: &S::Dimension, entities: Vec<Entity>) {
        let mut voxels = world.voxels();
        for entity in entities {
            let Ok(body) = kind_of(world, &entity).map(Body::from) else {
                continue;
            };
            let beside = HexDirection::all().map(|side| entity.feet.neighbor(side));
            let mut places = [entity.feet].into_iter().chain(beside);
            let clear = places.find(|&at| voxels.fits_as(body, at) == Ok(true));
            if let Ok(feet) = voxels.settle_as(body, clear.unwrap_or(entity.feet))
                && feet != entity.feet
            {
                self.store.update_entity(Entity { feet, ..entity });
            }
        }
    }

    /// Refuses a solid block where an entity is.
    pub(super) fn require_no_entity(&self, world: &S::Dimension, at: VoxelCoordinates) -> Result {
        for entity in self.entities_on(world, &[at.to_hex()].into()) {
            let kind = kind_of(world, &entity)?;
            if Body::from(kind).holds(entity.feet, at) {
                return Err(Refusal::EntityInTheWay {
                    name: kind.name.clone(),
                    at,
                });
            }
        }
        Ok(())
    }
}

/// A live world loses no kind, so only a damaged row has none.
pub(super) fn kind_of<'a>(world: &'a impl Dimension, entity: &Entity) -> Result<&'a EntityKind> {
    let unknown = || Refusal::Store(format!("entity {} is of no known kind", entity.id));
    world.definition().entity(entity.kind).ok_or_else(unknown)
}
