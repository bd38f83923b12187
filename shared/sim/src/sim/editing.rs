//! Digging, building and filling.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{
    BlockEdit, BlockId, BlockRow, ItemStack, VoxelBox, World, WorldError, WorldStore, body,
};

use super::Sim;
use super::changing::Source;
use super::gate::Actor;
use crate::{Dimension, Edit, EditKind, Holder, Receipt, Refusal, Result, Store, Target};

impl<S: Store> Sim<'_, S> {
    pub(super) fn dig(&self, actor: &Actor<S::Id>, at: VoxelCoordinates) -> Result {
        let world = self.world(actor.dimension())?;
        let mut voxels = world.voxels();
        check_access(actor, &mut voxels, at)?;
        if let Some(plant) = voxels.small_plant_at(at)? {
            return self.harvest(actor, plant.id, world.rules().harvest_per_call);
        }
        let gone = voxels.whole_of(at);
        self.dig_out(actor, &world, at)?;
        self.take_down_hanging(actor, &world, &gone)
    }

    /// Has `actor` dig the torches and the like that nothing holds, now that these voxels have `gone`.
    pub(super) fn take_down_hanging(
        &self,
        actor: &Actor<S::Id>,
        world: &S::Dimension,
        gone: &[VoxelCoordinates],
    ) -> Result {
        for at in world.voxels().left_hanging(gone) {
            // A hook may have changed it since.
            let mut voxels = world.voxels();
            if voxels.is_loose(at)?
                && voxels.check_outside_start(at).is_ok()
                && voxels.check_dig(at).is_ok()
            {
                self.dig_out(actor, world, at)?;
            }
        }
        Ok(())
    }

    /// All of a door goes together, and the game hears of its foot.
    fn dig_out(&self, actor: &Actor<S::Id>, world: &S::Dimension, at: VoxelCoordinates) -> Result {
        let mut voxels = world.voxels();
        let (parts, mut digs) = (voxels.whole_of(at), Vec::new());
        for &part in &parts {
            let mut dig = voxels.check_dig(part)?;
            if voxels.edit_at(part)?.is_some() {
                dig.gives = price_paid(world, part, dig.block).unwrap_or(dig.gives);
            }
            digs.push(dig);
        }

        let edit = Edit {
            by: actor.id,
            kind: EditKind::Dig,
            dimension: world.dimension(),
            at: parts[0],
            block: block_row(world, digs[0].block)?,
        };
        if actor.restricted().is_some() {
            self.finish_work(
                actor.id,
                Target::Block(at),
                &edit.block.name,
                &edit.block.interaction(),
            )?;
        }
        self.hooks.before_edit(self, &edit)?;
        // Digging must be no way round a lock.
        if edit.block.slots() > 0
            && !self
                .store
                .contents(Holder::Block(edit.dimension, at))
                .is_empty()
        {
            (self.hooks).before_open(self, &self.find(actor.id, world, Target::Block(at))?)?;
        }
        let edits = Vec::from_iter(digs.iter().map(|dig| dig.edit));
        let befores = edits_before(world, &edits)?;
        self.edit(world, actor.source(), &edits, || {
            if edit.block.slots() > 0 {
                self.loot(actor.id, edit.dimension, at)?;
            }
            for (dig, before) in digs.into_iter().zip(befores) {
                self.credit_all(actor.id, &dig.gives)?;
                world.put_receipt(dig.edit.at, None);
                self.remember_edit(world, &edit, before, dig.edit, dig.gives);
            }
            Ok(())
        })?;
        self.hooks.after_edit(self, &edit)
    }

    pub(super) fn place(&self, actor: &Actor<S::Id>, at: VoxelCoordinates, block: &str) -> Result {
        let world = self.world(actor.dimension())?;
        let block = world.catalog().require_block(block)?;
        let mut voxels = world.voxels();
        check_access(actor, &mut voxels, at)?;
        let place = voxels.check_place(at, block.id)?;
        let edits = voxels.fit(&place, actor.player.as_ref().map_or(at, |it| it.feet))?;
        for edit in edits.iter().filter(|_| block.solid) {
            let builder = block.fitting().is_none().then_some(actor.id);
            self.require_room(&world, edit.at, builder)?;
        }

        let edit = Edit {
            by: actor.id,
            kind: EditKind::Place,
            dimension: world.dimension(),
            at: edits[0].at,
            block: block_row(&world, edits[0].block.unwrap_or(block.id))?,
        };
        self.hooks.before_edit(self, &edit)?;
        for stack in &place.cost {
            self.take_items(actor.id, &stack.item, stack.amount.into())?;
        }
        for &BlockEdit { at, .. } in &edits {
            let mut voxels = world.voxels();
            if let Some(plant) = voxels.small_plant_at(at)? {
                self.deplete(&world, actor.source(), self.node(plant.id)?, || Ok(()))?;
            } else if voxels.is_loose(at)? {
                self.dig_out(actor, &world, at)?;
            }
        }
        let (befores, mut cost) = (edits_before(&world, &edits)?, place.cost);
        self.edit(&world, actor.source(), &edits, || {
            for (&part, before) in edits.iter().zip(befores) {
                let paid = std::mem::take(&mut cost);
                self.note_payment(&world, part.at, part.block.unwrap_or(block.id), &paid);
                self.remember_edit(&world, &edit, before, part, paid);
            }
            Ok(())
        })?;
        self.hooks.after_edit(self, &edit)
    }

    pub(super) fn fill(
        &self,
        admin: S::Id,
        dimension: u32,
        region: VoxelBox,
        block: &str,
    ) -> Result {
        let (world, source) = (self.world(dimension)?, Source::admin(admin));
        let block = world.catalog().require_block(block)?.id;
        self.change(&world, source, world.voxels().fill(region, block)?, || {
            self.forget_authors(&world, region.voxels());
            Ok(())
        })?;
        self.fell_undermined(&world, source, region.cells())
    }

    /// Keeps a receipt, if a dig could not tell what was paid without one.
    pub(super) fn note_payment(
        &self,
        world: &S::Dimension,
        at: VoxelCoordinates,
        block: BlockId,
        paid: &[ItemStack],
    ) {
        let cost = || Some(world.catalog().block(block)?.cost.clone());
        let differs = world
            .first_cost(block)
            .or_else(cost)
            .is_some_and(|first| first != paid);
        let paid = paid.to_vec();
        world.put_receipt(at, differs.then_some(Receipt { block, paid }));
    }

    /// Refuses a solid block where somebody is. A builder may put one underfoot, and rise onto it.
    pub(super) fn require_room(
        &self,
        world: &S::Dimension,
        at: VoxelCoordinates,
        builder: Option<S::Id>,
    ) -> Result {
        for player in self.players_on(world, [at.to_hex()]) {
            if Some(player.id) == builder && player.feet == at {
                if !world.voxels().fits(at.above())? {
                    return Err(Refusal::NoHeadroom(at));
                }
            } else if body(player.feet).contains(&at) {
                let name = player.name;
                return Err(Refusal::PlayerInTheWay { name, at });
            }
        }
        self.require_no_entity(world, at)
    }
}

