//! A store that needs no database, for previews, tests and single-player games.

mod dimension;
mod store;
mod table;
mod tables;

use std::cell::{Ref, RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::rc::Rc;
use std::sync::Arc;

use hexfall_hex::ChunkCoordinates;
use hexfall_world::Catalog;
use hexfall_worldgen::Plan;

pub use dimension::MemoryDimension;

use crate::{Call, Hooks, Result, Role, Sim, Store, Timestamp, Trails, Weather};
use tables::{Planned, Tables};

/// A game's rows in memory, with players known by `Id`. A clone is a handle to the same rows.
///
/// It makes the chunk that a player arrives in. Its owner adds the others with
/// [`Sim::add_chunks`], and calls [`tick`](Self::tick) as time passes.
#[derive(Clone)]
pub struct MemoryStore<Id> {
    tables: Rc<RefCell<Tables<Id>>>,
    changed_chunks: Rc<RefCell<BTreeSet<ChunkCoordinates>>>,
    call: Rc<RefCell<Call<Id>>>,
    busy_until: Rc<RefCell<BTreeMap<Id, Timestamp>>>,
    trails: Rc<RefCell<Trails<Id>>>,
}

impl<Id: Copy + Ord> Default for MemoryStore<Id> {
    fn default() -> Self {
        Self::new()
    }
}

impl<Id: Copy + Ord> MemoryStore<Id> {
    /// A store with no worlds, players or recipes.
    pub fn new() -> Self {
        Self {
            tables: Rc::new(RefCell::new(Tables::new())),
            changed_chunks: Rc::default(),
            call: Rc::default(),
            busy_until: Rc::default(),
            trails: Rc::default(),
        }
    }

    /// Makes `plan` the world of `dimension`, with no chunks yet. If there was one before, its
    /// clock goes on, and its players stay until they are teleported.
    pub fn set_world(&self, dimension: u32, plan: Plan, now: Timestamp) {
        let mut tables = self.write();
        tables.remove_world(dimension);
        let definition = plan.recipe().definition();
        let weather = match tables.weather.get(&dimension) {
            Some(old) => old.under(&definition.rules().into(), now),
            None => Weather::new(&definition.rules().into(), now),
        };
        tables.weather.set(dimension, Some(weather));
        let catalog = Arc::new(Catalog::from_definition(definition));
        let planned = Rc::new(Planned { plan, catalog });
        tables.worlds.set(dimension, Some(planned));
    }

    /// Says what `id` is trusted with.
    pub fn set_role(&self, id: Id, role: Role) {
        self.write().roles.set(id, Some(role));
    }

    /// Bans `id` for a reason, or with `None` lets them back.
    pub fn set_ban(&self, id: Id, reason: Option<String>) {
        self.write().bans.set(id, reason);
    }

    /// Says whether `id` is online, as everybody is at first. [`Sim::refresh_presence`] follows it.
    pub fn set_online(&self, id: Id, is_online: bool) {
        self.write().offline.set(id, (!is_online).then_some(()));
    }

    /// Says whether players may enter `dimension`, as they may at first.
    pub fn set_open(&self, dimension: u32, is_open: bool) {
        self.write().closed.set(dimension, (!is_open).then_some(()));
    }

    /// Says whether `id` is kept from chatting.
    pub fn set_muted(&self, id: Id, is_muted: bool) {
        self.write().muted.set(id, is_muted.then_some(()));
    }

    /// All that `owner` holds, by item.
    pub fn items(&self, owner: Id) -> BTreeMap<String, u64> {
        let tables = self.read();
        let from_first = tables.items.range((owner, String::new())..);
        from_first
            .take_while(|((id, _), _)| *id == owner)
            .map(|((_, item), &count)| (item.clone(), count))
            .collect()
    }

    /// The stored chunks, in order.
    pub fn chunks(&self) -> Vec<ChunkCoordinates> {
        self.read().terrain.keys().copied().collect()
    }

    /// Frees `chunk`, unless play has changed it. The generator makes the same one again.
    pub fn evict(&self, chunk: ChunkCoordinates) {
        let mut tables = self.write();
        if !tables.played_in.contains_key(&chunk) && tables.filled_voxel_in(chunk).is_none() {
            tables.remove_chunk(chunk);
        }
    }

    /// The chunks whose rows have changed, come or gone since this was last called.
    pub fn take_changed_chunks(&self) -> BTreeSet<ChunkCoordinates> {
        self.commit();
        self.changed_chunks.take()
    }

    fn commit(&self) {
        let mut tables = self.write();
        let written = tables.written_chunks();
        self.changed_chunks.borrow_mut().extend(written);
        tables.each(|table| table.commit());
    }

    fn read(&self) -> Ref<'_, Tables<Id>> {
        self.tables.borrow()
    }

    fn write(&self) -> RefMut<'_, Tables<Id>> {
        self.tables.borrow_mut()
    }
}

impl<Id: Copy + Ord + Display> MemoryStore<Id> {
    /// Runs `work` on the rules at the moment `now`. If it refuses, none of its writes are kept.
    pub fn transaction<T>(
        &self,
        hooks: &dyn Hooks<Self>,
        now: Timestamp,
        work: impl FnOnce(&Sim<Self>) -> Result<T>,
    ) -> Result<T> {
        self.commit();
        self.call.take();
        let outcome = work(&Sim::new(self.clone(), hooks, now));
        if outcome.is_err() {
            self.write().each(|table| table.roll_back());
        }
        outcome
    }

    /// Does what has come due by `now`: floods, respawns, falls, changes of weather, and the history's upkeep.
    pub fn tick(&self, hooks: &dyn Hooks<Self>, now: Timestamp) {
        while let Some(flood) = self.floods().into_iter().next() {
            let id = flood.id;
            if self.transaction(hooks, now, |sim| sim.flow(flood)).is_err() {
                self.remove_flood(id);
            }
        }
        let tend = |sim: &Sim<Self>| Ok(sim.history_needs_tending().then(|| sim.tend_history()));
        while let Ok(Some(())) = self.transaction(hooks, now, tend) {}

        let due = Vec::from_iter(
            self.read()
                .respawns
                .range(..=(now, u64::MAX))
                .map(|row| *row.0),
        );
        for (at, id) in due {
            self.write().respawns.set((at, id), None);
            if let Some(node) = self.node(id) {
                // A node whose `after_change` fails stays away.
                let _ = self.transaction(hooks, now, |sim| sim.respawn(node));
            }
        }

        let walkers = Vec::from_iter(
            self.read()
                .walkers
                .iter()
                .map(|(&id, &walker)| (id, walker)),
        );
        for (id, _) in walkers
            .into_iter()
            .filter(|(_, walker)| walker.is_overdue(now))
        {
            if self.transaction(hooks, now, |sim| sim.land(id)).is_err() {
                // It is tried again at the next tick.
                let _ = self.transaction(hooks, now, |sim| sim.drop_straight(id));
            }
        }

        let worlds = self.read().worlds.clone();
        for (dimension, world) in worlds {
            let is_due = |weather: &Weather| weather.next_change_at <= now;
            if let Some(weather) = self.weather(dimension).filter(is_due) {
                let (seed, definition) =
                    (world.plan.recipe().seed(), world.plan.recipe().definition());
                self.set_weather(
                    dimension,
                    weather.redrawn(seed, &definition.rules().into(), now),
                );
            }
        }
        self.commit();
    }
}
