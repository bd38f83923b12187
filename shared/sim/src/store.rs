//! What the rules read and write.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::rc::Rc;

use hexfall_hex::{ChunkCoordinates, ChunkId, VoxelCoordinates};
use hexfall_world::{BlockId, Catalog, Changes, Effort, ItemStack, World, WorldStore};
use hexfall_worldgen::Chunk;
use hexfall_worldgen::definition::{Definition, Rules};

use crate::{
    Buckets, Call, Change, Cue, Entity, Flood, Hand, Harvest, HistoryMarks, Holder, Label, Landing,
    Ledger, Line, Meter, Node, Player, Receipt, Recipe, Refusal, Result, Screen, Settings, Share,
    Status, Timestamp, Trails, Walker, Weather, Work,
};

/// What an identity is trusted with, from the least to the most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    /// Anybody.
    #[default]
    User,
    /// Held to no reach or rate, and need not have joined.
    Admin,
    /// The admin who appoints the others.
    Owner,
}

/// The rows of one game. It holds no rule.
///
/// A read sees the writes before it. When a command is refused, whoever ran it undoes them all.
pub trait Store: Sized {
    /// Who a caller is.
    type Id: Copy + Ord + Display;
    /// The rows of one world.
    type Dimension: Dimension;

    /// The state of this call. The next starts with the default.
    fn call(&self) -> Rc<RefCell<Call<Self::Id>>>;
    /// When `id` will have made up for the time that their calls have taken.
    fn busy_until(&self, id: Self::Id) -> Timestamp;
    /// Sets it. A refusal does not undo this, since it gives no time back.
    fn set_busy_until(&self, id: Self::Id, time: Timestamp);

    /// Where bodies have just been. It need not outlast a restart, nor follow a refusal.
    fn trails(&self) -> Rc<RefCell<Trails<Self::Id>>>;

    /// What `id` is trusted with.
    fn role(&self, id: Self::Id) -> Role;
    /// Why `id` is banned, if they are.
    fn ban_reason(&self, id: Self::Id) -> Option<String>;
    /// Whether `id` has a connection open.
    fn is_online(&self, id: Self::Id) -> bool;
    /// Notes that `id` has joined, and says whether that is the first time.
    fn open_account(&self, id: Self::Id, now: Timestamp) -> bool;

    /// Refuses if the player of `id` is another database's, or another identity's.
    fn require_here(&self, _id: Self::Id) -> Result {
        Ok(())
    }
    /// Whether another database has `dimension`.
    fn is_abroad(&self, _dimension: u32) -> bool {
        false
    }
    /// Asks the client of `id` to take them to a `dimension` that is abroad.
    fn summon(&self, _id: Self::Id, dimension: u32, _landing: Landing) -> Result {
        Err(Refusal::NoWorld(dimension))
    }
    /// Whether players who have no world may be put in this one.
    fn is_listed(&self, _dimension: u32) -> bool {
        true
    }

    /// Whether `id` may not chat.
    fn is_muted(&self, id: Self::Id) -> bool;
    /// Whether `id` holds their name, and is shown by it alone.
    fn holds_name(&self, id: Self::Id) -> bool;
    /// Has `id` give up any name that they hold, and take the one with this `key` if nobody holds it.
    fn hold_name(&self, id: Self::Id, key: Option<&str>);
    /// A number from 1 up that it has not given before.
    fn next_id(&self) -> u64;

    /// The buckets of a caller, or with `None` those that all callers share.
    fn buckets(&self, of: Option<Self::Id>) -> Buckets;
    /// Replaces them.
    fn put_buckets(&self, of: Option<Self::Id>, buckets: Buckets);