/// The edit that each of these takes the place of.
fn edits_before(world: &impl Dimension, edits: &[BlockEdit]) -> Result<Vec<Option<BlockId>>> {
    let mut voxels = world.voxels();
    edits
        .iter()
        .map(|edit| Ok(voxels.edit_at(edit.at)?))
        .collect()
}

/// Holds a player who is no admin to their reach, a clear line, and the outside of the start zone.
fn check_access<Id>(actor: &Actor<Id>, voxels: &mut World, at: VoxelCoordinates) -> Result {
    if let Some(player) = actor.restricted() {
        voxels.check_access(player.feet, at)?;
        voxels.check_outside_start(at)?;
    }
    Ok(())
}

/// What the edited `block` at `at` gives, if that may differ from its cost today.
pub(super) fn price_paid(
    world: &impl Dimension,
    at: VoxelCoordinates,
    block: BlockId,
) -> Option<Vec<ItemStack>> {
    let shut = |block| world.catalog().shut(block);
    let receipt = (world.receipt(at)).filter(|receipt| shut(receipt.block) == shut(block));
    receipt
        .map(|receipt| receipt.paid)
        .or_else(|| world.first_cost(block))
}

pub(super) fn block_row(world: &impl Dimension, id: BlockId) -> Result<&BlockRow> {
    let row = world.catalog().block(id);
    Ok(row.ok_or(WorldError::UnknownBlockId(id))?)
}
