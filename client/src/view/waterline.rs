//! Which voxels hold water, and where its surface lies.

use glam::Vec3A;
use hexfall_hex::VoxelCoordinates;
use hexfall_look::material::Look;
use hexfall_look::prism::{FREEBOARD, VOXEL_RISE};

use super::land::{Column, Land};
use super::space::Ray;
use super::surface::Surface;
use super::trace::{Crossing, Face};

impl Crossing<'_> {
    /// Whether the voxel holds water, alone or round a plant that grows in it.
    #[inline]
    pub fn is_wet(&self) -> bool {
        is_wet(self.material.look, &self.column, self.voxel.y)
    }
}

#[inline]
fn is_wet(look: Look, column: &Column, y: i32) -> bool {
    look == Look::Water || look.is_prop() && column.is_flooded(y)
}

impl<'a> Land<'a> {
    /// The height of the water in a voxel, if it holds any.
    #[inline]
    fn waterline(&self, voxel: VoxelCoordinates) -> Option<f32> {
        let column = self.column(voxel.to_hex())?;
        let holds_water = |y| is_wet(self.materials.of(column.block(y)).look, &column, y);
        let freeboard = || {
            if holds_water(voxel.y + 1) {
                0.0
            } else {
                FREEBOARD
            }
        };
        holds_water(voxel.y).then(|| self.space.height(voxel.y) + VOXEL_RISE - freeboard())
    }

    pub fn is_under_water(&self, point: Vec3A) -> bool {
        self.waterline(self.space.voxel_at(point))
            .is_some_and(|waterline| point.y < waterline)
    }

    /// Where a ray from the air meets the water in a voxel.
    #[inline]
    pub fn water_surface(&self, ray: &Ray, mut at: Crossing<'a>, blur: f32) -> Option<Surface<'a>> {
        let waterline = self.waterline(at.voxel)?;
        if ray.at(at.enter).y > waterline {
            let distance = (waterline - ray.origin.y) / ray.direction.y;
            if ray.direction.y >= 0.0 || distance > at.exit {
                return None;
            }
            (at.enter, at.face) = (distance, Face::Top);
        }
        (at.face != Face::Inside).then(|| Surface::new(&self.space, ray, at, blur))
    }
}
