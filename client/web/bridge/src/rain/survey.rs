//! The rain's scene, from the camera's rays through the voxels.

use glam::{DVec2, DVec3};
use hexfall_hex::{ChunkCoordinates, HexCoordinates, HexDirection, VoxelCoordinates};
use hexfall_look::prism::{fall, level, runoff, side_normal};
use hexfall_play::LoadedWorld;
use hexfall_rain::{Air, FARTHEST, ScenePoint, depth_byte};
use hexfall_world::{AIR, Catalog, ChunkView, VoxelLight};

use crate::convert;

/// A ray is sampled from this distance on, each time this many times as far. The rain tells only
/// eight depths apart, and the depth buffer hides whatever a missed block should.
const FIRST_SAMPLE: f64 = 0.3;
const SAMPLE_RATIO: f64 = 1.16;

/// The eye, the ray through the middle of the picture, and what that ray gains on the way to the
/// right edge and to the top.
pub struct Lens {
    pub eye: DVec3,
    pub forward: DVec3,
    pub right: DVec3,
    pub up: DVec3,
}

/// The views of the 5 x 5 chunks round the eye, which hold all that the rain falls on.
pub struct Near<'a> {
    catalog: &'a Catalog,
    corner: ChunkCoordinates,
    views: [Option<&'a ChunkView>; 25],
}

impl<'a> Near<'a> {
    pub fn new(world: &'a LoadedWorld, eye: DVec3) -> Self {
        let corner = world
            .chunk_of(convert::point(eye).voxel().to_hex())
            .shifted(-2, -2);
        let view = |place: usize| world.view(corner.shifted(place as i32 % 5, place as i32 / 5));
        Self {
            catalog: world.catalog(),
            corner,
            views: std::array::from_fn(view),
        }
    }

    fn view(&self, cell: HexCoordinates) -> Option<&'a ChunkView> {
        let chunk = ChunkCoordinates::from_hex(cell, self.corner.dimension);
        let (x, z) = (chunk.x - self.corner.x, chunk.z - self.corner.z);
        *self
            .views
            .get((z * 5 + x) as usize)
            .filter(|_| (0..5).contains(&x))?
    }
}

impl Lens {
    /// What lies behind a place in the picture, which runs from -1 to 1 rightward and downward.
    pub fn survey(&self, near: &Near, place: DVec2) -> (ScenePoint, Air) {
        let direction =
            (self.forward + self.right * place.x - self.up * place.y).normalize_or_zero();
        let voxel_at = |distance: f64| convert::point(self.eye + direction * distance).voxel();
        let view = |voxel: VoxelCoordinates| near.view(voxel.to_hex());
        let light = |voxel: VoxelCoordinates| {
            view(voxel).map_or(VoxelLight::SKY, |view| {
                view.light(voxel.to_hex().cell_index(), voxel.y)
            })
        };
        let stops = |view: &ChunkView, voxel: VoxelCoordinates| {
            let block = view.block(voxel.to_hex().cell_index(), voxel.y);
            block != AIR && (block == near.catalog.water() || near.catalog.is_solid(block))
        };

        let (mut distance, mut before) = (FIRST_SAMPLE, voxel_at(0.0));
        let hit = loop {
            let voxel = voxel_at(distance);
            if distance > FARTHEST.into() || view(voxel).is_some_and(|view| stops(view, voxel)) {
                break (distance <= FARTHEST.into()).then_some(voxel);
            }
            (distance, before) = (distance * SAMPLE_RATIO, voxel);
        };
        let mut air = Air::along(distance as f32, |distance| light(voxel_at(distance.into())));
        let mut point = ScenePoint::SKY;
        if let Some(voxel) = hit {
            point.depth = depth_byte(distance as f32);
            air.end_at(point.depth, light(before));
            let flow = downhill(near, voxel, before);
            let on_screen = DVec2::new(
                flow.dot(self.right.normalize()),
                -flow.dot(self.up.normalize()) / 2.0,
            );
            point.flow = (on_screen.normalize_or_zero() * flow.length())
                .as_vec2()
                .into();
        }
        point.open = air.open();
        (point, air)
    }
}

/// The way that water runs on `voxel`, which is seen from `before`.
fn downhill(near: &Near, voxel: VoxelCoordinates, before: VoxelCoordinates) -> DVec3 {
    let (hex, cell) = (voxel.to_hex(), voxel.to_hex().cell_index());
    let Some(view) = near.view(hex).filter(|_| before.y > voxel.y) else {
        return DVec3::NEG_Y;
    };
    let flow = if view.block(cell, voxel.y) == near.catalog.water() {
        let way = HexDirection::from_index(view.terrain().flow_direction[cell.get()]);
        level(way.map(side_normal).unwrap_or_default())
    } else {
        let top = |side| {
            let next = hex.neighbor(side);
            near.view(next).map(|view| view.top(next.cell_index()))
        };
        runoff(fall(|side| {
            top(side).map_or(0, |top| (view.top(cell) - top).clamp(-2, 2))
        }))
    };
    flow.as_dvec3()
}
