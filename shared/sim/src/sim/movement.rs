//! Stepping from cell to cell, looking round, and falling when the ground goes.

use std::collections::BTreeSet;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, Point, VoxelCoordinates};
use hexfall_world::{Stance, World, WorldStore};

use super::Sim;
use crate::rate::Bucket;
use crate::{Dimension, Move, MoveCause, Player, Pose, Rate, Refusal, Result, Store};

/// A cell's corners are 0.577 from its centre.
const MAX_OFFSET: f32 = 0.6;

/// How many steps may come at once after a pause, so that a stalled connection loses none.
const STEP_BURST: u32 = 8;
/// A world where those take less time saves this much, or one who left it would come to a slower one spent.
const LEAST_SAVED: Duration = Duration::from_millis(1200);

impl<S: Store> Sim<'_, S> {
    pub(super) fn step(
        &self,
        is_admin: bool,
        player: Player<S::Id>,
        to: VoxelCoordinates,
    ) -> Result {
        let (world, mut walker) = (self.world(player.dimension)?, self.walker(&player));
        if walker.is_restless {
            return Err(Refusal::InTheAir);
        } else if !is_admin {
            let speed = world.rules().speed * f64::from(walker.powers.speed) / 100.0;
            let step = Duration::try_from_secs_f64(1.0 / speed).map_err(|_| Refusal::Held)?;
            // One who has run to the far side of their cell pays for the way back across it.
            let (from, centre) = (walker.stance.position(), Point::on_floor_of(to));
            let (east, south) = (centre.x - from.x, centre.z - from.z);
            let cells = (east * east + south * south).sqrt().clamp(1.0, 2.0);
            let (cost, saved) = (step.mul_f64(cells), LEAST_SAVED.max(step * STEP_BURST));
            walker.clock = walker.clock.max(self.now - saved) + cost;
            if walker.clock > self.now {
                return Err(Refusal::TooFast(Rate::new(
                    Bucket::Moves,
                    speed,
                    STEP_BURST,
                )));
            }
        }
        walker.is_steered = false;
        self.store.put_walker(player.id, walker);
        let mut voxels = world.voxels();
        let feet = voxels.check_move(player.feet, to)?;
        self.enter_chunk(&world, &player, feet);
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
            self.keep_place(&player);
            self.store.take_last_place(player.id, movement.dimension);
            // Their old feet would leave a trail in the new world.
            (player.dimension, player.feet) = (movement.dimension, movement.to);
        }
        self.put_stance(player, Stance::at(movement.to), false);
        self.hooks.after_move(self, movement)
    }

    /// Keeps the place of a player who leaves their world, unless deletion may have swept its chunk.
    pub(super) fn keep_place(&self, player: &Player<S::Id>) {
        let status = self.store.status(player.dimension);
        if status.is_some_and(|status| status.phase.is_open()) {
            self.store.put_last_place(player);
        }
    }

    /// The player who is to move, unless a hook has moved them since.
    pub(super) fn player_before(&self, movement: &Move<S::Id>) -> Option<Player<S::Id>> {
        let player = self.store.player(movement.player)?;
        ((player.dimension, player.feet) == (movement.from_dimension, movement.from))
            .then_some(player)
    }

    pub(super) fn set_pose(&self, player: Player<S::Id>, pose: Pose) -> Result {
        if !(pose.offset_x.abs() <= MAX_OFFSET && pose.offset_z.abs() <= MAX_OFFSET) {
            return Err(Refusal::OffsetTooLarge { most: MAX_OFFSET });
        }
        let pose = with_look(pose, [pose.yaw, pose.pitch])?;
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
                Ok(feet) if voxels.fits(player.feet)? => {
                    let top = player.feet.y;
                    moves.push(descent(&mut voxels, &player, MoveCause::Fall, top, feet)?);
                }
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
            let Some(player) = self.player_before(&movement) else {
                continue;
            };
            let mut walker = self.walker(&player);
            if movement.cause == MoveCause::Fall && (walker.is_steered || walker.powers.flies) {
                self.unsettle(player, walker.stance)?;
                continue;
            }
            walker.stance.lift_to(movement.to);
            self.put_stance(player, walker.stance, walker.is_restless);
            self.hooks.after_move(self, &movement)?;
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

/// `pose` with another yaw and pitch.
pub(super) fn with_look(pose: Pose, [yaw, pitch]: [f32; 2]) -> Result<Pose> {
    let turned = Pose {
        yaw: yaw.rem_euclid(TAU),
        pitch: pitch.clamp(-FRAC_PI_2, FRAC_PI_2),
        ..pose
    };
    (yaw.is_finite() && pitch.is_finite())
        .then_some(turned)
        .ok_or(Refusal::AngleNotFinite)
}

/// The move of `player` that ends at `feet`, having come down from the height `top`.
pub(super) fn descent<Id: Copy>(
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
