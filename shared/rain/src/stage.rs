//! The scene as seen from the screen's cells.
//!
//! Screen column `x` reads scene column `x * scene_width / screen_width`, and rows likewise.

use super::backdrop::Backdrop;
use super::point::ScreenPoint;
use super::scene::{Scene, ScenePoint};

/// Which scene column and row each screen column and row shows, so that a tick never divides.
pub(super) struct Projection {
    scene_size: (u16, u16),
    columns: Vec<usize>,
    row_starts: Vec<usize>,
}

impl Projection {
    pub fn new(width: u16, height: u16) -> Self {
        Self {
            scene_size: (0, 0),
            columns: vec![0; width.into()],
            row_starts: vec![0; height.into()],
        }
    }

    pub fn screen_size(&self) -> (u16, u16) {
        (self.columns.len() as u16, self.row_starts.len() as u16)
    }

    pub fn fits(&self, scene: &Scene) -> bool {
        self.scene_size == scene.size()
    }

    pub fn fit(&mut self, scene: &Scene) {
        if self.fits(scene) {
            return;
        }
        self.scene_size = scene.size();
        // A scene without points stands for one point of sky.
        let (scene_width, scene_height) = match scene.size() {
            (0, _) | (_, 0) => (1, 1),
            (width, height) => (usize::from(width), usize::from(height)),
        };
        let (width, height) = (self.columns.len(), self.row_starts.len());
        for (x, column) in self.columns.iter_mut().enumerate() {
            *column = x * scene_width / width;
        }
        for (y, start) in self.row_starts.iter_mut().enumerate() {
            *start = y * scene_height / height * scene_width;
        }
    }
}

/// A scene and the projection that fits it.
pub(super) struct Stage<'a> {
    columns: &'a [usize],
    row_starts: &'a [usize],
    backdrops: &'a [Backdrop],
    flows: &'a [[f32; 2]],
}

impl<'a> Stage<'a> {
    pub fn new(projection: &'a Projection, scene: &'a Scene) -> Self {
        Self {
            columns: &projection.columns,
            row_starts: &projection.row_starts,
            backdrops: match scene.backdrops.as_slice() {
                [] => &[Backdrop::SKY],
                backdrops => backdrops,
            },
            flows: &scene.flows,
        }
    }

    pub fn width(&self) -> f32 {
        self.columns.len() as f32
    }

    pub fn height(&self) -> f32 {
        self.row_starts.len() as f32
    }

    /// What lies behind a place, or `None` off the screen. A scene without points is all sky.
    #[inline]
    pub fn at(&self, place: ScreenPoint) -> Option<Backdrop> {
        self.backdrops.get(self.index(place)?).copied()
    }

    /// The way downhill at a place. Off the screen there is none.
    #[inline]
    pub fn flow(&self, place: ScreenPoint) -> [f32; 2] {
        let flow = self.index(place).and_then(|index| self.flows.get(index));
        *flow.unwrap_or(&ScenePoint::SKY.flow)
    }

    #[inline]
    fn index(&self, place: ScreenPoint) -> Option<usize> {
        let (column, row) = place.cell();
        Some(self.columns.get(column)? + self.row_starts.get(row)?)
    }
}
