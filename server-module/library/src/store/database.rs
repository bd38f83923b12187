//! The whole database, as a store for the rules.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::rc::Rc;

use hexfall_hex::{ChunkCoordinates, ChunkId, VoxelCoordinates};
use hexfall_sim::{
    self as sim, Buckets, Call, Change, Debt, Entity, Flood, Hand, Harvest, HistoryMarks, Holder,
    Label, Landing, Ledger, Line, Meter, Node, Refusal, Result, Role, Screen, Settings, Share,
    Status, Store, Trails, Work,
};
use hexfall_wire::Goal;
use spacetimedb::{Identity, ReducerContext, Table};

use super::counters::Counter;
use super::{
    StoredDimension, call, chunks, cluster, containers, entities, floods, history, inventory,
    land_cache, listings, nodes, outbox, players, recipes, screens, settings, talk, work,
};
use crate::compat::database_identity;
use crate::tables::*;

/// The tables, during one call. The host undoes its writes if the call fails.
#[derive(Clone, Copy)]
pub struct Database<'a>(pub(crate) &'a ReducerContext);

impl Database<'_> {
    /// The database's own identity holds the buckets that all callers share.
    fn payer(self, of: Option<Identity>) -> Identity {
        of.unwrap_or_else(|| database_identity(self.0))
    }
}

impl<'a> Store for Database<'a> {
    type Id = Identity;
    type Dimension = StoredDimension<'a>;

    fn call(&self) -> Rc<RefCell<Call<Identity>>> {
        call::state(self.0)
    }

    fn busy_until(&self, id: Identity) -> sim::Timestamp {
        call::busy_until(id)
    }

    fn set_busy_until(&self, id: Identity, time: sim::Timestamp) {
        call::set_busy_until(id, time);
    }

    fn trails(&self) -> Rc<RefCell<Trails<Identity>>> {
        call::TRAILS.with(Rc::clone)
    }

    fn role(&self, id: Identity) -> Role {
        match self.0.db.admin().identity().find(id) {
            Some(Admin { is_owner: true, .. }) => Role::Owner,
            Some(_) => Role::Admin,
            None => Role::User,
        }
    }

    fn ban_reason(&self, id: Identity) -> Option<String> {
        let ban = self.0.db.world_ban().identity().find(id);
        ban.map(|ban| ban.reason)
    }

    fn is_online(&self, id: Identity) -> bool {
        players::is_online(self.0, id)
    }

    fn open_account(&self, identity: Identity, _: sim::Timestamp) -> bool {
        let is_new = self.0.db.account().identity().find(identity).is_none();
        if is_new {
            self.0.db.account().insert(Account {
                identity,
                first_joined_at: self.0.timestamp,
            });
        }
        is_new
    }

    fn require_here(&self, id: Identity) -> Result {
        cluster::require_here(self.0, id).map(drop)
    }

    fn is_abroad(&self, dimension: u32) -> bool {
        cluster::holder_abroad(self.0, dimension).is_some()
    }

    fn summon(&self, id: Identity, dimension: u32, landing: Landing) -> Result {
        let to = cluster::holder_abroad(self.0, dimension).ok_or(Refusal::NoWorld(dimension))?;
        cluster::summon(self.0, id, to, Goal::World(dimension, landing))
    }

    fn is_listed(&self, dimension: u32) -> bool {
        listings::find(self.0, dimension).is_listed && !self.is_abroad(dimension)
    }

    fn is_muted(&self, id: Identity) -> bool {
        self.0.db.world_mute().identity().find(id).is_some()
    }

    fn holds_name(&self, id: Identity) -> bool {
        self.0.db.world_name().identity().find(id).is_some()
    }

    fn hold_name(&self, identity: Identity, key: Option<&str>) {
        let names = self.0.db.world_name();
        names.identity().delete(identity);
        if let Some(key) = key
            .map(str::to_owned)
            .filter(|key| names.key().find(key).is_none())
        {
            names.insert(WorldName { key, identity });
        }
    }

    fn next_id(&self) -> u64 {
        Counter::Ids.increment(self.0)
    }

    fn buckets(&self, of: Option<Identity>) -> Buckets {
        let debt = |TokenDebt { tokens, at }| Debt {
            tokens,
            at: sim::Timestamp(at),
        };
        let row = self.0.db.rate_limit().identity().find(self.payer(of));
        row.map_or_else(Buckets::default, |row| Buckets {
            debts: row.debts.into_iter().map(debt).collect(),
            idle_at: sim::Timestamp(row.idle_at),
        })
    }

