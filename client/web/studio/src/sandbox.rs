//! The sample game for one player, which answers a session as a database would.

use std::time::Duration;

use hexfall_hex::{ChunkCoordinates, VoxelCoordinates};
use hexfall_play::{Incoming, Outgoing, Solo};
use hexfall_sample::SampleHooks;
use hexfall_sim::{Command, Player, Store};
use hexfall_web_values::sending::Sending;
use hexfall_wire::{Call, Request};
use hexfall_world::WorldStore;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::convert::{Result, read, write};
use crate::draft::Draft;

const FIRST_HOUR: f32 = 9.0;

/// A [`Solo`] game.
#[wasm_bindgen]
pub struct Sandbox(Solo);

#[derive(Serialize)]
struct Answered {
    incoming: Vec<Incoming>,
    deed: Option<Deed>,
}

/// Something that has changed the world or the player's items, from which it can be done again.
#[derive(Serialize)]
struct Deed {
    now: f64,
    feet: VoxelCoordinates,
    command: Command,
}

#[wasm_bindgen]
impl Sandbox {
    #[wasm_bindgen(constructor)]
    pub fn new(draft: JsValue) -> Result<Sandbox> {
        let mut solo = Solo::new(SampleHooks, hexfall_sample::recipes(), FIRST_HOUR);
        solo.enter(read::<Draft>(draft)?.plan(drop)?)?;
        Ok(Self(solo))
    }

    /// The time on its clock, in microseconds.
    pub fn now(&self) -> f64 {
        self.0.now().0 as f64
    }

    /// Moves its clock on to `now`.
    pub fn advance(&mut self, now: f64) -> Result {
        Ok(self
            .0
            .advance(Duration::from_micros((now - self.now()) as u64))?)
    }

    /// Takes a message of the session's.
    pub fn answer(&mut self, message: JsValue) -> Result<JsValue> {
        let message = Outgoing::from(read::<Sending>(message)?);
        let incoming = self.0.answer(Solo::PLAYER, message);
        let deed = match incoming.last() {
            Some(Incoming::Answer(call, None)) => {
                match (Call::read(call)?.request, self.0.acted_from) {
                    (Request::Command(Command::Join(_)), _) => None,
                    (Request::Command(command), Some(feet)) => Some(Deed {
                        now: self.now(),
                        feet,
                        command,
                    }),
                    _ => None,
                }
            }
            _ => None,
        };
        write(&Answered { incoming, deed })
    }

    /// What has changed since the session last heard.
    pub fn batch(&mut self) -> Result<JsValue> {
        write(&self.0.batch(Solo::PLAYER))
    }

    /// Carries out a command, unless the rules refuse it.
    pub fn run(&self, command: JsValue) -> Result<bool> {
        Ok(self.0.run(read(command)?).is_ok())
    }

    pub fn teleport(&self, feet: JsValue) -> Result {
        Ok(self.0.teleport(read(feet)?)?)
    }

    /// Puts the player exactly where they did a deed from, which may be in the air.
    pub fn hover(&self, feet: JsValue) -> Result {
        let (feet, store) = (read(feet)?, self.0.store());
        self.0.teleport(feet)?;
        (store.player(Solo::PLAYER).into_iter())
            .for_each(|player| store.update_player(Player { feet, ..player }));
        Ok(())
    }

    /// Puts the player on the ground or the water in the cell that is nearest to a voxel's.
    pub fn land(&self, near: JsValue) -> Result {
        let world = self.0.store().load(Solo::DIMENSION)?;
        let cell = world
            .size()
            .nearest_cell(read::<VoxelCoordinates>(near)?.to_hex().to_offset());
        let terrain = world
            .plan()
            .terrain(ChunkCoordinates::from_offset(cell, Solo::DIMENSION))?;
        let ground = terrain.cell(cell.cell_index());
        let y = i32::from(ground.surface()) - i32::from(ground.is_wet());
        Ok(self
            .0
            .teleport(VoxelCoordinates::from_hex(cell.to_hex(), y))?)
    }
}
