//! The rules at one moment, over one store. Each file below holds one subject.

mod acting;
mod arrival;
mod changing;
mod chunks;
mod containers;
mod crafting;
pub(crate) mod crossing;
mod crowding;
mod cues;
mod doors;
mod editing;
pub(crate) mod effort;
pub(crate) mod entities;
mod floods;
pub(crate) mod gate;
mod harvest;
mod history;
pub(crate) mod inventory;
mod movement;
mod names;
pub(crate) mod nodes;
mod presence;
pub(crate) mod reading;
mod repair;
pub(crate) mod respawn;
mod shaping;
pub(crate) mod showing;
mod sky;
mod steering;
pub(crate) mod talk;
mod undoing;
pub(crate) mod upkeep;
mod using;

use std::cell::RefCell;
use std::rc::Rc;

use hexfall_world::WorldStore;

use crate::{AdminCommand, Call, Command, Hooks, MAX_CRAFTS, Refusal, Result, Store, Timestamp};
use changing::Source;
use gate::Actor;

/// The rules. Make one for each transaction.
///
/// [`run`](Self::run) and [`administer`](Self::administer) take a caller's word through the gate.
/// The other methods are for the game's own code and for jobs, and ask nobody's leave.
pub struct Sim<'a, S: Store> {
    store: S,
    hooks: &'a dyn Hooks<S>,
    now: Timestamp,
    call: Rc<RefCell<Call<S::Id>>>,
    /// The gate and the rule after it mostly want the same world.
    last_opened: RefCell<Option<S::Dimension>>,
}

impl<'a, S: Store> Sim<'a, S> {
    /// The rules of the game that has these `hooks`, at the moment `now`.
    pub fn new(store: S, hooks: &'a dyn Hooks<S>, now: Timestamp) -> Self {
        Self {
            call: store.call(),
            store,
            hooks,
            now,
            last_opened: RefCell::new(None),
        }
    }

    /// The rows.
    pub fn store(&self) -> &S {
        &self.store
    }

    /// Carries out what `sender` asks.
    pub fn run(&self, sender: S::Id, command: Command) -> Result {
        let actor = self.admit(sender, command.permission())?;
        match command {
            // What a game sets up for a newcomer is not theirs to answer for.
            Command::Join(_) => self.obey(actor, command),
            // The game's reducer goes on after this.
            Command::Own => {
                self.call.borrow_mut().author = Some(sender);
                self.obey(actor, command)
            }
            _ => self.on_behalf_of(Some(sender), || self.obey(actor, command)),
        }
    }

    fn obey(&self, mut actor: Actor<S::Id>, command: Command) -> Result {
        let sender = actor.id;
        self.hooks.before_action(self, sender, &command)?;
        // The hook may have moved them.
        actor.player = self.store.player(sender);
        match command {
            Command::Join(name) => self.join(actor, &name),
            Command::EnterDimension(dimension) => self.travel(actor, dimension),
            Command::ReturnToStart => self.return_to_start(actor.into_player()?),
            Command::Move(to) => self.step(actor.is_admin(), actor.into_player()?, to),
            Command::SetPose(pose) => self.set_pose(actor.into_player()?, pose),
            Command::Harvest {
                resource_id,
                amount,
            } => self.harvest(&actor, resource_id, amount),
            Command::Dig(at) => self.dig(&actor, at),
            Command::Place { at, block } => self.place(&actor, at, &block),
            Command::Craft(item) => self.craft(sender, &item),
            Command::StartWork(target) => self.start_work(&actor, target),
            Command::Use(target) => self.use_thing(&actor, target),
            Command::Say(text) => self.say(actor.into_player()?, &text),
            Command::Own => Ok(()),
            Command::Hold(item) => self.hold(sender, item),
            Command::Perform(verb, target) => self.perform(&actor, &verb, &target),
            Command::Press {
                panel,
                button,
                fields,
            } => self.press(&actor, (&panel, &button), fields),
            Command::Close(panel) => self.close(sender, &panel),
            Command::Store(stack) => self.transfer(&actor, stack, false),
            Command::Take(stack) => self.transfer(&actor, stack, true),
            Command::CraftMany { item, times } => {
                Refusal::unless_at_most("the times to craft", times, MAX_CRAFTS)?;
                (0..times).try_for_each(|_| self.obey(actor.clone(), Command::Craft(item.clone())))
            }
        }
    }

    /// Carries out what `sender` asks, if they are an admin.
    pub fn administer(&self, sender: S::Id, command: AdminCommand<S::Id>) -> Result {
        self.admit(sender, command.permission())?;
        match command {
            AdminCommand::Teleport {
                player,
                dimension,
                to,
            } => self.teleport(player, dimension, to),
            AdminCommand::GiveItem {
                owner,
                item,
                amount,
            } => self.grant_items(owner, &item, amount),
            AdminCommand::Fill {
                dimension,
                region,
                block,
            } => self.fill(sender, dimension, region, &block),
            AdminCommand::RemoveNode(id) => self.take_node_away(Source::admin(sender), id),
        }
    }

    /// Runs `work` while one part of the call's state is `value`.
    fn holding<V, T>(
        &self,
        part: fn(&mut Call<S::Id>) -> &mut V,
        value: V,
        work: impl FnOnce() -> T,
    ) -> T {
        let before = std::mem::replace(part(&mut self.call.borrow_mut()), value);
        let outcome = work();
        *part(&mut self.call.borrow_mut()) = before;
        outcome
    }

    /// The world in `dimension`, if its chunks can be read and made. Otherwise says why not.
    pub fn world(&self, dimension: u32) -> Result<S::Dimension> {
        let known = self.last_opened.borrow().clone();
        if let Some(world) = known.filter(|world| world.dimension() == dimension) {
            return Ok(world);
        }
        let status = self.store.status(dimension);
        status.ok_or(Refusal::NoWorld(dimension))?.require_open()?;
        let world = self.store.load(dimension)?;
        self.last_opened.replace(Some(world.clone()));
        Ok(world)
    }
}
