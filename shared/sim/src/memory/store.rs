//! A [`MemoryStore`] as the rules see it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::rc::Rc;

use hexfall_hex::{ChunkCoordinates, ChunkId, VoxelCoordinates};

use super::tables::ids_in;
use super::{MemoryDimension, MemoryStore};
use crate::{
    Buckets, Call, Change, Dimension, Entity, Flood, Hand, HistoryMarks, Holder, Label, Ledger,
    Line, Meter, Node, Panel, Phase, Player, Recipe, Refusal, Result, Role, Screen, Settings,
    Share, Status, Store, Timestamp, Trails, Voice, Walker, Weather, Work,
};

impl<Id: Copy + Ord + Display> Store for MemoryStore<Id> {
    type Id = Id;
    type Dimension = MemoryDimension<Id>;

    fn call(&self) -> Rc<RefCell<Call<Id>>> {
        Rc::clone(&self.call)
    }

    fn busy_until(&self, id: Id) -> Timestamp {
        self.busy_until
            .borrow()
            .get(&id)
            .copied()
            .unwrap_or_default()
    }

    fn set_busy_until(&self, id: Id, time: Timestamp) {
        self.busy_until.borrow_mut().insert(id, time);
    }

    fn trails(&self) -> Rc<RefCell<Trails<Id>>> {
        Rc::clone(&self.trails)
    }

    fn role(&self, id: Id) -> Role {
        self.read().roles.get(&id).copied().unwrap_or_default()
    }

    fn ban_reason(&self, id: Id) -> Option<String> {
        self.read().bans.get(&id).cloned()
    }

    fn is_online(&self, id: Id) -> bool {
        !self.read().offline.contains_key(&id)
    }

    fn open_account(&self, id: Id, now: Timestamp) -> bool {
        let is_new = !self.read().accounts.contains_key(&id);
        if is_new {
            self.write().accounts.set(id, Some(now));
        }
        is_new
    }

    fn is_muted(&self, id: Id) -> bool {
        self.read().muted.contains_key(&id)
    }

    fn holds_name(&self, id: Id) -> bool {
        self.read().names.values().any(|&holder| holder == id)
    }

    fn hold_name(&self, id: Id, key: Option<&str>) {
        let names = &mut self.write().names;
        names.remove_rows(|&holder| holder == id);
        if let Some(key) = key.filter(|&key| !names.contains_key(key)) {
            names.set(key.to_owned(), Some(id));
        }
    }

    fn next_id(&self) -> u64 {
        let id = self.read().last_id.get(&()).map_or(1, |last| last + 1);
        self.write().last_id.set((), Some(id));
        id
    }

    fn buckets(&self, of: Option<Id>) -> Buckets {
        self.read().buckets.get(&of).cloned().unwrap_or_default()
    }

    fn put_buckets(&self, of: Option<Id>, buckets: Buckets) {
        self.write().buckets.set(of, Some(buckets));
    }

    fn player(&self, id: Id) -> Option<Player<Id>> {
        self.read().players.get(&id).cloned()
    }

    fn players_in(&self, chunk: ChunkCoordinates) -> Vec<Player<Id>> {
        let tables = self.read();
        let players = tables.players.values();
        let inside = players.filter(|player| player.chunk() == chunk && !player.is_hidden);
        inside.cloned().collect()
    }

    fn online_players(&self) -> Vec<Player<Id>> {
        let tables = self.read();
        let players = tables.players.values();
        players
            .filter(|player| player.online && !player.is_hidden)
            .cloned()
            .collect()
    }

    fn insert_player(&self, player: Player<Id>) {
        self.update_player(player);
    }

    fn update_player(&self, player: Player<Id>) {
        self.write().players.set(player.id, Some(player));
    }

    fn remove_player(&self, id: Id) {
        self.write().players.set(id, None);
    }

    fn walker(&self, id: Id) -> Option<Walker> {
        self.read().walkers.get(&id).copied()
    }

    fn put_walker(&self, id: Id, walker: Walker) {
        self.write().walkers.set(id, Some(walker));
    }

    fn put_last_place(&self, player: &Player<Id>) {
        let key = (player.id, player.dimension);
        self.write().last_places.set(key, Some(player.feet));
    }

