//! What the rain falls on.

use super::mark::bucket;

/// The depth byte of the nearest surface.
pub const NEAREST_DEPTH: u8 = 255;

/// A depth byte of this or less is sky.
pub const SKY_DEPTH: u8 = 30;

/// Rain touches a surface whose depth byte differs from its own by less than this.
const CONTACT_RANGE: f32 = 48.0;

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

    /// Whether there is no surface here.
    #[inline]
    pub fn is_sky(&self) -> bool {
        self.depth <= SKY_DEPTH
    }

    /// The surface's depth, from 0 (near) to 1 (far).
    #[inline]
    pub(super) fn z(&self) -> f32 {
        1.0 - f32::from(self.depth) / f32::from(NEAREST_DEPTH)
    }

    /// How much nearer than `z` the surface is, in steps of the depth byte.
    #[inline]
    fn lead(&self, z: f32) -> f32 {
        f32::from(self.depth) - (1.0 - z) * f32::from(NEAREST_DEPTH)
    }

    /// Whether water at depth `z` is in contact with the surface.
    #[inline]
    pub(super) fn touches(&self, z: f32) -> bool {
        !self.is_sky() & (self.lead(z).abs() < CONTACT_RANGE)
    }

    /// Whether the surface stands in front of depth `z`.
    #[inline]
    pub(super) fn hides(&self, z: f32) -> bool {
        !self.is_sky() & (self.lead(z) > 0.0)
    }

    /// Whether the surface stands in front of water that lies on the ground at depth `z`.
    #[inline]
    pub(super) fn hides_ground(&self, z: f32) -> bool {
        !self.is_sky() & (self.lead(z) >= CONTACT_RANGE)
    }

    /// Whether rain can reach depth `z` here.
    #[inline]
    pub(super) fn is_open(&self, z: f32) -> bool {
        self.open >> bucket(z) & 1 == 1
    }
}

/// A grid of [`ScenePoint`]s that is stretched over the screen, whatever the sizes of the two.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    width: u16,
    height: u16,
    points: Vec<ScenePoint>,
}

impl Scene {
    /// A scene of open sky.
    pub fn new(width: u16, height: u16) -> Self {
        let points = vec![ScenePoint::SKY; usize::from(width) * usize::from(height)];
        Self {
            width,
            height,
            points,
        }
    }

    /// The width and height in points.
    pub fn size(&self) -> (u16, u16) {
        (self.width, self.height)
    }

    /// The points, row by row.
    #[inline]
    pub fn points(&self) -> &[ScenePoint] {
        &self.points
    }

    /// The points, row by row, to be filled in.
    pub fn points_mut(&mut self) -> &mut [ScenePoint] {
        &mut self.points
    }
}
