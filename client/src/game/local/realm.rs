//! Does for one local world what the module does for a stored one, by the same shared rules.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::{Context, ensure};
use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_world::{Catalog, Changes, ItemStack, NewChunk, Resource, body, sample_game};
use hexfall_worldgen::{Definition, Plan};

use crate::game::backend::{Items, Recipe, Request, State};
use crate::loaded::LoadedWorld;

const DIMENSION: u32 = 0;
const CHUNKS_PER_FRAME: usize = 6;
/// A resource that something is in the way of tries again after this many seconds.
const RESPAWN_RETRY: f64 = 2.0;

/// A planned world, and what the player has done to it.
pub(super) struct Realm {
    plan: Plan,
    /// Chunks that the player has changed, which could not be made again and so are kept.
    touched: HashSet<ChunkCoordinates>,
    /// What each harvested resource held at first, by id.
    full_amounts: HashMap<u64, u32>,
    /// Depleted resources, with the seconds that each has to wait.
    respawning: Vec<(Resource, f64)>,
}

/// A player with the sample game's kit and recipes, and no world yet.
pub(super) fn new_player() -> State {
    let stack = |&(item, amount): &sample_game::Items| ItemStack {
        item: item.to_owned(),
        amount,
    };
    let recipe = |recipe: &sample_game::Recipe| Recipe {
        name: recipe.name.to_owned(),
        makes: recipe.makes,
        ingredients: recipe.ingredients.iter().map(stack).collect(),
    };
    let mut state = State {
        recipes: sample_game::RECIPES.iter().map(recipe).collect(),
        ..State::default()
    };
    state.recipes.sort_by(|a, b| a.name.cmp(&b.name));
    sample_game::STARTER_KIT
        .iter()
        .for_each(|(item, amount)| give(&mut state.items, item, *amount));
    state
}

impl Realm {
    /// Puts the player in the world of `plan`: in the cell where they were, or else at its start.
    pub(super) fn enter(plan: Plan, state: &mut State) -> anyhow::Result<Self> {
        let catalog = Catalog::from_definition(plan.recipe().definition());
        let mut world = LoadedWorld::new(Arc::new(catalog), DIMENSION, plan.recipe().size());
        let feet = state.feet.unwrap_or(plan.start());
        let realm = Self {
            plan,
            touched: HashSet::new(),
            full_amounts: HashMap::new(),
            respawning: Vec::new(),
        };
        let centre = world.chunk_of(feet.to_hex());
        realm.generate_around(&mut world, centre, centre.surrounding().len())?;
        state.feet = Some(world.memory.world().settle(feet)?);
        (state.world, state.is_live) = (Some(world), true);
        Ok(realm)
    }

    pub(super) fn definition(&self) -> &Definition {
        self.plan.recipe().definition()
    }

    /// Makes chunks ahead of the player, drops those behind, and regrows what is due.
    pub(super) fn update(&mut self, seconds: f64, state: &mut State) -> anyhow::Result<()> {
        let State {
            world: Some(world),
            feet: Some(feet),
            ..
        } = state
        else {
            return Ok(());
        };
        let centre = world.chunk_of(feet.to_hex());
        self.generate_around(world, centre, CHUNKS_PER_FRAME)?;
        for chunk in world
            .left_behind(centre)
            .into_iter()
            .filter(|chunk| !self.touched.contains(chunk))
        {
            world.forget(chunk);
        }
        self.respawn(seconds, world, *feet)?;
        *feet = world.memory.world().settle(*feet)?;
        Ok(())
    }

