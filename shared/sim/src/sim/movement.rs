//! Walking, looking round, and falling when the ground goes.

use std::collections::BTreeSet;
use std::f32::consts::{FRAC_PI_2, TAU};

use hexfall_hex::{ChunkCoordinates, HexCoordinates, VoxelCoordinates};
use hexfall_world::{World, WorldStore};

use super::Sim;
use crate::{
    Command, Dimension, Move, MoveCause, Permission, Player, Pose, Refusal, Result, Store,
};

/// A cell's corners are 0.577 from its centre.
const MAX_OFFSET: f32 = 0.6;

/// The most steps in one [walk](Sim::walk). A refused one counts against no rate, so it must be short.
pub const MAX_STEPS_PER_WALK: usize = 4;

impl<S: Store> Sim<'_, S> {
    /// Has `sender` take `steps` and then a `pose`, each as its own command would. If a step leaves
    /// them anywhere else, as a portal does, the rest is dropped.
    pub fn walk(&self, sender: S::Id, steps: &[VoxelCoordinates], pose: Option<Pose>) -> Result {
        if steps.len() > MAX_STEPS_PER_WALK {
            return Err(Refusal::TooManySteps);
        }
        let actor = match steps.len() {
            0 => self.admit(sender, Permission::Pose)?,
            count => self.admit_many(sender, Permission::Move, count as u32)?,
        };
        self.on_behalf_of(Some(sender), || {
            for (taken, &to) in (1..).zip(steps) {
                self.obey(actor.clone(), Command::Move(to))?;
                let has_more = taken < steps.len() || pose.is_some();
                if has_more && self.store.player(sender).is_none_or(|it| it.feet != to) {
                    return Ok(());
                }
            }
            pose.map_or(Ok(()), |pose| {
                self.obey(actor.clone(), Command::SetPose(pose))
            })
        })
    }

    pub(super) fn step(&self, player: Player<S::Id>, to: VoxelCoordinates) -> Result {
        let world = self.world(player.dimension)?;
        let mut voxels = world.voxels();
        let feet = voxels.check_move(player.feet, to)?;
        if world.chunk_of(feet) != player.chunk() {
            world.prefetch_around(world.chunk_of(feet));
        }
        let movement = descent(
            &mut voxels,
            &player,
            MoveCause::Step,
            player.feet.y.max(to.y),
            feet,
        )?;
        self.carry_out(&movement)
    }

    /// Makes a move that is no walk, from where `player` is to where `moved` is.
    pub(super) fn relocate(
        &self,
        player: &Player<S::Id>,
        moved: Player<S::Id>,
        cause: MoveCause,
    ) -> Result {
        self.carry_out(&self.describe(player, &moved, cause)?)
    }

    pub(super) fn describe(
        &self,
        player: &Player<S::Id>,
        moved: &Player<S::Id>,
        cause: MoveCause,
    ) -> Result<Move<S::Id>> {
        let world = self.world(moved.dimension)?;
        Ok(Move {
            dimension: moved.dimension,
            ..descent(&mut world.voxels(), player, cause, moved.feet.y, moved.feet)?
        })
    }

    fn carry_out(&self, movement: &Move<S::Id>) -> Result {
        self.hooks.before_move(self, movement)?;
        let Some(mut player) = self.player_before(movement) else {
            return Ok(());
        };
        if movement.dimension != player.dimension {
            // Deletion may already have swept the chunk that they leave.
            let status = self.store.status(player.dimension);
            if status.is_some_and(|status| status.phase.is_open()) {
                self.store.put_last_place(&player);
            }
            self.store.take_last_place(player.id, movement.dimension);
            player.dimension = movement.dimension;
        }
        self.store
            .update_player(self.standing_at(player, movement.to));
        self.hooks.after_move(self, movement)
    }

    /// The player who is to move, unless a hook has moved them since.
    fn player_before(&self, movement: &Move<S::Id>) -> Option<Player<S::Id>> {
        let player = self.store.player(movement.player)?;
        ((player.dimension, player.feet) == (movement.from_dimension, movement.from))
            .then_some(player)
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

    /// After the voxels in `cells` have changed, lets all who are there fall, or lifts them clear.
    pub(super) fn settle_on(
        &self,
        world: &S::Dimension,
        cells: BTreeSet<HexCoordinates>,
    ) -> Result {
        self.settle_entities(world, self.entities_on(world, &cells));
        self.settle_players(world, self.players_on(world, cells))
    }

    /// The same for all of `chunks`.
    pub(super) fn settle_in(
        &self,
        world: &S::Dimension,
        chunks: BTreeSet<ChunkCoordinates>,
    ) -> Result {
        self.settle_entities(world, self.entities_in(world, chunks.iter().copied()));
        self.settle_players(world, self.players_in(chunks))
    }

    fn settle_players(&self, world: &S::Dimension, players: Vec<Player<S::Id>>) -> Result {
        let (mut voxels, mut moves) = (world.voxels(), Vec::new());
        for player in players {
            match voxels.rest_place(player.feet) {
                Ok(feet) if feet == player.feet => {}
                Ok(feet) if voxels.fits(player.feet)? => moves.push(descent(
                    &mut voxels,
                    &player,
                    MoveCause::Fall,
                    player.feet.y,
                    feet,
                )?),
                Ok(feet) => moves.push(descent(
                    &mut voxels,
                    &player,
                    MoveCause::Lift,
                    feet.y,
                    feet,
                )?),
                Err(_) => {}
            }
        }
        for movement in moves {
            if let Some(player) = self.player_before(&movement) {
                self.store.update_player(Player {
                    feet: movement.to,
                    moved_at: self.now,
                    ..player
                });
                self.hooks.after_move(self, &movement)?;
            }
        }
        Ok(())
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

/// The move of `player` that ends at `feet`, having come down from the height `top`.
fn descent<Id: Copy>(
    voxels: &mut World,
    player: &Player<Id>,
    cause: MoveCause,
    top: i32,
    feet: VoxelCoordinates,
) -> Result<Move<Id>> {
    Ok(Move {
        player: player.id,
        cause,
        from_dimension: player.dimension,
        from: player.feet,
        dimension: player.dimension,
        to: feet,
        fallen: voxels.height_fallen(top, feet)?,
        is_in_water: voxels.is_water(feet)?,
    })
}
