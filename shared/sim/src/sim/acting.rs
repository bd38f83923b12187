//! What a player holds, and what they do with it.

use std::time::Duration;

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{Body, Effort, ItemStack, World, WorldError, WorldStore};
use hexfall_worldgen::definition::Reach;

use super::Sim;
use super::gate::Actor;
use super::inventory::require_item_name;
use crate::action::Mover;
use crate::{
    Action, ActionTarget, Aimed, Dimension, Player, Refusal, Result, Store, Thing, Use, Verb,
};

/// Calls that left a cool-down apart may arrive closer together. The next then waits the longer.
const JITTER: Duration = Duration::from_millis(150);
/// No body gets further than this within the allowance for lag, but by a teleport.
const LONGEST_TRAIL: u32 = 24;
/// Following a line through one cell.
const LINE: Effort = Effort::micros(20);

impl<S: Store> Sim<'_, S> {
    /// The item or the block in the hand of `id`, for as long as they have one.
    pub fn held_item(&self, id: S::Id) -> Option<String> {
        (self.store.hand(id).chosen).filter(|name| self.owns(id, name))
    }

    fn owns(&self, id: S::Id, name: &str) -> bool {
        let is_held =
            |stack: &ItemStack| self.store.item_count(id, &stack.item) >= stack.amount.into();
        let can_pay = |world: S::Dimension| {
            (world.catalog().placeable()).any(|it| it.name == name && it.cost.iter().all(is_held))
        };
        self.store.item_count(id, name) > 0
            || (self
                .player(id)
                .and_then(|player| self.world(player.dimension)))
            .is_ok_and(can_pay)
    }

    pub(super) fn hold(&self, id: S::Id, chosen: Option<String>) -> Result {
        if let Some(item) = chosen.clone().filter(|name| !self.owns(id, name)) {
            require_item_name(&item)?;
            return Err(Refusal::TooFewItems {
                item,
                needed: 1,
                held: 0,
            });
        }
        let mut hand = self.store.hand(id);
        hand.chosen = chosen;
        self.store.put_hand(id, hand);
        Ok(())
    }

    pub(super) fn perform(
        &self,
        actor: &Actor<S::Id>,
        verb: &Verb,
        target: &ActionTarget,
    ) -> Result {
        let player = actor.player.as_ref().ok_or(Refusal::NotJoined)?;
        let (world, held) = (self.world(player.dimension)?, self.held_item(actor.id));
        let definition = world.definition();
        let item = held.as_deref().and_then(|name| definition.item(name));
        let (is_named, name, reach) = match (verb, item) {
            (Verb::Named(name), _) => {
                let actions = definition.actions().iter();
                let unknown =
                    || WorldError::unknown_kind("action", name, actions.clone().map(|it| &it.name));
                let action = actions
                    .clone()
                    .find(|it| it.name == *name)
                    .ok_or_else(unknown)?;
                (true, &**name, action.reach)
            }
            (Verb::Attack, None) => (false, "", Reach::default()),
            (_, Some(item)) if *verb == Verb::Attack || item.verb.is_some() => {
                (false, &*item.name, item.reach)
            }
            _ => return Err(Refusal::NothingInHand),
        };
        if actor.restricted().is_some() {
            self.cool_down(
                actor.id,
                (is_named, name),
                Duration::from_secs_f64(reach.cool_down),
            )?;
        }
        let range = reach.range.unwrap_or(world.rules().reach);
        let aimed = match target {
            ActionTarget::Nothing => Aimed::Nothing,
            ActionTarget::Player(digits) => {
                Aimed::Player(self.aimed_player(&world, player, digits, range)?)
            }
            &ActionTarget::Thing(target) => {
                let Use { at, thing, .. } = self.reach_for(actor, &world, target, range)?;
                match thing {
                    Thing::Block(block) => Aimed::Block(at, block),
                    Thing::Node(node, kind) => Aimed::Node(node, kind),
                    Thing::Entity(entity, kind) => Aimed::Entity(entity, kind),
                }
            }
        };
        let action = Action {
            by: actor.id,
            dimension: player.dimension,
            verb,
            item: held.as_deref(),
            aimed,
        };
        self.hooks.on_action(self, &action)
    }

    fn cool_down(&self, id: S::Id, (is_named, name): (bool, &str), time: Duration) -> Result {
        if time.is_zero() {
            return Ok(());
        }
        let mut hand = self.store.hand(id);
        hand.cooling.retain(|cooling| cooling.2 > self.now);
        let place = (hand.cooling.iter()).position(|it| (it.0, &*it.1) == (is_named, name));
        let ready_at = place.map_or(self.now, |place| hand.cooling.remove(place).2);
        if let Some(wait) = ready_at.since(self.now + JITTER.min(time / 2)) {
            return Err(Refusal::CoolingDown(wait));
        }
        hand.cooling
            .push((is_named, name.to_owned(), ready_at + time));
        self.store.put_hand(id, hand);
        Ok(())
    }

    fn aimed_player(
        &self,
        world: &S::Dimension,
        by: &Player<S::Id>,
        digits: &str,
        range: u32,
    ) -> Result<Player<S::Id>> {
        let near = self.players_near(by.dimension, by.feet, range + LONGEST_TRAIL)?;
        self.spend(Effort::micros(4) * near.len());
        let is_it = |other: &Player<S::Id>| other.id != by.id && other.id.to_string() == digits;
        let other = near.into_iter().find(is_it).ok_or(Refusal::NobodyThere)?;
        let (mover, body) = (Mover::Player(other.id), world.catalog().player_body());
        let voxels = &mut world.voxels().with_reach(range);
        self.require_body_access(
            voxels,
            (world.dimension(), by.feet),
            (mover, body, other.feet),
        )?;
        Ok(other)
    }

    /// Refuses unless one at `feet` can reach and see a body, where it is or where it has just been.
    pub(super) fn require_body_access(
        &self,
        voxels: &mut World,
        (dimension, feet): (u32, VoxelCoordinates),
        (mover, body, at): (Mover<S::Id>, Body, VoxelCoordinates),
    ) -> Result {
        let mut check = |place| {
            self.spend_on_line(feet, place);
            voxels.check_body_access(feet, body, place)
        };
        let Err(error) = check(at) else { return Ok(()) };
        let trail = self.store.trails().borrow().of(mover, dimension, self.now);
        let mut places = trail
            .into_iter()
            .filter(|place| place.distance_to(at) <= LONGEST_TRAIL);
        (places.any(|place| check(place).is_ok()).then_some(())).ok_or(error.into())
    }

    pub(super) fn spend_on_line(&self, from: VoxelCoordinates, to: VoxelCoordinates) {
        let most = hexfall_worldgen::definition::limits::RANGE;
        self.spend(LINE * from.distance_to(to).min(most) as usize);
    }

    /// Notes that a body has just `left` a place on foot.
    pub(super) fn leave_trail(&self, mover: Mover<S::Id>, dimension: u32, left: VoxelCoordinates) {
        (self.store.trails().borrow_mut()).note(mover, dimension, left, self.now);
    }
}