    /// Carries out a request, or refuses it and changes nothing. The game checks reach and pace.
    pub(super) fn answer(&mut self, request: Request, state: &mut State) -> anyhow::Result<()> {
        let State {
            world: Some(world),
            feet: Some(feet),
            items,
            recipes,
            ..
        } = state
        else {
            return Ok(());
        };
        match request {
            Request::Pose(_) => {}
            Request::Step(to) => *feet = world.memory.world().check_move(*feet, to)?,
            Request::Harvest { resource, amount } => {
                self.harvest(world, items, resource, amount)?;
            }
            Request::Dig(at) => {
                let dig = world.memory.world().check_dig(at)?;
                let changes = world.memory.set_blocks(&[dig.edit])?;
                self.keep(world, changes);
                dig.gives
                    .iter()
                    .for_each(|stack| give(items, &stack.item, stack.amount));
            }
            Request::Place { at, block } => {
                world.catalog().check_reach(*feet, at)?;
                let block = world.catalog().require_block(&block)?;
                ensure!(
                    !block.solid || !body(*feet).contains(&at),
                    "you are in the way"
                );
                let place = world.memory.world().check_place(at, block.id)?;
                let left = paid(items, &place.cost)?;
                let changes = world.memory.set_blocks(&[place.edit])?;
                self.keep(world, changes);
                *items = left;
            }
            Request::Craft(name) => {
                let recipe = recipes
                    .iter()
                    .find(|recipe| recipe.name == name)
                    .context("there is no such recipe")?;
                *items = paid(items, &recipe.ingredients)?;
                give(items, &recipe.name, recipe.makes);
            }
        }
        Ok(())
    }

    /// Makes and lights up to `most` of the missing chunks in sight of `centre`, nearest first.
    fn generate_around(
        &self,
        world: &mut LoadedWorld,
        centre: ChunkCoordinates,
        most: usize,
    ) -> anyhow::Result<()> {
        let in_sight = world.in_sight_of(centre).into_iter();
        let missing: Vec<_> = in_sight
            .filter(|&chunk| !world.memory.contains(chunk))
            .take(most)
            .collect();
        let mut arrivals = Vec::new();
        for chunk in self.plan.chunks(&missing)? {
            let arrival = NewChunk::generated(chunk.coordinates, chunk.terrain, &chunk.resources);
            for (&resource, placed) in arrival.resources.iter().zip(&chunk.resources) {
                world.set_amount(resource, placed.amount);
            }
            arrivals.push(arrival);
        }
        let changes = world.memory.add_chunks(&arrivals)?;
        world.mark_stale(changes.stale);
        Ok(())
    }

    fn harvest(
        &mut self,
        world: &mut LoadedWorld,
        items: &mut Items,
        resource: Resource,
        amount: u32,
    ) -> anyhow::Result<()> {
        let catalog = Arc::clone(world.catalog());
        let kind = catalog
            .resource(resource.resource_def_id)
            .context("there is no such resource")?;
        let held = world.amount(resource);
        ensure!(held > 0, "the {} holds nothing to harvest", kind.name);
        if held <= amount {
            let changes = world.memory.set_standing(resource, false)?;
            self.keep(world, changes);
            let felled = Resource {
                standing: false,
                ..resource
            };
            self.respawning
                .extend(kind.respawn_seconds.map(|seconds| (felled, seconds.into())));
        }
        self.full_amounts.entry(resource.id).or_insert(held);
        self.touched
            .insert(world.chunk_of(resource.origin.to_hex()));
        world.set_amount(resource, held.saturating_sub(amount));
        give(items, &kind.item, amount.min(held));
        Ok(())
    }

    fn respawn(
        &mut self,
        seconds: f64,
        world: &mut LoadedWorld,
        feet: VoxelCoordinates,
    ) -> anyhow::Result<()> {
        for (resource, wait) in std::mem::take(&mut self.respawning) {
            if wait > seconds {
                self.respawning.push((resource, wait - seconds));
            } else if world.memory.world().is_obstructed(resource, &[feet])? {
                self.respawning.push((resource, RESPAWN_RETRY));
            } else {
                let changes = world.memory.set_standing(resource, true)?;
                self.keep(world, changes);
                world.set_amount(
                    resource,
                    self.full_amounts.remove(&resource.id).unwrap_or(0),
                );
            }
        }
        Ok(())
    }

    fn keep(&mut self, world: &mut LoadedWorld, changes: Changes) {
        self.touched.extend(&changes.stale);
        world.mark_stale(changes.stale);
    }
}

fn give(items: &mut Items, item: &str, amount: u32) {
    *items.entry(item.to_owned()).or_default() += u64::from(amount);
}

/// What would be left of `items` after paying `cost`.
fn paid(items: &Items, cost: &[ItemStack]) -> anyhow::Result<Items> {
    let mut left = items.clone();
    for ItemStack { item, amount } in cost {
        let held = left.entry(item.clone()).or_default();
        *held = held
            .checked_sub((*amount).into())
            .with_context(|| format!("that takes {amount} {item}, and you have {held}"))?;
    }
    left.retain(|_, amount| *amount > 0);
    Ok(left)
}