    /// The player whom `id` plays, if they are in a world.
    fn player(&self, id: Self::Id) -> Option<Player<Self::Id>>;
    /// The players in a chunk who are not hidden, online or not.
    fn players_in(&self, chunk: ChunkCoordinates) -> Vec<Player<Self::Id>>;
    /// The players who are online and not hidden.
    fn online_players(&self) -> Vec<Player<Self::Id>>;
    /// Adds a player.
    fn insert_player(&self, player: Player<Self::Id>);
    /// Replaces a player who is there.
    fn update_player(&self, player: Player<Self::Id>);
    /// Takes a player out of every world.
    fn remove_player(&self, id: Self::Id);
    /// How `id` was last moving. Read it through [`Walker::of`].
    fn walker(&self, id: Self::Id) -> Option<Walker>;
    /// Replaces it.
    fn put_walker(&self, id: Self::Id, walker: Walker);
    /// Keeps where `player` stands, for when they return to that dimension.
    fn put_last_place(&self, player: &Player<Self::Id>);
    /// Removes the place that is kept for `id` in `dimension`, and gives it.
    fn take_last_place(&self, id: Self::Id, dimension: u32) -> Option<VoxelCoordinates>;

    /// The work that `id` has begun.
    fn work(&self, id: Self::Id) -> Option<Work>;
    /// Sets or forgets it.
    fn set_work(&self, id: Self::Id, work: Option<Work>);
    /// The work that has been begun in a chunk, and whose it is.
    fn work_in(&self, chunk: ChunkCoordinates) -> Vec<(Self::Id, Work)>;
    /// The meters of `id`, in the order in which they are shown.
    fn meters(&self, id: Self::Id) -> Vec<Meter>;
    /// Replaces them.
    fn put_meters(&self, id: Self::Id, meters: Vec<Meter>);

    /// The hand of `id`.
    fn hand(&self, id: Self::Id) -> Hand;
    /// Replaces it.
    fn put_hand(&self, id: Self::Id, hand: Hand);
    /// What the game shows `id`.
    fn screen(&self, id: Self::Id) -> Screen;
    /// Replaces it.
    fn put_screen(&self, id: Self::Id, screen: Screen);

    /// Whose screens have the window of a container.
    fn viewers(&self, holder: Holder) -> Vec<Self::Id>;
    /// What a container holds, from the earliest share.
    fn contents(&self, holder: Holder) -> Vec<Share<Self::Id>>;
    /// Replaces it.
    fn put_contents(&self, holder: Holder, shares: Vec<Share<Self::Id>>);
    /// Any one block of a chunk that holds something.
    fn filled_voxel_in(&self, chunk: ChunkCoordinates) -> Option<VoxelCoordinates>;
    /// Whose share the change with this number took from a container.
    fn victim(&self, number: u64) -> Option<Self::Id>;
    /// Sets or forgets that.
    fn set_victim(&self, number: u64, victim: Option<Self::Id>);

    /// The ids of up to `most` of the lines that `author` has said to a few.
    fn asides_by(&self, author: Self::Id, most: usize) -> Vec<u64>;
    /// The lines that are for one player, or with `None` the chat, in any order.
    fn lines(&self, to: Option<Self::Id>) -> Vec<Line<Self::Id>>;
    /// Adds a line.
    fn insert_line(&self, line: Line<Self::Id>);
    /// Removes one.
    fn remove_line(&self, id: u64);

    /// The entity with this id.
    fn entity(&self, id: u64) -> Option<Entity>;
    /// The entities that stand in a chunk, in any order.
    fn entities_in(&self, chunk: ChunkCoordinates) -> Vec<Entity>;
    /// Adds an entity.
    fn insert_entity(&self, entity: Entity);
    /// Replaces one that is there.
    fn update_entity(&self, entity: Entity);
    /// Removes one, and its label.
    fn remove_entity(&self, id: u64);
    /// What is shown over the entity with this id.
    fn label(&self, id: u64) -> Label;
    /// Replaces it.
    fn put_label(&self, entity: &Entity, label: Label);
    /// Sends a cue to those who are near a chunk, in a store that has any to send it to.
    fn add_cue(&self, _chunk: ChunkCoordinates, _cue: Cue<Self::Id>) {}
    /// Notes that an entity came with `chunk`.
    fn set_birthplace(&self, id: u64, chunk: ChunkCoordinates);
    /// The entities that came with a chunk, wherever they are now.
    fn entities_from(&self, chunk: ChunkCoordinates) -> Vec<Entity>;

