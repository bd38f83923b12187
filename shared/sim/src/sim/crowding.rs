//! The room that players take, and the entities of a kind that `takes_room`.

use std::collections::BTreeMap;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, VoxelCoordinates};
use hexfall_world::{Body, WorldStore};
use hexfall_worldgen::definition::limits::ENTITY_RADIUS;

use super::Sim;
use super::entities::kind_of;
use super::reading::chunks_round;
use crate::{Dimension, Entity, Store};

/// A body at its feet, and the entity that it is, if it is no player.
type Taker = (Option<u64>, Body, VoxelCoordinates);

/// Who is where in one world. It reads each chunk when that is first needed.
pub(super) struct Crowding<'a, S: Store> {
    sim: &'a Sim<'a, S>,
    world: &'a S::Dimension,
    chunks: BTreeMap<ChunkCoordinates, Vec<Taker>>,
}

impl<'a, S: Store> Crowding<'a, S> {
    pub fn new(sim: &'a Sim<'a, S>, world: &'a S::Dimension) -> Self {
        Self {
            sim,
            world,
            chunks: BTreeMap::new(),
        }
    }

    /// Whether `entity` would be in another if its feet were at `to`, or with `heeds_players` in a
    /// player. It may leave one that it is in already.
    pub fn is_taken(&mut self, entity: &Entity, to: VoxelCoordinates, heeds_players: bool) -> bool {
        let Some(kind) = kind_of(self.world, entity)
            .ok()
            .filter(|kind| kind.takes_room)
        else {
            return false;
        };
        let body = Body::from(kind);
        let is_in_the_way = |&(id, other, feet): &Taker| {
            let apart = |at: VoxelCoordinates| at.to_hex().distance_to(feet.to_hex());
            (id.map_or(heeds_players, |id| id != entity.id))
                && apart(to) <= u32::from(body.radius + other.radius)
                && apart(to) <= apart(entity.feet)
                && (feet.y - i32::from(body.height) + 1..feet.y + i32::from(other.height))
                    .contains(&to.y)
        };
        let reach = body.radius + ENTITY_RADIUS;
        let mut near = chunks_round(self.world.dimension(), to.to_hex(), reach.into());
        near.any(|chunk| self.takers(chunk).iter().any(is_in_the_way))
    }

    /// Hears that an entity has moved `from` a cell, before that is stored.
    pub fn follow(&mut self, from: HexCoordinates, entity: &Entity) {
        if let Some(taker) = self.taker(entity) {
            let old = ChunkCoordinates::from_hex(from, entity.dimension);
            self.takers(old).retain(|it| it.0 != taker.0);
            self.takers(entity.chunk()).push(taker);
        }
    }

    fn taker(&self, entity: &Entity) -> Option<Taker> {
        let kind = kind_of(self.world, entity).ok()?;
        (kind.takes_room).then(|| (Some(entity.id), kind.into(), entity.feet))
    }

    fn takers(&mut self, chunk: ChunkCoordinates) -> &mut Vec<Taker> {
        let takers = self.chunks.remove(&chunk).unwrap_or_else(|| {
            let (body, entities) = (
                self.world.catalog().player_body(),
                self.sim.store.entities_in(chunk),
            );
            let players = self.sim.players_in([chunk].into()).into_iter();
            (players.map(|player| (None, body, player.feet)))
                .chain(entities.iter().filter_map(|entity| self.taker(entity)))
                .collect()
        });
        self.chunks.entry(chunk).or_insert(takers)
    }
}
