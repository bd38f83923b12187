//! Using things, and the tools and time that digging or harvesting them may take.

use hexfall_world::{AIR, Handling, WorldStore};

use super::editing::block_row;
use super::gate::Actor;
use super::{Sim, entities, harvest};
use crate::{Dimension, Refusal, Result, Store, Target, Thing, Use, Work};

impl<S: Store> Sim<'_, S> {
    pub(super) fn use_thing(&self, actor: &Actor<S::Id>, target: Target) -> Result {
        let world = self.world_of(actor, target)?;
        self.hooks
            .on_use(self, &self.reach_for(actor, &world, target)?)
    }

    pub(super) fn start_work(&self, actor: &Actor<S::Id>, target: Target) -> Result {
        let world = self.world_of(actor, target)?;
        let Use { at, thing, .. } = self.reach_for(actor, &world, target)?;
        let handling = match thing {
            Thing::Block(block) => block.handling(),
            Thing::Node(_, kind) => kind.handling(),
            Thing::Entity(..) => return Err(Refusal::NotWork),
        };
        if actor.restricted().is_some() {
            self.require_tool(actor.id, thing.name(), &handling)?;
        }
        let (chunk, since) = (world.chunk_of(at), self.now);
        let work = Work {
            chunk,
            target,
            since,
        };
        (self.store).set_work(actor.id, (!handling.time.is_zero()).then_some(work));
        Ok(())
    }

    /// Refuses unless a player has a tool for the `thing`, and has worked on it for long enough.
    pub(super) fn finish_work(
        &self,
        id: S::Id,
        target: Target,
        thing: &str,
        handling: &Handling,
    ) -> Result {
        self.require_tool(id, thing, handling)?;
        let time = handling.time_with(|item| self.store.item_count(id, item) > 0);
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

    fn require_tool(&self, id: S::Id, thing: &str, handling: &Handling) -> Result {
        let lacking = handling.lacking_tool(|tool| self.store.item_count(id, tool) > 0);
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

    /// Finds what `target` stands for, and holds a player who is no admin to their reach.
    fn reach_for<'w>(
        &self,
        actor: &Actor<S::Id>,
        world: &'w S::Dimension,
        target: Target,
    ) -> Result<Use<'w, S::Id>> {
        let (mut voxels, player) = (world.voxels(), actor.restricted());
        let dimension = world.dimension();
        let (at, thing) = match target {
            Target::Block(at) => {
                player.map_or(Ok(()), |player| voxels.check_access(player.feet, at))?;
                match voxels.block(at)? {
                    AIR => return Err(Refusal::NothingToUse(at)),
                    block => (at, Thing::Block(block_row(world, block)?)),
                }
            }
            Target::Node(id) => {
                let node = self.node(id)?;
                player.map_or(Ok(()), |player| {
                    harvest::require_access(world, player, &node)
                })?;
                if !node.resource.standing {
                    return Err(Refusal::NothingToUse(node.resource.origin));
                }
                (
                    node.resource.origin,
                    Thing::Node(node, harvest::kind_of(world, &node)?),
                )
            }
            Target::Entity(id) => {
                let entity = self.entity_in(dimension, id)?;
                let kind = entities::kind_of(world, &entity)?;
                player.map_or(Ok(()), |player| {
                    voxels.check_body_access(player.feet, kind.into(), entity.feet)
                })?;
                (entity.feet, Thing::Entity(entity, kind))
            }
        };
        Ok(Use {
            by: actor.id,
            dimension,
            at,
            thing,
        })
    }
}
