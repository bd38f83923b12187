//! The voxels that a straight line passes through.

use crate::{HEX_INNER_RADIUS, HexDirection, Point, VOXEL_HEIGHT, VoxelCoordinates};

/// Voxels of height in the distance between two neighbouring cells.
const VOXELS_PER_CELL: f64 = 2.0 * HEX_INNER_RADIUS / VOXEL_HEIGHT;

/// A half-line. Distances along it are in cells, whichever way it points.
///
/// ```
/// use hexfall_hex::{Point, Ray, VoxelCoordinates};
///
/// let eye = Point::on_floor_of(VoxelCoordinates::new(0, 5, 0)).raised(0.5);
/// let east = Ray::looking(eye, std::f64::consts::FRAC_PI_2, 0.0);
/// let third = east.steps().nth(2).map(|step| (step.voxel, step.distance));
/// assert_eq!(third, Some((VoxelCoordinates::new(3, 5, 0), 2.5)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    origin: Point,
    /// How each coordinate of a point changes over a distance of 1.
    slope: Point,
}

/// A ray's passage from one voxel into the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayStep {
    /// The voxel that it enters.
    pub voxel: VoxelCoordinates,
    /// The neighbour that it comes from.
    pub from: VoxelCoordinates,
    /// How far the face between them is from the ray's origin.
    pub distance: f64,
}

impl Ray {
    /// The ray from `origin`, `yaw` radians clockwise from north and `pitch` above the horizon.
    pub fn looking(origin: Point, yaw: f64, pitch: f64) -> Self {
        let slope = Point {
            x: yaw.sin() * pitch.cos(),
            y: pitch.sin() * VOXELS_PER_CELL,
            z: -yaw.cos() * pitch.cos(),
        };
        Self { origin, slope }
    }

    /// Each voxel after the origin's own, in order and without end. A ray with a coordinate that
    /// is not finite has none.
    #[doc(alias = "raycast")]
    pub fn steps(self) -> impl Iterator<Item = RayStep> {
        let numbers = [self.origin, self.slope].map(|point| point.x + point.y + point.z);
        let is_finite = numbers.into_iter().all(f64::is_finite);
        let first = is_finite.then(|| self.leave(self.origin.voxel()));
        std::iter::successors(first.flatten(), move |step| self.leave(step.voxel))
    }

    /// The step out of `from`: through the nearest of the faces that the ray approaches.
    fn leave(self, from: VoxelCoordinates) -> Option<RayStep> {
        let (floor, slope) = (Point::on_floor_of(from), self.slope);
        let (east, south) = (self.origin.x - floor.x, self.origin.z - floor.z);
        let up = self.origin.y - floor.y;
        let sides = HexDirection::all().map(|side| {
            let normal = side.to_vector().to_unit_position();
            let gap = 0.5 - (east * normal.x + south * normal.z);
            let approach = slope.x * normal.x + slope.z * normal.z;
            (from.neighbor(side), gap, approach)
        });
        let ends = [
            (from.above(), 1.0 - up, slope.y),
            (from.below(), up, -slope.y),
        ];
        let faces = sides.into_iter().chain(ends);
        faces
            .filter(|&(_, _, approach)| approach > 0.0)
            .map(|(voxel, gap, approach)| RayStep {
                voxel,
                from,
                distance: gap / approach,
            })
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
