//! The scene as seen from the screen's cells.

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
        let (scene_width, scene_height) =
            (usize::from(scene.size().0), usize::from(scene.size().1));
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
    points: &'a [ScenePoint],
}

impl<'a> Stage<'a> {
    pub fn new(projection: &'a Projection, scene: &'a Scene) -> Self {
        Self {
            columns: &projection.columns,
            row_starts: &projection.row_starts,
            points: scene.points(),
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
    pub fn at(&self, x: f32, y: f32) -> Option<&'a ScenePoint> {
        if x < 0.0 || y < 0.0 {
            return None;
        }
        let index =
            self.columns.get(x as u32 as usize)? + self.row_starts.get(y as u32 as usize)?;
        Some(self.points.get(index).unwrap_or(&ScenePoint::SKY))
    }

    /// Whether water that lies on the ground at this place can be seen.
    #[inline]
    pub fn shows_ground(&self, x: f32, y: f32, z: f32) -> bool {
        self.at(x, y)
            .is_some_and(|point| point.is_open(z) & !point.hides_ground(z))
    }
}
