//! The boards of doors and ladders.

use glam::{Vec2, Vec3A, vec3a};
use hexfall_world::{Fitting, Form};

use crate::prism::{VOXEL_RISE, level, side_normal};

/// A box, from the middle of its voxel's floor, with x toward the side that the fitting hangs on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Board {
    /// One corner.
    pub low: Vec3A,
    /// The opposite one.
    pub high: Vec3A,
    /// How bright it is, beside the block's colour.
    pub tone: f32,
}

/// The boxes of one voxel of a door or a ladder. They stay within it, so an open door is drawn folded.
pub fn boards(fitting: Fitting) -> Vec<Board> {
    let is_flat = fitting.is_open || fitting.form == Form::Ladder;
    // Across it from -1 to 1, and up it from 0 to 1.
    let board = |across: [f32; 2], up: [f32; 2], half_thickness: f32, tone| {
        let corner = |end: usize, deep: f32| match is_flat {
            true => vec3a(0.45 + deep, up[end] * VOXEL_RISE, across[end] * 0.27),
            false => vec3a(across[end] * 0.5, up[end] * VOXEL_RISE, deep),
        };
        let (low, high) = (corner(0, -half_thickness), corner(1, half_thickness));
        Board { low, high, tone }
    };
    if fitting.form == Form::Ladder {
        let rails = [[-1.0, -0.8], [0.8, 1.0]].map(|across| board(across, [0.0, 1.0], 0.04, 0.75));
        let rungs = [[0.2, 0.3], [0.7, 0.8]].map(|up| board([-0.8, 0.8], up, 0.02, 1.1));
        return [rails, rungs].concat();
    }
    let plank = |(number, tone): (u8, f32)| {
        let left = f32::from(number) * 0.5 - 1.0;
        board([left, left + 0.5], [0.0, 1.0], 0.03, tone)
    };
    let mut boards = Vec::from_iter((0..).zip([0.8, 1.05, 0.88, 1.0]).map(plank));
    if !fitting.is_upper {
        boards.push(board([-1.0, 1.0], [0.15, 0.35], 0.04, 0.55));
        boards.push(board([-0.85, -0.7], [0.85, 1.0], 0.05, 0.1));
    }
    boards
}

/// Turns a vector of a [`Board`] to the world's axes, or with `is_back` one of those to the board's.
pub fn turn(fitting: Fitting, vector: Vec3A, is_back: bool) -> Vec3A {
    let by = side_normal(fitting.facing) * Vec2::new(1.0, if is_back { -1.0 } else { 1.0 });
    level(by.rotate(Vec2::new(vector.x, vector.z))).with_y(vector.y)
}
