//! What makes a sound: steps, digs and placements, whoever's they are, and the surroundings.

use std::collections::{BTreeMap, BTreeSet};

use hexfall_hex::{ChunkCoordinates, HexCoordinates, Point, VoxelCoordinates};
use hexfall_world::{AIR, BlockId, Resource, SectionEdits, SectionRow, WorldStore};
use serde::Serialize;

use super::Session;
use super::messages::Event;
use crate::LoadedWorld;

/// Steps and changes are heard within this many cells.
const EARSHOT: u32 = 24;
/// The most that are heard of in one frame, as of a fill or in a crowd.
const MOST_AT_ONCE: usize = 4;
/// Cells from one step to the next. A move of more than the second in a frame is a teleport.
const STRIDES: [f64; 2] = [1.9, 6.0];
/// Water is heard within this many cells.
const WATER_RANGE: u16 = 9;
/// Rain and wind die away over this many voxels of roof or rock.
const THICKEST_ROOF: f32 = 20.0;

/// How much of the weather and of water reaches a place. Each is from 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ambience {
    /// How loud rain and wind are, beside how they are in the open.
    pub outdoors: f32,
    /// How dull a roof or water makes them.
    pub muffle: f32,
    /// How much water is near.
    pub water: f32,
}

#[derive(Default)]
pub(super) struct Hearing {
    /// Each walker's place and the cells since their last step, by their entity's id or else their identity's number.
    strides: BTreeMap<(bool, u64), (Point, f64)>,
}

/// What a chunk had before a change.
pub(super) struct Before(ChunkCoordinates, Vec<SectionRow>, Vec<(Resource, u32)>);

impl Session {
    /// Has [`Event::Sound`] tell of steps, digs and placements from now on.
    pub fn listen(&mut self) {
        self.hearing.get_or_insert_default();
    }

    /// What the chunks round the listener have.
    pub(super) fn before_changes(&self) -> Vec<Before> {
        let heard = self.hearing.as_ref().and(self.interest());
        let before = |chunk| {
            let world = self.state.world.as_ref()?;
            let (memory, held) = (world.memory(), |it| (it, world.amount(it)));
            let resources = memory.resources(chunk).into_iter().map(held).collect();
            (memory.contains(chunk)).then(|| Before(chunk, memory.chunk_edits(chunk), resources))
        };
        let near = heard.into_iter().flat_map(|it| it.chunks_within(1));
        near.filter_map(before).collect()
    }

    /// Tells of what differs from `before`. The views have yet to follow, so they still have the old blocks.
    pub(super) fn hear_changes(&mut self, before: &[Before]) {
        let Some(world) = &self.state.world else {
            return;
        };
        let (mut heard, mut voxels) = (Vec::new(), world.memory().world());
        for Before(chunk, edits, resources) in before {
            let Some(view) = world
                .view(*chunk)
                .filter(|_| world.memory().contains(*chunk))
            else {
                continue;
            };
            for at in edited(edits, &world.memory().chunk_edits(*chunk)) {
                let old = view.block(at.to_hex().cell_index(), at.y);
                let new = voxels.block(at).unwrap_or(old);
                if [AIR, world.catalog().water()].contains(&new) {
                    heard.extend((old != AIR && old != new).then_some(("dig", old, at)));
                } else if old != new {
                    heard.push(("place", new, at));
                }
            }
            for (resource, _) in resources.iter().filter(|it| it.1 > world.amount(it.0)) {
                let foot = resource.shape(world.catalog()).next();
                heard.extend(foot.map(|(_, block)| ("dig", block, resource.origin)));
            }
        }
        self.sound(heard);
    }

    pub(super) fn hear_steps(&mut self) {
        let (state, Some(hearing)) = (&self.state, &mut self.hearing) else {
            return;
        };
        let Some(world) = &state.world else { return };
        let own = (state.body.iter().filter(|body| !body.powers().flies)).map(|body| {
            let feet = Point {
                y: body.feet().y.into(),
                ..body.eye()
            };
            ((false, 0), feet, body.stance().rise().is_none())
        });
        let others = (state.others.shown.iter())
            .map(|it| ((false, it.id.number()), it.feet, it.rise.is_none()));
        let entities = state
            .herd
            .iter()
            .map(|it| ((true, it.entity.id), it.feet, true));
        let (before, mut heard) = (std::mem::take(&mut hearing.strides), Vec::new());
        for (id, feet, is_down) in own.chain(others).chain(entities) {
            let (last, walked) = before.get(&id).copied().unwrap_or((feet, 0.0));
            let moved =
                Some((feet.x - last.x).hypot(feet.z - last.z)).filter(|&it| it < STRIDES[1]);
            // Whoever is in the air is heard as they land.
            let mut walked = if is_down {
                walked + moved.unwrap_or(0.0)
            } else {
                STRIDES[0]
            };
            let at = feet.raised(0.5).voxel();
            if is_down && walked >= STRIDES[0] {
                walked = 0.0;
                heard.extend(underfoot(world, at).map(|block| ("step", block, at)));
            }
            hearing.strides.insert(id, (feet, walked));
        }
        self.sound(heard);
    }

