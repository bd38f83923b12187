//! Water that is too much for one call, and goes on in slices.

use hexfall_hex::VoxelCoordinates;
use hexfall_world::{ChangedVoxel, Changes, WATER_REACH, WorldError, WorldStore};

use super::Sim;
use super::changing::Source;
use crate::{Cause, Dimension, Flood, MAX_LINE_CHARS, Refusal, Result, Store};

/// Two changes that are farther apart than this move none of the same water.
const FLOOD_SPAN: u32 = 2 * WATER_REACH as u32 + 16;

impl<S: Store> Sim<'_, S> {
    pub(super) fn begin_flood(
        &self,
        world: &S::Dimension,
        (source, first): (Source<S::Id>, Option<u64>),
        changed: &[ChangedVoxel],
        unsettled: Vec<VoxelCoordinates>,
    ) {
        if let Some(&front) = unsettled.first() {
            self.store.put_flood(Flood {
                id: self.store.next_id(),
                dimension: world.dimension(),
                origin: changed.first().map_or(front, |voxel| voxel.at),
                cause: source.cause,
                author: source.author,
                payer: self.call.borrow().payer.map(|(payer, _)| payer),
                change: first
                    .filter(|&first| first <= self.store.changes_made())
                    .unwrap_or(0),
                unsettled,
            });
        }
    }

    /// A player's flood may yet be taken back, so until it rests no player adds to it, or touches
    /// what let it go.
    pub(super) fn require_still_water(&self, world: &S::Dimension, changes: &Changes) -> Result {
        let is_disturbed = |flood: &Flood<S::Id>| {
            let disturbs = |voxel: &ChangedVoxel| {
                let is_near = voxel.at.to_hex().distance_to(flood.origin.to_hex()) <= FLOOD_SPAN;
                voxel.at == flood.origin || (is_near && voxel.was_flooded != voxel.is_flooded)
            };
            (flood.cause, flood.dimension) == (Cause::Player, world.dimension())
                && changes.voxels.iter().any(disturbs)
        };
        match self.store.floods().iter().any(is_disturbed) {
            true => Err(Refusal::WaterIsMoving),
            false => Ok(()),
        }
    }

    /// Moves a flood on by a slice. If a player's water may not go there, what they did is taken
    /// back. No other can be stopped by now.
    pub fn flow(&self, mut flood: Flood<S::Id>) -> Result {
        self.store.remove_flood(flood.id);
        // A world that is being deleted needs no water.
        let Ok(world) = self.world(flood.dimension) else {
            return Ok(());
        };
        if let Some(payer) = flood.payer {
            self.bill(payer, world.rules().actions_per_second);
        }
        let source = Source {
            is_continued: true,
            ..Source::of(flood.cause, flood.author)
        };
        let mut changes = world.voxels().flow(&flood.unsettled)?;
        match (self.allow(&world, source, &changes), flood.author) {
            (
                Err(refusal @ (Refusal::Vetoed(_) | Refusal::World(WorldError::WouldFlood { .. }))),
                Some(author),
            ) if flood.cause == Cause::Player => self.turn_back(flood, author, &refusal),
            (Ok(()) | Err(Refusal::Vetoed(_)), _) => {
                flood.unsettled = std::mem::take(&mut changes.unsettled);
                if !flood.unsettled.is_empty() {
                    self.store.put_flood(flood);
                }
                self.carry_through(&world, source, changes, || Ok(()))
            }
            (Err(refusal), _) => Err(refusal),
        }
    }

    fn turn_back(&self, mut flood: Flood<S::Id>, author: S::Id, refusal: &Refusal) -> Result {
        let earlier = Vec::from_iter(self.store.floods().iter().map(|flood| flood.id));
        let world = self.world(flood.dimension)?;
        match world.voxels().door_at(flood.origin) {
            Some(door) if flood.change == 0 => {
                self.swing(
                    &world,
                    Source::by(Cause::Undo, author),
                    flood.origin,
                    !door.is_open,
                )?;
            }
            _ => self.undo_act(author, flood.change)?,
        }
        // As one flood, the draining from above comes first, and the old front finds no supply.
        for ebb in self.store.floods() {
            if ebb.dimension == flood.dimension && !earlier.contains(&ebb.id) {
                self.store.remove_flood(ebb.id);
                flood.unsettled.extend(ebb.unsettled);
            }
        }
        self.store.put_flood(Flood {
            cause: Cause::Undo,
            ..flood
        });
        let words = format!("Your change was taken back: {refusal}");
        // They may have left the game, and the game's words may not be fit for a line.
        let _ = self.tell(
            author,
            &String::from_iter(words.chars().take(MAX_LINE_CHARS)),
        );
        Ok(())
    }
}
