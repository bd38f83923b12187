//! What the rain needs to know of a frame: depth, flow, where the sky is open, and the light.

use std::sync::LazyLock;

use glam::{Vec2, Vec3};
use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_light::{MAX_LIGHT, VoxelLight};

use super::camera::Lens;
use super::film::ToneCurve;
use super::hit::{Sample, Sight};
use super::land::{Column, Land};
use super::lighting::Exposure;
use super::painter::Painter;
use super::space::{Ray, VOXEL_RISE, level, side_normal};
use crate::rain::{BUCKETS, NEAREST_DEPTH, SKY_DEPTH, Scene, ScenePoint};

/// The distances in cells at which the rain's `z` is 0 and 1. Between them it is logarithmic.
const NEAREST: f32 = 1.2;
const FARTHEST: f32 = 40.0;

/// Ground at least this steep has the full flow.
const FULL_FLOW_SLOPE: f32 = 0.5;

/// Light is sampled this far in front of a surface.
const STAND_OFF: f32 = 0.05;

/// The middle of each depth bucket as a distance, nearest first.
static BUCKET_DISTANCES: LazyLock<[f32; BUCKETS as usize]> = LazyLock::new(|| {
    std::array::from_fn(|step| {
        NEAREST * (FARTHEST / NEAREST).powf((step as f32 + 0.5) / f32::from(BUCKETS))
    })
});

pub(super) struct RainScene {
    /// The screen that the rain falls on, in cells.
    pub screen: (u16, u16),
    pub scene: Scene,
    /// The block light in each bucket of each point: four bits a bucket.
    lamplight: Vec<u32>,
    /// The colour of rain in each level of block light.
    tints: [[u8; 3]; MAX_LIGHT as usize + 1],
}

impl RainScene {
    pub fn new(columns: u16, rows: u16) -> Self {
        // Cells are twice as tall as wide, so a point for every two of them covers a square.
        let scene = Scene::new(columns.div_ceil(2), rows);
        Self {
            screen: (columns, rows),
            lamplight: vec![0; scene.points().len()],
            scene,
            tints: Default::default(),
        }
    }

    /// The colour of rain in one bucket of one cell of the screen.
    #[inline]
    pub fn tint(&self, column: usize, row: usize, bucket: u8) -> [u8; 3] {
        let width = usize::from(self.scene.size().0);
        let point = row * width + column * width / usize::from(self.screen.0);
        self.tints[(self.lamplight[point] >> (4 * bucket) & 15) as usize]
    }

    /// Fills in the scene from the pixels of a frame of `size`.
    pub fn survey<'s>(
        &mut self,
        painter: &Painter,
        size: (usize, usize),
        sample: impl Fn(usize, usize) -> &'s Sample,
    ) {
        let daylight = &painter.sky.daylight;
        let skylight =
            daylight.tints.ambient * 1.5 + daylight.tints.beam * 0.35 + Vec3::new(0.06, 0.08, 0.12);
        self.tints = std::array::from_fn(|level| {
            let lamplight =
                Exposure::from(VoxelLight::new(MAX_LIGHT, level as u8)).lamplight(daylight);
            ToneCurve::shared().apply(skylight + lamplight * 1.5)
        });

        let (columns, rows) = (
            usize::from(self.scene.size().0),
            usize::from(self.scene.size().1),
        );
        let points = self.scene.points_mut().iter_mut().zip(&mut self.lamplight);
        for (index, (point, lamplight)) in points.enumerate() {
            let x = (2 * (index % columns) + 1) * size.0 / (2 * columns);
            let y = (2 * (index / columns) + 1) * size.1 / (2 * rows);
            let (ray, sample) = (
                painter.lens.ray(Vec2::new(x as f32, y as f32) + 0.5),
                sample(x, y),
            );
            let depth = depth_byte(sample.distance);
            let open;
            (open, *lamplight) = air_along(painter.land, &ray, sample, depth);
            let flow = on_screen(
                &painter.lens,
                ray.at(sample.distance),
                downhill(painter.land, sample.sight),
            );
            *point = ScenePoint {
                depth,
                open,
                flow: flow.into(),
            };
        }
    }
}

