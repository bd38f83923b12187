//! Running, jumping and being pushed: the server's replay of the character controller.

use hexfall_hex::{Point, VoxelCoordinates};
use hexfall_world::{Controller, Input, Powers, Stance, TICK};

use super::Sim;
use super::movement::{descent, with_look};
use crate::action::Mover;
use crate::rate::Bucket;
use crate::{
    Command, Dimension, MAX_STEERED_TICKS, Move, MoveCause, Permission, Player, Pose, Rate,
    Refusal, Result, Steering, Store, Walker,
};

/// No fall or push lasts longer. Under the least gravity it is some 9,000 voxels.
const LONGEST_FALL: usize = 2400;
/// In cells or voxels a second.
const STRONGEST_PUSH: f32 = 100.0;
/// In multiples of the rules' speed.
const GREATEST_SPEED: f32 = 10.0;

const TICKS: Rate = Rate::new(Bucket::Moves, 1000.0 / TICK.as_millis() as f64, 0);

impl<S: Store> Sim<'_, S> {
    /// Replays a batch of the inputs of `sender`. Any for which they have no time left are dropped.
    pub fn steer(&self, sender: S::Id, steering: &Steering) -> Result {
        let count = steering.end().wrapping_sub(steering.first);
        Refusal::unless_at_most("the ticks of a walk", count, MAX_STEERED_TICKS as u32)?;
        let before = self.admit(sender, Permission::Move)?.into_player()?;
        let pose = with_look(before.pose, steering.look)?;
        self.on_behalf_of(Some(sender), || {
            let mut walker = self.walker(&before);
            if walker.is_overdue(self.now) {
                self.land(sender)?;
                walker = self.walker(&self.player(sender)?);
            }
            // After a restart, or from another client, the numbers may be any.
            let done = Some(walker.tick.wrapping_sub(steering.first)).filter(|&done| done <= count);
            let done = done.unwrap_or(0);
            walker.wake(self.now);
            let saved = self.now.since(walker.clock).unwrap_or_default();
            let allowed = (count - done).min((saved.as_micros() / TICK.as_micros()) as u32);
            if count == done {
                self.admit(sender, Permission::Pose)?;
            } else if allowed == 0 {
                return Err(Refusal::TooFast(TICKS));
            }
            walker.clock = walker.clock + TICK * allowed;
            (walker.tick, walker.is_steered) = (steering.end(), true);
            self.store.put_walker(sender, walker);
            let inputs = steering.inputs().skip(done as usize);
            self.replay(sender, &mut inputs.take(allowed as usize), false)?;

            let player = self.player(sender)?;
            let pose = posed(pose, &self.walker(&player).stance);
            if player.feet.to_hex() == before.feet.to_hex() && pose != before.pose {
                (self.hooks).before_action(self, sender, &Command::SetPose(pose))?;
            }
            self.set_pose(self.player(sender)?, pose)
        })
    }

    /// Lets a player who gives no inputs fall, or fly from a push, until they are at rest.
    pub fn land(&self, id: S::Id) -> Result {
        let mut nothing = std::iter::repeat_n(Input::default(), LONGEST_FALL);
        self.replay(id, &mut nothing, true)?;
        let player = self.player(id)?;
        let mut walker = self.walker(&player);
        // A fall that is over at once must not be a quicker way to go far.
        walker.clock = self
            .now
            .min(walker.clock + TICK * (LONGEST_FALL - nothing.len()) as u32);
        self.store.put_walker(id, walker);
        if walker.is_restless {
            // The game throws them up whenever they come down.
            let feet = self
                .world(player.dimension)?
                .voxels()
                .rest_place(player.feet)?;
            self.put_stance(player, Stance::at(feet), false);
        }
        Ok(())
    }

    /// The same straight down, for when the game refuses the way that they would go.
    pub fn drop_straight(&self, id: S::Id) -> Result {
        let player = self.player(id)?;
        let (world, walker) = (self.world(player.dimension)?, self.walker(&player));
        let mut voxels = world.voxels();
        let (top, feet) = (walker.stance.top(), voxels.rest_place(player.feet)?);
        let movement = descent(&mut voxels, &player, MoveCause::Fall, top, feet)?;
        self.put_stance(player, Stance::at(feet), false);
        self.hooks.after_move(self, &movement)
    }

    /// Adds to a player's velocity: cells a second to the east and the south, and voxels a second up.
    pub fn push_player(&self, id: S::Id, velocity: Point) -> Result {
        for part in [velocity.x, velocity.y, velocity.z] {
            Refusal::unless_within("a push", part as f32, -STRONGEST_PUSH..=STRONGEST_PUSH)?;
        }
        let player = self.player(id)?;
        let mut stance = self.walker(&player).stance;
        stance.push(velocity);
        self.unsettle(player, stance)
    }

    /// Has a player go so many times as fast as the rules say, from 0 to 10, until it is set again.
    pub fn set_speed(&self, id: S::Id, times: f32) -> Result {
        Refusal::unless_within("a speed", times, 0.0..=GREATEST_SPEED)?;
        self.empower(id, |powers| powers.speed = (times * 100.0).round() as u16)
    }

    /// Has a player fly, or fall again.
    pub fn set_flying(&self, id: S::Id, flies: bool) -> Result {
        self.empower(id, |powers| powers.flies = flies)
    }

    pub(super) fn walker(&self, player: &Player<S::Id>) -> Walker {
        Walker::of(player, self.store.walker(player.id))
    }

    /// Stores a `stance`, and the player's row as it follows from that.
    pub(super) fn put_stance(&self, player: Player<S::Id>, stance: Stance, is_restless: bool) {
        if stance.feet != player.feet {
            self.leave_trail(Mover::Player(player.id), player.dimension, player.feet);
        }
        let mut walker = self.walker(&player);
        (walker.stance, walker.is_restless) = (stance, is_restless);
        self.store.put_walker(player.id, walker);
        self.store.update_player(Player {
            feet: stance.feet,
            pose: posed(player.pose, &stance),
            moved_at: self.now,
            ..player
        });
    }

    /// Gives a player a `stance` in which they may not be at rest. A client that steers them lives
    /// through what follows, and any other player is due to be [landed](Self::land).
    pub(super) fn unsettle(&self, player: Player<S::Id>, stance: Stance) -> Result {
        let (world, mut walker) = (self.world(player.dimension)?, self.walker(&player));
        let is_restless = !Controller::new(world.voxels(), walker.powers).is_at_rest(&stance)?;
        walker.wake(self.now);
        if is_restless && !(walker.is_steered && player.online) {
            walker.clock = Walker::overdue_before(self.now);
        }
        self.store.put_walker(player.id, walker);
        self.put_stance(player, stance, is_restless);
        Ok(())
    }

    /// `player` once they are out of the air, so that leaving it does not keep a fall from the game.
    pub(super) fn grounded(&self, player: Player<S::Id>) -> Result<Player<S::Id>> {
        if !self.walker(&player).is_restless {
            return Ok(player);
        }
        self.drop_straight(player.id)?;
        self.player(player.id)
    }

    fn empower(&self, id: S::Id, change: impl FnOnce(&mut Powers)) -> Result {
        let player = self.player(id)?;
        let (old, mut walker) = (self.walker(&player), self.walker(&player));
        change(&mut walker.powers);
        if walker == old {
            return Ok(());
        }
        self.store.put_walker(id, walker);
        self.unsettle(player, walker.stance)
    }

    /// Runs the controller through `inputs`, or only `until_rest`, and tells the game of each move.
    fn replay(
        &self,
        id: S::Id,
        inputs: &mut impl Iterator<Item = Input>,
        until_rest: bool,
    ) -> Result {
        // Whenever a hook has changed the player or the land, it goes on from what is stored.
        'afresh: loop {
            let mut player = self.player(id)?;
            let (world, walker) = (self.world(player.dimension)?, self.walker(&player));
            let (mut controller, mut stance) = (
                Controller::new(world.voxels(), walker.powers),
                walker.stance,
            );
            while !(until_rest && controller.is_at_rest(&stance)?)
                && let Some(input) = inputs.next()
            {
                let before = stance;
                let stride = controller.step(&mut stance, input)?;
                let landing = (stride.entered.is_empty() && stride.fallen.is_some())
                    .then_some((MoveCause::Fall, stance.feet));
                let steps = stride.entered.iter().map(|&to| (MoveCause::Step, to));
                for (cause, to) in steps.chain(landing) {
                    let is_last = to == stance.feet;
                    let there = if is_last {
                        stance
                    } else {
                        stance.passing(to, &before)
                    };
                    let movement = Move {
                        player: id,
                        cause,
                        from_dimension: player.dimension,
                        from: player.feet,
                        dimension: player.dimension,
                        to,
                        fallen: stride.fallen.filter(|_| is_last).unwrap_or(0),
                        is_in_water: controller.is_in_water(&there)?,
                    };
                    let is_restless = !controller.is_at_rest(&there)?;
                    // The game decides by where they would come to rest, as it does for any step.
                    let mut asked = movement;
                    if is_restless && cause == MoveCause::Step {
                        (asked.to, asked.fallen, asked.is_in_water) =
                            controller.rest_under(&there)?;
                    }
                    match self.pass(&world, [&asked, &movement], there, is_restless)? {
                        Some(moved) => player = moved,
                        None => continue 'afresh,
                    }
                }
            }
            self.put_stance(player, stance, !controller.is_at_rest(&stance)?);
            return Ok(());
        }
    }

    /// Makes one move of a replay, and gives the player, unless a hook has changed what the controller goes by.
    fn pass(
        &self,
        world: &S::Dimension,
        [asked, movement]: [&Move<S::Id>; 2],
        there: Stance,
        is_restless: bool,
    ) -> Result<Option<Player<S::Id>>> {
        let (id, changes) = (movement.player, self.call.borrow().changes);
        let before = self.store.walker(id);
        if movement.cause == MoveCause::Step {
            (self.hooks).before_action(self, id, &Command::Move(movement.to))?;
            self.hooks.before_move(self, asked)?;
        }
        let is_unmoved = self.store.walker(id) == before;
        let Some(player) = self.player_before(movement).filter(|_| is_unmoved) else {
            return Ok(None);
        };
        self.enter_chunk(world, &player, movement.to);
        self.put_stance(player, there, is_restless);
        let after = self.store.walker(id);
        self.hooks.after_move(self, movement)?;
        let is_as_it_was = self.store.walker(id) == after && self.call.borrow().changes == changes;
        let is_there =
            |it: &Player<S::Id>| (it.dimension, it.feet) == (movement.dimension, there.feet);
        Ok((self.store.player(id)).filter(|player| is_as_it_was && is_there(player)))
    }

    pub(super) fn enter_chunk(
        &self,
        world: &S::Dimension,
        player: &Player<S::Id>,
        to: VoxelCoordinates,
    ) {
        if world.chunk_of(to) != player.chunk() {
            world.prefetch_around(world.chunk_of(to));
        }
    }
}

fn posed(pose: Pose, stance: &Stance) -> Pose {
    Pose {
        offset_x: stance.offset().x as f32,
        offset_z: stance.offset().z as f32,
        ..pose
    }
}