    fn put_buckets(&self, of: Option<Identity>, buckets: Buckets) {
        let identity = self.payer(of);
        let debt = |Debt { tokens, at }| TokenDebt { tokens, at: at.0 };
        self.0.db.rate_limit().identity().delete(identity);
        self.0.db.rate_limit().insert(RateLimit {
            identity,
            debts: buckets.debts.into_iter().map(debt).collect(),
            idle_at: buckets.idle_at.0,
        });
    }

    fn player(&self, id: Identity) -> Option<sim::Player<Identity>> {
        players::find(self.0, id)
    }

    fn players_in(&self, chunk: ChunkCoordinates) -> Vec<sim::Player<Identity>> {
        players::in_chunk(self.0, chunk)
    }

    fn online_players(&self) -> Vec<sim::Player<Identity>> {
        players::online(self.0)
    }

    fn insert_player(&self, player: sim::Player<Identity>) {
        players::set(self.0, player.id, Some(player));
    }

    fn update_player(&self, player: sim::Player<Identity>) {
        players::update(self.0, player);
    }

    fn remove_player(&self, id: Identity) {
        players::set(self.0, id, None);
    }

    fn walker(&self, id: Identity) -> Option<sim::Walker> {
        players::walker(self.0, id)
    }

    fn put_walker(&self, id: Identity, walker: sim::Walker) {
        players::put_walker(self.0, id, walker);
    }

    fn put_last_place(&self, player: &sim::Player<Identity>) {
        players::put_last_place(self.0, player);
    }

    fn take_last_place(&self, id: Identity, dimension: u32) -> Option<VoxelCoordinates> {
        players::take_last_place(self.0, id, dimension)
    }

    fn work(&self, id: Identity) -> Option<Work> {
        work::find(self.0, id)
    }

    fn set_work(&self, id: Identity, work: Option<Work>) {
        work::set(self.0, id, work);
    }

    fn work_in(&self, chunk: ChunkCoordinates) -> Vec<(Identity, Work)> {
        work::in_chunk(self.0, chunk)
    }

    fn meters(&self, id: Identity) -> Vec<Meter> {
        talk::meters(self.0, id)
    }

    fn put_meters(&self, id: Identity, meters: Vec<Meter>) {
        talk::put_meters(self.0, id, meters);
    }

    fn hand(&self, id: Identity) -> Hand {
        screens::hand(self.0, id)
    }

    fn put_hand(&self, id: Identity, hand: Hand) {
        screens::put_hand(self.0, id, hand);
    }

    fn screen(&self, id: Identity) -> Screen {
        screens::screen(self.0, id)
    }

    fn put_screen(&self, id: Identity, screen: Screen) {
        screens::put_screen(self.0, id, screen);
    }

    fn viewers(&self, holder: Holder) -> Vec<Identity> {
        screens::viewers(self.0, holder)
    }

    fn contents(&self, holder: Holder) -> Vec<Share<Identity>> {
        containers::contents(self.0, holder)
    }

    fn put_contents(&self, holder: Holder, shares: Vec<Share<Identity>>) {
        containers::put(self.0, holder, shares);
    }

    fn filled_voxel_in(&self, chunk: ChunkCoordinates) -> Option<VoxelCoordinates> {
        containers::any_in(self.0, chunk)
    }

    fn victim(&self, number: u64) -> Option<Identity> {
        Some(self.0.db.world_victim().number().find(number)?.identity)
    }

    fn set_victim(&self, number: u64, victim: Option<Identity>) {
        self.0.db.world_victim().number().delete(number);
        if let Some(identity) = victim {
            self.0
                .db
                .world_victim()
                .insert(WorldVictim { number, identity });
        }
    }

    fn asides_by(&self, author: Identity, most: usize) -> Vec<u64> {
        let rows = self.0.db.world_aside().author().filter(author);
        rows.take(most).map(|row| row.id).collect()
    }

    fn lines(&self, to: Option<Identity>) -> Vec<Line<Identity>> {
        talk::lines(self.0, to)
    }

    fn insert_line(&self, line: Line<Identity>) {
        talk::insert_line(self.0, line);
    }

