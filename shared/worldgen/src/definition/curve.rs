//! Curves, written `[[x, y], ...]`.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::{Result, Table, limits};

const X_RANGE: RangeInclusive<f64> = -32_767.0..=32_767.0;

/// Points joined by straight lines, and flat past the ends.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Curve {
    points: Vec<[f64; 2]>,
}

impl Curve {
    /// The points as `[x, y]`. There is at least one, and x rises.
    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }

    /// The curve's y at `x`.
    pub fn evaluate(&self, x: f64) -> f64 {
        let next = self.points.partition_point(|point| point[0] <= x);
        let [x0, y0] = self.points[next.saturating_sub(1)];
        match self.points.get(next) {
            Some(&[x1, y1]) if next > 0 => y0 + (y1 - y0) * ((x - x0) / (x1 - x0)),
            _ => y0,
        }
    }

    pub(super) fn read(
        table: &mut Table,
        key: &'static str,
        default: &[[f64; 2]],
        y_range: RangeInclusive<f64>,
    ) -> Result<Self> {
        let Some(value) = table.get(key) else {
            return Ok(Self {
                points: default.to_vec(),
            });
        };
        let mut points: Vec<[f64; 2]> = Vec::new();
        for point in value.list(limits::CURVE_POINTS)? {
            let [x, y] = point.pair("[x, y]")?;
            let (x, y) = (x.number(X_RANGE)?, y.number(y_range.clone())?);
            if let Some([previous, _]) = points.last().filter(|last| last[0] >= x) {
                return Err(point.error(format!("x must rise, but {x} follows {previous}")));
            }
            points.push([x, y]);
        }
        if points.is_empty() {
            return Err(value.error("a curve needs at least one point, such as [[0, 0]]"));
        }
        Ok(Self { points })
    }
}
