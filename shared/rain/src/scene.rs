//! What the rain falls on.

use super::backdrop::Backdrop;

/// The depth byte of the nearest surface.
pub const NEAREST_DEPTH: u8 = 255;

/// A depth byte of this or less is sky.
pub const SKY_DEPTH: u8 = 30;

/// What lies behind one point of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScenePoint {
    /// 255 is near and 31 far. 30 or less is sky.
    pub depth: u8,
    /// Bit `b` is set where depth bucket `b` is open to the sky.
    pub open: u8,
    /// The way downhill, rightward and downward, at most 1 long. Zero on level ground and pools.
    pub flow: [f32; 2],
}

impl ScenePoint {
    /// Nothing but open sky.
    pub const SKY: Self = Self {
        depth: 0,
        open: u8::MAX,
        flow: [0.0; 2],
    };
}

/// A grid of [`ScenePoint`]s that is stretched over the screen, whatever the sizes of the two.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    width: u16,
    height: u16,
    // Row by row. The flows are seldom read, and apart they leave the cache to the rest.
    pub(super) backdrops: Vec<Backdrop>,
    pub(super) flows: Vec<[f32; 2]>,
}

impl Scene {
    /// A scene of open sky.
    pub fn new(width: u16, height: u16) -> Self {
        let area = usize::from(width) * usize::from(height);
        Self {
            width,
            height,
            backdrops: vec![Backdrop::SKY; area],
            flows: vec![ScenePoint::SKY.flow; area],
        }
    }

    /// The width and height in points.
    pub fn size(&self) -> (u16, u16) {
        (self.width, self.height)
    }

    /// The point in a column and a row, or `None` outside the scene.
    pub fn get(&self, column: u16, row: u16) -> Option<ScenePoint> {
        let index = self.index(column, row)?;
        let (Backdrop { depth, open }, flow) = (self.backdrops[index], self.flows[index]);
        Some(ScenePoint { depth, open, flow })
    }

    /// Changes the point in a column and a row. Outside the scene, it does nothing.
    #[inline]
    pub fn set(&mut self, column: u16, row: u16, point: ScenePoint) {
        if let Some(index) = self.index(column, row) {
            let ScenePoint { depth, open, flow } = point;
            (self.backdrops[index], self.flows[index]) = (Backdrop { depth, open }, flow);
        }
    }

    #[inline]
    fn index(&self, column: u16, row: u16) -> Option<usize> {
        (column < self.width && row < self.height)
            .then(|| usize::from(row) * usize::from(self.width) + usize::from(column))
    }
}
