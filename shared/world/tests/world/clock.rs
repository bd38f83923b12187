//! The time of day.

use hexfall_world::DayCycle;

#[test]
fn the_hour_wraps_in_both_directions_and_never_overflows() {
    let day = DayCycle {
        midnight: 0,
        day_seconds: 240,
    };
    assert_eq!(
        [60, 240, -60].map(|s| day.hour(s * 1_000_000)),
        [6.0, 0.0, 18.0]
    );
    for (midnight, day_seconds) in [(i64::MIN, 0), (i64::MAX, u32::MAX), (1, u32::MAX)] {
        let day = DayCycle {
            midnight,
            day_seconds,
        };
        assert!((0.0..24.0).contains(&day.hour(0)), "{day:?}");
    }
}
