//! What the rain needs to know of a frame: depth, flow, where the sky is open, and the light.

use glam::{Vec2, Vec3A};
use hexfall_hex::{HexDirection, VoxelCoordinates};
use hexfall_light::{MAX_LIGHT, VoxelLight};
use hexfall_look::daylight::Daylight;
use hexfall_look::prism::{fall, level, runoff, side_normal};

use super::camera::Lens;
use super::film::ToneCurve;
use super::hit::Sight;
use super::land::{Column, Land};
use super::lighting::Exposure;
use super::painter::Painter;
use crate::rain::{Air, FARTHEST, Scene, ScenePoint, depth_byte};

/// Light is sampled this far in front of a surface.
const STAND_OFF: f32 = 0.05;

/// The air is sampled once for a square of points with this many along its side.
const SQUARE: usize = 2;

pub(super) struct RainScene {
    /// The screen that the rain falls on, in cells.
    pub screen: (u16, u16),
    pub scene: Scene,
    /// The air behind each point.
    air: Vec<Air>,
    tints: [[u8; 3]; MAX_LIGHT as usize + 1],
}

impl RainScene {
    pub fn new(columns: u16, rows: u16) -> Self {
        // Cells are twice as tall as wide, so a point for every two of them covers a square.
        let scene = Scene::new(columns.div_ceil(2), rows);
        Self {
            screen: (columns, rows),
            air: vec![Air::default(); usize::from(scene.size().0) * usize::from(rows)],
            scene,
            tints: Default::default(),
        }
    }

    /// The colour of rain in one bucket of one cell of the screen.
    #[inline]
    pub fn tint(&self, column: usize, row: usize, bucket: u8) -> [u8; 3] {
        let width = usize::from(self.scene.size().0);
        let point = row * width + column * width / usize::from(self.screen.0);
        self.tints[usize::from(self.air[point].lamplight(bucket))]
    }

    /// Fills in the scene from a frame of `size`, given each pixel's distance and sight.
    pub fn survey(
        &mut self,
        painter: &Painter,
        size: (usize, usize),
        seen: impl Fn(usize, usize) -> (f32, Sight),
    ) {
        self.tints = tints(&painter.sky.daylight);
        let (columns, rows) = self.scene.size();
        let (xs, ys) = (middles(columns, size.0), middles(rows, size.1));
        let (land, lens) = (painter.land, &painter.lens);
        let ray = |x: usize, y: usize| lens.ray(Vec2::new(x as i32 as f32, y as i32 as f32) + 0.5);

        // A square of points shares the air along its longest ray.
        let air_of = |xs: &[usize], ys: &[usize]| {
            let mut longest = (0.0, xs[0], ys[0]);
            for &y in ys {
                for &x in xs {
                    let (distance, _) = seen(x, y);
                    if distance > longest.0 {
                        longest = (distance, x, y);
                    }
                }
            }
            let (length, x, y) = longest;
            let ray = ray(x, y);
            Air::along(length, |distance| {
                land.light(land.space.voxel_at(ray.at(distance)))
            })
        };
        let mut squares = Vec::new();
        let (mut last_sight, mut fall) = (Sight::Sky, Vec3A::ZERO);
        for (row, &y) in ys.iter().enumerate() {
            if row % SQUARE == 0 {
                let ys = &ys[row..ys.len().min(row + SQUARE)];
                squares = xs.chunks(SQUARE).map(|xs| air_of(xs, ys)).collect();
            }
            for (column, &x) in xs.iter().enumerate() {
                let (distance, sight) = seen(x, y);
                let (depth, mut air) = (depth_byte(distance), squares[column / SQUARE]);
                if distance < FARTHEST {
                    let before = match sight {
                        Sight::Floor(voxel) | Sight::Water(voxel) => voxel.above(),
                        _ => land.space.voxel_at(ray(x, y).at(distance - STAND_OFF)),
                    };
                    air.end_at(depth, land.light(before));
                }
                if sight != last_sight {
                    (last_sight, fall) = (sight, downhill(land, sight));
                }
                let flow = if fall == Vec3A::ZERO {
                    [0.0; 2]
                } else {
                    on_screen(lens, ray(x, y).at(distance), fall).into()
                };
                let point = ScenePoint {
                    depth,
                    open: air.open(),
                    flow,
                };
                self.scene.set(column as u16, row as u16, point);
                self.air[row * xs.len() + column] = air;
            }
        }
    }
}

/// The colour of rain in each level of block light.
fn tints(daylight: &Daylight) -> [[u8; 3]; MAX_LIGHT as usize + 1] {
    let skylight =
        daylight.tints.ambient * 1.5 + daylight.tints.beam * 0.35 + Vec3A::new(0.06, 0.08, 0.12);
    std::array::from_fn(|level| {
        let lamplight = Exposure::from(VoxelLight::new(MAX_LIGHT, level as u8)).lamplight(daylight);
        ToneCurve::shared().apply(skylight + lamplight * 1.5)
    })
}

/// The middle pixel of each of `count` equal stretches of a line of `pixels`.
fn middles(count: u16, pixels: usize) -> Vec<usize> {
    let count = usize::from(count);
    (0..count)
        .map(|i| (2 * i + 1) * pixels / (2 * count))
        .collect()
}

/// The way that water runs on a surface, at most 1 long.
fn downhill(land: &Land, sight: Sight) -> Vec3A {
    match sight {
        Sight::Sky => Vec3A::ZERO,
        Sight::Wall => Vec3A::NEG_Y,
        Sight::Floor(voxel) => slope(land, voxel).unwrap_or(Vec3A::ZERO),
        Sight::Water(voxel) => {
            let code = land
                .column(voxel.to_hex())
                .map(|column| column.terrain(|terrain| &terrain.flow_direction));
            code.and_then(HexDirection::from_index)
                .map_or(Vec3A::ZERO, |flow| level(side_normal(flow)))
        }
    }
}

/// The fall of the ground round a voxel or, if it is part of a roof or a tree, of the columns' tops.
fn slope(land: &Land, voxel: VoxelCoordinates) -> Option<Vec3A> {
    let is_ground = land.column(voxel.to_hex())?.elevation() == voxel.y + 1;
    let height = |column: Column| {
        if is_ground {
            column.elevation()
        } else {
            column.top()
        }
    };
    let mut drops = [0; 6];
    for side in HexDirection::all() {
        drops[side as usize] = voxel.y + 1 - height(land.column(voxel.to_hex().neighbor(side))?);
    }
    Some(runoff(fall(|side| drops[side as usize])))
}

/// A flow at a point as the screen shows it, in cells that are twice as tall as wide.
fn on_screen(lens: &Lens, point: Vec3A, flow: Vec3A) -> Vec2 {
    let moved = lens
        .project(point)
        .zip(lens.project(point + flow * 0.1))
        .map(|(from, to)| to - from);
    (moved.unwrap_or_default() * Vec2::new(1.0, 0.5)).normalize_or_zero() * flow.length()
}