    fn take_last_place(&self, id: Id, dimension: u32) -> Option<VoxelCoordinates> {
        let place = self.read().last_places.get(&(id, dimension)).copied();
        self.write().last_places.set((id, dimension), None);
        place
    }

    fn work(&self, id: Id) -> Option<Work> {
        self.read().work.get(&id).copied()
    }

    fn set_work(&self, id: Id, work: Option<Work>) {
        self.write().work.set(id, work);
    }

    fn work_in(&self, chunk: ChunkCoordinates) -> Vec<(Id, Work)> {
        let tables = self.read();
        let inside = tables.work.iter().filter(|(_, work)| work.chunk == chunk);
        inside.map(|(&id, &work)| (id, work)).collect()
    }

    fn meters(&self, id: Id) -> Vec<Meter> {
        self.read().meters.get(&id).cloned().unwrap_or_default()
    }

    fn put_meters(&self, id: Id, meters: Vec<Meter>) {
        self.write().meters.set(id, Some(meters));
    }

    fn hand(&self, id: Id) -> Hand {
        self.read().hands.get(&id).cloned().unwrap_or_default()
    }

    fn put_hand(&self, id: Id, hand: Hand) {
        self.write().hands.set(id, Some(hand));
    }

    fn screen(&self, id: Id) -> Screen {
        self.read().screens.get(&id).cloned().unwrap_or_default()
    }

    fn put_screen(&self, id: Id, screen: Screen) {
        self.write().screens.set(id, Some(screen));
    }

    fn viewers(&self, holder: Holder) -> Vec<Id> {
        let shows = |screen: &Screen| screen.panel.as_ref().and_then(Panel::holder) == Some(holder);
        let tables = self.read();
        let screens = tables.screens.iter().filter(|(_, screen)| shows(screen));
        screens.map(|(&id, _)| id).collect()
    }

    fn contents(&self, holder: Holder) -> Vec<Share<Id>> {
        self.read()
            .contents
            .get(&holder)
            .cloned()
            .unwrap_or_default()
    }

    fn put_contents(&self, holder: Holder, shares: Vec<Share<Id>>) {
        (self.write().contents).set(holder, Some(shares).filter(|it| !it.is_empty()));
    }

    fn filled_voxel_in(&self, chunk: ChunkCoordinates) -> Option<VoxelCoordinates> {
        self.read().filled_voxel_in(chunk)
    }

    fn victim(&self, number: u64) -> Option<Id> {
        self.read().victims.get(&number).copied()
    }

    fn set_victim(&self, number: u64, victim: Option<Id>) {
        self.write().victims.set(number, victim);
    }

    fn label(&self, id: u64) -> Label {
        self.read().labels.get(&id).cloned().unwrap_or_default()
    }

    fn put_label(&self, entity: &Entity, label: Label) {
        self.write().labels.set(entity.id, Some(label));
    }

    fn items(&self, owner: Id) -> BTreeMap<String, u64> {
        Self::items(self, owner)
    }

    fn asides_by(&self, author: Id, most: usize) -> Vec<u64> {
        let is_theirs =
            |line: &&Line<Id>| matches!(line.voice, Voice::Aside(by, ..) if by == author);
        self.read()
            .lines
            .values()
            .filter(is_theirs)
            .take(most)
            .map(|line| line.id)
            .collect()
    }

    fn lines(&self, to: Option<Id>) -> Vec<Line<Id>> {
        let is_wanted = |line: &&Line<Id>| line.voice.hearer() == to;
        self.read()
            .lines
            .values()
            .filter(is_wanted)
            .cloned()
            .collect()
    }

    fn insert_line(&self, line: Line<Id>) {
        self.write().lines.set(line.id, Some(line));
    }

    fn remove_line(&self, id: u64) {
        self.write().lines.set(id, None);
    }

    fn entity(&self, id: u64) -> Option<Entity> {
        let tables = self.read();
        tables.entities.get(&(*tables.homes.get(&id)?, id)).copied()
    }

    fn entities_in(&self, chunk: ChunkCoordinates) -> Vec<Entity> {
        self.read()
            .entities
            .range(ids_in(chunk))
            .map(|(_, &entity)| entity)
            .collect()
    }

