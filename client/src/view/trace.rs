//! The voxels that a ray passes through, in order.

use glam::Vec3A;
use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_look::material::{Look, Material};
use hexfall_look::math::{higher, lower};
use hexfall_look::prism::{level, side_normal};

use super::land::{Column, Land};
use super::space::Ray;
use super::walk::Walk;

/// After passing over this many columns in a row, a ray looks for a short cut.
const COLUMNS_BEFORE_SHORT_CUT: u32 = 4;

/// A shorter jump than this costs more than walking.
const SHORTEST_JUMP: f32 = 1.0;

/// The face by which a ray enters a voxel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Face {
    Top,
    Bottom,
    /// The side that faces this way.
    Side(HexDirection),
    /// The ray starts in the voxel.
    Inside,
}

impl Face {
    #[inline]
    pub fn normal(self) -> Vec3A {
        match self {
            Self::Top | Self::Inside => Vec3A::Y,
            Self::Bottom => Vec3A::NEG_Y,
            Self::Side(direction) => level(side_normal(direction)),
        }
    }

    /// The voxel that this face of `voxel` looks into.
    #[inline]
    pub fn front(self, voxel: VoxelCoordinates) -> VoxelCoordinates {
        match self {
            Self::Top => voxel.above(),
            Self::Bottom => voxel.below(),
            Self::Side(direction) => voxel.neighbor(direction),
            Self::Inside => voxel,
        }
    }
}

/// A ray's passage through one voxel that is not air.
#[derive(Clone, Copy)]
pub(super) struct Crossing<'a> {
    pub voxel: VoxelCoordinates,
    pub column: Column<'a>,
    pub material: &'a Material,
    pub face: Face,
    pub enter: f32,
    pub exit: f32,
}

impl<'a> Land<'a> {
    /// Offers `visit` each voxel but air along the first `length` of a ray, until it answers.
    #[inline]
    pub fn trace<T>(
        &'a self,
        ray: &Ray,
        length: f32,
        visit: impl FnMut(Crossing<'a>) -> Option<T>,
    ) -> Option<T> {
        self.trace_with_short_cuts(ray, length, Some, visit)
    }

    /// Like [`trace`](Self::trace). Given a distance, `clear_until` says up to where the ray is
    /// sure to stay above every column, or `None` if it always does.
    #[inline]
    pub fn trace_with_short_cuts<T>(
        &'a self,
        ray: &Ray,
        length: f32,
        clear_until: impl Fn(f32) -> Option<f32>,
        mut visit: impl FnMut(Crossing<'a>) -> Option<T>,
    ) -> Option<T> {
        let mut enter = clear_until(0.0)?;
        let mut walk = Walk::new(&self.space, ray, enter);
        let mut face = Face::Inside;
        let mut passed_over = 0;
        while enter < length {
            let exit = lower(higher(walk.exit(), enter), length);
            let lowest = ray.origin.y + lower(ray.direction.y * enter, ray.direction.y * exit);
            if lowest < self.heights.at(walk.hex)
                && let Some(column) = self.column(walk.hex)
            {
                passed_over = 0;
                let voxel =
                    VoxelCoordinates::from_hex(walk.hex, self.space.layer_at(ray.at(enter).y));
                let first = Crossing {
                    voxel,
                    column,
                    material: &Material::AIR,
                    face,
                    enter,
                    exit,
                };
                if let Some(answer) = self.cross_column(ray, first, &mut visit) {
                    return Some(answer);
                }
            } else {
                passed_over += 1;
            }
            if passed_over == COLUMNS_BEFORE_SHORT_CUT {
                passed_over = 0;
                let resume = clear_until(exit)?;
                if resume > exit + SHORTEST_JUMP {
                    walk.jump(&self.space, ray, resume);
                    enter = resume;
                    continue;
                }
            }
            face = Face::Side(walk.step());
            enter = exit;
        }
        None
    }

    /// Goes up or down one column, from the voxel where the ray enters it.
    #[inline]
    fn cross_column<T>(
        &'a self,
        ray: &Ray,
        mut at: Crossing<'a>,
        visit: &mut impl FnMut(Crossing<'a>) -> Option<T>,
    ) -> Option<T> {
        let (top, leave) = (at.column.top(), at.exit);
        let rising = ray.direction.y.is_sign_positive();
        let pace = ray.direction.y.recip();
        let reaches = |y: i32| (self.space.height(y) - ray.origin.y) * pace;
        if at.voxel.y > top && !rising {
            at.voxel.y = top;
        }
        loop {
            at.exit = higher(
                lower(reaches(at.voxel.y + i32::from(rising)), leave),
                at.enter,
            );
            if at.voxel.y < top {
                at.material = self.materials.of(at.column.block(at.voxel.y));
                if at.material.look != Look::Air
                    && let Some(answer) = visit(at)
                {
                    return Some(answer);
                }
            } else if rising {
                return None;
            }
            if at.exit >= leave {
                return None;
            }
            at.enter = at.exit;
            (at.voxel, at.face) = if rising {
                (at.voxel.above(), Face::Bottom)
            } else {
                (at.voxel.below(), Face::Top)
            };
        }
    }
}