    /// All that the identity `owner` holds, by item.
    fn items(&self, owner: Self::Id) -> BTreeMap<String, u64>;
    /// How many of `item` the identity `owner` holds.
    fn item_count(&self, owner: Self::Id, item: &str) -> u64;
    /// Sets that number to what `change` makes of it.
    fn change_item_count(
        &self,
        owner: Self::Id,
        item: &str,
        change: impl FnOnce(u64) -> Result<u64>,
    ) -> Result;

    /// How many of `item` an undo could not take back from `owner`.
    fn debt(&self, owner: Self::Id, item: &str) -> u64;
    /// Sets that number.
    fn set_debt(&self, owner: Self::Id, item: &str, amount: u64);

    /// The recipe that makes `item`.
    fn recipe(&self, item: &str) -> Option<Recipe>;
    /// Every recipe, in any order.
    fn recipes(&self) -> Vec<Recipe>;
    /// Replaces them all, but for those that were added.
    fn put_recipes(&self, recipes: Vec<Recipe>);
    /// Adds a recipe in place of any other for its item.
    fn add_recipe(&self, recipe: Recipe);
    /// Removes the recipe for `item`.
    fn remove_recipe(&self, item: &str);

    /// The node with this id.
    fn node(&self, id: u64) -> Option<Node>;
    /// The nodes whose origins lie in a chunk, in any order.
    fn nodes_in(&self, chunk: ChunkCoordinates) -> Vec<Node>;
    /// Adds a node that the generator does not make, or that was removed.
    fn insert_node(&self, node: Node);
    /// Removes a node. No respawn brings it back.
    fn remove_node(&self, node: &Node);
    /// Replaces a node that is there.
    fn update_node(&self, node: Node);
    /// Has [`Sim::respawn`](crate::Sim::respawn) called for `node` when it is `due`.
    fn schedule_respawn(&self, node: &Node, due: Timestamp);
    /// Keeps a harvest for the harvester to read, in a store whose calls give no answer.
    fn record_harvest(&self, _harvest: &Harvest<Self::Id>, _now: Timestamp) {}

    /// How many changes have been made: the number of the latest.
    fn changes_made(&self) -> u64;
    /// Counts one more, and gives its number.
    fn count_change(&self) -> u64;
    /// The change with this number, if it is remembered.
    fn change(&self, number: u64) -> Option<Change<Self::Id>>;
    /// The changes by `author` among these `numbers`, in any order.
    fn changes_by(&self, author: Self::Id, numbers: RangeInclusive<u64>) -> Vec<Change<Self::Id>>;
    /// Remembers a change.
    fn put_change(&self, change: Change<Self::Id>);
    /// Forgets one.
    fn remove_change(&self, number: u64);
    /// The number of the latest change to a voxel.
    fn last_change_at(&self, dimension: u32, at: VoxelCoordinates) -> Option<u64>;
    /// Sets or forgets it.
    fn set_last_change_at(&self, dimension: u32, at: VoxelCoordinates, number: Option<u64>);

    /// How far the upkeep of the history has got.
    fn history_marks(&self) -> HistoryMarks;
    /// Replaces them.
    fn put_history_marks(&self, marks: HistoryMarks);
    /// The ledger of the history of `author`.
    fn ledger(&self, author: Self::Id) -> Ledger;
    /// Replaces it.
    fn put_ledger(&self, author: Self::Id, ledger: Ledger);