    fn insert_entity(&self, entity: Entity) {
        let (mut tables, chunk) = (self.write(), entity.chunk());
        tables.entities.set((chunk, entity.id), Some(entity));
        tables.homes.set(entity.id, Some(chunk));
        tables.played_in.set(chunk, Some(()));
    }

    fn update_entity(&self, entity: Entity) {
        if let Some(old) = self.entity(entity.id) {
            self.write().entities.set((old.chunk(), old.id), None);
        }
        self.insert_entity(entity);
    }

    fn remove_entity(&self, id: u64) {
        let mut tables = self.write();
        if let Some(&chunk) = tables.homes.get(&id) {
            tables.entities.set((chunk, id), None);
            tables.homes.set(id, None);
            tables.labels.set(id, None);
        }
    }

    fn set_birthplace(&self, id: u64, chunk: ChunkCoordinates) {
        self.write().birthplaces.set(id, Some(chunk));
    }

    fn entities_from(&self, chunk: ChunkCoordinates) -> Vec<Entity> {
        let tables = self.read();
        let born = tables
            .birthplaces
            .iter()
            .filter(|(_, from)| **from == chunk);
        born.filter_map(|(&id, _)| self.entity(id)).collect()
    }

    fn debt(&self, owner: Id, item: &str) -> u64 {
        let key = (owner, item.to_owned());
        self.read().debts.get(&key).copied().unwrap_or(0)
    }

    fn set_debt(&self, owner: Id, item: &str, amount: u64) {
        let key = (owner, item.to_owned());
        self.write().debts.set(key, (amount > 0).then_some(amount));
    }

    fn item_count(&self, owner: Id, item: &str) -> u64 {
        let key = (owner, item.to_owned());
        self.read().items.get(&key).copied().unwrap_or(0)
    }

    fn change_item_count(
        &self,
        owner: Id,
        item: &str,
        change: impl FnOnce(u64) -> Result<u64>,
    ) -> Result {
        let count = change(self.item_count(owner, item))?;
        let key = (owner, item.to_owned());
        self.write().items.set(key, (count > 0).then_some(count));
        Ok(())
    }

    fn recipe(&self, item: &str) -> Option<Recipe> {
        self.read().recipes.get(item).cloned()
    }

    fn recipes(&self) -> Vec<Recipe> {
        self.read().recipes.values().cloned().collect()
    }

    fn put_recipes(&self, recipes: Vec<Recipe>) {
        let tables = &mut *self.write();
        let is_listed = |item: &String| !tables.added_recipes.contains_key(item);
        tables.recipes.remove_where(.., is_listed);
        for recipe in recipes.into_iter().filter(|recipe| is_listed(&recipe.name)) {
            tables.recipes.set(recipe.name.clone(), Some(recipe));
        }
    }

    fn add_recipe(&self, recipe: Recipe) {
        self.write()
            .added_recipes
            .set(recipe.name.clone(), Some(()));
        self.write().recipes.set(recipe.name.clone(), Some(recipe));
    }

    fn remove_recipe(&self, item: &str) {
        self.write().added_recipes.set(item.to_owned(), None);
        self.write().recipes.set(item.to_owned(), None);
    }

    fn node(&self, id: u64) -> Option<Node> {
        let tables = self.read();
        let of_cell = || Some(ChunkCoordinates::from_index(ChunkId::from_cell_id(id)?.0));
        let chunk = tables.node_homes.get(&id).copied().or_else(of_cell)?;
        tables.nodes.get(&(chunk, id)).copied()
    }

    fn nodes_in(&self, chunk: ChunkCoordinates) -> Vec<Node> {
        self.read()
            .nodes
            .range(ids_in(chunk))
            .map(|(_, &node)| node)
            .collect()
    }

    fn insert_node(&self, node: Node) {
        self.write()
            .node_homes
            .set(node.resource.id, Some(node.chunk()));
        self.update_node(node);
    }

    fn remove_node(&self, node: &Node) {
        let (mut tables, id) = (self.write(), node.resource.id);
        tables.nodes.set((node.chunk(), id), None);
        tables.node_homes.set(id, None);
        tables.played_in.set(node.chunk(), Some(()));
    }

