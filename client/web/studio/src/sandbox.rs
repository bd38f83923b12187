//! The sample game for one player, which answers a session as a database would.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, HexCoordinates, VoxelCoordinates};
use hexfall_play::{Incoming, Outgoing, Solo};
use hexfall_project::{Project, Structure};
use hexfall_sample::SampleHooks;
use hexfall_sim::{Command, Dimension, Player, Role, Store};
use hexfall_web_values::sending::Sending;
use hexfall_wire::{Call, Request};
use hexfall_world::WorldStore;
use hexfall_worldgen::{Cell, Plan, Recipe};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::convert::{Result, read, write};
use crate::draft;

const FIRST_HOUR: f32 = 9.0;
/// What a builder has of each block, and how many times as fast they go.
const PLENTY: u64 = 1_000_000;
const BUILDER_SPEED: f32 = 2.0;
/// Blocks this far from a builder may be of their building.
const BUILDING_REACH: u32 = 96;

/// A [`Solo`] game, under the sample's rules or for a builder who flies and lacks nothing.
#[wasm_bindgen]
pub struct Sandbox {
    solo: Solo,
    project: Project,
    is_free: bool,
    /// Where blocks have been dug or placed.
    touched: BTreeSet<VoxelCoordinates>,
}

#[derive(Serialize)]
struct Answered {
    incoming: Vec<Incoming>,
    logged: Option<LoggedCommand>,
}

/// Something that has changed the world or the player's items, from which it can be done again.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct LoggedCommand {
    now: f64,
    feet: VoxelCoordinates,
    command: Command,
    #[serde(default)]
    is_free: bool,
}

#[wasm_bindgen]
impl Sandbox {
    #[wasm_bindgen(constructor)]
    pub fn new(draft: JsValue, is_free: bool) -> Result<Sandbox> {
        let project = draft::project(draft)?;
        let definition = match is_free {
            true => project.definition_for_building()?,
            false => project.definition()?,
        };
        let recipe = Recipe::new(Arc::new(definition), project.seed, project.size);
        let mut solo = Solo::new(SampleHooks, hexfall_sample::recipes(), FIRST_HOUR);
        solo.enter(Plan::new(Arc::new(recipe))?)?;
        let touched = BTreeSet::new();
        Ok(Self {
            solo,
            project,
            is_free,
            touched,
        })
    }

    /// Does a logged command again. A block goes where it went, whatever has become of the land and the rules.
    /// Says whether no block is missing.
    pub fn repeat(&mut self, logged: JsValue) -> Result<bool> {
        let Ok(LoggedCommand {
            now,
            feet,
            command,
            is_free,
        }) = read(logged)
        else {
            return Ok(false);
        };
        let is_placing = matches!(command, Command::Place { .. });
        if self.hover(feet).is_err() {
            return Ok(!is_placing);
        }
        self.advance(now)?;
        self.touch(&command);
        let is_done = !is_free && !self.is_free && self.solo.run(command.clone()).is_ok();
        Ok(is_done || self.force(command).is_ok() || !is_placing)
    }

    /// Gives a builder their powers, once the logged commands are done.
    pub fn begin(&self) -> Result {
        if !self.is_free {
            return Ok(());
        }
        self.solo.store().set_role(Solo::PLAYER, Role::Admin);
        let world = self.solo.store().load(Solo::DIMENSION)?;
        Ok(self.solo.transaction(|sim| {
            (world.catalog().placeable())
                .try_for_each(|block| sim.give_items(Solo::PLAYER, &block.name, PLENTY))?;
            sim.set_speed(Solo::PLAYER, BUILDER_SPEED)?;
            sim.set_flying(Solo::PLAYER, true)
        })?)
    }

    /// The text, with the building nearest to the player as a structure.
    pub fn keep(&mut self, name: &str) -> Result<String> {
        let world = self.solo.store().load(Solo::DIMENSION)?;
        let (mut voxels, feet) = (world.voxels(), self.solo.feet().unwrap_or_default());
        let mut put = BTreeMap::new();
        for &at in (self.touched.iter())
            .filter(|at| at.to_hex().distance_to(feet.to_hex()) <= BUILDING_REACH)
        {
            for part in voxels.whole_of(at) {
                put.extend(
                    voxels
                        .edit_at(part)
                        .ok()
                        .flatten()
                        .map(|block| (part, block)),
                );
            }
        }
        let ground = |cell| self.ground(cell).map_or(0, |it| it.1.elevation.into());
        let structure = Structure::nearest(world.definition(), put, feet, ground)?;
        let text = structure.add_to(&self.project.text, name)?;
        let own = std::mem::replace(&mut self.project.text, text);
        let checked = self.project.definition();
        let text = std::mem::replace(&mut self.project.text, own);
        // The author never sees this text, so a fault is given none of its lines.
        checked.map_err(|error| error.after_lines(text.lines().count() as u32))?;
        Ok(text)
    }

