//! The subscriptions of the dimension that the player is in.

use std::sync::Arc;

use hexfall_play::{Interest, LoadedWorld};
use hexfall_world::WorldStore;

use crate::net::{Connection, NetError, PlayerSubscriptions, Stream, Subscription, queries, rows};

pub(super) struct Visit {
    pub(super) dimension: u32,
    stream: Stream,
    players: PlayerSubscriptions,
    /// The world's parameters, weather and kinds of entity.
    about: Subscription,
    /// The revision that the world's catalog was last read from.
    revision: Option<u32>,
}

impl Visit {
    pub(super) fn begin(connection: &mut Connection, dimension: u32) -> Self {
        let about = connection.start_subscription(queries::world(dimension));
        Self {
            dimension,
            stream: Stream::default(),
            players: PlayerSubscriptions::new(queries::figures),
            about,
            revision: None,
        }
    }

    pub(super) fn end(mut self, connection: &mut Connection) {
        self.stream.remove_all(connection);
        self.players.watch(connection, &[]);
        connection.end_subscription(self.about);
    }

    /// Streams the players and the land in `interest`.
    pub(super) fn follow(
        &mut self,
        connection: &mut Connection,
        world: &mut LoadedWorld,
        interest: Interest,
    ) -> Result<(), NetError> {
        self.players.watch(connection, &interest.player_chunks());
        self.stream.follow(connection, world, interest);
        self.stream.copy_changes(connection, world)
    }

    /// Makes `world` this dimension's, once its parameters have come.
    ///
    /// A world of the same `seed` and size is kept, so that nothing flickers on a reconnection.
    pub(super) fn open_world<'a>(
        &mut self,
        connection: &mut Connection,
        world: &'a mut Option<LoadedWorld>,
        seed: &mut Option<u64>,
    ) -> Result<Option<&'a mut LoadedWorld>, NetError> {
        let params = connection.mirror.params.get(&self.dimension);
        let Some(params) = params.filter(|_| connection.is_applied(self.about)) else {
            return Ok(None);
        };
        let size = rows::size(params)?;
        let has_same_seed = seed.replace(params.seed) == Some(params.seed);
        let has_same_revision = self.revision.replace(params.revision) == Some(params.revision);
        let is_same = |world: &&mut LoadedWorld| {
            has_same_seed
                && (world.memory().dimension(), world.memory().size()) == (self.dimension, size)
        };
        match world.as_mut().filter(is_same) {
            Some(_) if has_same_revision => {}
            Some(same) => same.set_catalog(Arc::new(rows::catalog(params)?)),
            None => {
                *world = Some(LoadedWorld::new(
                    Arc::new(rows::catalog(params)?),
                    self.dimension,
                    size,
                ));
                self.stream.remove_all(connection);
            }
        }
        Ok(world.as_mut())
    }
}
