//! Using things, and the tools and time that digging or harvesting them may take.

use hexfall_world::{AIR, Interaction, WorldError, WorldStore};

use super::editing::block_row;
use super::gate::Actor;
use super::{Sim, entities, harvest};
use crate::action::Mover;
use crate::{Dimension, Refusal, Result, Store, Target, Thing, Use, Work};

impl<S: Store> Sim<'_, S> {
    pub(super) fn use_thing(&self, actor: &Actor<S::Id>, target: Target) -> Result {
        let world = self.world_of(actor, target)?;
        let used = self.reach_for(actor, &world, target, world.rules().reach)?;
        let door = match used.thing {
            Thing::Block(_) => world.voxels().door_at(used.at),
            _ => None,
        };
        if door.is_none() && used.thing.slots() == 0 {
            return self.hooks.on_use(self, &used);
        }
        self.hooks.before_open(self, &used)?;
        match door {
            Some(door) => self.swing(&world, actor.source(), used.at, !door.is_open),
            None => self.open_window(&used, target),
        }
    }

    pub(super) fn start_work(&self, actor: &Actor<S::Id>, target: Target) -> Result {
        let world = self.world_of(actor, target)?;
        let Use { at, thing, .. } = self.reach_for(actor, &world, target, world.rules().reach)?;
        let interaction = match thing {
            Thing::Block(block) => block.interaction(),
            Thing::Node(_, kind) => kind.interaction(),
            Thing::Entity(..) => return Err(Refusal::NotWork),
        };
        if actor.restricted().is_some() {
            self.require_tool(actor.id, thing.name(), &interaction)?;
        }
        let (chunk, since) = (world.chunk_of(at), self.now);
        let work = Work {
            chunk,
            target,
            since,
        };
        (self.store).set_work(actor.id, (!interaction.time.is_zero()).then_some(work));
        Ok(())
    }

    /// Refuses unless a player has a tool for the `thing`, and has worked on it for long enough.
    pub(super) fn finish_work(
        &self,
        id: S::Id,
        target: Target,
        thing: &str,
        interaction: &Interaction,
    ) -> Result {
        self.require_tool(id, thing, interaction)?;
        let time = interaction.time_with(|item| self.store.item_count(id, item) > 0);
        if time.is_zero() {
            return Ok(());
        }
        let (thing, dimension) = (thing.to_owned(), self.player(id)?.dimension);
        match self
            .store
            .work(id)
            .filter(|work| (work.target, work.chunk.dimension) == (target, dimension))
        {
            None => Err(Refusal::NotStarted { thing, time }),
            Some(work) if self.now < work.since + time => Err(Refusal::Unfinished { thing, time }),
            Some(_) => {
                self.store.set_work(id, None);
                Ok(())
            }
        }
    }

    fn require_tool(&self, id: S::Id, thing: &str, interaction: &Interaction) -> Result {
        let lacking = interaction.lacking_tool(|tool| self.store.item_count(id, tool) > 0);
        lacking.map_or(Ok(()), |tools| {
            Err(Refusal::NoTool {
                thing: thing.to_owned(),
                tools,
            })
        })
    }

    /// An admin reaches a node or an entity in any dimension.
    fn world_of(&self, actor: &Actor<S::Id>, target: Target) -> Result<S::Dimension> {
        self.world(match target {
            Target::Node(id) => self.node(id)?.dimension,
            Target::Entity(id) if actor.is_admin() => self.entity(id)?.dimension,
            Target::Block(_) | Target::Entity(_) => actor.dimension(),
        })
    }

    /// Finds what `target` stands for, and holds a player who is no admin to `range` and a clear line.
    pub(super) fn reach_for<'w>(
        &self,
        actor: &Actor<S::Id>,
        world: &'w S::Dimension,
        target: Target,
        range: u32,
    ) -> Result<Use<'w, S::Id>> {
        let Some(player) = actor.restricted() else {
            return self.find(actor.id, world, target);
        };
        let (mut voxels, feet) = (world.voxels().with_reach(range), player.feet);
        // A refusal must not tell what is in a voxel that they cannot see.
        if let Target::Block(at) = target {
            self.spend_on_line(feet, at);
            voxels.check_access(feet, at)?;
        }
        let found = self.find(actor.id, world, target)?;
        match found.thing {
            Thing::Node(node, _) => {
                self.spend_on_line(feet, found.at);
                harvest::require_access(&mut voxels, player, &node)?;
            }
            _ if player.dimension != world.dimension() => {
                let (at, reach) = (found.at, range);
                return Err(WorldError::OutOfReach { at, reach }.into());
            }
            Thing::Entity(entity, kind) => {
                let body = (Mover::Entity(entity.id), kind.into(), entity.feet);
                self.require_body_access(&mut voxels, (player.dimension, feet), body)?;
            }
            Thing::Block(_) => {}
        }
        Ok(found)
    }

    /// What `target` stands for in `world`, for the player `by`.
    pub(super) fn find<'w>(
        &self,
        by: S::Id,
        world: &'w S::Dimension,
        target: Target,
    ) -> Result<Use<'w, S::Id>> {
        let dimension = world.dimension();
        let (at, thing) = match target {
            Target::Block(at) => match world.voxels().block(at)? {
                AIR => return Err(Refusal::NothingToUse(at)),
                block => (at, Thing::Block(block_row(world, block)?)),
            },
            Target::Node(id) => {
                let node = self.node(id)?;
                if !node.resource.standing || node.dimension != dimension {
                    return Err(Refusal::NothingToUse(node.resource.origin));
                }
                let kind = harvest::kind_of(world, &node)?;
                (node.resource.origin, Thing::Node(node, kind))
            }
            Target::Entity(id) => {
                let entity = self.entity_in(dimension, id)?;
                let kind = entities::kind_of(world, &entity)?;
                (entity.feet, Thing::Entity(entity, kind))
            }
        };
        Ok(Use {
            by,
            dimension,
            at,
            thing,
        })
    }
}