    fn update_node(&self, node: Node) {
        let (mut tables, chunk) = (self.write(), node.chunk());
        tables.nodes.set((chunk, node.resource.id), Some(node));
        tables.played_in.set(chunk, Some(()));
    }

    fn schedule_respawn(&self, node: &Node, due: Timestamp) {
        self.write().respawns.set((due, node.resource.id), Some(()));
    }

    fn changes_made(&self) -> u64 {
        self.read().changes_made.get(&()).copied().unwrap_or(0)
    }

    fn count_change(&self) -> u64 {
        let number = self.changes_made() + 1;
        self.write().changes_made.set((), Some(number));
        number
    }

    fn change(&self, number: u64) -> Option<Change<Id>> {
        self.read().changes.get(&number).cloned()
    }

    fn changes_by(&self, author: Id, numbers: RangeInclusive<u64>) -> Vec<Change<Id>> {
        let tables = self.read();
        let changes = tables.changes.range(numbers).map(|(_, change)| change);
        changes
            .filter(|change| change.author == author)
            .cloned()
            .collect()
    }

    fn put_change(&self, change: Change<Id>) {
        self.write().changes.set(change.number, Some(change));
    }

    fn remove_change(&self, number: u64) {
        self.write().changes.set(number, None);
    }

    fn last_change_at(&self, dimension: u32, at: VoxelCoordinates) -> Option<u64> {
        self.read().last_changes.get(&(dimension, at)).copied()
    }

    fn set_last_change_at(&self, dimension: u32, at: VoxelCoordinates, number: Option<u64>) {
        self.write().last_changes.set((dimension, at), number);
    }

    fn history_marks(&self) -> HistoryMarks {
        self.read()
            .history_marks
            .get(&())
            .copied()
            .unwrap_or_default()
    }

    fn put_history_marks(&self, marks: HistoryMarks) {
        self.write().history_marks.set((), Some(marks));
    }

    fn ledger(&self, author: Id) -> Ledger {
        self.read()
            .ledgers
            .get(&author)
            .cloned()
            .unwrap_or_default()
    }

    fn put_ledger(&self, author: Id, ledger: Ledger) {
        self.write().ledgers.set(author, Some(ledger));
    }

    fn floods(&self) -> Vec<Flood<Id>> {
        self.read().floods.values().cloned().collect()
    }

    fn put_flood(&self, flood: Flood<Id>) {
        self.write().floods.set(flood.id, Some(flood));
    }

    fn remove_flood(&self, id: u64) {
        self.write().floods.set(id, None);
    }

    fn chunk_being_reset(&self) -> Option<ChunkCoordinates> {
        self.read().being_reset.get(&()).copied()
    }

    fn set_chunk_being_reset(&self, chunk: Option<ChunkCoordinates>) {
        self.write().being_reset.set((), chunk);
    }

    fn settings(&self, dimension: u32) -> Result<Settings> {
        Ok(Settings {
            is_open: !self.read().closed.contains_key(&dimension),
            ..self.load(dimension)?.rules().into()
        })
    }

    fn weather(&self, dimension: u32) -> Option<Weather> {
        self.read().weather.get(&dimension).copied()
    }

    fn set_weather(&self, dimension: u32, weather: Weather) {
        self.write().weather.set(dimension, Some(weather));
    }

    fn status(&self, dimension: u32) -> Option<Status> {
        Some(Status {
            dimension,
            phase: Phase::Ready,
            progress: 1.0,
            error: String::new(),
            start: self.read().worlds.get(&dimension)?.plan.start(),
        })
    }

    fn statuses(&self) -> Vec<Status> {
        let tables = self.read();
        let dimensions = tables.worlds.keys();
        dimensions.filter_map(|&id| self.status(id)).collect()
    }

    fn load(&self, dimension: u32) -> Result<MemoryDimension<Id>> {
        let planned = self.read().worlds.get(&dimension).cloned();
        Ok(MemoryDimension {
            store: self.clone(),
            dimension,
            planned: planned.ok_or(Refusal::NoWorld(dimension))?,
        })
    }
}
