//! Client-side prediction of the player's own digs, blocks, doors and harvests.
//!
//! What is shown is the server's chunks with the guesses made on top. So a guess is taken back by
//! showing those chunks again without it.

use std::collections::BTreeSet;
use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_sim::{Command, Target};
use hexfall_world::{BlockEdit, Resource, WorldStore, body};

use super::messages::Ticket;
use crate::{Items, LoadedWorld, times_affordable};

/// A change that is carried out comes in the next batch. If none has by now, a hook has undone it.
const LONGEST_WAIT: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct Guesses {
    list: Vec<Guess>,
    /// The chunks that are shown otherwise than the server has them.
    altered: BTreeSet<ChunkCoordinates>,
    has_changed: bool,
}

struct Guess {
    ticket: Ticket,
    chunk: ChunkCoordinates,
    outcome: Outcome,
    accepted_at: Option<Duration>,
}

enum Outcome {
    /// They are all in one cell.
    Edits(Vec<BlockEdit>),
    /// A resource, and the units that are left in it.
    Harvest(Resource, u32),
}

impl Guesses {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// Guesses what `command` will do, if the rules seem to let a player at `feet` do it.
    pub fn add(
        &mut self,
        ticket: Ticket,
        command: &Command,
        world: &LoadedWorld,
        (feet, items): (VoxelCoordinates, &Items),
    ) {
        if let Some(outcome) = outcome_of(command, world, feet, items) {
            let at = match &outcome {
                Outcome::Edits(edits) => edits[0].at,
                Outcome::Harvest(resource, _) => resource.origin,
            };
            let chunk = world.chunk_of(at.to_hex());
            self.list.push(Guess {
                ticket,
                chunk,
                outcome,
                accepted_at: None,
            });
            self.has_changed = true;
        }
    }

    /// Hears that a call has been answered.
    pub fn answer(&mut self, ticket: Ticket, is_accepted: bool, now: Duration) {
        self.keep(|guess| is_accepted || guess.ticket != ticket);
        let guess = self.list.iter_mut().find(|guess| guess.ticket == ticket);
        guess
            .into_iter()
            .for_each(|guess| guess.accepted_at = Some(now));
    }

    /// Hears of a batch of changes to `chunk`. It has all that was accepted before it was sent.
    pub fn hear_of(&mut self, chunk: ChunkCoordinates) {
        self.keep(|guess| guess.accepted_at.is_none() || guess.chunk != chunk);
    }

    pub fn expire(&mut self, now: Duration) {
        self.keep(|guess| guess.accepted_at.is_none_or(|at| at + LONGEST_WAIT > now));
    }

    pub fn clear(&mut self) {
        self.keep(|_| false);
    }

    /// Says whether the guesses must be made again, now that the server's chunks have `changed`.
    /// If so, it adds those that they had altered.
    pub fn take_back(&mut self, changed: &mut BTreeSet<ChunkCoordinates>) -> bool {
        let is_due = std::mem::take(&mut self.has_changed) || !changed.is_disjoint(&self.altered);
        if is_due {
            changed.append(&mut self.altered);
        }
        is_due
    }

    /// Makes them in `world`, and gives the chunks that they alter.
    pub fn make(&mut self, world: &mut LoadedWorld) -> &BTreeSet<ChunkCoordinates> {
        for guess in &self.list {
            let altered = match guess.outcome {
                Outcome::Edits(ref edits) => world.edit(edits),
                Outcome::Harvest(resource, left) => world.harvest(resource, left),
            };
            // Its chunk may have been left behind.
            self.altered
                .extend(altered.into_iter().flatten().chain([guess.chunk]));
        }
        &self.altered
    }

    fn keep(&mut self, stays: impl Fn(&Guess) -> bool) {
        let before = self.list.len();
        self.list.retain(stays);
        self.has_changed |= self.list.len() < before;
    }
}

fn outcome_of(
    command: &Command,
    world: &LoadedWorld,
    feet: VoxelCoordinates,
    items: &Items,
) -> Option<Outcome> {
    let (catalog, mut voxels) = (world.catalog(), world.memory().world());
    let has = |tool: &str| items.contains_key(tool);
    let (at, edits) = match *command {
        Command::Dig(at) if voxels.small_plant_at(at).ok()?.is_some() => {
            let harvest = Command::Harvest {
                resource_id: voxels.small_plant_at(at).ok()??.id,
                amount: catalog.rules().harvest_per_call,
            };
            return outcome_of(&harvest, world, feet, items);
        }
        Command::Dig(at) => {
            let block = catalog.block(voxels.block(at).ok()?)?;
            let parts = voxels.whole_of(at).into_iter();
            let digs = parts.map(|part| Some(voxels.check_dig(part).ok()?.edit));
            let edits: Option<_> = digs.collect();
            (
                at,
                edits.filter(|_| block.interaction().lacking_tool(has).is_none())?,
            )
        }
        Command::Place { at, ref block } => {
            let block = catalog.block_named(block)?;
            let place = voxels.check_place(at, block.id).ok()?;
            let edits = voxels.fit(&place, feet).ok()?;
            let is_on_them = |edit: &BlockEdit| edit.at == feet.above();
            let has_room = !(block.solid && edits.iter().any(is_on_them));
            (
                at,
                Some(edits).filter(|_| has_room && times_affordable(items, &place.cost) > 0)?,
            )
        }
        Command::Use(Target::Block(at)) => {
            let was_open = voxels.door_at(at)?.is_open;
            let edits = voxels.swing(at, !was_open).ok()?;
            let is_on_them = edits.iter().any(|edit| body(feet).contains(&edit.at));
            voxels.check_access(feet, at).ok()?;
            return (!(was_open && is_on_them)).then_some(Outcome::Edits(edits));
        }
        Command::Harvest {
            resource_id,
            amount,
        } => {
            let near = world.chunk_of(feet.to_hex()).surrounding().into_iter();
            let mut resources = near.flat_map(|chunk| world.memory().resources(chunk));
            let resource = resources.find(|resource| resource.id == resource_id)?;
            voxels.check_harvest_access(feet, resource).ok()?;
            let (interaction, held) = (
                catalog.resource(resource.resource_def_id)?.interaction(),
                world.amount(resource),
            );
            let is_allowed = held > 0 && interaction.lacking_tool(has).is_none();
            return is_allowed.then_some(Outcome::Harvest(resource, held.saturating_sub(amount)));
        }
        _ => return None,
    };
    voxels.check_access(feet, at).ok()?;
    voxels.check_outside_start(at).ok()?;
    Some(Outcome::Edits(edits))
}
