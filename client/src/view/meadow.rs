//! Short blades on the grass near the eye. They are no blocks: they only dress the ground.

use glam::Vec2;
use hexfall_hex::{ROW_SPACING, VoxelCoordinates};
use hexfall_look::grain::speckle;
use hexfall_look::material::Look;
use hexfall_look::math::ramp;

use super::land::{Column, Land};
use super::prop::{Touch, tufts};
use super::space::Ray;
use super::walk::Walk;

/// The half-width and the height of the largest tuft.
const TUFT: Vec2 = Vec2::new(0.1, 0.19);

/// Blades shrink away up to the distance where a pixel is this wide.
const WIDEST_PIXEL: f32 = 0.03;
const FARTHEST: f32 = 20.0;

/// With pixels so coarse that blades would end nearer than this, they would be mere noise.
const SHORTEST_RANGE: f32 = 5.0;

/// Tufts in a cell with the least and with the most vegetation.
const FEWEST_TUFTS: f32 = 1.0;
const MOST_TUFTS: f32 = 5.0;

pub(super) struct Meadow {
    /// The distance at which the blades have shrunk away.
    range: f32,
    /// No blade in range reaches this height.
    ceiling: f32,
}

impl Meadow {
    /// `None` if the pixels are too coarse for blades, or no land is near.
    pub fn new(land: &Land, pixel_angle: f32) -> Option<Self> {
        let range = (WIDEST_PIXEL / pixel_angle).min(FARTHEST);
        if range < SHORTEST_RANGE {
            return None;
        }
        let cells = (land.space.origin.to_hex()).within((range / ROW_SPACING as f32) as u16 + 2);
        let highest = cells
            .filter_map(|hex| Some(land.column(hex)?.elevation()))
            .max()?;
        let ceiling = land.space.height(highest) + TUFT.y;
        Some(Self { range, ceiling })
    }

    /// The first blade along a ray from the eye, before `length`.
    pub fn first_blade(
        &self,
        land: &Land,
        ray: &Ray,
        length: f32,
    ) -> Option<(Touch, VoxelCoordinates)> {
        let (mut enter, mut end) = (0.0, length.min(self.range));
        let crossing = (self.ceiling - ray.origin.y) / ray.direction.y;
        if ray.direction.y > 0.0 {
            end = end.min(crossing);
        } else if ray.origin.y > self.ceiling {
            enter = crossing.abs();
        }
        if enter >= end {
            return None;
        }
        let mut walk = Walk::new(&land.space, ray, enter);
        while enter < end {
            let column = land.column(walk.hex)?;
            let voxel = VoxelCoordinates::from_hex(walk.hex, column.elevation());
            let lowest = ray.at(enter).y.min(ray.at(walk.exit().min(end)).y);
            if lowest < land.space.height(voxel.y) + TUFT.y
                && let Some(blade) = self.blade_in(land, ray, &column, voxel)
                && blade.distance < length
            {
                return Some((blade, voxel));
            }
            enter = walk.exit();
            walk.step();
        }
        None
    }

    /// The nearest blade that a ray touches in the voxel above a column's ground.
    fn blade_in(
        &self,
        land: &Land,
        ray: &Ray,
        column: &Column,
        voxel: VoxelCoordinates,
    ) -> Option<Touch> {
        let ground = land.materials.of(column.block(voxel.y - 1));
        if ground.look != Look::Grass || land.materials.of(column.block(voxel.y)).look != Look::Air
        {
            return None;
        }
        let root = land.space.floor_of(voxel);
        let local = Ray {
            origin: ray.origin - root,
            ..*ray
        };
        let lushness = f32::from(column.terrain(|terrain| &terrain.vegetation_density)) / 255.0;
        let count = FEWEST_TUFTS
            + (MOST_TUFTS - FEWEST_TUFTS) * lushness * 2.0 * speckle(voxel.x, voxel.z, -1);
        let growth = ramp(self.range, self.range * 0.6, root.distance(ray.origin));
        let color = column.grass(&land.materials, ground);
        tufts(
            &local,
            voxel,
            count as i32,
            TUFT * Vec2::new(1.0, growth),
            color,
        )
    }
}
