//! The top-down map of the chunks that the client has seen lately, with north up.

use glam::{DVec2, Vec3};
use hexfall_hex::{CellIndex, HexCoordinates, HexDirection};
use hexfall_play::{LoadedWorld, Prediction, RemotePlayers, cell_at};
use hexfall_world::ChunkView;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::avatar_of;
use super::hud::INK;
use super::picture::rgb;
use super::words::octant;
use crate::view::UPPER_HALF_BLOCK;

/// Cells across one character, from the widest view to the closest.
const SCALES: [f64; 5] = [4.0, 2.0, 1.0, 0.5, 0.25];

const ARROWS: [char; 8] = ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'];
/// The player's own arrow stands on white, which no flower or coat has.
const OWN_GROUND: [u8; 3] = [255, 255, 255];

/// Brightness for each voxel by which a column stands above the one to its north-west.
const RELIEF: f32 = 0.07;
/// Water this deep hides its floor, and is half as bright as the shallows.
const DEEP_WATER: f32 = 12.0;
const LAMP_GLOW: Vec3 = Vec3::new(110.0, 70.0, 10.0);

/// How close the map is.
#[derive(Clone, Copy)]
pub(super) struct Zoom(usize);

impl Default for Zoom {
    fn default() -> Self {
        Self(SCALES.len() / 2)
    }
}

impl Zoom {
    pub(super) fn change(&mut self, by: isize) {
        self.0 = self.0.saturating_add_signed(by).min(SCALES.len() - 1);
    }
}

/// The map for one frame.
pub(super) struct Map<'a> {
    world: &'a LoadedWorld,
    /// Snapped to whole pixels, so that the land slides without shimmering.
    centre: DVec2,
    yaw: f64,
    scale: f64,
}

impl<'a> Map<'a> {
    pub(super) fn new(world: &'a LoadedWorld, body: &Prediction, zoom: Zoom) -> Self {
        let scale = SCALES[zoom.0];
        Self {
            world,
            centre: (body.position() / scale).round() * scale,
            yaw: body.yaw,
            scale,
        }
    }

    /// Fills `screen`, and returns where the other players' names go.
    pub(super) fn draw(
        &self,
        others: &RemotePlayers,
        screen: &mut Buffer,
    ) -> Vec<(Position, String)> {
        let middle = Position::new(screen.area.width / 2, screen.area.height / 2);
        for at in screen.area.positions() {
            let upper = DVec2::new(
                f64::from(at.x) - f64::from(middle.x),
                2.0 * (f64::from(at.y) - f64::from(middle.y)),
            );
            let [upper, lower] = [upper, upper + DVec2::Y].map(|pixel| rgb(self.pixel(pixel)));
            screen[at]
                .set_char(UPPER_HALF_BLOCK)
                .set_fg(upper)
                .set_bg(lower);
        }
        let mut names = Vec::new();
        for other in &others.shown {
            if let Some(at) = self.locate(DVec2::new(other.feet.x, other.feet.z), screen.area) {
                screen[at]
                    .set_char(ARROWS[octant(other.yaw)])
                    .set_fg(rgb(INK))
                    .set_bg(rgb(avatar_of(other).color()));
                names.push((
                    Position::new(at.x, at.y.saturating_sub(1)),
                    other.name.clone(),
                ));
            }
        }
        if let Some(cell) = screen.cell_mut(middle) {
            cell.set_char(ARROWS[octant(self.yaw)])
                .set_fg(rgb(INK))
                .set_bg(rgb(OWN_GROUND));
        }
        names
    }

    /// The character that holds a point, if it is on the screen.
    fn locate(&self, point: DVec2, area: Rect) -> Option<Position> {
        let pixel = ((point - self.centre) / self.scale).round();
        let column = u16::try_from(i64::from(area.width / 2) + pixel.x as i64).ok()?;
        let row =
            u16::try_from(i64::from(area.height / 2) + (pixel.y as i64).div_euclid(2)).ok()?;
        Some(Position::new(column, row)).filter(|&at| area.contains(at))
    }

    /// The mean of four samples, which smooths the hexes into square pixels.
    fn pixel(&self, from_middle: DVec2) -> [u8; 3] {
        let corners = [(-0.25, -0.25), (0.25, -0.25), (-0.25, 0.25), (0.25, 0.25)];
        let cells = corners
            .map(|corner| cell_at(self.centre + (from_middle + DVec2::from(corner)) * self.scale));
        let sum: Vec3 = cells
            .into_iter()
            .map(|cell| self.color(cell).unwrap_or(vector(INK)))
            .sum();
        (sum / 4.0).to_array().map(|channel| channel as u8)
    }

    fn column(&self, cell: HexCoordinates) -> Option<(&'a ChunkView, CellIndex)> {
        Some((
            self.world.view(self.world.chunk_of(cell))?,
            cell.cell_index(),
        ))
    }

    /// A cell from above, lit from the north-west and by the lamps near it.
    fn color(&self, cell: HexCoordinates) -> Option<Vec3> {
        let (view, index) = self.column(cell)?;
        let (catalog, top) = (self.world.catalog(), view.top(index));
        let block = catalog.block(view.block(index, top - 1))?;
        let glow = LAMP_GLOW * (f32::from(view.light(index, top).block_light()) / 15.0).powi(3);
        if block.id == catalog.water() {
            let floor = i32::from(view.terrain().elevation[index.get()]);
            let depth = ((top - floor) as f32 / DEEP_WATER).clamp(0.0, 1.0).sqrt();
            let shallows = self
                .ground_color(view, index, floor - 1)?
                .lerp(vector(block.rgb()), 0.65);
            return Some(shallows.lerp(vector(block.rgb()) * 0.5, depth) + glow);
        }
        let sunward = self.column(cell.neighbor(HexDirection::NorthWest));
        let rise = sunward
            .map_or(0, |(view, index)| top - view.top(index))
            .clamp(-6, 3);
        Some(self.ground_color(view, index, top - 1)? * (0.9 + RELIEF * rise as f32) + glow)
    }

    /// A voxel's colour. Grass takes that of its biomes, as it does in the view.
    fn ground_color(&self, view: &ChunkView, index: CellIndex, y: i32) -> Option<Vec3> {
        let catalog = self.world.catalog();
        let block = catalog.block(view.block(index, y))?;
        if !block.has_look("grass") {
            return Some(vector(block.rgb()));
        }
        let cell = view.terrain().cell(index);
        let color_of = |biome| {
            vector(
                catalog
                    .biome(biome)
                    .map_or(block.rgb(), |biome| biome.rgb()),
            )
        };
        Some(
            color_of(cell.second_biome_id)
                .lerp(color_of(cell.biome_id), f32::from(cell.biome_blend) / 255.0),
        )
    }
}

fn vector(color: [u8; 3]) -> Vec3 {
    Vec3::from(color.map(f32::from))
}
