//! What a ray finds.

use glam::Vec3A;
use hexfall_hex::VoxelCoordinates;

use super::prop::Touch;
use super::surface::Surface;
use super::trace::Face;

/// What a ray ends on, as far as the rain cares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Sight {
    Sky,
    /// The top of a voxel.
    Floor(VoxelCoordinates),
    /// The surface of the water in a voxel.
    Water(VoxelCoordinates),
    /// Anything that water runs straight down.
    Wall,
}

/// What a ray sees.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    /// In linear RGB, which may exceed 1.
    pub color: Vec3A,
    pub distance: f32,
    pub sight: Sight,
}

impl Sample {
    pub fn sky(color: Vec3A) -> Self {
        Self {
            color,
            distance: f32::INFINITY,
            sight: Sight::Sky,
        }
    }
}

/// The first thing that stops a ray.
pub(super) enum Hit<'a> {
    Block(Surface<'a>),
    Water(Surface<'a>),
    Prop(Touch, VoxelCoordinates),
}

impl Hit<'_> {
    #[inline]
    pub fn distance(&self) -> f32 {
        match self {
            Self::Block(surface) | Self::Water(surface) => surface.at.enter,
            Self::Prop(touch, _) => touch.distance,
        }
    }

    pub fn sight(&self) -> Sight {
        match self {
            Self::Block(surface) if surface.at.face == Face::Top => Sight::Floor(surface.at.voxel),
            Self::Water(surface) if surface.at.face == Face::Top => Sight::Water(surface.at.voxel),
            Self::Prop(_, voxel) => Sight::Floor(voxel.below()),
            _ => Sight::Wall,
        }
    }
}
