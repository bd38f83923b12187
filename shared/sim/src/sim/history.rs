//! Remembering who changed what.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{BlockEdit, BlockId, Effort, ItemStack, WorldStore};

use super::Sim;
use crate::{BlockSubject, Change, Dimension, Edit, EditKind, Store, Subject};

/// Writing a change, and forgetting a voxel's.
const REMEMBERING: Effort = Effort::micros(25);
const FORGETTING: Effort = Effort::micros(4);

impl<S: Store> Sim<'_, S> {
    /// Runs `work`, and counts what the game's code makes in it as the doing of `author`, so that
    /// it is undone with them. With `None` it is nobody's.
    pub fn on_behalf_of<T>(&self, author: Option<S::Id>, work: impl FnOnce() -> T) -> T {
        let with_own_gifts = || self.holding(|call| &mut call.gifts, Vec::new(), work);
        let afresh = || self.holding(|call| &mut call.is_remembered, false, with_own_gifts);
        self.holding(|call| &mut call.author, author, afresh)
    }

    /// Whose act the game's code is answering.
    pub(super) fn author(&self) -> Option<S::Id> {
        self.call.borrow().author
    }

    /// Gives the change's number.
    pub(super) fn remember(
        &self,
        author: S::Id,
        place: Option<(u32, VoxelCoordinates)>,
        subject: Subject,
        paid: Vec<ItemStack>,
        gained: Vec<ItemStack>,
    ) -> u64 {
        if self.author() == Some(author) {
            self.call.borrow_mut().is_remembered = true;
            let gifts = std::mem::take(&mut self.call.borrow_mut().gifts);
            if !gifts.is_empty() {
                self.remember(author, None, Subject::Gift, Vec::new(), gifts);
            }
        }
        self.spend(REMEMBERING);
        let number = self.store.count_change();
        self.store.put_change(Change {
            number,
            author,
            time: self.now,
            place,
            subject,
            paid,
            gained,
        });
        number
    }

    /// A gift is taken back only with an act that changed something. Any other is the game's own
    /// affair, as when a shop sells something.
    pub(super) fn remember_gift(&self, owner: S::Id, item: &str, amount: u64) {
        if self.author() != Some(owner) || amount == 0 {
            return;
        }
        let gift = ItemStack {
            item: item.to_owned(),
            amount: u32::try_from(amount).unwrap_or(u32::MAX),
        };
        if self.call.borrow().is_remembered {
            self.remember(owner, None, Subject::Gift, Vec::new(), vec![gift]);
        } else {
            self.call.borrow_mut().gifts.push(gift);
        }
    }

    /// Remembers what the game has done at a place, if that was for somebody.
    pub(super) fn remember_effect(&self, dimension: u32, at: VoxelCoordinates, subject: Subject) {
        if let Some(author) = self.author() {
            self.remember(
                author,
                Some((dimension, at)),
                subject,
                Vec::new(),
                Vec::new(),
            );
        }
    }

    /// Remembers a player's dig or placement, and the `items` that they gained or paid.
    pub(super) fn remember_edit(
        &self,
        world: &S::Dimension,
        edit: &Edit<S::Id>,
        before: Option<BlockId>,
        after: BlockEdit,
        items: Vec<ItemStack>,
    ) {
        let subject = BlockSubject {
            kind: Some(edit.kind),
            block: edit.block.id,
            before,
            after: after.block,
            previous: None,
        };
        let items = match edit.kind {
            EditKind::Dig => (Vec::new(), items),
            EditKind::Place => (items, Vec::new()),
        };
        self.remember_block(world, edit.by, after.at, subject, items);
    }

    /// Links the change to the one before it at that voxel.
    pub(super) fn remember_block(
        &self,
        world: &S::Dimension,
        author: S::Id,
        at: VoxelCoordinates,
        subject: BlockSubject,
        (paid, gained): (Vec<ItemStack>, Vec<ItemStack>),
    ) {
        let dimension = world.dimension();
        let subject = Subject::Block(BlockSubject {
            previous: self.store.last_change_at(dimension, at),
            ..subject
        });
        let number = self.remember(author, Some((dimension, at)), subject, paid, gained);
        self.store.set_last_change_at(dimension, at, Some(number));
    }

    /// Who last changed a voxel, if that is remembered.
    pub(super) fn last_author(&self, dimension: u32, at: VoxelCoordinates) -> Option<S::Id> {
        let number = self.store.last_change_at(dimension, at)?;
        self.store.change(number).map(|change| change.author)
    }

    /// Has an undo leave `voxels` alone, and a dig give no price, since no player has set them.
    pub(super) fn forget_authors(
        &self,
        world: &S::Dimension,
        voxels: impl IntoIterator<Item = VoxelCoordinates>,
    ) {
        for at in voxels {
            self.spend(FORGETTING);
            self.store.set_last_change_at(world.dimension(), at, None);
            world.put_receipt(at, None);
        }
    }
}