    /// The floods that are under way, in any order.
    fn floods(&self) -> Vec<Flood<Self::Id>>;
    /// Adds one, in place of any with its id.
    fn put_flood(&self, flood: Flood<Self::Id>);
    /// Removes one.
    fn remove_flood(&self, id: u64);
    /// The chunk that a reset is partway through.
    fn chunk_being_reset(&self) -> Option<ChunkCoordinates>;
    /// Sets or forgets it.
    fn set_chunk_being_reset(&self, chunk: Option<ChunkCoordinates>);

    /// The settings of the world in `dimension`. They cost little to read.
    fn settings(&self, dimension: u32) -> Result<Settings>;
    /// The clock and sky of a world.
    fn weather(&self, dimension: u32) -> Option<Weather>;
    /// Replaces them, until the weather next changes.
    fn set_weather(&self, dimension: u32, weather: Weather);
    /// The status of the world in `dimension`, if there is one.
    fn status(&self, dimension: u32) -> Option<Status>;
    /// The status of every world, in any order.
    fn statuses(&self) -> Vec<Status>;
    /// The world in `dimension`, whatever its phase.
    fn load(&self, dimension: u32) -> Result<Self::Dimension>;
}

/// How much water one call moves: some 8,000 voxels. Their light takes as long again, and so may another
/// change in the call.
pub const WATER_IN_ONE_CALL: Effort = Effort::millis(8);

/// A handle to the rows of one world.
pub trait Dimension: WorldStore + Clone {
    /// Its blocks and shapes.
    fn catalog(&self) -> &Catalog;
    /// What it was made from.
    fn definition(&self) -> &Definition;

    /// Whether `chunk` is stored.
    fn has_chunk(&self, chunk: ChunkCoordinates) -> bool;
    /// Runs the generator for a chunk of this world, and stores nothing.
    fn generate(&self, chunk: ChunkCoordinates) -> Result<Chunk>;
    /// Stores a new chunk's terrain and nodes.
    fn insert_chunk(&self, chunk: &Chunk, nodes: Vec<Node>);
    /// Removes a stored chunk, to be stored afresh. Its entities and its history stay.
    fn remove_chunk(&self, chunk: ChunkCoordinates);
    /// Forgets who last changed the voxels of a chunk and what they paid, or as many as `most`
    /// allows. Gives what that took.
    fn forget_voxels(&self, chunk: ChunkCoordinates, most: Effort) -> Effort;
    /// Stores light and edits.
    fn apply(&self, changes: Changes);
    /// What `block` cost before the world's definition first changed that, if it ever has.
    fn first_cost(&self, _block: BlockId) -> Option<Vec<ItemStack>> {
        None
    }
    /// The receipt for the block at `at`, if it has one.
    fn receipt(&self, at: VoxelCoordinates) -> Option<Receipt>;
    /// Keeps or drops it.
    fn put_receipt(&self, at: VoxelCoordinates, receipt: Option<Receipt>);
    /// Hears that a player has come to `centre`, and will want the chunks round it.
    fn prefetch_around(&self, _centre: ChunkCoordinates) {}

    /// What its players may do.
    fn rules(&self) -> &Rules {
        self.definition().rules()
    }

    /// A reader of the voxels. It remembers what it reads, so make another after a change, which
    /// leaves a large flood unsettled.
    fn voxels(&self) -> World<'_> {
        World::new(self.catalog(), self).with_water_effort(WATER_IN_ONE_CALL)
    }

    /// The chunk that `voxel` would lie in.
    fn chunk_of(&self, voxel: VoxelCoordinates) -> ChunkCoordinates {
        ChunkCoordinates::from_hex(voxel.to_hex(), self.dimension())
    }

    /// The key of `chunk`. Refuses a chunk outside this world.
    fn chunk_id(&self, chunk: ChunkCoordinates) -> Result<ChunkId> {
        let size = self.size();
        size.chunk_id(chunk)
            .ok_or(Refusal::ChunkOutside { chunk, size })
    }
}