    fn sound(&mut self, mut heard: Vec<(&str, BlockId, VoxelCoordinates)>) {
        let Some(world) = self.state.world.as_ref().filter(|_| !heard.is_empty()) else {
            return;
        };
        let Some(ear) = self.centre(world.memory().size()) else {
            return;
        };
        heard.retain(|it| it.2.to_hex().distance_to(ear) <= EARSHOT);
        heard.sort_by_key(|it| it.2.to_hex().distance_to(ear));
        // A door is several voxels, and makes one sound.
        heard.dedup_by_key(|it| (it.0, it.2.to_hex()));
        let sounds = heard
            .into_iter()
            .take(MOST_AT_ONCE)
            .filter_map(|(verb, block, at)| {
                Some(Event::Sound(
                    format!("{verb}_{}", world.catalog().block(block)?.material()),
                    at,
                ))
            });
        self.events.extend(sounds);
    }
}

impl LoadedWorld {
    /// What surrounds an ear in the voxel `at`.
    pub fn ambience(&self, at: VoxelCoordinates) -> Ambience {
        let column =
            |cell: HexCoordinates| Some((self.view(self.chunk_of(cell))?, cell.cell_index()));
        let Some((view, cell)) = column(at.to_hex()) else {
            return Ambience::default();
        };
        let (catalog, top) = (self.catalog(), view.top(cell));
        let roof = (at.y..top).find(|&y| {
            view.block(cell, y) == catalog.water() || catalog.is_solid(view.block(cell, y))
        });
        let cover = (at.y..top).filter(|&y| view.block(cell, y) != AIR).count() as f32;
        let daylight = f32::from(view.light(cell, at.y).sunlight()) / 15.0;
        let is_wet = |cell| {
            let heights = at.y - 5..=at.y + 1;
            column(cell).is_some_and(|(view, cell)| {
                heights
                    .into_iter()
                    .any(|y| view.block(cell, y) == catalog.water())
            })
        };
        let near = at.to_hex().within(WATER_RANGE).filter(|&cell| is_wet(cell));
        let water: f32 = near
            .map(|cell| 1.0 / (2 + cell.distance_to(at.to_hex())).pow(2) as f32)
            .sum();
        let through_the_roof = 0.6 * (1.0 - cover / THICKEST_ROOF);
        Ambience {
            outdoors: roof.map_or(1.0, |_| through_the_roof.max(0.8 * daylight * daylight)),
            muffle: roof.map_or(0.0, |_| 1.0 - 0.5 * daylight * daylight),
            water: (water / 2.0).min(1.0),
        }
    }
}

/// The voxels whose edits differ.
fn edited(old: &[SectionRow], new: &[SectionRow]) -> BTreeSet<VoxelCoordinates> {
    let only_in = |rows: &[SectionRow], others: &[SectionRow]| {
        let mut edits = BTreeSet::new();
        for row in rows.iter().filter(|row| !others.contains(row)) {
            let section = SectionEdits::from_bytes(&row.data).unwrap_or_default();
            edits.extend(
                section
                    .iter()
                    .map(|(index, block)| (row.section.voxel_at(index), block)),
            );
        }
        edits
    };
    let (old, new) = (only_in(old, new), only_in(new, old));
    old.symmetric_difference(&new).map(|edit| edit.0).collect()
}

/// The water that feet are in, or else the block under them.
fn underfoot(world: &LoadedWorld, feet: VoxelCoordinates) -> Option<BlockId> {
    let (view, cell) = (
        world.view(world.chunk_of(feet.to_hex()))?,
        feet.to_hex().cell_index(),
    );
    let wet = Some(view.block(cell, feet.y)).filter(|&block| block == world.catalog().water());
    wet.or(Some(view.block(cell, feet.y - 1)))
        .filter(|&block| block != AIR)
}
