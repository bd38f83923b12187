//! Marks as fine lines, for pictures with more than a glyph to a cell.

use crate::{MarkKind, Stroke, by_depth};

/// The opacity of each cell of a drop's trail, from its head.
const TRAIL_OPACITIES: [f32; 4] = [0.6, 0.44, 0.28, 0.13];

/// The line that stands for a mark.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// From the mark's place to the line's other end, in columns and rows.
    pub reach: [f32; 2],
    /// In columns.
    pub half_width: f32,
    /// From 0 to 1.
    pub opacity: f32,
}

impl Stroke {
    /// Its line, in rain of this [`slant`](crate::Rain::slant).
    pub fn line(self, slant: f32) -> Line {
        let (size, variant) = (by_depth(1.0, 0.3, self.z), self.mark.variant());
        let sized = |x: f32, y: f32| [x * size, y * size];
        let (reach, opacity) = match (self.mark.kind(), self.mark.glyph()) {
            (MarkKind::Drop, _) => ([-slant, -1.0], TRAIL_OPACITIES[usize::from(variant)]),
            (MarkKind::Flake, _) => (sized(0.0, -0.3), 1.0),
            (MarkKind::Stream, _) => (sized(0.0, -0.5), 0.12 + 0.08 * f32::from(variant)),
            (_, '|') => (sized(0.0, -0.7), 0.6),
            (_, '\\') => (sized(-0.6, -0.5), 0.55),
            (_, '/') => (sized(0.6, -0.5), 0.55),
            (_, '*') => (sized(0.8, 0.0), 0.7),
            (_, '\'') => (sized(0.0, -0.2), 0.55),
            _ => ([0.0, -0.05], 0.45),
        };
        Line {
            reach,
            half_width: match self.mark.kind() {
                MarkKind::Flake => by_depth(0.42, 0.14, self.z),
                _ => by_depth(0.17, 0.07, self.z),
            },
            opacity: opacity * self.mark.boldness(),
        }
    }
}
