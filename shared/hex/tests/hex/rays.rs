use hexfall_hex::{Point, ROW_SPACING, Ray, VoxelCoordinates};
use proptest::prelude::*;

use crate::{hex, seeded};

#[test]
fn a_voxel_is_as_tall_as_its_side_is_wide() {
    let eye = Point::on_floor_of(VoxelCoordinates::new(4, 7, -2));
    let up = Ray::looking(eye, 0.0, std::f64::consts::FRAC_PI_2);
    let step = up.steps().next().unwrap();
    assert_eq!(step.voxel, VoxelCoordinates::new(4, 8, -2));
    assert!((step.distance - 1.0 / 3f64.sqrt()).abs() < 1e-12);
}

#[test]
fn a_ray_that_is_not_finite_has_no_steps() {
    for wild in [f64::NAN, f64::INFINITY] {
        let origin = Point::default();
        assert_eq!(Ray::looking(origin, wild, 0.0).steps().next(), None);
        let far = origin.raised(wild);
        assert_eq!(Ray::looking(far, 0.0, 0.0).steps().next(), None);
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_ray_is_inside_each_voxel_between_entering_and_leaving_it(
        cell in hex(),
        (east, up) in (-0.4..0.4, 0.01..0.99),
        (yaw, pitch) in (0.0..6.3f64, -1.5..1.5f64),
    ) {
        let floor = Point::on_floor_of(VoxelCoordinates::from_hex(cell, -3));
        let eye = Point { x: floor.x + east, ..floor.raised(up) };
        let steps: Vec<_> = Ray::looking(eye, yaw, pitch).steps().take(40).collect();
        prop_assert_eq!(steps[0].from, eye.voxel());
        for pair in steps.windows(2) {
            let middle = (pair[0].distance + pair[1].distance) / 2.0;
            let point = Point {
                x: eye.x + middle * yaw.sin() * pitch.cos(),
                y: eye.y + middle * pitch.sin() * 2.0 * ROW_SPACING,
                z: eye.z - middle * yaw.cos() * pitch.cos(),
            };
            prop_assert_eq!((point.voxel(), pair[1].from), (pair[0].voxel, pair[0].voxel));
        }
    }
}
