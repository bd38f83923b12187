//! Containers: their windows, what moves through those, and where the contents go when one does.

use std::collections::BTreeMap;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_world::{ChangedVoxel, Effort, ItemStack, WorldStore};

use super::Sim;
use super::gate::Actor;
use super::inventory::require_item_name;
use crate::{
    Change, Dimension, Holder, MAX_ITEMS, Panel, PanelPart, Refusal, Result, Share, Store, Subject,
    Target, Thing, Use,
};

/// One container keeps track of so many lots, each of one item from one player.
const MAX_SHARES: usize = 256;
/// Reading and writing one of those, and a viewer's window.
const SHARE: Effort = Effort::micros(2);
const WINDOW: Effort = Effort::micros(60);

impl Thing<'_> {
    /// How many kinds of item it holds.
    pub(super) fn slots(self) -> u8 {
        match self {
            Self::Block(block) => block.slots(),
            Self::Entity(_, kind) => kind.slots,
            Self::Node(..) => 0,
        }
    }
}

impl<S: Store> Sim<'_, S> {
    /// Each item in a container and how many, in the order of their names.
    pub fn container_items(&self, holder: Holder) -> Result<Vec<(String, u64)>> {
        self.slots_of(holder)?;
        Ok(totals(&self.store.contents(holder)))
    }

    /// Adds items to a container. If that goes, they go to their `owner`.
    pub fn put_in_container(
        &self,
        holder: Holder,
        item: &str,
        amount: u64,
        owner: Option<S::Id>,
    ) -> Result {
        require_item_name(item)?;
        let (slots, mut shares) = (self.slots_of(holder)?, self.store.contents(holder));
        let before = (
            totals(&shares).len().max(slots.into()),
            shares.len().max(MAX_SHARES),
        );
        add(&mut shares, item, amount, owner);
        let kinds = totals(&shares);
        if kinds.len() > before.0
            || shares.len() > before.1
            || kinds.iter().any(|it| it.1 > MAX_ITEMS)
        {
            return Err(Refusal::ContainerFull(slots));
        }
        self.put_contents(holder, shares)
    }

    /// Removes items from a container. Refuses if it has too few.
    pub fn take_from_container(&self, holder: Holder, item: &str, amount: u64) -> Result {
        self.slots_of(holder)?;
        self.withdraw(holder, item, amount, None).map(drop)
    }

    /// Opens the window of the container that a player has `used`.
    pub(super) fn open_window(&self, used: &Use<S::Id>, target: Target) -> Result {
        let own_name = match used.thing {
            Thing::Entity(entity, _) => self.store.label(entity.id).name,
            _ => None,
        };
        let title = own_name.unwrap_or_else(|| used.thing.name().replace('_', " "));
        let mut window = Panel::new("", &title).beside(target);
        window.place = Some((used.dimension, used.at));
        let shares = window.holder().map(|holder| self.store.contents(holder));
        window.parts = parts(&shares.unwrap_or_default());
        self.change_screen(used.by, |screen| screen.panel = Some(window))
    }

    /// Moves items through the window that a player has open.
    pub(super) fn transfer(
        &self,
        actor: &Actor<S::Id>,
        stack: ItemStack,
        is_taken: bool,
    ) -> Result {
        let (id, item, amount) = (actor.id, &*stack.item, u64::from(stack.amount));
        require_item_name(item)?;
        if amount == 0 {
            return Err(Refusal::Zero("the amount"));
        }
        let window = self.store.screen(id).panel.ok_or(Refusal::NotOpen)?;
        let (Some(holder), Some(target), Some((dimension, _))) =
            (window.holder(), window.beside, window.place)
        else {
            return Err(Refusal::NotOpen);
        };
        let world = self.world(dimension)?;
        let used = self.reach_for(actor, &world, target, world.rules().reach)?;
        if self.store.chunk_being_reset() == Some(world.chunk_of(used.at)) {
            return Err(Refusal::BeingReset);
        }
        self.hooks.before_open(self, &used)?;
        let subject = Subject::Transfer(match holder {
            Holder::Entity(entity) => Some(entity),
            Holder::Block(..) => None,
        });
        if !is_taken {
            self.take_items(id, item, amount)?;
            self.put_in_container(holder, item, amount, Some(id))?;
            self.remember(
                id,
                Some((dimension, used.at)),
                subject,
                vec![stack],
                Vec::new(),
            );
            return Ok(());
        }
        let shares = self.withdraw(holder, item, amount, Some(id))?;
        self.hand_over(id, (dimension, used.at), subject, shares)
    }

    /// Has a player who digs a container up take the game's own stock out of it.
    pub(super) fn loot(&self, id: S::Id, dimension: u32, at: VoxelCoordinates) -> Result {
        let holder = Holder::Block(dimension, at);
        let (stock, rest) =
            (self.store.contents(holder).into_iter()).partition(|it| it.owner.is_none());
        self.store.put_contents(holder, rest);
        self.hand_over(id, (dimension, at), Subject::Transfer(None), stock)
    }

    /// Gives a player what they have taken at a `place`, and remembers whose it was.
    fn hand_over(
        &self,
        id: S::Id,
        place: (u32, VoxelCoordinates),
        subject: Subject,
        shares: Vec<Share<S::Id>>,
    ) -> Result {
        for Share {
            item,
            amount,
            owner,
        } in shares
        {
            self.credit(id, &item, amount)?;
            let amount = u32::try_from(amount).unwrap_or(u32::MAX);
            let gained = vec![ItemStack { item, amount }];
            let number = self.remember(id, Some(place), subject, Vec::new(), gained);
            self.store.set_victim(number, owner);
        }
        Ok(())
    }

    /// Takes the share of `first`, and then others' from the earliest. Gives what it has taken of each.
    fn withdraw(
        &self,
        holder: Holder,
        item: &str,
        amount: u64,
        first: Option<S::Id>,
    ) -> Result<Vec<Share<S::Id>>> {
        let (mut shares, mut taken, mut left) = (self.store.contents(holder), Vec::new(), amount);
        let mut order = Vec::from_iter(shares.iter_mut().filter(|share| share.item == item));
        order.sort_by_key(|share| share.owner != first);
        for share in order {
            let amount = share.amount.min(left);
            (share.amount, left) = (share.amount - amount, left - amount);
            taken.extend((amount > 0).then(|| Share {
                amount,
                ..share.clone()
            }));
        }
        if left > 0 {
            let (item, held) = (item.to_owned(), amount - left);
            return Err(Refusal::TooFewStored { item, held });
        }
        self.put_contents(holder, shares).map(|()| taken)
    }

    /// What was taken goes back as its owner's, or to them if the container has gone. What was put
    /// in comes out, if any is still there. Says whether it could.
    pub(super) fn undo_transfer(&self, holder: Holder, change: &Change<S::Id>) -> Result<bool> {
        let (author, mut shares) = (Some(change.author), self.store.contents(holder));
        if let Some(ItemStack { item, amount }) = change.gained.first() {
            let (owner, amount) = (self.store.victim(change.number), u64::from(*amount));
            self.reclaim(change.author, &change.gained)?;
            if self.slots_of(holder).is_ok() {
                add(&mut shares, item, amount, owner);
                self.put_contents(holder, shares)?;
            } else if let Some(owner) = owner {
                self.hand_back(owner, &[(item.clone(), amount)])?;
            }
        } else if let Some(ItemStack { item, amount }) = change.paid.first() {
            let own = shares
                .iter()
                .find(|it| (&it.item, it.owner) == (item, author));
            let Some(amount) = own.map(|share| share.amount.min((*amount).into())) else {
                return Ok(false);
            };
            self.withdraw(holder, item, amount, author)?;
            self.refund(change.author, item, amount)?;
        }
        Ok(true)
    }

    /// Empties the containers that have gone among these `voxels`.
    pub(super) fn spill_blocks(&self, world: &S::Dimension, voxels: &[ChangedVoxel]) -> Result {
        let has_slots = |block| (world.catalog().block(block)).is_some_and(|it| it.slots() > 0);
        let mut gone = voxels
            .iter()
            .filter(|it| it.before != it.after && has_slots(it.before));
        gone.try_for_each(|voxel| self.spill(Holder::Block(world.dimension(), voxel.at)))
    }

    /// Empties a slice of the containers among a chunk's blocks. Says whether that was all.
    pub(super) fn spill_chunk(&self, chunk: ChunkCoordinates) -> Result<bool> {
        while let Some(at) = self.store.filled_voxel_in(chunk) {
            if self.is_spent() {
                return Ok(false);
            }
            self.spill(Holder::Block(chunk.dimension, at))?;
        }
        Ok(true)
    }

    /// Does a slice of what must come before a chunk's rows are deleted: it empties the containers
    /// and takes the entities' labels. Says whether that was all.
    pub fn vacate_chunk(&self, chunk: ChunkCoordinates) -> Result<bool> {
        for entity in self.store.entities_in(chunk) {
            self.spill(Holder::Entity(entity.id))?;
            self.store.put_label(&entity, crate::Label::default());
        }
        self.spill_chunk(chunk)
    }

    /// Gives each share back to its owner, and closes the windows.
    pub(super) fn spill(&self, holder: Holder) -> Result {
        for viewer in self.store.viewers(holder) {
            self.show_window(viewer, None);
        }
        let mut by_owner = BTreeMap::<_, Vec<_>>::new();
        for share in self.store.contents(holder) {
            if let Some(owner) = share.owner {
                by_owner
                    .entry(owner)
                    .or_default()
                    .push((share.item, share.amount));
            }
        }
        self.store.put_contents(holder, Vec::new());
        (by_owner.into_iter()).try_for_each(|(owner, items)| self.hand_back(owner, &items))
    }

    fn hand_back(&self, owner: S::Id, items: &[(String, u64)]) -> Result {
        const LISTED: usize = 2;
        self.spend(WINDOW * (1 + items.len()));
        for (item, amount) in items {
            self.credit(owner, item, *amount)?;
        }
        let words = |(item, amount): &(String, u64)| format!("{amount} {}", item.replace('_', " "));
        let listed = Vec::from_iter(items.iter().take(LISTED).map(words)).join(", ");
        let rest = if items.len() > LISTED {
            " and more"
        } else {
            ""
        };
        // They need not be in any world.
        let _ = self.tell(
            owner,
            &format!("A container has gone, and you have your {listed}{rest} back."),
        );
        Ok(())
    }

    /// Stores them, and shows them to whoever has the window open and is still there.
    fn put_contents(&self, holder: Holder, mut shares: Vec<Share<S::Id>>) -> Result {
        shares.retain(|share| share.amount > 0);
        self.spend(SHARE * shares.len());
        for viewer in self.store.viewers(holder) {
            let (dimension, at) = self.place_of(holder)?;
            // A step or two away, they may well be back.
            let range = self.world(dimension)?.rules().reach + 4;
            let is_there = self.store.player(viewer).is_some_and(|player| {
                let is_near = player.feet.to_hex().distance_to(at.to_hex()) <= range;
                player.dimension == dimension && is_near && self.takes_up_room(&player)
            });
            self.show_window(viewer, is_there.then(|| parts(&shares)));
        }
        self.store.put_contents(holder, shares);
        Ok(())
    }

    /// Gives a viewer's window these `parts`, or with none closes it.
    fn show_window(&self, viewer: S::Id, parts: Option<Vec<PanelPart>>) {
        self.spend(WINDOW);
        let mut screen = self.store.screen(viewer);
        screen.panel = (screen.panel.zip(parts)).map(|(panel, parts)| Panel { parts, ..panel });
        self.store.put_screen(viewer, screen);
    }

    fn place_of(&self, holder: Holder) -> Result<(u32, VoxelCoordinates)> {
        match holder {
            Holder::Block(dimension, at) => Ok((dimension, at)),
            Holder::Entity(id) => self.entity(id).map(|it| (it.dimension, it.feet)),
        }
    }

    /// Refuses what is no container.
    fn slots_of(&self, holder: Holder) -> Result<u8> {
        let (dimension, at) = self.place_of(holder)?;
        let (name, slots) = match holder {
            Holder::Block(..) => self
                .block_at(dimension, at)
                .map(|it| (it.name.clone(), it.slots()))?,
            Holder::Entity(id) => {
                let world = self.world(dimension)?;
                let kind = super::entities::kind_of(&world, &self.entity(id)?)?;
                (kind.name.clone(), kind.slots)
            }
        };
        (slots > 0)
            .then_some(slots)
            .ok_or(Refusal::NoContainer(name))
    }
}

fn add<Id: PartialEq>(shares: &mut Vec<Share<Id>>, item: &str, amount: u64, owner: Option<Id>) {
    match shares
        .iter_mut()
        .find(|it| it.item == item && it.owner == owner)
    {
        Some(share) => share.amount = share.amount.saturating_add(amount),
        None => shares.push(Share {
            item: item.to_owned(),
            amount,
            owner,
        }),
    }
}

fn totals<Id>(shares: &[Share<Id>]) -> Vec<(String, u64)> {
    let mut totals = BTreeMap::<_, u64>::new();
    for share in shares {
        let total = totals.entry(share.item.clone()).or_default();
        *total = total.saturating_add(share.amount);
    }
    totals.into_iter().collect()
}

fn parts<Id>(shares: &[Share<Id>]) -> Vec<PanelPart> {
    let part = |(item, amount)| PanelPart::Item { item, amount };
    totals(shares).into_iter().map(part).collect()
}