fn depth_byte(distance: f32) -> u8 {
    if distance.is_infinite() {
        return 0;
    }
    let z = (distance / NEAREST).log2() / (FARTHEST / NEAREST).log2();
    (((1.0 - z) * f32::from(NEAREST_DEPTH)) as u8).max(SKY_DEPTH + 1)
}

/// Which buckets of a ray are open to the sky, and the block light in each.
///
/// Only sunlight that falls straight from the sky through clear voxels is at full strength, and
/// that is just where rain can go. The surface's own bucket is judged at the surface.
fn air_along(land: &Land, ray: &Ray, sample: &Sample, depth: u8) -> (u8, u32) {
    let surface_bucket = depth / (u8::MAX / BUCKETS + 1);
    let (mut open, mut lamplight) = (0, 0);
    for (bucket, &middle) in (surface_bucket..BUCKETS).rev().zip(BUCKET_DISTANCES.iter()) {
        let is_at_surface = sample.distance
            < if bucket == surface_bucket {
                FARTHEST
            } else {
                middle
            };
        let voxel = match sample.sight {
            // A water's surface lies a little way down inside its voxel.
            Sight::Water(voxel) if is_at_surface => voxel.above(),
            _ if is_at_surface => land.space.voxel_at(ray.at(sample.distance - STAND_OFF)),
            _ => land.space.voxel_at(ray.at(middle)),
        };
        let light = land.light(voxel);
        open |= u8::from(light.sunlight() == MAX_LIGHT) << bucket;
        lamplight |= u32::from(light.block_light()) << (4 * bucket);
    }
    (open, lamplight)
}

/// The way that water runs on a surface, at most 1 long.
fn downhill(land: &Land, sight: Sight) -> Vec3 {
    match sight {
        Sight::Sky => Vec3::ZERO,
        Sight::Wall => Vec3::NEG_Y,
        Sight::Floor(voxel) => slope(land, voxel).unwrap_or(Vec3::ZERO),
        Sight::Water(voxel) => {
            let code = land
                .column(voxel.to_hex())
                .map(|column| column.terrain(|terrain| &terrain.flow_direction));
            code.and_then(HexDirection::from_index)
                .map_or(Vec3::ZERO, |flow| level(side_normal(flow)))
        }
    }
}

/// The fall of the ground round a voxel or, if it is part of a roof or a tree, of the columns' tops.
fn slope(land: &Land, voxel: VoxelCoordinates) -> Option<Vec3> {
    let is_ground = land.column(voxel.to_hex())?.elevation() == voxel.y + 1;
    let height = |column: Column| {
        if is_ground {
            column.elevation()
        } else {
            column.top()
        }
    };
    let mut fall = Vec2::ZERO;
    for side in HexDirection::all() {
        let drop = voxel.y + 1 - height(land.column(voxel.to_hex().neighbor(side))?);
        fall += side_normal(side) * (drop as f32 * VOXEL_RISE / 3.0);
    }
    let direction = level(fall)
        .with_y(-fall.length_squared())
        .normalize_or_zero();
    Some(direction * (fall.length() / FULL_FLOW_SLOPE).min(1.0))
}

/// A flow at a point as the screen shows it, in cells that are twice as tall as wide.
fn on_screen(lens: &Lens, point: Vec3, flow: Vec3) -> Vec2 {
    if flow == Vec3::ZERO {
        return Vec2::ZERO;
    }
    let moved = lens
        .project(point)
        .zip(lens.project(point + flow * 0.1))
        .map(|(from, to)| to - from);
    (moved.unwrap_or_default() * Vec2::new(1.0, 0.5)).normalize_or_zero() * flow.length()
}
