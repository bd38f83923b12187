//! The entities round a player, gliding between the places that the server reports.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_3, PI, TAU};
use std::sync::Arc;

use glam::DVec3;
use hexfall_hex::{Point, VoxelCoordinates};
use hexfall_sim::{Entity, Label};
use hexfall_world::Body;

use crate::smoothing::to_vector;
use crate::{EntityKind, Part, eased};

/// A step is spread over the time since the one before, within these seconds.
const STEP_SECONDS: [f64; 2] = [0.05, 0.7];
/// And a little more, so that a report that is late finds it still walking.
const LAG: f64 = 1.15;
/// A move of more cells than this is a teleport.
const LONGEST_GLIDE: f64 = 12.0;
/// The time constant, in seconds, with which it turns, and its legs start and stop.
const EASING: f64 = 0.1;
/// Radians of a stride for each cell.
const STRIDE: f64 = 5.0;

/// An entity as it is shown in this frame.
#[derive(Clone, Debug)]
pub struct ShownEntity {
    /// As the server last had it.
    pub entity: Entity,
    /// Its kind.
    pub kind: Arc<EntityKind>,
    /// Its own name and its bar.
    pub label: Label,
    /// Where to draw it.
    pub feet: Point,
    /// Radians clockwise from north.
    pub yaw: f64,
    /// Cells a second toward where the server has it.
    speed: f64,
    since_step: f64,
    stride: f64,
    /// From 0, at rest, to 1.
    vigor: f64,
}

/// The entities as they are shown.
#[derive(Default)]
pub struct Herd(BTreeMap<u64, ShownEntity>);

impl Herd {
    /// Moves what is shown toward `entities` for `seconds`.
    pub fn follow(&mut self, kinds: &[Arc<EntityKind>], entities: &[Entity], seconds: f64) {
        let mut before = std::mem::take(&mut self.0);
        let followed = |&entity: &Entity| {
            let kind = Arc::clone(kinds.iter().find(|kind| kind.kind == entity.kind)?);
            let is_near = |shown: &ShownEntity| {
                shown.feet.voxel().distance_to(entity.feet) < LONGEST_GLIDE as u32
            };
            let mut shown = match before.remove(&entity.id).filter(is_near) {
                Some(shown) => ShownEntity { kind, ..shown },
                None => ShownEntity::new(entity, kind),
            };
            shown.follow(entity, seconds);
            Some((entity.id, shown))
        };
        self.0 = entities.iter().filter_map(followed).collect();
    }

    /// Gives them these `labels`, by id.
    pub(crate) fn label(&mut self, labels: &BTreeMap<u64, Label>) {
        for (id, shown) in &mut self.0 {
            shown.label = labels.get(id).cloned().unwrap_or_default();
        }
    }

    /// Each of them, in order of id.
    pub fn iter(&self) -> impl Iterator<Item = &ShownEntity> {
        self.0.values()
    }

    /// The one with this id.
    pub fn get(&self, id: u64) -> Option<&ShownEntity> {
        self.0.get(&id)
    }
}

impl ShownEntity {
    fn new(entity: Entity, kind: Arc<EntityKind>) -> Self {
        Self {
            entity,
            kind,
            label: Label::default(),
            feet: Point::on_floor_of(entity.feet),
            yaw: bearing(entity),
            speed: 0.0,
            since_step: STEP_SECONDS[1],
            stride: 0.0,
            vigor: 0.0,
        }
    }

    /// Its own name, or else that of its kind.
    pub fn name(&self) -> String {
        (self.label.name.clone()).unwrap_or_else(|| self.kind.name.replace('_', " "))
    }

    /// Its shape's boxes at this point of its stride.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        let swung = (self.stride.sin() * self.vigor) as f32;
        (self.kind.shape.iter()).map(move |&part| Part {
            ahead: part.ahead + part.swing * swung,
            ..part
        })
    }

    /// The room that it takes.
    pub(crate) fn body(&self) -> Body {
        let (height, radius) = (self.kind.height, self.kind.radius);
        Body {
            height,
            radius,
            step_height: 0,
            max_drop: 0,
            swims: false,
        }
    }

    /// The voxel in which its feet are seen.
    pub(crate) fn voxel(&self) -> VoxelCoordinates {
        self.feet.raised(0.5).voxel()
    }

    fn follow(&mut self, entity: Entity, seconds: f64) {
        let (from, to) = (
            to_vector(self.feet),
            to_vector(Point::on_floor_of(entity.feet)),
        );
        if std::mem::replace(&mut self.entity, entity).feet != entity.feet {
            let time = std::mem::take(&mut self.since_step).clamp(STEP_SECONDS[0], STEP_SECONDS[1]);
            self.speed = from.distance(to) / (time * LAG);
        }
        let DVec3 { x, y, z } = from.move_towards(to, self.speed * seconds);
        let (walked, share) = ((x - from.x).hypot(z - from.z), eased(seconds, EASING));
        self.feet = Point { x, y, z };
        self.since_step += seconds;
        self.stride += walked * STRIDE;
        self.vigor += (f64::from(u8::from(walked > 0.0)) - self.vigor) * share;
        self.yaw += ((bearing(entity) - self.yaw + PI).rem_euclid(TAU) - PI) * share;
    }
}

fn bearing(entity: Entity) -> f64 {
    FRAC_PI_2 - f64::from(entity.facing.to_index()) * FRAC_PI_3
}

#[cfg(test)]
mod tests {
    use hexfall_hex::HexDirection;

    use super::*;

    #[test]
    fn regular_steps_show_as_an_even_walk_and_a_teleport_as_a_jump() {
        let kinds = [Arc::new(EntityKind {
            kind: 0,
            name: "deer".to_owned(),
            height: 2,
            radius: 0,
            verb: String::new(),
            shape: Vec::new(),
        })];
        let mut herd = Herd::default();
        let mut frame = |x| {
            let (feet, facing) = (VoxelCoordinates::new(x, 0, 0), HexDirection::East);
            herd.follow(
                &kinds,
                &[Entity {
                    id: 1,
                    kind: 0,
                    dimension: 0,
                    feet,
                    facing,
                }],
                0.025,
            );
            herd.get(1).unwrap().feet.x
        };
        let shown = Vec::from_iter((0..100).map(|count| frame(count / 10)));
        for pair in shown[60..].windows(2) {
            assert!((pair[1] - pair[0] - 0.1).abs() < 0.001, "{pair:?}");
        }
        assert_eq!(frame(50), 50.0);
    }
}