    /// The time on its clock, in microseconds.
    pub fn now(&self) -> f64 {
        self.solo.now().0 as f64
    }

    /// Moves its clock on to `now`.
    pub fn advance(&mut self, now: f64) -> Result {
        Ok(self
            .solo
            .advance(Duration::from_micros((now - self.now()) as u64))?)
    }

    /// Takes a message of the session's.
    pub fn answer(&mut self, message: JsValue) -> Result<JsValue> {
        let message = Outgoing::from(read::<Sending>(message)?);
        let incoming = self.solo.answer(Solo::PLAYER, message);
        let logged = match incoming.last() {
            Some(Incoming::Answer(call, None)) => {
                match (Call::read(call)?.request, self.solo.acted_from) {
                    (Request::Command(Command::Join(_) | Command::Hold(_)), _) => None,
                    (Request::Command(command), Some(feet)) => Some(LoggedCommand {
                        now: self.now(),
                        feet,
                        command,
                        is_free: self.is_free,
                    }),
                    _ => None,
                }
            }
            _ => None,
        };
        logged.iter().for_each(|logged| self.touch(&logged.command));
        write(&Answered { incoming, logged })
    }

    /// What has changed since the session last heard.
    pub fn batch(&mut self) -> Result<JsValue> {
        write(&self.solo.batch(Solo::PLAYER))
    }

    /// Carries out a command, unless the rules refuse it.
    pub fn run(&self, command: JsValue) -> Result<bool> {
        Ok(self.solo.run(read(command)?).is_ok())
    }

    /// Puts the player back where they were, if the world still has that voxel.
    pub fn resume(&self, feet: JsValue) -> Result {
        let feet: VoxelCoordinates = read(feet)?;
        let world = self.solo.store().load(Solo::DIMENSION)?;
        match world.size().contains_hex(feet.to_hex()) {
            true => Ok(self.solo.teleport(feet)?),
            false => self.land_in(feet.to_hex()),
        }
    }

    /// Puts the player on the ground or the water in the cell that is nearest to a voxel's.
    pub fn land(&self, near: JsValue) -> Result {
        self.land_in(read::<VoxelCoordinates>(near)?.to_hex())
    }
}

impl Sandbox {
    fn land_in(&self, cell: HexCoordinates) -> Result {
        let (cell, ground) = self.ground(cell)?;
        let y = i32::from(ground.surface()) - i32::from(ground.is_wet());
        Ok(self.solo.teleport(VoxelCoordinates::from_hex(cell, y))?)
    }

    /// The world's nearest cell, and its terrain.
    fn ground(&self, near: HexCoordinates) -> Result<(HexCoordinates, Cell)> {
        let world = self.solo.store().load(Solo::DIMENSION)?;
        let cell = world.size().nearest_cell(near.to_offset());
        let chunk = ChunkCoordinates::from_offset(cell, Solo::DIMENSION);
        let terrain = match world.terrain(chunk) {
            Some(terrain) => terrain,
            None => world.plan().terrain(chunk)?,
        };
        Ok((cell.to_hex(), terrain.cell(cell.cell_index())))
    }

    /// Puts the player exactly where they did a logged command from, which may be in the air.
    fn hover(&self, feet: VoxelCoordinates) -> hexfall_sim::Result {
        let store = self.solo.store();
        self.solo.teleport(feet)?;
        (store.player(Solo::PLAYER).into_iter())
            .for_each(|player| store.update_player(Player { feet, ..player }));
        Ok(())
    }

    fn touch(&mut self, command: &Command) {
        if let Command::Dig(at) | Command::Place { at, .. } = command {
            self.touched.insert(*at);
        }
    }

    /// Carries out a command as an admin who lacks nothing, and leaves their items as they were.
    fn force(&self, command: Command) -> hexfall_sim::Result {
        let (store, player) = (self.solo.store(), Solo::PLAYER);
        let (world, mut before) = (store.load(Solo::DIMENSION)?, store.items(player));
        store.set_role(player, Role::Admin);
        let outcome = match &command {
            Command::Place { at, block } => (self.solo)
                .transaction(|sim| {
                    (world.catalog().require_block(block)?.cost.iter())
                        .try_for_each(|it| sim.give_items(player, &it.item, it.amount.into()))?;
                    sim.run(player, command.clone())
                })
                .or_else(|_| {
                    (self.solo).transaction(|sim| sim.set_blocks(Solo::DIMENSION, &[(*at, block)]))
                }),
            Command::Dig(_) | Command::Harvest { .. } | Command::Use(_) => self.solo.run(command),
            _ => Ok(()),
        };
        store.set_role(player, Role::User);
        let after = store.items(player);
        self.solo.transaction(|sim| {
            for (item, amount) in after {
                let gained = amount.saturating_sub(before.remove(&item).unwrap_or(0));
                (gained > 0)
                    .then(|| sim.take_items(player, &item, gained))
                    .transpose()?;
            }
            Ok(())
        })?;
        outcome
    }
}