    fn remove_line(&self, id: u64) {
        talk::remove_line(self.0, id);
    }

    fn entity(&self, id: u64) -> Option<Entity> {
        self.0.db.world_entity().id().find(id).map(Into::into)
    }

    fn entities_in(&self, chunk: ChunkCoordinates) -> Vec<Entity> {
        let by_chunk = self.0.db.world_entity().chunk_id();
        by_chunk
            .filter(chunks::key(chunk))
            .map(Into::into)
            .collect()
    }

    fn insert_entity(&self, entity: Entity) {
        outbox::change_entities(self.0, entity.chunk());
        self.0.db.world_entity().insert(entity.into());
    }

    fn update_entity(&self, entity: Entity) {
        if let Some(old) = self
            .entity(entity.id)
            .filter(|old| old.chunk() != entity.chunk())
        {
            outbox::change_entities(self.0, old.chunk());
        }
        outbox::change_entities(self.0, entity.chunk());
        self.0.db.world_entity().id().update(entity.into());
    }

    fn remove_entity(&self, id: u64) {
        if let Some(old) = self.entity(id) {
            outbox::change_entities(self.0, old.chunk());
        }
        self.0.db.world_entity().id().delete(id);
        self.0.db.world_birthplace().id().delete(id);
        self.0.db.world_label().id().delete(id);
    }

    fn label(&self, id: u64) -> Label {
        entities::label(self.0, id)
    }

    fn put_label(&self, entity: &Entity, label: Label) {
        entities::put_label(self.0, entity, label);
    }

    fn add_cue(&self, chunk: ChunkCoordinates, cue: sim::Cue<Identity>) {
        super::outbox::add_cue(
            self.0,
            chunk,
            hexfall_wire::Cue::new(cue, super::feed::identity),
        );
    }

    fn set_birthplace(&self, id: u64, chunk: ChunkCoordinates) {
        let (table, chunk_id) = (self.0.db.world_birthplace(), chunks::key(chunk));
        table.id().delete(id);
        table.insert(WorldBirthplace { id, chunk_id });
    }

    fn entities_from(&self, chunk: ChunkCoordinates) -> Vec<Entity> {
        let by_chunk = self.0.db.world_birthplace().chunk_id();
        let born = by_chunk.filter(chunks::key(chunk));
        born.filter_map(|row| self.entity(row.id)).collect()
    }

    fn debt(&self, owner: Identity, item: &str) -> u64 {
        inventory::debt(self.0, owner, item)
    }

    fn set_debt(&self, owner: Identity, item: &str, amount: u64) {
        inventory::set_debt(self.0, owner, item, amount);
    }

    fn items(&self, owner: Identity) -> BTreeMap<String, u64> {
        inventory::all(self.0, owner)
    }

    fn item_count(&self, owner: Identity, item: &str) -> u64 {
        inventory::count(self.0, owner, item)
    }

    fn change_item_count(
        &self,
        owner: Identity,
        item: &str,
        change: impl FnOnce(u64) -> Result<u64>,
    ) -> Result {
        inventory::change(self.0, owner, item, change)
    }

    fn recipe(&self, item: &str) -> Option<sim::Recipe> {
        let row = self.0.db.recipe().name().find(item.to_owned());
        row.map(Into::into)
    }

    fn recipes(&self) -> Vec<sim::Recipe> {
        self.0.db.recipe().iter().map(Into::into).collect()
    }

    fn put_recipes(&self, recipes: Vec<sim::Recipe>) {
        recipes::put_listed(self.0, recipes);
    }

    fn add_recipe(&self, recipe: sim::Recipe) {
        recipes::add(self.0, recipe);
    }

    fn remove_recipe(&self, item: &str) {
        recipes::remove(self.0, item);
    }

    fn node(&self, id: u64) -> Option<Node> {
        self.0.db.resource_node().id().find(id).map(Into::into)
    }

    fn nodes_in(&self, chunk: ChunkCoordinates) -> Vec<Node> {
        let by_chunk = self.0.db.resource_node().chunk_id();
        by_chunk
            .filter(chunks::key(chunk))
            .map(Into::into)
            .collect()
    }

    fn insert_node(&self, node: Node) {
        self.0.db.world_removed_node().id().delete(node.resource.id);
        land_cache::forget_resources(self.0, node.chunk());
        outbox::change_node(self.0, &node);
        self.0.db.resource_node().insert(node.into());
    }

