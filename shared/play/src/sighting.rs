//! What an attack, an item or a named action would be aimed at.

use hexfall_hex::{Point, VoxelCoordinates};
use hexfall_sim::{ActionTarget, Target};
use hexfall_world::{Body, Source};

use crate::aim::along;
use crate::{State, pick};

/// Somebody who is this near shares the player's place, as newcomers do, and is not in their way.
const SHARED_PLACE: f64 = 0.6;

/// A player or an entity under the crosshair.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Quarry {
    /// What an action takes for it.
    pub target: ActionTarget,
    /// What it is called.
    pub name: String,
}

impl State {
    /// The first body on the crosshair that is within `range`, by the server's own rule. Only solid blocks hide one.
    pub fn quarry(&self, range: u32) -> Option<Quarry> {
        let (body, world) = self.body.as_ref().zip(self.world.as_ref())?;
        let (ray, feet, catalog) = (body.crosshair(), body.feet(), world.catalog());
        let entities = self.herd.iter().map(|shown| {
            let target = ActionTarget::Thing(Target::Entity(shown.entity.id));
            (
                shown.body(),
                shown.feet,
                shown.entity.feet,
                target,
                shown.name(),
            )
        });
        let is_apart = |at: Point| (at.x - body.eye().x).hypot(at.z - body.eye().z) > SHARED_PLACE;
        let is_near = |at: Point| at.voxel().distance_to(feet) <= 2 * range + 4;
        let others = (self.others.shown.iter()).filter(|it| is_apart(it.feet) && is_near(it.feet));
        let others = others.map(|other| {
            let (target, at) = (
                ActionTarget::Player(other.id.to_string()),
                other.feet.raised(0.5).voxel(),
            );
            (
                catalog.player_body(),
                other.feet,
                at,
                target,
                other.name.clone(),
            )
        });
        let mut bodies = Vec::from_iter(entities.filter(|it| is_near(it.1)).chain(others));
        let holds = |(body, shown, ..): &(Body, Point, _, _, _), at: VoxelCoordinates| {
            body.holds(shown.raised(0.5).voxel(), at)
        };
        let mut open = along(world, ray, f64::from(range) + 1.0)
            .take_while(|step| !bodies.is_empty() && !catalog.is_solid(step.block));
        let place = open.find_map(|step| bodies.iter().position(|it| holds(it, step.voxel)))?;
        drop(open);
        let (shape, _, at, target, name) = bodies.swap_remove(place);
        let mut voxels = world.memory().world().with_reach(range);
        (voxels.check_body_access(feet, shape, at).ok()).map(|()| Quarry { target, name })
    }

    /// That, or else the block or the node that is within `range`.
    pub(crate) fn action_target(&self, range: u32) -> ActionTarget {
        let thing = || {
            let (body, world) = self.body.as_ref().zip(self.world.as_ref())?;
            let hit = pick(world, body.crosshair(), f64::from(range) + 1.0)?;
            let mut voxels = world.memory().world().with_reach(range);
            voxels.check_access(body.feet(), hit.voxel).ok()?;
            Some(ActionTarget::Thing(
                match voxels.voxel(hit.voxel).ok()?.source {
                    Source::Shape(node)
                        if !world
                            .catalog()
                            .resource(node.resource_def_id)?
                            .is_structure() =>
                    {
                        Target::Node(node.id)
                    }
                    _ => Target::Block(hit.voxel),
                },
            ))
        };
        let quarry = self.quarry(range).map(|quarry| quarry.target);
        quarry.or_else(thing).unwrap_or(ActionTarget::Nothing)
    }
}
