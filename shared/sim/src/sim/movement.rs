//! Walking, looking round, and falling when the ground goes.

use std::collections::BTreeSet;
use std::f32::consts::{FRAC_PI_2, TAU};

use hexfall_hex::{ChunkCoordinates, HexCoordinates, VoxelCoordinates};
use hexfall_world::WorldStore;

use super::Sim;
use crate::{Dimension, Player, Pose, Refusal, Result, Store};

/// A cell's corners are 0.577 from its centre.
const MAX_OFFSET: f32 = 0.6;

impl<S: Store> Sim<'_, S> {
    pub(super) fn step(&self, player: Player<S::Id>, to: VoxelCoordinates) -> Result {
        let world = self.world(player.dimension)?;
        let feet = world.voxels().check_move(player.feet, to)?;
        if world.chunk_of(feet) != player.chunk() {
            world.prefetch_around(world.chunk_of(feet));
        }
        self.store.update_player(self.standing_at(player, feet));
        Ok(())
    }

    pub(super) fn set_pose(&self, player: Player<S::Id>, pose: Pose) -> Result {
        if !(pose.offset_x.abs() <= MAX_OFFSET && pose.offset_z.abs() <= MAX_OFFSET) {
            return Err(Refusal::OffsetTooLarge { most: MAX_OFFSET });
        }
        if !(pose.yaw.is_finite() && pose.pitch.is_finite()) {
            return Err(Refusal::AngleNotFinite);
        }
        let pose = Pose {
            yaw: pose.yaw.rem_euclid(TAU),
            pitch: pose.pitch.clamp(-FRAC_PI_2, FRAC_PI_2),
            ..pose
        };
        self.store.update_player(Player {
            pose,
            moved_at: self.now,
            ..player
        });
        Ok(())
    }

    /// `player` at the centre of the cell of `feet`.
    pub(super) fn standing_at(
        &self,
        mut player: Player<S::Id>,
        feet: VoxelCoordinates,
    ) -> Player<S::Id> {
        (player.feet, player.moved_at) = (feet, self.now);
        (player.pose.offset_x, player.pose.offset_z) = (0.0, 0.0);
        player
    }

    /// After the voxels round `players` have changed, lets them fall, or lifts them clear.
    pub(super) fn settle(&self, world: &S::Dimension, players: Vec<Player<S::Id>>) {
        let mut voxels = world.voxels();
        for player in players {
            if let Ok(feet) = voxels.rest_place(player.feet)
                && feet != player.feet
            {
                self.store.update_player(Player {
                    feet,
                    moved_at: self.now,
                    ..player
                });
            }
        }
    }

    /// The players who take up room in any of `cells`.
    pub(super) fn players_on(
        &self,
        world: &S::Dimension,
        cells: impl IntoIterator<Item = HexCoordinates>,
    ) -> Vec<Player<S::Id>> {
        let cells = BTreeSet::from_iter(cells);
        let chunk_of = |&cell| ChunkCoordinates::from_hex(cell, world.dimension());
        let mut players = self.players_in(cells.iter().map(chunk_of).collect());
        players.retain(|player| cells.contains(&player.feet.to_hex()));
        players
    }

    /// The players who take up room in any of `chunks`.
    pub(super) fn players_in(&self, chunks: BTreeSet<ChunkCoordinates>) -> Vec<Player<S::Id>> {
        let chunks = chunks.into_iter();
        chunks
            .flat_map(|chunk| self.store.players_in(chunk))
            .filter(|player| self.takes_up_room(player))
            .collect()
    }
}