    fn remove_node(&self, node: &Node) {
        land_cache::forget_resources(self.0, node.chunk());
        outbox::change_node(self.0, node);
        nodes::remove(self.0, node);
    }

    fn update_node(&self, node: Node) {
        land_cache::update_resource(self.0, node.chunk(), node.resource);
        outbox::change_node(self.0, &node);
        self.0.db.resource_node().id().update(node.into());
    }

    fn schedule_respawn(&self, node: &Node, due: sim::Timestamp) {
        nodes::schedule_respawn(self.0, node, due);
    }

    fn record_harvest(&self, harvest: &Harvest<Identity>, _: sim::Timestamp) {
        nodes::record_harvest(self.0, harvest);
    }

    fn changes_made(&self) -> u64 {
        history::latest(self.0)
    }

    fn count_change(&self) -> u64 {
        history::next_number(self.0)
    }

    fn change(&self, number: u64) -> Option<Change<Identity>> {
        let row = self.0.db.world_history().number().find(number);
        row.map(Into::into)
    }

    fn changes_by(&self, author: Identity, numbers: RangeInclusive<u64>) -> Vec<Change<Identity>> {
        let by_author = self.0.db.world_history().by_author();
        by_author
            .filter((author, numbers))
            .map(Into::into)
            .collect()
    }

    fn put_change(&self, change: Change<Identity>) {
        self.0.db.world_history().insert(change.into());
    }

    fn remove_change(&self, number: u64) {
        history::remove(self.0, number);
    }

    fn last_change_at(&self, dimension: u32, at: VoxelCoordinates) -> Option<u64> {
        history::last_change_at(self.0, dimension, at)
    }

    fn set_last_change_at(&self, dimension: u32, at: VoxelCoordinates, number: Option<u64>) {
        history::set_last_change_at(self.0, dimension, at, number);
    }

    fn history_marks(&self) -> HistoryMarks {
        HistoryMarks {
            expired: Counter::Expired.get(self.0),
            tallied: Counter::Tallied.get(self.0),
            limited_since: hexfall_sim::Timestamp(Counter::LimitedSince.get(self.0) as i64),
        }
    }

    fn put_history_marks(&self, marks: HistoryMarks) {
        Counter::Expired.set(self.0, marks.expired);
        Counter::Tallied.set(self.0, marks.tallied);
        Counter::LimitedSince.set(self.0, marks.limited_since.0.unsigned_abs());
    }

    fn ledger(&self, author: Identity) -> Ledger {
        history::ledger(self.0, author)
    }

    fn put_ledger(&self, author: Identity, ledger: Ledger) {
        history::put_ledger(self.0, author, ledger);
    }

    fn floods(&self) -> Vec<Flood<Identity>> {
        floods::all(self.0)
    }

    fn put_flood(&self, flood: Flood<Identity>) {
        floods::put(self.0, flood);
    }

    fn remove_flood(&self, id: u64) {
        floods::remove(self.0, id);
    }

    fn chunk_being_reset(&self) -> Option<ChunkCoordinates> {
        ChunkId::new(Counter::BeingReset.get(self.0) as i64).map(ChunkCoordinates::from_index)
    }

    fn set_chunk_being_reset(&self, chunk: Option<ChunkCoordinates>) {
        Counter::BeingReset.set(self.0, chunk.map_or(0, chunks::key).unsigned_abs());
    }

    fn settings(&self, dimension: u32) -> Result<Settings> {
        settings::find(self.0, dimension)
    }

    fn weather(&self, dimension: u32) -> Option<sim::Weather> {
        self.0
            .db
            .weather()
            .dimension()
            .find(dimension)
            .map(Into::into)
    }

    fn set_weather(&self, dimension: u32, weather: sim::Weather) {
        super::weather::put(self.0, dimension, weather);
    }

    fn status(&self, dimension: u32) -> Option<Status> {
        let row = self.0.db.world_status().dimension().find(dimension);
        row.map(Into::into)
    }

    fn statuses(&self) -> Vec<Status> {
        self.0.db.world_status().iter().map(Into::into).collect()
    }

    fn load(&self, dimension: u32) -> Result<StoredDimension<'a>> {
        StoredDimension::load(self.0, dimension).map_err(|error| Refusal::Store(error.to_string()))
    }
}
